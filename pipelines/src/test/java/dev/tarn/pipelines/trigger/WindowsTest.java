package dev.tarn.pipelines.trigger;

import static dev.tarn.pipelines.Definitions.activity;
import static dev.tarn.pipelines.Definitions.fail;
import static dev.tarn.pipelines.Definitions.pause;
import static dev.tarn.pipelines.Definitions.when;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.concurrent.Cancellation;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WindowsTest {
  private static final String FAIL_AT_EIGHT =
      when("if", "@equals(pipeline().parameters.p, '08-09')", fail("no"));

  @RegisterExtension final Host host = new Host();

  /** Hourly from 07:00, so that three windows are due. */
  private void windows(String name, String pipeline, String more) {
    host.trigger(
        name,
        "TumblingWindowTrigger",
        "`frequency`: `Hour`, `interval`: 1, `startTime`: `2024-03-15T07:00:00Z`, " + more,
        pipeline,
        "@{formatDateTime(trigger().outputs.windowStartTime, 'HH')}-@{formatDateTime(trigger().outputs.windowEndTime, 'HH')}");
  }

  private List<String> states(String trigger) {
    return host.triggerRuns().stream()
        .filter(run -> run.trigger().equals(trigger))
        .map(run -> run.state().label())
        .toList();
  }

  @Test
  void backfillsOldestFirstAndHonoursTheDelayAndTheEnd() {
    host.pipeline("job");
    windows(
        "w", "job", "`maxConcurrency`: 1, `delay`: `00:45:00`, `endTime`: `2024-03-15T11:00:00Z`");
    host.settle();
    assertThat(host.values()).containsExactly("07-08", "08-09");
    host.stop();
    host.clock.advance(Duration.ofDays(1));
    host.settle();
    assertThat(host.values()).containsExactly("07-08", "08-09", "09-10", "10-11");
  }

  @Test
  void runsNoMoreAtOnceThanItsConcurrency() {
    host.pipeline("job", pause("wait", 60));
    windows("w", "job", "`maxConcurrency`: 2");
    host.until(() -> host.clock.waits().size() == 2);
    assertThat(host.values()).containsExactly("07-08", "08-09");
    host.clock.advance(Duration.ofMinutes(1));
    host.until(() -> host.runs().size() == 3);
  }

  @Test
  void triesAFailedWindowAgainAfterTheInterval() {
    host.pipeline("job", FAIL_AT_EIGHT);
    windows(
        "w", "job", "`maxConcurrency`: 1, `retryPolicy`: {`count`: 1, `intervalInSeconds`: 60}");
    host.settle();
    host.clock.advance(Duration.ofSeconds(59));
    host.settle();
    assertThat(host.values()).containsExactly("07-08", "08-09");
    host.clock.advance(Duration.ofSeconds(1));
    host.settle();
    assertThat(host.values()).containsExactly("07-08", "08-09", "08-09", "09-10");
    assertThat(states("w")).containsExactly("Succeeded", "Failed", "Succeeded");
  }

  @Test
  void aSelfDependencyHoldsLaterWindowsUntilTheFailedOneIsRerun() {
    host.pipeline("job", FAIL_AT_EIGHT);
    windows(
        "w",
        "job",
        "`maxConcurrency`: 50, `dependsOn`: [{`type`: `SelfDependencyTumblingWindowTriggerReference`, `offset`: `-01:00:00`}]");
    host.settle();
    assertThat(states("w")).containsExactly("Succeeded", "Failed", "WaitingOnDependency");

    host.pipeline("job");
    host.orchestrator().reload(host.workspace.services());
    host.triggers().rerunWindow("w", host.triggerRuns().get(1).id());
    host.settle();
    assertThat(host.values()).containsExactly("07-08", "08-09", "08-09", "09-10");
  }

  @Test
  void waitsForEveryUpstreamWindowInItsSpanForSevenDays() {
    host.pipeline("first", FAIL_AT_EIGHT);
    host.pipeline("second");
    String end = "`maxConcurrency`: 5, `endTime`: `2024-03-15T11:00:00Z`";
    windows("up", "first", end);
    windows(
        "down",
        "second",
        end
            + ", `dependsOn`: [{`type`: `TumblingWindowTriggerDependencyReference`, `offset`: `-01:00:00`,"
            + " `size`: `02:00:00`, `referenceTrigger`: {`referenceName`: `UP`}}]");
    host.settle();
    assertThat(states("down"))
        .containsExactly("Succeeded", "WaitingOnDependency", "WaitingOnDependency");
    host.triggers().cancelWindow("down", host.triggerRuns().get(2).id());
    host.clock.advance(Duration.ofDays(7).plusSeconds(1));
    host.settle();
    assertThat(states("down")).containsExactly("Succeeded", "Failed", "Cancelled", "Succeeded");
  }

  @Test
  void aCycleIsRefusedUnlessItLeadsToAnEarlierWindow() {
    host.pipeline("job");
    String waiting =
        "`maxConcurrency`: 1, `dependsOn`: [{`type`: `TumblingWindowTriggerDependencyReference`,"
            + " `referenceTrigger`: {`referenceName`: `%s`}, `offset`: `%s`}]";
    windows("a", "job", waiting.formatted("b", "00:00:00"));
    windows("b", "job", waiting.formatted("c", "00:00:00"));
    windows("c", "job", waiting.formatted("A", "-00:30:00"));
    assertThat(host.workspace.check().stream().flatMap(it -> it.findings().stream()))
        .hasSize(3)
        .anyMatch(it -> it.message().contains("b -> c -> a -> b form a cycle"));

    windows("c", "job", waiting.formatted("A", "-01:00:00"));
    host.settle();
    assertThat(states("a")).containsExactly("Succeeded", "Succeeded", "Succeeded");
  }

  @Test
  void aCancelledWindowIsNotTriedAgain() {
    host.pipeline("job", pause("wait", 60));
    windows(
        "w",
        "job",
        "`maxConcurrency`: 1, `retryPolicy`: {`count`: 3}, `endTime`: `2024-03-15T08:00:00Z`");
    host.until(() -> !host.clock.waits().isEmpty());
    host.triggers().cancelWindow("w", host.triggerRuns().get(0).id());
    host.until(() -> states("w").equals(List.of("Cancelled")));
    assertThat(host.states()).containsExactly("Cancelled");
  }

  @Test
  void windowsThatABackfillRanAreNotFiredAgain() {
    host.pipeline("job");
    windows("w", "job", "`maxConcurrency`: 1");
    host.triggers().stop("w");
    Optional<Instant> eight = Optional.of(Instant.parse("2024-03-15T08:00:00Z"));
    Backfill backfill =
        host.triggers().backfill("w", eight, eight.map(it -> it.plusSeconds(3600)), false);
    assertThat(backfill.await(counts -> {}, new Cancellation()))
        .isEqualTo(Map.of(TriggerRun.State.SUCCEEDED, 1));
    host.triggers().start("w");
    host.settle();
    assertThat(host.values()).containsExactly("08-09", "07-08", "09-10");
  }

  @Test
  void losesNoWindowWhileItsPipelineCannotRun() {
    host.pipeline("job", activity("x", "Teleport", ""));
    windows("w", "job", "`maxConcurrency`: 1");
    host.settle();
    host.settle();
    assertThat(host.notices).singleElement().asString().contains("'w' cannot fire", "Teleport");
    host.pipeline("job");
    host.orchestrator().reload(host.workspace.services());
    host.settle();
    assertThat(host.values()).containsExactly("07-08", "08-09", "09-10");
  }

  @Test
  void anEarlierStartAddsOnlyTheNewWindows() {
    host.pipeline("job");
    for (String start : List.of("09", "08")) {
      host.trigger(
          "w",
          "TumblingWindowTrigger",
          "`frequency`: `Hour`, `maxConcurrency`: 1, `startTime`: `2024-03-15T"
              + start
              + ":00:00Z`",
          "job",
          "@formatDateTime(trigger().outputs.windowStartTime, 'HH')");
      host.settle();
      host.stop();
    }
    assertThat(host.values()).containsExactly("09", "08");
  }
}
