package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalLinksTest {
  @TempDir Path workspace;

  @Test
  void followsAContainerAndATable() throws Exception {
    Shell shell = new Shell(workspace);
    Copies copies = new Copies(shell);
    shell.write(
        "tarn.yaml",
        "links: { carts: { container: shop/carts }, people: { sqldb: sales, table: dbo.people }, taken: { sqldb: sales, table: people, to: lake/data/mine } }");
    shell.write(".tarn/lake/lake/data/mine/file.txt", "precious");
    put(
        shell,
        "put",
        "{'id': 'a', 'n': 1, 'to': {'city': 'Oslo', 'lines': ['x', 'y']}, 'odd name': 7} {'id': 'b', 'n': 2}");
    copies.sql(
        "sales",
        "CREATE TABLE people (id int PRIMARY KEY, [full name] nvarchar(9), at time(0), born datetime2(3)); INSERT people VALUES (1, 'Ann', '10:00', '2001-02-03'), (2, 'Bo', NULL, NULL)");
    assertThat(
            copies
                .sql("master", "SELECT * FROM " + Copies.documents("shop", "carts", ""))
                .toString())
        .contains("No link has copied the container shop/carts");
    assertThat(shell.tarn("check").out()).contains("3 resources: 3 ok");

    try (TestServer server = new TestServer(shell)) {
      String carts = "SELECT id, n FROM " + Copies.documents("shop", "carts", "") + " ORDER BY 1";
      String people = "SELECT * FROM " + Copies.table("people") + " ORDER BY 1";
      copies.await(carts, "a|1", "b|2");
      copies.await(people, "1|Ann|10:00:00|2001-02-03 00:00:00.0000000", "2|Bo|null|null");
      copies.await(
          "SELECT * FROM OPENROWSET(PROVIDER = 'CosmosDB', CONNECTION = 'Account=a;Database=shop', OBJECT = 'carts', SERVER_CREDENTIAL = 'c')"
              + " WITH (id varchar(9), city varchar(9) '$.to.city', lines varchar(max) '$.to.lines', second char(1) '$.to.lines[1]', [odd name] int) AS t ORDER BY 1",
          "a|Oslo|[\"x\",\"y\"]|y|7",
          "b|null|null|null|null");
      assertThat(
              copies
                  .sql(
                      "master",
                      "SELECT * FROM "
                          + Copies.documents("shop", "carts", "WITH (city varchar(2) '$.to.city')"))
                  .toString())
          .contains("longer than its type allows");

      put(shell, "put", "{'id': 'c', 'n': 'many', 'fresh': true}");
      put(shell, "delete", "{'id': 'a'}");
      copies.sql(
          "sales",
          "DELETE people WHERE id = 1; UPDATE people SET [full name] = 'BO'; INSERT people (id) VALUES (3)");
      copies.await(carts.replace("n FROM", "n, fresh FROM"), "b|2|null", "c|many|1");
      copies.await(people, "2|BO|null|null", "3|null|null|null");

      copies.sql("sales", "ALTER TABLE people ADD score int NOT NULL DEFAULT 5");
      copies.await(people, "2|BO|null|null|5", "3|null|null|null|5");

      assertThat(copies.status("carts").path("state").asText()).isEqualTo("following");
      assertThat(copies.status("carts").path("lagSeconds").isNumber()).isTrue();
      assertThat(copies.awaitError("taken")).contains("holds files that no link wrote");
      assertThat(shell.tarn("link", "drop", "carts").err()).contains("is running");
    }
    assertThat(workspace.resolve(".tarn/lake/lake/data/mine/file.txt")).hasContent("precious");
    assertThat(shell.tarn("link", "status").out())
        .containsPattern("carts +stopped +container shop/carts");
  }

  @Test
  void keepsEachValueOfATableAndTriesAgainUntilItHasAKey() throws Exception {
    Shell shell = new Shell(workspace);
    Copies copies = new Copies(shell);
    shell.write(
        "tarn.yaml",
        "databases: { dw: { kind: dedicated } }\nlinks: { t: { sqldb: sales, table: t }, pool: { sqldb: dw, table: t } }");
    copies.sql("dw", "CREATE TABLE t (id int)");
    copies.sql(
        "sales",
        "CREATE TABLE t (id int NOT NULL, [a;b] uniqueidentifier, zoned datetimeoffset(0), fine datetime2(7));"
            + " INSERT t VALUES (1, '00000000-0000-0000-0000-00000000000A', '2024-02-29 12:00 +02:00', '2024-02-29 12:00:00.1234567')");
    try (TestServer server = new TestServer(shell)) {
      assertThat(copies.awaitError("pool")).contains("cannot follow a table of a SQL pool");
      assertThat(copies.awaitError("t")).contains("no primary key");
      assertThat(copies.status("t").path("state").asText()).isEqualTo("failed");

      copies.sql("sales", "ALTER TABLE t ADD PRIMARY KEY (id)");

      copies.await(
          "SELECT UPPER(a_b), zoned, fine FROM " + Copies.table("t"),
          "00000000-0000-0000-0000-00000000000A|2024-02-29 10:00:00.0000000|2024-02-29T12:00:00.123456700");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a: { table: t } | needs exactly one of",
        "a: { postgres: erp, table: t } | needs 'erp' to be bound",
        "a: { container: carts } | DATABASE/CONTAINER",
        "a: { container: s/c, to: x/y/z } | 'to' is not a key",
        "a: { sqldb: s, table: t, to: x/y } | a folder inside a container",
        "a: { sqldb: s, table: t, to: x/y/z }, b: { sqldb: s, table: u, to: x/y/z/u } | would both write"
      },
      quoteCharacter = '"')
  void refusesBadSettings(String links, String message) {
    Shell shell = new Shell(workspace);
    shell.write("tarn.yaml", "links: { " + links + " }");
    Outcome outcome = shell.tarn("link", "status");
    assertThat(outcome.code()).isEqualTo(2);
    assertThat(outcome.err()).contains("tarn.yaml", message);
  }

  private static void put(Shell shell, String command, String documents) {
    assertThat(
            shell.piping(documents.replace('\'', '"'), "container", command, "shop/carts").code())
        .isZero();
  }
}
