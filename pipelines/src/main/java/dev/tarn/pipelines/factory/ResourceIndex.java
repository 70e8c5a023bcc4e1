package dev.tarn.pipelines.factory;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Resources by kind, in the order given, and by name in any letter case. */
final class ResourceIndex {
  private final Map<ResourceKind, List<Resource>> byKind = new EnumMap<>(ResourceKind.class);
  private final Map<String, Resource> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** Of two with one name, the first is the one that is found. */
  void add(Resource resource) {
    byKind.computeIfAbsent(resource.kind(), unused -> new ArrayList<>()).add(resource);
    byName.putIfAbsent(resource.kind() + "/" + resource.name(), resource);
  }

  List<Resource> of(ResourceKind kind) {
    return Collections.unmodifiableList(byKind.getOrDefault(kind, List.of()));
  }

  Optional<Resource> find(ResourceKind kind, String name) {
    return Optional.ofNullable(byName.get(kind + "/" + name));
  }
}
