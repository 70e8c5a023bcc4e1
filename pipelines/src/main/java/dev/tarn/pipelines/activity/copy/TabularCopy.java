package dev.tarn.pipelines.activity.copy;

import dev.tarn.core.concurrent.Daemons;
import dev.tarn.lake.Scratch;
import dev.tarn.lake.format.FormatContext;
import dev.tarn.pipelines.activity.ActivityEnvironment;
import dev.tarn.pipelines.activity.ActivityRun;
import dev.tarn.pipelines.activity.copy.convert.SinkKind;
import dev.tarn.pipelines.activity.copy.mapping.Translator;
import dev.tarn.pipelines.activity.copy.store.RowSink;
import dev.tarn.pipelines.activity.copy.store.RowSource;
import dev.tarn.pipelines.activity.copy.store.SourceData;
import dev.tarn.plan.engine.Execution;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleConsumer;

/** A Copy of rows: from a source, through a mapping, into a sink. */
final class TabularCopy {
  private static final long WORTH_STARTING_ENGINE = 1 << 20;

  private final RowSource source;
  private final Translator translator;
  private final RowSink sink;
  private final FaultTolerance tolerance;
  private final ActivityEnvironment environment;
  private final Set<String> warnings = new HashSet<>();

  TabularCopy(
      RowSource source,
      Translator translator,
      RowSink sink,
      FaultTolerance tolerance,
      ActivityEnvironment environment) {
    this.source = source;
    this.translator = translator;
    this.sink = sink;
    this.tolerance = tolerance;
    this.environment = environment;
  }

  void run(ActivityRun run, CopyReport report) {
    report.rowsCopied(
        source.read(
            translator.jsonSelection(), run.cancellation(), data -> load(data, run, report)));
  }

  private long load(SourceData data, ActivityRun run, CopyReport report) {
    if (data.hasFurtherResults()) {
      environment.warn(
          "The source gave several result sets. As in Azure, only the first is copied.");
    }
    if (sink.kind() == SinkKind.TYPED || data.size() > WORTH_STARTING_ENGINE) {
      startEngine();
    }
    AtomicLong rows = new AtomicLong();
    try (Scratch scratch = environment.services().lake().scratch()) {
      sink.load(
          data,
          run,
          report,
          shares -> {
            rows.set(copyEach(shares, data.size(), scratch, run, report));
            data.reportTo(report);
          });
    }
    return rows.get();
  }

  private long copyEach(
      List<RowSink.Share> shares, long total, Scratch scratch, ActivityRun run, CopyReport report) {
    long rows = 0;
    long bytes = 0;
    for (RowSink.Share share : shares) {
      run.cancellation().throwIfCancelled();
      long size = share.data().size();
      Execution execution =
          new Execution(run.cancellation(), progress(run, rows, bytes, size, total));
      rows +=
          copy(
              share,
              new FormatContext(environment.services().engine(), scratch, execution),
              report);
      bytes = Math.min(total, bytes + size);
      run.progress(rows, bytes, total);
    }
    return rows;
  }

  // The engine loads while the files are examined. If that fails, its first user meets the failure.
  private void startEngine() {
    Thread starter = Daemons.unstarted("engine-start", environment.services().engine()::get);
    starter.setUncaughtExceptionHandler((thread, failure) -> {});
    starter.start();
  }

  private static DoubleConsumer progress(
      ActivityRun run, long rowsBefore, long bytesBefore, long size, long total) {
    return done ->
        run.progress(rowsBefore, Math.min(total, bytesBefore + (long) (done * size)), total);
  }

  private long copy(RowSink.Share share, FormatContext context, CopyReport report) {
    Transfer transfer =
        new Transfer(
            share,
            scan -> translator.bind(scan, share.data(), share.destination(), this::warnOnce),
            context);
    long skippedBefore = report.rowsSkipped();
    long copied =
        tolerance.skipsIncompatibleRows()
            ? transfer.copySkipping(bad -> report.rowSkipped(bad.text(), bad.problem()))
            : transfer.copyAll();
    if (tolerance.verifiesConsistency()) {
      transfer.requireRowCount(copied + report.rowsSkipped() - skippedBefore);
    }
    return copied;
  }

  private void warnOnce(String warning) {
    if (warnings.add(warning)) {
      environment.warn(warning);
    }
  }
}
