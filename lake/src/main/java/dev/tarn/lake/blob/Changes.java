package dev.tarn.lake.blob;

import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.DurableFiles;
import dev.tarn.core.time.Clock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.io.file.PathUtils;

/** Runs looks and changes on a lake, under one workspace's mounts, settings and clock. */
record Changes(Ledger ledger, Places places, Map<String, AccountSettings> accounts, Clock clock) {
  interface Look<T> {
    T run(View view) throws IOException, SQLException;
  }

  interface Work<T> {
    T run(Change change) throws IOException, SQLException;
  }

  AccountSettings settings(String account) {
    return accounts.getOrDefault(account, AccountSettings.DEFAULT);
  }

  /** These, as if the account had versioning on. */
  Changes keepingVersions(String account) {
    return new Changes(ledger, places, Map.of(account, settings(account).withVersioning()), clock);
  }

  <T> T look(Look<T> look) {
    return ledger.read(sql -> look.run(new View(sql, places, clock.now())));
  }

  /** Changes a path that must be writable. */
  <T> T change(BlobPath path, Work<T> work) {
    requireWritable(path);
    return change(path.account(), work);
  }

  /** When it returns, the change survives a power cut. The work may be run more than once. */
  <T> T change(String account, Work<T> work) {
    return change(account, Optional.empty(), work);
  }

  /** For work that only makes or replaces one blob, and so can share a commit with its like. */
  <T> T replace(BlobPath path, Work<T> work) {
    requireWritable(path);
    boolean hasOneName = !View.MAY_IGNORE_CASE && places.outsideStaging(path).isEmpty();
    return change(path.account(), Optional.of(path).filter(unused -> hasOneName), work);
  }

  private <T> T change(String account, Optional<BlobPath> onlyBlob, Work<T> work) {
    Map<Stamp, Upload> copies = new HashMap<>();
    try {
      while (true) {
        try {
          return attempt(account, onlyBlob, work, copies);
        } catch (Keeping.NeedsCopy large) {
          copies.put(large.stamp, Keeping.copy(large.file, large.stamp, ledger));
        }
      }
    } finally {
      copies.values().forEach(Upload::close);
    }
  }

  private <T> T attempt(
      String account, Optional<BlobPath> onlyBlob, Work<T> work, Map<Stamp, Upload> copies) {
    Change.Effects effects = new Change.Effects();
    effects.copies.putAll(copies);
    T result =
        ledger.write(
            new PendingChange<>(
                onlyBlob,
                effects.steps,
                sql -> {
                  boolean done = false;
                  try {
                    T value =
                        work.run(
                            new Change(
                                sql,
                                places,
                                ledger.distinct(clock.now()),
                                settings(account),
                                ledger,
                                effects));
                    done = true;
                    return value;
                  } finally {
                    if (!done) {
                      copies.values().forEach(copy -> effects.links.remove(copy.file()));
                      remove(effects.links);
                    }
                  }
                },
                () ->
                    ledger.write(
                        new PendingChange<>(Optional.empty(), List.of(), effects.undo, () -> {}))));
    try {
      flush(effects.changedFolders);
      remove(effects.garbage);
    } catch (IOException e) {
      throw TarnException.io("change the lake", e);
    }
    return result;
  }

  void requireWritable(BlobPath path) {
    if (!places.isWritable(path)) {
      throw new StorageException(
          403, "AuthorizationFailure", path + " is in a mount that tarn.yaml makes read-only.");
    }
  }

  /** A name for content that is going to be moved to the path. */
  Path stagedFileFor(BlobPath path) {
    requireWritable(path);
    return ledger.newStagedFile(places.outsideStaging(path).orElse(ledger.stagingArea()));
  }

  private static void flush(Set<Path> folders) throws IOException {
    List<Path> left = new ArrayList<>(folders);
    while (!left.isEmpty()) {
      try {
        DurableFiles.flushFolders(left);
        return;
      } catch (NoSuchFileException gone) {
        // It has been removed or renamed since, by a change that is flushed in its turn.
        left.removeIf(
            folder -> folder.toString().equals(gone.getFile()) || Files.notExists(folder));
      }
    }
  }

  private static void remove(List<Path> unwanted) throws IOException {
    for (Path path : unwanted) {
      if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
        PathUtils.deleteDirectory(path);
      } else {
        Files.deleteIfExists(path);
      }
    }
  }
}
