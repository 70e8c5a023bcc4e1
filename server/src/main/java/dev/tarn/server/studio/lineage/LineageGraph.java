package dev.tarn.server.studio.lineage;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Json;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Which assets are made from which, by what, and from which of their columns. */
final class LineageGraph {
  /**
   * What moves the data: a pipeline, dataflow, stream or sql module, or nothing for a folder's
   * files.
   */
  record Mover(String kind, String name, String detail) {}

  /** A column of an asset. The name is empty where only the asset is known. */
  record Field(Asset asset, String name) {}

  private record Link(String from, String to, Mover mover) {}

  private final Map<String, Asset> assets = new LinkedHashMap<>();
  private final Map<Link, Set<List<String>>> links = new LinkedHashMap<>();
  private final Map<String, Set<String>> columnsGiven = new LinkedHashMap<>();

  void link(Asset from, Asset to, Mover mover) {
    link(new Field(from, ""), new Field(to, ""), mover);
  }

  void link(Field from, Field to, Mover mover) {
    if (from.asset().id().equals(to.asset().id())) {
      return;
    }
    assets.putIfAbsent(from.asset().id(), from.asset());
    assets.putIfAbsent(to.asset().id(), to.asset());
    Set<List<String>> columns =
        links.computeIfAbsent(
            new Link(from.asset().id(), to.asset().id(), mover), unused -> new LinkedHashSet<>());
    if (!from.name().isEmpty() && !to.name().isEmpty()) {
      columns.add(List.of(from.name(), to.name()));
      columnsGiven.computeIfAbsent(to.asset().id(), unused -> new LinkedHashSet<>()).add(to.name());
    }
  }

  /** The columns that any link gives an asset. */
  Set<String> columnsOf(Asset asset) {
    return new LinkedHashSet<>(columnsGiven.getOrDefault(asset.id(), Set.of()));
  }

  /** Joins what is written to what is read, where one folder holds the other. */
  void joinFolders() {
    List<Asset> written = folders(Link::to);
    List<Asset> read = folders(Link::from);
    List<String> readIds = read.stream().map(asset -> asset.id() + "/").toList();
    for (Asset from : written) {
      String id = from.id() + "/";
      for (int i = 0; i < read.size(); i++) {
        if (id.startsWith(readIds.get(i)) || readIds.get(i).startsWith(id)) {
          link(from, read.get(i), new Mover("folder", "", ""));
        }
      }
    }
  }

  // A whole container is mostly what is left of a path that only a run knows, and would join
  // everything.
  private List<Asset> folders(Function<Link, String> end) {
    return links.keySet().stream()
        .map(end)
        .distinct()
        .map(assets::get)
        .filter(asset -> asset.kind().equals("files") && !asset.name().isEmpty())
        .toList();
  }

  ObjectNode toJson() {
    ObjectNode json = Json.object();
    ArrayNode nodes = json.putArray("assets");
    assets.forEach(
        (id, asset) ->
            nodes
                .addObject()
                .put("id", id)
                .put("kind", asset.kind())
                .put("place", asset.place())
                .put("name", asset.name()));
    ArrayNode edges = json.putArray("links");
    links.forEach(
        (link, columns) -> {
          ArrayNode pairs =
              edges
                  .addObject()
                  .put("from", link.from())
                  .put("to", link.to())
                  .put("kind", link.mover().kind())
                  .put("name", link.mover().name())
                  .put("detail", link.mover().detail())
                  .putArray("columns");
          columns.forEach(pair -> pair.forEach(pairs.addArray()::add));
        });
    return json;
  }
}
