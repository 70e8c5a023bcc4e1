package dev.tarn.connectors.jdbc;

import static dev.tarn.connectors.jdbc.SmallQueries.ask;
import static dev.tarn.connectors.jdbc.SmallQueries.execute;
import static dev.tarn.connectors.jdbc.SmallQueries.firstOfEach;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.plan.Rows;
import java.io.IOException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;
import org.postgresql.copy.CopyOut;

/** PostgreSQL, whose rows come and go by COPY. */
final class PostgresDialect extends Dialect {
  private static final Set<String> TRANSIENT = Set.of("57P03", "53300");
  private static final Set<String> NOT_A_LONE_QUERY = Set.of("42601", "0A000");
  private static final int CHUNK = 1 << 16;
  private static final int FINEST_SCALE = 6;
  private static final Staging STAGING =
      new Staging(
          "pg_temp.tarn_stage",
          "CREATE TEMPORARY TABLE %2$s AS SELECT %4$s FROM %1$s LIMIT 0",
          "UPDATE %1$s t SET %4$s FROM %2$s s WHERE %3$s",
          "",
          "DELETE FROM %1$s t USING %2$s s WHERE %3$s",
          "DROP TABLE %2$s",
          "");

  @Override
  Optional<Supplier<Driver>> shippedDriver() {
    return Optional.of(org.postgresql.Driver::new);
  }

  @Override
  Map<String, String> defaults() {
    return Map.of(
        "ApplicationName",
        "Tarn",
        "stringtype",
        "unspecified",
        "tcpKeepAlive",
        "true",
        "loginTimeout",
        "30",
        "binaryTransfer",
        "false");
  }

  // The driver would use this machine's zone, and a query's result would depend on where it runs.
  @Override
  void prepare(Connection connection, JdbcAddress address) throws SQLException {
    ask(
        connection,
        "SELECT set_config('TimeZone', ?, false), set_config('bytea_output', 'hex', false), set_config('extra_float_digits', '3', false)",
        address.properties().getOrDefault("timezone", "UTC"));
  }

  @Override
  boolean isTransient(SQLException failure) {
    return TRANSIENT.contains(JdbcFailures.state(failure));
  }

  @Override
  String partition(RemoteName table, String partition) {
    List<String> parts = new ArrayList<>(RemoteName.parse(partition).parts());
    table.schema().filter(unused -> parts.size() == 1).ifPresent(schema -> parts.add(0, schema));
    return quote(new RemoteName(parts));
  }

  @Override
  void shareSnapshot(List<Connection> connections) throws SQLException {
    for (Connection connection : connections) {
      connection.setAutoCommit(false);
      connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
    }
    String snapshot =
        ask(connections.get(0), "SELECT quote_literal(pg_export_snapshot())").get(0).get(0);
    for (Connection other : connections.subList(1, connections.size())) {
      execute(other, "SET TRANSACTION SNAPSHOT " + snapshot);
    }
  }

  @Override
  void interrupt(Connection connection) throws SQLException {
    if (connection.isWrapperFor(PGConnection.class)) {
      connection.unwrap(PGConnection.class).cancelQuery();
    }
  }

  @Override
  RemoteColumn refine(RemoteColumn column) {
    return switch (column.typeName()) {
      case "money" -> column.as(ValueKind.DECIMAL, 21, 4);
      case "uuid" -> column.as(ValueKind.GUID);
      case "timestamptz" -> column.as(ValueKind.INSTANT);
      case "bit", "timetz" -> column.as(ValueKind.TEXT);
      default -> column;
    };
  }

  // The server's own text is what COPY would give.
  @Override
  @Nullable String read(ResultSet rows, int place, RemoteColumn column) throws SQLException {
    String text = rows.getString(place);
    return text != null && column.typeName().equals("money") ? text.replaceAll("[$,]", "") : text;
  }

  @Override
  void bind(PreparedStatement statement, int place, RemoteColumn column, @Nullable Object value)
      throws SQLException {
    // Untyped, a value takes the type that its place asks for; a number alone says its own.
    if (value instanceof Number || value instanceof Boolean || value instanceof byte[]) {
      super.bind(statement, place, column, value);
    } else {
      statement.setObject(place, value == null ? null : ValueKind.text(value), Types.OTHER);
    }
  }

  // A typed bigint would find no procedure that takes an integer.
  @Override
  Call procedure(Connection connection, RemoteName name, List<RemoteArgument> arguments)
      throws SQLException {
    return super.procedure(
        connection,
        name,
        arguments.stream()
            .map(
                it ->
                    new RemoteArgument(
                        it.column(), it.value() == null ? null : ValueKind.text(it.value()), false))
            .toList());
  }

  @Override
  boolean exists(Connection connection, RemoteName table) throws SQLException {
    return !ask(connection, "SELECT 1 WHERE to_regclass(?) IS NOT NULL", quote(table)).isEmpty();
  }

  @Override
  List<RemoteColumn> complete(Connection connection, RemoteName table, List<RemoteColumn> columns)
      throws SQLException {
    List<String> computed =
        firstOfEach(
            ask(
                connection,
                "SELECT attname FROM pg_attribute a WHERE attrelid = to_regclass(?) AND to_jsonb(a)->>'attgenerated' <> ''",
                quote(table)));
    return columns.stream().filter(it -> !computed.contains(it.name())).toList();
  }

  @Override
  String declaration(RemoteColumn column) {
    return switch (column.kind()) {
      case TEXT -> column.size() > 0 ? super.declaration(column) : "TEXT";
      case BYTES -> "BYTEA";
      case GUID -> "UUID";
      case TIME, DATE_TIME, INSTANT, OFFSET_DATE_TIME ->
          super.declaration(column.as(column.kind(), 0, FINEST_SCALE));
      default -> super.declaration(column);
    };
  }

  @Override
  boolean lacksSchema(Connection connection, String schema) throws SQLException {
    return ask(connection, "SELECT 1 FROM pg_namespace WHERE nspname = ?", schema).isEmpty();
  }

  @Override
  Optional<Staging> staging() {
    return Optional.of(STAGING);
  }

  @Override
  boolean export(Connection connection, String query, Spool.Part part)
      throws SQLException, IOException {
    if (!connection.isWrapperFor(PGConnection.class)) {
      return false;
    }
    String inner = "(" + query.stripTrailing().replaceFirst(";$", "") + "\n) q";
    Optional<List<RemoteColumn>> columns = describe(connection, inner);
    if (columns.isEmpty() || columns.get().isEmpty()) {
      return false;
    }
    StringJoiner names = new StringJoiner(", ");
    StringJoiner values = new StringJoiner(", ");
    for (int i = 0; i < columns.get().size(); i++) {
      names.add("c" + i);
      values.add("c" + i + (columns.get().get(i).typeName().equals("money") ? "::numeric" : ""));
    }
    part.start(columns.get());
    CopyOut out =
        copies(connection)
            .copyOut("COPY (SELECT %s FROM %s (%s)) TO STDOUT".formatted(values, inner, names));
    for (byte[] line = out.readFromCopy(); line != null; line = out.readFromCopy()) {
      part.line(line);
    }
    return true;
  }

  private Optional<List<RemoteColumn>> describe(Connection connection, String inner)
      throws SQLException {
    java.sql.Savepoint before = connection.setSavepoint();
    try (Statement statement = connection.createStatement();
        ResultSet none = statement.executeQuery("SELECT * FROM " + inner + " LIMIT 0")) {
      return Optional.of(columns(none.getMetaData()));
    } catch (SQLException e) {
      if (!NOT_A_LONE_QUERY.contains(JdbcFailures.state(e))) {
        throw e;
      }
      connection.rollback(before);
      return Optional.empty();
    }
  }

  @Override
  long load(Connection connection, String table, List<RemoteColumn> columns, Rows rows)
      throws SQLException {
    if (!connection.isWrapperFor(PGConnection.class)) {
      return super.load(connection, table, columns, rows);
    }
    CopyIn in =
        copies(connection).copyIn("COPY %s (%s) FROM STDIN".formatted(table, list(columns)));
    try {
      StringBuilder lines = new StringBuilder();
      for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
        CopyText.append(row, lines);
        if (lines.length() >= CHUNK) {
          send(lines, in);
        }
      }
      send(lines, in);
      return in.endCopy();
    } catch (RuntimeException e) {
      if (in.isActive()) {
        in.cancelCopy();
      }
      throw e;
    }
  }

  private static void send(StringBuilder lines, CopyIn in) throws SQLException {
    byte[] bytes = lines.toString().getBytes(UTF_8);
    in.writeToCopy(bytes, 0, bytes.length);
    lines.setLength(0);
  }

  private static CopyManager copies(Connection connection) throws SQLException {
    return connection.unwrap(PGConnection.class).getCopyAPI();
  }
}
