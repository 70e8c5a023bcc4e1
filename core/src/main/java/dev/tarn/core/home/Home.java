package dev.tarn.core.home;

import dev.tarn.core.error.TarnException;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.stream.Stream;

/** The folder that holds everything Tarn stores for a workspace. */
public record Home(Path root) {
  public Home {
    root = root.toAbsolutePath().normalize();
  }

  /**
   * Makes the folder if need be. It ignores itself in git, so secrets are never committed, and is
   * closed to other accounts.
   */
  public Home create() {
    Path ignoreFile = root.resolve(".gitignore");
    try {
      Files.createDirectories(root);
      if (Files.notExists(ignoreFile)) {
        closeIfNew();
        Files.writeString(ignoreFile, "*\n");
      }
    } catch (IOException e) {
      throw TarnException.io("create the home folder " + root, e)
          .withRemedy("Name a writable folder with --home.");
    }
    return this;
  }

  /** A folder that holds more than a lake has other uses, and is left as it is. */
  private void closeIfNew() throws IOException {
    try (Stream<Path> entries = Files.list(root)) {
      if (entries.allMatch(Set.of(lake(), temp(), root.resolve(WriteGate.FILE))::contains)
          && root.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwx------"));
      }
    } catch (FileSystemException ignored) {
      // It is another account's, such as a mounted volume, and that one decides who may enter.
    }
  }

  public Path lake() {
    return root.resolve("lake");
  }

  public Path stateFile() {
    return root.resolve("state.db");
  }

  /** Work in progress. It shares a file system with the lake, so a rename publishes a file. */
  public Path temp() {
    return root.resolve("tmp");
  }
}
