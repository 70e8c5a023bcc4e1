package dev.tarn.link;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.plan.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Turns Debezium's values into those of a table's columns. */
final class PostgresValues {
  private static final String DATE_SCHEMA = "io.debezium.time.Date";
  private static final String TIMESTAMP_SCHEMA = "io.debezium.time.MicroTimestamp";
  private static final Instant FIRST = Instant.parse("0001-01-01T00:00:00Z");
  private static final Instant LAST = Instant.parse("9999-12-31T23:59:59.999999Z");
  private static final long MICROSECONDS_PER_DAY = 86_400_000_000L;
  // Debezium writes an infinite date or time as a number beyond these.
  private static final long MOST_DAYS = 100_000_000;
  private static final long MOST_MICROSECONDS = MOST_DAYS * MICROSECONDS_PER_DAY;

  private PostgresValues() {}

  static @Nullable Object of(Struct row, PostgresTable.Field field) {
    Object value = row.getWithoutDefault(field.name());
    Type type = field.column().type();
    if (value == null) {
      return null;
    }
    if (Placeholder.is(value)) {
      return Unchanged.VALUE;
    }
    if (type instanceof Type.Decimal decimal) {
      if (value.toString().equalsIgnoreCase("NaN")) {
        throw TarnException.failed(
                "The column '" + field.name() + "' holds NaN, which a Delta decimal cannot.")
            .withRemedy("Change that value, and run `tarn link drop` to start afresh.");
      }
      return new BigDecimal(value.toString()).setScale(decimal.scale(), RoundingMode.UNNECESSARY);
    }
    return switch ((Type.Scalar) type) {
      case INT16, INT32, INT64 -> ((Number) value).longValue();
      case FLOAT32, FLOAT64 -> ((Number) value).doubleValue();
      case BINARY -> bytes(value);
      case DATE -> date((Integer) value);
      case TIMESTAMP -> LocalDateTime.ofInstant(instant((Long) value), ZoneOffset.UTC);
      case INSTANT -> instant((String) value);
      case TEXT -> text(json(value, row.schema().field(field.name()).schema()));
      default -> value;
    };
  }

  /** Text that PostgreSQL reads as this value of a key. */
  static String literal(Object value, Schema schema) {
    if (value instanceof Number time && isInfinite(time.longValue(), schema)) {
      return time.longValue() > 0 ? "infinity" : "-infinity";
    }
    return schema.type() == Schema.Type.BYTES && schema.name() == null
        ? "\\x" + HexFormat.of().formatHex(bytes(value))
        : text(json(value, schema));
  }

  private static boolean isInfinite(long time, Schema schema) {
    return switch (Objects.requireNonNullElse(schema.name(), "")) {
      case DATE_SCHEMA -> isInfiniteDate(time);
      case TIMESTAMP_SCHEMA -> isInfiniteTimestamp(time);
      default -> false;
    };
  }

  private static boolean isInfiniteDate(long days) {
    return Math.abs(days) >= MOST_DAYS;
  }

  private static boolean isInfiniteTimestamp(long microseconds) {
    return microseconds > MOST_MICROSECONDS || microseconds < -MOST_MICROSECONDS;
  }

  private static String text(JsonNode value) {
    return value.isContainerNode() ? Json.write(value) : value.asText();
  }

  private static JsonNode json(@Nullable Object value, Schema schema) {
    if (value == null) {
      return NullNode.instance;
    }
    if (value instanceof List<?> items) {
      return Json.array()
          .addAll(items.stream().map(item -> json(item, schema.valueSchema())).toList());
    }
    if (value instanceof Struct struct) {
      ObjectNode members = Json.object();
      schema
          .fields()
          .forEach(field -> members.set(field.name(), json(struct.get(field), field.schema())));
      return members;
    }
    return switch (Objects.requireNonNullElse(schema.name(), "")) {
      case DATE_SCHEMA -> TextNode.valueOf(date((Integer) value).toString());
      case TIMESTAMP_SCHEMA ->
          TextNode.valueOf(
              LocalDateTime.ofInstant(instant((Long) value), ZoneOffset.UTC)
                  .format(DateTimeFormatter.ISO_LOCAL_DATE_TIME));
      case "io.debezium.time.MicroTime" ->
          TextNode.valueOf(
              (Long) value == MICROSECONDS_PER_DAY
                  ? "24:00:00"
                  : LocalTime.ofNanoOfDay((Long) value * 1000)
                      .format(DateTimeFormatter.ISO_LOCAL_TIME));
      case "io.debezium.data.Bits" ->
          TextNode.valueOf(bits(bytes(value), schema.parameters().get("length")));
      default -> scalar(value);
    };
  }

  private static JsonNode scalar(Object value) {
    if (value instanceof Boolean flag) {
      return BooleanNode.valueOf(flag);
    }
    if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      return Json.parse(number.toString());
    }
    if (value instanceof byte[] || value instanceof ByteBuffer) {
      // A type that Debezium does not know comes as the bytes of its text.
      byte[] bytes = bytes(value);
      String text = new String(bytes, UTF_8);
      return TextNode.valueOf(
          Arrays.equals(text.getBytes(UTF_8), bytes)
              ? text
              : "\\x" + HexFormat.of().formatHex(bytes));
    }
    return TextNode.valueOf(value.toString());
  }

  private static String bits(byte[] lowestFirst, @Nullable String length) {
    BitSet bits = BitSet.valueOf(lowestFirst);
    int declared =
        length == null || length.equals(Integer.toString(Integer.MAX_VALUE))
            ? 0
            : Integer.parseInt(length);
    StringBuilder text = new StringBuilder();
    for (int place = Math.max(declared, bits.length()) - 1; place >= 0; place--) {
      text.append(bits.get(place) ? '1' : '0');
    }
    return text.toString();
  }

  private static byte[] bytes(Object value) {
    if (!(value instanceof ByteBuffer buffer)) {
      return (byte[]) value;
    }
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }

  private static LocalDate date(int days) {
    return isInfiniteDate(days)
        ? LocalDate.ofInstant(days > 0 ? LAST : FIRST, ZoneOffset.UTC)
        : LocalDate.ofEpochDay(days);
  }

  private static Instant instant(long microseconds) {
    if (isInfiniteTimestamp(microseconds)) {
      return microseconds > 0 ? LAST : FIRST;
    }
    return Instant.EPOCH.plus(microseconds, ChronoUnit.MICROS);
  }

  private static Instant instant(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "infinity" -> LAST;
      case "-infinity" -> FIRST;
      default -> OffsetDateTime.parse(text).toInstant();
    };
  }
}
