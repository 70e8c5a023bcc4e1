package dev.tarn.connectors.jdbc;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.error.TarnException;
import java.io.IOException;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Types;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One connection. Cancelling its work stops the statement on the server, and ends the connection.
 */
public final class JdbcSession implements AutoCloseable {
  interface Work<T> {
    T run() throws SQLException, IOException;
  }

  private final Connection connection;
  private final Dialect dialect;
  private final JdbcFailures failures;
  private final Cancellation cancellation;
  private final Registration watch;
  private final List<RemoteName> beyondRollback = new ArrayList<>();
  private volatile @Nullable Statement running;

  JdbcSession(
      Connection connection, Dialect dialect, JdbcFailures failures, Cancellation cancellation) {
    this.connection = connection;
    this.dialect = dialect;
    this.failures = failures;
    this.cancellation = cancellation;
    this.watch = cancellation.onCancel(this::interrupt);
  }

  Connection connection() {
    return connection;
  }

  Dialect dialect() {
    return dialect;
  }

  /** The server's name and version. */
  public String product() {
    return attempt(
        () ->
            connection.getMetaData().getDatabaseProductName()
                + " "
                + connection.getMetaData().getDatabaseProductVersion());
  }

  public RemoteTable table(RemoteName name) {
    return new RemoteTable(this, name);
  }

  /** The columns of one of SQL Server's table types. */
  public List<RemoteColumn> tableType(RemoteName type) {
    return describe("DECLARE @rows " + dialect.quote(type) + "; SELECT * FROM @rows");
  }

  /** The columns of the first result, which should have no rows. */
  List<RemoteColumn> describe(String sql) {
    List<RemoteColumn> found = new ArrayList<>();
    run(
        sql,
        List.of(),
        new RemoteResults() {
          @Override
          public long start(List<RemoteColumn> columns) {
            found.addAll(columns);
            return 0;
          }
        });
    return found;
  }

  /** The few rows of a query of Tarn's own, as text. A null is empty. */
  public List<List<String>> texts(String query, List<String> arguments) {
    try {
      return SmallQueries.ask(connection, query, arguments, ResultSet::getObject);
    } catch (SQLException e) {
      throw failures.working(e);
    }
  }

  /** Runs a batch for what it does. */
  public void run(String sql) {
    run(sql, List.of(), RemoteResults.IGNORED);
  }

  public void run(String sql, List<RemoteArgument> arguments, RemoteResults results) {
    run(
        arguments.isEmpty() ? new Dialect.Call(sql, arguments) : dialect.script(sql, arguments),
        0,
        results);
  }

  /** Only for a plain query: SQL Server's limit on rows also cuts a batch's changes short. */
  void runLimited(String query, long rows, RemoteResults results) {
    run(new Dialect.Call(query, List.of()), Math.toIntExact(rows), results);
  }

  public void call(RemoteName procedure, List<RemoteArgument> arguments, RemoteResults results) {
    run(attempt(() -> dialect.procedure(connection, procedure, arguments)), 0, results);
  }

  private void run(Dialect.Call call, int mostRows, RemoteResults results) {
    attempt(
        () -> {
          try (Statement statement = open(call)) {
            running = statement;
            statement.setMaxRows(mostRows);
            int fetched = dialect.fetchSize(connection);
            // With a fetch size, PostgreSQL leaves a cursor open that can hold a table until the
            // commit.
            if (!RemoteResults.IGNORED.equals(results)) {
              statement.setFetchSize(mostRows > 0 ? Math.min(mostRows, fetched) : fetched);
            }
            boolean isRows =
                statement instanceof PreparedStatement prepared
                    ? bound(prepared, call).execute()
                    : statement.execute(call.sql());
            pass(statement, isRows, results);
            for (int i = 0; i < call.arguments().size(); i++) {
              RemoteArgument argument = call.arguments().get(i);
              if (argument.isOutput()) {
                results.output(
                    argument.column(),
                    JdbcValues.readOutput((CallableStatement) statement, i + 1, argument.column()));
              }
            }
            return true;
          } finally {
            running = null;
          }
        });
  }

  private Statement open(Dialect.Call call) throws SQLException {
    if (call.arguments().stream().anyMatch(RemoteArgument::isOutput)) {
      return connection.prepareCall(call.sql());
    }
    return call.arguments().isEmpty() && !dialect.prepares(call.sql())
        ? connection.createStatement()
        : connection.prepareStatement(call.sql());
  }

  private PreparedStatement bound(PreparedStatement statement, Dialect.Call call)
      throws SQLException {
    for (int i = 0; i < call.arguments().size(); i++) {
      RemoteArgument argument = call.arguments().get(i);
      dialect.bind(statement, i + 1, argument.column(), argument.value());
      if (argument.isOutput() && argument.column().kind() == ValueKind.DECIMAL) {
        ((CallableStatement) statement)
            .registerOutParameter(i + 1, Types.DECIMAL, argument.column().scale());
      } else if (argument.isOutput()) {
        ((CallableStatement) statement)
            .registerOutParameter(i + 1, dialect.jdbcType(argument.column()));
      }
    }
    return statement;
  }

  // An error in a later statement of the batch shows only when its turn comes, so all are visited.
  private void pass(Statement statement, boolean startsWithRows, RemoteResults results)
      throws SQLException {
    for (boolean isRows = startsWithRows; ; isRows = statement.getMoreResults()) {
      if (isRows) {
        try (ResultSet rows = statement.getResultSet()) {
          pass(rows, results);
        }
      } else {
        int count = statement.getUpdateCount();
        if (count < 0) {
          break;
        }
        results.rowsChanged(count);
      }
    }
    for (SQLWarning notice = statement.getWarnings();
        notice != null;
        notice = notice.getNextWarning()) {
      results.message(String.valueOf(notice.getMessage()));
    }
  }

  private void pass(ResultSet rows, RemoteResults results) throws SQLException {
    List<RemoteColumn> columns = dialect.columns(rows.getMetaData());
    for (long wanted = results.start(columns); wanted > 0 && rows.next(); wanted--) {
      @Nullable String[] texts = new String[columns.size()];
      for (int i = 0; i < texts.length; i++) {
        texts[i] = dialect.read(rows, i + 1, columns.get(i));
      }
      results.row(texts);
    }
    results.end();
  }

  /** Runs the work in one transaction. A failure says what, if anything, stays written. */
  public void atomically(Runnable work) {
    if (!attempt(() -> dialect.transactsScripts(connection))) {
      stepByStep(work);
      return;
    }
    attempt(
        () -> {
          connection.setAutoCommit(false);
          return true;
        });
    try {
      work.run();
    } catch (TarnException e) {
      quietly(connection::rollback);
      String left =
          beyondRollback.isEmpty()
              ? "No row was written."
              : "Table "
                  + beyondRollback.get(0)
                  + " has no transactions, so it keeps the rows that reached it.";
      throw e.withRemedy((e.remedy() + " " + left).strip());
    }
    attempt(
        () -> {
          try {
            connection.commit();
            return true;
          } catch (SQLException e) {
            throw failures
                .working(e)
                .withRemedy(
                    JdbcFailures.isConnectionFault(e)
                        ? "That was during the commit, so either every row was written or none was; look before you run it again."
                        : "No row was written.");
          }
        });
  }

  private static void stepByStep(Runnable work) {
    try {
      work.run();
    } catch (TarnException e) {
      throw e.withRemedy(
          (e.remedy()
                  + " A dedicated pool commits each step, so the scripts and loads before this one stay done.")
              .strip());
    }
  }

  void noteBeyondRollback(RemoteName table) {
    beyondRollback.add(table);
  }

  <T> T attempt(Work<T> work) {
    cancellation.throwIfCancelled();
    try {
      return work.run();
    } catch (SQLException e) {
      cancellation.throwIfCancelled();
      throw failures.working(e);
    } catch (IOException e) {
      throw Spool.Part.unwritable(e);
    }
  }

  /** Stops what is running, for good. It returns at once, since the server may not answer. */
  public void interrupt() {
    Daemons.start(
        "jdbc-cancel",
        () -> {
          Statement statement = running;
          quietly(statement == null ? () -> dialect.interrupt(connection) : statement::cancel);
          quietly(() -> connection.abort(Runnable::run));
        });
  }

  private interface Step {
    void run() throws SQLException;
  }

  private static void quietly(Step step) {
    try {
      step.run();
    } catch (SQLException ignored) {
      // The connection is gone, and the server rolls back what it left.
    }
  }

  @Override
  public void close() {
    watch.close();
    // Some drivers commit on closing.
    quietly(
        () -> {
          if (!connection.getAutoCommit()) {
            connection.rollback();
          }
        });
    quietly(connection::close);
  }
}
