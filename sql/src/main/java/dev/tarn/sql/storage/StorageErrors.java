package dev.tarn.sql.storage;

import dev.tarn.core.home.FullDisk;
import dev.tarn.plan.engine.EngineException;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.error.SqlException.Reach;

/** SQL Server's errors about databases, locks and the engine's own failures. */
public final class StorageErrors {
  private StorageErrors() {}

  static SqlException deadlock() {
    return SqlException.of(
        1205,
        13,
        Reach.TRANSACTION,
        "Transaction was deadlocked on lock resources with another process and has been chosen as the deadlock victim. Rerun the transaction.");
  }

  static SqlException lockTimeout() {
    return SqlException.statement(1222, "Lock request time out period exceeded.");
  }

  public static SqlException databaseExists(String name) {
    return SqlException.statement(
        1801, "Database '" + name + "' already exists. Choose a different database name.");
  }

  static SqlException databaseDropped(String name) {
    return SqlException.of(911, 16, Reach.BATCH, "Database '" + name + "' does not exist.");
  }

  static SqlException paused(String name) {
    return SqlException.of(
            40892, 16, Reach.TRANSACTION, "Cannot connect to database when it is paused.")
        .withRemedy("`tarn pool resume " + name + "` starts it again.");
  }

  static SqlException notRecovered(EngineException failure) {
    if (FullDisk.caused(failure)) {
      return of(failure);
    }
    SqlException error =
        SqlException.of(
                922, 14, Reach.TRANSACTION, "The database is being recovered after a failed write.")
            .withRemedy("Try again once the transactions that were open then have ended.");
    return error.causedBy(failure);
  }

  static SqlException secondDatabase(Database first, Database second) {
    return SqlException.unsupported(
        "a transaction that changes two databases ('"
            + first.name()
            + "' and '"
            + second.name()
            + "')");
  }

  /** The engine's own text is kept only as the cause, which users never see. */
  static SqlException of(EngineException failure) {
    if (FullDisk.caused(failure)) {
      SqlException full =
          SqlException.of(
                  1105, 17, Reach.TRANSACTION, "Could not allocate space because the disk is full.")
              .withRemedy("Make room on the home folder's disk, and try again.");
      return full.causedBy(failure);
    }
    SqlException error =
        switch (failure.reason()) {
          case OVERFLOW, CONVERSION ->
              SqlException.statement(
                  8115, "Arithmetic overflow error converting expression to its data type.");
          case SEVERAL_ROWS -> severalRows();
          case MISSING_TABLE ->
              SqlException.statement(
                  539, "Schema changed after the statement was compiled. Rerun the query.");
          case OUT_OF_MEMORY ->
              SqlException.of(
                      701,
                      17,
                      Reach.BATCH,
                      "There is insufficient system memory to run this query.")
                  .withRemedy(failure.remedy());
          case IO ->
              SqlException.of(
                      823,
                      24,
                      Reach.TRANSACTION,
                      "A file of the database could not be read or written.")
                  .withRemedy("Check the disk's free space and the home folder's permissions.");
          case MALFORMED_INPUT, OTHER ->
              SqlException.of(
                  8624,
                  16,
                  Reach.BATCH,
                  "Internal Query Processor Error: The query processor could not produce a query plan.");
        };
    return error.causedBy(failure);
  }

  public static SqlException severalRows() {
    return SqlException.statement(
        512,
        "Subquery returned more than 1 value. This is not permitted when the subquery follows =, !=, <, <= , >, >= or when the subquery is used as an expression.");
  }
}
