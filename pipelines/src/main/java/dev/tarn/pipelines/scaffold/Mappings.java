package dev.tarn.pipelines.scaffold;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The columns that a Copy's {@code translator} names on each side. */
record Mappings(JsonNode translator) {
  private static final Pattern STEP = Pattern.compile("\\['([^']*)']|\\[\\d+]|[^$.\\[\\]]+");
  private static final String ITEM = "[0]";
  private static final int MOST_ORDINALS = 1_000;

  boolean isEmpty() {
    return translator.path("mappings").isEmpty();
  }

  Columns sink() {
    return Columns.of(
        translator
            .path("mappings")
            .valueStream()
            .map(mapping -> mapping.path("sink"))
            .filter(side -> side.has("name"))
            .map(side -> Schemas.column(side.get("name").asText(), side)));
  }

  /** The source's declared columns and those that are mapped, with values that the sink takes. */
  Columns source(Columns declared, Columns sink) {
    List<Field> byPlace = new ArrayList<>(declared.known());
    List<Field> byName = new ArrayList<>();
    ObjectNode document = Json.object();
    for (JsonNode mapping : translator.path("mappings")) {
      JsonNode from = mapping.path("source");
      Field target = Schemas.column(mapping.at("/sink/name").asText(), mapping.path("sink"));
      Field wanted = sink.find(target.name()).orElse(target).refinedBy(target);
      Field field = Schemas.column(from.path("name").asText(), from).refinedBy(wanted);
      int ordinal = Math.min(from.path("ordinal").asInt(), MOST_ORDINALS);
      if (from.has("path")) {
        place(document, steps(from.get("path").asText()), field.value(1));
      } else if (ordinal > 0) {
        while (byPlace.size() < ordinal) {
          byPlace.add(new Field(Schemas.unnamed(byPlace.size()), Kind.TEXT));
        }
        byPlace.set(ordinal - 1, byPlace.get(ordinal - 1).refinedBy(field));
      } else if (!field.name().isEmpty()) {
        byName.add(field);
      }
    }
    Columns members =
        Columns.of(
            document.properties().stream()
                .map(it -> new Field(it.getKey(), Kind.UNKNOWN).always(it.getValue())));
    return members.and(new Columns(byPlace)).and(new Columns(byName));
  }

  // A path with no $ starts at an item of the collection.
  private List<String> steps(String path) {
    String collection = translator.path("collectionReference").asText();
    String whole = path.startsWith("$") || collection.isEmpty() ? path : collection + ITEM + path;
    return STEP.matcher(whole).results().map(Mappings::step).toList();
  }

  private static String step(MatchResult match) {
    if (match.group(1) != null) {
      return match.group(1);
    }
    return match.group().startsWith("[") ? ITEM : match.group();
  }

  private static JsonNode place(JsonNode into, List<String> steps, JsonNode value) {
    if (steps.isEmpty()) {
      return value;
    }
    List<String> rest = steps.subList(1, steps.size());
    if (steps.get(0).equals(ITEM)) {
      return Json.array().add(place(into.path(0), rest, value));
    }
    ObjectNode object = into instanceof ObjectNode existing ? existing : Json.object();
    return object.set(steps.get(0), place(object.path(steps.get(0)), rest, value));
  }
}
