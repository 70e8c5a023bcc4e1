package dev.tarn.sql.storage;

import dev.tarn.core.config.Database.Kind;
import dev.tarn.plan.table.Store;
import dev.tarn.plan.table.TableName;
import dev.tarn.sql.catalog.Catalog;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** An open database. Sessions read and change it through their {@link Storage}. */
public final class Database {
  /** How long a database's contents last, and who sees them. */
  enum Life {
    DURABLE,
    /** tempdb, where global temporary tables live: shared, and gone when the process ends. */
    SHARED_TEMPORARY,
    SESSION_TEMPORARY,
    /** A session's table variables, which no rollback touches. */
    VARIABLES
  }

  private final Life life;
  private final Store store;
  private final Counters counters;
  private final KeyFilters keyFilters = new KeyFilters();
  private final ResultCache results = new ResultCache();
  private final Map<TableName, Long> commits = new ConcurrentHashMap<>();
  private final Supplier<Optional<Catalog>> reopenIfFailed;
  private Catalog committed;
  private volatile boolean dropped;
  private volatile boolean paused;

  Database(
      Life life,
      Store store,
      Counters counters,
      Catalog catalog,
      Supplier<Optional<Catalog>> reopenIfFailed) {
    this.reopenIfFailed = reopenIfFailed;
    this.life = life;
    this.store = store;
    this.counters = counters;
    this.committed = catalog;
  }

  public String name() {
    return committed().properties().name();
  }

  public Kind kind() {
    return committed().properties().kind();
  }

  /** The counters of identity columns and sequences, which no rollback turns back. */
  public Counters counters() {
    return counters;
  }

  /** An id for an object, a constraint or a counter, which is never given twice. */
  public int newId() {
    return counters.newId();
  }

  public ResultCache results() {
    return results;
  }

  /**
   * Grows after each commit that may have changed the table's rows, from 0 when the database opens.
   */
  public long commitsTo(StoredTable table) {
    return commits.getOrDefault(table.engineName(), 0L);
  }

  void noteCommitTo(Set<TableName> tables) {
    tables.stream()
        .filter(table -> table.store().equals(store))
        .forEach(table -> commits.merge(table, 1L, Long::sum));
  }

  public boolean isDropped() {
    return dropped;
  }

  public boolean isPaused() {
    return paused;
  }

  /** Comes before each statement, and so also opens again a database that a full disk closed. */
  public void requireOnline() {
    if (paused) {
      throw StorageErrors.paused(name());
    }
    recover();
  }

  // The commit that failed may have reached the file, so the catalog is read afresh.
  private synchronized void recover() {
    if (!dropped) {
      reopenIfFailed.get().ifPresent(catalog -> committed = catalog);
    }
  }

  void setPaused(boolean isPaused) {
    paused = isPaused;
  }

  Life life() {
    return life;
  }

  KeyFilters keyFilters() {
    return keyFilters;
  }

  /** Whether other sessions see it, so that a change needs its lock. */
  public boolean isShared() {
    return life == Life.DURABLE || life == Life.SHARED_TEMPORARY;
  }

  Store store() {
    return store;
  }

  public synchronized Catalog committed() {
    return committed;
  }

  /** Commits and shows the new catalog as one step, so no reader sees one without the other. */
  synchronized void publish(Runnable commit, Catalog catalog) {
    commit.run();
    committed = catalog;
  }

  void markDropped() {
    dropped = true;
  }
}
