package dev.tarn.backup;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.DurableFiles;
import dev.tarn.core.home.Home;
import dev.tarn.core.home.WriteGate;
import dev.tarn.core.secret.VaultKey;
import dev.tarn.core.state.StateSnapshot;
import dev.tarn.lake.Scratch;
import dev.tarn.lake.blob.CopiedRecords;
import dev.tarn.sql.storage.DatabaseSnapshots;
import dev.tarn.sql.storage.Databases;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** A home at one moment, which is kept in its {@code tmp} folder while work goes on. */
public final class Backup implements AutoCloseable {
  private final Home home;
  private final Contents contents;
  private final Cancellation cancellation;
  private final Scratch scratch;
  private final Inventory items;
  private final PinnedFiles files;
  private Instant moment = Instant.EPOCH;
  private Duration held = Duration.ZERO;

  /**
   * @param withKeys whether to take what opens the secrets and the server
   */
  public Backup(Home home, boolean withKeys, Cancellation cancellation) {
    this.home = home;
    this.contents = new Contents(withKeys);
    this.cancellation = cancellation;
    this.scratch = new Scratch(home.temp());
    try {
      this.items = new Inventory(scratch.newFile());
      this.files = new PinnedFiles(home, contents, scratch.newFile(), cancellation);
    } catch (IOException e) {
      scratch.close();
      throw failure(e);
    }
  }

  /** Fixes the moment. The databases are not needed once this returns. */
  public void take(Databases databases) {
    Home copies = new Home(scratch.newFile());
    Map<String, StateSnapshot> states = new LinkedHashMap<>();
    try (DatabaseSnapshots snapshots = new DatabaseSnapshots(databases)) {
      files.walk(item -> {});
      do {
        snapshots.prepare(cancellation);
      } while (!cut(snapshots, states));
      for (Map.Entry<String, StateSnapshot> state : states.entrySet()) {
        Path copy = copies.root().resolve(state.getKey());
        Files.createDirectories(copy.resolveSibling(""));
        try (StateSnapshot snapshot = state.getValue()) {
          snapshot.copyTo(copy);
        }
      }
      snapshots.copyTo(copies, cancellation);
      new CopiedRecords(copies).describe(items.lakeFiles());
      addCopies(copies, states.keySet());
    } catch (IOException e) {
      throw failure(e);
    } catch (UncheckedIOException e) {
      throw failure(Objects.requireNonNull(e.getCause()));
    } finally {
      states.values().forEach(StateSnapshot::close);
    }
  }

  private boolean cut(DatabaseSnapshots snapshots, Map<String, StateSnapshot> states)
      throws IOException {
    try (Registration unused = WriteGate.shut(home, cancellation)) {
      long start = System.nanoTime();
      moment = Instant.now();
      if (!snapshots.take()) {
        return false;
      }
      CopiedRecords.settle(home);
      for (String name : Contents.SQLITE_FILES) {
        if (Files.exists(home.root().resolve(name))) {
          states.put(name, new StateSnapshot(home.root().resolve(name)));
        }
      }
      files.walk(items::add);
      held = Duration.ofNanos(System.nanoTime() - start);
      return true;
    }
  }

  private void addCopies(Home copies, Set<String> states) throws IOException {
    for (String name : states) {
      items.add(Item.of(name, copies.root().resolve(name)));
    }
    Path databases = copies.root().resolve("databases");
    if (Files.exists(databases)) {
      try (Stream<Path> paths = Files.walk(databases)) {
        for (Path path : paths.sorted().toList()) {
          items.add(Item.of(Item.nameOf(path, copies), path));
        }
      }
    }
  }

  /** How long writers were held up. */
  public Duration held() {
    return held;
  }

  /**
   * The symbolic links, special files and names that are not text, which a backup does not hold.
   */
  public Set<String> skipped() {
    return files.skipped();
  }

  /**
   * The archive appears whole or not at all, and only its owner can read it.
   *
   * @param keyPrint that of the key under which the secrets are stored
   */
  public Summary writeTo(Path archive, Path workspace, Optional<String> keyPrint) {
    boolean holdsKey = contents.withKeys() && keyPrint.equals(new VaultKey(home, Map.of()).print());
    Header header = new Header(moment, home, workspace, keyPrint, holdsKey);
    Path folder = archive.toAbsolutePath().resolveSibling("");
    try {
      // The JDK makes temporary files readable by their owner alone.
      Path partial = Files.createTempFile(folder, archive.getFileName() + ".", ".partial");
      try {
        Summary summary =
            ArchiveWriter.write(partial, header, items, scratch.newFile(), cancellation);
        DurableFiles.publish(partial, archive);
        return summary;
      } catch (UncheckedIOException e) {
        throw Objects.requireNonNull(e.getCause());
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException e) {
      throw TarnException.io("write " + archive, e);
    }
  }

  private TarnException failure(IOException cause) {
    String file = cause instanceof FileSystemException about ? about.getFile() : null;
    return TarnException.io("back up " + (file == null ? home.root() : file), cause);
  }

  @Override
  public void close() {
    try (scratch) {
      IOUtils.closeQuietly(items);
    }
  }
}
