package dev.tarn.pipelines.scaffold;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tarn.core.document.Json;
import dev.tarn.pipelines.expression.Use;
import dev.tarn.pipelines.expression.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** All the uses that one value comes to, and a sample that satisfies them. */
final class Demand {
  // A value that is fed back into itself would otherwise nest without end.
  private static final int DEEPEST = 10;
  private static final Pattern UNHAPPY =
      Pattern.compile("(?i)|null|.*(fail|error|cancel|running|progress|queued|pending).*");

  private static final Pattern NEXT_PAGE =
      Pattern.compile(
          "(?i)(.*\\W)?next_?(page|records)?_?(link|url|uri|token|cursor)?|continuation.*|cursor");

  private final Set<Use> uses = new LinkedHashSet<>();
  private final Bias bias;
  private final int depth;

  Demand(Use use, Bias bias) {
    this(List.of(use), bias, 0);
  }

  private Demand(Collection<Use> start, Bias bias, int depth) {
    this.bias = bias;
    this.depth = depth;
    if (depth < DEEPEST) {
      start.forEach(this::add);
    }
    // An object that is turned into text and parsed again is read as itself.
    for (int known = 0; known < uses.size() && !names().isEmpty(); ) {
      known = uses.size();
      List.copyOf(uses).forEach(use -> use.parsed().ifPresent(this::add));
    }
  }

  private void add(Use use) {
    if (uses.add(use)) {
      use.destinations().forEach(this::add);
      new Demand(use.arrays(), bias, depth + 1).item().uses.forEach(this::add);
    }
  }

  List<String> names() {
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    return uses.stream().flatMap(use -> use.members().keySet().stream()).filter(seen::add).toList();
  }

  Demand member(String name) {
    return inner(
        use ->
            use.members().keySet().stream()
                .filter(name::equalsIgnoreCase)
                .findAny()
                .map(use.members()::get));
  }

  Demand item() {
    return inner(Use::items);
  }

  private Demand inner(Function<Use, Optional<Use>> step) {
    return new Demand(
        uses.stream().flatMap(it -> step.apply(it).stream()).toList(), bias, depth + 1);
  }

  /** The columns that a Lookup must give, if this is the demand on its output. */
  List<Field> lookedUp() {
    List<Use> rows = new ArrayList<>(member("firstRow").uses);
    rows.addAll(member("value").item().uses);
    List.copyOf(rows).forEach(use -> use.parsed().ifPresent(rows::add));
    Demand row = new Demand(rows, bias, depth + 1);
    return row.names().stream().map(name -> row.member(name).field(name)).toList();
  }

  ObjectNode object() {
    ObjectNode object = Json.object();
    names().forEach(name -> object.set(name, member(name).sample(name)));
    return object;
  }

  JsonNode sample(String name) {
    return field(name).value(1);
  }

  Field field(String name) {
    List<Use.Role> roles = uses.stream().flatMap(use -> use.roles().stream()).sorted().toList();
    Optional<Use.Role> role = roles.stream().findFirst();
    Field field = new Field(name, role.map(Demand::kindOf).orElse(Kind.UNKNOWN));
    if (roles.contains(Use.Role.TEXT)) {
      field = new Field(name, Kind.TEXT).refinedBy(field);
    }
    return structured(name)
        .or(() -> lastPage(name, role))
        .or(this::compared)
        .or(() -> role.flatMap(this::valueFor))
        .map(field::always)
        .orElse(field);
  }

  private Optional<JsonNode> structured(String name) {
    if (!names().isEmpty()) {
      return Optional.of(object());
    }
    if (!item().uses.isEmpty()) {
      return Optional.of(Json.array().addAll(items(name)));
    }
    Demand parsed = inner(Use::parsed);
    if (parsed.uses.isEmpty()) {
      return joined(name);
    }
    JsonNode document = parsed.field(name).fixed().orElseGet(Json::array);
    return Optional.of(TextNode.valueOf(Json.write(document)));
  }

  private List<JsonNode> items(String name) {
    int length = uses.stream().mapToInt(Use::length).max().orElse(1);
    return Collections.nCopies(length, item().sample(name));
  }

  /** Text that has enough parts when it is split. */
  private Optional<JsonNode> joined(String name) {
    return uses.stream()
        .flatMap(use -> use.parts().keySet().stream())
        .findFirst()
        .map(
            separator ->
                TextNode.valueOf(
                    inner(use -> Optional.ofNullable(use.parts().get(separator)))
                        .items(name)
                        .stream()
                        .map(Values::text)
                        .collect(Collectors.joining(separator))));
  }

  /** What a link to the next page holds when there is none. */
  private Optional<JsonNode> lastPage(String name, Optional<Use.Role> role) {
    if (bias != Bias.ABSENT
        || !NEXT_PAGE.matcher(name).matches()
        || !role.map(Demand::kindOf).orElse(Kind.TEXT).isText()) {
      return Optional.empty();
    }
    return uses.stream()
        .flatMap(use -> use.comparedWith().stream())
        .findFirst()
        .or(() -> Optional.of(TextNode.valueOf("")));
  }

  /** A value that some condition looks for, unless it is one that means trouble or more waiting. */
  private Optional<JsonNode> compared() {
    return uses.stream()
        .flatMap(use -> use.comparedWith().stream())
        .filter(value -> !UNHAPPY.matcher(value.asText()).matches())
        .findFirst()
        .map(value -> value.isBoolean() ? BooleanNode.valueOf(bias == Bias.PRESENT) : value);
  }

  private Optional<JsonNode> valueFor(Use.Role role) {
    return switch (role) {
      case FLAG -> Optional.of(BooleanNode.valueOf(bias == Bias.PRESENT));
      case URL -> Optional.of(TextNode.valueOf(Field.URL));
      case QUERY -> Optional.of(TextNode.valueOf("SELECT * FROM dbo.sample1"));
      case NUMBER, TIME, GUID, TEXT -> Optional.empty();
    };
  }

  private static Kind kindOf(Use.Role role) {
    return switch (role) {
      case NUMBER -> Kind.INTEGER;
      case FLAG -> Kind.BOOLEAN;
      case TIME -> Kind.TIMESTAMP;
      case GUID -> Kind.GUID;
      case URL, QUERY, TEXT -> Kind.TEXT;
    };
  }
}
