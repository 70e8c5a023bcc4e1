package dev.tarn.core.state;

import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import dev.tarn.core.home.HomeFormat;
import dev.tarn.core.home.WriteGate;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/**
 * The home's SQLite database, which opens on first use. Several processes may share it, and a write
 * is on disk when it returns.
 */
public final class StateStore implements AutoCloseable {
  /** What one transaction does. */
  public interface Work<T> {
    T run(Transaction transaction) throws SQLException;
  }

  private static final Duration WAIT_FOR_OTHER_WRITERS = Duration.ofSeconds(60);

  private final Home home;
  private final Path file;
  private final Lazy<Transaction> session = new Lazy<>(this::open);
  private final Set<Schema> migrated = new HashSet<>();

  public StateStore(Home home) {
    this(home, home.stateFile().getFileName().toString());
  }

  /** Another database of the home, for data whose writers should not hold up the rest. */
  public StateStore(Home home, String fileName) {
    this.file = home.root().resolve(fileName);
    this.home = home;
  }

  /** Lets a command that only reads avoid creating a home. */
  public boolean exists() {
    return Files.exists(file);
  }

  /** Reads from one snapshot, without holding up other processes. */
  public synchronized <T> T read(Schema schema, Work<T> work) {
    migrate(schema);
    return transact("BEGIN", work);
  }

  /** Applies all of the work or none of it. */
  public <T> T write(Schema schema, Work<T> work) {
    try (Registration unused = WriteGate.pass(home)) {
      synchronized (this) {
        migrate(schema);
        return transact("BEGIN IMMEDIATE", work);
      }
    }
  }

  /** Makes or upgrades tables that a transaction on another schema is going to use. */
  public synchronized void prepare(Schema schema) {
    migrate(schema);
  }

  @Override
  public synchronized void close() {
    session.ifMade(
        open -> {
          try {
            open.close();
          } catch (SQLException e) {
            throw failure(e);
          }
        });
  }

  private void migrate(Schema schema) {
    if (migrated.contains(schema)) {
      return;
    }
    if (transact("BEGIN", transaction -> storedVersion(transaction, schema)) < schema.version()) {
      transact("BEGIN IMMEDIATE", transaction -> upgrade(transaction, schema));
    }
    migrated.add(schema);
  }

  // The version is read again because another process may have upgraded first.
  private int upgrade(Transaction transaction, Schema schema) throws SQLException {
    for (int from = storedVersion(transaction, schema); from < schema.version(); from++) {
      transaction.runScript(schema.migrations().get(from));
    }
    return transaction.update(
        "INSERT OR REPLACE INTO schemas VALUES (?, ?)", schema.name(), schema.version());
  }

  private int storedVersion(Transaction transaction, Schema schema) throws SQLException {
    List<Integer> stored =
        transaction.query(
            "SELECT version FROM schemas WHERE name = ?", row -> row.getInt(1), schema.name());
    int version = stored.isEmpty() ? 0 : stored.get(0);
    if (version > schema.version()) {
      throw HomeFormat.newer(schema.name(), version, schema.version(), file);
    }
    return version;
  }

  private <T> T transact(String begin, Work<T> work) {
    Transaction transaction = session.get();
    try {
      transaction.update(begin);
      T result = work.run(transaction);
      transaction.update("COMMIT");
      return result;
    } catch (SQLException e) {
      throw rollBack(transaction, failure(e));
    } catch (RuntimeException e) {
      throw rollBack(transaction, e);
    }
  }

  private static RuntimeException rollBack(Transaction transaction, RuntimeException cause) {
    try {
      transaction.forgetStatements();
      transaction.runScript("ROLLBACK");
    } catch (SQLException alreadyRolledBack) {
      cause.addSuppressed(alreadyRolledBack);
    }
    return cause;
  }

  // SQLite fails at once, without waiting, when two connections turn a new file to WAL together.
  private Transaction open() {
    Path lockFile = home.create().root().resolve("state.lock");
    synchronized (StateStore.class) {
      try (FileChannel channel =
              FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
          FileLock unused = channel.lock()) {
        return connect();
      } catch (IOException e) {
        throw TarnException.io("open the state store in " + home.root(), e)
            .withRemedy("Name a writable folder with --home.");
      } catch (SQLException e) {
        throw failure(e);
      }
    }
  }

  private Transaction connect() throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout((int) WAIT_FOR_OTHER_WRITERS.toMillis());
    config.setJournalMode(SQLiteConfig.JournalMode.WAL);
    config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
    config.setGetGeneratedKeys(false);
    Transaction opened = new Transaction(config.createConnection("jdbc:sqlite:" + file.toUri()));
    opened.runScript(
        "CREATE TABLE IF NOT EXISTS schemas (name TEXT PRIMARY KEY, version INTEGER NOT NULL)");
    return opened;
  }

  private TarnException failure(SQLException cause) {
    return TarnException.failed("Could not use the state store: " + cause.getMessage() + ".")
        .at(position())
        .withRemedy(remedyFor(SQLiteErrorCode.getErrorCode(cause.getErrorCode())))
        .causedBy(cause);
  }

  private static String remedyFor(SQLiteErrorCode code) {
    return switch (code) {
      case SQLITE_BUSY -> "Another program is holding it; close that program and try again.";
      case SQLITE_NOTADB, SQLITE_CORRUPT ->
          "Restore the file, or move it away to start with no history and no secrets.";
      default -> "Check that the folder is writable and its disk has room.";
    };
  }

  private Position position() {
    return Position.of(file.toString());
  }
}
