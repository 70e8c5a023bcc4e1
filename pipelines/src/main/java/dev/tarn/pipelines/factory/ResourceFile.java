package dev.tarn.pipelines.factory;

import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.document.Node;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A JSON file that may define one resource. What it says outranks its name and its folder. */
final class ResourceFile {
  private static final Pattern LEADING_NAME =
      Pattern.compile("^[^{]*\\{\\s*\"name\"\\s*:\\s*\"([^\"\\n]+)\"");
  private static final Pattern DATA_FLOW_TYPE = Pattern.compile("(?i).*DataFlow|Flowlet");
  private static final Pattern OTHER_TYPE =
      Pattern.compile("(?i)Managed|SelfHosted|ManagedIdentity|ServicePrincipal");

  private final SourceFile file;
  private final SourceFile folder;
  private final Optional<ResourceKind> folderKind;
  private final Lazy<Optional<Resource>> resource = new Lazy<>(this::read);

  ResourceFile(SourceFile file, SourceFile folder) {
    this.file = file;
    this.folder = folder;
    this.folderKind = ResourceKind.named(folder.name());
  }

  /** Whether it is a notebook as Synapse Studio exports one, where Synapse keeps its notebooks. */
  static boolean isJupyter(SourceFile file, SourceFile folder) {
    return file.hasExtension(".ipynb")
        && ResourceKind.named(folder.name()).equals(Optional.of(ResourceKind.NOTEBOOK));
  }

  SourceFile folder() {
    return folder;
  }

  boolean isInFolderOf(ResourceKind kind) {
    return folderKind.equals(Optional.of(kind));
  }

  String stem() {
    return file.stem();
  }

  private boolean isNamed(String name) {
    return file.stem().equalsIgnoreCase(name);
  }

  /** Empty for JSON that is something else. */
  Optional<Resource> resource() {
    return resource.get();
  }

  private Optional<Resource> read() {
    Node document;
    try {
      document = file.readJson();
    } catch (TarnException fault) {
      return unreadable(fault);
    }
    Position position = Position.of(file.shown());
    if (isJupyter(file, folder)) {
      return Optional.of(
          new Resource(ResourceKind.NOTEBOOK, file.stem(), position, () -> document));
    }
    String name = document.text("name").orElseGet(this::defaultName);
    // Azure's command line prints a resource without the wrapper.
    Node properties = document.get("properties").orElse(document);
    Optional<ResourceKind> kind = kindOf(properties);
    if (kind.isEmpty() && document.get("name").isPresent()) {
      return unrecognised(document, name, position);
    }
    if (properties.get("availability").or(() -> properties.get("pipelineMode")).isPresent()) {
      return kind.map(it -> Resource.broken(it, name, position, firstVersion(position)));
    }
    return kind.map(it -> new Resource(it, name, position, () -> properties));
  }

  // Fabric names the folder after the pipeline, and always gives the file the same name.
  private String defaultName() {
    return isNamed("pipeline-content") ? folder.stem() : file.stem();
  }

  private Optional<ResourceKind> kindOf(Node properties) {
    String type = properties.text("type").orElse("");
    if (properties.get("activities").filter(Node.Items.class::isInstance).isPresent()) {
      return Optional.of(ResourceKind.PIPELINE);
    } else if (properties.get("linkedServiceName").isPresent()) {
      return Optional.of(ResourceKind.DATASET);
    } else if (DATA_FLOW_TYPE.matcher(type).matches()) {
      return Optional.of(ResourceKind.DATA_FLOW);
    } else if (type.endsWith("Trigger")) {
      return Optional.of(ResourceKind.TRIGGER);
    } else if (properties.get("globalParameters").isPresent()) {
      return Optional.of(ResourceKind.FACTORY);
    }
    boolean isService =
        folderKind.isEmpty()
            && properties.get("typeProperties").isPresent()
            && properties.get("name").isEmpty()
            && !OTHER_TYPE.matcher(type).matches();
    return isService ? Optional.of(ResourceKind.LINKED_SERVICE) : Optional.empty();
  }

  private Optional<Resource> unrecognised(Node document, String name, Position position) {
    Optional<Node> properties = document.get("properties").filter(Node.Fields.class::isInstance);
    if (properties.isPresent()) {
      return folderKind.map(kind -> new Resource(kind, name, position, properties::get));
    }
    // The editor saves a resource that has nothing in it yet as just its name.
    if (isInFolderOf(ResourceKind.FACTORY)
        || Set.of("name", "type").containsAll(document.members().keySet())) {
      Node empty = new Node.Fields(Map.of(), position);
      return folderKind.map(kind -> new Resource(kind, name, position, () -> empty));
    }
    TarnException fault =
        TarnException.invalid("The definition has no 'properties' object.").at(position);
    return folderKind
        .filter(kind -> isNamed(name))
        .map(kind -> Resource.broken(kind, name, position, fault));
  }

  private Optional<Resource> unreadable(TarnException fault) {
    String head = file.head();
    Matcher leadingName = LEADING_NAME.matcher(head);
    String name = leadingName.find() ? leadingName.group(1) : defaultName();
    return folderKind
        .or(() -> guessKind(head))
        .map(kind -> Resource.broken(kind, name, Position.of(file.shown()), fault));
  }

  private static Optional<ResourceKind> guessKind(String head) {
    if (head.contains("\"activities\"")) {
      return Optional.of(ResourceKind.PIPELINE);
    }
    if (head.contains("\"linkedServiceName\"")) {
      return Optional.of(ResourceKind.DATASET);
    }
    return Optional.of(ResourceKind.LINKED_SERVICE).filter(it -> head.contains("typeProperties"));
  }

  private static TarnException firstVersion(Position position) {
    return TarnException.unsupported("Data Factory version 1 definitions are not supported.")
        .at(position)
        .withRemedy("Azure has retired that version; convert them to version 2.");
  }
}
