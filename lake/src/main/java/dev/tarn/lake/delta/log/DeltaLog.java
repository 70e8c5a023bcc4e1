package dev.tarn.lake.delta.log;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.text.UrlText;
import dev.tarn.core.time.Clock;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakeEntry;
import dev.tarn.lake.LakePath;
import dev.tarn.lake.StagedWrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * A table's {@code _delta_log}. Kernel replays it; commits are written here, since Kernel's own can
 * neither widen a schema without column mapping nor tell which concurrent changes conflict.
 */
public final class DeltaLog {
  private static final int CHECKPOINT_INTERVAL = 10;

  /** A version's file in the log. */
  public record Entry(long version, LakeEntry file) {
    public List<JsonNode> actions() {
      try (Stream<String> lines = Files.lines(file.local())) {
        return lines.filter(line -> !line.isBlank()).map(Json::parse).toList();
      } catch (IOException e) {
        throw TarnException.io("read " + file.path(), e);
      }
    }

    public List<DataFile> removed() {
      return actions().stream()
          .filter(action -> action.has("remove"))
          .map(action -> DataFile.ofRemoval(action.path("remove")))
          .toList();
    }

    /** Its {@code commitInfo}, which may be missing. */
    public JsonNode info() {
      return actions().stream()
          .filter(action -> action.has("commitInfo"))
          .findFirst()
          .orElseGet(Json::object)
          .path("commitInfo");
    }

    /**
     * What the commit says of itself, since copying a table or cloning it from git resets file
     * times.
     */
    public Instant time() {
      JsonNode info = info();
      return Instant.ofEpochMilli(
          info.path("inCommitTimestamp")
              .asLong(info.path("timestamp").asLong(file.modified().toEpochMilli())));
    }
  }

  private final Lake lake;
  private final LakePath table;
  private final Clock clock;
  private final Lazy<KernelLog> kernel;

  public DeltaLog(Lake lake, LakePath table, Clock clock) {
    this.lake = lake;
    this.table = table;
    this.clock = clock;
    this.kernel = new Lazy<>(() -> new KernelLog(lake, table));
  }

  public Lake lake() {
    return lake;
  }

  public LakePath table() {
    return table;
  }

  public Instant now() {
    return clock.now();
  }

  public boolean exists() {
    return lake.list(folder()).stream()
        .anyMatch(file -> file.path().name().matches("\\d{20}\\..*(json|parquet)"));
  }

  /** Empty if there is no table here. */
  public Optional<TableVersion> latest() {
    return exists() ? Optional.of(kernel.get().read(OptionalLong.empty())) : Optional.empty();
  }

  /** Whether a commit has recorded that its writer got this far. */
  public boolean hasReached(Commit.Progress progress) {
    return exists()
        && kernel
            .get()
            .progressOf(progress.writer())
            .filter(last -> last >= progress.number())
            .isPresent();
  }

  /** The version that was the latest at that time. */
  public TableVersion asOf(Instant time) {
    List<Entry> entries = entries();
    for (int i = entries.size() - 1; i >= 0; i--) {
      if (!entries.get(i).time().isAfter(time)) {
        return at(entries.get(i).version());
      }
    }
    throw entries.isEmpty()
        ? absent()
        : TarnException.failed(
                "The Delta table " + table + " has no version as old as " + time + ".")
            .withRemedy("Its history starts at " + entries.get(0).time() + ".");
  }

  public TarnException absent() {
    return TarnException.failed("There is no Delta table at " + table + ".")
        .withRemedy("Name the folder that holds _delta_log.");
  }

  /** One of the table's files, which a vacuum may have removed. */
  public LakeEntry require(LakePath file) {
    return lake.stat(file)
        .orElseThrow(
            () ->
                TarnException.failed(
                        "The Delta table " + table + " needs " + file + ", which is gone.")
                    .withRemedy("A vacuum removes the files of old versions; use a later one."));
  }

  public TableVersion at(long version) {
    if (!exists()) {
      throw absent();
    }
    return kernel.get().read(OptionalLong.of(version));
  }

  /** The commits that the log still has, oldest first. */
  public List<Entry> entries() {
    return lake.list(folder()).stream()
        .filter(file -> file.path().name().matches("\\d{20}\\.json"))
        .map(file -> new Entry(Long.parseLong(file.path().name().substring(0, 20)), file))
        .toList();
  }

  public long[] deletedRows(DataFile.DeletionVector vector) {
    return kernel.get().deletedRows(vector);
  }

  /** The Parquet file, and then the file of its deletion vector if it has one. */
  public List<LakePath> pathsOf(DataFile file) {
    return Stream.concat(
            Stream.of(file.path()), file.deletions().flatMap(KernelLog::fileOf).stream())
        .map(this::locate)
        .toList();
  }

  private LakePath locate(String uri) {
    String path = UrlText.unescape(uri);
    if (uri.startsWith("file:") || uri.startsWith("/")) {
      return lake.locate(path.replaceFirst("^(file:)?/+", "/"));
    }
    return uri.contains("://") ? lake.locate(uri).namedIn(table) : table.resolve(path);
  }

  /**
   * Makes the change the next version that is free.
   *
   * @param read what the change was worked out from; empty for a new table
   * @return empty if a change that went first conflicts with it
   */
  public OptionalLong commit(Commit change, Optional<TableVersion> read) {
    for (long version = read.map(TableVersion::number).orElse(-1L) + 1; ; version++) {
      LakePath file = folder().resolve(String.format(Locale.ROOT, "%020d.json", version));
      if (lake.stat(file).isEmpty() && put(file, change.actions(read, now()))) {
        checkpointIfDue(version);
        return OptionalLong.of(version);
      }
      if (!change.survives(new Entry(version, lake.stat(file).orElseThrow()).actions())) {
        return OptionalLong.empty();
      }
    }
  }

  private boolean put(LakePath file, List<JsonNode> actions) {
    try (StagedWrite write = lake.stage()) {
      Path staged =
          Files.writeString(
              write.add(file),
              String.join("\n", actions.stream().map(Json::write).toList()) + "\n");
      // Other readers take a version's time from its file.
      Files.setLastModifiedTime(staged, FileTime.from(now()));
      return write.publishIfAbsent();
    } catch (IOException e) {
      throw TarnException.io("write " + file, e);
    }
  }

  private void checkpointIfDue(long version) {
    try {
      if (version > 0 && version % CHECKPOINT_INTERVAL == 0) {
        kernel.get().checkpoint(version);
      }
    } catch (TarnException ignored) {
      // The commit stands, and a checkpoint only makes reading quicker.
    }
  }

  private LakePath folder() {
    return table.resolve("_delta_log");
  }
}
