package dev.tarn.link;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.document.Json;
import dev.tarn.core.home.HomeFormat;
import dev.tarn.core.time.WallClock;
import dev.tarn.lake.Scratch;
import dev.tarn.lake.delta.log.Commit;
import dev.tarn.lake.delta.log.DeltaLog;
import dev.tarn.lake.delta.write.KeyedWriter;
import dev.tarn.lake.format.FormatContext;
import dev.tarn.plan.Column;
import dev.tarn.plan.Plan;
import dev.tarn.plan.engine.Execution;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A link's Delta table, as its feed writes it. A position is only ever stored in the commit that
 * holds the changes before it.
 */
final class Replica implements AutoCloseable {

  /** A table's columns, which may grow and widen as changes come. */
  interface Layout {
    List<Column> columns();

    List<Column> keys();
  }

  private final Link link;
  private final LinkServices services;
  private final StatusFile status;
  private final Cancellation cancellation;
  private final DeltaLog log;
  private final Upkeep upkeep;
  private final Scratch scratch;
  private @Nullable Batch batch;
  private Instant oldest = Instant.MAX;
  private long dueNanos = System.nanoTime();

  Replica(Link link, LinkServices services, StatusFile status, Cancellation cancellation) {
    this.link = link;
    this.services = services;
    this.status = status;
    this.cancellation = cancellation;
    this.log = new DeltaLog(services.lake(), link.table(), new WallClock());
    this.upkeep = new Upkeep(log, link.retention());
    upkeep.claimFolder();
    this.scratch = services.lake().scratch();
  }

  /** Empty if the source is another, or if anything but the link has changed the rows. */
  Optional<JsonNode> position() {
    List<DeltaLog.Entry> entries = log.entries();
    for (int i = entries.size() - 1; i >= 0; i--) {
      JsonNode info = entries.get(i).info();
      if (!info.path("operation").asText().matches("OPTIMIZE|VACUUM.*")) {
        JsonNode stored = Json.tryParse(info.path("userMetadata").asText()).orElseGet(Json::object);
        HomeFormat.LINK_POSITION.require(stored.path("tarnLink").asInt(1), link.table());
        return Optional.ofNullable(stored.get("position"))
            .filter(unused -> stored.path("source").asText().equals(link.origin().toString()));
      }
    }
    return Optional.empty();
  }

  List<Column> storedColumns() {
    return log.latest().map(version -> version.metadata().schema().columns()).orElse(List.of());
  }

  /**
   * Forgets what waits. The rows that come before the next {@link #reach} replace the table's, and
   * no key is among them twice.
   */
  void startOver() {
    discard();
    batch = new Batch(scratch.newFile(), true);
    status.copying();
  }

  /**
   * @param row null for a deletion
   * @param time when the source made the change, if that is known
   */
  void change(List<Object> key, @Nullable Object @Nullable [] row, Optional<Instant> time) {
    change(key, key, row, time);
  }

  /** The same, for a row that may have had another key. */
  void change(
      List<Object> formerKey,
      List<Object> key,
      @Nullable Object @Nullable [] row,
      Optional<Instant> time) {
    if (batch == null) {
      batch = new Batch(scratch.newFile(), false);
    }
    batch.add(formerKey, key, row);
    time.filter(oldest::isAfter).ifPresent(it -> oldest = it);
  }

  /** Whether {@link #reach} would commit now. */
  boolean isDue() {
    return (batch != null && batch.isSnapshot()) || System.nanoTime() - dueNanos >= 0;
  }

  boolean hasDueChanges() {
    return batch != null && isDue();
  }

  /** The source is consistent at this position. True if every change before it is now durable. */
  boolean reach(JsonNode position, Layout layout) {
    Batch waiting = batch;
    if (waiting == null) {
      idle();
      return true;
    }
    if (!isDue()) {
      return false;
    }
    commit(
        context -> {
          if (waiting.isSnapshot()) {
            writer(context).replace(waiting.rows(layout.columns()), progress(position));
          } else {
            writer(context)
                .apply(
                    waiting.keys(layout.keys()),
                    layout.columns(),
                    table -> waiting.rows(layout, table),
                    progress(position));
          }
          return true;
        },
        waiting.isSnapshot() ? Instant.MAX : oldest);
    discard();
    return true;
  }

  /** Makes the table equal to all of a source's rows, which are written to the given file. */
  void mirror(Function<Path, Plan> rows, Instant noticed) {
    commit(
        context ->
            writer(context)
                .mirror(rows.apply(context.scratch().newFile()), progress(Json.object())),
        noticed);
  }

  /** Nothing waits. */
  void idle() {
    if (isDue()) {
      status.caughtUp();
      upkeep.sweepIfDue(formats(scratch));
    }
  }

  private void commit(Predicate<FormatContext> write, Instant since) {
    dueNanos = System.nanoTime() + link.gathering().toNanos();
    try (Scratch own = services.lake().scratch()) {
      if (write.test(formats(own))) {
        Instant now = log.now();
        status.applied(now, since.isAfter(now) ? Duration.ZERO : Duration.between(since, now));
        upkeep.afterCommit(formats(own));
      }
    }
  }

  private FormatContext formats(Scratch files) {
    return new FormatContext(services.engine(), files, new Execution(cancellation));
  }

  private KeyedWriter writer(FormatContext context) {
    return new KeyedWriter(
        log,
        context,
        Map.of(
            "delta.deletedFileRetentionDuration",
            "interval " + link.retention().toMinutes() + " minutes"));
  }

  private Commit.Progress progress(JsonNode position) {
    ObjectNode note =
        Json.object()
            .put("tarnLink", HomeFormat.LINK_POSITION.version())
            .put("source", link.origin().toString());
    return new Commit.Progress(
        "tarn-link",
        log.now().toEpochMilli(),
        Optional.of(Json.write(note.set("position", position))));
  }

  private void discard() {
    if (batch != null) {
      batch.close();
    }
    batch = null;
    oldest = Instant.MAX;
  }

  @Override
  public void close() {
    try {
      discard();
    } finally {
      scratch.close();
    }
  }
}
