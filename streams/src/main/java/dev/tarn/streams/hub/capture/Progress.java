package dev.tarn.streams.hub.capture;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Documents;
import dev.tarn.core.document.Json;
import dev.tarn.core.home.DurableFiles;
import dev.tarn.core.home.HomeFormat;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Predicate;

/**
 * How far each partition is captured. A file is noted before it is published, so after a crash the
 * lake itself tells whether its events are there.
 */
final class Progress {

  private final Path file;
  private final ObjectNode json;

  Progress(Path file) {
    this.file = file;
    JsonNode stored =
        Files.exists(file)
            ? Documents.readJson(() -> Files.newInputStream(file), file.toString()).toJson()
            : Json.object().put("version", HomeFormat.CAPTURE.version());
    HomeFormat.CAPTURE.require(stored.path("version").asInt(), file);
    this.json = (ObjectNode) stored;
  }

  /** The first offset that is not captured, or else {@code start}. */
  long settle(int partition, long start, Predicate<String> isInLake) {
    ObjectNode state = of(partition);
    if (state.has("file")) {
      boolean published = isInLake.test(state.path("file").asText());
      reached(partition, state.path(published ? "fileEnd" : "offset").asLong(start));
    }
    return of(partition).path("offset").asLong(start);
  }

  void publishing(int partition, String name, long end) {
    of(partition).put("file", name).put("fileEnd", end);
    DurableFiles.replace(file, json.toString());
  }

  void reached(int partition, long offset) {
    of(partition).removeAll().put("offset", offset);
    DurableFiles.replace(file, json.toString());
  }

  private ObjectNode of(int partition) {
    return json.withObjectProperty("partitions").withObjectProperty(Integer.toString(partition));
  }
}
