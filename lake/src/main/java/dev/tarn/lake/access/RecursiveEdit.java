package dev.tarn.lake.access;

import dev.tarn.core.error.TarnException;
import dev.tarn.lake.access.AccessTree.Node;
import dev.tarn.lake.blob.Blob;
import dev.tarn.lake.blob.BlobPath;
import dev.tarn.lake.blob.Page;
import dev.tarn.lake.blob.Precondition;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One batch of a change to the ACLs of a folder and all that it holds. */
public final class RecursiveEdit {
  public record Failure(BlobPath path, boolean isFolder, String reason) {}

  private final AccessTree tree;
  private final AclEdit edit;
  private final Optional<DataRights> rights;
  private final boolean pastFailures;
  private final List<Failure> failures = new ArrayList<>();
  private int folders;
  private int files;

  /** With no {@code rights} it acts as a superuser. */
  public RecursiveEdit(
      AccessTree tree, AclEdit edit, Optional<DataRights> rights, boolean pastFailures) {
    this.tree = tree;
    this.edit = edit;
    this.rights = rights;
    this.pastFailures = pastFailures;
  }

  /**
   * Changes at most so many paths.
   *
   * @param from empty to start, or what the batch before gave
   * @return where the next batch starts; nothing at the end, or after a failure that stops it
   */
  public Optional<String> run(BlobPath top, Optional<String> from, int most) {
    Node root = tree.get(top);
    if (from.isEmpty()) {
      change(root);
    }
    if (!root.blob().isFolder()) {
      return Optional.empty();
    }
    int room = from.isEmpty() ? most - 1 : most;
    Page<Blob> page = tree.blobs().listings().paths(top, true, from.orElse(""), Math.max(1, room));
    if (room == 0) {
      return page.items().isEmpty() ? Optional.empty() : Optional.of("");
    }
    tree.changeEach(page.items(), this::attempt);
    return hasStopped() ? Optional.empty() : page.next();
  }

  private boolean hasStopped() {
    return !pastFailures && !failures.isEmpty();
  }

  private void attempt(Blob path) {
    if (hasStopped()) {
      return;
    }
    try {
      rights.ifPresent(own -> own.requireStat(path.path()));
      change(tree.get(path.path()));
    } catch (TarnException refused) {
      failures.add(new Failure(path.path(), path.isFolder(), refused.problem()));
    }
  }

  private void change(Node node) {
    boolean folder = node.blob().isFolder();
    tree.change(
        node,
        Precondition.NONE,
        before -> {
          rights.ifPresent(own -> own.requireOwnership(node.path(), before, before));
          return before.editedInTree(edit, folder);
        });
    if (folder) {
      folders++;
    } else {
      files++;
    }
  }

  public int folders() {
    return folders;
  }

  public int files() {
    return files;
  }

  public List<Failure> failures() {
    return failures;
  }
}
