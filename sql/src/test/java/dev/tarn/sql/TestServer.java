package dev.tarn.sql;

import dev.tarn.core.access.Principals;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.config.Database.Kind;
import dev.tarn.core.home.Home;
import dev.tarn.core.state.StateStore;
import dev.tarn.core.time.Clock;
import dev.tarn.core.time.WallClock;
import dev.tarn.engine.testing.TestEngines;
import dev.tarn.lake.Lake;
import dev.tarn.lake.access.DataRoles;
import dev.tarn.plan.engine.Engine;
import dev.tarn.plan.engine.Session;
import dev.tarn.plan.engine.StoreSnapshot;
import dev.tarn.plan.table.Store;
import dev.tarn.sql.bind.Principal;
import dev.tarn.sql.storage.Databases;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A SQL service whose databases are held in memory, which makes a fresh one cheap. */
public final class TestServer implements AutoCloseable {
  private static final Path FOLDER = temporaryFolder();
  private static final Engine ENGINE = new InMemory(TestEngines.open(FOLDER));

  private final Home home = new Home(FOLDER.resolve(UUID.randomUUID().toString()));
  private final Lake lake = new Lake(home, List.of());
  private final StateStore state = new StateStore(home);
  private final Lazy<Principals> principals =
      new Lazy<>(() -> new Principals(state, new WallClock()));
  private final Databases databases;
  private final SqlService service;

  /** Its clock starts at 2024-03-15 10:30 UTC, and skips every wait. */
  public TestServer() {
    this(new SkippingClock());
  }

  public TestServer(Clock clock) {
    databases =
        new Databases(
            home,
            () -> FOLDER.resolve("scratch-" + UUID.randomUUID()),
            () -> ENGINE,
            clock,
            notice -> {});
    service =
        new SqlService(
            databases,
            lake.knowing(principals.get(), new DataRoles(state)),
            clock,
            principals,
            FOLDER,
            Map.of(),
            notice -> {});
  }

  public SqlService service() {
    return service;
  }

  public Principals principals() {
    return principals.get();
  }

  public Lake lake() {
    return lake;
  }

  /** Connects to the database {@code test}. */
  public SqlSession connect(Kind kind) {
    return service.openSession("test", kind, Principal.OWNER, new Cancellation());
  }

  public SqlSession connect() {
    return connect(Kind.SQLDB);
  }

  @Override
  public void close() {
    databases.close();
    state.close();
  }

  private static Path temporaryFolder() {
    try {
      Path folder = Files.createTempDirectory("tarn-sql");
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(() -> org.apache.commons.io.FileUtils.deleteQuietly(folder.toFile())));
      return folder;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private record InMemory(Engine engine) implements Engine {
    @Override
    public Session openSession() {
      return engine.openSession();
    }

    @Override
    public Store openStore(Path file) {
      return engine.createMemoryStore();
    }

    @Override
    public Store createMemoryStore() {
      return engine.createMemoryStore();
    }

    @Override
    public StoreSnapshot snapshot(Store store) {
      return engine.snapshot(store);
    }

    @Override
    public boolean reopenIfFailed(Store store, Path file) {
      return engine.reopenIfFailed(store, file);
    }

    @Override
    public void closeStore(Store store) {
      engine.closeStore(store);
    }

    @Override
    public void close() {
      engine.close();
    }
  }

  private static final class SkippingClock implements Clock {
    private final WallClock running = new WallClock(Instant.parse("2024-03-15T10:30:00Z"));
    private volatile Duration skipped = Duration.ZERO;

    @Override
    public Instant now() {
      return running.now().plus(skipped);
    }

    @Override
    public synchronized void sleep(Duration duration, Cancellation cancellation) {
      skipped = skipped.plus(duration);
    }

    @Override
    public Registration after(Duration delay, Runnable action) {
      return running.after(delay, action);
    }
  }
}
