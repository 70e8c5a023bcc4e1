package dev.tarn.sql.storage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.DurableFiles;
import dev.tarn.core.home.FolderEntries;
import dev.tarn.core.home.HomeFormat;
import dev.tarn.sql.catalog.Names;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.file.PathUtils;

/**
 * The files of one database. It exists once its manifest does: that is written last and removed
 * first, so a crash never leaves half a database.
 */
record DatabaseFolder(Path path) {
  private static final int LONGEST_PLAIN_NAME = 64;

  /** Any name makes a folder name that every file system takes. */
  static DatabaseFolder of(Path root, String name) {
    String key = Names.key(name);
    boolean plain = key.length() <= LONGEST_PLAIN_NAME && key.matches("[a-z0-9_-]+");
    return new DatabaseFolder(
        root.resolve(
            (plain ? key : "@" + UUID.nameUUIDFromBytes(key.getBytes(StandardCharsets.UTF_8)))
                + ".db"));
  }

  static List<String> namesIn(Path root) {
    return FolderEntries.of(root).stream()
        .flatMap(folder -> new DatabaseFolder(folder).databaseName().stream())
        .toList();
  }

  Path data() {
    return path.resolve("data.duckdb");
  }

  Path counters() {
    return path.resolve("counters.json");
  }

  /** Beside the folder, so that it can be held while the folder is made or deleted. */
  Path lock() {
    return path.resolveSibling(path.getFileName() + ".lock");
  }

  /** Empty if there is no database here. */
  Optional<String> databaseName() {
    if (!Files.exists(manifest())) {
      return Optional.empty();
    }
    try {
      JsonNode manifest = Json.parse(Files.readString(manifest()));
      HomeFormat.DATABASE.require(manifest.path("format").asInt(), path);
      return Optional.of(manifest.path("name").asText());
    } catch (IOException e) {
      throw TarnException.io("read " + manifest(), e);
    }
  }

  void writeManifest(String name) {
    DurableFiles.replace(
        manifest(),
        Json.write(Json.object().put("format", HomeFormat.DATABASE.version()).put("name", name)));
  }

  boolean isPaused() {
    return Files.exists(pauseMark());
  }

  void setPaused(boolean paused) {
    try {
      if (paused) {
        DurableFiles.replace(pauseMark(), "");
      } else if (Files.deleteIfExists(pauseMark())) {
        DurableFiles.flushFolders(List.of(path));
      }
    } catch (IOException e) {
      throw TarnException.io("delete " + pauseMark(), e);
    }
  }

  /** Takes another folder's rows and counters, but not the manifest that makes them a database. */
  void copyFrom(DatabaseFolder other) {
    try {
      DurableFiles.flushFiles(
          List.of(Files.copy(other.data(), data()), Files.copy(other.counters(), counters())));
    } catch (IOException e) {
      throw TarnException.io("copy " + other.path(), e);
    }
  }

  /** Leaves the folder there and empty. */
  void clear() {
    try {
      Files.deleteIfExists(manifest());
      PathUtils.cleanDirectory(Files.createDirectories(path));
    } catch (IOException e) {
      throw TarnException.io("clear " + path, e);
    }
  }

  private Path pauseMark() {
    return path.resolve("paused");
  }

  private Path manifest() {
    return path.resolve("database.json");
  }
}
