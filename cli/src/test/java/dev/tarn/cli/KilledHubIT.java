package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.testing.Folders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.Future;
import java.util.stream.LongStream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills a server, and its broker with it, at seeded points of a job between hubs. With {@code
 * -Dtarn.kills=50} there are a million events.
 */
class KilledHubIT {
  private static final int KILLS = Integer.getInteger("tarn.kills", 1);
  private static final int EVENTS_A_ROUND = 20_000;
  private static final long EVENTS = (long) KILLS * EVENTS_A_ROUND;
  private static final int PARTITIONS = 2;
  private static final Instant START = Instant.parse("2024-01-01T00:00:00Z");
  private static final String QUERY =
      """
      WITH timed AS (SELECT n, cab FROM trips TIMESTAMP BY t)
      SELECT n INTO copies FROM timed WHERE n >= 0
      SELECT cab, SUM(n) AS n, System.Timestamp() AS t INTO sums FROM timed
      GROUP BY cab, HoppingWindow(second, 900, 300)
      SELECT cab, COUNT(*) AS n, System.Timestamp() AS t INTO files FROM timed
      GROUP BY cab, TumblingWindow(second, 700)
      """;

  private record Outputs(List<String> copies, List<String> sums, List<String> files) {}

  @Test
  void outputsEqualThoseOfAnUndisturbedRun(@TempDir Path disturbed, @TempDir Path calm)
      throws Exception {
    HubJob job = define(disturbed);
    for (int round = 0; round < KILLS; round++) {
      sendAndKill(job, round);
    }
    compare(job, calm);
  }

  static void sendAndKill(HubJob job, int round) throws Exception {
    Path log = job.shell().workspace().resolve(".tarn/serve.log");
    Process server = TestServer.spawn(job.shell().workspace(), log);
    try {
      TestServer.await(() -> !server.isAlive() || Files.readString(log).contains("Serving"));
      assertThat(server.isAlive()).as(Files.readString(log)).isTrue();
      send(new HubClients(job.shell().tarn("connect", "--json").json()), round, round + 1);
      Thread.sleep(new SplittableRandom(round).nextInt(2000));
    } finally {
      server.destroyForcibly().waitFor();
    }
  }

  static void compare(HubJob job, Path calm) throws Exception {
    Outputs after = finish(job, KILLS);
    Outputs undisturbed = finish(define(calm), 0);
    // AssertJ would print a million lines.
    List<String> each =
        LongStream.range(0, EVENTS).mapToObj(n -> "{\"n\":" + n + "}").sorted().toList();
    assertThat(after.copies().size()).isEqualTo(each.size());
    assertThat(after.copies().equals(each) && undisturbed.copies().equals(each)).isTrue();
    assertThat(after.sums()).isNotEmpty().isEqualTo(undisturbed.sums());
    assertThat(after.files()).isNotEmpty().isEqualTo(undisturbed.files());
  }

  private static Outputs finish(HubJob job, int roundsSent) throws Exception {
    Path lake = job.shell().workspace().resolve(".tarn/lake/acct");
    try (TestServer server = new TestServer(job.shell(), "--kafka-port", "0")) {
      HubClients clients = new HubClients(server.connection);
      send(clients, roundsSent, KILLS);
      try (KafkaProducer<String, String> producer = clients.producer(Map.of())) {
        for (int partition = 0; partition < PARTITIONS; partition++) {
          // These close every window.
          producer
              .send(new ProducerRecord<>("trips", partition, null, event(-1, EVENTS + 9000)))
              .get();
        }
      }
      for (long step = 1; step <= KILLS; step++) {
        long wanted = step * EVENTS_A_ROUND + PARTITIONS;
        TestServer.await(() -> job.metric("inputEvents") >= wanted);
      }
      job.stop();
      assertThat(job.metric("inputEvents")).isEqualTo(EVENTS + PARTITIONS);
      TestServer.await(() -> captured(lake.resolve("archive")).size() >= EVENTS + PARTITIONS);
      List<String> captured = captured(lake.resolve("archive"));
      assertThat(new long[] {captured.size(), captured.stream().distinct().count()})
          .containsOnly(EVENTS + PARTITIONS);
      List<String> files = new ArrayList<>();
      for (Path file : Folders.filesUnder(lake.resolve("data"), ".json")) {
        files.addAll(Files.readAllLines(file));
      }
      return new Outputs(
          sorted(clients.bodies("copies")), sorted(clients.bodies("sums")), sorted(files));
    }
  }

  /** Returns once all are acknowledged. */
  private static void send(HubClients clients, long fromRound, long toRound) throws Exception {
    List<Future<RecordMetadata>> answers = new ArrayList<>();
    try (KafkaProducer<String, String> producer =
        clients.producer(Map.of("batch.size", 200_000, "linger.ms", 50))) {
      for (long n = fromRound * EVENTS_A_ROUND; n < toRound * EVENTS_A_ROUND; n++) {
        answers.add(
            producer.send(
                new ProducerRecord<>("trips", (int) (n % PARTITIONS), null, event(n, n))));
      }
      producer.close(Duration.ofMinutes(2));
    }
    for (Future<RecordMetadata> answer : answers) {
      answer.get();
    }
  }

  private static String event(long n, long second) {
    return "{\"n\":" + n + ",\"cab\":" + n % 7 + ",\"t\":\"" + START.plusSeconds(second) + "\"}";
  }

  static List<String> captured(Path folder) throws Exception {
    List<String> places = new ArrayList<>();
    for (Path file : Folders.filesUnder(folder, ".avro")) {
      String partition = folder.relativize(file).getName(2) + "@";
      try (DataFileReader<GenericRecord> reader =
          new DataFileReader<>(file.toFile(), new GenericDatumReader<>())) {
        reader.forEach(event -> places.add(partition + event.get("SequenceNumber")));
      }
    }
    return places;
  }

  private static List<String> sorted(List<String> lines) {
    return lines.stream().sorted().toList();
  }

  static HubJob define(Path workspace) {
    Shell shell = new Shell(workspace);
    shell.write(
        "tarn.yaml",
        """
        hubs:
          trips: { partitions: 2, capture: { to: "abfss://archive@acct", seconds: 1, skipEmpty: true } }
          copies: { partitions: 3 }
        """);
    return new HubJob(shell, "job")
        .query(QUERY, "'EventsLateArrivalMaxDelayInSeconds':-1")
        .hub("Input", "trips")
        .hub("Output", "copies")
        .hub("Output", "sums")
        .port(
            "Output",
            "files",
            "Blob Storage",
            "Json",
            "'BlobStorageProperties':{'AccountName':'acct','Container':'data'}")
        .start("2024-01-01");
  }
}
