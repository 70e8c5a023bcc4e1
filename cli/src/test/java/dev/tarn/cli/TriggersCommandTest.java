package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class TriggersCommandTest {
  private Shell shell;

  @BeforeEach
  void makeWorkspace(@TempDir Path folder) {
    shell = new Shell(folder);
    shell.pipeline(
        "Job", Shell.setNote("Note", "@string(div(1, int(pipeline().parameters.text)))"));
    trigger(
        "Hourly",
        "TumblingWindowTrigger",
        "'frequency': 'Hour', 'maxConcurrency': 2, 'startTime': '2024-01-01T00:00:00Z', 'endTime': '2024-01-01T04:00:00Z'",
        "@formatDateTime(trigger().outputs.windowStartTime, `HH`)");
  }

  private void trigger(String name, String type, String settings, String text) {
    String json =
        """
        {'name': '%s', 'properties': {'type': '%s', 'typeProperties': {%s}, 'pipelines': [
          {'pipelineReference': {'referenceName': 'Job'}, 'parameters': {'text': '%s'}}]}}"""
            .formatted(name, type, settings, text);
    shell.write("trigger/" + name + ".json", json.replace('\'', '"').replace('`', '\''));
  }

  private List<String> states() {
    return shell.tarn("runs", "list", "--json").json().findValuesAsText("status");
  }

  @Test
  void listsStartsStopsAndLooksAhead() {
    assertThat(shell.tarn("triggers", "list").out())
        .containsSubsequence("Hourly", "Stopped", "Job");
    assertThat(shell.workspace().resolve(".tarn")).doesNotExist();
    assertThat(shell.tarn("triggers", "start", "hourly").err()).contains("tarn serve");
    assertThat(
            shell.tarn("triggers", "list", "--json").json().at("/triggers/0/runtimeState").asText())
        .isEqualTo("Started");
    shell.tarn("triggers", "stop", "hourly");
    assertThat(shell.tarn("triggers", "list").out()).contains("Stopped");
    assertThat(
            shell
                .tarn("triggers", "next", "Hourly", "--now", "2024-01-01T02:30:00Z", "--json")
                .json()
                .findValuesAsText("time"))
        .containsExactly("2024-01-01T03:00:00Z", "2024-01-01T04:00:00Z");
    assertThat(shell.tarn("triggers", "start", "Huorly").err()).contains("Did you mean 'Hourly'?");
  }

  @Test
  void aBackfillNeedsNoServerAndRepeatsOnlyWhatFailed() {
    Outcome first = shell.tarn("triggers", "backfill", "Hourly");
    assertThat(first.code()).isEqualTo(1);
    assertThat(first.out()).contains("3 Succeeded, 1 Failed");
    assertThat(shell.tarn("triggers", "runs", "Hourly").out())
        .containsSubsequence("Succeeded", "Failed", "Operation on target Note");
    String logged = "ADFTriggerRun | summarize count() by TriggerName, Status | sort by Status asc";
    assertThat(shell.tarn("kql", logged, "--format", "csv").out().lines().skip(1))
        .containsExactly("Hourly,Failed,1", "Hourly,Succeeded,3");

    shell.pipeline("Job", Shell.setNote("Note", "mended"));
    assertThat(shell.tarn("triggers", "backfill", "Hourly").code()).isZero();
    assertThat(states()).hasSize(5);
    assertThat(
            shell
                .tarn("triggers", "backfill", "Hourly", "--from", "2024-01-01T02:00:00Z", "--again")
                .out())
        .contains("2 Succeeded");
    assertThat(states()).hasSize(7);
  }

  @Test
  void aServerFiresOnAnEventAndQueuesTheRunsOfCommands() throws Exception {
    trigger("Orders", "CustomEventsTrigger", "'scope': '/topics/orders', 'events': ['Paid']", "1");
    shell.write(
        "event.json",
        "{'id': '1', 'subject': 's', 'eventType': 'Paid', 'eventTime': '2024-01-01'}"
            .replace('\'', '"'));
    String slow = "{'name': 'Slow', 'properties': {'concurrency': 1, 'activities': [%s]}}";
    shell.write("pipeline/Slow.json", slow.formatted(Shell.WAIT_AN_HOUR).replace('\'', '"'));
    shell.write(
        "tarn.yaml",
        "mounts: { 'C:\\data': . }\nlinkedServices: { raw: { account: raw } }\nstandIns: [{ activity: x, output: {} }]");
    FutureTask<Outcome> first = new FutureTask<>(() -> shell.tarn("run", "Slow"));
    FutureTask<Outcome> second = new FutureTask<>(() -> shell.tarn("run", "Slow"));
    try (TestServer unused = new TestServer(shell)) {
      shell.tarn("triggers", "start", "Orders");
      assertThat(
              shell
                  .tarn(
                      "triggers",
                      "publish",
                      "orders",
                      shell.workspace().resolve("event.json").toString())
                  .out())
          .contains("1 trigger run");
      TestServer.await(() -> states().equals(List.of("Succeeded")));
      new Thread(first).start();
      String id = shell.awaitActivity("Slow", "Pause");
      new Thread(second).start();
      TestServer.await(() -> states().equals(List.of("Queued", "InProgress", "Succeeded")));
      shell.tarn("runs", "cancel", id);
      assertThat(first.get().out()).contains("Cancelled");
      TestServer.await(() -> states().equals(List.of("InProgress", "Cancelled", "Succeeded")));
    }
    assertThat(second.get().code()).isEqualTo(1);
    assertThat(states()).containsExactly("Cancelled", "Cancelled", "Succeeded");
  }
}
