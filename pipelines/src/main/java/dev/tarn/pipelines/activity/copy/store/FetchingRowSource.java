package dev.tarn.pipelines.activity.copy.store;

import dev.tarn.connectors.rest.Page;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.lake.Lake;
import dev.tarn.lake.Scratch;
import dev.tarn.pipelines.activity.ActivityEnvironment;
import dev.tarn.pipelines.activity.copy.mapping.JsonSelection;
import dev.tarn.pipelines.settings.Settings;
import java.util.List;
import java.util.function.Function;

/** A source whose documents are all fetched into files before any is copied. */
abstract class FetchingRowSource implements RowSource {
  private final AddedColumns added;
  private final Lake lake;

  /** {@code store} is what messages call it. */
  FetchingRowSource(String store, Settings settings, ActivityEnvironment environment) {
    this.added =
        new AddedColumns(AdditionalColumn.readAll(settings), false, false, environment::warn);
    this.lake = environment.services().lake();
    added.refuseFileNames(store);
  }

  abstract List<Page> fetch(Scratch scratch, Cancellation cancellation);

  @Override
  public final boolean isJson() {
    return true;
  }

  @Override
  public final boolean addsColumns() {
    return !added.columns().isEmpty();
  }

  @Override
  public final <T> T read(
      JsonSelection selection, Cancellation cancellation, Function<SourceData, T> work) {
    try (Scratch scratch = lake.scratch()) {
      return work.apply(FetchedDocuments.of(fetch(scratch, cancellation), selection, added));
    }
  }
}
