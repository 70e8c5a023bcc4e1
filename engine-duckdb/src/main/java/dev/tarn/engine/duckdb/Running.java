package dev.tarn.engine.duckdb;

import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.time.Clock;
import dev.tarn.core.time.WallClock;
import dev.tarn.plan.engine.Execution;
import java.sql.SQLException;
import java.time.Duration;
import java.util.function.DoubleConsumer;
import org.duckdb.DuckDBPreparedStatement;

/** Ties a running statement to its caller's cancellation and progress, until it is closed. */
final class Running implements AutoCloseable {
  private static final Duration INTERVAL = Duration.ofMillis(200);

  // Real time even where a run's clock is virtual: the engine works in real time.
  private static final Clock TIMER = new WallClock();

  interface Stop {
    void request() throws SQLException;
  }

  private final DuckDBPreparedStatement statement;
  private final Stop stop;
  private final Execution execution;
  private final Registration onCancel;
  private Registration nextLook = () -> {};
  private boolean closed;

  Running(DuckDBPreparedStatement statement, Stop stop, Execution execution) {
    this.stop = stop;
    this.statement = statement;
    this.execution = execution;
    this.onCancel = execution.cancellation().onCancel(this::look);
    if (execution.progress() != null) {
      lookLater();
    }
  }

  private synchronized void lookLater() {
    nextLook.close();
    nextLook = TIMER.after(INTERVAL, this::look);
  }

  // Cancelling is repeated, since DuckDB forgets an interrupt that comes before the query starts.
  private synchronized void look() {
    if (closed) {
      return;
    }
    DoubleConsumer progress = execution.progress();
    try {
      if (execution.cancellation().isCancelled()) {
        stop.request();
      } else if (progress != null) {
        progress.accept(Math.max(0, statement.getQueryProgress().getPercentage() / 100));
      }
      lookLater();
    } catch (SQLException e) {
      // The connection is gone, and the thread that runs the statement reports that.
      closed = true;
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    nextLook.close();
    onCancel.close();
  }
}
