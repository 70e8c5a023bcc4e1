package dev.tarn.backup;

import dev.tarn.core.home.Home;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * A file or folder of a home, as it was at the backup's moment.
 *
 * @param name its path from the home's root, with slashes
 * @param content where its bytes are kept: the first {@code size} of that file
 */
record Item(
    String name,
    Path content,
    boolean isDirectory,
    long size,
    FileTime lastModifiedTime,
    FileTime creationTime,
    String fileKey)
    implements BasicFileAttributes {
  private static final String LAKE = "lake/";

  static Item of(String name, Path content, BasicFileAttributes file) {
    return new Item(
        name,
        content,
        file.isDirectory(),
        file.isDirectory() ? 0 : file.size(),
        file.lastModifiedTime(),
        file.creationTime(),
        Objects.toString(file.fileKey(), ""));
  }

  static Item of(String name, Path file) throws IOException {
    return of(name, file, Files.readAttributes(file, BasicFileAttributes.class));
  }

  static String nameOf(Path path, Home home) {
    return home.root().relativize(path).toString().replace(File.separatorChar, '/');
  }

  static Item read(DataInput in) throws IOException {
    return new Item(
        in.readUTF(),
        Path.of(in.readUTF()),
        in.readBoolean(),
        in.readLong(),
        time(in),
        time(in),
        in.readUTF());
  }

  void write(DataOutput out) throws IOException {
    out.writeUTF(name);
    out.writeUTF(content.toString());
    out.writeBoolean(isDirectory);
    out.writeLong(size);
    out.writeLong(lastModifiedTime.to(TimeUnit.NANOSECONDS));
    out.writeLong(creationTime.to(TimeUnit.NANOSECONDS));
    out.writeUTF(fileKey);
  }

  boolean isLakeFile() {
    return !isDirectory && name.startsWith(LAKE);
  }

  Map.Entry<String, BasicFileAttributes> inLake() {
    return Map.entry(name.substring(LAKE.length()), this);
  }

  private static FileTime time(DataInput in) throws IOException {
    return FileTime.from(in.readLong(), TimeUnit.NANOSECONDS);
  }

  @Override
  public FileTime lastAccessTime() {
    return lastModifiedTime;
  }

  @Override
  public boolean isRegularFile() {
    return !isDirectory;
  }

  @Override
  public boolean isSymbolicLink() {
    return false;
  }

  @Override
  public boolean isOther() {
    return false;
  }
}
