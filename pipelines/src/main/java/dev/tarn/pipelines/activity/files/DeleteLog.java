package dev.tarn.pipelines.activity.files;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakeEntry;
import dev.tarn.lake.LakePath;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.files.FileStore;
import dev.tarn.pipelines.files.LogFile;
import dev.tarn.pipelines.settings.Settings;
import java.util.Optional;

/** The list of what a Delete removed, if it is asked to keep one. */
final class DeleteLog implements AutoCloseable {
  record Place(FileStore store, String path) {}

  // Azure makes a container when no path is given.
  private static final String DEFAULT_CONTAINER = "delete-logs";

  private final Optional<LakePath> folder;
  private final Optional<LogFile> file;

  DeleteLog(Optional<Place> place, String activityRunId, Lake lake) {
    this.folder = place.map(it -> it.store().resolve(it.path()).resolve(activityRunId));
    this.file = folder.map(it -> new LogFile(lake, it, ".csv", "Name,Category,Status,Error"));
  }

  static Optional<Place> read(Settings delete, Services services) {
    delete.accept("logStorageSettings");
    if (!delete.flag("enableLogging", false)) {
      return Optional.empty();
    }
    Settings storage = delete.requiredObject("logStorageSettings");
    Settings service = storage.requiredObject("linkedServiceName");
    String path = storage.text("path").filter(it -> !it.isBlank()).orElse(DEFAULT_CONTAINER);
    storage.accept("logLevel", "enableReliableLogging");
    if (!services.datasets().isKnown(service)) {
      return Optional.empty();
    }
    FileStore store = FileStore.of(services.datasets().linkedService(service), services.lake());
    return Optional.of(new Place(store, path));
  }

  void deleted(LakeEntry entry) {
    append(entry, "Deleted,");
  }

  void failed(LakeEntry entry, TarnException failure) {
    append(entry, "Failed," + LogFile.quoted(failure.problem()));
  }

  private void append(LakeEntry entry, String outcome) {
    String category = entry.isFolder() ? "Folder" : "File";
    String name = LogFile.quoted(entry.path().toString());
    file.ifPresent(log -> log.append(name + "," + category + "," + outcome));
  }

  void describeIn(ObjectNode output) {
    folder.ifPresent(path -> output.put("logPath", path.toString()));
  }

  @Override
  public void close() {
    file.ifPresent(LogFile::close);
  }
}
