package dev.tarn.engine.duckdb;

import dev.tarn.plan.Column;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Rows;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.Type;
import dev.tarn.plan.engine.EngineException;
import dev.tarn.plan.engine.EngineException.Reason;
import dev.tarn.plan.engine.Execution;
import dev.tarn.plan.engine.Session;
import dev.tarn.plan.file.FileTarget;
import dev.tarn.plan.file.WrittenPart;
import dev.tarn.plan.table.Command;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBPreparedStatement;
import org.jspecify.annotations.Nullable;

/** One DuckDB connection. */
final class DuckDbSession implements Session {
  /** How a result comes from the driver. */
  private enum Delivery {
    WHOLE,
    STREAM,
    /** Streamed too: far quicker for each row, but half a millisecond slower to start. */
    CHUNKS
  }

  private final DuckDBConnection connection;
  private final JavaFunctions functions;
  private final JavaScans scans;
  private final Failures failures;
  private final PreparedStatements prepared;
  private boolean streaming;

  // Set while a transaction is open.
  private @Nullable JavaFunctions transactionFunctions;

  DuckDbSession(
      DuckDBConnection connection, JavaFunctions functions, JavaScans scans, Failures failures) {
    this.connection = connection;
    this.prepared = new PreparedStatements(connection);
    this.functions = functions;
    this.scans = scans;
    this.failures = failures;
  }

  @Override
  public Rows query(Plan plan, Execution execution) {
    List<Type> types = plan.outputs().stream().map(Symbol::type).toList();
    // Streaming can lose the cause of a failure, and a failed transaction cannot be asked again.
    if (transactionFunctions != null) {
      return run(renderer -> renderer.query(plan), types, Delivery.WHOLE, execution);
    }
    Delivery delivery =
        Chunks.hold(types) && !ResultSize.isLikelySmall(plan) ? Delivery.CHUNKS : Delivery.STREAM;
    if (PlanRenderer.readsAllBeforeFirstRow(plan)) {
      try {
        return run(renderer -> renderer.narrowedQuery(plan), types, delivery, execution);
      } catch (EngineException e) {
        if (e.reason() != Reason.OVERFLOW && e.reason() != Reason.CONVERSION) {
          throw e;
        }
      }
    }
    return run(renderer -> renderer.query(plan), types, delivery, execution);
  }

  @Override
  public long write(Plan plan, FileTarget target, Execution execution) {
    Function<PlanRenderer, String> copy =
        renderer -> FileSql.write(renderer.query(plan), plan.outputs().size(), target);
    return change(copy, execution);
  }

  @Override
  public List<WrittenPart> writeParts(
      Plan plan, List<String> names, Path folder, Execution execution) {
    ParquetParts parts = new ParquetParts(folder, names, plan.outputs().size() - names.size());
    return run(
            renderer -> parts.statement(renderer.query(plan)),
            ParquetParts.RESULT,
            Delivery.WHOLE,
            execution)
        .toList()
        .stream()
        .map(parts::read)
        .filter(part -> part.rows() > 0)
        .toList();
  }

  @Override
  public long execute(Command command, Execution execution) {
    if (command instanceof Command.Insert insert && PreparedStatements.isOneRow(insert)) {
      try {
        setStreaming(false);
        prepared.insertOneRow(insert);
        return 1;
      } catch (SQLException e) {
        throw failures.explain(e);
      }
    }
    return change(renderer -> TableSql.command(command, renderer), execution);
  }

  @Override
  public void begin() {
    scans.register();
    JavaFunctions visible = functions.forTransaction(connection);
    control("BEGIN");
    transactionFunctions = visible;
  }

  @Override
  public void commit() {
    transactionFunctions = null;
    control("COMMIT");
  }

  @Override
  public void rollback() {
    transactionFunctions = null;
    try {
      control("ROLLBACK");
    } catch (EngineException e) {
      // The transaction has ended all the same.
      if (!Failures.tellsOfInvalidated(e)) {
        throw e;
      }
    }
  }

  private void control(String statement) {
    try {
      setStreaming(false);
      prepared.execute(statement);
    } catch (SQLException e) {
      throw failures.explain(e);
    }
  }

  private long change(Function<PlanRenderer, String> render, Execution execution) {
    try (Rows result = run(render, List.of(Type.Scalar.INT64), Delivery.WHOLE, execution)) {
      @Nullable Object[] row = result.next();
      return row != null && row[0] instanceof Long count ? count : 0;
    }
  }

  @Override
  public List<Column> parquetColumns(List<Path> files, Execution execution) {
    String describe = "DESCRIBE SELECT * FROM " + FileSql.readParquet(files);
    List<Type> nameAndType = List.of(Type.Scalar.TEXT, Type.Scalar.TEXT);
    return run(renderer -> describe, nameAndType, Delivery.WHOLE, execution).toList().stream()
        .map(
            row ->
                new Column(String.valueOf(row.get(0)), TypeReader.read(String.valueOf(row.get(1)))))
        .toList();
  }

  @Override
  public List<Column> parquetFineTimes(List<Path> files, Execution execution) {
    return FineTimes.find(
        files, (sql, types) -> run(renderer -> sql, types, Delivery.WHOLE, execution).toList());
  }

  /** Runs a statement that gives rows of these types; one that changes data gives its count. */
  private Rows run(
      Function<PlanRenderer, String> render,
      List<Type> types,
      Delivery delivery,
      Execution execution) {
    execution.cancellation().throwIfCancelled();
    Result result = new Result(types, delivery, execution);
    try {
      result.start(render);
      return result;
    } catch (RuntimeException e) {
      result.close();
      throw e;
    }
  }

  private void setStreaming(boolean wanted) throws SQLException {
    if (streaming != wanted) {
      set("jdbc_stream_results = " + wanted);
      streaming = wanted;
    }
  }

  private void set(String assignment) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET " + assignment);
    }
  }

  private synchronized void interrupt() throws SQLException {
    DriverInternals.interrupt(connection);
  }

  @Override
  public synchronized void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failures.explain(e);
    }
  }

  /** A statement from its start until its last row is read. */
  private final class Result implements Rows {
    private final List<Type> types;
    private final Delivery delivery;
    private final Execution execution;
    private final JavaScans.Group group = scans.newGroup();
    private @Nullable DuckDBPreparedStatement statement;
    private @Nullable Running running;
    private @Nullable ResultSet results;
    private @Nullable Chunks chunks;
    private boolean hasRow;
    private long changed = -1;

    Result(List<Type> types, Delivery delivery, Execution execution) {
      this.delivery = delivery;
      this.types = types;
      this.execution = execution;
    }

    void start(Function<PlanRenderer, String> render) {
      String sql =
          render.apply(
              new PlanRenderer(Objects.requireNonNullElse(transactionFunctions, functions), group));
      try {
        if (execution.progress() != null) {
          set("enable_progress_bar = true");
          set("enable_progress_bar_print = false");
        }
        switch (delivery) {
          case WHOLE -> executeWhole(sql);
          case STREAM -> stream(sql);
          case CHUNKS ->
              chunks =
                  new Chunks(
                      follow(connection.prepareStatement(Chunks.carrying(sql, types))).query(),
                      types);
        }
      } catch (SQLException e) {
        throw failure(e);
      }
    }

    // The driver loses the cause when a streamed query fails before its first row. Run whole, the
    // query fails again and says why.
    private void stream(String sql) throws SQLException {
      try {
        setStreaming(true);
        execute(sql);
        return;
      } catch (SQLException e) {
        if (!String.valueOf(e.getMessage()).endsWith("Invalid result set")) {
          throw e;
        }
      }
      execution.cancellation().throwIfCancelled();
      executeWhole(sql);
    }

    private void executeWhole(String sql) throws SQLException {
      setStreaming(false);
      execute(sql);
    }

    private DuckDBPreparedStatement follow(Statement made) {
      DuckDBPreparedStatement started = (DuckDBPreparedStatement) made;
      statement = started;
      if (running != null) {
        running.close();
      }
      running =
          new Running(
              started,
              delivery == Delivery.WHOLE ? started::cancel : DuckDbSession.this::interrupt,
              execution);
      return started;
    }

    private void execute(String sql) throws SQLException {
      Statement started = follow(connection.createStatement());
      if (started.execute(sql)) {
        ResultSet opened = started.getResultSet();
        results = opened;
        hasRow = opened.next();
      } else {
        changed = started.getLargeUpdateCount();
      }
    }

    @Override
    public @Nullable Object @Nullable [] next() {
      try {
        if (chunks != null) {
          // Between two fetches there is nothing running in the engine to interrupt.
          execution.cancellation().throwIfCancelled();
          return chunks.next();
        }
        return results == null ? count() : nextOf(results);
      } catch (SQLException e) {
        throw failure(e);
      }
    }

    private @Nullable Object @Nullable [] count() {
      long count = changed;
      changed = -1;
      return count < 0 ? null : new Object[] {count};
    }

    private @Nullable Object @Nullable [] nextOf(ResultSet rows) throws SQLException {
      if (!hasRow) {
        return null;
      }
      execution.cancellation().throwIfCancelled();
      @Nullable Object[] row = new Object[types.size()];
      for (int i = 0; i < row.length; i++) {
        row[i] = ResultValues.read(rows, i + 1, types.get(i));
      }
      hasRow = rows.next();
      return row;
    }

    private RuntimeException failure(SQLException cause) {
      RuntimeException explained = failures.explain(cause);
      execution.cancellation().throwIfCancelled();
      return explained;
    }

    @Override
    public void close() {
      try (group) {
        if (running != null) {
          running.close();
        }
        if (statement != null) {
          statement.close();
        }
      } catch (SQLException e) {
        throw failures.explain(e);
      }
    }
  }
}
