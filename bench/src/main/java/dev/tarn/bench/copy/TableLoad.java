package dev.tarn.bench.copy;

import dev.tarn.bench.Bench;
import dev.tarn.bench.Result;
import dev.tarn.bench.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** CSV into a database table through {@code tarn run}, against bare DuckDB. */
public final class TableLoad implements Suite {
  private static final double CEILING = 1.7;
  private static final String CHECK =
      "SELECT CONCAT(COUNT(*), '/', SUM(l_extendedprice), '/', MAX(l_shipdate), '/', SUM(LEN(l_shipmode))) FROM lineitem";

  @Override
  public List<Result> run(Bench bench) throws IOException, InterruptedException, SQLException {
    if (!bench.wants("copy")) {
      return List.of();
    }
    Path data = LineItems.atScale(bench.cache(), 1);
    String expected = BareDuckDb.firstValue(CHECK.replace("lineitem", BareDuckDb.csv(data, true)));
    String workspace =
        CopyWorkspace.intoTable(bench.newFolder(), data, recreation()).folder().toString();
    double tarn = bench.time(bench.tarn("run", CopyWorkspace.PIPELINE, "-w", workspace));
    String check =
        "IF (%s) <> '%s' THROW 50000, 'The table differs from the CSV.', 1"
            .formatted(CHECK, expected);
    bench.runOnce(bench.tarn("sql", "-w", workspace, "-d", "db", "-Q", check), Map.of());

    String load =
        "ATTACH %s AS db; CREATE OR REPLACE TABLE db.lineitem AS FROM %s"
            .formatted(
                BareDuckDb.quoted(bench.newFolder().resolve("db")), BareDuckDb.csv(data, true));
    double duckDb = bench.time(Bench.java(BareDuckDb.class, load));
    return List.of(Result.againstDuckDb("Copy from CSV into a table", tarn, duckDb, CEILING));
  }

  private static String recreation() {
    return LineItems.COLUMNS.stream()
        .map(it -> it.name() + " " + it.sqlType().replace("VARCHAR", "VARCHAR(50)") + " NOT NULL")
        .collect(
            Collectors.joining(
                ", ", "DROP TABLE IF EXISTS lineitem; CREATE TABLE lineitem (", ")"));
  }
}
