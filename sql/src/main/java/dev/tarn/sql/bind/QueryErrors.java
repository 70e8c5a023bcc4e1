package dev.tarn.sql.bind;

import static dev.tarn.sql.bind.BindErrors.syntax;

import dev.tarn.sql.error.SqlException;

/** SQL Server's errors for clauses that do not fit together. */
public final class QueryErrors {
  private QueryErrors() {}

  static SqlException ungrouped(String column, Clause clause) {
    boolean ordering = clause == Clause.ORDER_BY;
    boolean having = clause == Clause.HAVING;
    return SqlException.compile(
        ordering ? 8127 : having ? 8121 : 8120,
        ("Column %s is invalid in the %s because it is not contained in either an aggregate"
                + " function or the GROUP BY clause.")
            .formatted(
                ordering ? '"' + column + '"' : "'" + column + "'",
                ordering ? "ORDER BY clause" : having ? "HAVING clause" : "select list"));
  }

  static SqlException misplacedAggregate(Clause clause) {
    return switch (clause) {
      case AGGREGATE_ARGUMENT ->
          syntax(
              130,
              "Cannot perform an aggregate function on an expression containing an aggregate or a"
                  + " subquery.");
      case GROUP_BY ->
          syntax(
              144,
              "Cannot use an aggregate or a subquery in an expression used for the group by list of"
                  + " a GROUP BY clause.");
      case SET ->
          syntax(157, "An aggregate may not appear in the set list of an UPDATE statement.");
      case ON -> syntax(1015, "An aggregate cannot appear in an ON clause.");
      case SELECT, WHERE, HAVING, ORDER_BY, WINDOW_ARGUMENT, OTHER ->
          syntax(
              147,
              "An aggregate may not appear in the WHERE clause unless it is in a subquery contained"
                  + " in a HAVING clause or a select list, and the column being aggregated is an"
                  + " outer reference.");
    };
  }

  static SqlException constantGroupKey() {
    return syntax(
        164,
        "Each GROUP BY expression must contain at least one column that is not an outer reference.");
  }

  static SqlException notAGroupKey(int position, String function) {
    return SqlException.compile(
        8161,
        "Argument %d of the %s function does not match any of the expressions in the GROUP BY clause."
            .formatted(position, function));
  }

  static SqlException tooManyGroupingSets(int limit) {
    return SqlException.compile(
        10703, "Too many grouping sets. The maximum number is " + limit + ".");
  }

  static SqlException misplacedWindow(Clause clause) {
    return clause == Clause.AGGREGATE_ARGUMENT || clause == Clause.WINDOW_ARGUMENT
        ? syntax(
            4109,
            "Windowed functions cannot be used in the context of another windowed function or"
                + " aggregate.")
        : syntax(4108, "Windowed functions can only appear in the SELECT or ORDER BY clauses.");
  }

  static SqlException unknownWindow(String name) {
    return syntax(5362, "Window '" + name + "' is undefined.");
  }

  static SqlException cyclicWindow() {
    return syntax(5365, "Cyclic window references are not permitted.");
  }

  static SqlException windowRedefined() {
    return syntax(
        4123, "Window element in OVER clause can not also be specified in WINDOW clause.");
  }

  static SqlException constantWindowOrder(boolean integer) {
    return SqlException.compile(
        integer ? 5308 : 5309,
        "Windowed functions, aggregates and NEXT VALUE FOR functions do not support %s as ORDER BY"
                .formatted(integer ? "integer indices" : "constants")
            + " clause expressions.");
  }

  static SqlException rangeWithOffset() {
    return SqlException.compile(
        4194, "RANGE is only supported with UNBOUNDED and CURRENT ROW window frame delimiters.");
  }

  static SqlException backwardFrame() {
    return SqlException.compile(4193, "A window frame cannot end before it starts.");
  }

  static SqlException frameWithoutOrder() {
    return syntax(10756, "Window frame with ROWS or RANGE must have an ORDER BY clause.");
  }

  static SqlException severalSubqueryColumns() {
    return SqlException.compile(
        116,
        "Only one expression can be specified in the select list when the subquery is not"
            + " introduced with EXISTS.");
  }

  static SqlException orderInNestedQuery() {
    return syntax(
        1033,
        "The ORDER BY clause is invalid in views, inline functions, derived tables, subqueries, and"
            + " common table expressions, unless TOP, OFFSET or FOR XML is also specified.");
  }

  static SqlException unevenSetOperands() {
    return SqlException.compile(
        205,
        "All queries combined using a UNION, INTERSECT or EXCEPT operator must have an equal number"
            + " of expressions in their target lists.");
  }

  public static SqlException unevenRows() {
    return SqlException.compile(
        10709, "The number of columns for each row in a table value constructor must be the same.");
  }

  static SqlException orderNotInSetOperation() {
    return SqlException.compile(
        104,
        "ORDER BY items must appear in the select list if the statement contains a UNION, INTERSECT"
            + " or EXCEPT operator.");
  }

  static SqlException orderNotInDistinct() {
    return syntax(
        145, "ORDER BY items must appear in the select list if SELECT DISTINCT is specified.");
  }

  static SqlException orderPositionOutOfRange(String position) {
    return SqlException.compile(
        108,
        "The ORDER BY position number %s is out of range of the number of items in the select list."
            .formatted(position));
  }

  static SqlException constantOrder(int position) {
    return SqlException.compile(
        408,
        "A constant expression was encountered in the ORDER BY list, position " + position + ".");
  }

  static SqlException variableOrder(int position) {
    return syntax(
        1008,
        "The SELECT item identified by the ORDER BY number %d contains a variable as part of the"
                .formatted(position)
            + " expression identifying a column position.");
  }

  static SqlException tiesWithoutOrder() {
    return syntax(
        1062, "The TOP N WITH TIES clause is not allowed without a corresponding ORDER BY clause.");
  }

  static SqlException topWithOffset() {
    return syntax(10741, "A TOP can not be used in the same query or sub-query as a OFFSET.");
  }

  static SqlException countNotInteger() {
    return syntax(
        1060,
        "The number of rows provided for a TOP or FETCH clauses row count parameter must be an"
            + " integer.");
  }

  static SqlException invalidCount() {
    return syntax(1014, "A TOP or FETCH clause contains an invalid value.");
  }

  static SqlException negativeTop() {
    return syntax(127, "A TOP N or FETCH rowcount value may not be negative.");
  }

  static SqlException invalidPercent() {
    return syntax(1031, "Percent values must be between 0 and 100.");
  }

  static SqlException negativeOffset() {
    return syntax(10742, "The offset specified in a OFFSET clause may not be negative.");
  }

  static SqlException offsetNotInteger() {
    return syntax(10743, "The number of rows provided for a OFFSET clause must be an integer.");
  }

  static SqlException fetchNotPositive() {
    return syntax(
        10744, "The number of rows provided for a FETCH clause must be greater then zero.");
  }

  static SqlException onlyNullResults() {
    return SqlException.compile(
        8133,
        "At least one of the result expressions in a CASE specification must be an expression other"
            + " than the NULL constant.");
  }

  public static SqlException misplaced(String word) {
    return syntax(102, "Incorrect syntax near '" + word + "'.");
  }

  static SqlException misplacedIdentity() {
    return syntax(
        177,
        "The IDENTITY function can only be used when the SELECT statement has an INTO clause.");
  }

  static SqlException misplacedSequence(Clause clause) {
    return clause == Clause.OTHER || clause == Clause.SELECT
        ? syntax(
            11719,
            "NEXT VALUE FOR function is not allowed in check constraints, default objects, computed"
                + " columns, views, user-defined functions, sub-queries, common table expressions,"
                + " derived tables or return statements.")
        : syntax(
            11720,
            "NEXT VALUE FOR function is not allowed in the TOP, OVER, OUTPUT, ON, WHERE, GROUP BY,"
                + " HAVING, or ORDER BY clauses.");
  }

  static SqlException unpivotTypeConflict(String column) {
    return SqlException.compile(
        8167,
        "The type of column \"%s\" conflicts with the type of other columns specified in the UNPIVOT"
                .formatted(column)
            + " list.");
  }

  static SqlException pivotNameConflict(String column, String operator) {
    return SqlException.compile(
        265,
        "The column name \"%s\" specified in the %s operator conflicts with the existing column name"
                .formatted(column, operator)
            + " in the %s argument.".formatted(operator));
  }

  static SqlException assignmentNotAllowed() {
    return syntax(
        10734,
        "Variable assignment is not allowed in a statement containing a top level UNION, INTERSECT or EXCEPT operator, or a FOR clause.");
  }
}
