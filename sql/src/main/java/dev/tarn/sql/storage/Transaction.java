package dev.tarn.sql.storage;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.home.Home;
import dev.tarn.core.home.WriteGate;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.engine.EngineException;
import dev.tarn.plan.engine.Execution;
import dev.tarn.plan.engine.Session;
import dev.tarn.plan.table.Command;
import dev.tarn.plan.table.TableName;
import dev.tarn.sql.catalog.Catalog;
import dev.tarn.sql.storage.Database.Life;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A session's uncommitted work.
 *
 * <p>The engine has no savepoints, and gives up a whole transaction at any error. So while changes
 * may have to be undone in part, each is journalled with the very rows it used; going back is a
 * rollback and a replay. Row ids mean the same in the replay because a database has one writer at a
 * time, so nothing is committed to it in between.
 */
final class Transaction implements AutoCloseable {
  private static final Execution UNINTERRUPTED = new Execution(new Cancellation());

  private static final int MOST_JOINED_ROWS = 1_000;

  /** A command, or else a new catalog. */
  private record Entry(Database database, @Nullable Command command, @Nullable Catalog catalog) {}

  private final Set<TableName> changedTables = ConcurrentHashMap.newKeySet();
  private final Lazy<Session> session;
  private final Home home;
  private final Locks locks;
  private final Recordings recordings;
  private final List<Entry> journal = new ArrayList<>();
  private final Map<Database, Catalog> catalogs = new HashMap<>();
  private final Set<Database> locked = new LinkedHashSet<>();
  private @Nullable Database written;
  private boolean begun;

  // The journal's entries from here on have yet to reach the engine.
  private int applied;

  Transaction(Lazy<Session> session, Locks locks, Supplier<Path> scratchFiles, Home home) {
    this.home = home;
    this.session = session;
    this.locks = locks;
    this.recordings = new Recordings(scratchFiles);
  }

  Catalog catalog(Database database) {
    Catalog changed = catalogs.get(database);
    return changed != null ? changed : database.committed();
  }

  boolean hasChanges() {
    return !journal.isEmpty();
  }

  /** It may also be true of a table whose changes were undone. Any thread may ask. */
  boolean hasChanged(TableName table) {
    return changedTables.contains(table);
  }

  Locks locks() {
    return locks;
  }

  /** Becomes the database's one writer, until the transaction ends. */
  void lock(Database database, @Nullable Duration timeout, Cancellation cancellation) {
    if (!database.isShared() || locked.contains(database)) {
      return;
    }
    if (!locks.acquire(database, this, timeout, cancellation)) {
      throw StorageErrors.lockTimeout();
    }
    locked.add(database);
    // What the engine's transaction saw of the database may be older than the last writer's work.
    invalidate();
    if (database.isDropped()) {
      throw StorageErrors.databaseDropped(database.name());
    }
    database.requireOnline();
  }

  /** Does work on the engine as it stands after every journalled change. */
  <T> T use(Function<Session, T> work) {
    try {
      catchUp();
      return work.apply(session.get());
    } catch (RuntimeException e) {
      throw failed(e);
    }
  }

  RuntimeException failed(RuntimeException failure) {
    invalidate();
    return failure instanceof EngineException engine ? StorageErrors.of(engine) : failure;
  }

  /** Computes a plan once, into rows that outlive any rollback. */
  Staged record(Plan rows, Execution execution) {
    return use(engine -> recordings.record(rows, begin(engine), execution));
  }

  /** Does work whose effects the next rollback is to take away. */
  <T> T useBegun(Function<Session, T> work) {
    return use(engine -> work.apply(begin(engine)));
  }

  /**
   * @param replayable whether the change may have to outlive a failure that comes after it
   */
  long apply(Database database, Command command, boolean replayable, Execution execution) {
    noteWritten(database);
    changedTables.add(command.table());
    if (command instanceof Command.Insert insert && Recordings.isConstant(insert.rows())) {
      // Nothing in it can fail, so it waits: a lone insert then needs no BEGIN and COMMIT.
      journal.add(new Entry(database, insert, null));
      return ((Plan.Values) insert.rows()).rows().size();
    }
    Command kept =
        replayable
                && command instanceof Command.RowChange change
                && !recordings.repeats(change.rows())
            ? change.withRows(record(change.rows(), execution).scan())
            : command;
    long count = useBegun(engine -> engine.execute(kept, execution));
    journal.add(new Entry(database, kept, null));
    applied++;
    return count;
  }

  void define(Database database, Catalog catalog) {
    noteWritten(database);
    catalogs.put(database, catalog);
    journal.add(new Entry(database, null, catalog));
  }

  int mark() {
    return journal.size();
  }

  /**
   * Undoes what came after the mark.
   *
   * @param keepsVariables true for ROLLBACK, which leaves table variables alone
   */
  void undoTo(int mark, boolean keepsVariables) {
    distrustKeyFilters(journal.subList(mark, journal.size()));
    boolean undone =
        journal
            .subList(mark, journal.size())
            .removeIf(entry -> !keepsVariables || entry.database().life() != Life.VARIABLES);
    if (undone) {
      invalidate();
      catalogs.clear();
      written = null;
      for (Entry entry : journal) {
        noteWritten(entry.database());
        if (entry.catalog() != null) {
          catalogs.put(entry.database(), entry.catalog());
        }
      }
    }
  }

  /** Commits whatever is left in the journal. If that fails, nothing is left. */
  void end() {
    try (Registration unused = written == null ? () -> {} : WriteGate.pass(home)) {
      Runnable commit = journal.isEmpty() ? this::invalidate : this::commit;
      if (written != null && catalogs.containsKey(written)) {
        written.publish(commit, catalog(written));
      } else {
        commit.run();
      }
      catalogs.forEach((database, catalog) -> database.publish(() -> {}, catalog));
      journal.clear();
    } finally {
      if (written != null) {
        written.results().clear();
        written.noteCommitTo(changedTables);
      }
      forget();
    }
  }

  private void commit() {
    Command only = journal.get(0).command();
    if (!begun && journal.size() == 1 && only != null) {
      applied = 1;
      use(engine -> engine.execute(only, UNINTERRUPTED));
      return;
    }
    useBegun(
        engine -> {
          // A commit that fails has ended the engine's transaction too.
          begun = false;
          engine.commit();
          return engine;
        });
  }

  // Undoing anything but an insert can bring back keys that a filter built since has not seen.
  private static void distrustKeyFilters(List<Entry> undone) {
    for (Entry entry : undone) {
      if (!(entry.command() instanceof Command.Insert)) {
        entry.database().keyFilters().clear();
      }
    }
  }

  private void forget() {
    changedTables.clear();
    distrustKeyFilters(journal);
    journal.clear();
    catalogs.clear();
    written = null;
    applied = 0;
    try {
      recordings.clear();
    } finally {
      locked.forEach(database -> locks.release(database, this));
      locked.clear();
    }
  }

  private void noteWritten(Database database) {
    if (database.isShared()) {
      if (written != null && !written.equals(database)) {
        throw StorageErrors.secondDatabase(written, database);
      }
      written = database;
    }
  }

  private Session begin(Session engine) {
    if (!begun) {
      engine.begin();
      begun = true;
    }
    return engine;
  }

  private void invalidate() {
    if (begun) {
      begun = false;
      session.get().rollback();
    }
    applied = 0;
  }

  private void catchUp() {
    for (; applied < journal.size(); applied++) {
      Command command = journal.get(applied).command();
      if (command instanceof Command.Insert insert && Recordings.isConstant(insert.rows())) {
        command = withThoseThatFollow(insert);
      }
      if (command != null) {
        begin(session.get()).execute(command, UNINTERRUPTED);
      }
    }
  }

  // The engine takes a run of small inserts much faster as one.
  private Command withThoseThatFollow(Command.Insert first) {
    List<List<Expr>> rows = new ArrayList<>(((Plan.Values) first.rows()).rows());
    while (rows.size() < MOST_JOINED_ROWS
        && applied + 1 < journal.size()
        && journal.get(applied + 1).command() instanceof Command.Insert next
        && next.table().equals(first.table())
        && next.columns().equals(first.columns())
        && Recordings.isConstant(next.rows())) {
      rows.addAll(((Plan.Values) next.rows()).rows());
      applied++;
    }
    return first.withRows(new Plan.Values(rows, first.rows().outputs()));
  }

  @Override
  public void close() {
    try {
      session.ifMade(Session::close);
    } finally {
      forget();
    }
  }
}
