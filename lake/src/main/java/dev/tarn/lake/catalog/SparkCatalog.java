package dev.tarn.lake.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Documents;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.DurableFiles;
import dev.tarn.core.home.Home;
import dev.tarn.core.home.HomeFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * The databases and tables that Spark jobs have saved: a folder for each database, and a JSON file
 * for each entry. Any number of processes may write it, and the last to write an entry wins.
 */
public final class SparkCatalog {
  /** The entry of the database itself. A table's name cannot hold a hyphen. */
  public static final String DATABASE_ENTRY = "the-database";

  private static final String ENDING = ".json";
  private static final Pattern NAME = Pattern.compile("[\\w-]+");

  private final Path root;

  public SparkCatalog(Home home) {
    this.root = home.root().resolve("spark").resolve("catalog");
  }

  public List<String> databases() {
    return names(root).stream().filter(name -> Files.exists(file(name, DATABASE_ENTRY))).toList();
  }

  /** When an entry was last written or deleted, if there has ever been such a database. */
  public Optional<Instant> changed(String database) {
    if (!NAME.matcher(database).matches()) {
      return Optional.empty();
    }
    long millis = folder(database).toFile().lastModified();
    return millis == 0 ? Optional.empty() : Optional.of(Instant.ofEpochMilli(millis));
  }

  /** A database's entries by name. */
  public Map<String, JsonNode> entries(String database) {
    Map<String, JsonNode> entries = new TreeMap<>();
    for (String name : names(folder(database))) {
      if (name.endsWith(ENDING)) {
        String entry = name.substring(0, name.length() - ENDING.length());
        read(file(database, entry)).ifPresent(content -> entries.put(entry, content));
      }
    }
    return entries;
  }

  public void write(String database, String entry, ObjectNode content) {
    Path file = file(database, entry);
    Path staged = file.resolveSibling(UUID.randomUUID() + ".new");
    try {
      Files.createDirectories(folder(database));
      DurableFiles.publish(Files.writeString(staged, Json.pretty(stored(content))), file);
    } catch (IOException e) {
      throw TarnException.io("write " + file, e);
    }
  }

  /** An entry as {@link #entries} will give it. */
  public static JsonNode stored(ObjectNode content) {
    return Json.parse(
        Json.write(
            Json.object().put("version", HomeFormat.SPARK_CATALOG.version()).setAll(content)));
  }

  public void delete(String database, String entry) {
    try {
      Files.deleteIfExists(file(database, entry));
    } catch (IOException e) {
      throw TarnException.io("delete " + file(database, entry), e);
    }
  }

  private static Optional<JsonNode> read(Path file) {
    JsonNode content;
    try {
      content = Documents.readJson(Files.readAllBytes(file), file.toString()).toJson();
    } catch (NoSuchFileException justDropped) {
      return Optional.empty();
    } catch (IOException e) {
      throw TarnException.io("read " + file, e);
    }
    HomeFormat.SPARK_CATALOG.require(content.path("version").asInt(), file);
    return Optional.of(content);
  }

  private Path folder(String database) {
    return root.resolve(checked(database));
  }

  private Path file(String database, String entry) {
    return folder(database).resolve(checked(entry) + ENDING);
  }

  private static String checked(String name) {
    if (!NAME.matcher(name).matches()) {
      throw TarnException.failed("'" + name + "' cannot be the name of a Spark database or table.");
    }
    return name.toLowerCase(Locale.ROOT);
  }

  private static List<String> names(Path folder) {
    String[] names = folder.toFile().list();
    return names == null
        ? List.of()
        : Arrays.stream(names).filter(name -> !name.startsWith(".")).sorted().toList();
  }
}
