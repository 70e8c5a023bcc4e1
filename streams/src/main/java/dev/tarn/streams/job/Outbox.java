package dev.tarn.streams.job;

import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.DurableFiles;
import dev.tarn.streams.codec.JsonValues;
import dev.tarn.streams.operator.Receiver;
import dev.tarn.streams.port.Batch;
import dev.tarn.streams.port.Sink;
import dev.tarn.streams.state.StateReader;
import dev.tarn.streams.state.StateWriter;
import dev.tarn.streams.state.Stateful;
import dev.tarn.streams.value.Fields;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjLongConsumer;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * One output's rows on their way to its sink. They gather in a file, which a checkpoint seals; only
 * then does the sink see them. The file is deleted once the sink has them.
 */
final class Outbox implements Receiver, Stateful, AutoCloseable {
  private record Spool(DataOutputStream bytes, StateWriter rows) {}

  private final String alias;
  private final String writer;
  private final Sink sink;
  private final Run run;
  private @Nullable Spool spool;
  private long number = 1;
  private long rows;
  private boolean sealed;

  Outbox(String alias, int index, Sink sink, Run run) {
    this.alias = alias;
    this.writer = run.id() + "-" + index;
    this.sink = sink;
    this.run = run;
  }

  @Override
  public void row(long time, @Nullable Object[] row) {
    if (time < run.start()) {
      return;
    }
    try {
      if (spool == null) {
        DataOutputStream bytes =
            new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file()), 1 << 16));
        spool = new Spool(bytes, new StateWriter(bytes));
      }
      spool.rows().number(time);
      spool.rows().value(row[0]);
      rows++;
    } catch (IOException e) {
      // A TarnException would pass for a fault of the event or its input, and the row be lost.
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void watermark(long time) {}

  long rows() {
    return rows;
  }

  Duration gathering() {
    return sink.gathering();
  }

  /** Comes just before a checkpoint. No row may follow until {@link #deliver} has returned. */
  void seal() throws IOException {
    if (spool != null) {
      spool.bytes().close();
      spool = null;
      DurableFiles.flushFiles(List.of(file()));
      sealed = true;
    }
  }

  /** Gives the sealed rows, if there are any, to the sink. */
  void deliver() throws IOException {
    if (!sealed) {
      return;
    }
    Sealed batch = new Sealed();
    if (Files.exists(file())) {
      try {
        sink.commit(batch);
      } finally {
        // A sink that fails part of the way may not meet these rows again.
        run.setAside().flush();
      }
      Files.delete(file());
    }
    run.metrics().add(Metrics.Count.UNCONVERTED, batch.dropped);
    run.metrics().add(Metrics.Count.OUTPUT, rows - batch.dropped);
    number++;
    rows = 0;
    sealed = false;
  }

  @Override
  public void save(StateWriter out) throws IOException {
    out.number(number);
    out.number(rows);
    out.numbers(sink.positions());
  }

  @Override
  public void restore(StateReader in) throws IOException {
    number = in.number();
    rows = in.number();
    sealed = rows > 0;
    sink.resume(in.numbers());
  }

  @Override
  public void close() {
    try (sink) {
      if (spool != null) {
        IOUtils.closeQuietly(spool.bytes());
      }
    }
  }

  private Path file() {
    return run.folder().resolve(writer + "-" + number + ".rows");
  }

  private final class Sealed implements Batch {
    long dropped;

    @Override
    public String writer() {
      return writer;
    }

    @Override
    public long number() {
      return number;
    }

    @Override
    public void forEach(ObjLongConsumer<Fields> action) {
      try (DataInputStream bytes =
          new DataInputStream(new BufferedInputStream(Files.newInputStream(file()), 1 << 16))) {
        StateReader in = new StateReader(bytes);
        for (long left = rows; left > 0; left--) {
          long time = in.number();
          Fields row = (Fields) Objects.requireNonNull(in.value());
          action.accept(run.config().compatibilityLevel().outgoing(row), time);
        }
      } catch (IOException e) {
        throw TarnException.io("read " + file(), e);
      }
    }

    @Override
    public void refuse(Fields row, String reason) {
      if (!run.config().dropsUnwritable()) {
        throw TarnException.failed("The output '" + alias + "' cannot take a row. " + reason)
            .withRemedy(
                "Mend the output, or set OutputErrorPolicy to Drop and start the job again.");
      }
      dropped++;
      run.setAside().add(alias, "batch " + number, 0, reason, JsonValues.text(row));
    }
  }
}
