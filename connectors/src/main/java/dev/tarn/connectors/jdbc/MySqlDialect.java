package dev.tarn.connectors.jdbc;

import static dev.tarn.connectors.jdbc.SmallQueries.ask;
import static dev.tarn.connectors.jdbc.SmallQueries.execute;
import static dev.tarn.connectors.jdbc.SmallQueries.firstOfEach;

import dev.tarn.core.error.TarnException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** MySQL and MariaDB. */
final class MySqlDialect extends Dialect {
  private static final Set<Integer> TOO_MANY_CONNECTIONS = Set.of(1040, 1203);
  private static final String IN_SCHEMA = "= COALESCE(NULLIF(?, ''), DATABASE())";
  private static final Pattern PREFERRED = Pattern.compile("(?i)(?<=[?&])sslMode=preferred(&|$)");
  private static final Pattern TLS_OPTION = Pattern.compile("(?i)[?&](sslMode|useSsl)=");
  private static final Staging STAGING =
      new Staging(
          "tarn_stage",
          "CREATE TEMPORARY TABLE %2$s AS SELECT %4$s FROM %1$s LIMIT 0",
          "UPDATE %1$s t JOIN %2$s s ON %3$s SET %4$s",
          "t.",
          "DELETE t FROM %1$s t JOIN %2$s s ON %3$s",
          "DROP TEMPORARY TABLE %2$s",
          "");

  static {
    // Left alone, the driver prints each error to standard error.
    System.getProperties().putIfAbsent("mariadb.logging.disable", "true");
  }

  @Override
  Optional<Supplier<Driver>> shippedDriver() {
    return Optional.of(org.mariadb.jdbc.Driver::new);
  }

  @Override
  String shippedUrl(String url) {
    return url.replaceFirst("(?i)^jdbc:mysql:", "jdbc:mariadb:");
  }

  // MariaDB's driver lacks MySQL's default mode, which uses TLS if the server has it.
  @Override
  @Nullable Connection connect(Driver driver, String url, Properties properties)
      throws SQLException {
    String bare = PREFERRED.matcher(url).replaceFirst("");
    if (!url.startsWith("jdbc:mariadb:")
        || properties.containsKey("sslMode")
        || TLS_OPTION.matcher(bare).find()) {
      return driver.connect(url, properties);
    }
    Properties secured = new Properties();
    secured.putAll(properties);
    secured.put("sslMode", "trust");
    try {
      return driver.connect(bare, secured);
    } catch (SQLException e) {
      if (!String.valueOf(e.getMessage()).contains("ssl not enabled in the server")) {
        throw e;
      }
      return driver.connect(bare, properties);
    }
  }

  // A server that may ask for local files can ask for any.
  @Override
  Map<String, String> defaults() {
    return Map.of(
        "allowLocalInfile",
        "false",
        "allowMultiQueries",
        "true",
        "tinyInt1isBit",
        "false",
        "yearIsDateType",
        "false",
        "useServerPrepStmts",
        "true");
  }

  // Outside strict mode, the server cuts what does not fit and says nothing.
  @Override
  void prepare(Connection connection, JdbcAddress address) throws SQLException {
    execute(
        connection,
        "SET time_zone = '+00:00', sql_mode = CONCAT_WS(',', NULLIF(@@sql_mode, ''), 'STRICT_ALL_TABLES')");
  }

  @Override
  boolean isTransient(SQLException failure) {
    return TOO_MANY_CONNECTIONS.contains(failure.getErrorCode());
  }

  @Override
  String quote(String name) {
    return '`' + name.replace("`", "``") + '`';
  }

  // MySQL's own driver streams only when told this.
  @Override
  int fetchSize(Connection connection) throws SQLException {
    return connection.getMetaData().getDriverName().startsWith("MySQL")
        ? Integer.MIN_VALUE
        : super.fetchSize(connection);
  }

  // As text, a FLOAT has only six digits.
  @Override
  boolean prepares(String sql) {
    return sql.strip().matches("(?is)(select|with)\\b[^;?]*;?");
  }

  @Override
  RemoteColumn refine(RemoteColumn column) {
    return switch (column.typeName()) {
      case "bit" -> column.as(column.size() == 1 ? ValueKind.BOOLEAN : ValueKind.BYTES);
      case "bigint unsigned" -> column.as(ValueKind.DECIMAL, 20, 0);
      case "int unsigned", "integer unsigned", "mediumint unsigned" -> column.as(ValueKind.INT64);
      case "smallint unsigned", "year" -> column.as(ValueKind.INT32);
      case "time" -> column.open();
      case "uuid" -> column.as(ValueKind.GUID);
      default -> column;
    };
  }

  // As objects, zero dates would become nulls, and times would wrap at midnight.
  @Override
  @Nullable String read(ResultSet rows, int place, RemoteColumn column) throws SQLException {
    return switch (column.kind()) {
      case DATE, TIME -> rows.getString(place);
      case DATE_TIME -> {
        String text = super.read(rows, place, column);
        yield text == null ? rows.getString(place) : text;
      }
      default -> super.read(rows, place, column);
    };
  }

  @Override
  void bind(PreparedStatement statement, int place, RemoteColumn column, @Nullable Object value)
      throws SQLException {
    super.bind(
        statement,
        place,
        column,
        value instanceof OffsetDateTime time
            ? LocalDateTime.ofInstant(time.toInstant(), ZoneOffset.UTC)
            : value);
  }

  @Override
  boolean exists(Connection connection, RemoteName table) throws SQLException {
    return !about(connection, table, "1 FROM information_schema.tables WHERE").isEmpty();
  }

  @Override
  List<RemoteColumn> complete(Connection connection, RemoteName table, List<RemoteColumn> columns)
      throws SQLException {
    List<String> computed =
        about(
            connection,
            table,
            "column_name FROM information_schema.columns WHERE extra REGEXP '(VIRTUAL|STORED) GENERATED' AND");
    return columns.stream().filter(it -> !computed.contains(it.name())).toList();
  }

  @Override
  List<String> primaryKey(Connection connection, RemoteName table) throws SQLException {
    return about(
        connection,
        table,
        "column_name FROM information_schema.key_column_usage WHERE constraint_name = 'PRIMARY' AND");
  }

  @Override
  boolean rollsBack(Connection connection, RemoteName table) throws SQLException {
    return about(
            connection,
            table,
            "1 FROM information_schema.tables JOIN information_schema.engines USING (engine) WHERE transactions = 'NO' AND")
        .isEmpty();
  }

  private static List<String> about(Connection connection, RemoteName table, String what)
      throws SQLException {
    return firstOfEach(
        ask(
            connection,
            "SELECT %s table_schema %s AND table_name = ?".formatted(what, IN_SCHEMA),
            table.schema().orElse(""),
            table.name()));
  }

  // Arguments go by place here, so the catalog gives their order.
  @Override
  Call procedure(Connection connection, RemoteName name, List<RemoteArgument> arguments)
      throws SQLException {
    List<String> order =
        firstOfEach(
            ask(
                connection,
                "SELECT LOWER(parameter_name) FROM information_schema.parameters WHERE specific_schema %s AND specific_name = ? AND routine_type = 'PROCEDURE' ORDER BY ordinal_position"
                    .formatted(IN_SCHEMA),
                name.schema().orElse(""),
                name.name()));
    Map<Integer, RemoteArgument> placed = new TreeMap<>();
    for (RemoteArgument argument : arguments) {
      int place = order.indexOf(argument.column().name().toLowerCase(Locale.ROOT));
      if (place < 0) {
        throw TarnException.failed(
            "There is no procedure %s with a parameter '%s'."
                .formatted(name, argument.column().name()));
      }
      placed.put(place, argument);
    }
    return new Call(
        "CALL %s(%s)"
            .formatted(quote(name), String.join(", ", Collections.nCopies(placed.size(), "?"))),
        List.copyOf(placed.values()));
  }

  @Override
  String declaration(RemoteColumn column) {
    return switch (column.kind()) {
      case BOOLEAN -> "BIT(1)";
      case SINGLE -> "FLOAT";
      case TEXT ->
          (column.size() > 0 && column.size() <= 255 ? super.declaration(column) : "LONGTEXT")
              + " CHARACTER SET utf8mb4";
      case BYTES -> "LONGBLOB";
      case TIME -> "TIME(6)";
      case DATE_TIME, INSTANT, OFFSET_DATE_TIME -> "DATETIME(6)";
      default -> super.declaration(column);
    };
  }

  // TRUNCATE would commit, and a load that failed would leave the table empty.
  @Override
  String emptying(RemoteName table) {
    return "DELETE FROM " + quote(table);
  }

  @Override
  Optional<Staging> staging() {
    return Optional.of(STAGING);
  }
}
