package dev.tarn.lake;

import dev.tarn.core.error.TarnException;
import dev.tarn.lake.access.DataRights;
import dev.tarn.lake.blob.BlobPath;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Deletes many paths in order. Where the blob store records them, neighbours share a commit. */
record Deletions(
    Lake lake,
    Roots roots,
    Predicate<LakePath> stillWanted,
    BiConsumer<LakePath, Boolean> outcomes) {
  private static final int MOST_TOGETHER = 500;

  void run(List<LakePath> paths) {
    List<LakePath> distinct = paths.stream().distinct().toList();
    for (List<LakePath> run : Runs.of(distinct, MOST_TOGETHER, Deletions::areIndependent)) {
      if (run.size() == 1 || !lake.blobs().plain().isInUse() || !deleteTogether(run)) {
        run.forEach(path -> outcomes.accept(path, stillWanted.test(path) && lake.delete(path)));
      }
    }
  }

  private static boolean areIndependent(LakePath first, LakePath next) {
    return first.volume() instanceof Volume.Account
        && first.volume().equals(next.volume())
        && first.depth() > 1
        && first.depth() == next.depth();
  }

  /** False, with nothing done, if one is refused. Singly, those before it can still go. */
  private boolean deleteTogether(List<LakePath> run) {
    Map<BlobPath, LakePath> named = new LinkedHashMap<>();
    Set<BlobPath> deleted;
    try {
      for (LakePath path : run) {
        if (path.equals(roots.forWriting(path).top())) {
          return false;
        }
        path.require(DataRights::requireRemove);
        named.put(lake.blobPath(path).orElseThrow(), path);
      }
      deleted =
          lake.blobs()
              .plain()
              .delete(
                  List.copyOf(named.keySet()),
                  blob -> stillWanted.test(Objects.requireNonNull(named.get(blob))));
    } catch (TarnException failure) {
      if (failure.getCause() != null) {
        throw failure;
      }
      return false;
    }
    named.forEach((blob, path) -> outcomes.accept(path, deleted.contains(blob)));
    return true;
  }
}
