package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The moments of a full disk that {@link Soak} meets only by chance. */
class FullDiskIT {
  private static final String ADD_FOUR_MEGABYTES =
      "INSERT t SELECT CONVERT(varchar(64), HASHBYTES('SHA2_512', CAST(value + (SELECT COUNT(*) FROM t) AS varchar(9))), 2) FROM GENERATE_SERIES(1, 50000)";

  @Test
  void theServerGoesOnOnceThereIsRoom(@TempDir Path folder) throws Exception {
    SmallDisk.run(FullDiskIT.class, folder, 96, Duration.ofMinutes(5));
  }

  public static void main(String[] arguments) throws Exception {
    SmallDisk disk = new SmallDisk(Path.of(arguments[0]));
    Shell shell = new Shell(disk.root().resolve("workspace"));
    String pause = Shell.WAIT_AN_HOUR.replace("3600", "3");
    shell.pipeline("Slow", pause + ", " + Shell.after("Pause", Shell.setNote("Note", "done")));
    shell.write("tarn.yaml", "hubs: { events: { partitions: 1 } }");
    shell.write(".tarn/lake/lake/in/none.json", "");
    shell.tarn("sql", "-d", "db", "-Q", "CREATE TABLE t (s varchar(64))");
    try (TestServer server = new TestServer(shell, "--kafka-port", "0")) {
      kafkaStartsAgain(server, shell, disk);
      aRunWhoseHistoryCannotBeStoredGoesOn(server, disk);
      aJobThatCannotSpoolItsRowsLosesNone(server, shell, disk);
      aDatabaseWhoseCheckpointFailedOpensAgain(server, disk);
    }
    System.exit(0);
  }

  private static void kafkaStartsAgain(TestServer server, Shell shell, SmallDisk disk)
      throws Exception {
    HubClients clients = new HubClients(server.connection);
    try (KafkaProducer<String, String> producer = clients.producer(Map.of())) {
      producer.send(new ProducerRecord<>("events", "before")).get();
      disk.fill();
      Future<RecordMetadata> meanwhile = producer.send(new ProducerRecord<>("events", "meanwhile"));
      // Its records do not fit either, so the controller fails as well as the broker.
      Admin admin = Admin.create(clients.settings(Map.of()));
      admin.createTopics(List.of(new NewTopic("wide", 100, (short) 1)));
      fillUntil(server, disk, "Kafka has failed");
      admin.close(Duration.ZERO);
      assertThat(meanwhile).isNotDone();
      disk.makeRoom();
      assertThat(meanwhile.get().offset()).isEqualTo(1);
    }
    assertThat(shell.hubEvents("events")).hasSize(2);
    assertThat(new File("/proc/self/fd").listFiles())
        .filteredOn(handle -> target(handle).matches(".*/events-0/\\d+\\.log"))
        .hasSize(1);
  }

  private static void aRunWhoseHistoryCannotBeStoredGoesOn(TestServer server, SmallDisk disk)
      throws Exception {
    String id = server.call("POST", "/pipelines/Slow/createRun", "").json().path("runId").asText();
    fillUntil(server, disk, "Run " + id + " goes on when the disk has room");
    disk.makeRoom();
    TestServer.await(
        () -> server.call("GET", "/pipelineruns/" + id, "").body().contains("Succeeded"));
  }

  private static void aJobThatCannotSpoolItsRowsLosesNone(
      TestServer server, Shell shell, SmallDisk disk) throws Exception {
    String blobs = "'BlobStorageProperties':{'AccountName':'lake','Container':'%s'}";
    new HubJob(shell, "job")
        .query("SELECT n INTO copies FROM events", "")
        .port("Input", "events", "Blob Storage", "Json", blobs.formatted("in"))
        .port("Output", "copies", "Blob Storage", "Json", blobs.formatted("out"))
        .start("2024-01-01");
    List<String> events = IntStream.range(0, 20_000).mapToObj(n -> "{\"n\":" + n + "}").toList();
    Path staged = Files.write(disk.root().resolve("events.json"), events);
    Path lake = shell.workspace().resolve(".tarn/lake/lake");
    disk.fill();
    Files.move(staged, lake.resolve("in/events.json"));
    fillUntil(server, disk, "Job job: Degraded");
    disk.makeRoom();
    TestServer.await(() -> linesIn(lake.resolve("out")).size() >= events.size());
    assertThat(linesIn(lake.resolve("out")).equals(events)).isTrue();
  }

  private static void aDatabaseWhoseCheckpointFailedOpensAgain(TestServer server, SmallDisk disk)
      throws Exception {
    String url = server.connection.at("/sql/jdbc").asText() + ";database=db";
    try (Connection writer = DriverManager.getConnection(url);
        Connection reader = DriverManager.getConnection(url);
        Statement writes = writer.createStatement();
        Statement reads = reader.createStatement()) {
      // The engine checkpoints when its log reaches 16 MB, and there is room for the log alone.
      for (int round = 0; round < 4; round++) {
        writes.execute(ADD_FOUR_MEGABYTES);
      }
      reads.execute("BEGIN TRAN; SELECT TOP 1 s INTO #seen FROM t");
      disk.fillBut(5 << 20);
      writes.execute(ADD_FOUR_MEGABYTES);
      assertThat(errorOf(() -> writes.execute(ADD_FOUR_MEGABYTES))).isEqualTo(1105);
      assertThat(errorOf(() -> count(reads)))
          .as("while its transaction holds the file")
          .isEqualTo(922);
      disk.makeRoom();
      assertThat(count(writes)).isEqualTo(250_000);
      reads.execute("BEGIN TRAN; INSERT t VALUES ('more'); COMMIT");
      assertThat(count(writes)).isEqualTo(250_001);
    }
  }

  private static void fillUntil(TestServer server, SmallDisk disk, String logged) throws Exception {
    TestServer.await(
        () -> {
          disk.fill();
          return server.log.toString().contains(logged);
        });
  }

  private static String target(File handle) {
    try {
      return Files.readSymbolicLink(handle.toPath()).toString();
    } catch (IOException closed) {
      return "";
    }
  }

  private static int errorOf(ThrowingCallable statement) {
    return catchThrowableOfType(SQLException.class, statement).getErrorCode();
  }

  private static int count(Statement statement) throws SQLException {
    try (ResultSet rows = statement.executeQuery("SELECT COUNT(*) FROM t")) {
      rows.next();
      return rows.getInt(1);
    }
  }

  private static List<String> linesIn(Path folder) throws Exception {
    List<String> lines = new ArrayList<>();
    for (File file : Footprint.filesIn(folder).stream().sorted().toList()) {
      lines.addAll(Files.readAllLines(file.toPath()));
    }
    return lines;
  }
}
