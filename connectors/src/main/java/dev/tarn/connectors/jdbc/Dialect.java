package dev.tarn.connectors.jdbc;

import dev.tarn.plan.Rows;
import java.io.IOException;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What differs between databases. This one uses standard SQL and JDBC alone, and so suits any. */
class Dialect {
  private static final int BATCH_SIZE = 5_000;
  private static final int FETCH_SIZE = 2_000;

  /** SQL with a question mark for each of its arguments. */
  record Call(String sql, List<RemoteArgument> arguments) {}

  static Dialect of(JdbcAddress address) {
    return switch (address.scheme()) {
      case "postgresql" -> new PostgresDialect();
      case "mysql", "mariadb" -> new MySqlDialect();
      case "sqlserver" -> new SqlServerDialect();
      case "oracle" -> new OracleDialect();
      default -> new Dialect();
    };
  }

  Optional<Supplier<Driver>> shippedDriver() {
    return Optional.empty();
  }

  String shippedUrl(String url) {
    return url;
  }

  /** Null if the driver cannot read the URL. */
  @Nullable Connection connect(Driver driver, String url, Properties properties)
      throws SQLException {
    return driver.connect(url, properties);
  }

  Map<String, String> defaults() {
    return Map.of();
  }

  /** Sets up a new connection. */
  void prepare(Connection connection, JdbcAddress address) throws SQLException {}

  boolean isTransient(SQLException failure) {
    return failure instanceof java.sql.SQLTransientException
        && !JdbcFailures.isConnectionFault(failure);
  }

  String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  final String quote(RemoteName name) {
    return name.parts().stream().map(this::quote).collect(Collectors.joining("."));
  }

  final String list(List<RemoteColumn> columns) {
    return columns.stream().map(it -> quote(it.name())).collect(Collectors.joining(", "));
  }

  String literal(LocalDateTime time) {
    return "TIMESTAMP '" + ValueKind.text(time) + "'";
  }

  /** What follows FROM to read one physical partition. */
  String partition(RemoteName table, String partition) {
    return quote(table) + " PARTITION (" + quote(partition) + ")";
  }

  /** Makes all the connections see what the first does, if the database can. */
  void shareSnapshot(List<Connection> connections) throws SQLException {}

  int fetchSize(Connection connection) throws SQLException {
    return FETCH_SIZE;
  }

  /** Whether a query's values are exact only when it is prepared. */
  boolean prepares(String sql) {
    return false;
  }

  /** Writes a query's rows by the database's own export, or gives false having run nothing. */
  boolean export(Connection connection, String query, Spool.Part part)
      throws SQLException, IOException {
    return false;
  }

  /** Stops what the connection is doing outside any statement. */
  void interrupt(Connection connection) throws SQLException {}

  final List<RemoteColumn> columns(ResultSetMetaData shape) throws SQLException {
    List<RemoteColumn> columns = new ArrayList<>();
    for (int i = 1; i <= shape.getColumnCount(); i++) {
      RemoteColumn standard =
          new RemoteColumn(
              shape.getColumnLabel(i),
              kindOf(shape.getColumnType(i)),
              shape.getColumnTypeName(i).toLowerCase(Locale.ROOT),
              Math.max(0, shape.getPrecision(i)),
              shape.getScale(i),
              false,
              shape.isNullable(i) != ResultSetMetaData.columnNoNulls,
              shape.isAutoIncrement(i),
              "");
      RemoteColumn column = refine(standard);
      boolean hasAnyDigits =
          column.size() == 0
              || column.size() > RemoteColumn.MOST_DIGITS
              || column.scale() < 0
              || column.scale() > column.size();
      columns.add(column.kind() == ValueKind.DECIMAL && hasAnyDigits ? column.open() : column);
    }
    return columns;
  }

  /** Corrects what JDBC's standard type says of a column. */
  RemoteColumn refine(RemoteColumn column) {
    return column.typeName().equals("uuid") ? column.as(ValueKind.TEXT) : column;
  }

  private static ValueKind kindOf(int type) {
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

  /**
   * Adds what only the catalog knows of a table's columns, and leaves out those that take no value.
   */
  List<RemoteColumn> complete(Connection connection, RemoteName table, List<RemoteColumn> columns)
      throws SQLException {
    return columns;
  }

  boolean exists(Connection connection, RemoteName table) throws SQLException {
    try (ResultSet found =
        connection.getMetaData().getTables(null, table.schema().orElse(null), table.name(), null)) {
      while (found.next()) {
        if (table.name().equals(found.getString("TABLE_NAME"))) {
          return true;
        }
      }
      return false;
    }
  }

  List<String> primaryKey(Connection connection, RemoteName table) throws SQLException {
    String schema = table.schema().isPresent() ? table.schema().get() : connection.getSchema();
    return keyColumns(connection.getMetaData().getPrimaryKeys(null, schema, table.name()));
  }

  static List<String> keyColumns(ResultSet found) throws SQLException {
    try (found) {
      Map<Integer, String> key = new TreeMap<>();
      while (found.next()) {
        key.put(found.getInt("KEY_SEQ"), found.getString("COLUMN_NAME"));
      }
      return List.copyOf(key.values());
    }
  }

  /** Whether a transaction may also hold a script, which may create or truncate tables. */
  boolean transactsScripts(Connection connection) throws SQLException {
    return true;
  }

  /** What follows the columns of a new table. */
  String tableOptions(Connection connection) throws SQLException {
    return "";
  }

  /** Whether a rollback takes back what was written to the table. */
  boolean rollsBack(Connection connection, RemoteName table) throws SQLException {
    return connection.getMetaData().supportsTransactions();
  }

  /** A value as {@link ValueKind#text} writes it. */
  @Nullable String read(ResultSet rows, int place, RemoteColumn column) throws SQLException {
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

  @Nullable String readOutput(CallableStatement call, int place, RemoteColumn column)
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

  int jdbcType(RemoteColumn column) {
    return switch (column.kind()) {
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

  void bind(PreparedStatement statement, int place, RemoteColumn column, @Nullable Object value)
      throws SQLException {
    if (value == null) {
      statement.setNull(place, jdbcType(column));
    } else {
      statement.setObject(place, narrowed(value, column.kind()));
    }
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

  /** Turns the places where a script names its parameters into question marks. */
  Call script(String text, List<RemoteArgument> arguments) {
    return ScriptParameters.place(text, arguments);
  }

  Call procedure(Connection connection, RemoteName name, List<RemoteArgument> arguments)
      throws SQLException {
    String named =
        arguments.stream().map(it -> it.safeName() + " => ?").collect(Collectors.joining(", "));
    return new Call("CALL " + quote(name) + "(" + named + ")", arguments);
  }

  String declaration(RemoteColumn column) {
    return switch (column.kind()) {
      case BOOLEAN -> "BOOLEAN";
      case INT16 -> "SMALLINT";
      case INT32 -> "INTEGER";
      case INT64 -> "BIGINT";
      case DECIMAL -> "DECIMAL(%s,%s)".formatted(column.size(), column.scale());
      case SINGLE -> "REAL";
      case DOUBLE -> "DOUBLE PRECISION";
      case TEXT -> column.size() > 0 ? "VARCHAR(" + column.size() + ")" : "VARCHAR";
      case BYTES -> "VARBINARY";
      case GUID -> "CHAR(36)";
      case DATE -> "DATE";
      case TIME -> "TIME(" + column.scale() + ")";
      case DATE_TIME -> "TIMESTAMP(" + column.scale() + ")";
      case INSTANT, OFFSET_DATE_TIME -> "TIMESTAMP(" + column.scale() + ") WITH TIME ZONE";
    };
  }

  /**
   * Makes the schema unless it is there. IF NOT EXISTS would need the right to create one even
   * then.
   */
  final void createSchema(Connection connection, String schema) throws SQLException {
    if (lacksSchema(connection, schema)) {
      execute(connection, "CREATE SCHEMA " + quote(schema));
    }
  }

  /** False where that cannot be asked, so that the table's error tells. */
  boolean lacksSchema(Connection connection, String schema) throws SQLException {
    return false;
  }

  String emptying(RemoteName table) {
    return "TRUNCATE TABLE " + quote(table);
  }

  /** Inserts the rows by the fastest way that keeps them in the transaction, and counts them. */
  long load(Connection connection, String table, List<RemoteColumn> columns, Rows rows)
      throws SQLException {
    long count = 0;
    try (PreparedStatement insert = connection.prepareStatement(insertion(table, columns))) {
      for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
        for (int i = 0; i < row.length; i++) {
          bind(insert, i + 1, columns.get(i), row[i]);
        }
        insert.addBatch();
        if (++count % BATCH_SIZE == 0) {
          insert.executeBatch();
        }
      }
      if (count % BATCH_SIZE != 0) {
        insert.executeBatch();
      }
    }
    return count;
  }

  final String insertion(String table, List<RemoteColumn> columns) {
    return "INSERT INTO %s (%s) VALUES (%s)"
        .formatted(
            table, list(columns), String.join(", ", Collections.nCopies(columns.size(), "?")));
  }

  /** How rows are changed in sets; without it they are changed one by one. */
  Optional<Staging> staging() {
    return Optional.empty();
  }

  static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** The rows of a small query with text for its parameters; a null is an empty string. */
  static List<List<String>> ask(Connection connection, String sql, String... arguments)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < arguments.length; i++) {
        statement.setString(i + 1, arguments[i]);
      }
      List<List<String>> all = new ArrayList<>();
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          List<String> row = new ArrayList<>();
          for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
            row.add(Objects.requireNonNullElse(rows.getString(i), ""));
          }
          all.add(row);
        }
      }
      return all;
    }
  }

  static List<String> firstOfEach(List<List<String>> rows) {
    return rows.stream().map(row -> row.get(0)).toList();
  }
}
