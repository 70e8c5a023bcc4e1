package dev.tarn.sql.change;

import dev.tarn.sql.change.write.Action;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.error.SqlException.Reach;

/** SQL Server's errors about statements that change rows. */
public final class ChangeErrors {
  private static final String OVER_NESTED =
      " is not allowed when the FROM clause contains a nested INSERT, UPDATE, DELETE, or MERGE statement.";

  private ChangeErrors() {}

  static SqlException widthOfValues(boolean tooFew) {
    return syntax(
        tooFew ? 109 : 110,
        "There are "
            + (tooFew ? "more" : "fewer")
            + " columns in the INSERT statement than values specified in the VALUES clause. The number of values in the VALUES clause must match the number of columns specified in the INSERT statement.");
  }

  static SqlException widthOfSelectList(boolean tooFew) {
    return syntax(
        tooFew ? 120 : 121,
        "The select list for the INSERT statement contains "
            + (tooFew ? "fewer" : "more")
            + " items than the insert list. The number of SELECT values must match the number of INSERT columns.");
  }

  static SqlException widthOfTable() {
    return SqlException.compile(
        213, "Column name or number of supplied values does not match table definition.");
  }

  static SqlException tooManyRows(int most) {
    return syntax(
        10738,
        "The number of row value expressions in the INSERT statement exceeds the maximum allowed number of "
            + most
            + " row values.");
  }

  static SqlException repeatedColumn(String column) {
    return SqlException.compile(
        264,
        "The column name '"
            + column
            + "' is specified more than once in the SET clause or column list of an INSERT. A column cannot be assigned more than one value in the same clause.");
  }

  static SqlException computedColumn(String column) {
    return SqlException.compile(
        271,
        "The column \""
            + column
            + "\" cannot be modified because it is either a computed column or is the result of a UNION operator.");
  }

  static SqlException defaultForIdentity() {
    return SqlException.compile(
        339, "DEFAULT or NULL are not allowed as explicit identity values.");
  }

  static SqlException identityInsertOff(String table) {
    return SqlException.statement(
        544,
        "Cannot insert explicit value for identity column in table '"
            + table
            + "' when IDENTITY_INSERT is set to OFF.");
  }

  static SqlException identityInsertOn(String table) {
    return SqlException.statement(
        545,
        "Explicit value must be specified for identity column in table '"
            + table
            + "' when IDENTITY_INSERT is set to ON.");
  }

  static SqlException identityNeedsColumnList(String table) {
    return SqlException.compile(
        8101,
        "An explicit value for the identity column in table '"
            + table
            + "' can only be specified when a column list is used and IDENTITY_INSERT is ON.");
  }

  static SqlException updateOfIdentity(String column) {
    return SqlException.compile(8102, "Cannot update identity column '" + column + "'.");
  }

  static SqlException insertOfGenerated(String table) {
    return SqlException.compile(
        13536,
        "Cannot insert an explicit value into a GENERATED ALWAYS column in table '"
            + table
            + "'. Use INSERT with a column list to exclude the GENERATED ALWAYS column, or insert a DEFAULT into GENERATED ALWAYS column.");
  }

  static SqlException updateOfGenerated(String table) {
    return SqlException.compile(
        13537, "Cannot update GENERATED ALWAYS columns in table '" + table + "'.");
  }

  static SqlException historyTable(Action.Kind kind, String table) {
    String ending = " a temporal history table '" + table + "'.";
    return switch (kind) {
      case INSERT -> SqlException.compile(13559, "Cannot insert rows in" + ending);
      case DELETE -> SqlException.compile(13560, "Cannot delete rows from" + ending);
      case UPDATE -> SqlException.compile(13561, "Cannot update rows in" + ending);
    };
  }

  static SqlException summarizedView(String view) {
    return SqlException.compile(
        4403,
        "Cannot update the view or function '"
            + view
            + "' because it contains aggregates, or a DISTINCT or GROUP BY clause, or PIVOT or UNPIVOT operator.");
  }

  static SqlException severalTables(String view) {
    return SqlException.compile(
        4405,
        "View or function '"
            + view
            + "' is not updatable because the modification affects multiple base tables.");
  }

  static SqlException derivedField(String view) {
    return SqlException.compile(
        4406,
        "Update or insert of view or function '"
            + view
            + "' failed because it contains a derived or constant field.");
  }

  static SqlException checkOption() {
    return SqlException.statement(
        550,
        "The attempted insert or update failed because the target view either specifies WITH CHECK OPTION or spans a view that specifies WITH CHECK OPTION and one or more rows resulting from the operation did not qualify under the CHECK OPTION constraint.");
  }

  static SqlException ambiguousTable(String table) {
    return SqlException.compile(8154, "The table '" + table + "' is ambiguous.");
  }

  static SqlException outputOfInsertExec() {
    return SqlException.compile(
        483, "The OUTPUT clause cannot be used in an INSERT...EXEC statement.");
  }

  public static SqlException targetAltered() {
    return SqlException.statement(
        556,
        "INSERT EXEC failed because the stored procedure altered the schema of the target table.");
  }

  static SqlException schemaChanged() {
    return SqlException.statement(
        539, "Schema changed after the target table was read. Rerun the statement.");
  }

  static SqlException nestedWithoutOutput() {
    return syntax(
        10716, "A nested INSERT, UPDATE, DELETE, or MERGE statement must have an OUTPUT clause.");
  }

  static SqlException clauseOverNested(String clause) {
    return syntax(10717, "The " + clause + " clause" + OVER_NESTED);
  }

  static SqlException distinctOverNested() {
    return syntax(10722, "The DISTINCT keyword" + OVER_NESTED);
  }

  static SqlException widthOfAlias(String alias, boolean tooFew) {
    return SqlException.compile(
        tooFew ? 8158 : 8159,
        "'"
            + alias
            + "' has "
            + (tooFew ? "more" : "fewer")
            + " columns than were specified in the column list.");
  }

  static SqlException subqueryInOutput() {
    return syntax(10705, "Subqueries are not allowed in the OUTPUT clause.");
  }

  static SqlException outputIntoRelated(String table, String constraint) {
    return SqlException.compile(
        332,
        "The target table '"
            + table
            + "' of the OUTPUT INTO clause cannot be on either side of a (primary key, foreign key) relationship. Found reference constraint '"
            + constraint
            + "'.");
  }

  static SqlException outputIntoChecked(String table, String constraint) {
    return SqlException.compile(
        333,
        "The target table '"
            + table
            + "' of the OUTPUT INTO clause cannot have any enabled check constraints or any enabled rules. Found check constraint or rule '"
            + constraint
            + "'.");
  }

  static SqlException matchedTwice() {
    return SqlException.of(
        8672,
        16,
        Reach.TRANSACTION,
        "The MERGE statement attempted to UPDATE or DELETE the same row more than once. This happens when a target row matches more than one source row. Refine the ON clause to ensure a target row matches at most one source row, or use the GROUP BY clause to group the source rows.");
  }

  static SqlException unreachableClause(String clause) {
    return syntax(
        5324,
        "In a MERGE statement, a '"
            + clause
            + "' clause with a search condition cannot appear after a '"
            + clause
            + "' clause with no search condition.");
  }

  static SqlException misplacedAction(Action.Kind kind, String clause) {
    return syntax(
        kind == Action.Kind.INSERT ? 10711 : 10710,
        "An action of type '"
            + kind
            + "' is not allowed in the '"
            + clause
            + "' clause of a MERGE statement.");
  }

  static SqlException repeatedAction(Action.Kind kind, String clause) {
    return syntax(
        10714,
        "An action of type '"
            + kind
            + "' cannot appear more than once in a '"
            + clause
            + "' clause of a MERGE statement.");
  }

  static SqlException unnamedColumn() {
    return syntax(
        1038,
        "An object or column name is missing or empty. For SELECT INTO statements, verify each column has a name.");
  }

  static SqlException secondIdentity(String table) {
    return SqlException.compile(
        8109,
        "Attempting to add multiple identity columns to table '"
            + table
            + "' using the SELECT INTO statement.");
  }

  static SqlException identityArgument() {
    return syntax(
        102, "Incorrect syntax near 'IDENTITY'. Its seed and increment must be whole numbers.");
  }

  static SqlException inheritedIdentity(String table, String column) {
    return SqlException.compile(
        8108,
        "Cannot add identity column, using the SELECT INTO statement, to table '"
            + table
            + "', which already has column '"
            + column
            + "' that inherits the identity property.");
  }

  static SqlException nothingToTruncate(String name) {
    return SqlException.statement(
        4701,
        "Cannot find the object \""
            + name
            + "\" because it does not exist or you do not have permissions.");
  }

  static SqlException truncateOfOther(String name) {
    return SqlException.transaction(
        4708, "Could not truncate object '" + name + "' because it is not a table.");
  }

  static SqlException truncateOfReferenced(String table) {
    return SqlException.transaction(
        4712,
        "Cannot truncate table '"
            + table
            + "' because it is being referenced by a FOREIGN KEY constraint.");
  }

  static SqlException truncateOfVersioned(String table) {
    return SqlException.statement(
        13545,
        "Truncate failed on table '"
            + table
            + "' because it is not a supported operation on system-versioned tables.");
  }

  private static SqlException syntax(int number, String message) {
    return SqlException.of(number, 15, Reach.SCOPE, message);
  }
}
