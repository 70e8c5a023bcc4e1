package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.cli.outside.TestDatabase;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PostgresLinkIT {
  private static final String SLOTS =
      "SELECT count(*) FROM pg_replication_slots WHERE database = current_database()";
  private static final String ALL_VERSIONS =
      "OPENROWSET(BULK 'abfss://tables@link.dfs.core.windows.net/t/*.parquet', FORMAT = 'PARQUET')";

  @TempDir Path workspace;
  private final TestDatabase db = TestDatabase.postgres();
  private Shell shell;
  private Copies copies;

  @BeforeEach
  void link() {
    shell = new Shell(workspace);
    copies = new Copies(shell);
    configure("t: { postgres: erp, table: public.t }");
  }

  @AfterEach
  void freeTheSlot() {
    shell.tarn("link", "drop", "t");
  }

  @Test
  void theSnapshotAndTheStreamGiveTheSameValues() throws Exception {
    String values =
        "true, -32768, 1.5, 0.1, 12345678901234567890.12, 1e-40, 'é😀', '\\x00ff', '1500-02-03', '2024-02-29 12:00:00.123456', '2024-02-29 12:00+02', 'infinity', '23:59:59.5',"
            + " '00000000-0000-0000-0000-00000000000a', '{\"a\": 1}', '{1,NULL}', 'sad', '10.0.0.1', B'0101', '1 year 2 mons 3 days 00:00:04', NULL";
    db.sql(
        "CREATE TYPE mood AS ENUM ('sad'); CREATE TABLE t (id int PRIMARY KEY, a bool, b int2, c float4, d float8, e numeric(22,2), f numeric, \"g h\" text, i bytea, j date, k timestamp, l timestamptz,"
            + " m timestamp, n time, o uuid, p jsonb, q int[], r mood, s inet, u bit(4), v interval, w int DEFAULT 7); INSERT INTO t VALUES (1, "
            + values
            + ")");
    String row =
        "|1|-32768|1.5|0.1|12345678901234567890.12|0."
            + "0".repeat(39)
            + "1|é😀|0x00FF|1500-02-03|2024-02-29 12:00:00.1234560|2024-02-29 10:00:00.0000000|9999-12-31 23:59:59.9999990|23:59:59.5"
            + "|00000000-0000-0000-0000-00000000000a|{\"a\": 1}|[1,null]|sad|10.0.0.1|0101|P1Y2M3DT0H0M4S|null";
    copies.sql("master", "CREATE DATABASE wide COLLATE Latin1_General_100_BIN2_UTF8");
    Supplier<List<String>> rows =
        () -> copies.sql("wide", "SELECT * FROM " + Copies.table("t") + " ORDER BY 1");
    try (TestServer server = new TestServer(shell)) {
      copies.await(rows, List.of("1" + row));
      db.sql("INSERT INTO t VALUES (2, " + values + ")");
      copies.await(rows, List.of("1" + row, "2" + row));
    }
  }

  @Test
  void followsKeysLargeValuesAndDefinitionsAndThenDropsItsSlot() throws Exception {
    db.sql(
        "CREATE TABLE t (id int PRIMARY KEY, n int, big text); ALTER TABLE t ALTER big SET STORAGE EXTERNAL");
    String rows = "SELECT id, n, LEN(big) FROM " + Copies.table("t") + " ORDER BY 1";
    try (TestServer server = new TestServer(shell)) {
      copies.await(rows);
      db.sql("INSERT INTO t VALUES (1, 1, repeat('x', 7000)), (2, 2, NULL), (3, 3, NULL)");
      db.sql(
          "UPDATE t SET n = 9 WHERE id = 1; UPDATE t SET id = 5 WHERE id = 2; DELETE FROM t WHERE id = 3");
      copies.await(rows, "1|9|7000", "5|2|null");

      db.sql("ALTER TABLE t ADD fresh int DEFAULT 4");
      copies.await(rows.replace("n,", "fresh,"), "1|4|7000", "5|4|null");
      db.sql("TRUNCATE t; INSERT INTO t VALUES (6, 6)");
      copies.await(rows, "6|6|null");

      String end =
          db.sql("CREATE TABLE other AS SELECT 1 AS n; SELECT pg_current_wal_lsn()").get(0);
      copies.await(() -> db.sql(SLOTS + " AND confirmed_flush_lsn >= '" + end + "'"), List.of("1"));

      configure("");
      TestServer.await(() -> copies.status("t").path("state").asText().equals("removed"));
      assertThat(shell.tarn("link", "status").out()).contains("tarn link drop t");
      TestServer.await(
          () -> shell.tarn("link", "drop", "t").out().contains("Dropped the slot tarn_t_"));
    }
    assertThat(db.sql(SLOTS + " UNION ALL SELECT count(*) FROM pg_publication"))
        .containsExactly("0", "0");
    copies.await(rows, "6|6|null");
  }

  @Test
  void everyVersionHasTheLargeValuesThatUpdatesLeftAlone() throws Exception {
    List<String> large =
        List.of(
            "repeat('x', 9000)",
            "repeat('x', 9000)::varchar(9999)",
            "repeat('x', 9000)::char(9000)",
            "repeat('x', 9000)::bytea",
            "repeat('x', 9000)::prose",
            "repeat('x', 9000)::xml",
            "to_json(repeat('x', 9000))",
            "to_jsonb(repeat('x', 9000))",
            "repeat('7', 20000)::numeric",
            "repeat('10', 40000)::bit(80000)",
            "ROW(1, repeat('x', 9000))::pair",
            "(SELECT string_agg('w' || i, ' ')::tsvector FROM generate_series(1, 2000) i)",
            "hstore('k', repeat('x', 9000))",
            "array_fill('x'::text, '{3000}')",
            "array_fill('x'::bytea, '{3000}')",
            "array_fill(1::int2, '{5000}')",
            "array_fill(1, '{3000}')",
            "array_fill(1::int8, '{3000}')",
            "array_fill(1.5::float8, '{3000}')",
            "array_fill(1.5::numeric, '{3000}')",
            "array_fill(true, '{9000}')",
            "array_fill('2024-01-01'::date, '{3000}')",
            "array_fill('2024-01-01'::timestamptz, '{3000}')",
            "array_fill('sad'::mood, '{3000}')",
            "array_fill(md5('')::uuid, '{3000}')");
    List<String> names = IntStream.range(0, large.size()).mapToObj(i -> "c" + i).toList();
    String values = String.join(", ", large);
    db.sql(
        "CREATE EXTENSION hstore; CREATE DOMAIN prose AS text; CREATE TYPE pair AS (a int, b text); CREATE TYPE mood AS ENUM ('sad');"
            + "CREATE TABLE t (id, n, %s) AS SELECT 0, 0, %s LIMIT 0; ALTER TABLE t ADD PRIMARY KEY (id);"
                .formatted(String.join(", ", names), values));
    names.forEach(name -> db.sql("ALTER TABLE t ALTER " + name + " SET STORAGE EXTERNAL"));
    IntFunction<String> insert = id -> "INSERT INTO t SELECT " + id + ", 0, " + values + ";";
    db.sql(insert.apply(1) + insert.apply(2) + insert.apply(3));
    String rows = "SELECT id, n FROM " + Copies.table("t") + " ORDER BY 1";
    try (TestServer server = new TestServer(shell)) {
      copies.await(rows, "1|0", "2|0", "3|0");
      db.sql(
          insert.apply(4)
              + "UPDATE t SET n = 1 WHERE id > 1; UPDATE t SET id = id + 10 WHERE id > 2");
      copies.await(rows, "1|0", "2|1", "13|1", "14|1");
    }
    try (TestServer server = new TestServer(shell)) {
      db.sql("UPDATE t SET n = 2 WHERE id = 1");
      copies.await(rows, "1|2", "2|1", "13|1", "14|1");
      String typed =
          names.stream()
              .map(it -> it + (it.equals("c3") ? " varbinary(max)" : " varchar(max)"))
              .collect(Collectors.joining(", "));
      assertThat(
              copies.sql(
                  "master",
                  "SELECT DISTINCT * FROM " + ALL_VERSIONS + " WITH (" + typed + ") AS f"))
          .map(row -> row.replaceAll("([^|]{1,30})[^|]*", "$1"))
          .singleElement()
          .asString()
          .doesNotContain("null");
    }
  }

  @Test
  void aLargeValueOutlivesItsRowAndComesNoEarlierThanItsTransaction() throws Exception {
    db.sql(
        "CREATE TABLE t (id text PRIMARY KEY, n int, big text); ALTER TABLE t ALTER big SET STORAGE EXTERNAL;"
            + "INSERT INTO t VALUES ('gone', 0, repeat('x', 7000)), ('grows', 0, repeat('x', 7001))");
    String rows = "SELECT id, n, LEN(big) FROM " + Copies.table("t");
    try (TestServer server = new TestServer(shell)) {
      copies.await(rows + " ORDER BY 1", "gone|0|7000", "grows|0|7001");
    }
    db.sql("UPDATE t SET n = 1");
    db.sql(
        "DELETE FROM t WHERE id = 'gone'; UPDATE t SET big = repeat('x', 7002), n = 2; UPDATE t SET n = 3");
    try (TestServer server = new TestServer(shell)) {
      copies.await(rows, "grows|3|7002");
      copies.await(
          "SELECT id, LEN(big) FROM " + ALL_VERSIONS + " AS f WHERE n = 1 ORDER BY 1",
          "gone|7000",
          "grows|7001");
    }
  }

  @Test
  void aLargeValueThatComesAsNullOutlivesAFailedQueryAndADroppedColumn() throws Exception {
    db.sql(
        "CREATE TYPE tag AS ENUM ('1', '2'); CREATE TABLE t (id tag PRIMARY KEY, n int, big int2[], spare int2[]); ALTER TABLE t ALTER big SET STORAGE EXTERNAL;"
            + "INSERT INTO t SELECT unnest(enum_range(NULL::tag)), 0, array_fill(1::int2, '{3000}')");
    String rows = "SELECT id, n, LEN(big) FROM " + Copies.table("t") + " ORDER BY 1";
    try (TestServer server = new TestServer(shell)) {
      copies.await(rows, "1|0|6001", "2|0|6001");
      db.sql("UPDATE t SET n = 1; DELETE FROM t WHERE id > '1'");
      copies.await(rows, "1|1|6001");

      // This fails the query for the row, and nothing else that the link does.
      db.sql(
          "CREATE FUNCTION refuse(tag, tag) RETURNS bool LANGUAGE plpgsql AS 'BEGIN RAISE ''not now''; END';"
              + "CREATE OPERATOR = (LEFTARG = tag, RIGHTARG = tag, FUNCTION = refuse); UPDATE t SET n = 2");
      assertThat(copies.awaitError("t")).contains("not now");
      copies.await(rows, "1|1|6001");
      db.sql("DROP FUNCTION refuse CASCADE");
      copies.await(rows, "1|2|6001");

      db.sql("UPDATE t SET n = 3; ALTER TABLE t DROP spare");
      copies.await(rows, "1|3|6001");
    }
  }

  @Test
  void aLargeValueThatComesAsNullIsFoundByAKeyOfManyTypes() throws Exception {
    db.sql(
        "CREATE TYPE mood AS ENUM ('sad'); CREATE TABLE t (a, b, c, d, e, f, g, h, i, j, k, l, m, n, big) AS SELECT"
            + " md5('')::uuid, 'sad'::mood, 1.5::numeric(5,1), '2024-02-29'::date, 'infinity'::date, '2024-02-29 12:00:00.5'::timestamp,"
            + " '-infinity'::timestamp, '2024-02-29 12:00+02'::timestamptz, '12:00'::time, '\\x5c00'::bytea, 'it''s'::char(6), true, 0.1::float4, 0, NULL::int2[];"
            + "ALTER TABLE t ADD PRIMARY KEY (a, b, c, d, e, f, g, h, i, j, k, l, m), ALTER big SET STORAGE EXTERNAL;"
            + "UPDATE t SET big = array_fill(1::int2, '{3000}')");
    String rows = "SELECT n, LEN(big) FROM " + Copies.table("t");
    try (TestServer server = new TestServer(shell)) {
      copies.await(rows, "0|6001");
      db.sql("UPDATE t SET n = 1");
      copies.await(rows, "1|6001");
    }
  }

  @Test
  void takesANewSnapshotAfterARewriteOrALostSlotAndStopsAtNan() throws Exception {
    db.sql(
        "CREATE TABLE t (id int PRIMARY KEY, n numeric(5,1), twice int GENERATED ALWAYS AS (id * 2) STORED); INSERT INTO t VALUES (1, 1)");
    String rows = "SELECT * FROM " + Copies.table("t") + " ORDER BY 1";
    try (TestServer server = new TestServer(shell)) {
      copies.await(rows, "1|1.0");
      db.sql("ALTER TABLE t ALTER n TYPE numeric(5,1) USING n + 1");
      copies.await(rows, "1|2.0");
    }
    copies.await(() -> db.sql(SLOTS + " AND active"), List.of("0"));
    db.sql(SLOTS.replace("count(*)", "pg_drop_replication_slot(slot_name)"));
    db.sql("INSERT INTO t VALUES (2, 5)");
    try (TestServer server = new TestServer(shell)) {
      copies.await(rows, "1|2.0", "2|5.0");

      db.sql("INSERT INTO t VALUES (3, 'NaN')");
      assertThat(copies.awaitError("t")).containsIgnoringCase("NaN");
      copies.await(rows, "1|2.0", "2|5.0");
    }
  }

  @Test
  void leavesAloneATableThatItCannotCopy() throws Exception {
    db.sql("CREATE TABLE t (id int)");
    try (TestServer server = new TestServer(shell)) {
      assertThat(copies.awaitError("t")).contains("needs a primary key");
      db.sql("ALTER TABLE t ADD PRIMARY KEY (id), ADD flags varbit");
      TestServer.await(() -> copies.awaitError("t").contains("bit varying"));
    }
    assertThat(db.sql(SLOTS + " UNION ALL SELECT count(*) FROM pg_publication"))
        .containsExactly("0", "0");
  }

  @Test
  void dropsItsSlotWhenItIsPointedElsewhere() throws Exception {
    db.sql("CREATE TABLE t (id int PRIMARY KEY)");
    try (TestServer server = new TestServer(shell)) {
      copies.await("SELECT * FROM " + Copies.table("t"));
      assertThat(db.sql(SLOTS)).containsExactly("1");
      configure("t: { container: shop/carts }");
      copies.await(() -> db.sql(SLOTS), List.of("0"));
    }
  }

  private void configure(String links) {
    shell.write(
        "tarn.yaml", "linkedServices: { erp: %s }\nlinks: { %s }".formatted(db.binding(), links));
  }
}
