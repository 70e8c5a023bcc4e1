package dev.tarn.link;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.document.Json;
import io.debezium.engine.RecordChangeEvent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/** Follows a PostgreSQL table. The copy only ever shows whole transactions. */
final class PostgresFeed implements Feed {
  private static final Duration BETWEEN_CHECKS = Duration.ofSeconds(1);
  private static final int CHECKS_BETWEEN_BEATS = 10;
  // A change of key comes as a deletion with the first, and an insertion with the second.
  private static final String NEW_KEY = "__debezium.newkey";
  private static final String OLD_KEY = "__debezium.oldkey";

  private final String link;
  private final Link.Postgres origin;
  private final LinkServices services;
  private final StatusFile status;
  private boolean inSnapshot;
  private boolean inTransaction;
  private long reached;
  private @Nullable RecordChangeEvent<SourceRecord> lastCommit;

  PostgresFeed(String link, Link.Postgres origin, LinkServices services, StatusFile status) {
    this.link = link;
    this.origin = origin;
    this.services = services;
    this.status = status;
  }

  @Override
  public void follow(Replica replica, Cancellation cancellation) {
    try (PostgresServer server =
        new PostgresServer(origin.service(), origin.binding(), services, cancellation)) {
      server.requireLogicalDecoding();
      PostgresTable table = PostgresTable.read(server, origin.table());
      StatusFile.Slot slot = status.slot().orElseGet(this::newSlot);
      // The slot also moves on past transactions that change nothing here, which need no commit.
      Optional<Long> start =
          replica
              .position()
              .filter(
                  it ->
                      it.path("slot").asText().equals(slot.name())
                          && it.path("table").asText().equals(table.signature())
                          && it.path("snapshot").asInt() == slot.snapshots())
              .flatMap(
                  it ->
                      server
                          .confirmed(slot.name())
                          .map(confirmed -> Math.max(confirmed, it.path("lsn").asLong())));
      inSnapshot = start.isEmpty();
      reached = start.orElse(0L);
      // A new slot is of no use to the old copy, even if this process dies before replacing that.
      StatusFile.Slot current =
          new StatusFile.Slot(slot.service(), slot.name(), slot.snapshots() + (inSnapshot ? 1 : 0));
      status.keep(current);
      if (inSnapshot) {
        replica.startOver();
        server.publishAfresh(slot.name(), table);
      }
      try (Debezium engine = new Debezium(server.address(), table, slot.name(), start)) {
        stream(engine, server, table, current, replica, cancellation);
      } catch (RuntimeException e) {
        // Rows of a new shape can arrive before the check that would notice it.
        if (cancellation.isCancelled()
            || PostgresTable.read(server, origin.table()).equals(table)) {
          throw e;
        }
      }
    }
  }

  private StatusFile.Slot newSlot() {
    String name =
        "tarn_"
            + link.toLowerCase(Locale.ROOT)
            + "_"
            + UUID.randomUUID().toString().substring(0, 8);
    return new StatusFile.Slot(origin.service(), name.replace('-', '_'), 0);
  }

  /** Returns when the table needs a new snapshot. */
  private void stream(
      Debezium engine,
      PostgresServer server,
      PostgresTable table,
      StatusFile.Slot slot,
      Replica replica,
      Cancellation cancellation) {
    long nextCheck = System.nanoTime();
    for (long checks = 0; ; ) {
      cancellation.throwIfCancelled();
      for (RecordChangeEvent<SourceRecord> event : engine.poll()) {
        // The first transaction, which a beat makes sure of, shows that the snapshot is whole.
        if (inSnapshot && isBoundary(event.record())) {
          inSnapshot = false;
          if (!commit(engine, server, table, slot, replica)) {
            return;
          }
        }
        if (!take(event, table, replica)) {
          status.keep(new StatusFile.Slot(slot.service(), slot.name(), slot.snapshots() + 1));
          return;
        }
        if (!inSnapshot
            && !inTransaction
            && replica.hasDueChanges()
            && !commit(engine, server, table, slot, replica)) {
          return;
        }
      }
      boolean isConsistent = !inSnapshot && !inTransaction;
      if (System.nanoTime() - nextCheck >= 0 || (isConsistent && replica.hasDueChanges())) {
        nextCheck = System.nanoTime() + BETWEEN_CHECKS.toNanos();
        if (checks++ % CHECKS_BETWEEN_BEATS == 0 || lastCommit == null) {
          server.beat();
        }
        if (isConsistent && !commit(engine, server, table, slot, replica)) {
          return;
        }
      }
    }
  }

  /** False if the table's definition has changed. */
  private boolean commit(
      Debezium engine,
      PostgresServer server,
      PostgresTable table,
      StatusFile.Slot slot,
      Replica replica) {
    if (!PostgresTable.read(server, origin.table()).equals(table)) {
      return false;
    }
    ObjectNode position =
        Json.object()
            .put("slot", slot.name())
            .put("snapshot", slot.snapshots())
            .put("table", table.signature())
            .put("lsn", reached);
    // Until the stream has shown a commit, nothing says that the copy is up to date.
    if ((lastCommit != null || replica.hasDueChanges())
        && replica.reach(position, table)
        && lastCommit != null) {
      engine.confirm(lastCommit);
    }
    return true;
  }

  private static boolean isBoundary(SourceRecord record) {
    return record.valueSchema().field("status") != null;
  }

  /** False if the table was truncated. */
  private boolean take(
      RecordChangeEvent<SourceRecord> event, PostgresTable table, Replica replica) {
    SourceRecord record = event.record();
    Struct value = (Struct) record.value();
    String operation = value.schema().field("op") == null ? "" : value.getString("op");
    if (isBoundary(record)) {
      inTransaction = value.getString("status").equals("BEGIN");
      if (!inTransaction) {
        reached =
            Math.max(
                reached, (Long) Objects.requireNonNull(record.sourceOffset().get("lsn_commit")));
        lastCommit = event;
      }
    } else if (operation.matches("[rcud]") && record.headers().lastWithName(NEW_KEY) == null) {
      Struct row = value.getStruct(operation.equals("d") ? "before" : "after");
      List<Object> key = key(row, table);
      Header oldKey = record.headers().lastWithName(OLD_KEY);
      replica.change(
          oldKey == null ? key : key((Struct) oldKey.value(), table),
          key,
          operation.equals("d")
              ? null
              : table.fields().stream().map(field -> PostgresValues.of(row, field)).toArray(),
          Optional.of(Instant.ofEpochMilli(value.getStruct("source").getInt64("ts_ms"))));
    }
    return !operation.equals("t");
  }

  private static List<Object> key(Struct row, PostgresTable table) {
    return table.fields().stream()
        .filter(PostgresTable.Field::isKey)
        .map(field -> Objects.requireNonNull(PostgresValues.of(row, field)))
        .toList();
  }
}
