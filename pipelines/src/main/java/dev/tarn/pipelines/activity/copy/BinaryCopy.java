package dev.tarn.pipelines.activity.copy;

import dev.tarn.core.error.TarnException;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakeEntry;
import dev.tarn.lake.LakePath;
import dev.tarn.lake.format.OutputFile;
import dev.tarn.pipelines.activity.ActivityRun;
import dev.tarn.pipelines.files.CopyBehavior;
import dev.tarn.pipelines.files.FileSink;
import dev.tarn.pipelines.files.FileSource;
import dev.tarn.pipelines.files.SinkBatch;
import dev.tarn.pipelines.files.SourceFile;
import dev.tarn.pipelines.files.SourceFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;

/** Copies files as bytes, unpacking and packing them as the two datasets say. */
record BinaryCopy(
    FileSource source, FileSink sink, Preserving preserving, FaultTolerance tolerance, Lake lake) {
  private static final int BUFFER_SIZE = 1 << 18;

  void run(ActivityRun run, CopyReport report) {
    try (SourceFiles found =
            source.open(run.cancellation(), (path, failure) -> skipMissing(path, failure, report));
        SinkBatch batch = sink.open(run.cancellation())) {
      requireSeparateTargets(found);
      if (source.deletesAfterCompletion()) {
        found.stored().forEach(file -> lake.requireWritable(file.path()));
      }
      Transfer transfer = new Transfer(found, batch, run, report);
      for (FileSink.Target target : sink.targets(found, "", run.activityRunId())) {
        target.sources().forEach(file -> transfer.copy(file, target.name()));
      }
      List<SinkBatch.Written> written = batch.publish();
      transfer.copied.forEach(file -> report.fileRead(file.path().toString(), file.size()));
      written.forEach(file -> report.fileWritten(file.path().toString(), file.size()));
      if (source.deletesAfterCompletion()) {
        delete(transfer.copied, written);
      }
    }
  }

  private void skipMissing(LakePath path, TarnException failure, CopyReport report) {
    if (!tolerance.skipsMissingFiles()) {
      throw failure;
    }
    report.fileSkipped(path.toString(), failure);
  }

  private void requireSeparateTargets(SourceFiles found) {
    if (sink.behavior() == CopyBehavior.MERGE_FILES
        && !sink.isArchive()
        && found.files().size() > 1) {
      throw TarnException.failed(
              "A binary copy cannot merge " + found.files().size() + " files into one.")
          .withRemedy(
              "Leave the file name and MergeFiles out of the sink, or give both datasets a format.")
          .withCode("InvalidParameter");
    }
  }

  // A file that was written over, by this copy or by anyone since, has not been copied.
  private void delete(Set<LakeEntry> copied, List<SinkBatch.Written> written) {
    Set<Object> targets =
        written.stream().map(file -> placeOf(file.path())).collect(Collectors.toSet());
    lake.deleteEachIf(copied, file -> !targets.contains(placeOf(file.path())) && isUnchanged(file));
  }

  // Two paths can be one file, by way of a mount.
  private Object placeOf(LakePath path) {
    return path.remoteStore().isPresent() ? path : lake.whereIs(path);
  }

  private boolean isUnchanged(LakeEntry file) {
    return source.location().isEmpty() || lake.stat(file.path()).equals(Optional.of(file));
  }

  /** The moving of bytes in one run. */
  private final class Transfer {
    private final SourceFiles found;
    private final SinkBatch batch;
    private final ActivityRun run;
    private final CopyReport report;
    private final long totalBytes;
    private final byte[] buffer = new byte[BUFFER_SIZE];
    private final Set<LakeEntry> copied = new LinkedHashSet<>();
    private long bytes;

    Transfer(SourceFiles found, SinkBatch batch, ActivityRun run, CopyReport report) {
      this.found = found;
      this.batch = batch;
      this.run = run;
      this.report = report;
      this.totalBytes =
          source.isCompressed() ? 0 : found.stored().stream().mapToLong(LakeEntry::size).sum();
    }

    void copy(SourceFile file, String target) {
      run.cancellation().throwIfCancelled();
      try (InputStream in = file.open()) {
        OutputFile output =
            sink.isArchive() ? batch.addMember(target, file) : batch.addCopy(target, file);
        try (OutputStream out = output.open()) {
          pump(in, out);
        } catch (IOException e) {
          throw TarnException.io("copy " + file.name(), e);
        }
        if (tolerance.verifiesConsistency() && !matches(file, output)) {
          skipInconsistent(file, target);
        } else {
          copied.add(file.stored());
          preserving.apply(file, target, found.isOneNamedFile(), sink, batch);
        }

      } catch (IOException e) {
        TarnException failure = TarnException.io("read " + file.name(), e);
        if (found.isOneNamedFile() || !tolerance.skipsFile(e)) {
          throw failure;
        }
        report.fileSkipped(file.name(), failure);
      }
    }

    private void pump(InputStream in, OutputStream out) throws IOException {
      for (int count; (count = in.readNBytes(buffer, 0, buffer.length)) > 0; ) {
        run.cancellation().throwIfCancelled();
        out.write(buffer, 0, count);
        bytes += count;
        run.progress(0, bytes, totalBytes);
      }
    }

    private boolean matches(SourceFile file, OutputFile output) {
      try (InputStream original = file.open();
          InputStream copy = Files.newInputStream(output.plainFile().orElseThrow())) {
        return IOUtils.contentEquals(original, copy) && isUnchanged(file.stored());
      } catch (IOException e) {
        return false;
      }
    }

    private void skipInconsistent(SourceFile file, String target) {
      TarnException failure =
          TarnException.failed(file.name() + " changed while it was being copied.")
              .withCode("DataConsistencySourceDataChanged");
      // An archive is one file: it cannot be half kept, nor its source half deleted.
      if (!tolerance.skipsInconsistentFiles() || sink.isArchive() || source.isCompressed()) {
        throw failure;
      }
      batch.discard(target);
      report.fileInconsistent(file.name(), failure);
    }
  }
}
