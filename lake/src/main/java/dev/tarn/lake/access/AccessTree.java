package dev.tarn.lake.access;

import dev.tarn.lake.Runs;
import dev.tarn.lake.blob.Blob;
import dev.tarn.lake.blob.BlobPath;
import dev.tarn.lake.blob.BlobStore;
import dev.tarn.lake.blob.Page;
import dev.tarn.lake.blob.Precondition;
import dev.tarn.lake.blob.StorageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Paths with their owners and ACLs. Nothing is recorded for a path that was dropped by hand or made
 * by a superuser: it has what a new child of its folder would get. That is written down before the
 * folder's part in it changes, or the path moves.
 */
public record AccessTree(BlobStore blobs) {
  private static final int PAGE = 1000;

  public record Node(Blob blob, Permissions permissions) {
    public BlobPath path() {
      return blob.path();
    }

    public Node child(Blob child) {
      return new Node(
          child,
          child
              .access()
              .map(Permissions::read)
              .orElseGet(() -> permissions.forChild(Permissions.SUPERUSER, child.isFolder())));
    }
  }

  /** From the container down to the path, for as far as they are there. */
  public List<Node> chain(BlobPath path) {
    List<Node> chain = new ArrayList<>();
    if (path.isContainer()) {
      blobs.find(path).ifPresent(top -> chain.add(new Node(top, ofContainer(top))));
      return chain;
    }
    chain.addAll(chain(path.parent()));
    Optional<Node> parent = at(chain, path.parent()).filter(node -> node.blob().isFolder());
    parent.flatMap(node -> blobs.find(path).map(node::child)).ifPresent(chain::add);
    return chain;
  }

  private static Permissions ofContainer(Blob container) {
    return container
        .access()
        .map(Permissions::read)
        .orElseGet(() -> Permissions.root(Permissions.SUPERUSER));
  }

  static Optional<Node> at(List<Node> chain, BlobPath path) {
    return chain.stream().filter(node -> node.path().equals(path)).findFirst();
  }

  public Node get(BlobPath path) {
    List<Node> chain = chain(path);
    return at(chain, path)
        .orElseThrow(() -> StorageException.notFound(chain.isEmpty() ? path.top() : path));
  }

  /** What a path would get if it were made now, with any folders that are missing above it. */
  public Permissions ofNew(BlobPath path, String creator, boolean folder, Mode mode, Mode umask) {
    List<Node> chain = chain(path.parent());
    if (chain.isEmpty()) {
      throw StorageException.notFound(path.top());
    }
    // A folder passes on its group and its default ACL as it got them.
    return chain.get(chain.size() - 1).permissions().forChild(creator, folder, mode, umask);
  }

  public void forEachChild(Node folder, Consumer<Node> visitor) {
    forEachPage(folder, page -> page.forEach(child -> visitor.accept(folder.child(child))));
  }

  /** The same, for a visitor that changes what it visits. */
  public void changeEachChild(Node folder, Consumer<Node> visitor) {
    forEachPage(folder, page -> changeEach(page, child -> visitor.accept(folder.child(child))));
  }

  private void forEachPage(Node folder, Consumer<List<Blob>> visitor) {
    Optional<String> from = Optional.of("");
    while (from.isPresent()) {
      Page<Blob> page = blobs.listings().paths(folder.path(), false, from.get(), PAGE);
      visitor.accept(page.items());
      from = page.next();
    }
  }

  /** Files share commits. A folder goes alone, since all that it holds may change with it. */
  void changeEach(List<Blob> paths, Consumer<Blob> change) {
    for (List<Blob> run : Runs.of(paths, PAGE, (a, b) -> !a.isFolder() && !b.isFolder())) {
      if (run.size() == 1) {
        change.accept(run.get(0));
      } else {
        blobs.annotateTogether(() -> run.forEach(change));
      }
    }
  }

  /** {@code edit} may throw to refuse. It sees the permissions as they are at that moment. */
  public Blob change(Node node, Precondition precondition, UnaryOperator<Permissions> edit) {
    Permissions before = node.permissions();
    if (node.blob().isFolder() && !before.passesOnTheSameAs(edit.apply(before))) {
      changeEachChild(node, this::record);
    }
    return blobs.annotate(
        node.path(),
        precondition,
        properties ->
            properties.withAccess(
                Optional.of(
                    edit.apply(properties.access().map(Permissions::read).orElse(before))
                        .stored())));
  }

  /** Writes down what a path has inherited. */
  public void record(Node node) {
    if (node.blob().access().isPresent()) {
      return;
    }
    try {
      blobs.annotate(
          node.path(),
          Precondition.NONE,
          properties ->
              properties.withAccess(
                  properties.access().or(() -> Optional.of(node.permissions().stored()))));
    } catch (StorageException e) {
      if (e.status() != 404) {
        throw e;
      }
    }
  }
}
