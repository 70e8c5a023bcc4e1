package dev.tarn.pipelines.activity.copy.store;

import dev.tarn.connectors.rest.Page;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.lake.Scratch;
import dev.tarn.pipelines.activity.ActivityEnvironment;
import dev.tarn.pipelines.activity.web.RestDataset;
import dev.tarn.pipelines.activity.web.RestPages;
import dev.tarn.pipelines.settings.Settings;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Documents from a REST service. */
final class RestRowSource extends FetchingRowSource {
  private static final Duration DEFAULT_INTERVAL = Duration.ofSeconds(1);

  private final RestPages pages;
  private final Consumer<String> standIns;

  RestRowSource(
      RestDataset dataset,
      Settings settings,
      ActivityEnvironment environment,
      Consumer<String> standIns) {
    super("a REST service", settings, environment);
    this.pages =
        new RestPages(
            dataset.service(),
            dataset.relativeUrl(),
            dataset.message(settings, List.of("GET", "POST")),
            RestPages.rules(dataset.ownerOf("paginationRules", settings)),
            RestDataset.interval(settings, DEFAULT_INTERVAL));
    this.standIns = standIns;
    settings.accept("maxConcurrentConnections");
  }

  @Override
  List<Page> fetch(Scratch scratch, Cancellation cancellation) {
    return pages.fetch(scratch, cancellation, standIns);
  }
}
