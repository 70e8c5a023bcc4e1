package dev.tarn.sql.storage;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Numbers that are handed out once, outside any transaction. As in SQL Server, a run of them is
 * reserved on disk ahead of use, so a crash leaves a gap and never a repeat.
 */
public final class Counters {
  private static final int IDS = 0;
  private static final int FIRST_ID = 1_000;
  private static final int IDS_RESERVED = 1_000;

  private record Counter(long last, long reserved) {
    boolean covers(long next) {
      return Math.min(last, reserved) <= next && next <= Math.max(last, reserved);
    }
  }

  private final @Nullable Path file;
  private final Map<Integer, Counter> counters = new HashMap<>();

  /** Without a file, the counters last as long as the process. */
  Counters(@Nullable Path file) {
    this.file = file;
    if (file != null && Files.exists(file)) {
      try {
        Json.parse(Files.readString(file))
            .properties()
            .forEach(
                entry ->
                    counters.put(
                        Integer.valueOf(entry.getKey()),
                        new Counter(entry.getValue().asLong(), entry.getValue().asLong())));
      } catch (IOException e) {
        throw TarnException.io("read " + file, e);
      }
    }
  }

  /** Empty until the counter is first advanced. */
  public synchronized OptionalLong last(int id) {
    Counter counter = counters.get(id);
    return counter == null ? OptionalLong.empty() : OptionalLong.of(counter.last());
  }

  /**
   * Moves a counter to the value that {@code next} makes of its last one, and gives that value.
   *
   * @param ahead how far past the value to reserve, with the sign of the counter's direction
   */
  public synchronized long advance(int id, ToLongFunction<OptionalLong> next, long ahead) {
    long value = next.applyAsLong(last(id));
    Counter counter = counters.get(id);
    if (counter != null && counter.covers(value)) {
      counters.put(id, new Counter(value, counter.reserved()));
    } else {
      boolean wraps = ahead > 0 ? value + ahead < value : value + ahead > value;
      // Until the reservation is on disk, it covers nothing.
      counters.put(id, new Counter(value, value));
      save(Map.of(id, wraps ? value : value + ahead));
      counters.put(id, new Counter(value, wraps ? value : value + ahead));
    }
    return value;
  }

  int newId() {
    return Math.toIntExact(advance(IDS, last -> last.orElse(FIRST_ID) + 1, IDS_RESERVED));
  }

  /** Gives back what was reserved and not used, so the next process leaves no gap. */
  synchronized void release() {
    if (counters.values().stream().anyMatch(counter -> counter.last() != counter.reserved())) {
      counters.replaceAll((id, counter) -> new Counter(counter.last(), counter.last()));
      save(Map.of());
    }
  }

  /** The text of a file from which another database's counters can go on. */
  synchronized String lastValues() {
    ObjectNode saved = Json.object();
    counters.forEach((id, counter) -> saved.put(id.toString(), counter.last()));
    return Json.write(saved);
  }

  private void save(Map<Integer, Long> newReservations) {
    if (file != null) {
      ObjectNode saved = Json.object();
      counters.forEach(
          (id, counter) ->
              saved.put(id.toString(), newReservations.getOrDefault(id, counter.reserved())));
      DurableFiles.replace(file, Json.write(saved));
    }
  }
}
