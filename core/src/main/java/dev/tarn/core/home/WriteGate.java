package dev.tarn.core.home;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.error.TarnException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What every commit to a home passes through, in any thread or process. While a backup holds it
 * shut, the home stands still.
 */
public final class WriteGate {
  static final String FILE = "writers.lock";

  // Bytes of the file. Writers only try the first, so a backup can get it however many overlap.
  private static final int ENTRANCE = 0;
  private static final int PRESENCE = 1;

  private static final Duration FIRST_PATIENCE = Duration.ofMillis(250);
  private static final Duration LAST_PATIENCE = Duration.ofSeconds(64);
  private static final long POLL_MILLIS = 2;

  // A process has one lock on a file, however many threads want it. This also guards each gate.
  private static final Map<Home, WriteGate> IN_USE = new HashMap<>();
  private static final ThreadLocal<Boolean> INSIDE = ThreadLocal.withInitial(() -> false);

  private final Home home;
  private final @Nullable RandomAccessFile file;
  private @Nullable FileLock entrance;
  private @Nullable FileLock presence;
  private int users;
  private int writers;
  private boolean shut;

  private WriteGate(Home home) {
    this.home = home;
    this.file = open(home);
  }

  /** Waits while the gate is shut. Take it before any lock, and close it on the same thread. */
  public static Registration pass(Home home) {
    if (INSIDE.get()) {
      return () -> {};
    }
    synchronized (IN_USE) {
      WriteGate gate = use(home);
      try {
        await(gate::admit, Long.MAX_VALUE);
      } catch (RuntimeException e) {
        gate.leave();
        throw e;
      }
      return gate.inside(gate::writerDone);
    }
  }

  /** For a writer that cannot say when it is done: waits while this process has its home shut. */
  public static void awaitOpen(Path within) {
    synchronized (IN_USE) {
      await(
          () ->
              IN_USE.values().stream()
                  .noneMatch(it -> it.shut && within.startsWith(it.home.root())),
          Long.MAX_VALUE);
    }
  }

  /**
   * Lets the commits under way finish, and holds up all others but this thread's. One may need a
   * lock of a thread that is held up, so a wait that is too long opens the gate and starts again.
   */
  public static Registration shut(Home home, Cancellation cancellation) {
    synchronized (IN_USE) {
      WriteGate gate = use(home);
      try {
        for (long patience = FIRST_PATIENCE.toNanos();
            patience <= LAST_PATIENCE.toNanos();
            patience *= 2) {
          if (gate.tryShut(patience, cancellation)) {
            return gate.inside(gate::reopen);
          }
          cancellation.throwIfCancelled();
          await(() -> false, FIRST_PATIENCE.toNanos());
        }
        throw TarnException.failed("A write to " + home.root() + " has taken over a minute.")
            .withRemedy("Run this again when it has ended.");
      } catch (RuntimeException e) {
        gate.leave();
        throw e;
      }
    }
  }

  private static WriteGate use(Home home) {
    WriteGate gate = IN_USE.computeIfAbsent(home, WriteGate::new);
    gate.users++;
    return gate;
  }

  private Registration inside(Runnable onLeaving) {
    INSIDE.set(true);
    return () -> {
      INSIDE.set(false);
      synchronized (IN_USE) {
        try {
          onLeaving.run();
        } finally {
          leave();
          IN_USE.notifyAll();
        }
      }
    };
  }

  private boolean admit() {
    if (shut || !take(ENTRANCE, true)) {
      return false;
    }
    entrance = release(entrance);
    if (!take(PRESENCE, true)) {
      return false;
    }
    writers++;
    return true;
  }

  private void writerDone() {
    if (--writers == 0) {
      presence = release(presence);
    }
  }

  private boolean tryShut(long patience, Cancellation cancellation) {
    await(() -> !shut, Long.MAX_VALUE);
    shut = true;
    boolean quiet = false;
    try {
      quiet =
          await(
              () -> {
                cancellation.throwIfCancelled();
                return take(ENTRANCE, false) && writers == 0 && take(PRESENCE, false);
              },
              patience);
      return quiet;
    } finally {
      if (!quiet) {
        reopen();
      }
    }
  }

  private void reopen() {
    shut = false;
    entrance = release(entrance);
    if (writers == 0) {
      presence = release(presence);
    }
  }

  // A waiting lock would close the file, for every thread, if this one were interrupted.
  private boolean take(int place, boolean shared) {
    if (file == null || (place == ENTRANCE ? entrance : presence) != null) {
      return true;
    }
    try {
      FileLock lock = file.getChannel().tryLock(place, 1, shared);
      if (place == ENTRANCE) {
        entrance = lock;
      } else {
        presence = lock;
      }
      return lock != null;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private @Nullable FileLock release(@Nullable FileLock lock) {
    try (lock) {
      return null;
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private void leave() {
    if (--users == 0) {
      try (file) {
        IN_USE.remove(home);
      } catch (IOException e) {
        throw failure(e);
      }
    }
  }

  /** An interrupt does not end the wait, since it must not cut a commit short. */
  private static boolean await(BooleanSupplier condition, long nanos) {
    boolean interrupted = false;
    try {
      for (long start = System.nanoTime(); !condition.getAsBoolean(); ) {
        if (System.nanoTime() - start >= nanos) {
          return false;
        }
        try {
          IN_USE.wait(POLL_MILLIS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      return true;
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private static @Nullable RandomAccessFile open(Home home) {
    try {
      return new RandomAccessFile(home.root().resolve(FILE).toFile(), "rw");
    } catch (IOException absentOrReadOnly) {
      // No backup can be under way in such a home.
      return null;
    }
  }

  private TarnException failure(IOException cause) {
    return TarnException.io("lock " + home.root().resolve(FILE), cause);
  }
}
