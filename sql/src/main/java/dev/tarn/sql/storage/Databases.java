package dev.tarn.sql.storage;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.config.Database.Kind;
import dev.tarn.core.home.Home;
import dev.tarn.core.time.Clock;
import dev.tarn.lake.catalog.SparkCatalog;
import dev.tarn.plan.engine.Engine;
import dev.tarn.plan.engine.EngineException;
import dev.tarn.plan.engine.Execution;
import dev.tarn.plan.engine.Session;
import dev.tarn.plan.table.Store;
import dev.tarn.sql.catalog.Catalog;
import dev.tarn.sql.catalog.DatabaseProperties;
import dev.tarn.sql.storage.Database.Life;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The databases of a home. Each opens on first use, and stays open until this is closed. */
public final class Databases implements AutoCloseable {
  private record Open(Database database, ProcessLock lock) {}

  private final Home home;
  private final Path root;
  private final SparkCatalog sparkCatalog;
  private final Supplier<Path> scratchFiles;
  private final Supplier<Engine> engine;
  private final Clock clock;
  private final Consumer<String> notices;
  private final Object setUp = new Object();
  private final Locks locks = new Locks();
  private final Map<DatabaseFolder, Open> open = new ConcurrentHashMap<>();
  private final Lazy<Database> sharedTemporary;

  /**
   * @param scratchFiles gives a new temporary file name at each call
   * @param notices told when a command has to wait for another process
   */
  public Databases(
      Home home,
      Supplier<Path> scratchFiles,
      Supplier<Engine> engine,
      Clock clock,
      Consumer<String> notices) {
    this.home = home;
    this.root = folderIn(home);
    this.sparkCatalog = new SparkCatalog(home);
    this.scratchFiles = scratchFiles;
    this.engine = engine;
    this.clock = clock;
    this.notices = notices;
    this.sharedTemporary =
        new Lazy<>(
            () ->
                temporary(
                    Life.SHARED_TEMPORARY, engine.get().createMemoryStore(), new Counters(null)));
  }

  static Path folderIn(Home home) {
    return home.root().resolve("databases");
  }

  public Engine engine() {
    return engine.get();
  }

  public Storage openStorage() {
    return new Storage(
        new Transaction(new Lazy<>(() -> engine.get().openSession()), locks, scratchFiles, home));
  }

  /** Does one set-up at a time, among all the commands that share these databases. */
  public void alone(Runnable work) {
    synchronized (setUp) {
      work.run();
    }
  }

  public SparkCatalog sparkCatalog() {
    return sparkCatalog;
  }

  /** Where global temporary tables live. */
  public Database sharedTemporary() {
    return sharedTemporary.get();
  }

  public List<String> names() {
    return DatabaseFolder.namesIn(root);
  }

  public Optional<Database> find(String name, Cancellation cancellation) {
    DatabaseFolder folder = DatabaseFolder.of(root, name);
    Open known = open.get(folder);
    if (known != null || folder.databaseName().isEmpty()) {
      return Optional.ofNullable(known).map(Open::database);
    }
    return open(folder, name, Optional.empty(), cancellation);
  }

  /** The database of that name, made with these properties if there is none. */
  public Database findOrCreate(DatabaseProperties properties, Cancellation cancellation) {
    return open(
            DatabaseFolder.of(root, properties.name()),
            properties.name(),
            Optional.of(properties),
            cancellation)
        .orElseThrow();
  }

  public synchronized Database create(DatabaseProperties properties, Cancellation cancellation) {
    if (DatabaseFolder.of(root, properties.name()).databaseName().isPresent()) {
      throw StorageErrors.databaseExists(properties.name());
    }
    return findOrCreate(properties, cancellation);
  }

  /** Waits for the database's writer, if it has one, and deletes it. */
  public void drop(Database database, Cancellation cancellation) {
    withoutWriters(
        database,
        cancellation,
        () -> {
          try (Registration unused = pin(database, cancellation)) {
            if (!database.isDropped()) {
              delete(database);
            }
          }
        });
  }

  /** Keeps others from dropping the database, and leaves its writers be. */
  Registration pin(Database database, Cancellation cancellation) {
    Object owner = new Object();
    locks.acquire(database.store(), owner, null, cancellation);
    return () -> locks.release(database.store(), owner);
  }

  /** Waits for the database's writer, if it has one. A paused database runs no statement. */
  public void setPaused(Database database, boolean paused, Cancellation cancellation) {
    withoutWriters(
        database,
        cancellation,
        () -> {
          DatabaseFolder.of(root, database.name()).setPaused(paused);
          database.setPaused(paused);
        });
  }

  public RestorePoints restorePoints() {
    return new RestorePoints(root.resolveSibling("restore-points"), this, clock);
  }

  void withoutWriters(Database database, Cancellation cancellation, Runnable work) {
    Object owner = new Object();
    locks.acquire(database, owner, null, cancellation);
    try {
      work.run();
    } finally {
      locks.release(database, owner);
    }
  }

  /** Makes a database from a copy of another's files. */
  synchronized void createFrom(DatabaseFolder copy, String name, Cancellation cancellation) {
    DatabaseFolder folder = DatabaseFolder.of(root, name);
    if (open.containsKey(folder)) {
      throw StorageErrors.databaseExists(name);
    }
    try (ProcessLock unused =
        ProcessLock.acquire(folder.lock(), name, clock, notices, cancellation)) {
      if (folder.databaseName().isPresent()) {
        throw StorageErrors.databaseExists(name);
      }
      folder.clear();
      folder.copyFrom(copy);
      Store store = engine.get().openStore(folder.data());
      try (Session session = engine.get().openSession()) {
        new CatalogTable(store).renameDatabase(name, session, new Execution(cancellation));
      } finally {
        engine.get().closeStore(store);
      }
      folder.writeManifest(name);
    }
  }

  private synchronized void delete(Database database) {
    DatabaseFolder folder = DatabaseFolder.of(root, database.name());
    database.markDropped();
    try (ProcessLock unused = Objects.requireNonNull(open.remove(folder)).lock()) {
      engine.get().closeStore(database.store());
      folder.clear();
    }
  }

  private synchronized Optional<Database> open(
      DatabaseFolder folder,
      String name,
      Optional<DatabaseProperties> ifAbsent,
      Cancellation cancellation) {
    Open known = open.get(folder);
    if (known != null) {
      return Optional.of(known.database());
    }
    ProcessLock lock = ProcessLock.acquire(folder.lock(), name, clock, notices, cancellation);
    try {
      boolean exists = folder.databaseName().isPresent();
      if (!exists && ifAbsent.isEmpty()) {
        return Optional.empty();
      }
      Database database = load(folder, exists ? Optional.empty() : ifAbsent);
      open.put(folder, new Open(database, lock));
      return Optional.of(database);
    } catch (EngineException e) {
      throw StorageErrors.of(e);
    } finally {
      if (!open.containsKey(folder)) {
        lock.close();
      }
    }
  }

  private Database load(DatabaseFolder folder, Optional<DatabaseProperties> fresh) {
    fresh.ifPresent(unused -> folder.clear());
    Store store = engine.get().openStore(folder.data());
    CatalogTable table = new CatalogTable(store);
    Execution execution = new Execution(new Cancellation());
    try (Session session = engine.get().openSession()) {
      if (fresh.isPresent()) {
        session.execute(table.create(), execution);
        session.execute(table.insert(fresh.get()), execution);
        folder.writeManifest(fresh.get().name());
      }
      Database database =
          new Database(
              Life.DURABLE,
              store,
              new Counters(folder.counters()),
              table.read(session, execution),
              () -> reopenIfFailed(store, folder));
      database.setPaused(folder.isPaused());
      return database;
    } catch (RuntimeException e) {
      engine.get().closeStore(store);
      throw e;
    }
  }

  private Optional<Catalog> reopenIfFailed(Store store, DatabaseFolder folder) {
    try {
      if (!engine.get().reopenIfFailed(store, folder.data())) {
        return Optional.empty();
      }
      try (Session session = engine.get().openSession()) {
        return Optional.of(
            new CatalogTable(store).read(session, new Execution(new Cancellation())));
      }
    } catch (EngineException e) {
      throw StorageErrors.notRecovered(e);
    }
  }

  static Database temporary(Life life, Store store, Counters counters) {
    return new Database(
        life,
        store,
        counters,
        Catalog.of(List.of(new DatabaseProperties("tempdb", Kind.SQLDB))),
        Optional::empty);
  }

  @Override
  public synchronized void close() {
    for (Open entry : open.values()) {
      try (ProcessLock unused = entry.lock()) {
        entry.database().counters().release();
        engine.get().closeStore(entry.database().store());
      }
    }
    open.clear();
    sharedTemporary.ifMade(database -> engine.get().closeStore(database.store()));
  }
}
