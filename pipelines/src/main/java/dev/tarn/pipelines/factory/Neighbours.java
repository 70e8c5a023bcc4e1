package dev.tarn.pipelines.factory;

import dev.tarn.core.concurrent.Lazy;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The other git folders of a workspace, from which a module takes what it refers to and lacks. A
 * folder with linked services or a factory file of its own is whole, and takes nothing.
 */
final class Neighbours {
  private final Lazy<List<Definitions>> folders;

  Neighbours(Definitions own, Supplier<List<Definitions>> all) {
    // One with a pipeline of the same name is a copy, for another stage or from another time.
    this.folders =
        new Lazy<>(
            () ->
                own.hasLinkedServices() || !own.resources(ResourceKind.FACTORY).isEmpty()
                    ? List.of()
                    : all.get().stream().filter(other -> !own.sharesPipelineWith(other)).toList());
  }

  List<Definitions> defining(ResourceKind kind, String name) {
    return folders.get().stream().filter(it -> it.find(kind, name).isPresent()).toList();
  }

  /** The one folder that defines it. Of several, a framework counts before other modules. */
  Optional<Definitions> ownerOf(ResourceKind kind, String name) {
    List<Definitions> all = defining(kind, name);
    List<Definitions> best =
        all.size() > 1 ? all.stream().filter(Definitions::hasLinkedServices).toList() : all;
    return best.size() == 1 ? Optional.of(best.get(0)) : Optional.empty();
  }
}
