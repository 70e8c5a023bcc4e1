package dev.tarn.pipelines.factory;

import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.document.Node;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import dev.tarn.pipelines.factory.ArmTemplate.Gaps;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A factory as ARM templates hold it: an export, or a template from the gallery. */
final class ArmExport implements Definitions {
  private static final Pattern FACTORY_TYPE =
      Pattern.compile("(?i)Microsoft\\.(?:DataFactory/factories|Synapse/workspaces)(?:/(\\w+))?");

  private final SourceFile location;
  private final Lazy<ArmInputs> inputs;
  private final ResourceIndex resources = new ResourceIndex();
  private String factoryName;

  ArmExport(SourceFile location, List<SourceFile> templates, Supplier<ArmInputs> inputs) {
    this.location = location;
    this.inputs = new Lazy<>(inputs);
    this.factoryName = location.stem();
    List<Resource> connections = new ArrayList<>();
    templates.forEach(file -> read(file, connections));
    for (Resource connection : connections) {
      if (find(ResourceKind.LINKED_SERVICE, connection.name()).isEmpty()) {
        resources.add(connection);
      }
    }
  }

  @Override
  public String factoryName() {
    return factoryName;
  }

  @Override
  public String location() {
    return location.shown();
  }

  @Override
  public List<Resource> resources(ResourceKind kind) {
    return resources.of(kind);
  }

  @Override
  public Optional<Resource> find(ResourceKind kind, String name) {
    return resources.find(kind, name);
  }

  private void read(SourceFile file, List<Resource> connections) {
    try {
      Node document = file.readJson();
      List<Node> declared = declaredIn(document).filter(it -> typeOf(it, "").isPresent()).toList();
      if (!declared.isEmpty()) {
        ArmTemplate template = new ArmTemplate(document, inputs);
        declared.forEach(resource -> add(resource, "", template));
        connections.addAll(
            new Connections(template, () -> inputs.get().manifest()).neededBy(declared));
      }
    } catch (TarnException fault) {
      String head = file.head();
      if (FACTORY_TYPE.matcher(head).find() || head.contains("\"factoryName\"")) {
        Position position = Position.of(file.shown());
        resources.add(Resource.broken(ResourceKind.PIPELINE, file.stem(), position, fault));
      }
    }
  }

  // Templates compiled from Bicep may hold their resources in an object.
  private static Stream<Node> declaredIn(Node owner) {
    return Stream.concat(
        owner.items("resources").stream(), owner.members("resources").values().stream());
  }

  /** The part of its type after the factory's, which is empty for the factory itself. */
  private static Optional<String> typeOf(Node resource, String parentType) {
    String written = resource.text("type").orElse("");
    Matcher type = FACTORY_TYPE.matcher(written.contains("/") ? written : parentType + written);
    return type.matches()
        ? Optional.of(type.group(1) == null ? "" : type.group(1))
        : Optional.empty();
  }

  private void add(Node resource, String parentType, ArmTemplate template) {
    Optional<String> type = typeOf(resource, parentType);
    boolean deployed =
        resource
            .get("condition")
            .map(condition -> template.expand(condition, Gaps.OMIT).toJson().asBoolean(true))
            .orElse(true);
    if (type.isEmpty() || !deployed) {
      return;
    }
    boolean isFactory = type.get().isEmpty();
    boolean isGlobals = type.get().equalsIgnoreCase("globalParameters");
    Optional<ResourceKind> kind =
        isFactory || isGlobals ? Optional.of(ResourceKind.FACTORY) : ResourceKind.named(type.get());
    kind.ifPresent(it -> resources.add(resource(it, resource, isGlobals, template)));
    if (isFactory) {
      String prefix = resource.text("type").orElse("") + "/";
      declaredIn(resource).forEach(child -> add(child, prefix, template));
    }
  }

  private Resource resource(ResourceKind kind, Node node, boolean isGlobals, ArmTemplate template) {
    Position position = node.position();
    Node properties = node.get("properties").orElse(new Node.Fields(Map.of(), position));
    Node kept =
        isGlobals ? new Node.Fields(Map.of("globalParameters", properties), position) : properties;
    Gaps gaps =
        kind == ResourceKind.LINKED_SERVICE || kind == ResourceKind.FACTORY ? Gaps.OMIT : Gaps.FAIL;
    try {
      if (node.get("copy").isPresent()) {
        throw TarnException.unsupported("ARM 'copy' loops are not supported.").at(position);
      }
      return new Resource(kind, name(node, template), position, () -> template.expand(kept, gaps));
    } catch (TarnException fault) {
      return Resource.broken(kind, node.text("name").orElse(""), position, fault);
    }
  }

  // A name is FACTORY/RESOURCE, except within the factory's own element.
  private String name(Node resource, ArmTemplate template) {
    String path =
        resource
            .get("name")
            .flatMap(name -> template.expand(name, Gaps.NAME).text())
            .orElseThrow(
                () -> TarnException.invalid("The resource has no name.").at(resource.position()));
    int slash = path.indexOf('/');
    if (slash > 0 && !path.matches("(factory|workspace)Name/.*")) {
      factoryName = path.substring(0, slash);
    }
    return path.substring(slash + 1);
  }
}
