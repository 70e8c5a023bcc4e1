package dev.tarn.lake.delta;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.home.Home;
import dev.tarn.core.time.WallClock;
import dev.tarn.engine.duckdb.DuckDbEngine;
import dev.tarn.engine.testing.ChildJvm;
import dev.tarn.lake.Lake;
import dev.tarn.lake.Scratch;
import dev.tarn.lake.delta.log.DeltaLog;
import dev.tarn.lake.delta.write.DeltaWriter;
import dev.tarn.lake.delta.write.Merge;
import dev.tarn.lake.delta.write.WriteOptions;
import dev.tarn.lake.format.FormatContext;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.Type;
import dev.tarn.plan.engine.Engine;
import dev.tarn.plan.engine.Execution;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RacingWritersIT {
  private static final int COMMITS_EACH = 100;

  @Test
  void twoProcessesRacingLoseNoCommit(@TempDir Path home) throws Exception {
    List<Process> racers = new ArrayList<>();
    for (int racer = 0; racer < 2; racer++) {
      racers.add(
          ChildJvm.of(getClass(), home.toString(), Integer.toString(racer * COMMITS_EACH))
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start());
    }
    for (Process racer : racers) {
      assertThat(racer.waitFor()).isZero();
    }
    withTable(
        home,
        writer -> {
          DeltaLog log = writer.log();
          assertThat(log.entries()).hasSize(2 * COMMITS_EACH);
          assertThat(
                  writer
                      .context()
                      .rows(new DeltaScan(log, log.latest().orElseThrow()).rows())
                      .toList())
              .containsExactlyInAnyOrderElementsOf(
                  LongStream.range(0, 2 * COMMITS_EACH)
                      .mapToObj(id -> List.<Object>of(id))
                      .toList());
        });
  }

  /**
   * A racer. Both start by making the table, and one commit in ten is a merge, which can conflict.
   */
  public static void main(String[] arguments) {
    long first = Long.parseLong(arguments[1]);
    withTable(
        Path.of(arguments[0]),
        writer -> {
          for (long id = first; id < first + COMMITS_EACH; id++) {
            Plan row =
                new Plan.Values(
                    List.of(List.of(Expr.int64(id))), List.of(new Symbol("id", Type.Scalar.INT64)));
            if (id % 10 == 9) {
              writer.merge(row, Merge.upsertByKey(List.of("id")));
            } else {
              writer.write(row, WriteOptions.APPEND);
            }
          }
        });
  }

  private static void withTable(Path home, Consumer<DeltaWriter> work) {
    Lake lake = new Lake(new Home(home), List.of());
    try (Engine engine = new DuckDbEngine(home, Optional.empty());
        Scratch scratch = lake.scratch()) {
      DeltaLog log = new DeltaLog(lake, lake.account("a").resolve("c/t"), new WallClock());
      work.accept(
          new DeltaWriter(
              log, new FormatContext(() -> engine, scratch, new Execution(new Cancellation()))));
    }
  }
}
