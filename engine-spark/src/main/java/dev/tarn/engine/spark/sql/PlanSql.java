package dev.tarn.engine.spark.sql;

import dev.tarn.engine.spark.sql.Relation.Layout;
import dev.tarn.engine.spark.sql.Relation.OrderKey;
import dev.tarn.plan.Builtin;
import dev.tarn.plan.Column;
import dev.tarn.plan.Evaluator;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Nested;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Relational;
import dev.tarn.plan.Subquery;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.Type;
import dev.tarn.plan.prune.ScanChoices;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Writes the plans of one statement as Spark SQL. */
final class PlanSql {
  private final Rendering rendering;
  private final ExprSql expressions;
  private final RelationalSql relations;
  private final ScanChoices choices = new ScanChoices();
  private int enclosingRows;

  PlanSql(Rendering rendering) {
    this.rendering = rendering;
    this.expressions = new ExprSql(rendering, plan -> dependent(() -> query(plan)).from());
    this.relations = new RelationalSql(this, expressions, rendering);
  }

  String statement(Plan plan, boolean ordered) {
    Relation rows = query(plan);
    List<String> items = new ArrayList<>();
    for (Symbol output : plan.outputs()) {
      items.add(ExprSql.cast(expressions.render(output), output.type()) + " AS o" + items.size());
    }
    return Relation.select(items.isEmpty() ? List.of("TRUE AS o0") : items, rows.from())
        + (ordered && rows.needsSorting() ? Relation.orderBy(rows.order()) : "");
  }

  /** For a plan that is a query of its own, as pruning sees it. */
  Relation query(Plan plan) {
    choices.enter(plan);
    return relation(plan);
  }

  /** Renders what may read the columns of a row around it. */
  Relation dependent(Supplier<Relation> work) {
    enclosingRows++;
    Relation rows = work.get();
    enclosingRows--;
    return rows;
  }

  Relation relation(Plan plan) {
    if (plan instanceof Relational relational) {
      return relations.relation(relational);
    }
    if (plan instanceof Plan.Project project) {
      return input(project.input(), project.assignments()).project(items(project.assignments()));
    }
    if (plan instanceof Plan.Extend extend) {
      return input(extend.input(), extend.assignments()).extend(items(extend.assignments()));
    }
    if (plan instanceof Plan.Filter filter) {
      return filter(relation(filter.input()), filter.condition());
    }
    if (plan instanceof Plan.Limit limit) {
      return limit(limit);
    }
    if (plan instanceof Plan.UnionAll union) {
      return union(union);
    }
    if (plan instanceof Plan.Values values) {
      return values(values);
    }
    return plan instanceof Plan.PrunableScan scan ? relation(choices.planFor(scan)) : scan(plan);
  }

  private Relation input(Plan plan, List<Plan.Assignment> assignments) {
    Relation rows = relation(plan);
    return assignments.stream().anyMatch(it -> joins(it.value()))
        ? rows.atBest(Layout.SHUFFLED)
        : rows;
  }

  // Spark makes a join of a subquery.
  private static boolean joins(Expr expression) {
    return expression.contains(Subquery.class::isInstance);
  }

  Relation filter(Relation rows, Expr condition) {
    return rows.withSql("SELECT * FROM " + rows.from() + " WHERE " + expressions.filter(condition))
        .atBest(joins(condition) ? Layout.SHUFFLED : Layout.IN_ORDER);
  }

  List<String> items(List<Plan.Assignment> assignments) {
    List<String> items = new ArrayList<>();
    assignments.forEach(it -> items.add(named(expressions.render(it.value()), it.symbol())));
    return items;
  }

  String named(String value, Symbol symbol) {
    return value + " AS " + expressions.render(symbol);
  }

  private Relation scan(Plan input) {
    List<String> items = new ArrayList<>();
    for (Symbol output : input.outputs()) {
      items.add(named(ExprSql.cast("v" + items.size(), output.type()), output));
    }
    String file = rendering.newName();
    String place = rendering.newName();
    items.addAll(List.of("file AS " + file, "place AS " + place));
    return new Relation(
        Relation.select(items, rendering.scan(input)),
        List.of(OrderKey.rising(file), OrderKey.rising(place)),
        Layout.AS_SCANNED);
  }

  private Relation limit(Plan.Limit limit) {
    int firstInput = rendering.inputs().size();
    Relation rows = relation(limit.input());
    if (rows.layout() == Layout.AS_SCANNED && enclosingRows == 0) {
      // The embedded engine stops at the last row wanted, where Spark would read all to order them.
      rendering.forgetInputsFrom(firstInput);
      return scan(limit);
    }
    String sql = "SELECT * FROM " + rows.from() + Relation.orderBy(rows.order());
    long count =
        rendering.known(limit.count(), "a count of rows") instanceof Long given
            ? given
            : Long.MAX_VALUE;
    long offset = rendering.known(limit.offset(), "an offset") instanceof Long given ? given : 0;
    if (count != Long.MAX_VALUE) {
      sql += " LIMIT " + count;
    }
    if (Math.max(offset, count == Long.MAX_VALUE ? 0 : count + offset) > Integer.MAX_VALUE) {
      rendering.block("it limits rows at a number above " + Integer.MAX_VALUE);
    }
    return rows.withSql(sql + (offset == 0 ? "" : " OFFSET " + offset)).atBest(Layout.SHUFFLED);
  }

  // Each input's order has its own columns, which are null in the others' rows.
  private Relation union(Plan.UnionAll union) {
    List<Relation> inputs = union.inputs().stream().map(this::query).toList();
    boolean allScanned =
        inputs.stream().allMatch(input -> input.order().size() == 2 && isScanOrder(input));
    List<OrderKey> order = new ArrayList<>(List.of(OrderKey.rising(rendering.newName())));
    List<Integer> firstKeys = new ArrayList<>();
    for (Relation input : inputs) {
      // Inputs in the order of their scans can share the columns, as there may be thousands.
      firstKeys.add(allScanned ? 1 : order.size());
      if (!allScanned || order.size() == 1) {
        input
            .order()
            .forEach(
                it ->
                    order.add(new OrderKey(rendering.newName(), it.descending(), it.nullsFirst())));
      }
    }
    List<String> parts = new ArrayList<>();
    Layout layout = Layout.AS_SCANNED;
    for (Relation input : inputs) {
      int number = parts.size();
      List<String> items = columns(union.inputs().get(number), union.outputs());
      items.add(number + " AS " + order.get(0).column());
      for (int key = 1; key < order.size(); key++) {
        int own = key - firstKeys.get(number);
        String value =
            own >= 0 && own < input.order().size() ? input.order().get(own).column() : "NULL";
        items.add(value + " AS " + order.get(key).column());
      }
      parts.add("(" + Relation.select(items, input.from()) + ")");
      layout = layout.atBest(input.layout());
    }
    return new Relation(String.join(" UNION ALL ", parts), order, layout);
  }

  private static boolean isScanOrder(Relation input) {
    return input.layout() == Layout.AS_SCANNED;
  }

  /** The plan's outputs, under the names of other symbols. */
  List<String> columns(Plan plan, List<Symbol> symbols) {
    List<String> items = new ArrayList<>();
    for (Symbol output : plan.outputs()) {
      items.add(named(expressions.render(output), symbols.get(items.size())));
    }
    return items;
  }

  private Relation values(Plan.Values values) {
    List<Column> fields = new ArrayList<>();
    List<String> items = new ArrayList<>();
    for (Symbol output : values.outputs()) {
      items.add(named("item.v" + fields.size(), output));
      fields.add(new Column("v" + fields.size(), output.type()));
    }
    if (values.rows().size() == 1) {
      items.clear();
      for (Expr value : values.rows().get(0)) {
        items.add(named(expressions.render(value), values.outputs().get(items.size())));
      }
      return Relation.unordered("SELECT " + (items.isEmpty() ? "TRUE" : String.join(", ", items)));
    }
    String place = rendering.newName();
    items.add("place AS " + place);
    String rows = "posexplode(" + expressions.render(list(values, fields)) + ") AS t(place, item)";
    return new Relation(
        Relation.select(items, rows), List.of(OrderKey.rising(place)), Layout.IN_ORDER);
  }

  // Constant rows travel as one value, however many they are.
  private static Expr list(Plan.Values values, List<Column> fields) {
    Type.Struct row = new Type.Struct(fields);
    if (fields.isEmpty()) {
      return Builtin.SEQUENCE.of(
          new Type.ListOf(Type.Scalar.INT64), Expr.int64(values.rows().size()));
    }
    if (values.rows().stream().flatMap(List::stream).allMatch(Expr.Constant.class::isInstance)) {
      return new Expr.Constant(
          values.rows().stream()
              .map(cells -> cells.stream().map(Evaluator.WITHOUT_ROW::evaluate).toList())
              .toList(),
          new Type.ListOf(row));
    }
    return Nested.list(row, values.rows().stream().map(it -> Nested.struct(row, it)).toList());
  }
}
