package dev.tarn.sql.define;

import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.error.SqlException.Reach;
import dev.tarn.sql.syntax.ObjectName;

/** SQL Server's errors about databases, schemas and the names of objects. */
final class ObjectErrors {
  private ObjectErrors() {}

  static SqlException exists(String object) {
    return SqlException.transaction(
        2714, "There is already an object named '" + object + "' in the database.");
  }

  static SqlException typeExists(ObjectName name) {
    return SqlException.transaction(
        219, "The type '" + name + "' already exists, or you do not have permission to create it.");
  }

  static SqlException noDatabase(String database) {
    return SqlException.transaction(2702, "Database '" + database + "' does not exist.");
  }

  static SqlException noSchema(String schema) {
    return SqlException.transaction(
        2760,
        "The specified schema name \""
            + schema
            + "\" either does not exist or you do not have permission to use it.");
  }

  static SqlException databasePrefix(String statement) {
    return SqlException.of(
        166,
        15,
        Reach.SCOPE,
        "'"
            + statement
            + "' does not allow specifying the database name as a prefix to the object name.");
  }

  static SqlException cannotDrop(String kind, String object) {
    return SqlException.of(
        3701,
        11,
        Reach.STATEMENT,
        "Cannot drop the %s '%s', because it does not exist or you do not have permission."
            .formatted(kind, object));
  }

  static SqlException cannotDropType(ObjectName name) {
    return SqlException.statement(
        218,
        "Could not find the type '"
            + name
            + "'. Either it does not exist or you do not have the necessary permission.");
  }

  static SqlException wrongDrop(String written, ObjectName name, String kind, String proper) {
    return SqlException.statement(
        3705,
        "Cannot use DROP %s with '%s' because '%s' is a %s. Use DROP %s."
            .formatted(written, name, name, kind, proper));
  }

  static SqlException referenced(String action, String object, String user) {
    return SqlException.transaction(
        3729,
        "Cannot %s '%s' because it is being referenced by object '%s'."
            .formatted(action, object, user));
  }

  static SqlException typeInUse(ObjectName name, String user) {
    return SqlException.statement(
        3732,
        "Cannot drop type '%s' because it is being referenced by object '%s'. There may be other objects that reference this type."
            .formatted(name, user));
  }

  static SqlException systemSchema(String schema) {
    return SqlException.statement(15150, "Cannot drop the schema '" + schema + "'.");
  }

  static SqlException nameTaken(String kind, String object) {
    return SqlException.statement(
        15530, "The %s with name \"%s\" already exists.".formatted(kind, object));
  }

  static SqlException transferOfBoundObject() {
    return SqlException.statement(15348, "Cannot transfer a schemabound object.");
  }

  static SqlException transferOfTemporary() {
    return SqlException.statement(33144, "Cannot change the schema of a temporary object.");
  }

  static SqlException systemDatabase(String database) {
    return SqlException.statement(
        3708, "Cannot drop the database '" + database + "' because it is a system database.");
  }

  static SqlException databaseInUse(String database) {
    return SqlException.statement(
        3702, "Cannot drop database \"" + database + "\" because it is currently in use.");
  }

  static SqlException cannotAlterDatabase(String database) {
    return SqlException.of(
        5011,
        14,
        Reach.STATEMENT,
        "User does not have permission to alter database '"
            + database
            + "', the database does not exist, or the database is not in a state that allows access checks.");
  }

  static SqlException inTransaction(String statement) {
    return SqlException.statement(
        226, "" + statement + " statement not allowed within multi-statement transaction.");
  }

  static SqlException dropInTransaction() {
    return SqlException.statement(
        574, "DROP DATABASE statement cannot be used inside a user transaction.");
  }

  static SqlException collationInUse(String object) {
    return SqlException.statement(
        5075,
        "The object '"
            + object
            + "' is dependent on database collation. The database collation cannot be changed if a schema-bound object depends on it. Remove the dependencies on the database collation and then retry the operation.");
  }

  static SqlException notBaseType(ObjectName name) {
    return SqlException.transaction(
        222, "The base type \"" + name + "\" is not a valid base type for the alias data type.");
  }
}
