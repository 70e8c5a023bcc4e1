package dev.tarn.pipelines.activity.copy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.error.TarnException;
import dev.tarn.pipelines.activity.ActivityEnvironment;
import dev.tarn.pipelines.activity.ActivityFailure;
import dev.tarn.pipelines.activity.ActivityRun;
import dev.tarn.pipelines.activity.ActivityType;
import dev.tarn.pipelines.activity.Step;
import dev.tarn.pipelines.activity.copy.convert.SinkKind;
import dev.tarn.pipelines.activity.copy.mapping.Translator;
import dev.tarn.pipelines.activity.copy.store.Endpoint;
import dev.tarn.pipelines.activity.copy.store.RowSink;
import dev.tarn.pipelines.activity.copy.store.RowSource;
import dev.tarn.pipelines.files.FileLocation;
import dev.tarn.pipelines.files.FileSink;
import dev.tarn.pipelines.files.FileSource;
import dev.tarn.pipelines.settings.Settings;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Copy: moves rows, or the bytes of files, from one dataset to another. */
final class CopyActivity implements ActivityType {
  private static final long DEFAULT_INTEGRATION_UNITS = 4;

  @Override
  public Set<String> names() {
    return Set.of("Copy");
  }

  @Override
  public Step read(Settings copy, ActivityEnvironment environment) {
    Endpoint.refuseInlineDataset(copy.objectOrEmpty("source"));
    Optional<Endpoint> from =
        Endpoint.read(reference("inputs", environment), copy, "source", environment);
    Optional<Endpoint> to =
        Endpoint.read(reference("outputs", environment), copy, "sink", environment);
    if (from.isEmpty() || to.isEmpty()) {
      return Endpoint.notYetKnown(copy);
    }

    FaultTolerance tolerance = FaultTolerance.read(copy);
    boolean tabular = !isBinary(from.get(), to.get());
    BiConsumer<ActivityRun, CopyReport> mover =
        tabular
            ? tabular(from.get(), to.get(), copy, tolerance, environment)::run
            : binary(from.get(), to.get(), copy, tolerance, environment)::run;
    CopyReport.Route route = route(from.get(), to.get(), copy);
    LogSettings logs = new LogSettings(copy, environment);
    return run -> {
      from.get().noteStandIn(run);
      try (CopyReport report =
          new CopyReport(route, logs.open(run.activityRunId()), environment.services().clock())) {
        return perform(() -> mover.accept(run, report), report, tabular, tolerance);
      }
    };
  }

  private static JsonNode perform(
      Runnable move, CopyReport report, boolean tabular, FaultTolerance tolerance) {
    try {
      move.run();
      return report.output(tabular, tolerance, null);
    } catch (TarnException e) {
      TarnException failure = DataMovementErrors.asAzureReports(e);
      throw new ActivityFailure(failure, report.output(tabular, tolerance, failure));
    }
  }

  // Further inputs are a relic of Data Factory's first version, where they only ordered the work.
  private static Settings reference(String member, ActivityEnvironment environment) {
    List<Settings> references = environment.activity().objects(member);
    if (references.isEmpty()) {
      throw TarnException.invalid("A Copy needs a dataset in '" + member + "'.")
          .at(environment.activity().position(member));
    }
    return references.get(0);
  }

  private static boolean isBinary(Endpoint from, Endpoint to) {
    if (from.isBinary() == to.isBinary() || (from.isStandIn() && to.isBinary())) {
      return to.isBinary();
    }
    if (FileLocation.isTextByDefault((from.isBinary() ? from : to).dataset())) {
      return false;
    }
    from.requireReadable();
    to.requireWritable();
    throw TarnException.invalid(
            "Only one of the datasets '%s' and '%s' is binary."
                .formatted(from.dataset().name(), to.dataset().name()))
        .at(from.settings().position())
        .withRemedy("A binary dataset copies only to another; give both a format, or neither.");
  }

  private static TabularCopy tabular(
      Endpoint from,
      Endpoint to,
      Settings copy,
      FaultTolerance tolerance,
      ActivityEnvironment environment) {
    new Preserving(copy).requireForAccess(false, "Only a binary copy can, as in Azure.");
    RowSource source = from.source(environment);
    RowSink sink = to.sink(environment);
    Settings settings = copy.objectOrEmpty("translator");
    if (from.isStandIn()) {
      // It shapes what the connector gives, which the file replaces.
      settings.accept("columnFlattenSettings");
    }
    Translator translator =
        new Translator(
            settings,
            new Translator.Side(source.isJson(), from.dataset().structure()),
            new Translator.Side(sink.kind() == SinkKind.JSON, to.dataset().structure()),
            source.addsColumns());
    from.finishReading();
    to.finishReading();
    return new TabularCopy(source, translator, sink, tolerance, environment);
  }

  private static BinaryCopy binary(
      Endpoint from,
      Endpoint to,
      Settings copy,
      FaultTolerance tolerance,
      ActivityEnvironment environment) {
    FileSource source = from.files(environment.services());
    FileSink sink = FileSink.read(to.dataset(), to.settings(), environment.services().lake());
    // The authoring tool leaves these behind; bytes have no types to convert.
    copy.objectOrEmpty("translator").accept("type", "typeConversion", "typeConversionSettings");
    from.finishReading();
    to.finishReading();
    Preserving preserving = new Preserving(copy);
    preserving.requireBetween(from, source, to, sink);
    return new BinaryCopy(source, sink, preserving, tolerance, environment.services().lake());
  }

  private static CopyReport.Route route(Endpoint from, Endpoint to, Settings copy) {
    copy.accept("enableStaging", "stagingSettings");
    long units = copy.integer("dataIntegrationUnits", copy.integer("cloudDataMovementUnits", 0));
    return new CopyReport.Route(
        from.storeType(),
        to.storeType(),
        units > 0 ? units : DEFAULT_INTEGRATION_UNITS,
        Math.max(1, copy.integer("parallelCopies", 1)));
  }
}
