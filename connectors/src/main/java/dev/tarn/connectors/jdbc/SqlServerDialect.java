package dev.tarn.connectors.jdbc;

import static dev.tarn.connectors.jdbc.SmallQueries.ask;
import static dev.tarn.connectors.jdbc.SmallQueries.firstOfEach;

import com.microsoft.sqlserver.jdbc.ISQLServerConnection;
import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import dev.tarn.plan.Rows;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** SQL Server, Azure SQL and Synapse, whose rows go in by bulk copy. */
final class SqlServerDialect extends Dialect {
  // The numbers that Azure SQL gives while a database moves, resumes or is busy.
  private static final Set<Integer> TRANSIENT =
      Set.of(4221, 10928, 10929, 40197, 40501, 40613, 49918, 49919, 49920);
  private static final String DEDICATED_POOL = "6";
  private static final RemoteColumn TEXT =
      RemoteColumn.of("", ValueKind.TEXT, "nvarchar(max)", 0, 0);
  // The union keeps an identity column from being one in the temporary table too.
  private static final Staging STAGING =
      new Staging(
          "#tarn_stage",
          "SELECT %4$s INTO %2$s FROM %1$s WHERE 1 = 0 UNION ALL SELECT %4$s FROM %1$s WHERE 1 = 0",
          "UPDATE t SET %4$s FROM %1$s t JOIN %2$s s ON %3$s",
          "",
          "DELETE t FROM %1$s t JOIN %2$s s ON %3$s",
          "DROP TABLE %2$s",
          "SET IDENTITY_INSERT %s %s");

  @Override
  Optional<Supplier<Driver>> shippedDriver() {
    return Optional.of(SQLServerDriver::new);
  }

  // A connection that the driver silently made anew would have lost its transaction's tables.
  @Override
  Map<String, String> defaults() {
    return Map.of(
        "applicationName",
        "Tarn",
        "connectRetryCount",
        "0",
        "sendTimeAsDatetime",
        "false",
        "lastUpdateCount",
        "false",
        "loginTimeout",
        "15");
  }

  @Override
  boolean isTransient(SQLException failure) {
    return TRANSIENT.contains(failure.getErrorCode());
  }

  @Override
  String quote(String name) {
    return "[" + name.replace("]", "]]") + "]";
  }

  @Override
  String literal(LocalDateTime time) {
    return "CAST('" + ValueKind.text(time) + "' AS datetime2)";
  }

  @Override
  RemoteColumn refine(RemoteColumn column) {
    return switch (column.typeName()) {
      case "uniqueidentifier" -> column.as(ValueKind.GUID);
      case "datetimeoffset" -> column.as(ValueKind.OFFSET_DATE_TIME);
      default -> column;
    };
  }

  @Override
  boolean exists(Connection connection, RemoteName table) throws SQLException {
    return !ask(connection, "SELECT 1 WHERE OBJECT_ID(?) IS NOT NULL", quote(table)).isEmpty();
  }

  @Override
  List<RemoteColumn> complete(Connection connection, RemoteName table, List<RemoteColumn> columns)
      throws SQLException {
    Map<String, List<String>> known = new HashMap<>();
    ask(
            connection,
            "SELECT name, collation_name, CAST(is_computed AS int) FROM sys.columns WHERE object_id = OBJECT_ID(?)",
            quote(table))
        .forEach(row -> known.put(row.get(0), row));
    List<RemoteColumn> writable = new ArrayList<>();
    for (RemoteColumn column : columns) {
      List<String> row = known.getOrDefault(column.name(), List.of("", "", "0"));
      if (row.get(2).equals("0") && !column.typeName().equals("timestamp")) {
        writable.add(column.collated(row.get(1)));
      }
    }
    return writable;
  }

  @Override
  List<String> primaryKey(Connection connection, RemoteName table) throws SQLException {
    return firstOfEach(
        ask(
            connection,
            """
        SELECT c.name FROM sys.indexes i
        JOIN sys.index_columns k ON k.object_id = i.object_id AND k.index_id = i.index_id
        JOIN sys.columns c ON c.object_id = k.object_id AND c.column_id = k.column_id
        WHERE i.object_id = OBJECT_ID(?) AND i.is_primary_key = 1 ORDER BY k.key_ordinal""",
            quote(table)));
  }

  @Override
  boolean rollsBack(Connection connection, RemoteName table) {
    return true;
  }

  @Override
  boolean transactsScripts(Connection connection) throws SQLException {
    return !isPool(connection);
  }

  // A pool's default, a columnstore, cannot hold (max) columns.
  @Override
  String tableOptions(Connection connection) throws SQLException {
    return isPool(connection) ? " WITH (HEAP)" : "";
  }

  private static boolean isPool(Connection connection) throws SQLException {
    return ask(connection, "SELECT CAST(SERVERPROPERTY('EngineEdition') AS int)")
        .get(0)
        .get(0)
        .equals(DEDICATED_POOL);
  }

  @Override
  int jdbcType(RemoteColumn column) {
    return switch (column.kind()) {
      case BOOLEAN -> Types.BIT;
      case TEXT -> Types.NVARCHAR;
      case INSTANT, OFFSET_DATE_TIME -> microsoft.sql.Types.DATETIMEOFFSET;
      default -> super.jdbcType(column);
    };
  }

  @Override
  Call script(String text, List<RemoteArgument> arguments) {
    String declared =
        arguments.stream()
            .map(
                it ->
                    "@"
                        + it.safeName()
                        + " "
                        + it.column().typeName()
                        + (it.isOutput() ? " OUTPUT" : ""))
            .collect(Collectors.joining(", "));
    List<RemoteArgument> all =
        new ArrayList<>(
            List.of(
                new RemoteArgument(TEXT, text, false), new RemoteArgument(TEXT, declared, false)));
    all.addAll(arguments);
    return new Call(
        "{call sp_executesql(" + String.join(", ", Collections.nCopies(all.size(), "?")) + ")}",
        all);
  }

  @Override
  Call procedure(Connection connection, RemoteName name, List<RemoteArgument> arguments) {
    String named =
        arguments.stream()
            .map(it -> it.column().name().isEmpty() ? "?" : "@" + it.safeName() + " = ?")
            .collect(Collectors.joining(", "));
    return new Call("EXEC " + quote(name) + " " + named, arguments);
  }

  @Override
  void bind(PreparedStatement statement, int place, RemoteColumn column, @Nullable Object value)
      throws SQLException {
    if (value instanceof TableValue table) {
      SqlServerRows.bind(statement, place, quote(table.type()), table);
    } else {
      super.bind(statement, place, column, value);
    }
  }

  /** A column that is to be made has its declaration for a type name. */
  @Override
  String declaration(RemoteColumn column) {
    return column.typeName() + " NULL";
  }

  @Override
  boolean lacksSchema(Connection connection, String schema) throws SQLException {
    return ask(connection, "SELECT 1 WHERE SCHEMA_ID(?) IS NOT NULL", schema).isEmpty();
  }

  @Override
  Optional<Staging> staging() {
    return Optional.of(STAGING);
  }

  @Override
  long load(Connection connection, String table, List<RemoteColumn> columns, Rows rows)
      throws SQLException {
    return connection instanceof ISQLServerConnection
        ? new SqlServerRows(columns, rows).copyTo(connection, table)
        : super.load(connection, table, columns, rows);
  }
}
