package dev.tarn.plan.prune;

import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Relational;
import dev.tarn.plan.Subquery;
import dev.tarn.plan.Symbol;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** The symbols that some queries read or give, by which a scan can leave out its other columns. */
final class ReadSymbols {
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private boolean isComplete = true;

  void add(Plan query) {
    seen.addAll(query.outputs());
    visit(query);
  }

  /** The plan, without those of its last assignments that no query reads. */
  Plan narrowed(Plan plan) {
    return isComplete && plan instanceof Plan.Project project
        ? project
            .input()
            .project(project.assignments().stream().filter(it -> isRead(it.symbol())).toList())
        : plan;
  }

  private boolean isRead(Symbol symbol) {
    return seen.contains(symbol);
  }

  private void visit(Plan plan) {
    if (!seen.add(plan)) {
      return;
    }
    if (plan instanceof Plan.Filter filter) {
      visit(filter.input());
      visit(filter.condition());
    } else if (plan instanceof Plan.Project project) {
      visit(project.input(), project.assignments());
    } else if (plan instanceof Plan.Limit limit) {
      visit(limit.input());
    } else if (plan instanceof Plan.UnionAll union) {
      union.inputs().forEach(this::add);
    } else if (plan instanceof Plan.Values values) {
      values.rows().forEach(row -> row.forEach(this::visit));
    } else if (plan instanceof Relational relational) {
      visitRelational(relational);
    } else if (!(plan instanceof Plan.PrunableScan
        || plan instanceof Plan.TableScan
        || plan instanceof Plan.FileScan
        || plan instanceof Plan.JavaScan)) {
      isComplete = false;
    }
  }

  private void visitRelational(Relational plan) {
    if (plan instanceof Relational.Join join) {
      visit(join.left());
      visit(join.right());
      visit(join.condition());
    } else if (plan instanceof Relational.Aggregate aggregate) {
      visit(aggregate.input(), aggregate.keys());
      visit(aggregate.input(), aggregate.aggregates());
    } else if (plan instanceof Relational.Window window) {
      visit(window.input(), window.windows());
    } else if (plan instanceof Relational.Sort sort) {
      visit(sort.input());
      sort.keys().forEach(key -> visit(key.value()));
    } else if (plan instanceof Relational.Unnest unnest) {
      visit(unnest.list());
    } else if (plan instanceof Relational.With with) {
      add(with.definition());
      if (with.step() != null) {
        add(with.step());
      }
      add(with.body());
    } else if (!(plan instanceof Relational.NamedScan)) {
      isComplete = false;
    }
  }

  private void visit(Plan input, List<Plan.Assignment> assignments) {
    visit(input);
    assignments.forEach(assignment -> visit(assignment.value()));
  }

  private void visit(Expr expression) {
    if (seen.add(expression)) {
      expression.operands().forEach(this::visit);
      if (expression instanceof Subquery subquery) {
        add(subquery.plan());
      }
    }
  }
}
