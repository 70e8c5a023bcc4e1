package dev.tarn.notebooks.driver.fs;

import dev.tarn.core.error.TarnException;
import dev.tarn.lake.LakeEntry;
import dev.tarn.lake.LakePath;
import dev.tarn.notebooks.job.Places;
import java.io.BufferedOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.PathIsNotEmptyDirectoryException;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/** Tarn's lake as Hadoop sees it, under the URLs of Azure's storage, DBFS and Synapse's mounts. */
public final class LakeFileSystem extends FileSystem {
  private static final List<String> SCHEMES =
      List.of("abfss", "abfs", "wasbs", "wasb", "adl", "dbfs", "synfs");
  private static final Set<String> DELTA_COMMITS = ConcurrentHashMap.newKeySet();
  private static final long BLOCK_SIZE = 256L << 20;

  // Hadoop makes file systems by reflection, and a process has one job at a time.
  private static volatile @Nullable Places ofJob;

  private final RawLocalFileSystem disk = new RawLocalFileSystem();
  private final Places places = Objects.requireNonNull(ofJob);
  private URI uri = URI.create("dbfs:/");

  /** The same files for Hadoop's other API, which streaming checkpoints and Delta commits use. */
  public static final class ForFileContext extends DelegateToFileSystem {
    public ForFileContext(URI uri, Configuration configuration)
        throws IOException, URISyntaxException {
      super(uri, new LakeFileSystem(), configuration, uri.getScheme(), false);
    }
  }

  /** Serves these places from now on, given the Spark settings that this returns. */
  public static Map<String, String> serve(Places places) {
    ofJob = places;
    Map<String, String> settings = new HashMap<>();
    settings.put("spark.hadoop.fs.defaultFS", places.defaultFileSystem());
    for (String scheme : SCHEMES) {
      settings.put("spark.hadoop.fs." + scheme + ".impl", LakeFileSystem.class.getName());
      settings.put(
          "spark.hadoop.fs.AbstractFileSystem." + scheme + ".impl", ForFileContext.class.getName());
      settings.put("spark.delta.logStore." + scheme + ".impl", "io.delta.storage.AzureLogStore");
    }
    return settings;
  }

  /** The URLs of the Delta tables that this process has committed to since the last call. */
  public static Set<String> takeDeltaCommits() {
    Set<String> tables = Set.copyOf(DELTA_COMMITS);
    DELTA_COMMITS.removeAll(tables);
    return tables;
  }

  @Override
  public void initialize(URI name, Configuration configuration) throws IOException {
    super.initialize(name, configuration);
    setConf(configuration);
    disk.initialize(URI.create("file:///"), configuration);
    uri = new Path(name.getScheme(), name.getAuthority(), "/").toUri();
  }

  @Override
  public URI getUri() {
    return uri;
  }

  @Override
  public String getScheme() {
    return uri.getScheme();
  }

  @Override
  public @Nullable String getCanonicalServiceName() {
    return null;
  }

  @Override
  public Path getWorkingDirectory() {
    return new Path(uri);
  }

  @Override
  public void setWorkingDirectory(Path ignored) {}

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    return status(makeQualified(path), entry(path));
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    Path full = makeQualified(path);
    LakeEntry entry = entry(path);
    if (!entry.isFolder()) {
      return new FileStatus[] {status(full, entry)};
    }
    return asked(() -> places.lake().list(entry.path())).stream()
        .map(
            child ->
                status(new Path(full, new Path(null, null, "./" + child.path().name())), child))
        .toArray(FileStatus[]::new);
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    LakeEntry entry = entry(path);
    if (entry.isFolder()) {
      throw new FileNotFoundException(path + " is a folder.");
    }
    return disk.open(new Path(entry.local().toUri()), bufferSize);
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    java.nio.file.Path file = writable(path);
    Files.createDirectories(file.getParent());
    if (overwrite && !Files.isDirectory(file)) {
      // A new file, so that whoever is reading the old one still reads all of it.
      Files.deleteIfExists(file);
    }
    try {
      return stream(Files.newOutputStream(file, StandardOpenOption.CREATE_NEW), 0);
    } catch (java.nio.file.FileAlreadyExistsException e) {
      throw new FileAlreadyExistsException(path + " already exists.");
    }
  }

  @Override
  public FSDataOutputStream append(Path path, int bufferSize, Progressable progress)
      throws IOException {
    long size = entry(path).size();
    return stream(Files.newOutputStream(writable(path), StandardOpenOption.APPEND), size);
  }

  /** Never replaces a file, which is what makes a Delta commit safe beside other writers. */
  @Override
  public boolean rename(Path from, Path to) throws IOException {
    java.nio.file.Path source = writable(from);
    java.nio.file.Path target = writable(to);
    if (Files.isDirectory(target) && !target.equals(source)) {
      target = target.resolve(source.getFileName());
    }
    if (!Files.exists(source)
        || target.startsWith(source)
        || !Files.isDirectory(target.resolveSibling(""))) {
      return target.equals(source) && Files.isRegularFile(source);
    }
    try {
      if (Files.isDirectory(source) || !link(target, source)) {
        Files.move(source, target);
      } else {
        Files.delete(source);
      }
      LakePath folder = locate(to).parent();
      if (folder.name().equals("_delta_log")) {
        DELTA_COMMITS.add(folder.parent().toString());
      }
      return true;
    } catch (java.nio.file.FileAlreadyExistsException taken) {
      return false;
    }
  }

  private static boolean link(java.nio.file.Path name, java.nio.file.Path file) throws IOException {
    try {
      Files.createLink(name, file);
      return true;
    } catch (java.nio.file.FileAlreadyExistsException taken) {
      throw taken;
    } catch (FileSystemException acrossDisks) {
      return false;
    }
  }

  @Override
  public boolean delete(Path path, boolean recursive) throws IOException {
    if (!exists(path)) {
      return false;
    }
    LakeEntry entry = entry(path);
    if (entry.isFolder() && !recursive && listStatus(path).length > 0) {
      throw new PathIsNotEmptyDirectoryException(path.toString());
    }
    return asked(
        () -> {
          places.lake().deleteTree(entry);
          return true;
        });
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    if (!exists(path) || !entry(path).isFolder()) {
      Files.createDirectories(writable(path));
    }
    return true;
  }

  private FSDataOutputStream stream(OutputStream file, long position) {
    return new FSDataOutputStream(new BufferedOutputStream(file, 1 << 16), statistics, position);
  }

  private static FileStatus status(Path path, LakeEntry entry) {
    long size = entry.isFolder() ? 0 : entry.size();
    return new FileStatus(
        size, entry.isFolder(), 1, BLOCK_SIZE, entry.modified().toEpochMilli(), path);
  }

  private LakeEntry entry(Path path) throws IOException {
    LakePath place = locate(path);
    // A container, and the root of DBFS, are there from the start.
    if (makeQualified(path).isRoot() && asked(() -> places.lake().stat(place)).isEmpty()) {
      Files.createDirectories(writable(path));
    }
    return asked(() -> places.lake().stat(place))
        .orElseThrow(() -> new FileNotFoundException(path + " does not exist in the lake."));
  }

  private java.nio.file.Path writable(Path path) throws IOException {
    LakePath place = locate(path);
    return asked(
        () -> {
          places.lake().requireWritable(place);
          return places.lake().whereIs(place);
        });
  }

  private LakePath locate(Path path) throws IOException {
    return asked(() -> places.locate(makeQualified(path).toString()));
  }

  private static <T> T asked(Supplier<T> ofLake) throws IOException {
    try {
      return ofLake.get();
    } catch (TarnException refusal) {
      throw new IOException(refusal.getMessage(), refusal);
    }
  }
}
