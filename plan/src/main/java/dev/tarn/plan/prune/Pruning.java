package dev.tarn.plan.prune;

import dev.tarn.plan.Plan;
import dev.tarn.plan.Relational;
import dev.tarn.plan.Relational.JoinKind;
import java.util.function.BiConsumer;

/** Carries the conditions of filters and joins down to the scans that can use them. */
final class Pruning {
  private Pruning() {}

  /**
   * Reports each prunable scan with the conditions on its rows. The inputs of unions, the parts of
   * a {@code With} and subqueries are queries of their own, and are not entered.
   */
  static void find(Plan plan, BiConsumer<Plan.PrunableScan, RowConditions> found) {
    descend(plan, RowConditions.NONE, found);
  }

  /** The same for the plan that a prunable scan has chosen, under that scan's conditions. */
  static void descend(
      Plan plan, RowConditions above, BiConsumer<Plan.PrunableScan, RowConditions> found) {
    if (plan instanceof Plan.PrunableScan scan) {
      found.accept(scan, above);
    } else if (plan instanceof Plan.Filter filter) {
      descend(filter.input(), above.and(filter.condition()), found);
    } else if (plan instanceof Plan.Project project) {
      descend(project.input(), above.through(project.assignments()), found);
    } else if (plan instanceof Plan.Extend extend) {
      descend(extend.input(), above.through(extend.assignments()), found);
    } else if (plan instanceof Relational.Sort sort) {
      descend(sort.input(), above, found);
    } else if (plan instanceof Relational.Common common) {
      descend(common.input(), above, found);
    } else if (plan instanceof Relational.Join join) {
      descend(join.left(), forSide(join, JoinKind.LEFT, above), found);
      descend(join.right(), forSide(join, JoinKind.RIGHT, above), found);
    } else if (plan instanceof Plan.Limit limit) {
      find(limit.input(), found);
    } else if (plan instanceof Relational.Aggregate aggregate) {
      find(aggregate.input(), found);
    } else if (plan instanceof Relational.Window window) {
      find(window.input(), found);
    }
  }

  // Dropping rows from the side that an outer join pads would put nulls in their place.
  private static RowConditions forSide(Relational.Join join, JoinKind side, RowConditions above) {
    if (join.kind() == JoinKind.INNER) {
      return above.and(join.condition());
    }
    if (join.kind() == JoinKind.FULL) {
      return RowConditions.NONE;
    }
    return join.kind() == side ? above : RowConditions.NONE.and(join.condition());
  }
}
