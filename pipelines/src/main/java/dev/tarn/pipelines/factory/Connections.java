package dev.tarn.pipelines.factory;

import dev.tarn.core.config.Binding;
import dev.tarn.core.config.BindingRule;
import dev.tarn.core.document.Json;
import dev.tarn.core.document.Node;
import dev.tarn.core.error.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * Makes the linked services that a gallery template leaves to its user. Each is named after the ARM
 * parameter that stands for it, and has a type but no address.
 */
final class Connections {
  private static final String DEFAULT_TYPE = "AzureBlobFS";
  private static final Map<String, String> TYPE_OF_DATASET =
      Map.of(
          "AzureSqlTable", "AzureSqlDatabase",
          "AzureSqlDWTable", "AzureSqlDW",
          "AzureSqlMITable", "AzureSqlMI",
          "SqlServerTable", "SqlServer",
          "RestResource", "RestService",
          "AzureBlob", "AzureBlobStorage",
          "AzureBlobFSFile", "AzureBlobFS");

  private static final Pattern LOCAL_TYPE =
      Pattern.compile("Azure(BlobFS|BlobStorage|DataLakeStore|Sql.*)|SqlServer");

  private final ArmTemplate template;
  private final Supplier<GalleryManifest> manifest;
  private final List<Resource> fromDatasets = new ArrayList<>();
  private final List<Resource> fromElsewhere = new ArrayList<>();

  Connections(ArmTemplate template, Supplier<GalleryManifest> manifest) {
    this.template = template;
    this.manifest = manifest;
  }

  /** One for each reference, those first whose type a dataset gives away. */
  List<Resource> neededBy(List<Node> resources) {
    resources.forEach(this::visit);
    List<Resource> all = new ArrayList<>(fromDatasets);
    all.addAll(fromElsewhere);
    return all;
  }

  private void visit(Node owner) {
    for (Node member : owner.members().values()) {
      if (member.text("type").filter("LinkedServiceReference"::equalsIgnoreCase).isPresent()) {
        member
            .get("referenceName")
            .filter(this::isLeftToTheUser)
            .ifPresent(name -> add(name, owner));
      }
      visit(member);
    }
    owner.items().forEach(this::visit);
  }

  private boolean isLeftToTheUser(Node name) {
    return name.text().orElse("").startsWith("[parameters(")
        || manifest.get().document().isPresent();
  }

  private void add(Node reference, Node owner) {
    String name = template.expand(reference, ArmTemplate.Gaps.NAME).text().orElse("");
    Optional<String> implied = impliedType(owner);
    String type = manifest.get().typeOf(name).or(() -> implied).orElse(DEFAULT_TYPE);
    (implied.isPresent() ? fromDatasets : fromElsewhere)
        .add(linkedService(name, type, reference.position()));
  }

  /** The linked service that a binding implies, for one that the factory does not define. */
  static Resource linkedService(String name, BindingRule rule) {
    Binding binding = rule.binding();
    boolean isDatabase =
        binding instanceof Binding.LocalDatabase || binding instanceof Binding.Jdbc;
    return linkedService(name, isDatabase ? "AzureSqlDatabase" : DEFAULT_TYPE, rule.position());
  }

  /** The storage or SQL service of that name, if one of these datasets is in it. */
  static Optional<Resource> impliedBy(List<Resource> datasets, String name) {
    return datasets.stream()
        .filter(dataset -> dataset.fault().isEmpty())
        .map(Resource::properties)
        .filter(
            dataset ->
                dataset
                    .get("linkedServiceName")
                    .flatMap(it -> it.text("referenceName"))
                    .filter(name::equalsIgnoreCase)
                    .isPresent())
        .flatMap(
            dataset ->
                impliedType(dataset)
                    .filter(LOCAL_TYPE.asMatchPredicate())
                    .map(type -> linkedService(name, type, dataset.position()))
                    .stream())
        .findFirst()
        .map(it -> it.assumed("The local store of that name stands for it."));
  }

  private static Resource linkedService(String name, String type, Position position) {
    Node properties = Node.of(Json.object().put("type", type), position);
    return new Resource(ResourceKind.LINKED_SERVICE, name, position, () -> properties);
  }

  private static Optional<String> impliedType(Node dataset) {
    return dataset
        .get("typeProperties")
        .flatMap(settings -> settings.get("location"))
        .flatMap(location -> location.text("type"))
        .map(type -> type.replaceFirst("Location$", ""))
        .or(() -> dataset.text("type").map(TYPE_OF_DATASET::get));
  }
}
