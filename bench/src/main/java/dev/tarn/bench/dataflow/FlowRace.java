package dev.tarn.bench.dataflow;

import static dev.tarn.bench.copy.BareDuckDb.quoted;

import dev.tarn.bench.Bench;
import dev.tarn.bench.Result;
import dev.tarn.bench.ScaleoutRace;
import dev.tarn.bench.Spark;
import dev.tarn.bench.copy.BareDuckDb;
import dev.tarn.bench.copy.CopyWorkspace;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * The same work as a data flow, for DuckDB and for Spark. Each writes Parquet, and all must agree.
 *
 * @param data the folder that the flow sees as the file system "in"
 * @param script has no double quotes, and ends in the stream "result"
 * @param sparkViews statements that name the sources for {@code sparkQuery}
 */
record FlowRace(
    String name,
    Path data,
    List<String> sources,
    String script,
    String duckDbQuery,
    List<String> sparkViews,
    String sparkQuery) {
  private static final String SINK =
      "result sink(format: 'parquet', fileSystem: 'out', folderPath: 'rows', truncate: true) ~> written";

  List<Result> measure(Bench bench) throws IOException, InterruptedException, SQLException {
    Path duckDbRows = bench.newFolder();
    String copy =
        "COPY (%s) TO %s".formatted(duckDbQuery, quoted(duckDbRows.resolve("rows.parquet")));
    double duckDb = bench.time(Bench.java(BareDuckDb.class, copy));

    CopyWorkspace workspace = workspace(bench.newFolder());
    double tarn =
        bench.time(bench.tarn("run", CopyWorkspace.PIPELINE, "-w", workspace.folder().toString()));
    requireSame(duckDbRows, workspace.output().resolveSibling("rows"));

    Path sparkRows = bench.newFolder().resolve("rows");
    double spark = bench.time(forSpark(sparkRows));
    requireSame(duckDbRows, sparkRows);

    return List.of(
        Result.againstDuckDb(name, tarn, duckDb, 1.7), Result.againstSpark(name, tarn, spark, 4));
  }

  ScaleoutRace scaleout(Bench bench) throws IOException {
    CopyWorkspace workspace = workspace(bench.newFolder());
    return new ScaleoutRace(
        "data flow: " + name,
        List.of("run", CopyWorkspace.PIPELINE, "-w", workspace.folder().toString()),
        () -> fingerprint(workspace.output().resolveSibling("rows")),
        forSpark(bench.newFolder().resolve("rows")));
  }

  private List<String> forSpark(Path output) {
    List<String> statements = new ArrayList<>(sparkViews);
    statements.add(
        "INSERT OVERWRITE DIRECTORY %s USING parquet %s".formatted(quoted(output), sparkQuery));
    return Spark.command(statements.toArray(String[]::new));
  }

  private CopyWorkspace workspace(Path folder) throws IOException {
    CopyWorkspace workspace = CopyWorkspace.create(folder, data, false);
    workspace.define(
        "dataflow",
        "flow",
        """
        "type": "MappingDataFlow",
        "typeProperties": {"sources": %s, "sinks": %s, "script": "%s"}
        """
            .formatted(
                inLake(sources), inLake(List.of("written")), (script + SINK).replace("\n", "\\n")));
    workspace.define(
        "pipeline",
        CopyWorkspace.PIPELINE,
        """
        "activities": [{"name": "flow", "type": "ExecuteDataFlow",
          "typeProperties": {"dataflow": {"referenceName": "flow"}}}]
        """);
    return workspace;
  }

  private static List<String> inLake(List<String> steps) {
    return steps.stream()
        .map("{\"name\": \"%s\", \"linkedService\": {\"referenceName\": \"lake\"}}"::formatted)
        .toList();
  }

  private static void requireSame(Path expected, Path actual) throws SQLException {
    if (!fingerprint(expected).equals(fingerprint(actual))) {
      throw new IllegalStateException(
          "%s holds %s, but DuckDB wrote %s"
              .formatted(actual, fingerprint(actual), fingerprint(expected)));
    }
  }

  // As text, since the three give their numbers different widths.
  private static String fingerprint(Path folder) throws SQLException {
    return BareDuckDb.fingerprint(
        "(SELECT COLUMNS(*)::VARCHAR FROM %s)".formatted(quoted(folder.resolve("*.parquet"))));
  }
}
