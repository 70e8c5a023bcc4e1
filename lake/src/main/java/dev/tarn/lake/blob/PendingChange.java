package dev.tarn.lake.blob;

import dev.tarn.core.error.TarnException;
import dev.tarn.core.state.Transaction;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A change on its way to a commit, which another thread may make. */
final class PendingChange<T> {
  /** The one blob that it looks at and replaces, if it may share a commit. */
  final Optional<BlobPath> onlyBlob;

  final Runnable afterFailedStep;
  private final List<FileStep> steps;
  private final Ledger.Work<T> work;
  private @Nullable T result;
  private @Nullable RuntimeException failure;
  private boolean whole;

  /** The work adds to {@code steps}. */
  PendingChange(
      Optional<BlobPath> onlyBlob,
      List<FileStep> steps,
      Ledger.Work<T> work,
      Runnable afterFailedStep) {
    this.onlyBlob = onlyBlob;
    this.steps = steps;
    this.work = work;
    this.afterFailedStep = afterFailedStep;
  }

  /** Files change only after the commit, so it must not depend on what the earlier one does. */
  boolean canFollow(PendingChange<?> earlier) {
    BlobPath own = onlyBlob.orElseThrow();
    BlobPath other = earlier.onlyBlob.orElseThrow();
    return !own.equals(other)
        && !own.isBeneath(other)
        && earlier.steps().stream().allMatch(step -> step.kind() == FileStep.Kind.MOVE);
  }

  T run(Transaction transaction) throws SQLException, IOException {
    T value = work.run(transaction);
    result = value;
    return value;
  }

  List<FileStep> steps() {
    return failure == null ? steps : List.of();
  }

  void fail(RuntimeException cause) {
    if (failure == null) {
      failure = cause;
    }
  }

  void finish() {
    whole = true;
  }

  T outcome() {
    if (failure != null) {
      throw failure;
    }
    if (!whole || result == null) {
      throw TarnException.failed("A change to the lake was cut short.");
    }
    return result;
  }
}
