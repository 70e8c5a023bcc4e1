package dev.tarn.bench.growth;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;

/** Fills in many windows, and looks at a trigger that has had them. */
final class TriggerJobs {
  private static final Instant START = Instant.parse("2020-01-01T00:00:00Z");

  private TriggerJobs() {}

  static void define(Factory factory) throws IOException {
    factory.define(
        "trigger",
        "Hourly",
        """
        `type`:`TumblingWindowTrigger`,`pipeline`:{`pipelineReference`:{`referenceName`:`Short`}},
        `typeProperties`:{`frequency`:`Hour`,`interval`:1,`maxConcurrency`:10,`startTime`:`%s`}"""
            .formatted(START));
  }

  static void measure(Growth growth, Client client) throws Exception {
    AtomicInteger done = new AtomicInteger();
    growth.compare(
        100,
        "windows",
        round -> {
          String from = hour(done.get());
          String to = hour(done.addAndGet(round.size));
          round.once(
              "triggers backfill",
              () -> client.tarn("triggers", "backfill", "Hourly", "--from", from, "--to", to));
          round.flat("triggers list", () -> client.tarn("triggers", "list").has("Hourly"));
          round.flat(
              "triggers runs", () -> client.tarn("triggers", "runs", "Hourly").has("Succeeded"));
          round.linear(
              "triggers next",
              () -> client.tarn("triggers", "next", "Hourly", "-n", Integer.toString(round.size)));
        });
  }

  private static String hour(int number) {
    return START.plus(Duration.ofHours(number)).toString();
  }
}
