package dev.tarn.link;

import dev.tarn.connectors.jdbc.JdbcAddress;
import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.error.TarnException;
import io.debezium.embedded.Connect;
import io.debezium.engine.DebeziumEngine;
import io.debezium.engine.RecordChangeEvent;
import io.debezium.engine.format.ChangeEventFormat;
import io.debezium.engine.spi.OffsetCommitPolicy;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import org.apache.kafka.connect.source.SourceRecord;
import org.jspecify.annotations.Nullable;

/**
 * Debezium's embedded engine on one PostgreSQL table. Only {@link #confirm} lets the server forget
 * a change.
 */
final class Debezium implements AutoCloseable {
  private static final int WAIT_MILLIS = 50;

  private final JdbcAddress address;
  private final BlockingQueue<List<RecordChangeEvent<SourceRecord>>> batches =
      new ArrayBlockingQueue<>(2);
  private final AtomicReference<@Nullable RecordChangeEvent<SourceRecord>> confirmed =
      new AtomicReference<>();
  private final CompletableFuture<Throwable> ending = new CompletableFuture<>();
  private final DebeziumEngine<RecordChangeEvent<SourceRecord>> engine;
  private volatile boolean closing;

  /** With no start, it makes the slot and takes a snapshot that is consistent with it. */
  Debezium(JdbcAddress address, PostgresTable table, String slot, Optional<Long> start) {
    this.address = address;
    this.engine =
        DebeziumEngine.create(ChangeEventFormat.of(Connect.class))
            .using(settings(address, table, slot, start))
            .using(OffsetCommitPolicy.always())
            .using(
                (success, message, error) ->
                    ending.complete(error == null ? new IllegalStateException(message) : error))
            .notifying(this::hand)
            .build();
    Daemons.start("debezium " + slot, engine);
  }

  /** Waits briefly. */
  List<RecordChangeEvent<SourceRecord>> poll() {
    if (ending.isDone()) {
      Throwable cause = ending.join();
      while (cause.getCause() != null) {
        cause = cause.getCause();
      }
      throw TarnException.failed(
              "The changes of the "
                  + address
                  + " cannot be read: "
                  + Objects.requireNonNullElse(cause.getMessage(), cause.toString()))
          .causedBy(ending.join());
    }
    try {
      return Objects.requireNonNullElse(
          batches.poll(WAIT_MILLIS, TimeUnit.MILLISECONDS), List.of());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw TarnException.cancelled("The link was interrupted.");
    }
  }

  void confirm(RecordChangeEvent<SourceRecord> event) {
    confirmed.set(event);
  }

  private void hand(
      List<RecordChangeEvent<SourceRecord>> events,
      DebeziumEngine.RecordCommitter<RecordChangeEvent<SourceRecord>> committer)
      throws InterruptedException {
    List<RecordChangeEvent<SourceRecord>> records = List.copyOf(events);
    while (!closing && !batches.offer(records, WAIT_MILLIS, TimeUnit.MILLISECONDS)) {
      Thread.onSpinWait();
    }
    RecordChangeEvent<SourceRecord> durable = confirmed.getAndSet(null);
    if (durable != null) {
      committer.markProcessed(durable);
      committer.markBatchFinished();
    }
  }

  private static Properties settings(
      JdbcAddress address, PostgresTable table, String slot, Optional<Long> start) {
    Properties given = new Properties();
    given.putAll(address.properties());
    Properties url = Objects.requireNonNull(org.postgresql.Driver.parseURL(address.url(), given));
    Properties settings = new Properties();
    Map<String, String> renamed =
        Map.of("PGHOST", "hostname", "PGPORT", "port", "PGDBNAME", "dbname");
    url.stringPropertyNames()
        .forEach(
            name ->
                settings.put(
                    "database." + renamed.getOrDefault(name, name), url.getProperty(name)));
    start.ifPresent(lsn -> settings.put(StartingOffset.SETTING, lsn.toString()));
    settings.putAll(
        Map.ofEntries(
            Map.entry("name", slot),
            Map.entry("topic.prefix", slot),
            Map.entry("slot.name", slot),
            Map.entry("publication.name", slot),
            Map.entry("publication.autocreate.mode", "disabled"),
            Map.entry("connector.class", "io.debezium.connector.postgresql.PostgresConnector"),
            Map.entry("plugin.name", "pgoutput"),
            Map.entry("offset.storage", StartingOffset.class.getName()),
            Map.entry("table.include.list", literal(table.schema() + "." + table.name())),
            Map.entry("provide.transaction.metadata", "true"),
            Map.entry("tombstones.on.delete", "false"),
            Map.entry("skipped.operations", "none"),
            Map.entry("heartbeat.interval.ms", "1000"),
            Map.entry("poll.interval.ms", "50"),
            Map.entry("status.update.interval.ms", "2000"),
            Map.entry("max.queue.size.in.bytes", "33554432"),
            // The link starts again from its own position, which Debezium's retries would not.
            Map.entry("errors.max.retries", "0"),
            Map.entry("slot.max.retries", "0"),
            Map.entry("decimal.handling.mode", "string"),
            Map.entry("time.precision.mode", "microseconds"),
            Map.entry("interval.handling.mode", "string"),
            Map.entry("include.unknown.datatypes", "true"),
            Map.entry("unavailable.value.placeholder", Placeholder.TEXT)));
    String unsure =
        table.fields().stream()
            .filter(field -> !field.hasPlaceholder())
            .map(field -> ".*:" + literal(field.name()))
            .collect(Collectors.joining(","));
    if (!unsure.isEmpty()) {
      settings.putAll(Reselect.settings(unsure));
    }
    return settings;
  }

  /** A pattern for just this text, with no comma to split it. */
  private static String literal(String text) {
    return "(?-i)"
        + text.codePoints()
            .mapToObj(letter -> "\\x{" + Integer.toHexString(letter) + "}")
            .collect(Collectors.joining());
  }

  @Override
  public void close() {
    closing = true;
    // The engine refuses to stop while its task is starting.
    while (!ending.isDone()) {
      try {
        engine.close();
        return;
      } catch (IllegalStateException starting) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(WAIT_MILLIS));
      } catch (IOException e) {
        throw TarnException.io("stop reading the changes of the " + address, e);
      }
    }
  }
}
