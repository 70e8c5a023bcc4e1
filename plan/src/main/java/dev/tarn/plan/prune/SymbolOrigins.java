package dev.tarn.plan.prune;

import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Relational;
import dev.tarn.plan.Subquery;
import dev.tarn.plan.Symbol;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which symbols each symbol of a plan is computed from. Conditions, which only choose rows, do not
 * count.
 */
public final class SymbolOrigins {
  private final Set<Plan> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Map<Symbol, List<Expr>> values = new HashMap<>();
  private final Map<Relational.Name, Plan> definitions = new HashMap<>();

  public SymbolOrigins(Plan plan) {
    visit(plan);
  }

  /** The symbol itself, and all that it is computed from at any remove. */
  public Set<Symbol> of(Symbol symbol) {
    Set<Expr> reached = Collections.newSetFromMap(new IdentityHashMap<>());
    Set<Symbol> origins = new LinkedHashSet<>();
    Deque<Expr> waiting = new ArrayDeque<>(List.of(symbol));
    while (!waiting.isEmpty()) {
      Expr next = waiting.pop();
      if (!reached.add(next)) {
        continue;
      }
      waiting.addAll(next.operands());
      if (next instanceof Symbol found) {
        origins.add(found);
        waiting.addAll(values.getOrDefault(found, List.of()));
      } else if (next instanceof Subquery subquery) {
        visit(subquery.plan());
        waiting.addAll(subquery.plan().outputs());
      }
    }
    return origins;
  }

  void visit(Plan plan) {
    if (!seen.add(plan)) {
      return;
    }
    if (plan instanceof Plan.Filter filter) {
      visit(filter.input());
    } else if (plan instanceof Plan.Limit limit) {
      visit(limit.input());
    } else if (plan instanceof Plan.Project project) {
      visit(project.input(), project.assignments());
    } else if (plan instanceof Plan.Extend extend) {
      visit(extend.input(), extend.assignments());
    } else if (plan instanceof Plan.UnionAll union) {
      union.inputs().forEach(input -> byPosition(union.outputs(), input));
    } else if (plan instanceof Relational.Join join) {
      visit(join.left());
      visit(join.right());
    } else if (plan instanceof Relational.Aggregate aggregate) {
      visit(aggregate.input(), aggregate.keys());
      visit(aggregate.input(), aggregate.aggregates());
    } else if (plan instanceof Relational.Window window) {
      visit(window.input(), window.windows());
    } else if (plan instanceof Relational.Sort sort) {
      visit(sort.input());
    } else if (plan instanceof Relational.Common common) {
      visit(common.input());
    } else if (plan instanceof Relational.Unnest unnest) {
      define(unnest.item(), unnest.list());
    } else if (plan instanceof Relational.With with) {
      definitions.put(with.name(), with.definition());
      visit(with.body());
    } else if (plan instanceof Relational.NamedScan scan && definitions.containsKey(scan.name())) {
      byPosition(scan.outputs(), definitions.get(scan.name()));
    }
  }

  private void visit(Plan input, List<Plan.Assignment> assignments) {
    visit(input);
    assignments.forEach(assignment -> define(assignment.symbol(), assignment.value()));
  }

  private void byPosition(List<Symbol> outputs, Plan input) {
    visit(input);
    List<Symbol> given = input.outputs();
    for (int i = 0; i < outputs.size(); i++) {
      define(outputs.get(i), given.get(i));
    }
  }

  private void define(Symbol symbol, Expr value) {
    values.computeIfAbsent(symbol, unused -> new ArrayList<>()).add(value);
  }
}
