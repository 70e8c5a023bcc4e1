package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.document.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Live jobs on the hubs of {@link HubsIT}, whose broker they share. */
abstract class HubJobCases {
  private static final String LONG_AGO = "2020-01-01";

  private final Shell shell;
  private final Path workspace;
  private final TestServer server;
  private final HubClients clients;

  HubJobCases(Shell shell, TestServer server, HubClients clients) {
    this.shell = shell;
    this.workspace = shell.workspace();
    this.server = server;
    this.clients = clients;
  }

  @Test
  void aJobSeesWhatTheHubKnowsOfEachEventAndGoesOnPastBadOnes() throws Exception {
    HubJob job =
        new HubJob(shell, "meta")
            .query(
                """
                SELECT n, PartitionId, IoTHub.ConnectionDeviceId AS device,
                  DATEDIFF(day, EventEnqueuedUtcTime, System.Timestamp()) AS lag,
                  GetMetadataPropertyValue(devices, '[User].[site]') AS site,
                  GetMetadataPropertyValue(devices, '[EventHub].[SequenceNumber]') AS sequence,
                  GetMetadataPropertyValue(devices, 'EventId') AS id
                INTO described FROM devices""",
                "")
            .port(
                "Input",
                "devices",
                "IoT Hub",
                "Json",
                "'IoTHubProperties':{'IotHubNamespace':'Plant'}")
            .hub("Output", "described", "Json", "'PartitionKey':'device','PropertyColumns':['id']")
            .start(LONG_AGO);
    shell.piping(
        "{oops\n[{\"n\":1},{\"n\":2}]",
        "hub",
        "send",
        "plant",
        "--key",
        "d7",
        "--property",
        "site=x");
    job.awaitOutput(2);
    String row =
        "{\"n\":%d,\"PartitionId\":0,\"device\":\"d7\",\"lag\":0,\"site\":\"x\",\"sequence\":1}";
    List<JsonNode> events = shell.hubEvents("described");
    assertThat(events)
        .extracting(it -> it.get("body").asText())
        .containsExactly(row.formatted(1), row.formatted(2));
    assertThat(events).extracting(it -> it.get("key").asText()).containsOnly("d7");
    assertThat(events).extracting(it -> it.at("/properties/id").asText()).doesNotHaveDuplicates();
    assertThat(job.metric("inputDeserializationErrors")).isOne();
    assertThat(workspace.resolve(".tarn/streams/meta.job/set-aside.jsonl"))
        .content()
        .contains("Plant/0@0", "{oops");
    job.stop();
  }

  @Test
  void aQuietPartitionDoesNotHoldAWindowOpenAndANewOneIsRead() throws Exception {
    HubJob job =
        new HubJob(shell, "windows")
            .query("SELECT SUM(n) AS n INTO sums FROM timed GROUP BY TumblingWindow(ms, 100)", "")
            .hub("Input", "timed")
            .hub("Output", "sums", "Csv", "'ServiceBusNamespace':'ns'")
            .start(LONG_AGO);
    shell.piping("[{\"n\":1},{\"n\":2}]", "hub", "send", "timed", "--partition", "0");
    job.awaitOutput(1);
    try (Admin admin = Admin.create(clients.settings(Map.of()))) {
      admin.createPartitions(Map.of("timed", NewPartitions.increaseTo(3))).all().get();
    }
    TestServer.await(
        () -> shell.piping("{\"n\":4}", "hub", "send", "timed", "--partition", "2").code() == 0);
    job.awaitOutput(2);
    assertThat(clients.bodies("sums"))
        .map(body -> body.lines().toList())
        .containsExactly(List.of("n", "3"), List.of("n", "4"));
    assertThat(job.metric("backloggedInputEvents")).isZero();
    job.stop();
  }

  @Test
  void oneJobReadsTheAvroThatAnotherSends() throws Exception {
    HubJob job =
        new HubJob(shell, "avro")
            .query(
                "SELECT n, CAST(t AS datetime) AS t INTO packed FROM loose SELECT n, t INTO unpacked FROM packed",
                "")
            .hub("Input", "loose")
            .hub("Output", "packed", "Avro", "'ServiceBusNamespace':'ns'")
            .hub("Input", "packed", "Avro", "'ServiceBusNamespace':'ns'")
            .hub("Output", "unpacked")
            .start(LONG_AGO);
    shell.piping("{\"n\":1.5,\"t\":\"2024-03-01T10:00:00.25Z\"}", "hub", "send", "loose");
    job.awaitOutput(2);
    assertThat(clients.bodies("unpacked"))
        .singleElement()
        .asString()
        .startsWith("{\"n\":1.5,\"t\":\"2024-03-01T10:00:00.25");
    job.stop();
  }

  @Test
  void aBatchThatFailedHalfWayIsFinishedWithNoRowRepeated() throws Exception {
    HubJob job =
        new HubJob(shell, "halves")
            .query(
                "SELECT n, REPLICATE('x', size) AS pad INTO narrow FROM wide",
                "'OutputErrorPolicy':'Retry'")
            .hub("Input", "wide")
            .hub("Output", "narrow")
            .start(LONG_AGO);
    shell.piping(
        "[{\"n\":1,\"size\":1},{\"n\":2,\"size\":1100000},{\"n\":3,\"size\":1}]",
        "hub",
        "send",
        "wide");
    TestServer.await(() -> job.status().path("error").asText().contains("at most 1 MB"));
    assertThat(clients.bodies("narrow")).hasSize(1);
    shell.write("halves/JobConfig.json", "{\"OutputErrorPolicy\":\"Drop\"}");
    shell.tarn("stream", "start", workspace.resolve("halves").toString());
    job.awaitOutput(2);
    assertThat(clients.bodies("narrow"))
        .containsExactly("{\"n\":1,\"pad\":\"x\"}", "{\"n\":3,\"pad\":\"x\"}");
    job.stop();
  }

  @Test
  void eventsThatLeaveTheHubUnreadAreNoted() throws Exception {
    HubJob job =
        new HubJob(shell, "expiry")
            .query("SELECT n INTO survivors FROM brief", "")
            .hub("Input", "brief")
            .hub("Output", "survivors")
            .start(LONG_AGO);
    job.stop();
    shell.piping("{\"n\":1}\n{\"n\":2}\n{\"n\":3}", "hub", "send", "brief");
    try (Admin admin = Admin.create(clients.settings(Map.of()))) {
      admin
          .deleteRecords(Map.of(new TopicPartition("brief", 0), RecordsToDelete.beforeOffset(2)))
          .all()
          .get();
    }
    shell.tarn("stream", "start", workspace.resolve("expiry").toString());
    job.awaitOutput(1);
    assertThat(clients.bodies("survivors")).containsExactly("{\"n\":3}");
    assertThat(workspace.resolve(".tarn/streams/expiry.job/set-aside.jsonl"))
        .content()
        .contains("Offsets 0 to 1");
    job.stop();
  }

  @Test
  void aJobResumesWithAnotherKindOfOutputButNotOnAHubThatWasMadeAnew() throws Exception {
    HubJob job =
        new HubJob(shell, "remade")
            .query("SELECT n INTO moved FROM phoenix", "")
            .hub("Input", "phoenix")
            .hub("Output", "moved")
            .start(LONG_AGO);
    shell.piping("{\"n\":1}", "hub", "send", "phoenix");
    job.awaitOutput(1);
    job.stop();
    job.port(
        "Output",
        "moved",
        "Blob Storage",
        "Json",
        "'BlobStorageProperties':{'StorageAccounts':[{'AccountName':'acct'}],'Container':'moved','PathPattern':'rows'}");
    String project = workspace.resolve("remade").toString();
    assertThat(shell.tarn("stream", "start", project).code()).isZero();
    shell.piping("{\"n\":2}", "hub", "send", "phoenix");
    job.awaitOutput(2);
    job.stop();
    assertThat(job.metric("inputEvents")).isEqualTo(2);
    assertThat(workspace.resolve(".tarn/lake/acct/moved/rows")).isNotEmptyDirectory();

    try (Admin admin = Admin.create(clients.settings(Map.of()))) {
      admin.deleteTopics(List.of("phoenix")).all().get();
      admin.createTopics(List.of(new NewTopic("phoenix", 1, (short) 1))).all().get();
    }
    shell.tarn("stream", "start", project);
    TestServer.await(() -> job.status().path("state").asText().equals("Failed"));
    assertThat(job.status().path("error").asText()).contains("made anew", "--from");
    job.stop();
  }

  @Test
  void theCabsExampleRunsAsItsReadmeSays() throws Exception {
    Path live = workspace.resolve("live");
    PathUtils.copyDirectory(Path.of("../examples/cabs/streams/live"), live);
    HubJob job = new HubJob(shell, "live").start("2025-03-05");
    shell.tarn("hub", "send", "trips", live.resolve("test/trips.json").toString());
    job.awaitOutput(2);
    job.stop();
    for (String output : List.of("surge", "fraud")) {
      List<JsonNode> rows = new ArrayList<>();
      try (Stream<Path> files =
          Files.list(workspace.resolve(".tarn/lake/cabslake/live/" + output))) {
        for (Path file : files.toList()) {
          Files.readAllLines(file).forEach(line -> rows.add(Json.parse(line)));
        }
      }
      assertThat(rows)
          .isNotEmpty()
          .isSubsetOf(
              Files.readAllLines(live.resolve("test/" + output + ".json")).stream()
                  .map(Json::parse)
                  .toList());
    }
  }

  @Test
  void aJobWaitsUntilItCanReachItsHub() throws Exception {
    String entry =
        "  far: { kafka: '%s', user: $ConnectionString, password: { secret: far }, topic: near, certificate: %s }\n  near:\nallowHosts: [127.0.0.1]\n";
    shell.write(
        "tarn.yaml",
        Files.readString(workspace.resolve("tarn.yaml"))
            + entry.formatted(clients.kafka("bootstrapServers"), server.certificate()));
    shell.piping("mistaken", "secret", "set", "far");
    HubJob job =
        new HubJob(shell, "patient")
            .query("SELECT n INTO reached FROM far", "")
            .hub("Input", "far")
            .hub("Output", "reached");
    TestServer.await(
        () ->
            shell
                .tarn(
                    "stream", "start", workspace.resolve("patient").toString(), "--from", LONG_AGO)
                .out()
                .contains("signing in failed"));
    assertThat(job.status().path("state").asText()).isEqualTo("Degraded");
    shell.piping(clients.kafka("connectionString"), "secret", "set", "far");
    shell.piping("{\"n\":1}", "hub", "send", "near");
    job.awaitOutput(1);
    job.stop();
  }

  @Test
  void anotherWorkspaceUsesThisServerAsItsOwnKafkaOrEventHubs(@TempDir Path folder)
      throws Exception {
    try (Admin admin = Admin.create(clients.settings(Map.of()))) {
      admin.createTopics(List.of(new NewTopic("outside", 1, (short) 1))).all().get();
    }
    TestServer.await(() -> shell.tarn("hub", "tail", "outside", "--exit").code() == 0);
    Shell other = new Shell(folder, Map.of("TARN_SECRET_EH", clients.kafka("connectionString")));
    String hubs =
        """
        hubs:
          azure: { connectionString: { secret: eh }, topic: outside, certificate: %1$s }
          kafka: { kafka: "%2$s", user: $ConnectionString, password: { secret: eh }, topic: outside, certificate: %1$s }
          wrong: { kafka: "%2$s", user: me, password: hunter22, certificate: %1$s }
        """
            .formatted(server.certificate(), clients.kafka("bootstrapServers"));
    other.write("tarn.yaml", hubs);
    assertThat(other.piping("no", "hub", "send", "azure").err())
        .contains("allowHosts: [\"127.0.0.1\"]");
    assertThat(other.tarn("check").out()).contains("hub azure", "allowHosts");
    other.write("tarn.yaml", hubs + "allowHosts: [127.0.0.1]");
    assertThat(other.piping("hello", "hub", "send", "azure").code()).isZero();
    assertThat(other.tarn("hub", "tail", "kafka", "--exit").out()).isEqualTo("hello\n");
    assertThat(other.tarn("hub", "tail", "wrong").err())
        .contains("signing in failed")
        .doesNotContain("hunter22");
  }
}
