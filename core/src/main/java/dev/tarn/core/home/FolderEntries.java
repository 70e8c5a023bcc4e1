package dev.tarn.core.home;

import dev.tarn.core.error.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** What a small folder holds. */
public final class FolderEntries {
  private FolderEntries() {}

  /** In order of name; none if there is no such folder. */
  public static List<Path> of(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    } catch (NoSuchFileException | NotDirectoryException absent) {
      return List.of();
    } catch (IOException e) {
      throw TarnException.io("list " + folder, e);
    }
  }
}
