package dev.tarn.engine.duckdb;

import static dev.tarn.engine.duckdb.SqlText.commas;

import dev.tarn.plan.Plan;
import dev.tarn.plan.Relational;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.prune.SharedReads;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the plan nodes that combine or reorder rows. */
final class RelationalSql {
  private final PlanRenderer plans;
  private final Map<Relational.Name, String> names = new HashMap<>();
  private final List<String> sharedDefinitions = new ArrayList<>();
  private @Nullable SharedReads shared;

  RelationalSql(PlanRenderer plans) {
    this.plans = plans;
  }

  Select select(Relational plan) {
    if (plan instanceof Relational.Join join
        && join.right() instanceof Relational.Unnest unnest
        && join.kind() == Relational.JoinKind.INNER) {
      return unnestBeside(join.left(), unnest).where(plans.expression(join.condition()));
    }
    if (plan instanceof Relational.Join join) {
      return new Select(
          plans.select(join.left()).asJoinSide(true)
              + " "
              + join.kind()
              + " JOIN "
              + plans.select(join.right()).asJoinSide(false)
              + " ON "
              + plans.expression(join.condition()),
          true);
    }
    if (plan instanceof Relational.Aggregate aggregate) {
      return aggregate(aggregate);
    }
    if (plan instanceof Relational.Window window) {
      return plans
          .select(window.input())
          .summarize("*, " + commas(window.windows(), plans::assignment), "");
    }
    if (plan instanceof Relational.Sort sort) {
      return plans.select(sort.input()).orderBy(AggregateSql.order(sort.keys(), plans::expression));
    }
    if (plan instanceof Relational.Unnest unnest) {
      return plans.renamed(
          "unnest(" + plans.expression(unnest.list()) + ") WITH ORDINALITY", unnest.outputs());
    }
    if (plan instanceof Relational.With with) {
      return with(with);
    }
    if (plan instanceof Relational.Common common) {
      return common(common);
    }
    Relational.NamedScan scan = (Relational.NamedScan) plan;
    return plans.renamed(name(scan.name()), scan.outputs());
  }

  // Unlike a lateral join, this streams, and keeps the order of rows and items.
  private Select unnestBeside(Plan rows, Relational.Unnest unnest) {
    return plans
        .select(rows)
        .summarize(
            "*, unnest(%1$s) AS %2$s, generate_subscripts(%1$s, 1) AS %3$s"
                .formatted(
                    plans.expression(unnest.list()),
                    plans.expression(unnest.item()),
                    plans.expression(unnest.ordinal())),
            "");
  }

  // Keys are grouped by their place in the select list, as a constant key could not be otherwise.
  private Select aggregate(Relational.Aggregate aggregate) {
    List<Symbol> keys = aggregate.keys().stream().map(Plan.Assignment::symbol).toList();
    List<List<Symbol>> sets = aggregate.groupingSets();
    String groups =
        sets.isEmpty()
            ? places(keys, keys)
            : "GROUPING SETS (" + commas(sets, set -> "(" + places(set, keys) + ")") + ")";
    List<Plan.Assignment> items = new ArrayList<>(aggregate.keys());
    items.addAll(aggregate.aggregates());
    return plans
        .select(aggregate.input())
        .summarize(
            items.isEmpty() ? "count(*)" : commas(items, plans::assignment),
            " GROUP BY " + (groups.isEmpty() ? "()" : groups));
  }

  private static String places(List<Symbol> set, List<Symbol> keys) {
    return commas(set, key -> Integer.toString(keys.indexOf(key) + 1));
  }

  private Select with(Relational.With with) {
    String definition = "(" + plans.query(with.definition()) + ")";
    Plan step = with.step();
    String named =
        step == null
            ? name(with.name()) + " AS MATERIALIZED " + definition
            : "RECURSIVE "
                + name(with.name())
                + " AS ("
                + definition
                + " UNION ALL ("
                + plans.query(step)
                + "))";
    return Select.over("WITH " + named + " " + plans.query(with.body()));
  }

  private Select common(Relational.Common reader) {
    if (shared == null || !shared.includes(reader)) {
      return plans.select(reader.input());
    }
    if (!names.containsKey(reader.name())) {
      String definition = plans.query(reader.input());
      sharedDefinitions.add(name(reader.name()) + " AS (" + definition + ")");
    }
    return plans.renamed(name(reader.name()), reader.outputs());
  }

  /** Whether this is the outermost query, which decides what its parts share. */
  boolean enter(Plan query) {
    if (shared != null) {
      return false;
    }
    shared = new SharedReads(query);
    return true;
  }

  String withShared(String outermost) {
    return sharedDefinitions.isEmpty()
        ? outermost
        : "WITH " + String.join(", ", sharedDefinitions) + " " + outermost;
  }

  private String name(Relational.Name name) {
    return names.computeIfAbsent(name, unused -> "w" + names.size());
  }
}
