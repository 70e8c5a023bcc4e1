package dev.tarn.pipelines.history;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.state.StateStore;
import dev.tarn.core.state.Transaction;
import dev.tarn.pipelines.run.Reach;
import dev.tarn.pipelines.run.RunEvent;
import dev.tarn.pipelines.run.RunListener;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Appends a run's events to the history on a thread of its own, all that are waiting in one commit.
 * An event is passed on to the audience only once it is on disk, so whatever a user has seen
 * survives a crash. It also watches for a request to cancel from another process.
 */
public final class RunRecorder implements RunListener, AutoCloseable {
  /** Something to store in the same order as events. */
  interface Write {
    void apply(Transaction transaction) throws SQLException;
  }

  /** At least one of the two is present. */
  private record Entry(@Nullable RunEvent event, @Nullable Write write) {}

  private static final int MOST_WAITING = 4096;
  private static final Duration CANCEL_POLL = Duration.ofMillis(200);
  private static final String NOT_STORED = "The run's history could not be stored.";

  private final StateStore state;
  private final String lease;
  private final Registration onClose;
  private final RunListener audience;
  private final Cancellation cancellation;
  private final Thread writer = Daemons.unstarted("tarn-history", this::writeUntilClosed);

  private final Map<String, Function<Reach, Cancellation>> inProgress = new ConcurrentHashMap<>();

  private List<Entry> waiting = new ArrayList<>();
  private long enqueued;
  private long stored;
  private boolean closing;
  private boolean stopped;
  private @Nullable RuntimeException failure;

  private RunRecorder(
      StateStore state,
      String lease,
      Registration onClose,
      RunListener audience,
      Cancellation cancellation) {
    this.state = state;
    this.lease = lease;
    this.onClose = onClose;
    this.audience = audience;
    this.cancellation = cancellation;
  }

  static RunRecorder start(
      StateStore state,
      String lease,
      Registration onClose,
      RunListener audience,
      Cancellation cancellation) {
    RunRecorder recorder = new RunRecorder(state, lease, onClose, audience, cancellation);
    recorder.writer.start();
    return recorder;
  }

  /** Returns at once, except that no work begins before the run's first event is on disk. */
  @Override
  public void on(RunEvent event) {
    Write write =
        event instanceof RunEvent.ActivityProgressed
            ? null
            : transaction -> new RunTables(transaction).append(event, lease);
    enqueue(new Entry(event, write));
    if (event instanceof RunEvent.RunStarted started && started.caller() == null) {
      flush();
    }
  }

  @Override
  public Registration mayCancel(String runId, Function<Reach, Cancellation> tokens) {
    inProgress.put(runId, tokens);
    // A request from before a crash must stop the run before it does any more.
    askedToken(runId, tokens).ifPresent(token -> token.cancel(RunHistory.CANCELLED));
    return () -> inProgress.remove(runId);
  }

  void write(Write write) {
    enqueue(new Entry(null, write));
  }

  @Override
  public void flush() {
    if (!awaitStored()) {
      cancellation.cancel(NOT_STORED);
    }
  }

  private synchronized boolean awaitStored() {
    long wanted = enqueued;
    await(() -> stopped || stored >= wanted);
    return stored >= wanted;
  }

  private void enqueue(Entry entry) {
    if (!offer(entry)) {
      cancellation.cancel(NOT_STORED);
    }
  }

  /** Waits until every event is on disk, and throws if one could not be stored. */
  @Override
  public synchronized void close() {
    closing = true;
    notifyAll();
    await(() -> stopped);
    onClose.close();
    if (failure != null) {
      throw failure;
    }
  }

  private synchronized boolean offer(Entry entry) {
    if (!stopped) {
      waiting.add(entry);
      enqueued++;
      if (waiting.size() == 1) {
        notifyAll();
      }
      await(() -> stopped || waiting.size() < MOST_WAITING);
    }
    return !stopped;
  }

  private void writeUntilClosed() {
    RuntimeException cause = null;
    try {
      writeBatches();
    } catch (RuntimeException e) {
      cause = e;
    } catch (InterruptedException | OutOfMemoryError e) {
      cause = new IllegalStateException("The history's writer stopped.", e);
    } finally {
      stop(cause);
    }
  }

  private void writeBatches() throws InterruptedException {
    long nextPoll = System.nanoTime() + CANCEL_POLL.toNanos();
    for (List<Entry> batch = take(); batch != null; batch = take()) {
      store(batch);
      if (System.nanoTime() - nextPoll >= 0) {
        cancelIfAsked();
        nextPoll = System.nanoTime() + CANCEL_POLL.toNanos();
      }
    }
  }

  /** Empty if nothing came for a while; null when nothing more will come. */
  @SuppressWarnings("WaitNotInLoop") // The caller loops, and an early return is harmless.
  private synchronized @Nullable List<Entry> take() throws InterruptedException {
    if (waiting.isEmpty()) {
      if (closing) {
        return null;
      }
      wait(CANCEL_POLL.toMillis());
    }
    List<Entry> batch = waiting;
    waiting = new ArrayList<>();
    notifyAll();
    return batch;
  }

  private void store(List<Entry> batch) {
    List<Write> writes = batch.stream().map(Entry::write).filter(Objects::nonNull).toList();
    if (!writes.isEmpty()) {
      state.write(HistorySchema.SCHEMA, transaction -> applyAll(writes, transaction));
    }
    noteStored(batch.size());
    batch.stream().map(Entry::event).filter(Objects::nonNull).forEach(audience::on);
  }

  private static int applyAll(List<Write> writes, Transaction transaction) throws SQLException {
    for (Write write : writes) {
      write.apply(transaction);
    }
    return writes.size();
  }

  private synchronized void noteStored(int count) {
    stored += count;
    notifyAll();
  }

  private void cancelIfAsked() {
    // Cancelling can send events, and this thread must stay free to take them.
    inProgress.forEach(
        (runId, tokens) ->
            askedToken(runId, tokens)
                .ifPresent(
                    token ->
                        new Thread(() -> token.cancel(RunHistory.CANCELLED), "tarn-cancel")
                            .start()));
  }

  private Optional<Cancellation> askedToken(String runId, Function<Reach, Cancellation> tokens) {
    return state
        .read(HistorySchema.SCHEMA, transaction -> new RunTables(transaction).cancelling(runId))
        .map(tokens)
        .filter(token -> !token.isCancelled());
  }

  private synchronized void stop(@Nullable RuntimeException cause) {
    failure = cause;
    stopped = true;
    notifyAll();
  }

  // An interrupt must not lose an event, so it is kept for the caller to see afterwards.
  private synchronized void await(BooleanSupplier condition) {
    boolean interrupted = false;
    while (!condition.getAsBoolean()) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
