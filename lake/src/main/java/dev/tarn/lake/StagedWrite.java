package dev.tarn.lake;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.DurableFiles;
import dev.tarn.core.home.Home;
import dev.tarn.core.home.WriteGate;
import dev.tarn.core.time.Clock;
import dev.tarn.core.time.VirtualClock;
import dev.tarn.lake.access.DataRights;
import dev.tarn.lake.blob.BlobPath;
import dev.tarn.lake.blob.BlobStore;
import dev.tarn.lake.blob.PlainAccess;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Files that are written out of sight, then published together. Closing it unpublished, or being
 * killed, leaves the lake as it was.
 */
public final class StagedWrite implements AutoCloseable {
  private record Staged(LakePath target, Path temporary) {}

  private final Home home;
  private final Roots roots;
  private final Clock clock;
  private final PlainAccess store;
  private final Map<Root, Scratch> areas = new HashMap<>();
  private final Map<LakePath, Staged> files = new LinkedHashMap<>();
  private final RemoteWrite remote;
  private final Preservation preservation;

  StagedWrite(Home home, Roots roots, Clock clock, BlobStore blobs) {
    this.store = blobs.plain();
    this.preservation = new Preservation(blobs);
    this.clock = clock;
    this.home = home;
    this.remote = new RemoteWrite(new Scratch(home.temp()));
    this.roots = roots;
  }

  /** The local file to write the content of {@code target} to. It does not exist yet. */
  public synchronized Path add(LakePath target) {
    if (target.remoteStore().isPresent()) {
      return remote.add(target);
    }
    Root root = roots.forWriting(target);
    if (target.depth() <= root.top().depth() || target.parent().isAccount()) {
      throw TarnException.failed(target + " is a container or mount, and cannot be a file.")
          .withRemedy("Name both a container and a file.");
    }
    target.require(DataRights::requireCreate);
    if (files.containsKey(target)) {
      throw writtenTwice(target);
    }
    Path temporary = areas.computeIfAbsent(root, this::areaFor).newFile();
    files.put(target, new Staged(target, temporary));
    return temporary;
  }

  static TarnException writtenTwice(LakePath target) {
    return TarnException.failed("Two files would both be written to " + target + ".")
        .withRemedy("Give them different names, or keep their folders.");
  }

  private Scratch areaFor(Root root) {
    return new Scratch(
        BlobPlaces.outsideStaging(root, home)
            .orElseGet(() -> store.isInUse() ? store.stagingArea() : home.temp()));
  }

  /** Has an added file, or a folder above one, take these parts of a path like it. */
  public synchronized void preserve(LakePath source, LakePath target, Set<Preserved> parts) {
    preservation.add(source, target, parts);
  }

  /** Gives an added file this metadata, over any that it preserves. */
  public synchronized void setMetadata(LakePath target, Map<String, String> values) {
    preservation.addMetadata(target, values);
  }

  /** Takes back a file that was added. */
  public synchronized void discard(LakePath target) {
    files.remove(target);
    remote.discard(target);
  }

  /**
   * Puts every file in place, replacing older ones. When it returns they survive a power cut.
   * Whatever could stand in the way is looked for before the first file moves.
   */
  public void publish() {
    publish(new Cancellation());
  }

  /** The same; cancelling stops the sending of files to another machine. */
  public void publish(Cancellation cancellation) {
    remote.publish(cancellation);
    place(false);
  }

  /** Publishes a single file, unless another writer, in any process, has taken its name. */
  public boolean publishIfAbsent() {
    return remote.publishIfAbsent() && place(true);
  }

  private synchronized boolean place(boolean ifAbsent) {
    try {
      Map<Path, Path> moves = plannedMoves();
      if (clock instanceof VirtualClock) {
        setTimes(moves.keySet());
      }
      DurableFiles.flushFiles(moves.keySet());
      List<Runnable> claims = new ArrayList<>();
      files.keySet().forEach(file -> file.require((own, path) -> claims.add(own.claim(path))));
      Set<Path> changedFolders = new HashSet<>();
      try (Registration unused = WriteGate.pass(home)) {
        for (Path destination : moves.values()) {
          makeFolder(destination.getParent(), changedFolders);
        }
        preservation.applyToFolders();
        if (!placeThroughStore(moves, ifAbsent) || !placePlainly(moves, ifAbsent)) {
          return false;
        }
        DurableFiles.flushFolders(changedFolders);
        claims.forEach(Runnable::run);
      }
      if (clock instanceof VirtualClock) {
        setTimes(changedFolders);
      }
      return true;
    } catch (IOException e) {
      throw TarnException.io("write to " + files.keySet().iterator().next().parent(), e);
    }
  }

  /** Takes the moves that it makes out of {@code moves}. */
  private boolean placeThroughStore(Map<Path, Path> moves, boolean ifAbsent) {
    Map<String, Map<BlobPath, Path>> byAccount = new HashMap<>();
    boolean isRecorded = store.isInUse() || !preservation.isEmpty();
    for (Staged file : isRecorded ? files.values() : List.<Staged>of()) {
      Optional<BlobPath> blob = BlobPlaces.blobPath(file.target());
      if (blob.isPresent()) {
        byAccount
            .computeIfAbsent(blob.get().account(), unused -> new LinkedHashMap<>())
            .put(blob.get(), file.temporary());
        moves.remove(file.temporary());
      }
    }
    return byAccount.values().stream()
        .allMatch(staged -> store.publish(staged, preservation::ofFile, ifAbsent));
  }

  private static boolean placePlainly(Map<Path, Path> moves, boolean ifAbsent) throws IOException {
    try {
      for (Map.Entry<Path, Path> move : moves.entrySet()) {
        if (ifAbsent) {
          // Unlike a rename, a link never replaces.
          Files.createLink(move.getValue(), move.getKey());
        } else {
          Files.move(move.getKey(), move.getValue(), StandardCopyOption.ATOMIC_MOVE);
        }
      }
      return true;
    } catch (FileAlreadyExistsException taken) {
      if (ifAbsent) {
        return false;
      }
      throw taken;
    }
  }

  private void setTimes(Collection<Path> written) throws IOException {
    for (Path path : written) {
      Files.setLastModifiedTime(path, FileTime.from(clock.now()));
    }
  }

  private Map<Path, Path> plannedMoves() throws IOException {
    Map<Path, Path> moves = new LinkedHashMap<>();
    Set<LakePath> checkedFolders = new HashSet<>();
    Spellings spellings = new Spellings();
    for (Staged file : files.values()) {
      Root root = roots.of(file.target());
      Path destination = root.locate(file.target(), spellings);
      if (Files.isDirectory(destination)) {
        throw inTheWay("folder", file.target(), file.target());
      }
      LakePath folder = file.target().parent();
      while (folder.startsWith(root.top()) && checkedFolders.add(folder)) {
        if (files.containsKey(folder) || Files.isRegularFile(root.locate(folder, spellings))) {
          throw inTheWay("file", folder, file.target());
        }
        folder = folder.parent();
      }
      moves.put(file.temporary(), destination);
    }
    return moves;
  }

  private static TarnException inTheWay(String kind, LakePath obstacle, LakePath target) {
    return TarnException.failed("Could not write %s: %s is a %s.".formatted(target, obstacle, kind))
        .withRemedy("Delete it, or write somewhere else.")
        .withCode("PathConflict");
  }

  private static void makeFolder(@Nullable Path folder, Set<Path> changedFolders)
      throws IOException {
    if (folder == null || !changedFolders.add(folder)) {
      return;
    }
    if (!Files.isDirectory(folder)) {
      makeFolder(folder.getParent(), changedFolders);
      Files.createDirectories(folder);
    } else if (!Files.isWritable(folder)) {
      throw new AccessDeniedException(folder.toString());
    }
  }

  @Override
  public synchronized void close() {
    areas.values().forEach(Scratch::close);
    remote.close();
  }
}
