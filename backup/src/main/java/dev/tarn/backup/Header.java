package dev.tarn.backup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.home.Home;
import dev.tarn.core.home.HomeFormat;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An archive's first entry.
 *
 * @param keyPrint tells the vault's key from others, if the home had one
 * @param holdsKey whether that key is in the archive
 */
public record Header(
    Instant moment, Home home, Path workspace, Optional<String> keyPrint, boolean holdsKey) {
  public boolean needsKey() {
    return keyPrint.isPresent() && !holdsKey;
  }

  JsonNode toJson() {
    ObjectNode json = Json.object();
    ObjectNode formats = json.putObject("formats");
    for (HomeFormat format : HomeFormat.values()) {
      formats.put(format.title(), format.version());
    }
    return json.put("moment", moment.toString())
        .put("home", home.root().toString())
        .put("workspace", workspace.toAbsolutePath().normalize().toString())
        .put("keyPrint", keyPrint.orElse(null))
        .put("holdsKey", holdsKey);
  }

  /** Refuses an archive that may hold anything that this release cannot read. */
  static Header of(JsonNode json, Path archive) {
    JsonNode formats = json.path("formats");
    HomeFormat.BACKUP.require(formats.path(HomeFormat.BACKUP.title()).asInt(), archive);
    Map<String, Integer> known =
        Stream.of(HomeFormat.values())
            .collect(Collectors.toMap(HomeFormat::title, HomeFormat::version));
    formats.forEachEntry(
        (title, version) -> {
          if (version.asInt() > known.getOrDefault(title, 0)) {
            throw HomeFormat.newer(title, version.asInt(), known.getOrDefault(title, 0), archive);
          }
        });
    return new Header(
        Instant.parse(json.path("moment").asText()),
        new Home(Path.of(json.path("home").asText())),
        Path.of(json.path("workspace").asText()),
        Optional.ofNullable(json.path("keyPrint").textValue()),
        json.path("holdsKey").asBoolean());
  }
}
