package dev.tarn.streams.project;

import dev.tarn.core.document.Documents;
import dev.tarn.core.document.Node;
import dev.tarn.core.document.PlainText;
import dev.tarn.core.home.FolderEntries;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Reads a project's files, which were mostly written on Windows. Messages name them from a root.
 */
public record ProjectFiles(Path root) {

  public ProjectFiles {
    root = root.toAbsolutePath().normalize();
  }

  public String name(Path file) {
    Path whole = file.toAbsolutePath().normalize();
    return (whole.startsWith(root) && !whole.equals(root) ? root.relativize(whole) : whole)
        .toString();
  }

  public Node json(Path file) {
    return Documents.readJson(() -> Files.newInputStream(file), name(file));
  }

  public String text(Path file) {
    return PlainText.read(file, name(file));
  }

  /** Follows a path that a file holds. As on Windows, it may have backslashes and any case. */
  public static Path beside(Path file, String written) {
    String slashed = written.replace('\\', '/');
    Path found = slashed.startsWith("/") ? Path.of("/") : file.toAbsolutePath().resolveSibling("");
    for (String part : slashed.split("/", -1)) {
      Path exact = found.resolve(part).normalize();
      found =
          Files.exists(exact)
              ? exact
              : FolderEntries.of(found).stream()
                  .filter(other -> fileName(other).equalsIgnoreCase(part))
                  .findFirst()
                  .orElse(exact);
    }
    return found;
  }

  static String fileName(Path file) {
    return String.valueOf(file.getFileName());
  }
}
