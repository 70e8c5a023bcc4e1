package dev.tarn.connectors.jdbc;

import dev.tarn.core.error.TarnException;
import dev.tarn.plan.Rows;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** A table of an outside database, through one session. Rows have a value for each column given. */
public final class RemoteTable {
  public enum Change {
    INSERT,
    UPDATE,
    UPSERT,
    DELETE
  }

  private final JdbcSession session;
  private final Connection connection;
  private final Dialect dialect;
  private final RemoteName name;
  private final String quoted;

  RemoteTable(JdbcSession session, RemoteName name) {
    this.session = session;
    this.connection = session.connection();
    this.dialect = session.dialect();
    this.name = name;
    this.quoted = dialect.quote(name);
  }

  public RemoteName name() {
    return name;
  }

  public boolean exists() {
    return session.attempt(() -> dialect.exists(connection, name));
  }

  public List<RemoteColumn> columns() {
    return session.describe("SELECT * FROM " + quoted + " WHERE 1 = 0");
  }

  /** The columns that take values. */
  public List<RemoteColumn> writableColumns() {
    return session.attempt(() -> dialect.complete(connection, name, columns())).stream()
        .map(RemoteColumn::forWriting)
        .toList();
  }

  public List<String> primaryKey() {
    return session.attempt(() -> dialect.primaryKey(connection, name));
  }

  public void create(List<RemoteColumn> columns) {
    String definitions =
        columns.stream()
            .map(it -> dialect.quote(it.name()) + " " + dialect.declaration(it))
            .collect(Collectors.joining(", "));
    name.schema()
        .ifPresent(
            schema ->
                session.attempt(
                    () -> {
                      dialect.createSchema(connection, schema);
                      return true;
                    }));
    session.run(
        "CREATE TABLE %s (%s)%s"
            .formatted(
                quoted, definitions, session.attempt(() -> dialect.tableOptions(connection))));
  }

  public void drop() {
    session.run("DROP TABLE " + quoted);
  }

  public void empty() {
    session.run(dialect.emptying(name));
  }

  /** Gives the number of rows that were handed over. {@code keys} name some of the columns. */
  public long change(Change change, List<RemoteColumn> columns, List<String> keys, Rows rows) {
    if (!session.attempt(() -> dialect.rollsBack(connection, name))) {
      session.noteBeyondRollback(name);
    }
    if (change == Change.INSERT) {
      return session.attempt(() -> dialect.load(connection, quoted, columns, rows));
    }
    List<RemoteColumn> matched = keys.stream().map(key -> keyColumn(key, columns)).toList();
    Optional<Staging> staging = dialect.staging();
    return session.attempt(
        () ->
            staging.isPresent()
                ? inSets(staging.get(), change, columns, matched, rows)
                : new RowChanges(connection, dialect, quoted, columns, matched)
                    .apply(change, rows));
  }

  private RemoteColumn keyColumn(String key, List<RemoteColumn> columns) {
    return columns.stream()
        .filter(it -> it.name().equals(key))
        .findFirst()
        .or(() -> columns.stream().filter(it -> it.name().equalsIgnoreCase(key)).findFirst())
        .orElseThrow(
            () ->
                TarnException.failed(
                    "The key '%s' is not among the columns that are written to table %s."
                        .formatted(key, name)));
  }

  private long inSets(
      Staging staging,
      Change change,
      List<RemoteColumn> columns,
      List<RemoteColumn> keys,
      Rows rows)
      throws SQLException {
    String stage = staging.table();
    String all = dialect.list(columns);
    String on = pairs("t.", keys, " AND ");
    session.run(staging.create().formatted(quoted, stage, on, all));
    long count = dialect.load(connection, stage, columns, rows);
    if (change == Change.DELETE) {
      session.run(staging.delete().formatted(quoted, stage, on));
    } else {
      requireDistinct(stage, keys);
      List<RemoteColumn> others =
          columns.stream().filter(it -> !keys.contains(it) && !it.isIdentity()).toList();
      if (!others.isEmpty()) {
        session.run(
            staging.update().formatted(quoted, stage, on, pairs(staging.assigned(), others, ", ")));
      }
    }
    if (change == Change.UPSERT) {
      String insert =
          "INSERT INTO %1$s (%4$s)%5$s SELECT %4$s FROM %2$s s WHERE NOT EXISTS (SELECT 1 FROM %1$s t WHERE %3$s)"
              .formatted(
                  quoted,
                  stage,
                  on,
                  all,
                  dialect instanceof PostgresDialect ? " OVERRIDING SYSTEM VALUE" : "");
      boolean switches =
          !staging.identities().isEmpty() && columns.stream().anyMatch(RemoteColumn::isIdentity);
      session.run(
          switches
              ? String.join(
                  "; ",
                  staging.identities().formatted(quoted, "ON"),
                  insert,
                  staging.identities().formatted(quoted, "OFF"))
              : insert);
    }
    session.run(staging.drop().formatted(quoted, stage));
    return count;
  }

  // Which of two rows with one key would win is not defined.
  private void requireDistinct(String stage, List<RemoteColumn> keys) throws SQLException {
    String known =
        keys.stream()
            .map(it -> dialect.quote(it.name()) + " IS NOT NULL")
            .collect(Collectors.joining(" AND "));
    String repeated =
        SmallQueries.ask(
                connection,
                "SELECT COUNT(*) FROM (SELECT 1 AS n FROM %s WHERE %s GROUP BY %s HAVING COUNT(*) > 1) d"
                    .formatted(stage, known, dialect.list(keys)))
            .get(0)
            .get(0);
    if (!repeated.equals("0")) {
      throw TarnException.failed(
              "%s of the keys for table %s are in more than one of the source's rows."
                  .formatted(repeated, name))
          .withRemedy("Leave one row for each key.")
          .withCode("SqlOperationFailed");
    }
  }

  private String pairs(String left, List<RemoteColumn> columns, String joint) {
    return columns.stream()
        .map(it -> dialect.quote(it.name()))
        .map(it -> left + it + " = s." + it)
        .collect(Collectors.joining(joint));
  }
}
