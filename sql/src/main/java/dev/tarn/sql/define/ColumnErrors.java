package dev.tarn.sql.define;

import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.error.SqlException.Reach;
import dev.tarn.sql.syntax.ObjectName;

/** SQL Server's errors about tables and their columns. */
final class ColumnErrors {
  private ColumnErrors() {}

  static SqlException noTable(ObjectName name) {
    return SqlException.transaction(
        4902,
        "Cannot find the object \""
            + name
            + "\" because it does not exist or you do not have permissions.");
  }

  static SqlException notTable(ObjectName name) {
    return SqlException.transaction(4909, "Cannot alter '" + name + "' because it is not a table.");
  }

  static SqlException duplicate(String column, String table) {
    return SqlException.transaction(
        2705,
        "Column names in each table must be unique. Column name '%s' in table '%s' is specified more than once."
            .formatted(column, table));
  }

  static SqlException tooMany(String column, String table, int most) {
    return SqlException.transaction(
        1702,
        "CREATE TABLE failed because column '%s' in table '%s' exceeds the maximum of %s columns."
            .formatted(column, table, most));
  }

  static SqlException onlyComputed() {
    return SqlException.transaction(
        1741, "The table must have at least one column that is not computed.");
  }

  static SqlException unknownType(int position, ObjectName name) {
    return SqlException.transaction(
        2715,
        "Column, parameter, or variable #%s: Cannot find data type %s.".formatted(position, name));
  }

  static SqlException secondIdentity(String table) {
    return SqlException.transaction(
        2744,
        "Multiple identity columns specified for table '"
            + table
            + "'. Only one identity column per table is allowed.");
  }

  static SqlException identityType(String column) {
    return SqlException.transaction(
        2749,
        "Identity column '"
            + column
            + "' must be of data type int, bigint, smallint, tinyint, or decimal or numeric with a scale of 0, unencrypted, and constrained to be nonnullable.");
  }

  static SqlException nullableIdentity(String column, String table) {
    return SqlException.transaction(
        8147,
        "Could not create IDENTITY attribute on nullable column '%s', table '%s'."
            .formatted(column, table));
  }

  static SqlException invalidSeed(String column) {
    return SqlException.transaction(
        2752, "Identity column '" + column + "' contains invalid SEED.");
  }

  static SqlException invalidIncrement(String column) {
    return SqlException.transaction(
        2753, "Identity column '" + column + "' contains invalid INCREMENT.");
  }

  static SqlException rowGuidType() {
    return SqlException.transaction(
        2761, "The ROWGUIDCOL property can only be specified on the uniqueidentifier data type.");
  }

  static SqlException computedInComputed(String column, String table) {
    return SqlException.transaction(
        1759,
        "Computed column '%s' in table '%s' is not allowed to be used in another computed-column definition."
            .formatted(column, table));
  }

  static SqlException notDeterministic(String column, String table) {
    return SqlException.transaction(
        4936,
        "Computed column '%s' in table '%s' cannot be persisted because the column is non-deterministic."
            .formatted(column, table));
  }

  static SqlException notPersisted() {
    return SqlException.transaction(
        8183,
        "Only UNIQUE or PRIMARY KEY constraints can be created on computed columns, while CHECK, FOREIGN KEY, and NOT NULL constraints require that computed columns be persisted.");
  }

  static SqlException subquery() {
    return SqlException.of(
        1046,
        15,
        Reach.SCOPE,
        "Subqueries are not allowed in this context. Only scalar expressions are allowed.");
  }

  static SqlException variable() {
    return SqlException.of(
        112, 15, Reach.SCOPE, "Variables are not allowed in the CREATE TABLE statement.");
  }

  static SqlException columnInDefault(String column) {
    return SqlException.of(
        128,
        15,
        Reach.SCOPE,
        "The name \""
            + column
            + "\" is not permitted in this context. Valid expressions are constants, constant expressions, and (in some contexts) variables. Column names are not permitted.");
  }

  static SqlException needsValue(String column, String table) {
    return SqlException.transaction(
        4901,
        "ALTER TABLE only allows columns to be added that can contain nulls, or have a DEFAULT definition specified, or the column being added is an identity or timestamp column, or alternatively if none of the previous conditions are satisfied the table must be empty to allow addition of this column. Column '%s' cannot be added to non-empty table '%s' because it does not satisfy these conditions."
            .formatted(column, table));
  }

  static SqlException noColumn(String action, String column, String table) {
    return SqlException.transaction(
        4924,
        "ALTER TABLE %s COLUMN failed because column '%s' does not exist in table '%s'."
            .formatted(action, column, table));
  }

  static SqlException lastColumn(String column, String table) {
    return SqlException.transaction(
        4923,
        "ALTER TABLE DROP COLUMN failed because '%s' is the only data column in table '%s'. A table must have at least one data column."
            .formatted(column, table));
  }

  static SqlException needed(String kind, String user, String column) {
    return SqlException.transaction(
        5074, "The %s '%s' is dependent on column '%s'.".formatted(kind, user, column));
  }

  static SqlException computed(String column) {
    return SqlException.transaction(
        4928, "Cannot alter column '" + column + "' because it is 'COMPUTED'.");
  }

  static SqlException misplacedKeyword(String keyword) {
    return SqlException.of(
        156, 15, Reach.SCOPE, "Incorrect syntax near the keyword '" + keyword + "'.");
  }

  static SqlException holdsNull(String column, String table) {
    return SqlException.statement(
        515,
        "Cannot insert the value NULL into column '%s', table '%s'; column does not allow nulls. UPDATE fails."
            .formatted(column, table));
  }

  static SqlException noObject(String table) {
    return SqlException.statement(
        2501,
        "Cannot find a table or object with the name \"" + table + "\". Check the system catalog.");
  }

  static SqlException noIdentity(String table) {
    return SqlException.statement(7997, "'" + table + "' does not contain an identity column.");
  }

  static SqlException dbccParameter(int position) {
    return SqlException.statement(
        2560, "Parameter " + position + " is incorrect for this DBCC statement.");
  }
}
