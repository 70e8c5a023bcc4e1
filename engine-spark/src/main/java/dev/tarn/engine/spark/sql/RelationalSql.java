package dev.tarn.engine.spark.sql;

import dev.tarn.engine.spark.sql.Relation.Layout;
import dev.tarn.engine.spark.sql.Relation.OrderKey;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Relational;
import dev.tarn.plan.SortKey;
import dev.tarn.plan.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes the plan nodes that combine or reorder rows. */
final class RelationalSql {
  /** A relation that a WITH names, whose columns are those of its definition. */
  private record Named(String name, Plan definition, Relation rows) {}

  private final PlanSql plans;
  private final ExprSql expressions;
  private final Rendering rendering;
  private final Map<Relational.Name, Named> named = new HashMap<>();

  RelationalSql(PlanSql plans, ExprSql expressions, Rendering rendering) {
    this.plans = plans;
    this.expressions = expressions;
    this.rendering = rendering;
  }

  Relation relation(Relational plan) {
    if (plan instanceof Relational.Join join) {
      return join.right() instanceof Relational.Unnest unnest
              && join.kind() == Relational.JoinKind.INNER
          ? plans.filter(unnest(plans.relation(join.left()), unnest), join.condition())
          : join(join);
    }
    if (plan instanceof Relational.Aggregate aggregate) {
      return new Summary(rendering, expressions, plans.relation(aggregate.input())).of(aggregate);
    }
    if (plan instanceof Relational.Window window) {
      return new Summary(rendering, expressions, plans.relation(window.input())).of(window);
    }
    if (plan instanceof Relational.Sort sort) {
      return sort(sort);
    }
    if (plan instanceof Relational.Common common) {
      return plans.relation(common.input());
    }
    if (plan instanceof Relational.Unnest unnest) {
      return unnest(Relation.unordered("SELECT TRUE"), unnest);
    }
    return plan instanceof Relational.With with ? with(with) : scan((Relational.NamedScan) plan);
  }

  private Relation join(Relational.Join join) {
    Relation left = plans.relation(join.left());
    List<Symbol> visible = join.left().outputs();
    long readBefore = expressions.uses(visible);
    Relation right = plans.dependent(() -> plans.relation(join.right()));
    boolean isLateral = expressions.uses(visible) > readBefore;
    if (isLateral) {
      rendering.noteSubquery();
    }
    return Relation.unordered(
        "SELECT * FROM %s %s JOIN %s%s ON %s"
            .formatted(
                left.from(),
                join.kind(),
                isLateral ? "LATERAL " : "",
                right.from(),
                expressions.render(join.condition())));
  }

  private Relation unnest(Relation rows, Relational.Unnest unnest) {
    String place = rendering.newName();
    String sql =
        "SELECT *, %s FROM %s LATERAL VIEW posexplode(%s) t AS %s, %s"
            .formatted(
                plans.named(place + " + 1L", unnest.ordinal()),
                rows.from(),
                expressions.render(unnest.list()),
                place,
                expressions.render(unnest.item()));
    List<OrderKey> order = new ArrayList<>(rows.order());
    order.add(OrderKey.rising(place));
    boolean isOrdered = !rows.order().isEmpty() || rows.sql().equals("SELECT TRUE");
    return isOrdered
        ? new Relation(sql, order, rows.layout()).atBest(Layout.IN_ORDER)
        : Relation.unordered(sql);
  }

  private Relation sort(Relational.Sort sort) {
    Relation rows = plans.relation(sort.input());
    List<String> items = new ArrayList<>();
    List<OrderKey> order = new ArrayList<>();
    for (SortKey key : sort.keys()) {
      String column = rendering.newName();
      items.add(expressions.comparable(key.value()) + " AS " + column);
      order.add(new OrderKey(column, key.descending(), key.nullsFirst()));
    }
    order.addAll(rows.order());
    return new Relation(rows.extend(items).sql(), order, Layout.SHUFFLED);
  }

  private Relation with(Relational.With with) {
    Relation definition = plans.query(with.definition());
    String name = rendering.newName();
    named.put(with.name(), new Named(name, with.definition(), definition));
    if (with.step() != null) {
      rendering.block("it is recursive");
    }
    Relation body = plans.query(with.body());
    return body.withSql(
            "WITH " + name + " AS " + definition.from() + " SELECT * FROM " + body.from())
        .atBest(Layout.IN_ORDER);
  }

  private Relation scan(Relational.NamedScan scan) {
    Named source = Objects.requireNonNull(named.get(scan.name()));
    List<String> items = plans.columns(source.definition(), scan.outputs());
    List<OrderKey> order = new ArrayList<>();
    for (OrderKey key : source.rows().order()) {
      String column = rendering.newName();
      items.add(key.column() + " AS " + column);
      order.add(new OrderKey(column, key.descending(), key.nullsFirst()));
    }
    return new Relation(Relation.select(items, source.name()), order, Layout.SHUFFLED);
  }
}
