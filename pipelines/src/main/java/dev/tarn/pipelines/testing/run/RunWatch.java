package dev.tarn.pipelines.testing.run;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.pipelines.run.ActivityResult;
import dev.tarn.pipelines.run.RunEvent;
import dev.tarn.pipelines.run.RunListener;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Notes what a run's result does not say, and stops a loop that would fill the memory. */
final class RunWatch implements RunListener {
  private static final int MOST_ACTIVITY_RUNS = 250_000;

  private final Cancellation cancellation;
  private final Map<String, Integer> retries = new HashMap<>();
  private final Optional<RunListener> audience;
  private int finished;
  private @Nullable String refusal;

  RunWatch(Cancellation cancellation) {
    this(cancellation, Optional.empty());
  }

  RunWatch(Cancellation cancellation, Optional<RunListener> audience) {
    this.audience = audience;
    this.cancellation = cancellation;
  }

  @Override
  public void on(RunEvent event) {
    audience.ifPresent(it -> it.on(event));
    if (event instanceof RunEvent.ActivityRetrying retry) {
      retries.merge(retry.activity().activityRunId(), 1, Integer::sum);
    } else if (event instanceof RunEvent.ActivityFinished last
        && ++finished == MOST_ACTIVITY_RUNS) {
      cancellation.cancel(
          "The test was stopped after %,d activity runs, at '%s'. Does a loop never end?"
              .formatted(MOST_ACTIVITY_RUNS, last.activity().name()));
    }
  }

  @Override
  public void refused(String message) {
    if (refusal == null) {
      refusal = message;
    }
  }

  /** Whether a person watches the run, and so may ask for its history afterwards. */
  boolean hasAudience() {
    return audience.isPresent();
  }

  Optional<String> refusal() {
    return Optional.ofNullable(refusal);
  }

  int attempts(ActivityResult result) {
    return 1 + retries.getOrDefault(result.activity().activityRunId(), 0);
  }
}
