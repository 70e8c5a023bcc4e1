package dev.tarn.pipelines.files;

import dev.tarn.core.config.Binding;
import dev.tarn.core.error.TarnException;
import dev.tarn.pipelines.binding.Dataset;
import dev.tarn.pipelines.settings.Settings;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A sink's {@code metadata}: the names and values that each of its files gets. */
record SinkMetadata(Map<String, String> written) {
  private static final String LAST_MODIFIED = "$$LASTMODIFIED";

  static SinkMetadata read(Dataset dataset, Settings store) {
    Map<String, String> written = new LinkedHashMap<>();
    for (Settings item : store.objects("metadata")) {
      String name = item.requiredText("name");
      String value = item.text("value").orElse("");
      if (!(dataset.linkedService().binding() instanceof Binding.LakeAccount)) {
        throw TarnException.unsupported("Only a file of the local lake can be given metadata.")
            .at(item.position());
      }
      if (!item.isUnknown("name") && !name.matches("[A-Za-z_]\\w*")) {
        throw TarnException.invalid("'" + name + "' cannot be the name of metadata.")
            .at(item.position("name"))
            .withRemedy("Use letters, digits and underscores, and start with no digit.");
      }
      if (value.equals(LAST_MODIFIED) && !dataset.type().equals("Binary")) {
        throw TarnException.invalid("Only a binary copy can use " + LAST_MODIFIED + ".")
            .at(item.position("value"));
      }
      written.put(name, value);
    }
    return new SinkMetadata(written);
  }

  /** For a file whose source, if it has one, last changed then. */
  Map<String, String> of(Optional<Instant> modified) {
    String time = modified.map(it -> it.truncatedTo(ChronoUnit.SECONDS).toString()).orElse("");
    Map<String, String> values = new LinkedHashMap<>(written);
    values.replaceAll((name, value) -> value.equals(LAST_MODIFIED) ? time : value);
    return values;
  }
}
