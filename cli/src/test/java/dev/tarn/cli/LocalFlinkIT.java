package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.addon.AddOn;
import dev.tarn.core.addon.AddOns;
import dev.tarn.flink.exchange.Exchange;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jobs on the mini cluster that Tarn starts. */
class LocalFlinkIT {
  private static final String LAKE = ".tarn/lake/acct/data/";

  @TempDir Path workspace;

  @BeforeAll
  static void install() {
    AddOns.standard().install(AddOn.FLINK);
  }

  @Test
  void aLiveJobFollowsReferenceDataAndKeepsItsStateWhenRescaled() throws Exception {
    Shell shell = project();
    shell.write(
        LAKE + "rates/2024-03-01/10-00.json", "{\"zone\":1,\"rate\":1}{\"zone\":2,\"rate\":2}");
    shell.write(
        LAKE + "rates/2024-03-01/10-05.json", "{\"zone\":1,\"rate\":10}{\"zone\":2,\"rate\":20}");
    shell.write(
        LAKE + "rates/2024-03-01/10-06.json", "{\"zone\":1,\"rate\":30}{\"zone\":2,\"rate\":40}");
    shell.write(
        "tarn.yaml", "streams: { fares: { engine: { flink: { parallelism: 1, memory: 512m } } } }");
    try (TestServer server = new TestServer(shell)) {
      shell.tarn("stream", "start", workspace + "/fares", "--from", "2024-03-01");
      arrive(shell, 1, trip(1, "10:01") + trip(2, "10:07") + trip(1, "10:08"));
      TestServer.await(() -> !rows().isEmpty());
      assertThat(shell.tarn("stream", "stop", "fares").code()).isZero();
    }
    shell.write("tarn.yaml", "streams: { fares: { engine: { flink: { parallelism: 3 } } } }");
    try (TestServer server = new TestServer(shell)) {
      shell.tarn("stream", "start", workspace + "/fares");
      arrive(shell, 2, trip(2, "10:09") + trip(1, "10:30"));
      TestServer.await(() -> rows().size() >= 3);
    }
    // No event lies in the snapshot that the first window ends in.
    assertThat(rows())
        .containsExactlyInAnyOrder(
            "{\"zone\":1,\"due\":10}", "{\"zone\":1,\"due\":30}", "{\"zone\":2,\"due\":80}");
    assertThat(ProcessHandle.current().children().flatMap(it -> it.info().commandLine().stream()))
        .noneMatch(line -> line.contains("flink"));

    shell.write("tarn.yaml", "streams: { fares: { engine: embedded } }");
    try (TestServer server = new TestServer(shell)) {
      TestServer.await(() -> shell.tarn("stream", "status").out().contains("engine have changed"));
    }
  }

  @Test
  void aBackupOfARunningJobGoesOnInAnotherPlace(@TempDir Path elsewhere) throws Exception {
    String archive = elsewhere.resolve("home.tar").toString();
    String yaml = "streams: { fares: { engine: { flink: { parallelism: 1, memory: 512m } } } }";
    Shell shell = project();
    shell.write(
        LAKE + "rates/2024-03-01/10-00.json", "{\"zone\":1,\"rate\":1}{\"zone\":2,\"rate\":2}");
    shell.write("tarn.yaml", yaml);
    try (TestServer server = new TestServer(shell)) {
      shell.tarn("stream", "start", workspace + "/fares", "--from", "2024-03-01");
      arrive(shell, 1, trip(1, "10:01") + trip(2, "10:07") + trip(1, "10:08"));
      TestServer.await(() -> !rows().isEmpty());
      BackupTest.worked(shell, "backup", archive, "--with-keys");
    }
    PathUtils.deleteDirectory(workspace.resolve(".tarn"));
    workspace = elsewhere.resolve("copy");
    Shell copy = project();
    copy.write("tarn.yaml", yaml);
    BackupTest.worked(copy, "restore", archive);
    try (TestServer server = new TestServer(copy)) {
      arrive(copy, 2, trip(2, "10:09") + trip(1, "10:30"));
      TestServer.await(() -> rows().size() >= 3);
    }
    assertThat(rows())
        .containsExactlyInAnyOrder(
            "{\"zone\":1,\"due\":1}", "{\"zone\":1,\"due\":1}", "{\"zone\":2,\"due\":4}");
  }

  @Test
  void aLiveJobFailsPastATasksLimit() throws Exception {
    Shell shell = project();
    shell.write(
        "fares/q.asaql",
        "SELECT COUNT(DISTINCT zone) AS n INTO o FROM trips TIMESTAMP BY t GROUP BY Tumbling(day, 1)");
    shell.write("tarn.yaml", "streams: { fares: { engine: { flink: { memory: 160m } } } }");
    String trips = "{\"zone\":%d,\"t\":\"%s\"}\n";
    Instant start = Instant.parse("2024-03-01T01:00:00Z");
    arrive(
        shell,
        1,
        IntStream.range(0, 350_000)
            .mapToObj(n -> trips.formatted(n, start.plusMillis(n)))
            .collect(Collectors.joining()));
    try (TestServer server = new TestServer(shell)) {
      shell.tarn("stream", "start", workspace + "/fares", "--from", "2024-03-01");
      TestServer.await(() -> shell.tarn("stream", "status").out().contains("Failed"));
      assertThat(shell.tarn("stream", "status").out())
          .contains("One task holds more than its limit");
    }
  }

  @Test
  void aClusterThatIsDownIsNamedAndReplacesNothing() throws IOException {
    Shell shell = new Shell(workspace);
    shell.write("q.asaql", "SELECT * FROM i");
    shell.write("i.json", "{}");
    shell.write("out/output.json", "old");
    int port;
    try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = closed.getLocalPort();
    }
    shell.write(
        "tarn.yaml",
        """
        streams:
          q:
            engine:
              flink: { cluster: "http://127.0.0.1:%d", folder: x, parallelism: 1, settings: { rest.retry.max-attempts: 0 } }
        """
            .formatted(port));

    Outcome outcome =
        shell.tarn(
            "stream",
            "run",
            workspace + "/q.asaql",
            "--input",
            "i=" + workspace + "/i.json",
            "--out",
            workspace + "/out");

    assertThat(outcome.code()).isEqualTo(1);
    assertThat(outcome.err())
        .contains("Flink could not run the job", "127.0.0.1:" + port)
        .doesNotContain("\tat ");
    assertThat(workspace.resolve("out/output.json")).hasContent("old");
  }

  private Shell project() {
    Shell shell = new Shell(workspace);
    shell.write(
        "fares/asaproj.json",
        "{\"name\":\"fares\",\"startFile\":\"q.asaql\",\"configurations\":[{\"filePath\":\"JobConfig.json\",\"subType\":\"JobConfig\"}]}");
    shell.write("fares/JobConfig.json", "{\"EventsLateArrivalMaxDelayInSeconds\":-1}");
    shell.write(
        "fares/q.asaql",
        """
        WITH w AS (SELECT zone, COUNT(*) AS n FROM trips TIMESTAMP BY t GROUP BY zone, Tumbling(minute, 5))
        SELECT w.zone, w.n * r.rate AS due INTO o FROM w JOIN rates r ON w.zone = r.zone
        """);
    blob(shell, "fares", "Input", "trips", "'Type':'Data Stream',", "trips/");
    blob(shell, "fares", "Input", "rates", "'Type':'Reference data',", "rates/{date}/{time}.json");
    blob(shell, "fares", "Output", "o", "", "out");
    return shell;
  }

  static void blob(
      Shell shell, String project, String kind, String alias, String more, String pattern) {
    String json =
        """
        {'ScriptType':'%s','Name':'%s',%s'DataSourceType':'Blob Storage','Serialization':{'Type':'Json'},
         'BlobStorageProperties':{'StorageAccounts':[{'AccountName':'acct'}],'Container':'data',
           'PathPattern':'%s','DateFormat':'YYYY-MM-DD','TimeFormat':'HH-mm'}}
        """
            .formatted(kind, alias, more, pattern);
    shell.write(project + "/" + kind + "s/" + alias + ".json", json.replace('\'', '"'));
  }

  private static String trip(int zone, String time) {
    return "{\"zone\":%d,\"t\":\"2024-03-01T%s:00Z\"}\n".formatted(zone, time);
  }

  private void arrive(Shell shell, int number, String events) throws IOException {
    shell.write("arriving", events);
    Path file = workspace.resolve("arriving");
    Files.setLastModifiedTime(
        file, FileTime.from(Instant.parse("2024-03-02T00:00:00Z").plusSeconds(number)));
    Files.move(
        file, Files.createDirectories(workspace.resolve(LAKE + "trips")).resolve(number + ".json"));
  }

  private List<String> rows() throws IOException {
    Path folder = workspace.resolve(LAKE + "out");
    List<String> lines = new ArrayList<>();
    for (Path file : Files.exists(folder) ? Exchange.list(folder) : List.<Path>of()) {
      if (file.toString().endsWith(".json")) {
        lines.addAll(Files.readAllLines(file));
      }
    }
    return lines;
  }
}
