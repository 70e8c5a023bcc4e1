package dev.tarn.pipelines.scaffold;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.error.TarnException;
import dev.tarn.sql.syntax.ObjectName;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.apache.commons.io.file.PathUtils;

/** What one test is to be given, as far as trial runs have shown. */
final class Draft {
  /** Every scaffolded test starts then, so that computed paths stay the same. */
  static final Instant NOW = Instant.parse("2024-01-03T00:00:00Z");

  /** What run ids look like, which no test can foresee. */
  static final Pattern GUID =
      Pattern.compile("(?!0{8})\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  /** A sample file and its entry in the test; {@code isRead} if any activity reads its rows. */
  record Sample(Columns columns, boolean isRead, JsonNode entry) {}

  /** A table and how many rows it starts with. A serverless pool can have it only as a view. */
  record Table(String database, ObjectName name, Columns columns, int rows, boolean isView) {
    boolean isFilled() {
      return rows > 0 && !isView;
    }
  }

  /** A procedure that stands in for one whose body is not known. */
  record Procedure(
      String database, ObjectName name, Columns parameters, Columns outputs, Columns result) {
    Procedure and(Procedure other) {
      return new Procedure(
          database,
          name,
          parameters.and(other.parameters),
          outputs.and(other.outputs),
          result.and(other.result));
    }
  }

  /** An answer in place of something, and why there is none better. */
  record StandIn(JsonNode answer, String reason) {}

  final Map<String, JsonNode> parameters = new LinkedHashMap<>();
  final Map<String, JsonNode> globalParameters = new LinkedHashMap<>();
  final Map<String, String> secrets = new TreeMap<>();
  final Map<String, Sample> files = new TreeMap<>();
  final Map<String, JsonNode> linkedServices = new TreeMap<>();
  final Map<String, Sample> datasets = new TreeMap<>();
  final Map<String, Table> tables = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  final Map<String, Procedure> procedures = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** By database. */
  final Map<String, Set<String>> schemas = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  final Map<String, StandIn> activities = new TreeMap<>();
  final Map<String, StandIn> http = new TreeMap<>();

  private final Map<String, String> gaps = new TreeMap<>();
  private final Map<String, String> sampleNames = new TreeMap<>();
  private final Path folder;
  private final String name;

  /**
   * @param folder an empty one, in which the test's files are laid out as they will be
   * @param name of the test's file and of its own folder
   */
  Draft(Path folder, String name) {
    this.folder = folder;
    this.name = name;
  }

  Path folder() {
    return folder;
  }

  void addSchema(String database, String schema) {
    schemas.computeIfAbsent(database, unused -> new LinkedHashSet<>()).add(schema);
  }

  /** The path, from the test's folder, of the file that is kept for something. */
  String fileFor(String subject, String wantedName) {
    return sampleNames.computeIfAbsent(subject, unused -> unusedPath(portable(wantedName)));
  }

  private String unusedPath(String wanted) {
    String path = name + "/" + wanted;
    for (int copy = 2; sampleNames.values().stream().anyMatch(path::equalsIgnoreCase); copy++) {
      path = name + "/" + copy + "-" + wanted;
    }
    return path;
  }

  void save(String file, byte[] content) {
    Path target = folder.resolve(file);
    try {
      PathUtils.createParentDirectories(target);
      Files.write(target, content);
    } catch (IOException e) {
      throw TarnException.io("write " + target, e);
    }
  }

  /** Writes each database's script, and gives its path by the database's name. */
  Map<String, String> saveScripts() {
    Map<String, String> paths = new TreeMap<>();
    Ddl.scripts(this)
        .forEach(
            (database, script) -> {
              String file = fileFor("database " + database, database + ".sql");
              save(file, script.getBytes(StandardCharsets.UTF_8));
              paths.put(database, file);
            });
    return paths;
  }

  List<String> savedFiles() {
    return sampleNames.values().stream().filter(it -> Files.exists(folder.resolve(it))).toList();
  }

  /** A name that every file system takes, and that is neither hidden nor a path. */
  static String portable(String name) {
    return name.replaceAll("[^\\p{L}\\p{N}_.-]+", "_").replaceAll("^\\.|\\.$", "_");
  }

  /** Notes what could not be derived about something. */
  void gap(String subject, String text) {
    gaps.put(subject.toLowerCase(Locale.ROOT), subject + ": " + text);
  }

  void noteColumns(String subject, Columns columns) {
    if (columns.isUnknown()) {
      gap(subject, "nothing declares its columns, so it has Id and Name.");
    } else {
      gaps.remove(subject.toLowerCase(Locale.ROOT));
    }
  }

  List<String> gaps() {
    return List.copyOf(gaps.values());
  }
}
