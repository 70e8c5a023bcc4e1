package dev.tarn.plan.prune;

import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.PlanParts;
import dev.tarn.plan.Relational;
import dev.tarn.plan.Subquery;
import dev.tarn.plan.Symbol;
import java.util.HashSet;
import java.util.Set;

/** The symbols that some queries read or give, by which a scan can leave out its other columns. */
final class ReadSymbols {
  private final Set<Symbol> read = new HashSet<>();
  private final PlanParts parts = new PlanParts(this::noteNode, this::noteExpression);

  void add(Plan query) {
    read.addAll(query.outputs());
    parts.visit(query);
  }

  /** The plan, without those of its last assignments that no query reads. */
  Plan narrowed(Plan plan) {
    return plan instanceof Plan.Project project
        ? project
            .input()
            .project(project.assignments().stream().filter(it -> isRead(it.symbol())).toList())
        : plan;
  }

  boolean isRead(Symbol symbol) {
    return read.contains(symbol);
  }

  // These take their inputs' columns by position.
  private void noteNode(Plan plan) {
    if (plan instanceof Plan.UnionAll || plan instanceof Relational.With) {
      PlanParts.inputs(plan).forEach(input -> read.addAll(input.outputs()));
    }
  }

  private void noteExpression(Expr expression) {
    if (expression instanceof Symbol symbol) {
      read.add(symbol);
    } else if (expression instanceof Subquery subquery) {
      read.addAll(subquery.plan().outputs());
    }
  }
}
