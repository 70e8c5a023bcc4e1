package dev.tarn.backup;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.DurableFiles;
import dev.tarn.core.home.Home;
import dev.tarn.core.secret.VaultKey;
import dev.tarn.lake.Scratch;
import dev.tarn.lake.blob.CopiedRecords;
import dev.tarn.link.Links;
import dev.tarn.streams.job.Jobs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.Uncheck;

/** Builds a home from an archive beside its place, and renames it there once it is proved whole. */
public final class Restore {
  private static final int FLUSHED_TOGETHER = 4_096;
  private static final DateTimeFormatter STAMP =
      DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

  /**
   * @param replace whether a home that holds anything may be moved aside
   * @param key a file with the vault's key
   * @param withoutKey whether to go on with no key, and so lose the secrets
   */
  public record Options(
      Path workspace,
      boolean replace,
      Optional<Path> key,
      boolean withoutKey,
      Map<String, String> environment) {}

  private final Path archive;
  private final Home home;
  private final Options options;
  private final Consumer<String> notices;
  private final List<String> afterwards = new ArrayList<>();

  public Restore(Path archive, Home home, Options options, Consumer<String> notices) {
    this.archive = archive;
    this.home = home;
    this.options = options;
    this.notices = notices;
  }

  /** Reads the whole archive, and changes nothing. */
  public static Summary check(Path archive, Cancellation cancellation) {
    try (ArchiveReader reader = new ArchiveReader(archive, cancellation)) {
      Header header = reader.header();
      Path folder = Files.createTempDirectory("tarn-check");
      try {
        return reader.unpack(
            header, Optional.empty(), () -> folder.resolve(UUID.randomUUID().toString()));
      } finally {
        PathUtils.deleteDirectory(folder);
      }
    } catch (IOException e) {
      throw TarnException.io("check " + archive, e);
    }
  }

  public static TarnException serverRuns(Home home) {
    return TarnException.configuration("A server is running on " + home.root() + ".")
        .withRemedy("Stop it first, or restore into another folder with --home.");
  }

  public Summary run(Cancellation cancellation) {
    try (ArchiveReader reader = new ArchiveReader(archive, cancellation)) {
      Path place = Files.exists(home.root()) ? home.root().toRealPath() : home.root();
      requireFree(place);
      Vacancy.of(home).close();
      Header header = reader.header();
      Optional<Path> key = keyFor(header);
      Path area = place.resolveSibling(place.getFileName() + ".restoring");
      try (Scratch scratch = new Scratch(area)) {
        Path staged = closeToOthers(Files.createDirectory(scratch.newFile()));
        Summary summary = reader.unpack(header, Optional.of(staged), scratch::newFile);
        adapt(new Home(staged), header, key);
        flush(staged);
        cancellation.throwIfCancelled();
        swap(staged, place);
        afterwards.forEach(notices);
        return summary;
      } finally {
        removeIfEmpty(area);
      }
    } catch (IOException e) {
      throw TarnException.io("restore " + home.root(), e);
    } catch (UncheckedIOException e) {
      throw TarnException.io("restore " + home.root(), Objects.requireNonNull(e.getCause()));
    }
  }

  private void requireFree(Path place) throws IOException {
    if (Files.notExists(place)) {
      return;
    }
    Path parent = place.getParent();
    if (!Files.isDirectory(place)
        || parent == null
        || options.workspace().toRealPath().startsWith(place)
        || !Files.getFileStore(parent).equals(Files.getFileStore(place))) {
      throw TarnException.configuration(
              place
                  + " is a file, a disk of its own or holds the workspace, so it cannot be replaced.")
          .withRemedy("Name another folder with --home, such as one inside it.");
    }
    if (!options.replace() && !PathUtils.isEmptyDirectory(place)) {
      throw TarnException.configuration(place + " is not empty.")
          .withRemedy("Add --replace to move it aside, or name another folder with --home.");
    }
  }

  /** The file to copy into the new home, if one is needed. */
  private Optional<Path> keyFor(Header header) {
    if (!header.needsKey()) {
      return Optional.empty();
    }
    if (options.key().isPresent()) {
      if (!Optional.of(VaultKey.printOf(read(options.key().get()))).equals(header.keyPrint())) {
        throw TarnException.configuration(
            options.key().get() + " is not the key of the secrets in " + archive + ".");
      }
      return options.key();
    }
    if (new VaultKey(home, Map.of()).print().equals(header.keyPrint())) {
      return Optional.of(home.root().resolve(VaultKey.FILE));
    }
    if (new VaultKey(home, options.environment()).print().equals(header.keyPrint())) {
      return Optional.empty();
    }
    if (!options.withoutKey()) {
      throw TarnException.configuration(
              "The secrets and storage keys in %s need the key of %s, which is not in it."
                  .formatted(archive, header.home().root()))
          .withRemedy(
              "Give that home's %s with --key, or set %s. With --without-key, all else is restored."
                  .formatted(VaultKey.FILE, VaultKey.VARIABLE));
    }
    afterwards.add("Set each secret again, and replace storage keys with `tarn storage rotate`.");
    return Optional.empty();
  }

  private static String read(Path key) {
    try {
      return Files.readString(key);
    } catch (IOException e) {
      throw TarnException.io("read the key " + key, e);
    }
  }

  private void adapt(Home staged, Header header, Optional<Path> key) throws IOException {
    if (key.isPresent()) {
      Path file = staged.root().resolve(VaultKey.FILE);
      closeToOthers(Files.write(file, Files.readAllBytes(key.get())));
    }
    keepServerKeys(staged);
    restamp(staged);
    Path workspace = options.workspace().toAbsolutePath().normalize();
    Jobs jobs = new Jobs(staged);
    for (String job : jobs.disownOutsideState()) {
      afterwards.add(
          "The job "
              + job
              + " keeps its state outside the home. Start it afresh with `tarn stream start --from`.");
    }
    jobs.relocate(
        header.home(),
        home,
        project -> {
          Path moved = workspace.resolve(header.workspace().relativize(project));
          return project.startsWith(header.workspace())
                  && (Files.exists(moved) || Files.notExists(project))
              ? moved
              : project;
        });
    for (String slot : Links.restart(staged, home)) {
      afterwards.add(
          "A link will make a new replication slot. Drop "
              + slot
              + " on PostgreSQL unless another home still uses it.");
    }
  }

  /** So that clients of the home that is replaced go on working. */
  private void keepServerKeys(Home staged) throws IOException {
    Path old = home.root().resolve(Contents.SERVER);
    Path folder = staged.root().resolve(Contents.SERVER);
    if (Files.isDirectory(old) && Files.notExists(folder)) {
      closeToOthers(Files.createDirectory(folder));
      try (Stream<Path> files = Files.list(old)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          if (new Contents(true).takes(Contents.SERVER + "/" + file.getFileName(), file, false)) {
            closeToOthers(Files.copy(file, folder.resolve(old.relativize(file))));
          }
        }
      }
    }
  }

  private static void restamp(Home staged) throws IOException {
    if (Files.isDirectory(staged.lake())) {
      try (Stream<Path> files = Files.walk(staged.lake())) {
        new CopiedRecords(staged)
            .restamp(
                files
                    .map(file -> Uncheck.get(() -> Item.of(Item.nameOf(file, staged), file)))
                    .filter(Item::isLakeFile)
                    .map(Item::inLake)
                    .iterator());
      }
    }
  }

  private static void flush(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      List<Path> batch = new ArrayList<>();
      for (Iterator<Path> paths = all.iterator(); paths.hasNext(); ) {
        batch.add(paths.next());
        if (batch.size() == FLUSHED_TOGETHER || !paths.hasNext()) {
          DurableFiles.flushFiles(batch.stream().filter(Files::isRegularFile).toList());
          DurableFiles.flushFolders(batch.stream().filter(Files::isDirectory).toList());
          batch.clear();
        }
      }
    }
  }

  private void swap(Path staged, Path place) throws IOException {
    requireFree(place);
    try (Vacancy unused = Vacancy.of(home)) {
      if (Files.exists(place) && !PathUtils.isEmptyDirectory(place)) {
        Path aside =
            place.resolveSibling(place.getFileName() + ".replaced-" + STAMP.format(Instant.now()));
        Files.move(place, aside, StandardCopyOption.ATOMIC_MOVE);
        // Said at once, so that it is known even if the next rename fails.
        notices.accept(
            "The home that was there is now " + aside + ". Delete it when you no longer need it.");
      } else {
        Files.deleteIfExists(place);
      }
      Files.move(staged, place, StandardCopyOption.ATOMIC_MOVE);
      DurableFiles.flushFolders(List.of(place.resolveSibling("")));
    }
  }

  private static void removeIfEmpty(Path folder) throws IOException {
    if (Files.isDirectory(folder) && PathUtils.isEmptyDirectory(folder)) {
      Files.delete(folder);
    }
  }

  static Path closeToOthers(Path path) throws IOException {
    if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
      Files.setPosixFilePermissions(
          path,
          PosixFilePermissions.fromString(Files.isDirectory(path) ? "rwx------" : "rw-------"));
    }
    return path;
  }
}
