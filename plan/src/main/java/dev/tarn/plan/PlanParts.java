package dev.tarn.plan;

import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Shows each node and expression of some plans once, those of subqueries too. */
public final class PlanParts {
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Consumer<Plan> nodes;
  private final Consumer<Expr> expressions;

  public PlanParts(Consumer<Plan> nodes, Consumer<Expr> expressions) {
    this.nodes = nodes;
    this.expressions = expressions;
  }

  public void visit(Plan plan) {
    if (seen.add(plan)) {
      nodes.accept(plan);
      for (Plan input : inputs(plan)) {
        visit(input);
      }
      for (Expr expression : expressions(plan)) {
        visit(expression);
      }
    }
  }

  public void visit(Expr expression) {
    if (seen.add(expression)) {
      expressions.accept(expression);
      for (Expr operand : expression.operands()) {
        visit(operand);
      }
      if (expression instanceof Subquery subquery) {
        visit(subquery.plan());
      }
    }
  }

  /** The plans whose rows a node takes. */
  public static List<Plan> inputs(Plan plan) {
    if (plan instanceof Plan.Project project) {
      return List.of(project.input());
    }
    if (plan instanceof Plan.Extend extend) {
      return List.of(extend.input());
    }
    if (plan instanceof Plan.Filter filter) {
      return List.of(filter.input());
    }
    if (plan instanceof Plan.Limit limit) {
      return List.of(limit.input());
    }
    if (plan instanceof Relational.Aggregate groups) {
      return List.of(groups.input());
    }
    if (plan instanceof Relational.Window window) {
      return List.of(window.input());
    }
    if (plan instanceof Relational.Sort sort) {
      return List.of(sort.input());
    }
    if (plan instanceof Relational.Common common) {
      return List.of(common.input());
    }
    if (plan instanceof Relational.Join join) {
      return List.of(join.left(), join.right());
    }
    if (plan instanceof Relational.With with) {
      Plan step = with.step();
      return step == null
          ? List.of(with.definition(), with.body())
          : List.of(with.definition(), step, with.body());
    }
    return plan instanceof Plan.UnionAll union ? union.inputs() : List.of();
  }

  private static List<Expr> expressions(Plan plan) {
    if (plan instanceof Plan.Project project) {
      return values(project.assignments().stream());
    }
    if (plan instanceof Plan.Extend extend) {
      return values(extend.assignments().stream());
    }
    if (plan instanceof Plan.Filter filter) {
      return List.of(filter.condition());
    }
    if (plan instanceof Plan.Limit limit) {
      return List.of(limit.count(), limit.offset());
    }
    if (plan instanceof Plan.Values values) {
      return values.rows().stream().flatMap(List::stream).toList();
    }
    if (plan instanceof Relational.Join join) {
      return List.of(join.condition());
    }
    if (plan instanceof Relational.Aggregate groups) {
      return values(Stream.concat(groups.keys().stream(), groups.aggregates().stream()));
    }
    if (plan instanceof Relational.Window window) {
      return values(window.windows().stream());
    }
    if (plan instanceof Relational.Sort sort) {
      return sort.keys().stream().map(SortKey::value).toList();
    }
    return plan instanceof Relational.Unnest unnest ? List.of(unnest.list()) : List.of();
  }

  private static List<Expr> values(Stream<Plan.Assignment> assignments) {
    return assignments.map(Plan.Assignment::value).toList();
  }
}
