package dev.tarn.monitor.table;

import dev.tarn.core.error.TarnException;
import dev.tarn.lake.format.text.Excerpt;
import dev.tarn.monitor.kql.value.Conversions;
import dev.tarn.monitor.kql.value.Datetimes;
import dev.tarn.monitor.kql.value.KqlType;
import dev.tarn.monitor.kql.value.Value;
import dev.tarn.plan.Builtin;
import dev.tarn.plan.Expr;
import dev.tarn.plan.ScalarFunction;
import dev.tarn.plan.Type;
import dev.tarn.plan.Type.Scalar;
import dev.tarn.plan.dotnet.Culture;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file's columns as KQL's types. */
final class FileValues {
  private static final Pattern DAY_AND_MONTH =
      Pattern.compile("0?([1-9]|1[0-2])[-/.]0?([1-9]|1[0-2])[-/.]\\d");

  private FileValues() {}

  static Value of(Expr column) {
    if (column.type() instanceof Type.Decimal) {
      return new Value(new Expr.Cast(column, Scalar.FLOAT64), KqlType.REAL);
    }
    if (!(column.type() instanceof Scalar scalar)) {
      return Value.ofNested(column);
    }
    return switch (scalar) {
      case BOOLEAN -> Value.bool(column);
      case INT8, INT16, INT32, INT64 -> new Value(cast(column, Scalar.INT64), KqlType.LONG);
      case FLOAT32, FLOAT64 -> new Value(cast(column, Scalar.FLOAT64), KqlType.REAL);
      case TEXT, TIME -> Value.nullable(cast(column, Scalar.TEXT), KqlType.STRING);
      case UUID -> new Value(cast(column, Scalar.TEXT), KqlType.GUID);
      case BINARY -> Value.nullable(Builtin.HEX.of(Scalar.TEXT, column), KqlType.STRING);
      case DATE, TIMESTAMP, TIMESTAMP_NANOS, INSTANT ->
          Datetimes.ofTimestamp(cast(column, Scalar.TIMESTAMP));
    };
  }

  private static Expr cast(Expr column, Type type) {
    return column.type().equals(type) ? column : new Expr.Cast(column, type);
  }

  /**
   * Unlike a conversion in a query, one that {@code tarn.yaml} declares must not lose a value.
   *
   * @param column what messages call it
   * @param culture how its numbers and dates are spelled; empty if nobody said
   */
  static Value as(Value value, KqlType type, String column, String culture) {
    if (value.type() != KqlType.STRING || type == KqlType.STRING) {
      return value.to(type);
    }
    boolean decimalCommas = Culture.of(culture).decimalMark().equals(",");
    ScalarFunction strict =
        ScalarFunction.of(
            "kql declared " + List.of(type, column, culture),
            List.of(Scalar.TEXT),
            type.held(),
            given -> {
              String text = ((String) given[0]).strip();
              Object read =
                  switch (type) {
                    case DATETIME -> datetime(text, column, culture);
                    // Where a comma is the decimal mark, a point sets thousands apart.
                    case REAL ->
                        decimalCommas && text.contains(".")
                            ? null
                            : Conversions.fromText(
                                decimalCommas ? text.replace(',', '.') : text, type);
                    default -> Conversions.fromText((String) given[0], type);
                  };
              if (read == null && !text.isEmpty() && !text.equalsIgnoreCase("null")) {
                throw TarnException.failed(
                        "%s holds %s, which is not a %s."
                            .formatted(column, Excerpt.of(text), type.label()))
                    .withRemedy(
                        "Correct the file, give the log a 'culture', or leave the column out of 'columns' and convert it in the query.");
              }
              return read;
            });
    return Value.call(strict, type, List.of(value));
  }

  private static @Nullable Long datetime(String text, String column, String culture) {
    Matcher parts = DAY_AND_MONTH.matcher(text);
    if (culture.isEmpty() && parts.lookingAt() && !parts.group(1).equals(parts.group(2))) {
      throw TarnException.failed(
              "%s holds %s, in which the day or the month may come first."
                  .formatted(column, Excerpt.of(text)))
          .withRemedy("Give the log a 'culture', such as en-US or en-GB.");
    }
    return Datetimes.parse(text, Culture.of(culture));
  }
}
