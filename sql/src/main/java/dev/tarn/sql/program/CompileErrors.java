package dev.tarn.sql.program;

import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.error.SqlException.Reach;

/** SQL Server's errors about a program's text, which stop it before it starts. */
final class CompileErrors {
  private CompileErrors() {}

  static SqlException variableRepeated(String name) {
    return syntax(
        134,
        "The variable name '"
            + name
            + "' has already been declared. Variable names must be unique within a query batch or stored procedure.");
  }

  static SqlException labelRepeated(String name) {
    return syntax(
        132,
        "The label '"
            + name
            + "' has already been declared. Label names must be unique within a query batch or stored procedure.");
  }

  static SqlException noSuchLabel(String name) {
    return syntax(
        133,
        "A GOTO statement references the label '"
            + name
            + "' but the label has not been declared.");
  }

  static SqlException jumpIntoTry() {
    return syntax(1026, "GOTO cannot be used to jump into a TRY or CATCH scope.");
  }

  static SqlException outsideLoop(String keyword) {
    return syntax(
        keyword.equals("BREAK") ? 135 : 136,
        "Cannot use a " + keyword + " statement outside the scope of a WHILE statement.");
  }

  static SqlException rethrowOutsideCatch() {
    return syntax(
        10704,
        "To rethrow an error, a THROW statement must be used inside a CATCH block. Insert the THROW statement inside a CATCH block, or add error parameters to the THROW statement.");
  }

  static SqlException returnValueNotAllowed() {
    return syntax(178, "A RETURN statement with a return value cannot be used in this context.");
  }

  static SqlException returnValueMissing() {
    return syntax(1075, "RETURN statements in scalar valued functions must include an argument.");
  }

  static SqlException lastStatementNotReturn() {
    return SqlException.compile(
        455, "The last statement included within a function must be a return statement.");
  }

  static SqlException sideEffect(String operator) {
    return SqlException.compile(
        443, "Invalid use of a side-effecting operator '" + operator + "' within a function.");
  }

  static SqlException resultInFunction() {
    return SqlException.compile(
        444, "Select statements included within a function cannot return data to a client.");
  }

  static SqlException temporaryTableInFunction() {
    return SqlException.compile(2772, "Cannot access temporary tables from within a function.");
  }

  static SqlException temporaryTableRepeated(String name) {
    return SqlException.compile(
        2714, "There is already an object named '" + name + "' in the database.");
  }

  static SqlException useInModule() {
    return syntax(
        154, "a USE database statement is not allowed in a procedure, function or trigger.");
  }

  static SqlException readOnlyParameter(String name) {
    return SqlException.compile(
        10700, "The table-valued parameter \"" + name + "\" is READONLY and cannot be modified.");
  }

  static SqlException assignmentWithRetrieval() {
    return syntax(
        141,
        "A SELECT statement that assigns a value to a variable must not be combined with data-retrieval operations.");
  }

  static SqlException unnamedAfterNamed(int position) {
    return syntax(
        119,
        "Must pass parameter number "
            + position
            + " and subsequent parameters as '@name = value'. After the form '@name = value' has been used, all subsequent parameters must be passed in the form '@name = value'.");
  }

  static SqlException constantAsOutput() {
    return syntax(
        179, "Cannot use the OUTPUT option when passing a constant to a stored procedure.");
  }

  private static SqlException syntax(int number, String message) {
    return SqlException.of(number, 15, Reach.SCOPE, message);
  }
}
