package dev.tarn.pipelines.factory;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.config.Config;
import dev.tarn.core.document.Json;
import dev.tarn.core.document.Node;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.Suggestions;
import dev.tarn.core.error.TarnException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A Data Factory or Synapse workspace. Names ignore case, and files are read as they are needed.
 */
public final class Factory {
  private final WithShared definitions;
  private final Neighbours neighbours;
  private final Config config;
  private final Lazy<ObjectNode> globalParameters = new Lazy<>(this::readGlobalParameters);
  private final Map<String, Optional<Resource>> found = new ConcurrentHashMap<>();

  Factory(WithShared definitions, Neighbours neighbours, Config config) {
    this.neighbours = neighbours;
    this.definitions = definitions;
    this.config = config;
  }

  /** The same definitions under another configuration. */
  public Factory under(Config other) {
    return new Factory(definitions, neighbours, other);
  }

  /** A copy in which {@link #find} gives this pipeline, in place of any of that name. */
  public Factory withPipeline(String name, Node properties) {
    return with(ResourceKind.PIPELINE, name, properties);
  }

  public Factory with(ResourceKind kind, String name, Node properties) {
    Factory copy = under(config);
    Resource resource = new Resource(kind, name, properties.position(), () -> properties);
    copy.found.put(key(kind, name), Optional.of(resource));
    return copy;
  }

  public String name() {
    return definitions.factoryName();
  }

  /** The folder or file that holds it, as {@code factory:} in {@code tarn.yaml} would name it. */
  public String location() {
    return definitions.location();
  }

  /** Each global parameter's value by its name, with those of {@code tarn.yaml} laid over them. */
  public ObjectNode globalParameters() {
    return globalParameters.get();
  }

  /** Every resource, by kind and then name. The factory's own file is listed only if broken. */
  public List<Resource> resources() {
    return Arrays.stream(ResourceKind.values())
        .flatMap(kind -> resources(kind).stream())
        .filter(it -> it.kind() != ResourceKind.FACTORY || it.fault().isPresent())
        .toList();
  }

  public List<Resource> resources(ResourceKind kind) {
    return definitions.resources(kind).stream()
        .sorted(Comparator.comparing(Resource::name, String.CASE_INSENSITIVE_ORDER))
        .toList();
  }

  public Optional<Resource> find(ResourceKind kind, String name) {
    return found.computeIfAbsent(
        key(kind, name),
        key ->
            definitions
                .find(kind, name)
                .or(() -> borrowed(kind, name))
                .map(this::guarded)
                .or(() -> configured(kind, name))
                .or(() -> implied(kind, name)));
  }

  /** False for what a shared folder or a module's neighbour gives. */
  public boolean owns(Resource resource) {
    return definitions.own().find(resource.kind(), resource.name()).isPresent();
  }

  /** What Tarn has chosen so far in place of resources that the factory lacks. */
  public List<String> assumptions() {
    return found.values().stream()
        .flatMap(resource -> resource.flatMap(Resource::assumption).stream())
        .distinct()
        .sorted()
        .toList();
  }

  private Optional<Resource> borrowed(ResourceKind kind, String name) {
    return neighbours
        .ownerOf(kind, name)
        .flatMap(owner -> owner.find(kind, name))
        .map(it -> it.assumed("It is taken from " + it.file() + "."));
  }

  /** Where all linked services are left out, a dataset still says what kind of store its own is. */
  private Optional<Resource> implied(ResourceKind kind, String name) {
    return kind == ResourceKind.LINKED_SERVICE
            && !definitions.hasLinkedServices()
            && neighbours.defining(kind, name).isEmpty()
        ? Connections.impliedBy(resources(ResourceKind.DATASET), name)
        : Optional.empty();
  }

  /** The resource that a reference written at {@code position} names. */
  public Resource require(ResourceKind kind, String name, Position position) {
    return find(kind, name)
        .orElseThrow(
            () ->
                TarnException.invalid("There is no " + kind.label() + " named '" + name + "'.")
                    .at(position)
                    .withRemedy(remedyForMissing(kind, name)));
  }

  private String remedyForMissing(ResourceKind kind, String name) {
    List<String> rivals =
        neighbours.defining(kind, name).stream().map(Definitions::location).toList();
    if (!rivals.isEmpty()) {
      return "Several folders have one: %s. List the right one under 'shared:' in tarn.yaml."
          .formatted(String.join(", ", rivals));
    }
    List<String> names = resources(kind).stream().map(Resource::name).toList();
    String suggestion = Suggestions.forName(name, names);
    if (Suggestions.nearest(name, names).isPresent()) {
      return suggestion;
    }
    String binding =
        kind == ResourceKind.LINKED_SERVICE
            ? " If it is left out, bind it there under 'linkedServices:' to an account or database."
            : "";
    return (suggestion + " If another folder has it, list that under 'shared:' in tarn.yaml.")
            .strip()
        + binding;
  }

  private static String key(ResourceKind kind, String name) {
    return kind + "/" + name;
  }

  boolean defines(ResourceKind kind, String name) {
    return definitions.find(kind, name).or(() -> borrowed(kind, name)).isPresent();
  }

  /** Repositories often leave a linked service out. A binding in tarn.yaml can take its place. */
  private Optional<Resource> configured(ResourceKind kind, String name) {
    return config.linkedServices().getOrDefault(name, List.of()).stream()
        .filter(rule -> kind == ResourceKind.LINKED_SERVICE)
        .findFirst()
        .map(rule -> Connections.linkedService(name, rule));
  }

  /** A broken factory file breaks the resources that read global parameters, and no others. */
  private Resource guarded(Resource resource) {
    return definitions.resources(ResourceKind.FACTORY).stream()
        .flatMap(settings -> settings.fault().stream())
        .filter(fault -> resource.fault().isEmpty() && readsGlobalParameters(resource))
        .map(fault -> Resource.broken(resource.kind(), resource.name(), resource.position(), fault))
        .findFirst()
        .orElse(resource);
  }

  private static boolean readsGlobalParameters(Resource resource) {
    return Json.write(resource.properties().toJson()).matches("(?is).*globalParameters.*");
  }

  private ObjectNode readGlobalParameters() {
    Map<String, JsonNode> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    values.putAll(config.globalParameters());
    for (Resource settings : definitions.resources(ResourceKind.FACTORY)) {
      if (settings.fault().isEmpty()) {
        settings
            .properties()
            .members("globalParameters")
            .forEach((name, it) -> addIfAbsent(name, it, values));
      }
    }
    return Json.object().setAll(values);
  }

  private static void addIfAbsent(String name, Node declaration, Map<String, JsonNode> values) {
    declaration
        .get("value")
        .ifPresent(it -> values.putIfAbsent(name, DeclaredValues.typed(it.toJson(), declaration)));
  }
}
