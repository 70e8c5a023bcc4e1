package dev.tarn.pipelines.history;

import dev.tarn.core.document.Json;
import dev.tarn.core.state.Transaction;
import dev.tarn.pipelines.history.RunSummary.State;
import dev.tarn.pipelines.run.ActivityInstance;
import dev.tarn.pipelines.run.Reach;
import dev.tarn.pipelines.run.RunError;
import dev.tarn.pipelines.run.RunEvent;
import dev.tarn.pipelines.run.RunListener;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The history's SQL. {@code run_events} is only ever appended to; {@code runs} is an index over it
 * that also says which process holds each run.
 */
record RunTables(Transaction transaction) {
  /** The lease of a run that outlives its process, because the queue holds it. */
  static final String DURABLE = "";

  private static final String SUMMARY =
      "*, NOT EXISTS (SELECT 1 FROM runs later WHERE later.group_id = runs.group_id AND later.number > runs.number) AS latest";
  private static final String SUMMARIES = "SELECT " + SUMMARY + " FROM runs ";
  private static final QueryTable<RunSummary> QUERIES =
      new QueryTable<>(
          "(" + SUMMARIES + ")",
          "coalesce(ended, started)",
          Map.of(
              HistoryQuery.Field.PIPELINE_NAME, "pipeline",
              HistoryQuery.Field.STATUS, "state",
              HistoryQuery.Field.RUN_START, "started",
              HistoryQuery.Field.RUN_END, "coalesce(ended, 0)",
              HistoryQuery.Field.RUN_GROUP_ID, "group_id",
              HistoryQuery.Field.LATEST_ONLY, "latest",
              HistoryQuery.Field.TRIGGERED_BY_NAME, "invoker_name",
              HistoryQuery.Field.TRIGGERED_BY_TYPE, "invoker_type"),
          RunTables::readSummary);

  void append(RunEvent event, String lease) throws SQLException {
    long at = event.at().toEpochMilli();
    if (event instanceof RunEvent.RunStarted started) {
      ActivityInstance caller = started.caller();
      transaction.update(
          """
          INSERT INTO runs (id, parent, pipeline, state, started, lease, group_id, invoker_type,
            invoker_name, invoker_id, parameters)
          VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
          """,
          started.runId(),
          caller == null ? null : caller.runId(),
          started.pipeline(),
          State.IN_PROGRESS.label(),
          at,
          lease,
          started.groupId(),
          started.invoker().type(),
          started.invoker().name(),
          started.invoker().id(),
          Json.write(started.parameters()));
    } else if (event instanceof RunEvent.RunFinished finished) {
      RunError error = finished.result().error();
      transaction.update(
          "UPDATE runs SET state = ?, ended = ?, message = ? WHERE id = ?",
          State.of(finished.result().status()).label(),
          at,
          error == null ? "" : error.message(),
          event.runId());
    }
    transaction.update(
        "INSERT INTO run_events (run, at, body) VALUES ((SELECT number FROM runs WHERE id = ?), ?, ?)",
        event.runId(),
        at,
        EventEncoder.encode(event));
  }

  /** The events of a run and of every run under it, oldest first. */
  void replay(String runId, RunListener listener) throws SQLException {
    transaction.forEach(
        """
        WITH RECURSIVE family (number, id) AS (
          SELECT number, id FROM runs WHERE id = ?
          UNION ALL
          SELECT runs.number, runs.id FROM runs JOIN family ON runs.parent = family.id)
        SELECT body FROM run_events WHERE run IN (SELECT number FROM family) ORDER BY sequence
        """,
        row -> listener.on(EventDecoder.decode(row.getString(1))),
        runId);
  }

  /** The events of one run alone, oldest first. */
  void replayOwn(String runId, RunListener listener) throws SQLException {
    transaction.forEach(
        "SELECT body FROM run_events WHERE run = (SELECT number FROM runs WHERE id = ?) ORDER BY sequence",
        row -> listener.on(EventDecoder.decode(row.getString(1))),
        runId);
  }

  long lastEventOf(String runId) throws SQLException {
    return transaction
        .query(
            "SELECT max(sequence) FROM run_events WHERE run = (SELECT number FROM runs WHERE id = ?)",
            row -> row.getLong(1),
            runId)
        .get(0);
  }

  List<StoredEvent> eventsAfter(long sequence, Instant since, int limit) throws SQLException {
    return transaction.query(
        "SELECT sequence, pipeline, body FROM run_events JOIN runs ON run = number"
            + " WHERE sequence > ? AND at >= ? ORDER BY sequence LIMIT ?",
        row ->
            new StoredEvent(
                row.getLong(1), row.getString(2), EventDecoder.decode(row.getString(3))),
        sequence,
        since.toEpochMilli(),
        limit);
  }

  Optional<RunError> errorOf(String runId) throws SQLException {
    return transaction
        .query(
            "SELECT body FROM run_events JOIN runs ON run = number"
                + " WHERE id = ? AND body ->> 'kind' = 'runFinished' ORDER BY sequence DESC LIMIT 1",
            row -> (RunEvent.RunFinished) EventDecoder.decode(row.getString(1)),
            runId)
        .stream()
        .findFirst()
        .map(finished -> finished.result().error());
  }

  List<RunSummary> newest(@Nullable String pipeline, int limit) throws SQLException {
    return transaction.query(
        SUMMARIES
            + "WHERE (?1 IS NULL AND parent IS NULL) OR pipeline = ?1 COLLATE NOCASE"
            + " ORDER BY number DESC LIMIT ?2",
        RunTables::readSummary,
        pipeline,
        limit);
  }

  /** At most two, which is enough to show that a prefix is ambiguous. */
  List<RunSummary> startingWith(String idPrefix) throws SQLException {
    return transaction.query(
        SUMMARIES + "WHERE id >= ?1 AND id < ?1 || '~' LIMIT 2", RunTables::readSummary, idPrefix);
  }

  Optional<RunSummary> withId(String id) throws SQLException {
    return transaction.query(SUMMARIES + "WHERE id = ?", RunTables::readSummary, id).stream()
        .findFirst();
  }

  Page<RunSummary> query(HistoryQuery query) throws SQLException {
    return QUERIES.page(transaction, query);
  }

  /** One generation: a child goes only after its parent, and nothing that a queued rerun needs. */
  int deleteEndedBefore(Instant limit) throws SQLException {
    List<Long> expired =
        transaction.query(
            """
            SELECT number FROM runs WHERE ended < ?
              AND NOT EXISTS (SELECT 1 FROM runs caller WHERE caller.id = runs.parent)
              AND NOT EXISTS (SELECT 1 FROM runs peer WHERE peer.group_id = runs.group_id AND peer.held)
            LIMIT 500
            """,
            row -> row.getLong(1),
            limit.toEpochMilli());
    for (long number : expired) {
      transaction.update("DELETE FROM run_events WHERE run = ?", number);
      transaction.update("DELETE FROM runs WHERE number = ?", number);
    }
    return expired.size();
  }

  List<String> leasesOfUnfinishedRuns() throws SQLException {
    return transaction.query(
        "SELECT DISTINCT lease FROM runs WHERE ended IS NULL AND lease <> ?",
        row -> row.getString(1),
        DURABLE);
  }

  int markInterrupted(String lease) throws SQLException {
    return transaction.update(
        """
        UPDATE runs SET state = ?, ended = (SELECT max(at) FROM run_events WHERE run = runs.number)
        WHERE lease = ? AND ended IS NULL
        """,
        State.INTERRUPTED.label(),
        lease);
  }

  int markCancelling(String runId, Reach reach) throws SQLException {
    return transaction.update(
        "UPDATE runs SET state = ?, cancelled_alone = ? WHERE id = ? AND ended IS NULL",
        State.CANCELLING.label(),
        reach == Reach.ALONE,
        runId);
  }

  Optional<Reach> cancelling(String runId) throws SQLException {
    return transaction
        .query(
            "SELECT cancelled_alone FROM runs WHERE id = ? AND state = ?",
            row -> row.getBoolean(1) ? Reach.ALONE : Reach.WITH_CHILDREN,
            runId,
            State.CANCELLING.label())
        .stream()
        .findFirst();
  }

  private static RunSummary readSummary(ResultSet row) throws SQLException {
    return new RunSummary(
        row.getString("id"),
        row.getString("pipeline"),
        State.labelled(row.getString("state")),
        Instant.ofEpochMilli(row.getLong("started")),
        row.getObject("ended") == null ? null : Instant.ofEpochMilli(row.getLong("ended")),
        row.getString("parent"),
        row.getString("group_id"),
        row.getBoolean("latest"),
        new RunSummary.InvokedBy(
            row.getString("invoker_type"),
            row.getString("invoker_name"),
            row.getString("invoker_id")),
        Json.parse(row.getString("parameters")),
        row.getString("message"));
  }
}
