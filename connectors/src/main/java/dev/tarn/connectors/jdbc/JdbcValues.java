package dev.tarn.connectors.jdbc;

import java.sql.CallableStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Types and values as JDBC's standard has them. */
final class JdbcValues {
  private JdbcValues() {}

  static ValueKind kindOf(int type) {
    return switch (type) {
      case Types.BIT, Types.BOOLEAN -> ValueKind.BOOLEAN;
      case Types.TINYINT, Types.SMALLINT -> ValueKind.INT16;
      case Types.INTEGER -> ValueKind.INT32;
      case Types.BIGINT -> ValueKind.INT64;
      case Types.DECIMAL, Types.NUMERIC -> ValueKind.DECIMAL;
      case Types.REAL -> ValueKind.SINGLE;
      case Types.FLOAT, Types.DOUBLE -> ValueKind.DOUBLE;
      case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> ValueKind.BYTES;
      case Types.DATE -> ValueKind.DATE;
      case Types.TIME -> ValueKind.TIME;
      case Types.TIMESTAMP -> ValueKind.DATE_TIME;
      case Types.TIMESTAMP_WITH_TIMEZONE -> ValueKind.OFFSET_DATE_TIME;
      default -> ValueKind.TEXT;
    };
  }

  static int typeOf(ValueKind kind) {
    return switch (kind) {
      case BOOLEAN -> Types.BOOLEAN;
      case INT16 -> Types.SMALLINT;
      case INT32 -> Types.INTEGER;
      case INT64 -> Types.BIGINT;
      case DECIMAL -> Types.DECIMAL;
      case SINGLE -> Types.REAL;
      case DOUBLE -> Types.DOUBLE;
      case TEXT, GUID -> Types.VARCHAR;
      case BYTES -> Types.VARBINARY;
      case DATE -> Types.DATE;
      case TIME -> Types.TIME;
      case DATE_TIME -> Types.TIMESTAMP;
      case INSTANT, OFFSET_DATE_TIME -> Types.TIMESTAMP_WITH_TIMEZONE;
    };
  }

  /** A value as {@link ValueKind#text} writes it. */
  static @Nullable String read(ResultSet rows, int place, RemoteColumn column) throws SQLException {
    Object value =
        switch (column.kind()) {
          case BOOLEAN -> rows.getBoolean(place);
          case INT16, INT32, INT64 -> rows.getLong(place);
          case DECIMAL -> rows.getBigDecimal(place);
          case SINGLE -> rows.getFloat(place);
          case DOUBLE -> rows.getDouble(place);
          case TEXT, GUID -> rows.getString(place);
          case BYTES -> rows.getBytes(place);
          case DATE, TIME, DATE_TIME, INSTANT, OFFSET_DATE_TIME ->
              readTime(rows, place, column.kind());
        };
    return value == null || rows.wasNull() ? null : ValueKind.text(value);
  }

  private static @Nullable Object readTime(ResultSet rows, int place, ValueKind kind)
      throws SQLException {
    try {
      return rows.getObject(place, timeClass(kind));
    } catch (SQLException predatesJavaTime) {
      // In UTC no time of day is skipped.
      java.sql.Timestamp old =
          rows.getTimestamp(place, Calendar.getInstance(java.util.TimeZone.getTimeZone("UTC")));
      if (old == null) {
        return null;
      }
      OffsetDateTime time = old.toInstant().atOffset(ZoneOffset.UTC);
      return switch (kind) {
        case DATE -> time.toLocalDate();
        case TIME -> time.toLocalTime();
        case DATE_TIME -> time.toLocalDateTime();
        default -> time;
      };
    }
  }

  private static Class<?> timeClass(ValueKind kind) {
    return switch (kind) {
      case DATE -> LocalDate.class;
      case TIME -> LocalTime.class;
      case DATE_TIME -> LocalDateTime.class;
      default -> OffsetDateTime.class;
    };
  }

  static @Nullable String readOutput(CallableStatement call, int place, RemoteColumn column)
      throws SQLException {
    Object value =
        switch (column.kind()) {
          case TEXT, GUID -> call.getString(place);
          case DATE, TIME, DATE_TIME, INSTANT, OFFSET_DATE_TIME ->
              call.getObject(place, timeClass(column.kind()));
          default -> call.getObject(place);
        };
    return value == null ? null : ValueKind.text(value);
  }

  /** The value in the class that JDBC has for its type. */
  static Object narrowed(Object value, ValueKind kind) {
    return switch (kind) {
      case INT16 -> (Object) ((Long) value).shortValue();
      case INT32 -> (Object) ((Long) value).intValue();
      case SINGLE -> (Object) ((Double) value).floatValue();
      default -> value instanceof UUID ? value.toString() : value;
    };
  }
}
