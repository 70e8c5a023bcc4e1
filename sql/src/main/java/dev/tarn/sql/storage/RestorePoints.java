package dev.tarn.sql.storage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.DurableFiles;
import dev.tarn.core.home.FolderEntries;
import dev.tarn.core.time.Clock;
import dev.tarn.plan.engine.StoreSnapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import org.apache.commons.io.file.PathUtils;

/** Whole copies of databases, kept apart from them so that they outlive a drop. */
public final class RestorePoints {
  private static final int MOST = 42;
  private static final String DESCRIPTION = "point.json";

  public record Point(String id, String label, Instant made) {}

  private final Path root;
  private final Databases databases;
  private final Clock clock;

  RestorePoints(Path root, Databases databases, Clock clock) {
    this.root = root;
    this.databases = databases;
    this.clock = clock;
  }

  /** Oldest first. */
  public List<Point> of(String database) {
    List<Point> points = new ArrayList<>();
    for (DatabaseFolder folder : folders(database)) {
      if (folder.databaseName().isPresent()) {
        points.add(describe(folder));
      }
    }
    points.sort(Comparator.comparing(Point::made));
    return points;
  }

  public Point save(Database database, String label, Cancellation cancellation) {
    Point point = new Point(UUID.randomUUID().toString(), label, clock.now());
    databases.withoutWriters(database, cancellation, () -> write(database, point));
    return point;
  }

  public void restore(String database, Point point, String newName, Cancellation cancellation) {
    databases.createFrom(folder(database, point), newName, cancellation);
  }

  public void delete(String database, Point point) {
    delete(folder(database, point));
  }

  private void write(Database database, Point point) {
    database.requireOnline();
    String name = database.name();
    requireRoom(name, point.label());
    // A copy with no manifest was cut short by a crash.
    folders(name).stream()
        .filter(left -> left.databaseName().isEmpty())
        .forEach(RestorePoints::delete);
    DatabaseFolder folder = folder(name, point);
    folder.clear();
    try (StoreSnapshot rows = databases.engine().snapshot(database.store())) {
      rows.copyTo(folder.data());
    }
    DurableFiles.replace(folder.counters(), database.counters().lastValues());
    DurableFiles.replace(
        folder.path().resolve(DESCRIPTION),
        Json.write(Json.object().put("label", point.label()).put("made", point.made().toString())));
    folder.writeManifest(name);
  }

  private void requireRoom(String database, String label) {
    List<Point> points = of(database);
    String remedy = "`tarn pool forget " + database + " LABEL` deletes one.";
    if (points.stream().anyMatch(point -> point.label().equals(label))) {
      throw TarnException.failed(
              "Pool '" + database + "' already has a restore point '" + label + "'.")
          .withRemedy(remedy);
    }
    if (points.size() >= MOST) {
      throw TarnException.failed("Pool '" + database + "' already has " + MOST + " restore points.")
          .withCode("RestorePointLimitReached")
          .withRemedy(remedy);
    }
  }

  private DatabaseFolder folder(String database, Point point) {
    return new DatabaseFolder(DatabaseFolder.of(root, database).path().resolve(point.id()));
  }

  private List<DatabaseFolder> folders(String database) {
    Path parent = DatabaseFolder.of(root, database).path();
    return FolderEntries.of(parent).stream()
        .filter(Files::isDirectory)
        .map(DatabaseFolder::new)
        .toList();
  }

  private static Point describe(DatabaseFolder folder) {
    Path file = folder.path().resolve(DESCRIPTION);
    try {
      JsonNode saved = Json.parse(Files.readString(file));
      return new Point(
          String.valueOf(folder.path().getFileName()),
          saved.path("label").asText(),
          Instant.parse(saved.path("made").asText()));
    } catch (IOException e) {
      throw TarnException.io("read " + file, e);
    }
  }

  private static void delete(DatabaseFolder folder) {
    folder.clear();
    try {
      PathUtils.deleteDirectory(folder.path());
    } catch (IOException e) {
      throw TarnException.io("delete " + folder.path(), e);
    }
  }
}
