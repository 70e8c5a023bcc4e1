package dev.tarn.sql.script;

import dev.tarn.core.home.FolderEntries;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/** Finds files by paths that were written on Windows: with backslashes, in any letter case. */
public final class ScriptPaths {
  private ScriptPaths() {}

  /** The file or folder that {@code written} names from {@code folder}, if there is one. */
  public static Optional<Path> find(Path folder, String written) {
    try {
      Path wanted = Path.of(written.replace('\\', '/'));
      Path found = wanted.getRoot() == null ? folder : wanted.getRoot();
      for (Path part : wanted) {
        found = child(found, part.toString());
      }
      return Files.exists(found) ? Optional.of(found.normalize()) : Optional.empty();
    } catch (InvalidPathException e) {
      return Optional.empty();
    }
  }

  /** How messages name a file: from {@code folder} if it lies within. Both are absolute. */
  public static String shown(Path folder, Path file) {
    return (file.startsWith(folder) ? folder.relativize(file) : file).toString();
  }

  private static Path child(Path folder, String name) {
    Path exact = folder.resolve(name);
    if (Files.exists(exact) || !Files.isDirectory(folder)) {
      return exact;
    }
    return FolderEntries.of(folder).stream()
        .filter(child -> child.getFileName().toString().equalsIgnoreCase(name))
        .findFirst()
        .orElse(exact);
  }
}
