package dev.tarn.engine.duckdb;

import dev.tarn.core.error.TarnException;
import dev.tarn.plan.engine.Engine;
import dev.tarn.plan.engine.Session;
import dev.tarn.plan.engine.StoreSnapshot;
import dev.tarn.plan.table.Store;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/** The embedded engine. */
public final class DuckDbEngine implements Engine {
  private final Failures failures = new Failures();
  private final DuckDBConnection root;
  // A connection does one thing at a time, and stores, functions and scans come from any thread.
  private final List<Connection> registrations;
  private final JavaFunctions functions;
  private final JavaScans scans;
  private final AtomicInteger stores = new AtomicInteger();

  /**
   * @param spillFolder an existing folder, where work that outgrows memory goes
   * @param memoryLimit such as {@code 2GB}; without one, DuckDB takes up to 80% of the machine's
   */
  public DuckDbEngine(Path spillFolder, Optional<String> memoryLimit) {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty(
        "temp_directory", spillFolder.resolve("spill-" + UUID.randomUUID()).toString());
    // With its background writers on, DuckDB can deadlock when a write to Parquet is interrupted.
    settings.setProperty("async_threads", "0");
    // This joins a branch for each DISTINCT aggregate, and hundreds of them take minutes to plan.
    settings.setProperty("disabled_optimizers", "distinct_aggregate_rewrite");
    memoryLimit.ifPresent(limit -> settings.setProperty("memory_limit", limit));
    try {
      root = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
    } catch (SQLException e) {
      throw failures.explain(e);
    }
    execute("SET GLOBAL TimeZone = 'UTC'; SET GLOBAL Calendar = 'gregorian'");
    registrations = List.of(connect(), connect());
    functions = new JavaFunctions(registrations.get(0), failures);
    scans = new JavaScans(registrations.get(1), failures);
  }

  @Override
  public Session openSession() {
    return new DuckDbSession(connect(), functions, scans, failures);
  }

  private DuckDBConnection connect() {
    try {
      return root.duplicate();
    } catch (SQLException e) {
      throw failures.explain(e);
    }
  }

  @Override
  public Store openStore(Path file) {
    String location = file.toAbsolutePath().toString();
    // DuckDB takes the rest for a URL's query, and would put its log in another folder.
    if (location.contains("?")) {
      throw TarnException.configuration(
              "A database cannot be kept at " + location + ", which has a '?'.")
          .withRemedy("Rename the folder, or give --home another.");
    }
    return attach(location);
  }

  @Override
  public Store createMemoryStore() {
    return attach(":memory:");
  }

  @Override
  public StoreSnapshot snapshot(Store store) {
    Snapshot snapshot = new Snapshot(SqlText.identifier(store.name()));
    try {
      // A transaction reaches each store only when it first reads there.
      snapshot.run("BEGIN; SHOW TABLES FROM " + snapshot.source);
      return snapshot;
    } catch (RuntimeException e) {
      snapshot.close();
      throw e;
    }
  }

  @Override
  public boolean reopenIfFailed(Store store, Path file) {
    if (!failures.hasInvalidated(store)) {
      return false;
    }
    closeStore(store);
    attach(file.toAbsolutePath().toString(), store);
    failures.forget(store);
    return true;
  }

  @Override
  public void closeStore(Store store) {
    execute("DETACH DATABASE IF EXISTS " + SqlText.identifier(store.name()));
  }

  private Store attach(String location) {
    return attach(location, new Store("store" + stores.incrementAndGet()));
  }

  private Store attach(String location, Store store) {
    execute("ATTACH " + SqlText.string(location) + " AS " + SqlText.identifier(store.name()));
    return store;
  }

  private void execute(String sql) {
    try (Connection connection = connect();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    } catch (SQLException e) {
      throw failures.explain(e);
    }
  }

  @Override
  public void close() {
    try (root) {
      for (Connection connection : registrations) {
        connection.close();
      }
    } catch (SQLException e) {
      throw failures.explain(e);
    }
  }

  private final class Snapshot implements StoreSnapshot {
    private final Connection connection = connect();
    private final String source;

    Snapshot(String source) {
      this.source = source;
    }

    @Override
    public void copyTo(Path file) {
      Store copy = openStore(file);
      try (Snapshot unused = this) {
        run("COPY FROM DATABASE " + source + " TO " + SqlText.identifier(copy.name()) + "; COMMIT");
      } finally {
        closeStore(copy);
      }
    }

    void run(String sql) {
      try (Statement statement = connection.createStatement()) {
        statement.execute(sql);
      } catch (SQLException e) {
        throw failures.explain(e);
      }
    }

    @Override
    public void close() {
      try {
        connection.close();
      } catch (SQLException e) {
        throw failures.explain(e);
      }
    }
  }
}
