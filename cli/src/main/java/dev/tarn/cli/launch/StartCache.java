package dev.tarn.cli.launch;

import dev.tarn.core.home.DurableFiles;
import dev.tarn.core.home.FolderEntries;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.io.file.PathUtils;
import org.sqlite.util.LibraryLoaderUtil;

/**
 * Does once what would otherwise slow every start: takes the native libraries out of their jars,
 * and has the JVM archive the classes that a run loads. The launcher then passes {@code java.args}.
 */
public final class StartCache {
  private static final String DUCKDB_LIBRARY = "libduckdb_java.so_";

  private final Path installation;
  private final Path cache;

  private StartCache(Path installation, Path cache) {
    this.installation = installation;
    this.cache = cache;
  }

  /** Takes the installation's folder and the cache's. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path cache = Files.createDirectories(Path.of(arguments[1]).toAbsolutePath());
    Path ready = cache.resolve("java.args");
    try (FileChannel lock =
        FileChannel.open(
            cache.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      lock.lock();
      if (Files.notExists(ready)) {
        List<String> options =
            new StartCache(Path.of(arguments[0]).toAbsolutePath(), cache.resolve("files"))
                .prepare();
        DurableFiles.replace(
            ready, options.stream().map(StartCache::quoted).collect(Collectors.joining("\n")));
      }
    }
  }

  private List<String> prepare() throws IOException, InterruptedException {
    PathUtils.cleanDirectory(Files.createDirectories(cache));
    List<String> classPath = new ArrayList<>();
    for (Path jar : FolderEntries.of(installation.resolve("lib"))) {
      // Java 17 archives no class from a path with a space in it, as an installation's may have.
      Path copy = Files.copy(jar, cache.resolve(jar.getFileName()));
      if (String.valueOf(jar.getFileName()).startsWith("duckdb_jdbc")) {
        unpackDuckDb(copy);
      }
      classPath.add(copy.toString());
    }
    unpackSqlite();
    List<String> options =
        new ArrayList<>(
            List.of(
                "-cp",
                String.join(File.pathSeparator, classPath),
                "-Djava.library.path=" + cache,
                "-Dorg.sqlite.lib.path=" + cache,
                "-Xlog:disable"));
    Path archive = cache.resolve("classes.jsa");
    archiveClasses(options, archive);
    DurableFiles.flushFiles(FolderEntries.of(cache));
    options.add("-XX:SharedArchiveFile=" + archive);
    return options;
  }

  // The driver looks outside its jar only when the jar has no library for this machine.
  private void unpackDuckDb(Path jar) throws IOException {
    String system =
        System.getProperty("os.name").toLowerCase(Locale.ROOT).startsWith("mac")
            ? "macos"
            : "linux";
    String wanted =
        DUCKDB_LIBRARY
            + system
            + "_"
            + System.getProperty("os.arch").replace("aarch64", "arm64").replace("x86_64", "amd64");
    try (FileSystem contents = FileSystems.newFileSystem(jar)) {
      if (Files.exists(contents.getPath(wanted))) {
        Files.copy(contents.getPath(wanted), cache.resolve(System.mapLibraryName("duckdb_java")));
        for (Path entry : FolderEntries.of(contents.getPath("/"))) {
          if (String.valueOf(entry.getFileName()).startsWith(DUCKDB_LIBRARY)) {
            Files.delete(entry);
          }
        }
      }
    }
  }

  private void unpackSqlite() throws IOException {
    String name = LibraryLoaderUtil.getNativeLibName();
    try (InputStream library =
        LibraryLoaderUtil.class.getResourceAsStream(
            LibraryLoaderUtil.getNativeLibResourcePath() + "/" + name)) {
      if (library != null) {
        Files.copy(library, cache.resolve(name));
      }
    }
  }

  // Without an archive, Tarn only starts slower.
  private void archiveClasses(List<String> options, Path archive)
      throws IOException, InterruptedException {
    Path home = Files.createDirectory(cache.resolve("home"));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(
        List.of(
            "-XX:+UseSerialGC", "-XX:ArchiveClassesAtExit=" + archive, Rehearsal.class.getName()));
    command.addAll(List.of(installation.resolve("examples/cabs").toString(), home.toString()));
    new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start()
        .waitFor();
    PathUtils.deleteDirectory(home);
  }

  private static String quoted(String option) {
    return '"' + option.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }
}
