package dev.tarn.bench;

import dev.tarn.bench.connectors.ConnectorsSuite;
import dev.tarn.bench.copy.CopySuite;
import dev.tarn.bench.dataflow.DataflowSuite;
import dev.tarn.bench.growth.GrowthSuite;
import dev.tarn.bench.kql.KqlSuite;
import dev.tarn.bench.lake.LakeSuite;
import dev.tarn.bench.orchestrate.OrchestrateSuite;
import dev.tarn.bench.sql.SqlSuite;
import dev.tarn.bench.storage.StorageSuite;
import dev.tarn.bench.streams.StreamsSuite;
import dev.tarn.bench.tds.TdsSuite;
import dev.tarn.bench.testing.TestingSuite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.function.UnaryOperator;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The program behind {@code bench/run}. */
@Command(
    name = "bench/run",
    mixinStandardHelpOptions = true,
    exitCodeOnExecutionException = Benchmarks.FAILED,
    description =
        "Prints a line for each speed target. Exits 1 if one is missed, and 3 if a suite fails.")
public final class Benchmarks implements Callable<Integer> {
  static final Map<String, Suite> SUITES =
      Map.ofEntries(
          Map.entry("connectors", new ConnectorsSuite()),
          Map.entry("copy", new CopySuite()),
          Map.entry("dataflow", new DataflowSuite()),
          Map.entry("growth", new GrowthSuite()),
          Map.entry("kql", new KqlSuite()),
          Map.entry("lake", new LakeSuite()),
          Map.entry("orchestrate", new OrchestrateSuite()),
          Map.entry("scaleout", new ScaleoutSuite()),
          Map.entry("sql", new SqlSuite()),
          Map.entry("storage", new StorageSuite()),
          Map.entry("streams", new StreamsSuite()),
          Map.entry("tds", new TdsSuite()),
          Map.entry("test", new TestingSuite()));

  private static final int MISSED = 1;
  static final int FAILED = 3;

  private final Path root = Path.of(System.getProperty("tarn.root", "."));
  private final Path page = root.resolve("docs/performance.md");

  @Parameters(paramLabel = "SUITE", description = "A suite, or all, which implies --write.")
  private String suite = "";

  @Option(names = "--json", description = "Print each line as JSON.")
  private boolean json;

  @Option(names = "--runs", description = "Runs to take the best of (default: ${DEFAULT-VALUE}).")
  private int runs = 3;

  @Option(names = "--only", split = ",", paramLabel = "PART", description = "Run only these parts.")
  private String[] parts = {};

  @Option(names = "--write", description = "Put the figures in docs/performance.md.")
  private boolean write;

  public static void main(String[] arguments) {
    System.exit(new CommandLine(new Benchmarks()).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    boolean isAll = suite.equals("all");
    if ((isAll || write) && parts.length > 0) {
      return usage("The page holds whole suites, so leave out --only.");
    }
    if (isAll) {
      return runAll();
    }
    Suite chosen = SUITES.get(suite);
    return chosen == null
        ? usage("Choose all, or a suite from " + new TreeSet<>(SUITES.keySet()) + ".")
        : run(chosen);
  }

  /** Each suite has a process of its own, so none is warmed, slowed or ended by another. */
  private int runAll() throws IOException, InterruptedException {
    int worst = 0;
    for (String name : new TreeSet<>(SUITES.keySet())) {
      System.err.println("Running " + name + "...");
      List<String> command = Bench.java(Benchmarks.class, name, "--write", "--runs=" + runs);
      command.add(1, "-Dtarn.root=" + root);
      if (json) {
        command.add("--json");
      }
      int code = new ProcessBuilder(command).inheritIO().start().waitFor();
      if (code > MISSED) {
        edit(it -> it.withFailure(name));
      }
      worst = Math.max(worst, Math.min(code, FAILED));
    }
    return worst;
  }

  private int run(Suite chosen) throws Exception {
    try (Bench bench = new Bench(root, Math.max(1, runs), List.of(parts))) {
      List<Result> results = chosen.run(bench);
      if (results.isEmpty()) {
        return usage("The suite has no such part; docs/performance.md lists them.");
      }
      results.forEach(result -> System.out.println(json ? result.toJson() : result.toText()));
      if (write) {
        String conditions =
            "From `bench/run %s --runs %d`, on %s.".formatted(suite, runs, Machine.describe());
        edit(it -> it.withResults(suite, results, conditions));
      }
      return results.stream().allMatch(Result::isMet) ? 0 : MISSED;
    }
  }

  private void edit(UnaryOperator<PerformancePage> change) throws IOException {
    Files.writeString(page, change.apply(new PerformancePage(Files.readString(page))).text());
  }

  private static int usage(String message) {
    System.err.println(message);
    return CommandLine.ExitCode.USAGE;
  }
}
