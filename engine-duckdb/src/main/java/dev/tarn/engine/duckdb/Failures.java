package dev.tarn.engine.duckdb;

import dev.tarn.core.error.TarnException;
import dev.tarn.plan.engine.EngineException;
import dev.tarn.plan.engine.EngineException.Reason;
import dev.tarn.plan.table.Store;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns DuckDB's failures into Tarn's. DuckDB keeps only the text of what a Java callback throws,
 * so the exception waits here while a ticket for it travels through the engine.
 */
final class Failures {
  private static final Pattern TICKET = Pattern.compile("tarn-failure-[0-9a-f-]{36}");
  private static final Pattern CLASSIFIED = Pattern.compile("([A-Za-z ]+) Error: ([^\n]*)");

  private static final Pattern INVALIDATED =
      Pattern.compile("[Dd]atabase \"(store\\d+)\"(?:\\. The database)? has been invalidated");

  // When several threads fail in one query, only one ticket comes back.
  private static final int MOST_UNCLAIMED = 1_024;

  private final Map<String, RuntimeException> waiting = new LinkedHashMap<>();
  private final Set<String> invalidated = ConcurrentHashMap.newKeySet();

  synchronized RuntimeException carry(RuntimeException failure) {
    if (waiting.size() == MOST_UNCLAIMED) {
      waiting.remove(waiting.keySet().iterator().next());
    }
    String ticket = "tarn-failure-" + UUID.randomUUID();
    waiting.put(ticket, failure);
    return new IllegalStateException(ticket);
  }

  RuntimeException explain(SQLException failure) {
    String text = String.valueOf(failure.getMessage());
    Matcher store = INVALIDATED.matcher(text);
    if (store.find()) {
      invalidated.add(store.group(1));
    }
    RuntimeException carried = claim(text);
    return carried != null ? carried : classify(text).causedBy(failure);
  }

  static boolean tellsOfInvalidated(Throwable failure) {
    return INVALIDATED.matcher(String.valueOf(failure.getMessage())).find();
  }

  /** Whether DuckDB has said that it gave up on the store, after a checkpoint that failed. */
  boolean hasInvalidated(Store store) {
    return invalidated.contains(store.name());
  }

  void forget(Store store) {
    invalidated.remove(store.name());
  }

  private synchronized @Nullable RuntimeException claim(String text) {
    Matcher ticket = TICKET.matcher(text);
    return ticket.find() ? waiting.remove(ticket.group()) : null;
  }

  private static TarnException classify(String text) {
    String kind = "";
    String detail = text;
    // A failure in a streamed result is wrapped in a general one, so the last is the real one.
    for (Matcher error = CLASSIFIED.matcher(text); error.find(); ) {
      kind = error.group(1).strip();
      detail = error.group(2);
    }
    if (detail.startsWith("More than one row returned by a subquery")) {
      return new EngineException(Reason.SEVERAL_ROWS, detail);
    }
    if (kind.equals("Catalog") && detail.startsWith("Table with name")) {
      return new EngineException(Reason.MISSING_TABLE, detail);
    }
    return switch (kind) {
      case "Conversion" -> new EngineException(Reason.CONVERSION, detail);
      case "Out of Range" -> new EngineException(Reason.OVERFLOW, detail);
      case "Invalid Input" -> new EngineException(Reason.MALFORMED_INPUT, detail);
      case "IO" -> new EngineException(Reason.IO, detail);
      case "Out of Memory" ->
          new EngineException(Reason.OUT_OF_MEMORY, "The engine ran out of memory.")
              .withRemedy("Raise its limit, or run fewer activities at once.");
      default -> new EngineException(Reason.OTHER, detail);
    };
  }
}
