package dev.tarn.sql.define;

import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.syntax.ObjectName;

/** SQL Server's errors about constraints. */
final class ConstraintErrors {
  private ConstraintErrors() {}

  static SqlException secondPrimaryKey(String table) {
    return SqlException.transaction(
        1779, "Table '" + table + "' already has a primary key defined on it.");
  }

  static SqlException severalPrimaryKeys(String table) {
    return SqlException.transaction(
        8110, "Cannot add multiple PRIMARY KEY constraints to table '" + table + "'.");
  }

  static SqlException nullableKey(String table) {
    return SqlException.transaction(
        8111, "Cannot define PRIMARY KEY constraint on nullable column in table '" + table + "'.");
  }

  static SqlException computedKey(String column, String table) {
    return SqlException.transaction(
        1711,
        "Cannot define PRIMARY KEY constraint on column '%s' in table '%s'. The computed column has to be persisted and not nullable."
            .formatted(column, table));
  }

  static SqlException repeatedName(String constraint) {
    return SqlException.transaction(
        8168,
        "Cannot create, drop, enable, or disable more than one constraint, column, index, or trigger named '"
            + constraint
            + "' in this context. Duplicate names are not allowed.");
  }

  static SqlException invalidDefaultColumn(String column, String table) {
    return SqlException.transaction(
        1752,
        "Column '%s' in table '%s' is invalid for creating a default constraint."
            .formatted(column, table));
  }

  static SqlException defaultOnIdentity(String table, String column) {
    return SqlException.transaction(
        1754,
        "Defaults cannot be created on columns with an IDENTITY attribute. Table '%s', column '%s'."
            .formatted(table, column));
  }

  static SqlException secondDefault() {
    return SqlException.transaction(1781, "Column already has a DEFAULT bound to it.");
  }

  static SqlException checkOfOtherColumn(String column, String table) {
    return SqlException.transaction(
        8141,
        "Column CHECK constraint for column '%s' references another column, table '%s'."
            .formatted(column, table));
  }

  static SqlException notPersisted(String column, String table, String use) {
    return SqlException.transaction(
        1764,
        "Computed Column '%s' in table '%s' is invalid for use in '%s' because it is not persisted."
            .formatted(column, table, use));
  }

  static SqlException crossDatabase(String key) {
    return SqlException.transaction(
        1763,
        "Cross-database foreign key references are not supported. Foreign key '" + key + "'.");
  }

  static SqlException referencesTemporary(String key) {
    return SqlException.transaction(
        1766,
        "Foreign key references to temporary tables are not supported. Foreign key '" + key + "'.");
  }

  static SqlException invalidTable(String key, ObjectName name) {
    return SqlException.transaction(
        1767, "Foreign key '%s' references invalid table '%s'.".formatted(key, name));
  }

  static SqlException notUserTable(String key, ObjectName name) {
    return SqlException.transaction(
        1768,
        "Foreign key '%s' references object '%s' which is not a user table.".formatted(key, name));
  }

  static SqlException invalidReferencingColumn(String key, String column, String table) {
    return SqlException.transaction(
        1769,
        "Foreign key '%s' references invalid column '%s' in referencing table '%s'."
            .formatted(key, column, table));
  }

  static SqlException invalidReferencedColumn(String key, String column, String table) {
    return SqlException.transaction(
        1770,
        "Foreign key '%s' references invalid column '%s' in referenced table '%s'."
            .formatted(key, column, table));
  }

  static SqlException noPrimaryKey(String key, String table) {
    return SqlException.transaction(
        1773,
        "Foreign key '%s' has implicit reference to object '%s' which does not have a primary key defined on it."
            .formatted(key, table));
  }

  static SqlException columnCounts(String table) {
    return SqlException.transaction(
        8139,
        "Number of referencing columns in foreign key differs from number of referenced columns, table '"
            + table
            + "'.");
  }

  static SqlException noCandidateKey(String table, String key) {
    return SqlException.transaction(
        1776,
        "There are no primary or candidate keys in the referenced table '%s' that match the referencing column list in the foreign key '%s'."
            .formatted(table, key));
  }

  static SqlException differentType(String referenced, String referencing, String key) {
    return SqlException.transaction(
        1778,
        "Column '%s' is not the same data type as referencing column '%s' in foreign key '%s'."
            .formatted(referenced, referencing, key));
  }

  static SqlException differentLength(String referenced, String referencing, String key) {
    return SqlException.transaction(
        1753,
        "Column '%s' is not the same length or scale as referencing column '%s' in foreign key '%s'. Columns participating in a foreign key relationship must be defined with the same length and scale."
            .formatted(referenced, referencing, key));
  }

  static SqlException differentCollation(String referenced, String referencing, String key) {
    return SqlException.transaction(
        1757,
        "Column '%s' is not of same collation as referencing column '%s' in foreign key '%s'."
            .formatted(referenced, referencing, key));
  }

  static SqlException setNullOnRequired(String key) {
    return SqlException.transaction(
        1761,
        "Cannot create the foreign key \""
            + key
            + "\" with the SET NULL referential action, because one or more referencing columns are not nullable.");
  }

  static SqlException setDefaultWithoutDefault(String key) {
    return SqlException.transaction(
        1762,
        "Cannot create the foreign key \""
            + key
            + "\" with the SET DEFAULT referential action, because one or more referencing not-nullable columns lack a default constraint.");
  }

  static SqlException cascadePaths(String key, String table) {
    return SqlException.transaction(
        1785,
        "Introducing FOREIGN KEY constraint '%s' on table '%s' may cause cycles or multiple cascade paths. Specify ON DELETE NO ACTION or ON UPDATE NO ACTION, or modify other FOREIGN KEY constraints."
            .formatted(key, table));
  }

  static SqlException notConstraint(String constraint) {
    return SqlException.transaction(3728, "'" + constraint + "' is not a constraint.");
  }

  static SqlException keyReferenced(String constraint, String table, String key) {
    return SqlException.transaction(
        3725,
        "The constraint '%s' is being referenced by table '%s', foreign key constraint '%s'."
            .formatted(constraint, table, key));
  }

  static SqlException tableReferenced(ObjectName name) {
    return SqlException.statement(
        3726,
        "Could not drop object '"
            + name
            + "' because it is referenced by a FOREIGN KEY constraint.");
  }

  static SqlException noConstraint(String constraint) {
    return SqlException.transaction(4917, "Constraint '" + constraint + "' does not exist.");
  }

  static SqlException cannotSwitch(String constraint) {
    return SqlException.transaction(
        11415,
        "Object '"
            + constraint
            + "' cannot be disabled or enabled. This action applies only to foreign key and check constraints.");
  }
}
