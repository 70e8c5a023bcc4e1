package dev.tarn.bench.copy;

import dev.tarn.bench.Bench;
import dev.tarn.bench.Result;
import dev.tarn.bench.ScaleoutRace;
import dev.tarn.bench.Spark;
import dev.tarn.bench.Suite;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** CSV to Parquet through {@code tarn run}, against bare DuckDB and Spark. */
public final class CopySuite implements Suite {
  private static final double TWO_GIGABYTES = 2e9;

  @Override
  public List<Result> run(Bench bench) throws IOException, InterruptedException, SQLException {
    List<Result> results = new ArrayList<>();
    if (bench.wants("text")) {
      results.addAll(scaleOne(bench, "text columns", false, 1.25));
    }
    if (bench.wants("typed")) {
      results.addAll(scaleOne(bench, "conversions", true, 1.7));
    }
    if (bench.wants("merge")) {
      Path data = LineItems.inSmallFiles(bench.cache());
      double tarn = timeTarn(bench, data, false);
      results.add(
          Result.againstDuckDb("5,000 small files", tarn, timeDuckDb(bench, data, false), 2));
    }
    if (bench.wants("memory")) {
      results.add(scaleTen(bench));
    }
    return results;
  }

  private static List<Result> scaleOne(Bench bench, String name, boolean typed, double ceiling)
      throws IOException, InterruptedException, SQLException {
    Path data = LineItems.atScale(bench.cache(), 1);
    double tarn = timeTarn(bench, data, typed);
    double duckDb = timeDuckDb(bench, data, typed);
    double spark = bench.time(forSpark(bench, data, typed));
    return List.of(
        Result.againstDuckDb(name, tarn, duckDb, ceiling),
        Result.againstSpark(name, tarn, spark, 3));
  }

  private static Result scaleTen(Bench bench)
      throws IOException, InterruptedException, SQLException {
    Path data = LineItems.atScale(bench.cache(), 10);
    CopyWorkspace workspace = CopyWorkspace.create(bench.newFolder(), data, true);
    Bench.Usage usage = bench.runOnce(command(bench, workspace), Map.of());
    if (usage.peakBytes() == 0) {
      throw new IOException("Peak memory can be measured only on Linux.");
    }
    BareDuckDb.ofCsv(data, true).requireOf(workspace.output());
    return Result.atMost(
        "scale 10, peak memory over 2 GB",
        usage.peakBytes() / TWO_GIGABYTES,
        1,
        String.format(Locale.ROOT, "%.0f MB in %.1f s", usage.peakBytes() / 1e6, usage.seconds()));
  }

  private static double timeTarn(Bench bench, Path data, boolean typed)
      throws IOException, InterruptedException, SQLException {
    CopyWorkspace workspace = CopyWorkspace.create(bench.newFolder(), data, typed);
    BareDuckDb.Fingerprint expected = BareDuckDb.ofCsv(data, typed);
    double seconds = bench.time(command(bench, workspace));
    expected.requireOf(workspace.output());
    return seconds;
  }

  private static List<String> command(Bench bench, CopyWorkspace workspace) {
    return bench.tarn("run", CopyWorkspace.PIPELINE, "-w", workspace.folder().toString());
  }

  private static double timeDuckDb(Bench bench, Path data, boolean typed)
      throws IOException, InterruptedException {
    Path output = bench.newFolder().resolve("lineitem.parquet");
    return bench.time(Bench.java(BareDuckDb.class, BareDuckDb.copy(data, typed, output)));
  }

  private static List<String> forSpark(Bench bench, Path data, boolean typed) throws IOException {
    String columns =
        LineItems.COLUMNS.stream()
            .map(
                it ->
                    it.name()
                        + " "
                        + (typed ? it.sqlType() : "VARCHAR").replace("VARCHAR", "STRING"))
            .collect(Collectors.joining(", "));
    return Spark.command(
        "CREATE TEMPORARY VIEW lineitem (%s) USING csv OPTIONS (path %s, header true)"
            .formatted(columns, BareDuckDb.quoted(data)),
        "INSERT OVERWRITE DIRECTORY %s USING parquet SELECT * FROM lineitem"
            .formatted(BareDuckDb.quoted(bench.newFolder().resolve("lineitem"))));
  }

  public static ScaleoutRace scaleout(String name, Path data, Bench bench) throws IOException {
    CopyWorkspace workspace = CopyWorkspace.create(bench.newFolder(), data, true);
    return new ScaleoutRace(
        name,
        List.of("run", CopyWorkspace.PIPELINE, "-w", workspace.folder().toString()),
        () -> BareDuckDb.fingerprint(BareDuckDb.quoted(workspace.output())),
        forSpark(bench, data, true));
  }
}
