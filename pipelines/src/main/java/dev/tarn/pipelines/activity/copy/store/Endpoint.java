package dev.tarn.pipelines.activity.copy.store;

import dev.tarn.core.error.TarnException;
import dev.tarn.pipelines.activity.ActivityEnvironment;
import dev.tarn.pipelines.activity.ActivityRun;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.activity.Step;
import dev.tarn.pipelines.activity.sql.SqlDataset;
import dev.tarn.pipelines.activity.web.RestDataset;
import dev.tarn.pipelines.binding.Dataset;
import dev.tarn.pipelines.binding.Datasets;
import dev.tarn.pipelines.connector.DocumentStores;
import dev.tarn.pipelines.connector.OutsideTable;
import dev.tarn.pipelines.files.FileLocation;
import dev.tarn.pipelines.files.FileSource;
import dev.tarn.pipelines.settings.Settings;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;

/**
 * One end of a Copy, or a Lookup's only one. It chooses the source or sink for the dataset, and
 * refuses by name one that Tarn lacks.
 *
 * @param settings the activity's {@code source} or {@code sink}
 * @param isStandIn whether it is a source that a local file replaces
 * @param standIns hears of those that answer its calls, once a run has begun
 */
public record Endpoint(
    Dataset dataset,
    Settings settings,
    boolean isStandIn,
    AtomicReference<Consumer<String>> standIns) {
  public Endpoint(Dataset dataset, Settings settings, boolean isStandIn) {
    this(dataset, settings, isStandIn, new AtomicReference<>(standIn -> {}));
  }

  /** Empty while checking a dataset whose name is computed during the run. */
  public static Optional<Endpoint> read(
      Settings reference, Settings activity, String member, ActivityEnvironment environment) {
    Datasets datasets = environment.services().datasets();
    if (!datasets.isKnown(reference)) {
      return Optional.empty();
    }
    Dataset dataset = datasets.resolve(reference);
    Settings settings = activity.requiredObject(member);
    // The dataset's type decides; the rest tunes retries and batches in Azure.
    settings.accept(
        "type",
        "disableMetricsCollection",
        "sourceRetryCount",
        "sourceRetryWait",
        "sinkRetryCount",
        "sinkRetryWait",
        "writeBatchSize",
        "writeBatchTimeout");
    // Snowflake's ways in and out through staged files move the same rows.
    settings
        .objectOrEmpty(member.equals("source") ? "exportSettings" : "importSettings")
        .accept("type", "storageIntegration");
    boolean isStandIn = member.equals("source") && dataset.file().isPresent();
    return Optional.of(new Endpoint(dataset, settings, isStandIn));
  }

  /** Fabric writes a dataset out where Data Factory refers to one. */
  public static void refuseInlineDataset(Settings owner) {
    if (owner.has("datasetSettings")) {
      throw TarnException.unsupported("Fabric's setting 'datasetSettings' is not supported.")
          .at(owner.position("datasetSettings"));
    }
  }

  /** What a check gets in place of a step when it cannot know the dataset; it is never run. */
  public static Step notYetKnown(Settings activity) {
    activity.names().forEach(name -> acceptAllOf(activity, name));
    return run -> {
      throw new IllegalStateException("Every reference is known during a run");
    };
  }

  private static void acceptAllOf(Settings activity, String name) {
    activity.accept(name);
    if (name.equalsIgnoreCase("source") || name.equalsIgnoreCase("sink")) {
      acceptRest(activity.objectOrEmpty(name));
    }
  }

  private static void acceptRest(Settings settings) {
    settings.names().forEach(settings::accept);
  }

  /** Lets the run's result name the file that is read in the dataset's place, if there is one. */
  public void noteStandIn(ActivityRun run) {
    standIns.set(run::usedStandIn);
    if (isStandIn) {
      run.usedStandIn("dataset " + dataset.name());
    }
  }

  public boolean isBinary() {
    return FileLocation.isBinary(dataset);
  }

  /** What an activity's output calls the store. */
  public String storeType() {
    if (isStandIn) {
      return dataset.type();
    }
    return isSql()
        ? new SqlDataset(dataset).database().storeType()
        : dataset.linkedService().type();
  }

  private boolean isSql() {
    return !isStandIn && SqlDataset.is(dataset);
  }

  private boolean isEntities() {
    return !isStandIn && StorageTable.is(dataset);
  }

  private boolean isTabular() {
    return isSql() || isEntities() || isOutsideTable() || isRest() || isDocuments();
  }

  private boolean isDocuments() {
    return !isStandIn
        && (DocumentStores.isContainer(dataset) || DocumentStores.isCollection(dataset));
  }

  private void usedStandIn(String description) {
    Objects.requireNonNull(standIns.get()).accept(description);
  }

  private boolean isRest() {
    return !isStandIn && !isSql() && RestDataset.is(dataset);
  }

  private boolean isOutsideTable() {
    return !isStandIn && OutsideTable.is(dataset);
  }

  public void requireReadable() {
    if (!isTabular() && !FileSource.supports(dataset)) {
      throw dataset.unsupportedSource();
    }
  }

  public void requireWritable() {
    if (!isTabular() && !FileLocation.isFileDataset(dataset)) {
      throw TarnException.unsupported(
              "The dataset '%s' is of type %s, which Tarn cannot write."
                  .formatted(dataset.name(), dataset.type()))
          .at(dataset.position())
          .withRemedy(
              "To write a local table in its place, bind its linked service in tarn.yaml with { database: NAME }.");
    }
  }

  public RowSource source(ActivityEnvironment environment) {
    requireReadable();
    if (isDocuments()) {
      return new DocumentRowSource(dataset, settings, environment);
    }
    if (isEntities()) {
      return new EntityRowSource(dataset, settings, environment);
    }
    if (isRest()) {
      return new RestRowSource(
          new RestDataset(dataset, environment.services()),
          settings,
          environment,
          this::usedStandIn);
    }
    if (isOutsideTable()) {
      long parallelCopies =
          environment.activity().objectOrEmpty("typeProperties").integer("parallelCopies", 0);
      return new OutsideRowSource(
          new OutsideTable(dataset, environment.services()),
          settings,
          parallelCopies,
          environment.services(),
          environment::warn);
    }
    return isSql()
        ? new SqlRowSource(
            new SqlDataset(dataset), settings, environment.services(), environment::warn)
        : new FileRowSource(dataset, settings, environment, files(environment.services()));
  }

  public FileSource files(Services services) {
    return FileSource.readAny(dataset, settings, services, this::usedStandIn);
  }

  public RowSink sink(ActivityEnvironment environment) {
    requireWritable();
    if (isDocuments()) {
      return new DocumentRowSink(dataset, settings, environment.services());
    }
    if (isEntities()) {
      return new EntityRowSink(dataset, settings, environment);
    }
    if (isRest()) {
      return new RestRowSink(
          new RestDataset(dataset, environment.services()),
          settings,
          environment.services().lake());
    }
    if (isOutsideTable()) {
      return new OutsideRowSink(new OutsideTable(dataset, environment.services()), settings);
    }
    return isSql()
        ? new SqlRowSink(new SqlDataset(dataset), settings, environment.services())
        : new FileRowSink(dataset, settings, environment.services().lake());
  }

  /** Refuses what nobody read of the dataset. A stand-in replaces a query and a table alike. */
  public void finishReading() {
    if (isStandIn && !FileLocation.isFileDataset(dataset)) {
      acceptRest(settings);
    } else {
      dataset.settings().refuseRest();
    }
  }
}
