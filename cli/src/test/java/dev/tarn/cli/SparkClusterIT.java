package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.cli.outside.ServerProcess;
import dev.tarn.core.document.Json;
import dev.tarn.engine.testing.Folders;
import dev.tarn.engine.testing.TestEngines;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example on a standalone cluster gives what it gives embedded. */
class SparkClusterIT {
  private static final List<List<String>> QUERIES =
      List.of(
          List.of("lakehouse", "SELECT * FROM raw.trips ORDER BY trip_id"),
          List.of(
              "lakehouse",
              "SELECT * FROM OPENROWSET(BULK 'clean_trips', DATA_SOURCE = 'curated_zone', FORMAT = 'DELTA') t ORDER BY trip_id"),
          List.of("warehouse", "SELECT * FROM dw.trips ORDER BY trip_id"),
          // The dimensions take their IDENTITY keys from EXCEPT, which has no order.
          List.of(
              "serving",
              """
              SELECT trip_id, day_key, v.vehicle_id, v.depot, p.zone, o.zone, minutes, fare
              FROM star.fact_trips f JOIN star.dim_vehicle v ON v.vehicle_key = f.vehicle_key
              JOIN star.dim_zone p ON p.zone_key = f.pickup_zone_key
              JOIN star.dim_zone o ON o.zone_key = f.dropoff_zone_key ORDER BY trip_id"""),
          List.of("serving", "SELECT * FROM star.fares_by_depot ORDER BY 1"));

  @TempDir Path folder;

  @Test
  void cabsGivesTheEmbeddedResultsThoughAWorkerIsKilledMidway() throws Exception {
    Shell embedded = copyOfExample("embedded");
    run(embedded, "IngestLanding", "LoadWarehouse", "CleanTrips", "BuildServing");

    Shell shell = copyOfExample("clustered");
    Path logs = shell.workspace().resolve(".tarn/spark-engine");
    int uiPort = ServerProcess.freePort();
    try (StandaloneCluster cluster =
        new StandaloneCluster(Files.createDirectory(folder.resolve("spark")))) {
      String plain = Files.readString(shell.workspace().resolve("tarn.yaml"));
      shell.write("tarn.yaml", plain + engine(cluster.url, uiPort));
      Process server = TestServer.spawn(shell.workspace(), folder.resolve("server.log"));
      try {
        TestServer.await(() -> shell.tarn("connect").code() == 0);
        run(shell, "IngestLanding", "LoadWarehouse");
        TestServer.await(() -> executors(uiPort).size() == 3);

        // A frozen executor takes a task and never ends it, so the kill is sure to lose work.
        Process victim = cluster.workers.get(0);
        ProcessHandle executor = victim.children().findFirst().orElseThrow();
        String id =
            executor
                .info()
                .commandLine()
                .orElseThrow()
                .replaceAll(".*--executor-id (\\d+).*", "$1");
        assertThat(new ProcessBuilder("sh", "-c", "kill -STOP " + executor.pid()).start().waitFor())
            .isZero();
        FutureTask<Void> rest =
            new FutureTask<>(() -> run(shell, "CleanTrips", "BuildServing"), null);
        new Thread(rest).start();
        TestServer.await(() -> rest.isDone() || isBusy(id, uiPort));
        assertThat(isBusy(id, uiPort)).as("a task is on the worker that dies").isTrue();
        StandaloneCluster.kill(victim);
        rest.get();

        assertThat(Files.readString(logs.resolve("driver.log"))).contains("Lost executor " + id);
        assertThat(Files.readAllLines(logs.resolve("plans.log")))
            .hasSizeGreaterThan(15)
            .allMatch(line -> line.contains(" on Spark: "));
        assertThat(shell.tarn("run", "CleanTrips", "--engine", "duckdb").err())
            .contains("another engine than the running server's, which is Spark on " + cluster.url);

        ProcessHandle driver =
            server.children().filter(SparkClusterIT::isDriver).findFirst().orElseThrow();
        server.destroyForcibly().waitFor();
        TestServer.await(() -> !isDriver(driver));
      } finally {
        StandaloneCluster.kill(server);
      }
      shell.write("tarn.yaml", plain);
    }
    assertThat(results(shell)).isEqualTo(results(embedded));
  }

  private static String engine(String master, int uiPort) {
    return """
        engine:
          spark:
            master: %s
            settings:
              spark.driver.extraJavaOptions: "%s"
              spark.executor.extraJavaOptions: "%2$s"
              spark.sql.shuffle.partitions: 2
              spark.ui.enabled: true
              spark.ui.port: %d
              spark.ui.liveUpdate.period: 0
        """
        .formatted(master, TestEngines.QUICK_JVM, uiPort);
  }

  // A process that has ended, and that nobody has reaped, has no command line.
  private static boolean isDriver(ProcessHandle process) {
    return process.info().commandLine().orElse("").contains("dev/tarn/engine/spark/log4j2");
  }

  private static boolean isBusy(String executor, int uiPort) throws IOException {
    return executors(uiPort)
        .valueStream()
        .anyMatch(
            it -> it.path("id").asText().equals(executor) && it.path("activeTasks").asInt() > 0);
  }

  private static JsonNode executors(int uiPort) throws IOException {
    String applications = "http://127.0.0.1:" + uiPort + "/api/v1/applications/";
    return get(applications + get(applications).at("/0/id").asText() + "/executors");
  }

  private static JsonNode get(String url) throws IOException {
    try (InputStream reply = URI.create(url).toURL().openStream()) {
      return Json.parse(new String(reply.readAllBytes(), UTF_8));
    }
  }

  private Shell copyOfExample(String name) throws IOException {
    return new Shell(Folders.copyOfCabs(folder.resolve(name)));
  }

  private static void run(Shell shell, String... pipelines) {
    for (String pipeline : pipelines) {
      Outcome outcome = shell.tarn("run", pipeline);
      assertThat(outcome.code()).as(outcome.err()).isZero();
    }
  }

  private static List<String> results(Shell shell) throws IOException {
    List<String> results = new ArrayList<>();
    for (List<String> query : QUERIES) {
      Outcome outcome =
          shell.tarn("sql", "-d", query.get(0), "-Q", query.get(1), "--format", "csv");
      assertThat(outcome.out().lines()).as(outcome.err()).hasSizeGreaterThan(2);
      results.add(outcome.out());
    }
    Path rejected = shell.workspace().resolve(".tarn/lake/cabslake/curated/rejected/trips.csv");
    results.addAll(Files.readAllLines(rejected).stream().sorted().toList());
    return results;
  }
}
