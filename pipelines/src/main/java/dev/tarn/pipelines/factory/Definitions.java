package dev.tarn.pipelines.factory;

import java.util.List;
import java.util.Optional;

/** A factory's definitions in one of the layouts that Azure writes. */
interface Definitions {
  String factoryName();

  /** The folder or file that holds them, from the workspace. */
  String location();

  List<Resource> resources(ResourceKind kind);

  Optional<Resource> find(ResourceKind kind, String name);

  default boolean hasLinkedServices() {
    return !resources(ResourceKind.LINKED_SERVICE).isEmpty();
  }

  default boolean sharesPipelineWith(Definitions other) {
    return resources(ResourceKind.PIPELINE).stream()
        .anyMatch(pipeline -> other.find(ResourceKind.PIPELINE, pipeline.name()).isPresent());
  }
}
