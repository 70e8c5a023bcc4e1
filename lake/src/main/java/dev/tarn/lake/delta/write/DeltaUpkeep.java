package dev.tarn.lake.delta.write;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.lake.LakeEntry;
import dev.tarn.lake.LakePath;
import dev.tarn.lake.delta.DeltaScan;
import dev.tarn.lake.delta.log.Commit;
import dev.tarn.lake.delta.log.Commit.Reliance;
import dev.tarn.lake.delta.log.DataFile;
import dev.tarn.lake.delta.log.DeltaLog;
import dev.tarn.lake.delta.log.TableFeatures;
import dev.tarn.lake.delta.log.TableMetadata;
import dev.tarn.lake.delta.log.TableVersion;
import dev.tarn.lake.format.FormatContext;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Restores, compacts and vacuums a Delta table. */
public record DeltaUpkeep(DeltaLog log, FormatContext context) {
  private static final long SMALL_FILE = 64L << 20;

  /** Makes a new version that is the same as an old one. */
  public Committed restore(TableVersion old) {
    return Committer.commit(
        log,
        false,
        latest -> {
          TableVersion read = latest.orElseThrow(log::absent);
          List<DataFile> added = without(old.files(), read.files());
          List<DataFile> removed = without(read.files(), old.files());
          if (!removed.isEmpty()) {
            TableFeatures.requireRemovable(read, false, log.table());
          }
          added.stream().flatMap(file -> log.pathsOf(file).stream()).forEach(log::require);
          Optional<TableMetadata> metadata =
              Optional.of(old.metadata()).filter(it -> !it.equals(read.metadata()));
          return new Commit("RESTORE", Reliance.ALL_ROWS, metadata, added, removed, Map.of());
        });
  }

  /** Rewrites each partition's small files as few, and without their deleted rows. */
  public Committed optimize() {
    return Committer.commit(
        log,
        true,
        latest -> {
          TableVersion read = latest.orElseThrow(log::absent);
          Map<JsonNode, List<DataFile>> partitions = new LinkedHashMap<>();
          read.files().stream()
              .filter(file -> file.size() < SMALL_FILE || file.deletions().isPresent())
              .forEach(
                  file ->
                      partitions
                          .computeIfAbsent(file.partitionValues(), unused -> new ArrayList<>())
                          .add(file));
          List<DataFile> removed =
              partitions.values().stream()
                  .filter(files -> files.size() > 1 || files.get(0).deletions().isPresent())
                  .flatMap(List::stream)
                  .toList();
          List<DataFile> added =
              new DataWriter(log, read.metadata(), context)
                  .write(new DeltaScan(log, read.metadata(), removed).rows());
          return new Commit(
              "OPTIMIZE", Reliance.OWN_FILES, Optional.empty(), added, removed, Map.of());
        });
  }

  /**
   * The files that no version of the retention period needs, and that are older than it. A period
   * shorter than a running write would take that write's files.
   */
  public List<LakeEntry> unneededFiles(Duration retention) {
    Instant cutoff = log.now().minus(retention);
    TableVersion latest = log.latest().orElseThrow(log::absent);
    TableFeatures.requireWritable(latest, log.table());
    Set<LakePath> needed = new HashSet<>();
    latest.files().forEach(file -> needed.addAll(log.pathsOf(file)));
    // Whatever a retained version has and the latest lacks, a later commit removed.
    for (DeltaLog.Entry commit : log.entries()) {
      if (commit.time().isAfter(cutoff)) {
        commit.removed().forEach(file -> needed.addAll(log.pathsOf(file)));
      }
    }
    return log.lake().walk(log.table(), folder -> !isHidden(folder)).stream()
        .filter(
            entry ->
                !entry.isFolder()
                    && !isHidden(entry.path())
                    && !needed.contains(entry.path())
                    && !entry.modified().isAfter(cutoff))
        .toList();
  }

  /** Deletes the {@link #unneededFiles}, and gives them. */
  public List<LakeEntry> vacuum(Duration retention) {
    List<LakeEntry> unneeded = unneededFiles(retention);
    log.lake().deleteAll(unneeded.stream().map(LakeEntry::path).toList());
    return unneeded;
  }

  private boolean isHidden(LakePath path) {
    String name = path.name();
    return !path.equals(log.table())
        && (name.startsWith(".") || (name.startsWith("_") && !name.contains("=")));
  }

  private static List<DataFile> without(List<DataFile> files, List<DataFile> others) {
    Set<String> excluded = others.stream().map(DataFile::identity).collect(Collectors.toSet());
    return files.stream().filter(file -> !excluded.contains(file.identity())).toList();
  }
}
