package dev.tarn.lake.blob;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * The store as pipelines, SQL and commands meet it: through the lake, as writers of whole files.
 */
public final class PlainAccess {
  static final String HAS_ARCHIVED = "has-archived";

  private final Changes changes;

  PlainAccess(Changes changes) {
    this.changes = changes;
  }

  /** Whether writes must go through here: there are records to keep true, or a past to keep. */
  public boolean isInUse() {
    return changes.ledger().exists()
        || changes.accounts().values().stream().anyMatch(AccountSettings::keepsPast);
  }

  /** Finishes a change that a killed process began. */
  public void settle() {
    changes.ledger().settle();
  }

  /** Where staged files are safe from sweeping until such a change is finished. */
  public Path stagingArea() {
    settle();
    return changes.ledger().stagingArea();
  }

  /**
   * Puts staged files, already on disk, in place in one change. They are all in one account.
   *
   * @return false, with nothing done, if {@code ifAbsent} and a name is taken
   */
  public boolean publish(
      Map<BlobPath, Path> staged, Function<BlobPath, BlobProperties> properties, boolean ifAbsent) {
    return changes.change(
        staged.keySet().iterator().next().account(),
        change -> {
          for (BlobPath path : staged.keySet()) {
            if (ifAbsent && change.find(path).isPresent()) {
              return false;
            }
          }
          for (Map.Entry<BlobPath, Path> file : staged.entrySet()) {
            Optional<BlobRow> current = unleased(change, file.getKey());
            long size = Files.size(file.getValue());
            Blob fresh =
                Blob.made(
                    file.getKey(),
                    Blob.Type.BLOCK,
                    size,
                    change.now,
                    properties.apply(file.getKey()));
            change.place(fresh, current, file.getValue(), null, Creator.NOBODY);
          }
          return true;
        });
  }

  /**
   * Deletes files or empty folders of one account, in one change, and gives those that were there.
   * None may be named twice, or lie beneath another.
   */
  public Set<BlobPath> delete(List<BlobPath> paths, Predicate<BlobPath> stillWanted) {
    return changes.change(
        paths.get(0).account(),
        change -> {
          Set<BlobPath> deleted = new HashSet<>();
          for (BlobPath path : paths) {
            Optional<BlobRow> current =
                stillWanted.test(path) ? unleased(change, path) : Optional.empty();
            if (current.isPresent()
                && change.places.mountsBeneath(path).isEmpty()
                && Removal.holdsAtMost(change.places.locate(path), 0)) {
              new Removal(change).delete(current.get(), false);
              deleted.add(path);
            }
          }
          return deleted;
        });
  }

  /** Whether any blob of this home has ever been archived; it costs one system call. */
  public boolean mayHaveArchived() {
    return changes.ledger().folder().resolve(HAS_ARCHIVED).toFile().exists();
  }

  /** Those of these paths that are in the archive tier. */
  public Set<BlobPath> archived(Iterable<BlobPath> paths) {
    return changes.look(
        view -> {
          Set<BlobPath> found = new HashSet<>();
          for (BlobPath path : paths) {
            if (view.recorded(path).filter(row -> row.blob().isArchived()).isPresent()
                && view.find(path).filter(row -> row.blob().isArchived()).isPresent()) {
              found.add(path);
            }
          }
          return found;
        });
  }

  private static Optional<BlobRow> unleased(View view, BlobPath path)
      throws IOException, SQLException {
    Optional<BlobRow> current = view.find(path);
    current.ifPresent(row -> row.blob().lease().admit(Optional.empty(), true, path));
    return current;
  }
}
