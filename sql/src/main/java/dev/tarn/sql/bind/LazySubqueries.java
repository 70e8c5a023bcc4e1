package dev.tarn.sql.bind;

import static dev.tarn.plan.Type.Scalar.INT64;

import dev.tarn.plan.AggregateCall;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Operands;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Relational;
import dev.tarn.plan.ScalarFunction;
import dev.tarn.plan.Subquery;
import dev.tarn.plan.Symbol;
import dev.tarn.sql.storage.StorageErrors;
import java.util.List;

/**
 * An engine runs a subquery for every row, even in a branch of CASE that the row does not take. In
 * such a place, its having several rows must be an error only when its value is used.
 */
final class LazySubqueries {
  private LazySubqueries() {}

  static Expr in(Expr branch) {
    if (branch instanceof Subquery.Scalar scalar) {
      return hasAtMostOneRow(scalar.plan()) ? branch : checkedWhenUsed(scalar.plan());
    }
    return branch.contains(Subquery.Scalar.class::isInstance)
        ? Operands.map(branch, LazySubqueries::in)
        : branch;
  }

  private static boolean hasAtMostOneRow(Plan plan) {
    if (plan instanceof Plan.Project project) {
      return hasAtMostOneRow(project.input());
    }
    if (plan instanceof Relational.Common common) {
      return hasAtMostOneRow(common.input());
    }
    if (plan instanceof Plan.Filter filter) {
      return hasAtMostOneRow(filter.input());
    }
    return (plan instanceof Plan.Limit limit && limit.count().equals(Expr.int64(1)))
        || (plan instanceof Relational.Aggregate aggregate && aggregate.keys().isEmpty());
  }

  private static Expr checkedWhenUsed(Plan rows) {
    Symbol value = rows.outputs().get(0);
    Expr count = summary(rows, AggregateCall.of(AggregateCall.Kind.COUNT, INT64));
    ScalarFunction failure =
        ScalarFunction.of(
            "tsql.several rows",
            List.of(INT64),
            value.type(),
            unused -> {
              throw StorageErrors.severalRows();
            });
    return Expr.choose(
        new Expr.Compare(Expr.Comparison.GREATER, count, Expr.int64(1)),
        failure.asVolatile().call(Expr.int64(0)),
        summary(rows, AggregateCall.of(AggregateCall.Kind.ANY_VALUE, value.type(), value)));
  }

  private static Expr summary(Plan rows, AggregateCall aggregate) {
    GroupKeys all = new GroupKeys();
    all.aggregate(aggregate);
    return new Subquery.Scalar(all.over(rows, List.of()));
  }
}
