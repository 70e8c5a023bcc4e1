package dev.tarn.sql.program;

import dev.tarn.sql.bind.BindErrors;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.error.SqlException.Reach;
import dev.tarn.sql.result.SqlMessage;
import dev.tarn.sql.syntax.ObjectName;
import dev.tarn.sql.syntax.Warehouse;
import dev.tarn.sql.type.SqlType;
import java.util.Locale;

/** SQL Server's errors and warnings about a running program. */
final class ProgramErrors {
  static final int COUNT_MISMATCH = 266;

  private ProgramErrors() {}

  /** The same error, reaching further or less far. */
  static SqlException copy(SqlException error, Reach reach) {
    SqlException copy =
        SqlException.of(error.number(), error.severity(), reach, error.problem())
            .withState(error.state())
            .atLine(error.line());
    error.procedure().ifPresent(copy::inProcedure);
    return copy;
  }

  static SqlException unsupported(Warehouse statement) {
    String name;
    if (statement instanceof Warehouse.Dbcc dbcc) {
      name = "DBCC " + dbcc.command();
    } else if (statement instanceof Warehouse.CreateObject object) {
      name = "CREATE " + object.kind().keywords();
    } else if (statement instanceof Warehouse.AlterObject object) {
      name = "ALTER " + object.kind().keywords();
    } else {
      name =
          statement
              .getClass()
              .getSimpleName()
              .replaceAll("(?<=.)(?=[A-Z])", " ")
              .toUpperCase(Locale.ROOT);
    }
    return SqlException.unsupported(name);
  }

  static SqlException nestedTooDeeply() {
    return BindErrors.nestedTooDeeply(Interpreter.MOST_LEVELS);
  }

  static SqlException rollbackInCapture() {
    return SqlException.of(
        3915,
        16,
        Reach.TRANSACTION,
        "Cannot use the ROLLBACK statement within an INSERT-EXEC statement.");
  }

  static SqlException countMismatch(int before, int after) {
    return SqlException.statement(
            COUNT_MISMATCH,
            "Transaction count after EXECUTE indicates a mismatching number of BEGIN and COMMIT statements. Previous count = "
                + before
                + ", current count = "
                + after
                + ".")
        .withState(2);
  }

  static SqlException doomedAtEndOfBatch() {
    return SqlException.statement(
        3998,
        "Uncommittable transaction is detected at the end of the batch. The transaction is rolled back.");
  }

  static SqlException transactionAborted() {
    return SqlException.statement(
        111233,
        "The current transaction has aborted, and any pending changes have been rolled back. Cause: A transaction in a rollback-only state was not explicitly rolled back before a DDL, DML or SELECT statement.");
  }

  static SqlException notInTransaction() {
    return SqlException.statement(111212, "Operation cannot be performed within a transaction.");
  }

  static SqlException notInDedicatedPools(String features) {
    return SqlException.compile(103010, features + " are not supported in dedicated SQL pools.");
  }

  static SqlException noSuchDatabase(String name) {
    return SqlException.of(
        911,
        16,
        Reach.BATCH,
        "Database '" + name + "' does not exist. Make sure that the name is entered correctly.");
  }

  static SqlException cursorExists(String name) {
    return SqlException.statement(16915, "A cursor with the name '" + name + "' already exists.");
  }

  static SqlException noSuchCursor(String name) {
    return name.startsWith("@")
        ? SqlException.statement(
            16950, "The variable '" + name + "' does not currently have a cursor allocated to it.")
        : SqlException.statement(16916, "A cursor with the name '" + name + "' does not exist.");
  }

  static SqlException fetchWidth() {
    return SqlException.statement(
        16924,
        "Cursorfetch: The number of variables declared in the INTO list must match that of selected columns.");
  }

  static SqlException throwNumber(int number) {
    return SqlException.statement(
        35100,
        "Error number "
            + number
            + " in the THROW statement is outside the valid range. Specify an error number in the valid range of 50000 to 2147483647.");
  }

  static SqlException noSuchMessage(long number, int severity, int state) {
    return number < 13_000 || number == 50_000
        ? SqlException.statement(
            2732,
            "Error number "
                + number
                + " is invalid. The number must be from 13000 through 2147483647 and it cannot be 50000.")
        : SqlException.statement(
            18054,
            "Error "
                + number
                + ", severity "
                + severity
                + ", state "
                + state
                + " was raised, but no message with that error number was found in sys.messages.");
  }

  static SqlException substitutionType(SqlType type, int position) {
    return SqlException.statement(
        2748,
        "Cannot specify "
            + type.kind().sqlName()
            + " data type (parameter "
            + position
            + ") as a substitution parameter.");
  }

  static SqlException severityTooHigh() {
    return SqlException.statement(
        2754,
        "Error severity levels greater than 18 can only be specified by members of the sysadmin role, using the WITH LOG option.");
  }

  static SqlException waitType(SqlType type) {
    return SqlException.statement(
        9815, "Waitfor delay and waitfor time cannot be of type " + type.kind().sqlName() + ".");
  }

  static SqlException waitSyntax(String time) {
    return SqlException.of(
        148,
        15,
        Reach.SCOPE,
        "Incorrect time syntax in time string '" + time + "' used with WAITFOR.");
  }

  static SqlException unknownOption(String name) {
    return SqlException.of(195, 15, Reach.SCOPE, "'" + name + "' is not a recognized SET option.");
  }

  static SqlException nullOption(String name) {
    return SqlException.statement(
        2743, "SET " + name + " option requires a value other than NULL.");
  }

  static SqlException dateFirst(long day) {
    return SqlException.statement(2742, "SET DATEFIRST " + day + " is out of range.");
  }

  static SqlException dateOrder(String order) {
    return SqlException.statement(2741, "SET DATEFORMAT date order '" + order + "' is invalid.");
  }

  static SqlException noSuchTable(ObjectName table) {
    return SqlException.compile(
        1088,
        "Cannot find the object \""
            + table
            + "\" because it does not exist or you do not have permissions.");
  }

  static SqlException noIdentity(ObjectName table) {
    return SqlException.transaction(
        8106,
        "Table '" + table + "' does not have the identity property. Cannot perform SET operation.");
  }

  static SqlException identityInsertTaken(String holder, ObjectName table) {
    return SqlException.transaction(
        8107,
        "IDENTITY_INSERT is already ON for table '"
            + holder
            + "'. Cannot perform SET operation for table '"
            + table
            + "'.");
  }

  static SqlException lockNotHeld(String principal, String resource) {
    return SqlException.statement(
        1223,
        "Cannot release the application lock (Database Principal: '"
            + principal
            + "', Resource: '"
            + resource
            + "') because it is not currently held.");
  }

  static SqlMessage lockNeedsTransaction() {
    return new SqlMessage(
        15626,
        0,
        1,
        "You attempted to acquire a transactional application lock without an active transaction.");
  }

  static SqlMessage nullStatus(String procedure) {
    return new SqlMessage(
        282,
        0,
        1,
        "The '"
            + procedure
            + "' procedure attempted to return a status of NULL, which is not allowed. A status of 0 will be returned instead.");
  }
}
