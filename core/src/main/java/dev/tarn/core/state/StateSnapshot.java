package dev.tarn.core.state;

import dev.tarn.core.error.TarnException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;
import org.sqlite.SQLiteErrorCode;

/** A SQLite database as it was when this was made. Its writers go on meanwhile. */
public final class StateSnapshot implements AutoCloseable {
  private static final int BUSY_MILLIS = 60_000;

  private final Path file;
  private final SQLiteConnection connection;

  public StateSnapshot(Path file) {
    this.file = file;
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(BUSY_MILLIS);
    try {
      connection = (SQLiteConnection) config.createConnection("jdbc:sqlite:" + file.toUri());
    } catch (SQLException e) {
      throw failure(e);
    }
    try (Statement statement = connection.createStatement()) {
      // It is the first read that fixes what a transaction sees.
      statement.executeUpdate("BEGIN; SELECT count(*) FROM sqlite_schema");
    } catch (SQLException e) {
      close();
      throw failure(e);
    }
  }

  public void copyTo(Path copy) {
    try {
      int code = connection.getDatabase().backup("main", copy.toString(), null);
      if (code != 0) {
        throw new SQLException(SQLiteErrorCode.getErrorCode(code).message);
      }
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private TarnException failure(SQLException cause) {
    return TarnException.failed("Could not copy " + file + ": " + cause.getMessage() + ".")
        .causedBy(cause);
  }
}
