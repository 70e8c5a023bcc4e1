package dev.tarn.sql.external.read;

import dev.tarn.plan.Builtin;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Portable;
import dev.tarn.plan.ScalarFunction;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.Type;
import dev.tarn.plan.dotnet.Culture;
import dev.tarn.plan.dotnet.DateTimeFormat;
import dev.tarn.plan.prune.RowConditions;
import dev.tarn.sql.type.LastResult;
import dev.tarn.sql.type.Moment;
import dev.tarn.sql.type.NativeForms;
import dev.tarn.sql.type.Numbers;
import dev.tarn.sql.type.SqlType;
import dev.tarn.sql.type.Texts;
import dev.tarn.sql.type.TypeKind;
import dev.tarn.sql.type.Typed;
import dev.tarn.sql.type.collation.TextKeys;
import dev.tarn.sql.type.convert.Conversions;
import dev.tarn.sql.type.convert.MoneyFields;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Converts a file's values to a declared column. Java can compute every expression made here, which
 * lets them prune files, and a value whose type already fits is passed on untouched.
 *
 * @param text the format, if the values are fields of delimited text
 */
record Fit(FileField field, Conversions conversions, StoredFormat.@Nullable Text text) {

  private static final String ISO_DATE = " *[0-9]{4}-[0-9]{2}-[0-9]{2}(?s:.*)";

  /**
   * @param stored never nested
   * @param misfit of the column's type; it is computed only for a value that does not fit
   */
  Expr of(Expr stored, Expr misfit) {
    SqlType type = field.type();
    Expr missing =
        field.fallback() != null
            ? new Expr.Constant(field.fallback(), type.planType())
            : field.nullable() ? Expr.nullOf(type.planType()) : misfit;
    Expr value = type.isText() ? toText(stored, misfit) : toOther(stored, misfit);
    boolean passesNulls =
        field.nullable() && field.fallback() == null && (text == null || type.isText());
    return passesNulls ? value : Expr.choose(isMissing(stored), missing, value);
  }

  /** Whether {@link #of} would come to its misfit. */
  Expr fails(Expr stored) {
    Expr isNull = new Expr.IsNull(of(stored, Expr.nullOf(field.type().planType())));
    return field.nullable()
        ? new Expr.And(List.of(new Expr.Not(isMissing(stored)), isNull))
        : isNull;
  }

  /**
   * A filter on the stored text that keeps every row which meets the conditions or may not fit. The
   * engine applies it as it reads and orders joins by it, as it does with no filter that can fail.
   */
  Optional<Expr> sieve(Expr stored, Symbol column, RowConditions conditions) {
    SqlType type = field.type();
    if (text != null || !type.isText() || stored.type() != Type.Scalar.TEXT) {
      return Optional.empty();
    }
    List<Expr> restated =
        conditions.restated(column, held(stored), function -> isComparison(function.name()));
    if (restated.isEmpty()) {
      return Optional.empty();
    }
    List<Expr> kept = new ArrayList<>(List.of(new Expr.And(restated)));
    if (!type.isMax()) {
      kept.add(new Expr.Not(isShort(stored, type.size())));
    }
    if (!field.nullable() || field.fallback() != null) {
      kept.add(new Expr.IsNull(stored));
    }
    return Optional.of(new Expr.Or(kept));
  }

  private static boolean isComparison(String function) {
    return function.startsWith("tsql.key ") || function.startsWith("tsql.like ");
  }

  private Expr held(Expr spelled) {
    return field.type().isFixedLength() ? TextKeys.trimmed(spelled) : spelled;
  }

  private Expr isMissing(Expr stored) {
    Expr isNull = new Expr.IsNull(stored);
    return text == null || field.type().isText()
        ? isNull
        : new Expr.Or(
            List.of(
                isNull,
                new Expr.Compare(Expr.Comparison.EQUAL, TextKeys.trimmed(stored), Expr.text(""))));
  }

  private Expr toText(Expr stored, Expr misfit) {
    SqlType type = field.type();
    Expr spelled =
        stored.type() == Type.Scalar.TEXT
            ? stored
            : orElse(
                stored.type() == Type.Scalar.BINARY
                    ? function(
                            "decoded",
                            Type.Scalar.BINARY,
                            Type.Scalar.TEXT,
                            bytes -> decoded((byte[]) bytes))
                        .call(stored)
                    : stored.type() == Type.Scalar.TIMESTAMP_NANOS
                        ? new Expr.Cast(stored, Type.Scalar.TEXT)
                        : StoredTypes.spelled(StoredTypes.read(stored)),
                stored,
                misfit);
    Expr held = held(spelled);
    if (type.isMax()) {
      return held;
    }
    ScalarFunction cut =
        function(
            "text " + type,
            Type.Scalar.TEXT,
            Type.Scalar.TEXT,
            whole -> withinLength((String) whole, type));
    return NativeForms.guarded(
        isShort(spelled, type.size()), held, new Expr.Coalesce(List.of(cut.call(held), misfit)));
  }

  private Expr toOther(Expr stored, Expr misfit) {
    SqlType type = field.type();
    Typed value = StoredTypes.read(stored);
    if (type.family() == TypeKind.Family.BINARY) {
      Expr bytes = bytes(value);
      return type.isMax() && bytes.equals(stored)
          ? stored
          : orElse(
              function(
                      "bytes " + type,
                      Type.Scalar.BINARY,
                      Type.Scalar.BINARY,
                      whole -> withinLength((byte[]) whole, type))
                  .call(bytes),
              stored,
              misfit);
    }
    if (!converts(value.type(), type)) {
      return orElse(Expr.nullOf(type.planType()), stored, misfit);
    }
    Expr converted = converted(value);
    boolean widens =
        value.type().isExact()
            && value.type().scale() <= type.scale()
            && type.isNumber()
            && (!type.isExact() || holds(type, value.type()));
    return StoredTypes.alwaysReads(stored.type()) && (converted.equals(stored) || widens)
        ? converted
        : orElse(converted, stored, misfit);
  }

  /** Null for a value that does not fit. */
  private Expr converted(Typed value) {
    SqlType type = field.type();
    if (text != null
        && type.family() == TypeKind.Family.TEMPORAL
        && !text.datePattern().isEmpty()) {
      String pattern = text.datePattern();
      LastResult<String, DateTimeFormat> format =
          new LastResult<>(it -> DateTimeFormat.of(it, Culture.INVARIANT));
      return function(
              "date " + type + text.datePattern(),
              Type.Scalar.TEXT,
              type.planType(),
              written -> moment(format.of(pattern), (String) written, type))
          .call(value.expr());
    }
    Expr converted = conversions.attempt(MoneyFields.checked(value, type), type, null).expr();
    if (text != null
        && text.has(StoredFormat.Trait.ISO_DATES)
        && (type.kind() == TypeKind.DATE || type.kind() == TypeKind.DATETIME2)) {
      return Expr.choose(isIsoDate(value.expr()), converted, Expr.nullOf(type.planType()));
    }
    boolean mayHaveFraction =
        value.type().family() == TypeKind.Family.FLOAT
            || (value.type().isNumber() && value.type().scale() > 0);
    if (mayHaveFraction
        && (type.family() == TypeKind.Family.INTEGER || type.family() == TypeKind.Family.BIT)) {
      Expr back = conversions.attempt(Typed.of(converted, type), value.type(), null).expr();
      return Expr.choose(
          new Expr.Compare(Expr.Comparison.EQUAL, back, value.expr()),
          converted,
          Expr.nullOf(type.planType()));
    }
    return converted;
  }

  private Expr bytes(Typed value) {
    if (text != null) {
      return conversions
          .attempt(value, SqlType.varbinary(SqlType.MAX), StoredTypes.HEX_WITHOUT_PREFIX)
          .expr();
    }
    if (value.type().isText()) {
      return function(
              "utf8",
              Type.Scalar.TEXT,
              Type.Scalar.BINARY,
              whole -> ((String) whole).getBytes(StandardCharsets.UTF_8))
          .call(value.expr());
    }
    return value.type().family() == TypeKind.Family.BINARY
        ? value.expr()
        : Expr.nullOf(Type.Scalar.BINARY);
  }

  // T-SQL would also read a number as a date, or bytes as a number, which no file means.
  private static boolean converts(SqlType from, SqlType to) {
    if (from.family() == TypeKind.Family.TEMPORAL && to.family() == TypeKind.Family.TEMPORAL) {
      return (from.kind() == TypeKind.TIME) == (to.kind() == TypeKind.TIME);
    }
    boolean bothCount =
        Stream.of(from, to)
            .allMatch(type -> type.isNumber() || type.family() == TypeKind.Family.BIT);
    return from.isText() || bothCount || from.family() == to.family();
  }

  private static boolean holds(SqlType wide, SqlType narrow) {
    return Numbers.least(wide).compareTo(Numbers.least(narrow)) <= 0
        && Numbers.greatest(wide).compareTo(Numbers.greatest(narrow)) >= 0;
  }

  private static Expr orElse(Expr converted, Expr stored, Expr misfit) {
    Expr unlessNull = Expr.choose(new Expr.IsNull(stored), Expr.nullOf(misfit.type()), misfit);
    return new Expr.Coalesce(List.of(converted, unlessNull));
  }

  private static @Nullable String decoded(byte[] bytes) {
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (CharacterCodingException notText) {
      return null;
    }
  }

  /** No type counts more units in a text than UTF-8 has bytes. */
  private static Expr isShort(Expr text, int size) {
    return function(
            "short " + size,
            Type.Scalar.TEXT,
            Type.Scalar.BOOLEAN,
            whole -> ((String) whole).getBytes(StandardCharsets.UTF_8).length <= size)
        .withNativeForm(
            (texts, body) ->
                new Expr.Compare(
                    Expr.Comparison.LESS_OR_EQUAL,
                    Builtin.UTF8_LENGTH.of(Type.Scalar.INT64, texts.get(0)),
                    Expr.int64(size)))
        .call(text);
  }

  private static Expr isIsoDate(Expr text) {
    Pattern shape = Pattern.compile(ISO_DATE);
    return function(
            "iso date",
            Type.Scalar.TEXT,
            Type.Scalar.BOOLEAN,
            whole -> shape.matcher((String) whole).matches())
        .withNativeForm((texts, body) -> NativeForms.matches(texts.get(0), ISO_DATE))
        .call(text);
  }

  /** As in a table, only blanks may be lost. */
  private static @Nullable String withinLength(String text, SqlType type) {
    return Texts.length(Texts.withoutTrailingBlanks(text), type) <= type.size()
        ? Texts.cut(text, type)
        : null;
  }

  private static byte @Nullable [] withinLength(byte[] bytes, SqlType type) {
    if (!type.isMax() && bytes.length > type.size()) {
      return null;
    }
    return type.isFixedLength() ? Arrays.copyOf(bytes, type.size()) : bytes;
  }

  private static @Nullable Object moment(DateTimeFormat format, String written, SqlType type) {
    return format
        .parse(written.strip())
        .flatMap(time -> new Moment(time.ticks(), time.offset().getTotalSeconds() / 60).as(type))
        .orElse(null);
  }

  private static ScalarFunction function(
      String name, Type from, Type to, Portable.Mapping<Object, @Nullable Object> body) {
    return ScalarFunction.of(
        "tsql.file " + name, List.of(from), to, values -> body.apply(values[0]));
  }
}
