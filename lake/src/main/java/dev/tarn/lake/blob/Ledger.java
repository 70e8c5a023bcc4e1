package dev.tarn.lake.blob;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import dev.tarn.core.home.WriteGate;
import dev.tarn.core.state.StateStore;
import dev.tarn.core.state.Transaction;
import dev.tarn.lake.Scratch;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a home's files and its records of them in step, across threads, processes and crashes.
 *
 * <p>A change commits its rows together with the steps that it is about to take on files, then
 * takes them, all under one lock. A mark says that steps are due. Whoever next gets the lock and
 * finds the mark takes them again, so a change is whole or absent.
 */
final class Ledger {
  interface Work<T> {
    T run(Transaction transaction) throws SQLException, IOException;
  }

  private interface Locked<T> {
    T run(Open open) throws IOException;
  }

  private record Open(StateStore state, RandomAccessFile lock, RandomAccessFile mark) {}

  // A process has one lock on a file, however many threads want it.
  private static final Map<Home, Ledger> OF_HOME = new ConcurrentHashMap<>();

  private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

  private final Home home;
  private final Path folder;
  private final ReentrantLock threads = new ReentrantLock();
  private final Map<Path, Scratch> staging = new HashMap<>();
  private final FolderNames folderNames = new FolderNames();
  private final CommitQueue queue = new CommitQueue();
  private @Nullable Open open;
  private @Nullable Transaction reading;
  private long lastTime;

  private Ledger(Home home) {
    this.home = home;
    this.folder = home.root().resolve("blobs");
  }

  static Ledger of(Home home) {
    return OF_HOME.computeIfAbsent(home, Ledger::new);
  }

  /** False until something has been recorded, so that a plain lake never pays for SQLite. */
  boolean exists() {
    return folder.toFile().exists();
  }

  Path folder() {
    return folder;
  }

  FolderNames folderNames() {
    return folderNames;
  }

  /** Finishes what a killed process left undone, at the cost of one small read if nothing. */
  void settle() {
    Path mark = folder.resolve("due");
    if (mark.toFile().length() == Long.BYTES) {
      try (RandomAccessFile file = new RandomAccessFile(mark.toFile(), "r")) {
        if (due(file) != 0) {
          locked(unused -> true);
        }
      } catch (IOException e) {
        throw TarnException.io("read " + mark, e);
      }
    }
  }

  /** Reads while nothing changes. A change's checks may read too. */
  <T> T read(Work<T> work) {
    return locked(
        held -> {
          Transaction within = reading;
          return within == null
              ? held.state.read(BlobSchema.SCHEMA, transaction -> run(work, transaction))
              : joined(work, within);
        });
  }

  /** Commits the change's rows, and takes its steps. One made within another's work joins it. */
  <T> T write(PendingChange<T> change) {
    try (Registration unused = WriteGate.pass(home)) {
      if (threads.isHeldByCurrentThread() && reading != null) {
        T result = read(change::run);
        if (!change.steps().isEmpty()) {
          throw new IllegalStateException("A change within another cannot touch files.");
        }
        return result;
      }
      if (change.onlyBlob.isPresent()) {
        queue.await(change, this::commit);
      } else {
        commit(List.of(change), new ArrayList<>());
      }
      return change.outcome();
    }
  }

  /** Takes up the first change, and those of the rest that can share its commit. */
  private void commit(List<PendingChange<?>> offered, List<PendingChange<?>> taken) {
    // A channel closes if its thread is interrupted, and a change must not be cut short.
    boolean interrupted = Thread.interrupted();
    try {
      locked(
          held -> {
            if (held.state.write(BlobSchema.SCHEMA, sql -> record(offered, taken, sql, held))) {
              take(taken, held);
            }
            taken.forEach(PendingChange::finish);
            return true;
          });
    } catch (RuntimeException e) {
      offered.get(0).fail(e);
      taken.forEach(change -> change.fail(e));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Says whether any steps are due. */
  private boolean record(
      List<PendingChange<?>> offered, List<PendingChange<?>> taken, Transaction sql, Open held)
      throws SQLException {
    for (PendingChange<?> change : offered) {
      if (taken.stream().allMatch(change::canFollow)) {
        taken.add(change);
        if (offered.size() == 1) {
          run(change::run, sql);
        } else {
          recordAmongOthers(change, sql);
        }
      }
    }
    List<FileStep> steps = taken.stream().flatMap(change -> change.steps().stream()).toList();
    return run(same -> promise(steps, same, held), sql);
  }

  private void recordAmongOthers(PendingChange<?> change, Transaction sql) throws SQLException {
    sql.update("SAVEPOINT one");
    try {
      run(change::run, sql);
    } catch (RuntimeException refusal) {
      change.fail(refusal);
      sql.update("ROLLBACK TO one");
    }
    sql.update("RELEASE one");
  }

  private static <T> T joined(Work<T> work, Transaction within) throws IOException {
    try {
      return work.run(within);
    } catch (SQLException e) {
      throw TarnException.failed("Could not use the lake's records.").causedBy(e);
    }
  }

  private boolean promise(List<FileStep> steps, Transaction transaction, Open held)
      throws SQLException, IOException {
    if (steps.isEmpty()) {
      return false;
    }
    ArrayNode json = Json.array();
    steps.forEach(step -> json.add(step.toJson(home.root())));
    long change = UUID.randomUUID().getLeastSignificantBits();
    transaction.update(
        "INSERT OR REPLACE INTO last_steps VALUES (1, ?, ?)", change, Json.write(json));
    setDue(held.mark, change);
    return true;
  }

  private void take(List<PendingChange<?>> changes, Open held) throws IOException {
    List<PendingChange<?>> failed = new ArrayList<>();
    for (PendingChange<?> change : changes) {
      try {
        for (FileStep step : change.steps()) {
          step.apply(false);
        }
      } catch (IOException e) {
        change.fail(TarnException.io("change the lake", e));
        failed.add(change);
      }
    }
    setDue(held.mark, 0);
    failed.forEach(change -> change.afterFailedStep.run());
  }

  /** A time for a change, later than any that this process has given. Call it under the lock. */
  Instant distinct(Instant now) {
    long micros = BlobRow.micros(now);
    // Commands with different --now share a server, and each keeps to its own clock.
    lastTime = micros <= lastTime && lastTime - micros < 1_000_000 ? lastTime + 1 : micros;
    return BlobRow.time(lastTime);
  }

  /** A name for a file in the making. Opening an area sweeps it, so steps that are due go first. */
  Path newStagedFile(Path area) {
    Scratch scratch;
    synchronized (staging) {
      scratch = staging.get(area);
    }
    return scratch != null
        ? scratch.newFile()
        : locked(
            unused -> {
              synchronized (staging) {
                return staging.computeIfAbsent(area, Scratch::new).newFile();
              }
            });
  }

  Path stagingArea() {
    return folder.resolve("staging");
  }

  /** Content that no path names: uncommitted blocks, past versions and deleted containers. */
  Path kept() {
    return folder.resolve("kept");
  }

  void close() {
    threads.lock();
    try {
      synchronized (staging) {
        staging.values().forEach(Scratch::close);
        staging.clear();
      }
      Open held = open;
      open = null;
      if (held != null) {
        try (RandomAccessFile lock = held.lock;
            RandomAccessFile mark = held.mark) {
          held.state.close();
        }
      }
    } catch (IOException e) {
      throw TarnException.io("close " + folder, e);
    } finally {
      threads.unlock();
    }
  }

  private <T> T run(Work<T> work, Transaction transaction) throws SQLException {
    reading = transaction;
    try {
      return work.run(transaction);
    } catch (IOException e) {
      throw TarnException.io("use the lake", e);
    } finally {
      reading = null;
    }
  }

  private <T> T locked(Locked<T> work) {
    threads.lock();
    try {
      Open held = open();
      if (threads.getHoldCount() > 1) {
        return work.run(held);
      }
      try (FileLock unused = lockFile(held.lock)) {
        recover(held);
        return work.run(held);
      }
    } catch (IOException e) {
      throw TarnException.io("change the lake", e);
    } finally {
      threads.unlock();
    }
  }

  private Open open() throws IOException {
    Open held = open;
    if (held == null) {
      home.create();
      Files.createDirectories(kept());
      held =
          new Open(
              new StateStore(home, CopiedRecords.FILE),
              new RandomAccessFile(folder.resolve("change.lock").toFile(), "rw"),
              new RandomAccessFile(folder.resolve("due").toFile(), "rw"));
      open = held;
    }
    return held;
  }

  // A waiting lock would close the file, for every thread, if this one were interrupted.
  private FileLock lockFile(RandomAccessFile file) throws IOException {
    long start = System.nanoTime();
    while (true) {
      FileLock lock = file.getChannel().tryLock();
      if (lock != null) {
        return lock;
      }
      if (System.nanoTime() - start > LONGEST_WAIT.toNanos()) {
        throw new IOException("another process has held " + folder + " for ten minutes");
      }
      LockSupport.parkNanos(200_000);
    }
  }

  private void recover(Open held) throws IOException {
    long change = due(held.mark);
    if (change == 0) {
      return;
    }
    List<String> promised =
        held.state.read(
            BlobSchema.SCHEMA,
            transaction ->
                transaction.query(
                    "SELECT steps FROM last_steps WHERE change = ?",
                    row -> row.getString(1),
                    change));
    try {
      for (String steps : promised) {
        for (JsonNode step : Json.parse(steps)) {
          FileStep.fromJson(step, home.root()).apply(true);
        }
      }
    } finally {
      setDue(held.mark, 0);
    }
  }

  private static long due(RandomAccessFile mark) throws IOException {
    byte[] bytes = new byte[Long.BYTES];
    mark.seek(0);
    return mark.read(bytes) == Long.BYTES ? ByteBuffer.wrap(bytes).getLong() : 0;
  }

  private static void setDue(RandomAccessFile mark, long change) throws IOException {
    mark.seek(0);
    mark.write(ByteBuffer.allocate(Long.BYTES).putLong(change).array());
  }
}
