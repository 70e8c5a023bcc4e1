package dev.tarn.pipelines.files;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakePath;
import dev.tarn.pipelines.binding.Dataset;
import dev.tarn.pipelines.connector.FileServers;
import dev.tarn.pipelines.settings.Settings;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.FilenameUtils;

/** Where a Copy writes files, and what it calls them. Reading it touches no file. */
public final class FileSink {
  /** One file to write, named from the sink's folder, and the files that go into it. */
  public record Target(String name, List<SourceFile> sources) {}

  private final Lake lake;
  private final FileLocation location;
  private final DatasetCompression compression;
  private final Optional<CopyBehavior> behavior;
  private final SinkMetadata metadata;

  private FileSink(Dataset dataset, Settings sink, Lake lake) {
    Settings store = sink.objectOrEmpty("storeSettings");
    Optional<CopyBehavior> older = behavior(sink);
    this.lake = lake;
    this.location = FileLocation.read(dataset, store, lake);
    if (FileServers.isFtp(dataset.linkedService())) {
      throw TarnException.invalid("Azure cannot write to an FTP server.")
          .at(dataset.position())
          .withRemedy("Use SFTP.");
    }
    this.compression = DatasetCompression.read(dataset);
    this.behavior = behavior(store).or(() -> older);
    this.metadata = SinkMetadata.read(dataset, store);
    sink.accept("maxConcurrentConnections", "blockSizeInMB");
    store.accept("type", "maxConcurrentConnections", "blockSizeInMB", "disableMetricsCollection");
    // A dataset that is also read may carry these; they select among files and name none.
    dataset.settings().accept("modifiedDatetimeStart", "modifiedDatetimeEnd", "fileFilter");
  }

  public static FileSink read(Dataset dataset, Settings sink, Lake lake) {
    return new FileSink(dataset, sink, lake);
  }

  // Azure's editor saves the choice "None" as that word.
  private static Optional<CopyBehavior> behavior(Settings settings) {
    return settings.text("copyBehavior").filter("None"::equalsIgnoreCase).isPresent()
        ? Optional.empty()
        : settings.choice("copyBehavior", CopyBehavior.class);
  }

  /** The name that the dataset gives its file. */
  public Optional<String> fileName() {
    return location.fileName();
  }

  /** Without a stated behaviour, a sink that names a file merges and any other keeps folders. */
  public CopyBehavior behavior() {
    return behavior.orElse(
        fileName().isPresent() ? CopyBehavior.MERGE_FILES : CopyBehavior.PRESERVE_HIERARCHY);
  }

  /** Whether each target is an archive, which can hold several files apart. */
  public boolean isArchive() {
    return compression.archive().isPresent();
  }

  /**
   * Shares the source's files out among targets, by the copy behaviour.
   *
   * @param extension the format's, with its dot; empty to keep each file's own
   */
  public List<Target> targets(SourceFiles source, String extension, String activityRunId) {
    List<SourceFile> files = source.files();
    if (files.isEmpty()) {
      return List.of();
    }
    if (fileName().isPresent() || behavior() == CopyBehavior.MERGE_FILES) {
      requireMergeable(source);
      return List.of(new Target(mergedName(extension, activityRunId), files));
    }
    return files.stream()
        .map(file -> new Target(nameFor(file, extension, activityRunId), List.of(file)))
        .toList();
  }

  private void requireMergeable(SourceFiles source) {
    boolean isOneFile = source.isOneNamedFile() && source.files().size() == 1;
    if (behavior() != CopyBehavior.MERGE_FILES && !isOneFile && !isArchive()) {
      throw TarnException.failed(
              "The copy behaviour cannot be used when copying from a folder to the single file "
                  + location.path()
                  + ".")
          .withRemedy("Choose MergeFiles, or leave the file name out of the sink's dataset.")
          .withCode("InvalidParameter");
    }
  }

  /** The name of a file that takes everything: the dataset's, or else one made up. */
  public String mergedName(String extension, String activityRunId) {
    return fileName().orElse(inventedStem(activityRunId) + extension + compression.extension());
  }

  private String inventedStem(String... ids) {
    return location.isOlder() ? "Data." + String.join(".", ids) : "data_" + String.join("_", ids);
  }

  private String nameFor(SourceFile file, String extension, String activityRunId) {
    String path = file.unpackedPath();
    String stem = FilenameUtils.removeExtension(path);
    String ending = extension.isEmpty() ? path.substring(stem.length()) : extension;
    if (behavior() == CopyBehavior.FLATTEN_HIERARCHY) {
      stem = inventedStem(activityRunId, UUID.randomUUID().toString());
    }
    return stem + ending + compression.extension();
  }

  public FileLocation location() {
    return location;
  }

  /** What compressing a file adds to its name. */
  public String compressedEnding() {
    return compression.extension();
  }

  /** Starts a set of files that show together, when it is published. */
  public SinkBatch open(Cancellation cancellation) {
    return open(location.folder(), cancellation);
  }

  /** The same, for files that are named from another folder. */
  public SinkBatch open(LakePath folder, Cancellation cancellation) {
    return new SinkBatch(lake, folder, compression, metadata, cancellation);
  }
}
