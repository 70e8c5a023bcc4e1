package dev.tarn.cli.display;

import dev.tarn.pipelines.run.ActivityResult;
import dev.tarn.pipelines.run.RunEvent;
import dev.tarn.pipelines.run.Status;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One line of a run's tree: an activity, with all of its passes through loops added together. */
final class Branch {
  private static final Duration BAR_APPEARS_AFTER = Duration.ofSeconds(1);
  private static final int BAR_WIDTH = 16;

  private final String name;
  private final String path;
  private final Map<String, Branch> children = new LinkedHashMap<>();
  private final Map<String, Instant> runningSince = new HashMap<>();
  private final Map<String, RunEvent.ActivityProgressed> progress = new HashMap<>();
  private final Map<Status, Long> ended = new EnumMap<>(Status.class);
  private Moved moved = Moved.NOTHING;
  private Instant first = Instant.MAX;
  private Instant last = Instant.MIN;
  private long retries;
  private String origin = "";

  Branch(String name, String path) {
    this.name = name;
    this.path = path;
  }

  String name() {
    return name;
  }

  /** Its name after the names of the activities around it. */
  String path() {
    return path;
  }

  Branch child(String childName) {
    return children.computeIfAbsent(
        childName, key -> new Branch(key, path.isEmpty() ? key : path + " > " + key));
  }

  List<Branch> children() {
    return List.copyOf(children.values());
  }

  boolean isRunning() {
    return !runningSince.isEmpty();
  }

  long passes() {
    return runningSince.size() + ended.values().stream().mapToLong(Long::longValue).sum();
  }

  void apply(RunEvent.ActivityEvent event) {
    String id = event.activity().activityRunId();
    if (event instanceof RunEvent.ActivityStarted) {
      runningSince.put(id, event.at());
      cover(event.at(), event.at());
    } else if (event instanceof RunEvent.ActivityProgressed progressed
        && runningSince.containsKey(id)) {
      progress.put(id, progressed);
    } else if (event instanceof RunEvent.ActivityRetrying) {
      retries++;
      progress.remove(id);
    } else if (event instanceof RunEvent.ActivityFinished finished) {
      runningSince.remove(id);
      progress.remove(id);
      finish(finished.result());
    }
  }

  /** The outcome that matters most among its passes, or null while any is unfinished. */
  @Nullable Status status() {
    if (isRunning()) {
      return null;
    }
    for (Status status :
        List.of(Status.FAILED, Status.CANCELLED, Status.SUCCEEDED, Status.INACTIVE)) {
      if (ended.containsKey(status)) {
        return status;
      }
    }
    return Status.SKIPPED;
  }

  /** From the start of its first pass to the end of its last. */
  String time(Instant now) {
    return first.isAfter(last) ? "" : Figures.duration(first, isRunning() ? now : last);
  }

  /**
   * @param unfinished the word for a pass that has not ended
   */
  String detail(Instant now, String unfinished) {
    List<String> parts = new ArrayList<>();
    if (passes() > 1) {
      ended.forEach((status, count) -> parts.add(Figures.count(count) + " " + word(status)));
      if (isRunning()) {
        parts.add(runningSince.size() + " " + unfinished);
      }
    } else if (!ended.containsKey(Status.SUCCEEDED)) {
      parts.add(isRunning() ? unfinished : word(ended.keySet().iterator().next()));
    }
    parts.addAll(movedSoFar().describe());
    if (retries > 0) {
      parts.add(retries == 1 ? "1 retry" : Figures.count(retries) + " retries");
    }
    if (!origin.isEmpty()) {
      parts.add(origin);
    }
    String bar = bar(now);
    if (!bar.isEmpty() && passes() == 1) {
      parts.remove(unfinished);
    }
    return bar + String.join(", ", parts);
  }

  static String word(Status status) {
    return status.label().toLowerCase(Locale.ROOT);
  }

  static String describe(ActivityResult.Origin origin) {
    return switch (origin) {
      case THIS_RUN -> "";
      case STAND_IN -> "stand-in";
      case EARLIER_RUN -> "from the earlier run";
    };
  }

  private void finish(ActivityResult result) {
    ended.merge(result.status(), 1L, Long::sum);
    moved = moved.plus(Moved.by(result));
    if (result.origin() != ActivityResult.Origin.THIS_RUN) {
      origin = describe(result.origin());
    } else if (result.status() != Status.SKIPPED && result.status() != Status.INACTIVE) {
      cover(result.start(), result.end());
    }
  }

  private void cover(Instant start, Instant end) {
    first = start.isBefore(first) ? start : first;
    last = end.isAfter(last) ? end : last;
  }

  private Moved movedSoFar() {
    return progress.values().stream()
        .map(pass -> new Moved(pass.rows(), 0, pass.bytes(), 0))
        .reduce(moved, Moved::plus);
  }

  private String bar(Instant now) {
    long done = 0;
    long total = 0;
    for (RunEvent.ActivityProgressed pass : progress.values()) {
      Instant since = runningSince.getOrDefault(pass.activity().activityRunId(), now);
      if (since.plus(BAR_APPEARS_AFTER).isBefore(now)) {
        done += Math.min(pass.bytes(), pass.totalBytes());
        total += pass.totalBytes();
      }
    }
    if (total == 0) {
      return "";
    }
    int filled = (int) (done * BAR_WIDTH / total);
    return "█".repeat(filled) + "░".repeat(BAR_WIDTH - filled) + " " + done * 100 / total + "% ";
  }
}
