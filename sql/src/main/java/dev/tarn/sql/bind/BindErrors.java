package dev.tarn.sql.bind;

import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.syntax.ObjectName;
import java.util.List;

/** SQL Server's errors for names that cannot be resolved. */
public final class BindErrors {
  private BindErrors() {}

  public static SqlException invalidObject(ObjectName name) {
    return SqlException.compile(208, "Invalid object name '" + name + "'.");
  }

  public static SqlException invalidColumn(String name) {
    return SqlException.compile(207, "Invalid column name '" + name + "'.");
  }

  public static SqlException undeclaredVariable(String name) {
    return syntax(137, "Must declare the scalar variable \"" + name + "\".").withState(2);
  }

  public static SqlException undeclaredTableVariable(String name) {
    return syntax(1087, "Must declare the table variable \"" + name + "\".").withState(2);
  }

  static SqlException syntax(int number, String message) {
    return SqlException.of(number, 15, SqlException.Reach.SCOPE, message);
  }

  static SqlException ambiguousColumn(String name) {
    return SqlException.compile(209, "Ambiguous column name '" + name + "'.");
  }

  public static SqlException unboundIdentifier(List<String> parts) {
    return SqlException.compile(
        4104, "The multi-part identifier \"" + String.join(".", parts) + "\" could not be bound.");
  }

  static SqlException unknownPrefix(List<String> parts) {
    return syntax(
        107,
        "The column prefix '%s' does not match with a table name or alias name used in the query."
            .formatted(String.join(".", parts)));
  }

  static SqlException starWithoutTable() {
    return SqlException.compile(263, "Must specify table to select from.");
  }

  static SqlException repeatedAlias(String alias) {
    return SqlException.compile(
        1011, "The correlation name '" + alias + "' is specified multiple times in a FROM clause.");
  }

  static SqlException sameExposedNames(ObjectName one, ObjectName other) {
    return SqlException.compile(
        1013,
        ("The objects \"%s\" and \"%s\" in the FROM clause have the same exposed names. Use"
                + " correlation names to distinguish them.")
            .formatted(one, other));
  }

  static SqlException unnamedColumn(int position, String owner) {
    return SqlException.compile(
            8155, "No column name was specified for column " + position + " of '" + owner + "'.")
        .withState(2);
  }

  static SqlException repeatedColumn(String column, String owner) {
    return SqlException.compile(
        8156, "The column '" + column + "' was specified multiple times for '" + owner + "'.");
  }

  public static SqlException columnListMismatch(String owner, boolean tooFewNames) {
    return SqlException.compile(
        tooFewNames ? 8158 : 8159,
        "'%s' has %s columns than were specified in the column list."
            .formatted(owner, tooFewNames ? "more" : "fewer"));
  }

  static SqlException repeatedCommonTable(String name) {
    return SqlException.compile(
        239, "Duplicate common table expression name '" + name + "' was specified.");
  }

  static SqlException brokenSynonym(ObjectName name) {
    return SqlException.compile(5313, "Synonym '" + name + "' refers to an invalid object.");
  }

  static SqlException unknownType(ObjectName name) {
    return SqlException.compile(243, "Type " + name + " is not a defined system type.");
  }

  static SqlException unknownFunction(String name) {
    return syntax(195, "'" + name + "' is not a recognized built-in function name.").withState(10);
  }

  static SqlException unknownUserFunction(ObjectName name) {
    return SqlException.compile(
        4121,
        ("Cannot find either column \"%s\" or the user-defined function or aggregate \"%s\", or the"
                + " name is ambiguous.")
            .formatted(name.schema(), name));
  }

  static SqlException argumentsMissing(ObjectName function) {
    return SqlException.compile(
        216, "Parameters were not supplied for the function '" + function + "'.");
  }

  static SqlException notAFunction(ObjectName name) {
    return SqlException.compile(
        215, "Parameters supplied for object '" + name + "' which is not a function.");
  }

  static SqlException tooFewArguments(ObjectName function) {
    return SqlException.compile(
        313,
        "An insufficient number of arguments were supplied for the procedure or function "
            + function
            + ".");
  }

  static SqlException tooManyArguments(ObjectName function) {
    return SqlException.compile(
        8144, "Procedure or function " + function + " has too many arguments specified.");
  }

  static SqlException notASequence(ObjectName name) {
    return SqlException.compile(11726, "Object '" + name + "' is not a sequence object.");
  }

  static SqlException notVersioned(ObjectName table) {
    return SqlException.compile(
        13544,
        ("Temporal FOR SYSTEM_TIME clause can only be used with system-versioned tables. '%s' is"
                + " not a system-versioned table.")
            .formatted(table));
  }

  static SqlException invalidMaxRecursion(String value, int most) {
    return syntax(
        310,
        "The value %s specified for the MAXRECURSION option exceeds the allowed maximum of %d."
            .formatted(value, most));
  }

  public static SqlException nestedTooDeeply(int limit) {
    return SqlException.of(
        217,
        16,
        SqlException.Reach.TRANSACTION,
        "Maximum stored procedure, function, trigger, or view nesting level exceeded (limit %d)."
            .formatted(limit));
  }

  static SqlException tooManyExpansions(int limit) {
    return SqlException.compile(
            8623,
            "The query is too complex: it expands more than %d views, functions and common tables."
                .formatted(limit))
        .withRemedy("Store a part of it in a temporary table.");
  }

  static SqlException chainTooLong(String links, int limit) {
    return SqlException.of(
            8631,
            17,
            SqlException.Reach.SCOPE,
            "The query is too deep: it chains more than %d %s.".formatted(limit, links))
        .withRemedy("Split it into simpler queries.");
  }

  public static SqlException outOfStack() {
    return SqlException.of(
            8631, 17, SqlException.Reach.TRANSACTION, "The query is nested too deeply.")
        .withRemedy("Split it into simpler queries.");
  }
}
