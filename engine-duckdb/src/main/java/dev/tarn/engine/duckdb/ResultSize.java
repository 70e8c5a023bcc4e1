package dev.tarn.engine.duckdb;

import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Relational;

/** Guesses from a plan's shape whether its result is small. A wrong guess costs only time. */
final class ResultSize {
  private static final long FEW_ROWS = 1_000;

  private ResultSize() {}

  static boolean isLikelySmall(Plan plan) {
    if (plan instanceof Plan.Project project) {
      return isLikelySmall(project.input());
    }
    if (plan instanceof Plan.Extend extend) {
      return isLikelySmall(extend.input());
    }
    if (plan instanceof Plan.Filter filter) {
      return looksUp(filter.condition()) || isLikelySmall(filter.input());
    }
    if (plan instanceof Relational.Sort sort) {
      return isLikelySmall(sort.input());
    }
    if (plan instanceof Relational.Common common) {
      return isLikelySmall(common.input());
    }
    if (plan instanceof Relational.With with) {
      return isLikelySmall(with.body());
    }
    if (plan instanceof Plan.Limit limit) {
      return (limit.count() instanceof Expr.Constant most
              && most.value() instanceof Long count
              && count <= FEW_ROWS)
          || isLikelySmall(limit.input());
    }
    return plan instanceof Relational.Aggregate || plan instanceof Plan.Values;
  }

  private static boolean looksUp(Expr condition) {
    if (condition instanceof Expr.And and) {
      return and.operands().stream().anyMatch(ResultSize::looksUp);
    }
    return condition instanceof Expr.Compare compare
        && compare.comparison() == Expr.Comparison.EQUAL;
  }
}
