package dev.tarn.bench.growth;

import java.io.IOException;
import java.nio.file.Path;

/** Prints long results, keeps many objects and runs long scripts, through {@code tarn sql}. */
final class SqlJobs {
  private SqlJobs() {}

  static void measure(Growth growth, Client client) throws Exception {
    growth.compare(20_000, "rows", round -> results(round, client));
    growth.compare(30, "tables and procedures", round -> objects(round, client));
    growth.compare(300, "statements or rows", round -> scripts(round, client));
  }

  private static void results(Growth.Round round, Client client) throws Exception {
    fill(round, client);
    String last = "name " + round.size;
    for (String format : new String[] {"table", "csv", "json"}) {
      round.linear(
          "sql --format " + format,
          () ->
              client
                  .tarn("sql", "-d", round.name, "--format", format, "-Q", "SELECT * FROM t")
                  .has(last));
    }
    round.linear("FOR JSON", () -> sql("SELECT * FROM t FOR JSON PATH", round, client).has("name"));
    String both =
        """
        DECLARE @all nvarchar(max) = (SELECT id, name FROM t FOR JSON PATH);
        SELECT MAX(id) FROM OPENJSON(@all) WITH (id int, name nvarchar(30))""";
    round.linear("OPENJSON", () -> sql(both, round, client).has(round.size));
  }

  private static void objects(Growth.Round round, Client client) throws Exception {
    client.tarn("sql", "-Q", "CREATE DATABASE " + round.name);
    String script =
        Inputs.each(
            round.size,
            "",
            """
            CREATE TABLE t# (id int PRIMARY KEY, name nvarchar(30), total decimal(9, 2), at datetime2)
            GO
            CREATE PROCEDURE p# AS INSERT t# SELECT * FROM t1 WHERE id < 0
            GO
            """);
    round.once("A script that makes them", () -> sql(script, round, client));
    round.flat("A call of one procedure", () -> sql("EXEC p2", round, client));
    round.linear(
        "INFORMATION_SCHEMA.COLUMNS",
        () -> sql("SELECT * FROM INFORMATION_SCHEMA.COLUMNS", round, client).has("t" + round.size));
    round.linear(
        "Studio's objects",
        () -> client.studio("sql/objects?database=" + round.name).has("p" + round.size));
  }

  private static void scripts(Growth.Round round, Client client) throws Exception {
    fill(round, client);
    String queries = Inputs.each(round.size, ";\n", "SELECT name FROM t WHERE id = #");
    round.once("A script of queries", () -> sql(queries, round, client).has("name " + round.size));
    String values =
        "SELECT MAX(name), COUNT(*) FROM (VALUES %s) v(id, name)"
            .formatted(Inputs.each(round.size, ",", "(#, 'name #')"));
    round.linear("A list of VALUES", () -> sql(values, round, client).has(round.size));
    String in =
        "SELECT COUNT(*) FROM t WHERE name IN (" + Inputs.each(round.size, ",", "'name #'") + ")";
    round.linear("An IN list", () -> sql(in, round, client).has(round.size));
    String cursor =
        """
        DECLARE @id int, @count int = 0;
        DECLARE c CURSOR FOR SELECT id FROM t ORDER BY id;
        OPEN c; FETCH NEXT FROM c INTO @id;
        WHILE @@FETCH_STATUS = 0 BEGIN SET @count += 1; FETCH NEXT FROM c INTO @id END;
        SELECT @count""";
    round.linear("A cursor", () -> sql(cursor, round, client).has(round.size));
  }

  private static void fill(Growth.Round round, Client client) throws IOException {
    client.tarn("sql", "-Q", "CREATE DATABASE " + round.name);
    sql(
        """
        SELECT value AS id, CONCAT(N'name ', value) AS name, CAST(value / 4.0 AS decimal(9, 2)) AS total,
          DATEADD(second, value, CAST('2026-01-01' AS datetime2)) AS at
        INTO t FROM GENERATE_SERIES(1, %d)"""
            .formatted(round.size),
        round,
        client);
  }

  private static Client.Answer sql(String text, Growth.Round round, Client client)
      throws IOException {
    Path script = Inputs.write(client.bench.newFolder().resolve("script.sql"), text);
    return client.tarn("sql", "-d", round.name, "--format", "csv", "-i", script.toString());
  }
}
