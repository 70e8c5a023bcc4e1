package dev.tarn.server.reload;

import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.config.Config;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import dev.tarn.server.HostedPart;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The newest good edition of a workspace whose files change while it is served. */
public final class LiveWorkspace implements HostedPart {
  private static final Duration SHORTEST_PAUSE = Duration.ofMillis(250);
  // However large the workspace, looking at it takes at most this share of one core.
  private static final int PAUSE_PER_LOOK = 50;
  private static final int MOST_SHOWN = 10;

  private final Home home;
  private final Supplier<Edition> reader;
  private final Consumer<String> log;
  private final List<Consumer<Edition>> listeners = new CopyOnWriteArrayList<>();
  private final CountDownLatch closed = new CountDownLatch(1);
  private volatile Edition current;
  private volatile Edition latest;
  private volatile List<String> refused = List.of();
  private DefinitionFiles tried;

  /** Reads the first edition, or fails. {@code config} says where its files are. */
  public LiveWorkspace(Config config, Home home, Supplier<Edition> reader, Consumer<String> log) {
    this.home = home;
    this.reader = reader;
    this.log = log;
    this.tried = DefinitionFiles.of(config, home);
    this.current = reader.get();
    this.latest = current;
  }

  public Edition current() {
    return current;
  }

  /** The newest edition that could be read, good or not. */
  public Edition latest() {
    return latest;
  }

  /** Why the files as they stand are not the current edition; empty if they are. */
  public List<String> faults() {
    return refused;
  }

  /** Tells of each later edition, before {@link #current} gives it. */
  public void onReload(Consumer<Edition> listener) {
    listeners.add(listener);
  }

  @Override
  public void start() {
    if (current.unrunnable() > 0) {
      log.accept("Definitions that cannot run: " + current.unrunnable() + ". See `tarn check`.");
    }
    Daemons.start("tarn-reload", this::watch);
  }

  /** Takes up any change now, without waiting for the next look. */
  public synchronized void refresh() {
    DefinitionFiles files = look();
    if (closed.getCount() == 0 || files.equals(tried)) {
      return;
    }
    List<String> faults;
    try {
      Edition edition = reader.get();
      // What was read in the middle of a save or a checkout may mix two versions.
      if (!look().equals(files)) {
        return;
      }
      latest = edition;
      faults = edition.brokenSince(current);
      if (faults.isEmpty()) {
        listeners.forEach(listener -> listener.accept(edition));
        current = edition;
      }
    } catch (RuntimeException e) {
      faults = List.of(e instanceof TarnException ? String.valueOf(e.getMessage()) : e.toString());
    }
    tried = files;
    refused = faults.subList(0, Math.min(faults.size(), MOST_SHOWN));
    log.accept(
        faults.isEmpty()
            ? "Reloaded the workspace."
            : "The edit is broken, so the last good version stays:\n" + String.join("\n", refused));
  }

  @Override
  public synchronized void close() {
    closed.countDown();
  }

  private void watch() {
    try {
      long pause = SHORTEST_PAUSE.toNanos();
      DefinitionFiles seen = look();
      while (!closed.await(pause, TimeUnit.NANOSECONDS)) {
        long start = System.nanoTime();
        DefinitionFiles files = look();
        long took = System.nanoTime() - start;
        boolean settled = files.equals(seen);
        if (settled && isNew(files)) {
          refresh();
        }
        pause = Math.max(SHORTEST_PAUSE.toNanos(), settled ? took * PAUSE_PER_LOOK : 0);
        seen = files;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized boolean isNew(DefinitionFiles files) {
    return !files.equals(tried);
  }

  // A folder that cannot be listed just now counts as a change, and reading it then tells why.
  private DefinitionFiles look() {
    try {
      return DefinitionFiles.of(current.config(), home);
    } catch (TarnException unlistable) {
      return new DefinitionFiles(Map.of());
    }
  }
}
