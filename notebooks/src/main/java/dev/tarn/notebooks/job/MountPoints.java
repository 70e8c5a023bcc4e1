package dev.tarn.notebooks.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Documents;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.DurableFiles;
import dev.tarn.core.home.Home;
import dev.tarn.core.home.HomeFormat;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What {@code dbutils.fs.mount} has mounted in a home. A job reads it once, and when it changes it.
 */
final class MountPoints {

  private final Path file;
  private @Nullable Map<String, String> known;

  MountPoints(Home home) {
    this.file = home.root().resolve("spark").resolve("mounts.json");
  }

  synchronized Map<String, String> all() {
    if (known == null) {
      known = read();
    }
    return new TreeMap<>(known);
  }

  synchronized void change(Consumer<Map<String, String>> change) {
    try {
      Path lockFile = Files.createDirectories(file.resolveSibling("")).resolve("mounts.lock");
      try (FileChannel lock =
          FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        lock.lock();
        Map<String, String> points = read();
        change.accept(points);
        ObjectNode json = Json.object().put("version", HomeFormat.MOUNT_POINTS.version());
        points.forEach(json.putObject("mounts")::put);
        DurableFiles.replace(file, Json.pretty(json));
        known = points;
      }
    } catch (IOException e) {
      throw TarnException.io("write " + file, e);
    }
  }

  private Map<String, String> read() {
    Map<String, String> points = new TreeMap<>();
    if (Files.exists(file)) {
      JsonNode json =
          Documents.readJson(() -> Files.newInputStream(file), file.toString()).toJson();
      HomeFormat.MOUNT_POINTS.require(json.path("version").asInt(), file);
      json.path("mounts")
          .properties()
          .forEach(it -> points.put(it.getKey(), it.getValue().asText()));
    }
    return points;
  }
}
