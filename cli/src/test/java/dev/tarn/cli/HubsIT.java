package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.engine.testing.Folders;
import java.net.URLEncoder;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.ClusterAuthorizationException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One server's hubs, through each of their doors. */
class HubsIT {
  private static final String BATCH = "application/vnd.microsoft.servicebus.json";

  @TempDir static Path workspace;
  private static Shell shell;
  private static TestServer server;
  private static HubClients clients;

  @BeforeAll
  static void serve() throws Exception {
    shell = new Shell(workspace);
    server = new TestServer(shell, "--kafka-port", "0");
    assertThat(server.connection.has("kafka")).isFalse();
    assertThat(workspace.resolve(".tarn/hubs")).doesNotExist();
    shell.write(
        "tarn.yaml",
        """
        hubs:
          both: { partitions: 2, retentionHours: 2 }
          grouped:
          posted: { partitions: 3 }
          typed: { partitions: 2 }
          timed: { partitions: 2 }
          reborn: { capture: { to: "abfss://reborn@acct", seconds: 1, skipEmpty: true } }
          sales/kept: { capture: { to: "abfss://archive@acct", seconds: 1, skipEmpty: true } }
        """);
    TestServer.await(() -> server.log.toString().contains("Reloaded"));
    clients = new HubClients(shell.tarn("connect", "--json").json());
  }

  @AfterAll
  static void stop() throws Exception {
    server.close();
  }

  @Test
  void kafkasClientAndKcatEachReadWhatTheOtherSent(@TempDir Path folder) throws Exception {
    try (KafkaProducer<String, String> producer = clients.producer(Map.of())) {
      producer.send(new ProducerRecord<>("both", 1, 5L, "k", "from Java")).get();
    }
    Files.writeString(folder.resolve("lines"), "from kcat\n");
    OutsidePrograms programs = new OutsidePrograms(folder);
    programs.run(
        Map.of(), clients.kcat("-P", "-t", "both", "-p", "0", "-z", "gzip", "-l", "lines"));
    assertThat(
            programs.run(Map.of(), clients.kcat("-C", "-t", "both", "-e", "-f", "%p %s\n")).lines())
        .containsExactlyInAnyOrder("1 from Java", "0 from kcat");
    assertThat(clients.read("both"))
        .allMatch(event -> event.timestamp() > 5, "bears the time at which it was enqueued")
        .extracting(ConsumerRecord::value)
        .containsExactlyInAnyOrder("from Java", "from kcat");
    try (Admin admin = Admin.create(clients.settings(Map.of()))) {
      ConfigResource hub = new ConfigResource(ConfigResource.Type.TOPIC, "both");
      assertThat(
              admin.describeConfigs(List.of(hub)).all().get().get(hub).get("retention.ms").value())
          .isEqualTo("7200000");
    }
  }

  @Test
  void aConsumerGroupGoesOnFromWhereItWas() throws Exception {
    for (String event : List.of("first", "second")) {
      assertThat(shell.piping(event, "hub", "send", "grouped").code()).isZero();
      try (KafkaConsumer<String, String> consumer =
          clients.consumer(Map.of("group.id", "$Default", "auto.offset.reset", "earliest"))) {
        consumer.subscribe(List.of("grouped"));
        assertThat(consumer.poll(Duration.ofSeconds(60)))
            .extracting(ConsumerRecord::value)
            .containsExactly(event);
        consumer.commitSync();
      }
    }
  }

  @Test
  void onlyTheKeySignsInAndItCannotConfigureTheBroker() {
    String wrong = clients.kafka("connectionString").replace("AccessKey=", "AccessKey=x");
    try (Admin admin = Admin.create(clients.settings(wrong, Map.of()))) {
      assertThatThrownBy(() -> admin.listTopics().names().get())
          .hasCauseInstanceOf(SaslAuthenticationException.class);
    }
    Map<String, ?> anonymous =
        Map.of(
            "security.protocol", "SSL", "request.timeout.ms", 500, "default.api.timeout.ms", 1000);
    try (Admin admin = Admin.create(clients.settings(anonymous))) {
      assertThatThrownBy(() -> admin.listTopics().names().get())
          .hasCauseInstanceOf(TimeoutException.class);
    }
    try (Admin admin = Admin.create(clients.settings(Map.of()))) {
      AlterConfigOp change =
          new AlterConfigOp(
              new ConfigEntry("log.retention.ms", "99999999"), AlterConfigOp.OpType.SET);
      ConfigResource broker = new ConfigResource(ConfigResource.Type.BROKER, "1");
      assertThatThrownBy(
              () -> admin.incrementalAlterConfigs(Map.of(broker, List.of(change))).all().get())
          .hasCauseInstanceOf(ClusterAuthorizationException.class);
    }
  }

  @Test
  void eventsArePostedSinglyInBatchesAndToPartitions() throws Exception {
    String token = sas("https://ns.servicebus.windows.net/posted", 3600);
    assertThat(
            post(
                "/posted/messages?api-version=2014-01",
                "one",
                token,
                "BrokerProperties",
                "{\"PartitionKey\":\"a\"}",
                "Alert",
                "\"wind\""))
        .isEqualTo(201);
    assertThat(
            post(
                "/Posted/partitions/2/messages",
                "[{\"Body\":\"two\",\"UserProperties\":{\"n\":2}},{\"Body\":\"three\"}]",
                token,
                "Content-Type",
                BATCH))
        .isEqualTo(201);
    assertThat(post("/posted/publishers/cab7/messages", "four", "Bearer " + server.token()))
        .isEqualTo(201);

    assertThat(post("/posted/messages", "no", sas("sb://ns/posted", -1))).isEqualTo(401);
    assertThat(post("/posted/messages", "no", sas("sb://ns/post", 3600))).isEqualTo(401);
    assertThat(post("/posted/messages", "no", token.replace("sig=", "sig=A"))).isEqualTo(401);
    assertThat(server.send("POST", "/posted/messages", "no").status()).isEqualTo(401);
    assertThat(post("/absent/messages", "no", sas("sb://ns/", 3600))).isEqualTo(404);
    assertThat(post("/posted/partitions/3/messages", "no", token)).isEqualTo(400);
    assertThat(post("/posted/messages", "[{\"Body\":\"no\"},{}]", token, "Content-Type", BATCH))
        .isEqualTo(400);
    assertThat(post("/posted/messages", "x".repeat((1 << 20) + 1), token)).isEqualTo(413);

    List<JsonNode> events = shell.hubEvents("posted");
    assertThat(
            events.stream()
                .map(
                    it ->
                        it.get("body").asText()
                            + " "
                            + it.get("key").asText()
                            + " "
                            + it.get("properties")))
        .containsExactlyInAnyOrder(
            "one a {\"Alert\":\"wind\"}",
            "two null {\"n\":\"2\"}",
            "three null {}",
            "four cab7 {\"x-opt-publisher\":\"cab7\"}");
    assertThat(shell.tarn("hub", "tail", "posted", "--exit", "--partition", "2").out())
        .contains("two\nthree\n");
  }

  @Test
  void aFileIsSentWholeOrNotAtAll() throws Exception {
    shell.write("data/bad.json", "[{\"n\":0},\n{\"n\":]");
    shell.write("data/good.json", "[\n  {\"n\": 1.0},\n  {\"n\": [2]},\n]");
    String good = workspace.resolve("data/good.json").toString();
    Outcome refused =
        shell.tarn("hub", "send", "typed", good, workspace.resolve("data/bad.json").toString());
    assertThat(refused.err()).contains("bad.json:2");
    assertThat(shell.tarn("hub", "send", "typed", good, "--partition", "1").err())
        .contains("Sent 2 events");
    assertThat(clients.bodies("typed")).containsExactly("{\"n\":1.0}", "{\"n\":[2]}");
    Instant after = Instant.ofEpochMilli(clients.read("typed").get(1).timestamp() + 1);
    TestServer.await(() -> Instant.now().isAfter(after));
    shell.piping("later\r\n\r\n", "hub", "send", "typed");
    assertThat(shell.tarn("hub", "tail", "typed", "--from", after.toString(), "--count", "1").out())
        .isEqualTo("later\n");
    assertThat(shell.tarn("hub", "list").out()).containsPattern("typed +typed +2 +3");
    assertThat(shell.tarn("hub", "tail", "typd").err()).contains("no hub 'typd'", "typed");
  }

  @Test
  void captureWritesAzuresAvro() throws Exception {
    shell.piping("a\nb", "hub", "send", "kept", "--key", "k", "--property", "p=q");
    TestServer.await(() -> captured().size() == 2);
    shell.piping("c", "hub", "send", "kept");
    TestServer.await(() -> captured().size() >= 3);
    assertThat(captured())
        .extracting(
            it ->
                it.get("SequenceNumber")
                    + " "
                    + UTF_8.decode((ByteBuffer) it.get("Body"))
                    + " "
                    + it.get("Properties"))
        .containsExactly("0 a {p=q}", "1 b {p=q}", "2 c {}");
    GenericRecord first = captured().get(0);
    assertThat(first.getSchema().getFullName())
        .isEqualTo("Microsoft.ServiceBus.Messaging.EventData");
    assertThat(first.get("EnqueuedTimeUtc").toString())
        .matches("\\d+/\\d+/\\d{4} \\d+:\\d\\d:\\d\\d [AP]M");
  }

  @Test
  void aHubThatIsMadeAnewIsCapturedOnce() throws Exception {
    shell.piping("a\nb", "hub", "send", "reborn");
    TestServer.await(() -> capturedBodies("reborn").size() == 2);
    try (Admin admin = Admin.create(clients.settings(Map.of()))) {
      admin.deleteTopics(List.of("reborn")).all().get();
      admin.createTopics(List.of(new NewTopic("reborn", 1, (short) 1))).all().get();
    }
    try (KafkaProducer<String, String> producer = clients.producer(Map.of())) {
      for (String body : List.of("c", "d", "e", "f")) {
        producer.send(new ProducerRecord<>("reborn", body)).get();
      }
    }
    Path progress = workspace.resolve(".tarn/hubs/capture");
    TestServer.await(
        () ->
            Folders.filesUnder(progress, ".json").stream()
                    .filter(file -> file.getFileName().toString().startsWith("reborn"))
                    .count()
                == 2);
    shell.piping("g", "hub", "send", "reborn");
    TestServer.await(() -> capturedBodies("reborn").contains("g"));

    assertThat(capturedBodies("reborn")).containsExactly("a", "b", "c", "d", "e", "f", "g");
  }

  @Nested
  class Jobs extends HubJobCases {
    Jobs() {
      super(shell, server, clients);
    }
  }

  private static List<GenericRecord> captured() throws Exception {
    return captured("archive", "sales/kept");
  }

  private static List<String> capturedBodies(String hub) throws Exception {
    return captured(hub, "tarn/" + hub).stream()
        .map(it -> UTF_8.decode((ByteBuffer) it.get("Body")).toString())
        .toList();
  }

  private static List<GenericRecord> captured(String container, String hub) throws Exception {
    Path top = workspace.resolve(".tarn/lake/acct/" + container);
    List<GenericRecord> events = new ArrayList<>();
    for (Path file : Folders.filesUnder(top, ".avro")) {
      assertThat(top.relativize(file).toString()).matches(hub + "/0/\\d{4}(/\\d\\d){5}\\.avro");
      try (DataFileReader<GenericRecord> reader =
          new DataFileReader<>(file.toFile(), new GenericDatumReader<>())) {
        reader.forEach(events::add);
      }
    }

    return events;
  }

  private static int post(String path, String body, String token, String... headers)
      throws Exception {
    String[] all =
        Stream.concat(Stream.of("Authorization", token), Stream.of(headers)).toArray(String[]::new);
    return server.send("POST", path, body, all).status();
  }

  private static String sas(String resource, long seconds) throws Exception {
    String key = clients.kafka("connectionString").replaceFirst(".*SharedAccessKey=", "");
    String encoded = URLEncoder.encode(resource, UTF_8);
    long expiry = Instant.now().getEpochSecond() + seconds;
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
    String signature =
        Base64.getEncoder().encodeToString(mac.doFinal((encoded + "\n" + expiry).getBytes(UTF_8)));
    return "SharedAccessSignature sr=%s&sig=%s&se=%d&skn=RootManageSharedAccessKey"
        .formatted(encoded, URLEncoder.encode(signature, UTF_8), expiry);
  }
}
