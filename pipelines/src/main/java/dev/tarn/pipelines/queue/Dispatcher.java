package dev.tarn.pipelines.queue;

import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.FullDisk;
import dev.tarn.core.home.Home;
import dev.tarn.core.state.StateStore;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.history.DurableRuns;
import dev.tarn.pipelines.history.Lease;
import dev.tarn.pipelines.history.RunHistory;
import dev.tarn.pipelines.run.PipelineRunner;
import dev.tarn.pipelines.run.Reach;
import dev.tarn.pipelines.run.RunListener;
import dev.tarn.pipelines.run.RunResult;
import dev.tarn.pipelines.run.Slots;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Starts this process's queued runs, oldest first, as their pipelines have room. */
final class Dispatcher implements AutoCloseable {
  /** A command that waits for a run and shows it. It brings its own clock and secrets. */
  record Watcher(
      PipelineRunner runner, RunListener audience, CompletableFuture<RunResult> result) {}

  private static final int MOST_ACTIVE = 100;
  private static final long ROOM_TO_RESUME = 1 << 20;
  private static final Duration LONGEST_WAIT_TO_STOP = Duration.ofSeconds(30);

  private final Home home;
  private final StateStore state;
  private final RunHistory history;
  private final DurableRuns durable;
  private final Lazy<Lease> lease;
  private final Supplier<PipelineRunner> runner;
  private final Departures departures;
  private final Runnable onEnd;
  private final Consumer<String> notices;
  private final Executor tracked;
  private final Pulse pulse;
  private final Slots slots;
  private final Map<String, QueuedRun> active = new ConcurrentHashMap<>();
  private final Set<String> waitingForRoom = ConcurrentHashMap.newKeySet();
  private final Map<String, Watcher> watchers = new ConcurrentHashMap<>();
  private final ExecutorService threads =
      Executors.newCachedThreadPool(task -> new Thread(task, "tarn-run"));
  private final Semaphore successorsTurn = new Semaphore(1);
  private boolean isClosed;

  Dispatcher(
      Services services,
      StateStore state,
      Lazy<Lease> lease,
      Supplier<PipelineRunner> runner,
      Runnable onEnd,
      Consumer<String> notices) {
    this.home = services.home();
    this.state = state;
    this.history = new RunHistory(services.home(), state);
    this.durable = new DurableRuns(state, services.vault());
    this.lease = lease;
    this.runner = runner;
    this.departures = new Departures(services.home(), state, services.vault(), services.clock());
    this.tracked = services.clock().tracking(threads);
    this.onEnd = onEnd;
    this.notices = notices;
    this.pulse = new Pulse("tarn-queue", Duration.ofSeconds(1), this::resumeAndDispatch, notices);
    this.slots = new Slots(pulse::nudge);
  }

  /** Starts what it can on this thread, so that a virtual clock cannot move on in between. */
  void nudge() {
    pulse.start();
    try {
      dispatch();
    } catch (TarnException toldByThePulse) {
      pulse.nudge();
    }
  }

  Registration watch(String runId, Watcher watcher) {
    watchers.put(runId, watcher);
    return () -> watchers.remove(runId);
  }

  /** Stops the run if it is in progress here, and otherwise ends it where it stands. */
  void cancel(String runId, Reach reach) {
    QueuedRun run;
    synchronized (this) {
      run = active.get(runId);
      if (run == null) {
        abandon(runId, TarnException.cancelled(RunHistory.CANCELLED));
        return;
      }
    }
    // One that is to stop alone finds that in the history.
    if (reach == Reach.WITH_CHILDREN) {
      run.cancel();
    }
  }

  @Override
  public void close() {
    pulse.close();
    synchronized (this) {
      isClosed = true;
    }
    active.values().forEach(QueuedRun::suspend);
    threads.shutdown();
    try {
      threads.awaitTermination(LONGEST_WAIT_TO_STOP.toSeconds(), TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    TarnException stopped =
        TarnException.failed("The server has stopped.")
            .withRemedy("The run goes on when it starts again.");
    watchers.values().forEach(watcher -> watcher.result().completeExceptionally(stopped));
  }

  private void resumeAndDispatch() {
    if (!waitingForRoom.isEmpty() && FullDisk.hasRoom(home.root(), ROOM_TO_RESUME)) {
      for (String runId : List.copyOf(waitingForRoom)) {
        waitingForRoom.remove(runId);
        active.remove(runId);
      }
    }
    dispatch();
  }

  private synchronized void dispatch() {
    String holder = lease.get().id();
    // Runs leave the table before they leave this map, so a row that is not in the copy is waiting.
    Set<String> started = new HashSet<>(active.keySet());
    if (isClosed || started.size() >= MOST_ACTIVE) {
      return;
    }
    for (String pipeline :
        state.read(QueueTable.SCHEMA, it -> new QueueTable(it).pipelines(holder))) {
      PipelineRunner current = runner.get();
      int limit = concurrency(current, pipeline);
      int wanted = Math.min(limit, MOST_ACTIVE) + started.size();
      for (QueueTable.Entry entry :
          state.read(
              QueueTable.SCHEMA, it -> new QueueTable(it).oldest(holder, pipeline, wanted))) {
        if (!started.contains(entry.runId()) && !tryStart(entry, current, limit)) {
          break;
        }
      }
    }
  }

  // One that can no longer run is started all the same, and fails with the reason.
  private static int concurrency(PipelineRunner runner, String pipeline) {
    try {
      return runner.pipeline(pipeline).concurrency();
    } catch (TarnException cannotRun) {
      return 1;
    }
  }

  private boolean tryStart(QueueTable.Entry entry, PipelineRunner current, int limit) {
    Optional<Registration> slot =
        active.size() < MOST_ACTIVE ? slots.tryTake(entry.pipeline(), limit) : Optional.empty();
    if (slot.isEmpty()) {
      return false;
    }
    Watcher watcher = watchers.get(entry.runId());
    QueuedRun run =
        new QueuedRun(entry, history, durable, watcher == null ? event -> {} : watcher.audience());
    active.put(entry.runId(), run);
    PipelineRunner chosen = watcher == null ? current : watcher.runner();
    tracked.execute(
        () -> work(entry.runId(), () -> complete(entry.runId(), run, chosen, slot.get())));
    return true;
  }

  // A run whose end cannot be stored stays marked as active, or it would be started over and over.
  private void work(String runId, Runnable completion) {
    try {
      completion.run();
      active.remove(runId);
      startSuccessors();
    } catch (TarnException unstored) {
      boolean lacksRoom = FullDisk.caused(unstored);
      String when = lacksRoom ? "when the disk has room" : "at the next start";
      notices.accept("Run %s goes on %s: %s".formatted(runId, when, unstored.getMessage()));
      if (lacksRoom) {
        waitingForRoom.add(runId);
      }
      tell(runId, watched -> watched.completeExceptionally(unstored));
    }
  }

  // One finished run at a time does this, or their threads would pile up waiting to.
  private void startSuccessors() {
    if (!successorsTurn.tryAcquire()) {
      pulse.nudge();
      return;
    }
    try {
      nudge();
    } finally {
      successorsTurn.release();
    }
  }

  private void complete(String runId, QueuedRun run, PipelineRunner current, Registration slot) {
    try (slot) {
      RunResult result = run.execute(current, slots, slot);
      if (!run.isSuspended()) {
        if (run.isResumed()) {
          departures.releaseResumed(runId);
        } else {
          departures.release(runId);
        }
        tell(runId, watched -> watched.complete(result));
      }
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
      if (e instanceof TarnException unstored && FullDisk.caused(e)) {
        throw unstored;
      }
      if (!run.isSuspended()) {
        abandon(
            runId,
            e instanceof TarnException known
                ? known
                : TarnException.failed("Tarn met a fault of its own: " + e));
      }
    }
  }

  private void abandon(String runId, TarnException cause) {
    departures.abandon(runId, cause);
    tell(runId, watched -> watched.completeExceptionally(cause));
  }

  private void tell(String runId, Consumer<CompletableFuture<RunResult>> outcome) {
    Optional.ofNullable(watchers.get(runId)).map(Watcher::result).ifPresent(outcome);
    onEnd.run();
  }
}
