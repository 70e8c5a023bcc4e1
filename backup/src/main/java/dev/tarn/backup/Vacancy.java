package dev.tarn.backup;

import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** Proof that no process uses a home. It holds their locks, so that none can start. */
final class Vacancy implements Closeable {
  private static final String SERVER_LOCK = "server/lock";

  private final Home home;
  private final List<FileChannel> held = new ArrayList<>();

  private Vacancy(Home home) {
    this.home = home;
  }

  static Vacancy of(Home home) throws IOException {
    Vacancy vacancy = new Vacancy(home);
    try {
      vacancy.lockAll();
      return vacancy;
    } catch (IOException | RuntimeException e) {
      vacancy.close();
      throw e;
    }
  }

  private void lockAll() throws IOException {
    if (!lock(home.root().resolve(SERVER_LOCK))) {
      throw Restore.serverRuns(home);
    }
    List<Path> files = new ArrayList<>();
    // SQLite keeps a lock on this file for as long as it has the database open.
    Contents.SQLITE_FILES.forEach(name -> files.add(home.root().resolve(name + "-shm")));
    for (String folder : List.of("tmp", "running", "databases")) {
      if (Files.isDirectory(home.root().resolve(folder))) {
        try (Stream<Path> entries = Files.list(home.root().resolve(folder))) {
          entries.filter(file -> file.toString().endsWith("lock")).forEach(files::add);
        }
      }
    }
    for (Path file : files) {
      if (!lock(file)) {
        throw TarnException.configuration("Another Tarn command is using " + home.root() + ".")
            .withRemedy("Run this again when it has ended.");
      }
    }
  }

  private boolean lock(Path file) throws IOException {
    try {
      FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE);
      held.add(channel);
      return channel.tryLock() != null;
    } catch (NoSuchFileException unused) {
      return true;
    } catch (OverlappingFileLockException heldInThisProcess) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(held.toArray(FileChannel[]::new));
  }
}
