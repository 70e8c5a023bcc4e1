package dev.tarn.engine.testing;

import dev.tarn.core.document.SourceTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What tests find on disk. */
public final class Folders {
  private Folders() {}

  /** In order of name; none if there is no such folder. */
  public static List<Path> filesUnder(Path folder) throws IOException {
    try (Stream<Path> all = Files.exists(folder) ? Files.walk(folder) : Stream.empty()) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }

  public static List<Path> filesUnder(Path folder, String ending) throws IOException {
    return filesUnder(folder).stream().filter(file -> file.toString().endsWith(ending)).toList();
  }

  /** Copies examples/cabs, without any home that a run has left in it. */
  public static Path copyOfCabs(Path workspace) throws IOException {
    Path cabs = Path.of("../examples/cabs");
    for (Path file : SourceTree.below(cabs)) {
      Path copy = workspace.resolve(cabs.relativize(file));
      Files.createDirectories(copy.resolveSibling(""));
      Files.copy(file, copy);
    }
    return workspace;
  }
}
