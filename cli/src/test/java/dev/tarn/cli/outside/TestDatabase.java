package dev.tarn.cli.outside;

import dev.tarn.core.concurrent.Lazy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;

/** A database that a test reaches as any client would. */
public record TestDatabase(String url, int port, String name, String user, String password) {
  private static final String PASSWORD = "s3cret-of-the-test";
  private static final AtomicInteger MADE = new AtomicInteger();
  private static ServerProcess postgresServer;
  private static final Lazy<TestDatabase> POSTGRES =
      new Lazy<>(() -> started(TestDatabase::startPostgres));
  private static final Lazy<TestDatabase> MARIADB =
      new Lazy<>(() -> started(() -> startMariaDb(false)));

  /** A new database of the one PostgreSQL, which is ready for logical replication. */
  public static TestDatabase postgres() {
    return POSTGRES.get().another();
  }

  /** A new database of the one MariaDB. */
  public static TestDatabase mariaDb() {
    return MARIADB.get().another();
  }

  /** A server of its own, whose certificate nobody trusts. */
  public static TestDatabase mariaDbWithTls() throws Exception {
    return startMariaDb(true);
  }

  public static String postgresLog() {
    return postgresServer.log();
  }

  private TestDatabase another() {
    String made = "test" + MADE.incrementAndGet();
    sql("CREATE DATABASE " + made);
    return new TestDatabase(
        url.replaceFirst("/" + name + "$", "/" + made), port, made, user, password);
  }

  public Connection connect() throws SQLException {
    return DriverManager.getConnection(
        url + (url.startsWith("jdbc:mariadb") ? "?allowMultiQueries=true" : ""), user, password);
  }

  /** Runs a batch, and gives each row as its values joined by "|". */
  public List<String> sql(String batch) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      List<String> lines = new ArrayList<>();
      for (boolean isRows = statement.execute(batch);
          isRows || statement.getUpdateCount() >= 0;
          isRows = statement.getMoreResults()) {
        for (ResultSet rows = statement.getResultSet(); isRows && rows.next(); ) {
          StringJoiner line = new StringJoiner("|");
          for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
            line.add(
                rows.getMetaData().getColumnClassName(i).matches(".*(\\[B|byte\\[]|Blob)")
                        && rows.getBytes(i) != null
                    ? HexFormat.of().formatHex(rows.getBytes(i))
                    : rows.getString(i));
          }
          lines.add(line.toString());
        }
      }
      return lines;
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }

  /** What binds a linked service to it in tarn.yaml. */
  public String binding() {
    return "{ jdbc: '%s', user: '%s', password: '%s' }".formatted(url, user, password);
  }

  private static TestDatabase started(Callable<TestDatabase> start) {
    try {
      return start.call();
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  private static TestDatabase startPostgres() throws Exception {
    ServerProcess server = new ServerProcess("postgres");
    postgresServer = server;
    Files.writeString(server.folder.resolve("password"), PASSWORD);
    server.run(
        ServerProcess.unprivileged(
            ServerProcess.program("initdb"),
            "--no-sync",
            "-D",
            "data",
            "-U",
            "tarn",
            "--pwfile=password",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--locale=C"));
    return startedAs(
        server,
        "postgresql",
        "postgres",
        ServerProcess.unprivileged(
            ServerProcess.program("postgres"),
            "-D",
            "data",
            "-F",
            "-h",
            "127.0.0.1",
            "-p",
            "" + server.port,
            "-k",
            "",
            "-c",
            "wal_level=logical"));
  }

  private static TestDatabase startMariaDb(boolean hasTls) throws Exception {
    ServerProcess server = new ServerProcess("mariadb");
    String data = "--datadir=" + server.folder.resolve("data");
    Path setup =
        Files.writeString(
            server.folder.resolve("setup.sql"),
            "CREATE USER tarn@'127.0.0.1' IDENTIFIED BY '%s';\nGRANT ALL ON *.* TO tarn@'127.0.0.1';\n"
                .formatted(PASSWORD));
    server.run(
        ServerProcess.unprivileged(
            ServerProcess.program("mariadb-install-db"),
            "--no-defaults",
            data,
            "--skip-test-db",
            "--skip-name-resolve",
            "--innodb-log-file-size=8M"));
    Path pem = server.folder.resolve("tls.pem");
    if (hasTls) {
      server.run(
          ServerProcess.unprivileged(
              "openssl",
              "req",
              "-x509",
              "-nodes",
              "-subj",
              "/CN=db",
              "-keyout",
              pem + ".key",
              "-out",
              "" + pem));
    }
    return startedAs(
        server,
        "mariadb",
        "mysql",
        ServerProcess.unprivileged(
            ServerProcess.program("mariadbd"),
            "--no-defaults",
            data,
            "--bind-address=127.0.0.1",
            "--port=" + server.port,
            "--socket=" + server.folder.resolve("socket"),
            "--init-file=" + setup,
            "--ssl-cert=" + pem,
            "--ssl-key=" + pem + ".key",
            hasTls ? "--ssl" : "--skip-ssl",
            "--skip-name-resolve",
            "--character-set-server=utf8mb4",
            "--innodb-log-file-size=8M",
            "--innodb-flush-log-at-trx-commit=0"));
  }

  private static TestDatabase startedAs(
      ServerProcess server, String scheme, String name, List<String> command) throws Exception {
    TestDatabase database =
        new TestDatabase(
            "jdbc:%s://127.0.0.1:%d/%s".formatted(scheme, server.port, name),
            server.port,
            name,
            "tarn",
            PASSWORD);
    server.start(
        command,
        () -> {
          database.connect().close();
          return true;
        });
    return database;
  }
}
