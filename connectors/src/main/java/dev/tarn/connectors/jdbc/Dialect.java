package dev.tarn.connectors.jdbc;

import static dev.tarn.connectors.jdbc.SmallQueries.execute;
import static dev.tarn.connectors.jdbc.SmallQueries.keyColumns;

import dev.tarn.plan.Rows;
import java.io.IOException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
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
              JdbcValues.kindOf(shape.getColumnType(i)),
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
    return JdbcValues.read(rows, place, column);
  }

  int jdbcType(RemoteColumn column) {
    return JdbcValues.typeOf(column.kind());
  }

  void bind(PreparedStatement statement, int place, RemoteColumn column, @Nullable Object value)
      throws SQLException {
    if (value == null) {
      statement.setNull(place, jdbcType(column));
    } else {
      statement.setObject(place, JdbcValues.narrowed(value, column.kind()));
    }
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
}
