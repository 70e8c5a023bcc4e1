package dev.tarn.lake.delta.log;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakePath;
import io.delta.kernel.Snapshot;
import io.delta.kernel.SnapshotBuilder;
import io.delta.kernel.TableManager;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.exceptions.UnsupportedProtocolVersionException;
import io.delta.kernel.exceptions.UnsupportedTableFeatureException;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.SnapshotImpl;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.actions.Metadata;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import io.delta.kernel.internal.tablefeatures.TableFeature;
import io.delta.kernel.internal.util.IntervalParserUtils;
import io.delta.kernel.internal.util.Utils;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.text.DecimalFormatSymbols;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;

/** Replays and checkpoints a table's log with Delta Kernel, whose internal classes stay in here. */
final class KernelLog {
  private final LakePath table;
  private final LakeFileIo fileIo;
  private final Engine engine;

  KernelLog(Lake lake, LakePath table) {
    // Kernel spells the names of the log's files in the default locale. Only a host's JVM has
    // another than Tarn's.
    if (DecimalFormatSymbols.getInstance().getZeroDigit() != '0') {
      throw TarnException.unsupported(
              "Delta tables cannot be used in a JVM whose locale has other digits than 0 to 9.")
          .withRemedy("Start it with -Duser.language=en.");
    }
    this.table = table;
    this.fileIo = new LakeFileIo(lake, table);
    this.engine = DefaultEngine.create(fileIo);
  }

  /** The latest version, unless one is named. */
  TableVersion read(OptionalLong version) {
    return call(
        () -> {
          Snapshot snapshot = snapshot(version);
          return new TableVersion(
              snapshot.getVersion(),
              metadata(snapshot),
              snapshot.getProtocol().getImplicitlyAndExplicitlySupportedFeatures().stream()
                  .map(TableFeature::featureName)
                  .collect(Collectors.toSet()),
              files(snapshot));
        });
  }

  Optional<Long> progressOf(String writer) {
    return call(
        () ->
            ((SnapshotImpl) snapshot(OptionalLong.empty()))
                .getLatestTransactionVersion(engine, writer));
  }

  /** The deleted rows' places in their file, from 0. */
  long[] deletedRows(DataFile.DeletionVector vector) {
    return call(
        () ->
            DeletionVectorUtils.loadNewDvAndBitmap(engine, LakeFileIo.ROOT, descriptor(vector))
                ._2
                .toArray());
  }

  /** The file that holds a deletion vector, relative to the table if it is inside it. */
  static Optional<String> fileOf(DataFile.DeletionVector vector) {
    DeletionVectorDescriptor descriptor = descriptor(vector);
    return descriptor.isInline()
        ? Optional.empty()
        : Optional.of(
            descriptor.getAbsolutePath(LakeFileIo.ROOT).replace(LakeFileIo.ROOT + "/", ""));
  }

  /** A setting such as "interval 2 weeks". */
  static Duration interval(String text) {
    return Duration.ofMillis(IntervalParserUtils.safeParseIntervalAsMillis(text));
  }

  void checkpoint(long version) {
    call(
        () -> {
          Snapshot snapshot = snapshot(OptionalLong.of(version));
          Set<String> live =
              files(snapshot).stream().map(DataFile::identity).collect(Collectors.toSet());
          AtomicLong size = new AtomicLong();
          // Read whole first: Kernel would publish a checkpoint that a failure to read had cut
          // short.
          List<FilteredColumnarBatch> actions =
              snapshot
                  .getCreateCheckpointIterator(engine)
                  .map(batch -> withoutTombstones(batch, live, size))
                  .toInMemoryList();
          String folder = LakeFileIo.ROOT + "/_delta_log/";
          engine
              .getParquetHandler()
              .writeParquetFileAtomically(
                  folder + String.format(Locale.ROOT, "%020d.checkpoint.parquet", version),
                  Utils.toCloseableIterator(actions.iterator()));
          String pointer =
              Json.write(Json.object().put("version", version).put("size", size.get()));
          fileIo
              .newOutputFile(folder + "_last_checkpoint")
              .writeAtomically(Utils.singletonCloseableIterator(pointer), true);
          return version;
        });
  }

  // Kernel keeps the tombstone of a file that a restore has added again, and Spark obeys it.
  private FilteredColumnarBatch withoutTombstones(
      FilteredColumnarBatch batch, Set<String> live, AtomicLong size) {
    ColumnVector removes =
        batch.getData().getColumnVector(batch.getData().getSchema().indexOf("remove"));
    StructType shape = (StructType) removes.getDataType();
    boolean[] kept = new boolean[removes.getSize()];
    for (int row = 0; row < kept.length; row++) {
      ColumnVector selected = batch.getSelectionVector().orElse(null);
      kept[row] = selected == null || (!selected.isNullAt(row) && selected.getBoolean(row));
      if (kept[row] && !removes.isNullAt(row)) {
        DeletionVectorDescriptor vector =
            DeletionVectorDescriptor.fromColumnVector(
                removes.getChild(shape.indexOf("deletionVector")), row);
        String path = removes.getChild(shape.indexOf("path")).getString(row);
        kept[row] =
            !live.contains(
                DataFile.identity(path, Optional.ofNullable(vector).map(KernelLog::vector)));
      }
      size.addAndGet(kept[row] ? 1 : 0);
    }
    return new FilteredColumnarBatch(
        batch.getData(),
        Optional.of(engine.getExpressionHandler().createSelectionVector(kept, 0, kept.length)));
  }

  private Snapshot snapshot(OptionalLong version) {
    SnapshotBuilder builder = TableManager.loadSnapshot(LakeFileIo.ROOT);
    return (version.isPresent() ? builder.atVersion(version.getAsLong()) : builder).build(engine);
  }

  private static TableMetadata metadata(Snapshot snapshot) {
    Metadata metadata = snapshot.getMetadata();
    boolean mapsColumns =
        !metadata
            .getConfiguration()
            .getOrDefault("delta.columnMapping.mode", "none")
            .equalsIgnoreCase("none");
    return new TableMetadata(
        metadata.getId(),
        metadata.getName(),
        metadata.getDescription(),
        new DeltaSchema(Json.parse(metadata.getSchemaString()), mapsColumns),
        snapshot.getPartitionColumnNames(),
        metadata.getConfiguration(),
        metadata.getCreatedTime());
  }

  private List<DataFile> files(Snapshot snapshot) throws IOException {
    List<DataFile> files = new ArrayList<>();
    try (CloseableIterator<Row> rows =
        Utils.intoRows(snapshot.getScanBuilder().build().getScanFiles(engine, true))) {
      rows.forEachRemaining(
          row ->
              files.add(file(new AddFile(row.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL)))));
    }
    // The log is replayed backwards, and readers expect rows in the order that they were written.
    files.sort(Comparator.comparingLong(DataFile::modificationTime).thenComparing(DataFile::path));
    return files;
  }

  private static DataFile file(AddFile add) {
    ObjectNode partitionValues = Json.object();
    VectorUtils.<String, String>toJavaMap(add.getPartitionValues()).forEach(partitionValues::put);
    return new DataFile(
        add.getPath(),
        partitionValues,
        add.getSize(),
        add.getModificationTime(),
        add.getStatsJson(),
        add.getDeletionVector().map(KernelLog::vector));
  }

  private static DataFile.DeletionVector vector(DeletionVectorDescriptor it) {
    return new DataFile.DeletionVector(
        it.getStorageType(),
        it.getPathOrInlineDv(),
        it.getOffset(),
        it.getSizeInBytes(),
        it.getCardinality());
  }

  private static DeletionVectorDescriptor descriptor(DataFile.DeletionVector vector) {
    return new DeletionVectorDescriptor(
        vector.storageType(),
        vector.pathOrInlineDv(),
        vector.offset(),
        vector.sizeInBytes(),
        vector.cardinality());
  }

  private <T> T call(Callable<T> work) {
    try {
      return work.call();
    } catch (TarnException e) {
      throw e;
    } catch (UnsupportedTableFeatureException e) {
      throw TarnException.unsupported(
              "The Delta table %s needs a feature that Tarn lacks: %s."
                  .formatted(table, String.join(", ", new TreeSet<>(e.getUnsupportedFeatures()))))
          .causedBy(e);
    } catch (UnsupportedProtocolVersionException e) {
      throw TarnException.unsupported(
              "The Delta table %s needs protocol version %d, which Tarn lacks."
                  .formatted(table, e.getVersion()))
          .causedBy(e);
    } catch (Exception e) {
      // Kernel reports a damaged log with exceptions of many kinds.
      String cause =
          String.valueOf(e.getMessage())
              .lines()
              .findFirst()
              .orElse("")
              .replace(LakeFileIo.ROOT, table.toString());
      throw TarnException.failed(
              "The log of the Delta table " + table + " cannot be read: " + cause)
          .causedBy(e);
    }
  }
}
