package dev.tarn.bench.sql;

import dev.tarn.bench.Bench;
import dev.tarn.bench.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One-row inserts, from a loop and from a long script. */
final class InsertBenchmarks {
  private static final int LOOP_ROWS = 20_000;
  private static final int SCRIPT_ROWS = 50_000;

  // The rows are counted, so that a run which skips work fails.
  private static final String SCRIPT =
      """
      SET NOCOUNT ON;
      DROP TABLE IF EXISTS t;
      CREATE TABLE t (%s);
      GO
      %s
      GO
      IF (SELECT COUNT(DISTINCT name) FROM t) <> %d THROW 50000, 'Rows are missing.', 1;
      """;

  private static final String PLAIN = "k int, name varchar(20)";
  private static final String TEXT_KEY = "k int, name varchar(20) PRIMARY KEY";

  private final Bench bench;

  InsertBenchmarks(Bench bench) {
    this.bench = bench;
  }

  List<Result> run() throws IOException, InterruptedException {
    List<Result> results = new ArrayList<>();
    if (bench.wants("loop")) {
      String file = bench.newFolder().resolve("bare.duckdb").toString();
      double bare = bench.time(Bench.java(BareInserts.class, file, Integer.toString(LOOP_ROWS)));
      results.add(loop("without a key", PLAIN, bare, 1.5));
      results.add(loop("with a key", "k int PRIMARY KEY, name varchar(20)", bare, 2.5));
    }
    if (bench.wants("script")) {
      double start = time(PLAIN, inserts(1), 1);
      results.add(growth("without a key", PLAIN, "%s", start));
      results.add(growth("with a text key", TEXT_KEY, "%s", start));
      results.add(
          growth("with a text key in one transaction", TEXT_KEY, "BEGIN TRAN;\n%sCOMMIT;", start));
    }
    return results;
  }

  private Result loop(String name, String columns, double bare, double target)
      throws IOException, InterruptedException {
    String loop =
        "DECLARE @i int = 0; WHILE @i < %d BEGIN INSERT t VALUES (@i, CONCAT('row ', @i)); SET @i += 1 END"
            .formatted(LOOP_ROWS);
    double tarn = time(columns, loop, LOOP_ROWS);
    return Result.atMost(
        "loop of inserts " + name + " over bare JDBC",
        tarn / bare,
        target,
        String.format(Locale.ROOT, "%.1f s against %.1f s", tarn, bare));
  }

  private Result growth(String name, String columns, String frame, double start)
      throws IOException, InterruptedException {
    int fewer = SCRIPT_ROWS / 10;
    double small = time(columns, frame.formatted(inserts(fewer)), fewer);
    double large = time(columns, frame.formatted(inserts(SCRIPT_ROWS)), SCRIPT_ROWS);
    return Result.atMost(
        "time per INSERT in a script ten times as long, " + name,
        (large - start) / (small - start) / 10,
        1.25,
        String.format(
            Locale.ROOT, "%,d in %.1f s, %,d in %.1f s", SCRIPT_ROWS, large, fewer, small));
  }

  // The keys come in no order, so that no part of the table can be ruled out by its range.
  private static String inserts(int rows) {
    return IntStream.range(0, rows)
        .mapToObj(
            row ->
                "INSERT INTO t (k, name) VALUES (%d, '%x');\n".formatted(row, Integer.reverse(row)))
        .collect(Collectors.joining());
  }

  private double time(String columns, String body, int rows)
      throws IOException, InterruptedException {
    Path workspace = bench.newFolder();
    Path script =
        Files.writeString(workspace.resolve("run.sql"), SCRIPT.formatted(columns, body, rows));
    return bench.time(
        bench.tarn("sql", "-w", workspace.toString(), "-d", "bench", "-i", script.toString()));
  }
}
