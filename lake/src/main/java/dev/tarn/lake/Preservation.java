package dev.tarn.lake;

import dev.tarn.core.error.TarnException;
import dev.tarn.lake.access.AccessTree;
import dev.tarn.lake.access.DataRights;
import dev.tarn.lake.access.Permissions;
import dev.tarn.lake.blob.Blob;
import dev.tarn.lake.blob.BlobPath;
import dev.tarn.lake.blob.BlobProperties;
import dev.tarn.lake.blob.BlobStore;
import dev.tarn.lake.blob.Precondition;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The owners, ACLs and attributes of the paths of one write, mostly taken from their sources. */
final class Preservation {
  private final BlobStore blobs;
  private final AccessTree tree;
  private final Map<BlobPath, BlobProperties> files = new HashMap<>();
  private final Map<BlobPath, Map<String, String>> metadata = new HashMap<>();
  private final Map<BlobPath, Permissions> folders = new HashMap<>();

  Preservation(BlobStore blobs) {
    this.blobs = blobs;
    this.tree = new AccessTree(blobs);
  }

  /** Changes nothing yet, but fails if the target's principal may not make the change. */
  void add(LakePath source, LakePath target, Set<Preserved> parts) {
    boolean takesAccess = parts.stream().anyMatch(Preserved::isAccess);
    Optional<BlobPath> from = BlobPlaces.blobPath(source);
    Optional<BlobPath> to = BlobPlaces.blobPath(target);
    if (from.isEmpty() || to.isEmpty()) {
      if (takesAccess) {
        throw TarnException.unsupported(
                "Owners and ACLs cannot be preserved from %s to %s.".formatted(source, target))
            .withRemedy("Both must be in accounts of the local lake.");
      }
      return;
    }
    // With no records anywhere, every path has what any new one gets.
    if (!blobs.plain().isInUse() && target.rights().isEmpty()) {
      return;
    }
    AccessTree.Node original = tree.get(from.get());
    Optional<Permissions> access =
        takesAccess
            ? Optional.of(permissions(original, target, to.get(), parts))
            : Optional.empty();
    if (original.blob().isFolder()) {
      access.ifPresent(it -> folders.put(to.get(), it));
    } else {
      BlobProperties properties =
          parts.contains(Preserved.ATTRIBUTES) ? attributes(original.blob()) : BlobProperties.NONE;
      files.put(to.get(), properties.withAccess(access.map(Permissions::stored)));
    }
  }

  private Permissions permissions(
      AccessTree.Node original, LakePath target, BlobPath path, Set<Preserved> parts) {
    Permissions theirs = original.permissions();
    Permissions own =
        unpreserved(
            path,
            target.rights().map(DataRights::owner).orElse(Permissions.SUPERUSER),
            original.blob().isFolder());
    Permissions listed = parts.contains(Preserved.ACL) ? theirs : own;
    Permissions wanted =
        listed
            .withOwner((parts.contains(Preserved.OWNER) ? theirs : own).owner())
            .withGroup((parts.contains(Preserved.GROUP) ? theirs : own).group());
    target.require((rights, unused) -> rights.requireOwnership(path, own, wanted));
    return wanted;
  }

  /** What the path has, or would get if it were made now. */
  private Permissions unpreserved(BlobPath path, String creator, boolean isFolder) {
    List<AccessTree.Node> chain = tree.chain(path);
    if (chain.isEmpty()) {
      Permissions top = Permissions.root(creator);
      return path.isContainer() ? top : top.forChild(creator, isFolder);
    }
    AccessTree.Node nearest = chain.get(chain.size() - 1);
    return nearest.path().equals(path)
        ? nearest.permissions()
        : nearest.permissions().forChild(creator, isFolder);
  }

  // The checksum is left out, since a copy may be packed or unpacked.
  private static BlobProperties attributes(Blob original) {
    return BlobProperties.NONE
        .withHeaders(original.properties().headers())
        .withHeader(BlobProperties.MD5, Optional.empty())
        .withMetadata(original.properties().metadata());
  }

  void addMetadata(LakePath target, Map<String, String> values) {
    BlobPath path =
        BlobPlaces.blobPath(target)
            .orElseThrow(
                () ->
                    TarnException.unsupported("Metadata cannot be set on " + target + ".")
                        .withRemedy("It must be in an account of the local lake."));
    metadata.put(path, values);
  }

  boolean isEmpty() {
    return files.isEmpty() && folders.isEmpty() && metadata.isEmpty();
  }

  BlobProperties ofFile(BlobPath path) {
    BlobProperties taken = files.getOrDefault(path, BlobProperties.NONE);
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.putAll(taken.metadata());
    all.putAll(metadata.getOrDefault(path, Map.of()));
    return taken.withMetadata(all);
  }

  /** Call this before the files arrive, so that no folder is more open than its source. */
  void applyToFolders() {
    folders.entrySet().stream()
        .filter(folder -> blobs.find(folder.getKey()).isPresent())
        .sorted(Comparator.comparingInt(folder -> folder.getKey().name().length()))
        .forEach(
            folder ->
                tree.change(
                    tree.get(folder.getKey()), Precondition.NONE, old -> folder.getValue()));
  }
}
