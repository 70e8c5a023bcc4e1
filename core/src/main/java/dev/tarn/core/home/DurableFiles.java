package dev.tarn.core.home;

import dev.tarn.core.error.TarnException;
import java.io.File;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Forces files and folders to disk. */
public final class DurableFiles {
  // Flushes that wait at the same time share one journal commit and one flush of the disk's cache.
  private static final int AT_ONCE = 32;

  private DurableFiles() {}

  /** Replaces a small file, which one process at a time writes, whole or not at all. */
  public static void replace(Path file, String text) {
    Path staged = file.resolveSibling(file.getFileName() + ".new");
    try {
      Files.writeString(staged, text);
      if (Files.exists(file)
          && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.setPosixFilePermissions(staged, Files.getPosixFilePermissions(file));
      }
      publish(staged, file);
    } catch (IOException e) {
      throw TarnException.io("write " + file, e);
    }
  }

  /** Gives a finished file its real name, in place of any older one, to survive a power cut. */
  public static void publish(Path staged, Path file) throws IOException {
    flush(staged, StandardOpenOption.WRITE);
    Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
    flushFolders(List.of(file.resolveSibling("").toAbsolutePath()));
  }

  public static void flushFiles(Collection<Path> files) throws IOException {
    flushAll(files, StandardOpenOption.WRITE);
  }

  public static void flushFolders(Collection<Path> folders) throws IOException {
    // Java cannot open a folder on Windows.
    if (File.separatorChar == '/') {
      flushAll(folders, StandardOpenOption.READ);
    }
  }

  private static void flushAll(Collection<Path> paths, OpenOption mode) throws IOException {
    if (paths.size() == 1) {
      flush(paths.iterator().next(), mode);
      return;
    }
    List<Callable<Path>> flushes = new ArrayList<>();
    paths.forEach(path -> flushes.add(() -> flush(path, mode)));
    ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
    try {
      for (Future<Path> flushed : threads.invokeAll(flushes)) {
        flushed.get();
      }
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException cause ? cause : new IOException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the write was interrupted");
    } finally {
      threads.shutdown();
    }
  }

  private static Path flush(Path path, OpenOption mode) throws IOException {
    try (FileChannel channel = FileChannel.open(path, mode)) {
      channel.force(true);
    }
    return path;
  }
}
