package dev.tarn.pipelines.history;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import dev.tarn.core.state.StateStore;
import dev.tarn.pipelines.run.ActivityInstance;
import dev.tarn.pipelines.run.EarlierRun;
import dev.tarn.pipelines.run.Reach;
import dev.tarn.pipelines.run.RerunFrom;
import dev.tarn.pipelines.run.RunError;
import dev.tarn.pipelines.run.RunEvent;
import dev.tarn.pipelines.run.RunListener;
import java.lang.ref.SoftReference;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every run that a home has seen, from this process or any other. */
public final class RunHistory {
  private interface Query<T> {
    T run(RunTables tables) throws SQLException;
  }

  private record Loaded(String runId, long lastEvent, RecordedRun run) {}

  /** The reason given for a run that someone asked to cancel. */
  public static final String CANCELLED = "The run was cancelled on request.";

  private static final int EVENTS_A_PAGE = 1_000;

  private final Home home;
  private final StateStore state;
  private volatile SoftReference<@Nullable Loaded> lastLoaded = new SoftReference<>(null);

  public RunHistory(Home home, StateStore state) {
    this.home = home;
    this.state = state;
  }

  /**
   * Records one run and its children.
   *
   * @param audience hears each event once it is on disk
   * @param cancellation fired when its events cannot be stored
   */
  public RunRecorder record(RunListener audience, Cancellation cancellation) {
    Lease lease = new Lease(home);
    return RunRecorder.start(state, lease.id(), lease::close, audience, cancellation);
  }

  /** Newest first: a pipeline's runs or, with no name, all runs that no other run started. */
  public List<RunSummary> list(@Nullable String pipeline, int limit) {
    return summaries(tables -> tables.newest(pipeline, limit));
  }

  /** Runs of every depth. */
  public Page<RunSummary> query(HistoryQuery query) {
    noteInterruptions();
    return read(tables -> tables.query(query));
  }

  /** The events of all runs that follow one, and happened since a time. They are read as needed. */
  public Stream<StoredEvent> eventsAfter(long sequence, Instant since) {
    if (!state.exists()) {
      return Stream.empty();
    }
    LongFunction<List<StoredEvent>> pageAfter =
        last -> read(tables -> tables.eventsAfter(last, since, EVENTS_A_PAGE));
    return Stream.iterate(
            pageAfter.apply(sequence),
            page -> !page.isEmpty(),
            page -> pageAfter.apply(page.get(page.size() - 1).sequence()))
        .flatMap(List::stream);
  }

  public Optional<RunSummary> get(String id) {
    String wanted = id.toLowerCase(Locale.ROOT);
    return summaries(tables -> tables.withId(wanted).stream().toList()).stream().findFirst();
  }

  /** Empty unless the run ended with one. */
  public Optional<RunError> errorOf(RunSummary run) {
    return run.message().isEmpty() ? Optional.empty() : read(tables -> tables.errorOf(run.runId()));
  }

  /** Deletes the runs that ended before then, a few at a time so that others can write between. */
  public void deleteEndedBefore(Instant limit) {
    noteInterruptions();
    int deleted;
    do {
      deleted = write(tables -> tables.deleteEndedBefore(limit));
    } while (deleted > 0);
  }

  /** What a rerun takes from a run, which must have ended. */
  public EarlierRun earlier(RunSummary run, RerunFrom from) {
    if (!run.state().isOver()) {
      throw TarnException.failed("Run " + run.runId() + " has not ended.")
          .withRemedy("Wait for it, or cancel it first.");
    }
    return EarlierRun.of(load(run).progress(), from);
  }

  /** The run with this id, or the only one whose id starts so. */
  public RunSummary find(String idPrefix) {
    String wanted = idPrefix.strip().toLowerCase(Locale.ROOT);
    List<RunSummary> matches =
        wanted.isEmpty() ? List.of() : summaries(tables -> tables.startingWith(wanted));
    if (matches.isEmpty()) {
      throw TarnException.configuration(
              "There is no run '" + idPrefix + "' in " + home.root() + ".")
          .withRemedy("`tarn runs list` shows the runs.");
    }
    if (matches.size() > 1) {
      throw TarnException.configuration("More than one run's id starts with '" + idPrefix + "'.")
          .withRemedy("Give more of the id.");
    }
    return matches.get(0);
  }

  /** Sends the stored events of a run and of the runs under it, oldest first. */
  public void replay(RunSummary run, RunListener listener) {
    read(
        tables -> {
          tables.replay(run.runId(), listener);
          return run;
        });
  }

  public RecordedRun load(RunSummary run) {
    Map<String, RecordedRun> family = new HashMap<>();
    replay(run, event -> fold(event, family));
    return requireNonNull(family.get(run.runId()));
  }

  /** A run without its children. The last one is kept, since a client reads it page by page. */
  public RecordedRun loadAlone(RunSummary run) {
    String id = run.runId();
    return read(
        tables -> {
          long lastEvent = tables.lastEventOf(id);
          Loaded loaded = lastLoaded.get();
          if (loaded == null || !loaded.runId.equals(id) || loaded.lastEvent != lastEvent) {
            Map<String, RecordedRun> family = new HashMap<>();
            tables.replayOwn(id, event -> fold(event, family));
            loaded = new Loaded(id, lastEvent, requireNonNull(family.get(id)));
            lastLoaded = new SoftReference<>(loaded);
          }
          return loaded.run;
        });
  }

  /** Asks the process that holds the run to cancel it, and returns without waiting. */
  public void requestCancel(RunSummary run, Reach reach) {
    if (run.state().isOver()) {
      throw TarnException.failed(
          "Run " + run.runId() + " has already ended: " + run.state().label() + ".");
    }
    write(tables -> tables.markCancelling(run.runId(), reach));
  }

  static void fold(RunEvent event, Map<String, RecordedRun> family) {
    if (!(event instanceof RunEvent.RunStarted started)) {
      requireNonNull(family.get(event.runId())).apply(event);
      return;
    }
    RecordedRun run = new RecordedRun(started);
    family.put(started.runId(), run);
    ActivityInstance caller = started.caller();
    if (caller != null && family.containsKey(caller.runId())) {
      family.get(caller.runId()).adopt(caller.activityRunId(), run);
    }
  }

  private List<RunSummary> summaries(Query<List<RunSummary>> query) {
    if (!state.exists()) {
      return List.of();
    }
    noteInterruptions();
    return read(query);
  }

  private void noteInterruptions() {
    for (String lease : read(RunTables::leasesOfUnfinishedRuns)) {
      if (Lease.reclaim(home, lease)) {
        write(tables -> tables.markInterrupted(lease));
      }
    }
  }

  private <T> T read(Query<T> query) {
    return state.read(HistorySchema.SCHEMA, transaction -> query.run(new RunTables(transaction)));
  }

  private int write(Query<Integer> update) {
    return state.write(HistorySchema.SCHEMA, transaction -> update.run(new RunTables(transaction)));
  }
}
