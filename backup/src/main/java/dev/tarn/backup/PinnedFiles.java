package dev.tarn.backup;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Walks a home and holds on to its files by hard links. Tarn only ever replaces a file or adds to
 * its end, so a link and a size keep its content for as long as the copying takes.
 */
final class PinnedFiles {
  interface Sink {
    void add(Item item) throws IOException;
  }

  private static final Pattern JOB = Pattern.compile("streams/[^/]+");
  private static final int MOST_LOOKS_AT_A_JOB = 200;
  private static final String DELTA_LOG = "_delta_log";

  // Hubs go last, and Kafka's own topics before the rest: no offset may lie past its log's end.
  private static final Comparator<String> ORDER =
      Comparator.comparing((String name) -> name.equals("hubs"))
          .thenComparing(name -> !name.startsWith("__"))
          .thenComparing(Comparator.naturalOrder());

  private final Home home;
  private final Contents contents;
  private final Path folder;
  private final Cancellation cancellation;
  private final Map<String, Integer> pinOfFile = new HashMap<>();
  private final Set<String> skipped = new TreeSet<>();
  private int pins;

  PinnedFiles(Home home, Contents contents, Path folder, Cancellation cancellation)
      throws IOException {
    this.home = home;
    this.contents = contents;
    this.folder = Files.createDirectories(folder);
    this.cancellation = cancellation;
  }

  /**
   * A second walk only has to link or copy what has changed, so make one before holding writers up.
   */
  void walk(Sink sink) throws IOException {
    skipped.clear();
    children("", home.root(), sink);
  }

  /** The symbolic links, sockets and names that are not text, which the last walk met. */
  Set<String> skipped() {
    return skipped;
  }

  private void children(String prefix, Path parent, Sink sink) throws IOException {
    cancellation.throwIfCancelled();
    // Spark writes past the gate. Once its log is taken, all that the log names is there to list.
    visit(prefix + DELTA_LOG, parent.resolve(DELTA_LOG), sink);
    List<Map.Entry<String, Path>> entries;
    try (Stream<Path> paths = Files.list(parent)) {
      entries =
          paths
              .map(path -> Map.entry(String.valueOf(path.getFileName()), path))
              .sorted(Map.Entry.comparingByKey(ORDER))
              .toList();
    }
    for (Map.Entry<String, Path> entry : entries) {
      if (!isText(entry.getKey(), entry.getValue())) {
        skipped.add(prefix + entry.getKey());
      } else if (!entry.getKey().equals(DELTA_LOG)) {
        visit(prefix + entry.getKey(), entry.getValue(), sink);
      }
    }
  }

  private static boolean isText(String name, Path path) {
    try {
      return path.endsWith(name);
    } catch (InvalidPathException inAnotherEncoding) {
      return false;
    }
  }

  private void visit(String name, Path path, Sink sink) throws IOException {
    try {
      // A link at the top is how a part of the home is put on another disk.
      BasicFileAttributes found =
          name.contains("/")
              ? Files.readAttributes(path, BasicFileAttributes.class, NOFOLLOW_LINKS)
              : Files.readAttributes(path, BasicFileAttributes.class);
      if (!contents.takes(name, path, found.isDirectory())) {
        return;
      }
      if (found.isRegularFile()) {
        sink.add(pin(Item.of(name, name.contains("/") ? path : path.toRealPath(), found)));
      } else if (found.isDirectory()) {
        sink.add(Item.of(name, path, found));
        if (JOB.matcher(name).matches()) {
          job(name, path, sink);
        } else {
          children(name + "/", path, sink);
        }
      } else {
        skipped.add(name);
      }
    } catch (NoSuchFileException | NotDirectoryException ignored) {
      // It has just been deleted.
    }
  }

  /** A job's checkpoints do not wait at the gate, so it is walked until two walks agree. */
  private void job(String name, Path path, Sink sink) throws IOException {
    List<String> before = List.of();
    for (int look = 0; look < MOST_LOOKS_AT_A_JOB; look++) {
      List<Item> items = new ArrayList<>();
      children(name + "/", path, items::add);
      List<String> now = items.stream().map(item -> item.name() + item.fileKey()).toList();
      if (now.equals(before)) {
        for (Item item : items) {
          sink.add(item);
        }
        return;
      }
      before = now;
    }
    throw TarnException.failed("The files in " + path + " never stood still.")
        .withRemedy("Run this again, or stop that job first.");
  }

  private Item pin(Item file) throws IOException {
    Integer known = pinOfFile.get(file.fileKey());
    if (known == null) {
      known = pinOfFile.get(stateOf(file));
    }
    if (known != null) {
      return Item.of(file.name(), folder.resolve(known.toString()), file);
    }
    Path pin = folder.resolve(Integer.toString(++pins));
    try {
      Files.createLink(pin, file.content());
    } catch (FileSystemException | UnsupportedOperationException cannotLink) {
      return copy(file, pin);
    }
    // It may have been replaced since it was looked at, so the link is what counts.
    Item pinned = Item.of(file.name(), pin);
    if (!pinned.fileKey().isEmpty()) {
      pinOfFile.put(pinned.fileKey(), pins);
    }
    return pinned;
  }

  /** For another disk, another account's file, or a file system that has no links. */
  private Item copy(Item file, Path pin) throws IOException {
    Files.copy(file.content(), pin);
    Files.setLastModifiedTime(pin, file.lastModifiedTime());
    if (!stateOf(Item.of(file.name(), file.content())).equals(stateOf(file))) {
      return Item.of(file.name(), pin);
    }
    pinOfFile.put(stateOf(file), pins);
    return Item.of(file.name(), pin, file);
  }

  private static String stateOf(Item file) {
    return String.join(
        "/",
        file.name(),
        file.fileKey(),
        Long.toString(file.size()),
        file.lastModifiedTime().toString());
  }
}
