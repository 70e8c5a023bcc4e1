package dev.tarn.cli;

import static dev.tarn.cli.FactoryFiles.error;
import static dev.tarn.cli.FactoryFiles.output;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.cli.outside.ServerProcess;
import dev.tarn.cli.outside.TestDatabase;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Pipelines on PostgreSQL, MariaDB, a second Tarn as SQL Server, and H2 by a driver that is dropped
 * in.
 */
class OutsideDatabasesIT {
  @TempDir static Path other;
  private static TestServer sqlServer;
  private static int made;

  @TempDir Path workspace;
  private FactoryFiles factory;
  private TestDatabase db;
  private Kind kind;

  enum Kind {
    POSTGRES("PostgreSqlV2", "PostgreSqlV2Table"),
    MARIADB("MySql", "MySqlTable"),
    SQL_SERVER("AzureSqlDatabase", "AzureSqlTable"),
    DROPPED_IN("Odbc", "OdbcTable");

    final String service;
    final String dataset;

    Kind(String service, String dataset) {
      this.service = service;
      this.dataset = dataset;
    }
  }

  @BeforeAll
  static void startSecondTarn() throws Exception {
    sqlServer = new TestServer(new Shell(other));
  }

  @AfterAll
  static void stop() throws Exception {
    sqlServer.close();
  }

  private void use(Kind chosen) throws Exception {
    kind = chosen;
    db =
        switch (kind) {
          case POSTGRES -> TestDatabase.postgres();
          case MARIADB -> TestDatabase.mariaDb();
          case SQL_SERVER -> {
            JsonNode sql = sqlServer.connection.get("sql");
            String name = "test" + made++;
            assertThat(new Shell(other).tarn("sql", "-d", name, "-Q", "SELECT 1").code()).isZero();
            yield new TestDatabase(
                "jdbc:sqlserver://127.0.0.1:%s;trustServerCertificate=true;databaseName=%s"
                    .formatted(sql.get("port"), name),
                sql.get("port").asInt(),
                name,
                sql.get("user").asText(),
                sql.get("password").asText());
          }
          case DROPPED_IN -> {
            H2Driver.copyInto(workspace.resolve(".tarn/drivers"));
            yield new TestDatabase(
                "jdbc:h2:" + workspace.resolve("h2") + ";DATABASE_TO_LOWER=TRUE",
                0,
                "",
                "sa",
                "h2-password");
          }
        };
    factory =
        new FactoryFiles(workspace)
            .bind("db: " + db.binding())
            .service("db", kind.service, "")
            .file("out.parquet", "Parquet")
            .file("out.csv", "DelimitedText");
    Stream.of("t", "back")
        .forEach(
            table -> factory.dataset(table, kind.dataset, "db", "'tableName': '" + table + "'"));
  }

  private JsonNode script(String blocks) {
    return factory.run(
        "Script",
        "'linkedServiceName': {'referenceName': 'db'}, 'typeProperties': {'logSettings': {}, 'scripts': ["
            + blocks
            + "]}");
  }

  @ParameterizedTest
  @EnumSource
  void everyTypeGoesThroughParquetUnchanged(Kind chosen) throws Exception {
    use(chosen);
    // Each line is a type and three values; a fourth row is all nulls.
    Path samples =
        Path.of("src/test/resources/types", kind.name().toLowerCase(Locale.ROOT) + ".txt");
    List<String[]> types =
        Files.readAllLines(samples).stream().map(line -> line.split(" ~ ")).toList();
    String columns =
        IntStream.range(0, types.size())
            .mapToObj(i -> "c" + i + " " + types.get(i)[0])
            .collect(Collectors.joining(", "));
    if (kind == Kind.POSTGRES) {
      db.sql("CREATE TYPE mood AS ENUM ('sad', 'glad'); CREATE TYPE pair AS (n int, s text)");
    }
    db.sql("CREATE TABLE t (id int, %1$s); CREATE TABLE back (id int, %1$s)".formatted(columns));
    for (int id = 1; id <= 4; id++) {
      int row = id;
      db.sql(
          types.stream()
              .map(type -> row < type.length ? type[row] : "NULL")
              .collect(Collectors.joining(", ", "INSERT INTO t VALUES (" + id + ", ", ")")));
    }

    // The very long value sends the first pass through Java's reader; the second is the engine's.
    for (String rows : List.of("id > 0", "id IN (2, 4)")) {
      output(factory.copy("t", "'query': 'SELECT * FROM t WHERE " + rows + "'", "out.parquet", ""));
      output(factory.copy("out.parquet", "", "back", "'preCopyScript': 'DELETE FROM back'"));

      String exact =
          IntStream.range(0, types.size())
              .mapToObj(i -> compared("c" + i, types.get(i)[0]))
              .collect(Collectors.joining(", "));
      List<String> expected = db.sql("SELECT " + exact + " FROM t WHERE " + rows + " ORDER BY id");
      assertThat(shortened(db.sql("SELECT " + exact + " FROM back ORDER BY id")))
          .isEqualTo(shortened(expected))
          .hasSizeGreaterThan(1);
    }
  }

  // MariaDB shows six digits of a float. A numeric of no scale keeps its value, and gets one scale.
  private static String compared(String column, String type) {
    return switch (type) {
      case "float" -> column + " * 1e0";
      case "numeric" -> "trim_scale(" + column + ")";
      default -> column;
    };
  }

  private static List<String> shortened(List<String> rows) {
    return rows.stream()
        .map(
            row ->
                Pattern.compile("x{99,}|日{99,}")
                    .matcher(row)
                    .replaceAll(run -> "<" + run.group().length() + ">"))
        .toList();
  }

  @ParameterizedTest
  @EnumSource
  void aTableIsMadeUpsertedAndLeftAsItWasByAFailure(Kind chosen) throws Exception {
    use(chosen);
    db.sql(
        "CREATE TABLE t (id int PRIMARY KEY, name varchar(5), price decimal(6,2) CHECK (price > 0)); INSERT INTO t VALUES (1, 'old', 1), (2, 'kept', 2)");
    factory
        .csv("in", "id,name,price\n1,new,1.5\n3,,3\n")
        .csv("bad", "id,name,price\n4,a,1\n5,b,-1\n")
        .csv("twice", "id,name\n7,a\n7,b\n")
        .csv("text", "id\n8\nnine\n");
    List<String> upserted = List.of("1|new|1.50", "2|kept|2.00", "3|null|3.00");

    assertThat(
            output(factory.copy("in", "", "t", "'writeBehavior': 'upsert'"))
                .get("rowsCopied")
                .asInt())
        .isEqualTo(2);
    assertThat(error(factory.copy("bad", "", "t", "'preCopyScript': 'DELETE FROM t'")))
        .contains("linked service 'db'", "No row was written");
    assertThat(error(factory.copy("text", "", "t", ""))).contains("text:3", "'nine'");
    assertThat(error(factory.copy("t", "", "back", ""))).contains("no table back", "autoCreate");
    if (kind != Kind.DROPPED_IN) {
      assertThat(error(factory.copy("twice", "", "t", "'writeBehavior': 'upsert'")))
          .contains("more than one");
    }
    output(factory.copy("t", "", "back", "'tableOption': 'autoCreate'"));

    assertThat(db.sql("SELECT * FROM t ORDER BY id")).isEqualTo(upserted);
    assertThat(db.sql("SELECT * FROM back ORDER BY id")).isEqualTo(upserted);
  }

  @ParameterizedTest
  @EnumSource
  void partitionsGiveEachRowOnce(Kind chosen) throws Exception {
    use(chosen);
    db.sql(
        "CREATE TABLE t (id int PRIMARY KEY, n int, d date); INSERT INTO t VALUES (1, NULL, NULL), (2, -5, '2020-01-01'), (3, 10, '2022-06-01'), (4, 15, '2024-01-01'), (50, 99, '2024-01-02')");
    String range = "'partitionOption': 'DynamicRange', ";
    for (String source :
        List.of(
            range + "'partitionSettings': {}",
            range + "'partitionSettings': {'partitionColumnName': 'd'}",
            range
                + "'partitionSettings': {'partitionColumnName': 'N', 'partitionLowerBound': '0', 'partitionUpperBound': '20'}, 'query': 'SELECT * FROM t WHERE ?DfDynamicRangePartitionCondition'",
            range
                + "'partitionSettings': {'partitionColumnName': 'id', 'partitionLowerBound': 1, 'partitionUpperBound': 50}, 'query': 'SELECT * FROM t WHERE ?AdfRangePartitionColumnName BETWEEN ?AdfRangePartitionLowbound AND ?AdfRangePartitionUpbound'")) {
      output(factory.copy("t", source, "out.csv", ""));

      assertThat(factory.text("out.csv").lines().skip(1).map(line -> line.split(",", 2)[0]))
          .as(source)
          .containsExactlyInAnyOrder("1", "2", "3", "4", "50");
    }
  }

  @ParameterizedTest
  @EnumSource(names = "DROPPED_IN", mode = EnumSource.Mode.EXCLUDE)
  void lookupsScriptsAndProceduresRun(Kind chosen) throws Exception {
    use(chosen);
    db.sql("CREATE TABLE t (s varchar(40), n int, d date)");
    db.sql(
        switch (kind) {
          case POSTGRES ->
              "CREATE PROCEDURE put(a text, b int, c date) LANGUAGE sql AS 'INSERT INTO t VALUES (a, b, c)'";
          case MARIADB ->
              "CREATE PROCEDURE put(a text, b int, c date) INSERT INTO t VALUES (a, b, c)";
          default ->
              "CREATE PROCEDURE put @a varchar(40), @b int, @c date AS INSERT INTO t VALUES (@a, @b, @c)";
        });

    output(
        factory.run(
            "SqlServerStoredProcedure",
            "'linkedServiceName': {'referenceName': 'db'}, 'typeProperties': {'storedProcedureName': '[put]', 'storedProcedureParameters': {'c': {'type': 'Date', 'value': '2024-03-01'}, 'b': {'value': 1}, 'a': {'value': 'x`); DROP TABLE t'}}}"));
    JsonNode script =
        output(
            script(
                "{'type': 'NonQuery', 'text': 'UPDATE t SET n = n + @by WHERE s <> `@by`', 'parameters': [{'name': 'by', 'type': 'Int32', 'value': 41}]}, {'text': 'SELECT n, n * 1.5 AS x FROM t'}"));

    assertThat(script.get("recordsAffected").asInt()).isEqualTo(1);
    assertThat(script.at("/resultSets/0/rows/0/x").decimalValue()).isEqualByComparingTo("63");
    assertThat(output(factory.on("t", "Lookup", "'source': {}")).get("firstRow"))
        .hasToString("{\"s\":\"x'); DROP TABLE t\",\"n\":42,\"d\":\"2024-03-01T00:00:00Z\"}");
    assertThat(
            output(
                    factory.on(
                        "t",
                        "Lookup",
                        "'source': {'query': 'UPDATE t SET n = 7; SELECT SUM(n) AS n FROM t'}"))
                .get("firstRow"))
        .hasToString("{\"n\":7}");
    assertThat(db.sql("SELECT n FROM t")).containsExactly("7");
    assertThat(
            output(factory.on("t", "GetMetadata", "'fieldList': ['exists', 'columnCount']"))
                .get("columnCount")
                .asInt())
        .isEqualTo(3);
    assertThat(
            output(factory.on("back", "GetMetadata", "'fieldList': ['exists']"))
                .get("exists")
                .asBoolean(true))
        .isFalse();
    assertThat(
            script("{'text': 'SELECT 1; SELECT * FROM nowhere'}").at("/error/errorCode").asText())
        .isEqualTo("2011");
  }

  @ParameterizedTest
  @EnumSource
  void aDataFlowReadsAndChangesRows(Kind chosen) throws Exception {
    use(chosen);
    db.sql(
        "CREATE TABLE t (id int, s varchar(9)); CREATE TABLE back (id int PRIMARY KEY, s varchar(9)); INSERT INTO t VALUES (1, 'gone'), (2, 'changed'), (3, 'new'), (4, 'upserted'); INSERT INTO back VALUES (1, 'a'), (2, 'b'), (9, 'z')");
    factory.resource(
        "dataflow",
        "f",
        """
        'type': 'MappingDataFlow', 'typeProperties': {
          'sources': [{'name': 'a', 'dataset': {'referenceName': 't'}}], 'sinks': [{'name': 'c', 'dataset': {'referenceName': 'back'}}],
          'scriptLines': ['source(output(id as integer, s as string), isolationLevel: `READ_UNCOMMITTED`, format: `table`) ~> a',
            'a alterRow(deleteIf(id == 1), updateIf(id == 2), insertIf(id == 3), upsertIf(id == 4)) ~> b',
            'b sink(deletable: true, insertable: true, updateable: true, upsertable: true, keys: [`id`], format: `table`, postSQLs: [`DELETE FROM t`]) ~> c']}""");

    output(
        factory.run("ExecuteDataFlow", "'typeProperties': {'dataflow': {'referenceName': 'f'}}"));

    assertThat(db.sql("SELECT * FROM t")).isEmpty();
    assertThat(db.sql("SELECT * FROM back ORDER BY id"))
        .containsExactly("2|changed", "3|new", "4|upserted", "9|z");
  }

  @Test
  void sqlServerKeepsIdentitiesAndTakesTablesAndOutputParameters() throws Exception {
    use(Kind.SQL_SERVER);
    db.sql(
        "CREATE TABLE t (id int IDENTITY PRIMARY KEY, s varchar(9), twice AS id * 2); CREATE TYPE batch AS TABLE (id int, s nvarchar(9))");
    db.sql("CREATE PROC take @given batch READONLY AS INSERT t (s) SELECT s + '!' FROM @given");
    factory.csv("a", "id,s\n5,a\n").csv("b", "id,s\n5,b\n9,c\n").csv("foreign", "s\n日\n");

    output(factory.copy("a", "", "t", ""));
    output(factory.copy("b", "", "t", "'writeBehavior': 'upsert'"));
    output(
        factory.copy(
            "a",
            "",
            "t",
            "'sqlWriterStoredProcedureName': 'take', 'sqlWriterTableType': 'batch', 'storedProcedureTableTypeParameterName': 'given'"));
    JsonNode script =
        output(
            script(
                "{'text': 'PRINT `hi`; SET @n += 1', 'parameters': [{'name': 'n', 'type': 'Int32', 'value': 1, 'direction': 'InputOutput'}]}"));

    assertThat(db.sql("SELECT * FROM t ORDER BY id"))
        .containsExactly("5|b|10", "9|c|18", "10|a!|20");
    assertThat(script.at("/outputParameters/n").asInt()).isEqualTo(2);
    assertThat(script.get("outputLogs").asText()).isEqualTo("hi\r\n");
    assertThat(error(factory.copy("foreign", "", "t", ""))).contains("code page");
  }

  @ParameterizedTest
  @EnumSource(names = "DROPPED_IN", mode = EnumSource.Mode.EXCLUDE)
  void aLiveServiceConnectsAsDefinedAndItsFailuresKeepTheSecret(Kind chosen) throws Exception {
    use(chosen);
    IntFunction<String> at =
        port ->
            (switch (kind) {
                  case POSTGRES ->
                      "'server': '127.0.0.1', 'port': %d, 'database': '%s', 'username': '%s', 'sslMode': 2";
                  case MARIADB ->
                      "'connectionString': 'Server=127.0.0.1;Port=%d;Database=%s;UID=%s;SSLMode=0'";
                  default ->
                      "'connectionString': 'Data Source=tcp:127.0.0.1,%d;Initial Catalog=%s;User ID=%s;TrustServerCertificate=True;Connection Timeout=1'";
                })
                .formatted(port, db.name(), db.user());
    Shell shell =
        factory
            .bind("db: { live: true }")
            .service("db", kind.service, at.apply(db.port()).replace("Timeout=1", "Timeout=60"))
            .shell();

    assertThat(shell.tarn("check").out()).contains("db-password");
    shell.piping("wrong-password", "secret", "set", "db-password");
    Outcome refused = shell.tarn("check", "--connect");
    shell.piping(db.password(), "secret", "set", "db-password");
    Outcome connected = shell.tarn("check", "--connect", "--json");
    factory.service("db", kind.service, at.apply(ServerProcess.freePort()));

    assertThat(refused.out())
        .contains("db failed: Could not sign in", "linked service 'db'", "tarn secret set")
        .doesNotContain("wrong-password");
    assertThat(refused.code()).isEqualTo(1);
    assertThat(connected.json().at("/connections/0/status").asText())
        .as(connected.out())
        .isEqualTo("connected");
    assertThat(connected.code()).isZero();
    assertThat(error(script("{'text': 'SELECT 1'}")))
        .contains("Could not connect", "linked service 'db'", "port")
        .doesNotContain(db.password());
  }

  @ParameterizedTest
  @EnumSource(names = "DROPPED_IN", mode = EnumSource.Mode.EXCLUDE)
  void aBadValueLateInALongLoadLeavesNoRow(Kind chosen) throws Exception {
    use(chosen);
    db.sql("CREATE TABLE t (n int)");
    factory.csv("in", "n\n" + "1234567\n".repeat(100_000) + "C:\\late\n");

    assertThat(error(factory.copy("in", "", "t", ""))).contains("in:100002", "No row was written");
    assertThat(db.sql("SELECT COUNT(*) FROM t")).containsExactly("0");
  }

  @Test
  void aDedicatedPoolIsLoadedWithoutATransactionAroundItsScript() throws Exception {
    new Shell(other)
        .tarn("sql", "-Q", "CREATE DATABASE test" + made + " (EDITION = 'DataWarehouse')");
    use(Kind.SQL_SERVER);
    factory.csv("in", "id,s\n1,a\n").csv("bad", "id,s\n1,a,extra\n");

    output(factory.copy("in", "", "t", "'tableOption': 'autoCreate'"));
    output(factory.copy("in", "", "t", "'preCopyScript': 'TRUNCATE TABLE t'"));

    assertThat(error(factory.copy("bad", "", "t", ""))).contains("commits each step");
    assertThat(db.sql("SELECT * FROM t")).containsExactly("1|a");
  }

  @Test
  void postgresGivesPhysicalPartitionsNoticesAndOutputParameters() throws Exception {
    use(Kind.POSTGRES);
    db.sql(
"""
CREATE TABLE t (n int) PARTITION BY LIST (n); CREATE TABLE t1 PARTITION OF t FOR VALUES IN (1);
CREATE TABLE t2 PARTITION OF t FOR VALUES IN (2); CREATE TABLE "t1 b" PARTITION OF t DEFAULT; INSERT INTO t VALUES (1), (2), (3);
CREATE PROCEDURE twice(INOUT n int) LANGUAGE plpgsql AS 'BEGIN RAISE NOTICE ''hi''; n := n * 2; END'""");

    for (String query : List.of("", "SELECT * FROM ?AdfTabularPartitionName")) {
      output(
          factory.copy(
              "t",
              "'query': '"
                  + query
                  + "', 'partitionOption': 'PhysicalPartitionsOfTable', 'partitionSettings': {'partitionNames': ['t1', 't1 b']}",
              "out.csv",
              ""));
      assertThat(factory.text("out.csv").lines()).containsExactly("n", "1", "3");
    }
    JsonNode script =
        output(
            script(
                "{'text': 'CALL twice($1)', 'parameters': [{'name': 'n', 'type': 'Int32', 'value': 4, 'direction': 'InputOutput'}]}"));

    assertThat(script.at("/outputParameters/n").asInt()).isEqualTo(8);
    assertThat(script.get("outputLogs").asText()).isEqualTo("hi\r\n");
  }

  @Test
  void mySqlPrefersTlsAndGoesWithoutOnlyWhereItMay() throws Exception {
    use(Kind.MARIADB);
    TestDatabase secured = TestDatabase.mariaDbWithTls();
    factory
        .bind("db: { live: true }")
        .shell()
        .piping(db.password(), "secret", "set", "db-password");
    BiFunction<TestDatabase, String, String> outcome =
        (server, mode) -> {
          factory.service(
              "db",
              kind.service,
              "'connectionString': 'Server=127.0.0.1;Port=%d;Database=%s;UID=%s;%s'"
                  .formatted(server.port(), server.name(), server.user(), mode));
          return tlsOfSession();
        };

    assertThat(Stream.of("", "SSLMode=0", "SSLMode=1", "SSLMode=2", "SSLMode=VERIFY_CA"))
        .map(mode -> outcome.apply(db, mode) + " " + outcome.apply(secured, mode))
        .containsExactly("plain TLS", "plain plain", "plain TLS", "refused TLS", "refused refused");
    assertThat(
            Stream.of(
                "",
                "?sslMode=PREFERRED",
                "?useSSL=false",
                "?sslMode=DISABLED",
                "?sslMode=REQUIRED",
                "?sslMode=VERIFY_IDENTITY"))
        .map(
            options -> {
              factory.bind(
                  "db: "
                      + secured
                          .binding()
                          .replace("', user", options + "', user")
                          .replace("jdbc:mariadb", "jdbc:mysql"));
              return tlsOfSession();
            })
        .containsExactly("TLS", "TLS", "plain", "plain", "TLS", "refused");
  }

  private String tlsOfSession() {
    String result = script("{'text': 'SHOW STATUS LIKE `Ssl_version`'}").toString();
    return result.contains("Could not connect")
        ? "refused"
        : result.contains("TLSv") ? "TLS" : result.contains("resultSets") ? "plain" : result;
  }

  @Test
  void aMissingBindingOrDriverIsAFinding() {
    factory =
        new FactoryFiles(workspace)
            .service("erp", "Oracle", "")
            .dataset("t", "OracleTable", "erp", "'table': 'T'");
    Outcome unbound = factory.shell().tarn("check");
    Outcome driverless =
        factory
            .bind("erp: { jdbc: 'jdbc:oracle:thin:etl/tiger-secret@127.0.0.1:1/x' }")
            .shell()
            .tarn("check");

    assertThat(unbound.out()).contains("'erp' (Oracle) is not bound", "jdbc:");
    assertThat(driverless.out())
        .contains("linked service 'erp'", "jdbc:oracle:", "drivers")
        .doesNotContain("tiger-secret");
    assertThat(List.of(unbound.code(), driverless.code())).containsOnly(0);
  }

  @Test
  void aConnectionLostMidwayLeavesNothingForARetryToRepeat() throws Exception {
    use(Kind.POSTGRES);
    db.sql(
        """
        CREATE TABLE t AS SELECT generate_series(1, 50000) AS n; CREATE TABLE back (n int); CREATE SEQUENCE tries;
        CREATE FUNCTION cut() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN
          IF nextval(''tries'') = 1 THEN PERFORM pg_terminate_backend(pg_backend_pid()); END IF; RETURN NEW; END';
        CREATE TRIGGER cut BEFORE INSERT ON back FOR EACH ROW WHEN (NEW.n = 30000) EXECUTE FUNCTION cut()""");

    assertThat(error(factory.copy("t", "", "back", "")))
        .contains("linked service 'db' was lost", "No row was written");
    output(factory.copy("t", "", "back", ""));
    String reading =
        error(
            factory.copy(
                "t",
                "'query': 'SELECT n, n = 30000 AND pg_terminate_backend(pg_backend_pid()) AS x FROM t'",
                "out.csv",
                ""));

    assertThat(db.sql("SELECT COUNT(*), COUNT(DISTINCT n) FROM back"))
        .containsExactly("50000|50000");
    assertThat(reading).contains("was lost");
    assertThat(workspace.resolve(".tarn/lake/lake/data/out.csv")).doesNotExist();
  }

  @Test
  void aBusyServerIsTriedAgainAndATimeoutStopsItsQuery() throws Exception {
    use(Kind.POSTGRES);
    String role = "one_" + db.name();
    db.sql("CREATE ROLE %s LOGIN PASSWORD 'only-one' CONNECTION LIMIT 1".formatted(role));
    TestDatabase limited = new TestDatabase(db.url(), db.port(), db.name(), role, "only-one");
    factory.bind("db: " + limited.binding());
    CompletableFuture<JsonNode> waiting;
    try (Connection unused = limited.connect()) {
      waiting = CompletableFuture.supplyAsync(() -> script("{'text': 'SELECT 1'}"));
      TestServer.await(
          () -> TestDatabase.postgresLog().contains("too many connections for role \"" + role));
    }
    output(waiting.get());

    assertThat(
            error(
                factory.copy(
                    "t",
                    "'query': 'SELECT pg_sleep(600), 1', 'queryTimeout': '00:00:02'",
                    "out.csv",
                    "")))
        .contains("timed out");
    TestServer.await(
        () -> db.sql("SELECT 1 FROM pg_stat_activity WHERE usename = '" + role + "'").isEmpty());
  }

  @Test
  void whatCannotBeHeldOrTakenBackIsSaid() throws Exception {
    use(Kind.MARIADB);
    db.sql(
        "CREATE TABLE t (d datetime); INSERT INTO t VALUES ('0000-00-00'); CREATE TABLE back (s varchar(2)) ENGINE = MyISAM");
    factory.csv("long", "s\nab\nabc\n");

    assertThat(error(factory.copy("t", "", "out.parquet", "")))
        .contains("column 'd'", "0000-00-00", "Cast");
    assertThat(error(factory.copy("long", "", "back", ""))).contains("too long", "keeps the rows");
  }
}
