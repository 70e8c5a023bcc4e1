package dev.tarn.pipelines.scaffold;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.error.TarnException;
import dev.tarn.pipelines.testing.run.TestWorld;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One trial run of a draft, and what it has found out. */
final class Round {
  private static final int MOST_PASSES = 100;

  private final Draft draft;
  private final TestWorld world;
  private final Cancellation cancellation;
  private final Set<String> writtenTables = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Set<String> writtenFiles = new TreeSet<>();
  private final AtomicInteger outdatings = new AtomicInteger();
  private final Map<String, Integer> passes = new ConcurrentHashMap<>();
  private volatile @Nullable String endlessLoop;
  private volatile boolean hasAdded;

  Round(Draft draft, TestWorld world, Cancellation cancellation) {
    this.draft = draft;
    this.world = world;
    this.cancellation = cancellation;
  }

  Draft draft() {
    return draft;
  }

  TestWorld world() {
    return world;
  }

  Cancellation cancellation() {
    return cancellation;
  }

  Set<String> writtenTables() {
    return writtenTables;
  }

  Set<String> writtenFiles() {
    return writtenFiles;
  }

  /** Notes that the draft has gained something that this run has too. */
  void added() {
    hasAdded = true;
  }

  /** Notes that the draft has changed in a way that only a new run can take up. */
  void outdate() {
    hasAdded = true;
    outdatings.incrementAndGet();
  }

  int outdatings() {
    return outdatings.get();
  }

  void stopIfOutdated() {
    if (outdatings() > 0) {
      cancellation.cancel("The draft has changed.");
      throw TarnException.cancelled("The draft has changed.");
    }
  }

  /**
   * Stops the run if an activity of an Until runs so often that the samples cannot be ending it.
   */
  void countPass(String loop, String activity) {
    if (passes.merge(loop + "/" + activity, 1, Integer::sum) > MOST_PASSES) {
      String fault =
          "The loop '%s' did not end in %d passes. Give it a list of replies or stand-ins whose last one ends it."
              .formatted(loop, MOST_PASSES);
      endlessLoop = fault;
      cancellation.cancel(fault);
      throw TarnException.cancelled(fault);
    }
  }

  Optional<String> endlessLoop() {
    return Optional.ofNullable(endlessLoop);
  }

  /** Whether it ran just as the written test will. */
  boolean isFaithful() {
    return !hasAdded;
  }
}
