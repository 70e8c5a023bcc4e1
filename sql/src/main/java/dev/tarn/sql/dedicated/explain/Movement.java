package dev.tarn.sql.dedicated.explain;

import dev.tarn.plan.AggregateCall;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Relational;
import dev.tarn.plan.Subquery;
import dev.tarn.plan.WindowCall;
import dev.tarn.sql.catalog.Table;
import dev.tarn.sql.catalog.TableColumn;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.storage.StoredTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Follows a plan's rows through the distributions, and notes each step that needs them elsewhere.
 */
final class Movement {
  private static final Layout NOTHING = new Layout(true, List.of(), Set.of(), List.of());

  private final List<StoredTable> tables;
  private final List<Move> moves = new ArrayList<>();
  private final EqualValues equal = new EqualValues();

  /** The tables are all those that a plan may read. */
  Movement(List<StoredTable> tables) {
    this.tables = tables;
  }

  List<Move> moves() {
    return List.copyOf(moves);
  }

  Layout follow(Plan plan) {
    return layoutOf(plan).producing(plan.outputs());
  }

  /** The move of rows into a table that is hashed on some of their values. */
  void store(Layout rows, List<Expr> hashed) {
    boolean inPlace =
        rows.hashed().size() == hashed.size()
            && IntStream.range(0, hashed.size())
                .allMatch(i -> equal.same(rows.hashed().get(i), hashed.get(i)));
    if (!hashed.isEmpty() && !inPlace) {
      shuffle(rows, hashed, "the target's distribution");
    }
  }

  private Layout layoutOf(Plan plan) {
    if (plan instanceof Plan.TableScan scan) {
      return scan(scan);
    }
    if (plan instanceof Plan.Filter filter) {
      equal.require(filter.condition());
      return withSubqueries(follow(filter.input()), filter.condition());
    }
    if (plan instanceof Plan.Project project) {
      return computing(follow(project.input()), project.assignments());
    }
    if (plan instanceof Relational.Join join) {
      return join.kind() == Relational.JoinKind.INNER ? innerJoins(join) : outerJoin(join);
    }
    if (plan instanceof Relational.Aggregate aggregate) {
      return grouping(aggregate);
    }
    if (plan instanceof Relational.Window window) {
      return windows(window);
    }
    if (plan instanceof Plan.UnionAll union) {
      List<Layout> inputs = union.inputs().stream().map(this::follow).toList();
      Layout all = inputs.stream().reduce(NOTHING, Layout::beside);
      return inputs.stream().allMatch(Layout::whole) ? all : all.hashedBy(List.of());
    }
    if (plan instanceof Relational.Sort sort) {
      return follow(sort.input());
    }
    if (plan instanceof Plan.Limit limit) {
      return follow(limit.input());
    }
    if (plan instanceof Relational.Common common) {
      return follow(common.input());
    }
    if (plan instanceof Relational.With with) {
      follow(with.definition());
      return follow(with.body());
    }
    return plan instanceof Plan.PrunableScan || plan instanceof Relational.NamedScan
        ? NOTHING.hashedBy(List.of())
        : NOTHING;
  }

  private Layout scan(Plan.TableScan scan) {
    Table table =
        tables.stream()
            .filter(each -> each.isReadBy(scan))
            .findFirst()
            .orElseThrow(() -> SqlException.unsupported("EXPLAIN of a table in another database"))
            .table();
    List<TableColumn> columns = table.storedColumns();
    for (int i = 0; i < columns.size(); i++) {
      equal.declare(scan.columns().get(i), columns.get(i).type());
    }
    return new Layout(
        table.distribution().filter("REPLICATE"::equals).isPresent(),
        table.distributionColumns().stream()
            .<Expr>map(id -> scan.columns().get(columns.indexOf(table.column(id))))
            .toList(),
        Set.of(),
        List.of(table.name()));
  }

  private Layout computing(Layout input, List<Plan.Assignment> assignments) {
    Layout rows = input;
    for (Plan.Assignment assignment : assignments) {
      Expr value = assignment.value();
      rows = withSubqueries(rows, value);
      equal.unite(
          assignment.symbol(),
          value instanceof AggregateCall call && call.kind() == AggregateCall.Kind.ANY_VALUE
              ? call.operands().get(0)
              : value);
    }
    return rows;
  }

  private Layout withSubqueries(Layout input, Expr value) {
    Layout rows = input;
    if (value instanceof Subquery subquery) {
      if (subquery instanceof Subquery.Any any) {
        equal.require(new Expr.Compare(any.comparison(), any.value(), any.plan().outputs().get(0)));
      }
      rows = meet(rows, follow(subquery.plan()), "a subquery");
    }
    for (Expr operand : value.operands()) {
      rows = withSubqueries(rows, operand);
    }
    return rows;
  }

  private Layout grouping(Relational.Aggregate aggregate) {
    Layout rows =
        computing(computing(follow(aggregate.input()), aggregate.keys()), aggregate.aggregates());
    List<Expr> keys =
        aggregate.keys().stream()
            .filter(
                key ->
                    aggregate.groupingSets().stream().allMatch(set -> set.contains(key.symbol())))
            .map(Plan.Assignment::value)
            .toList();
    return together(rows, keys, "a grouping");
  }

  private Layout windows(Relational.Window window) {
    Layout rows = follow(window.input());
    for (WindowCall call :
        window.windows().stream().flatMap(each -> windowCalls(each.value())).toList()) {
      rows = together(rows, call.partition(), "a window");
    }
    return rows;
  }

  private static Stream<WindowCall> windowCalls(Expr value) {
    return value instanceof WindowCall call
        ? Stream.of(call)
        : value.operands().stream().flatMap(Movement::windowCalls);
  }

  /** Rows that agree in the keys must be in one place. */
  private Layout together(Layout rows, List<Expr> keys, String reason) {
    boolean inPlace =
        !rows.hashed().isEmpty()
            && rows.hashed().stream()
                .allMatch(hashed -> keys.stream().anyMatch(key -> equal.same(key, hashed)));
    if (rows.whole() || inPlace) {
      return rows;
    }
    return keys.isEmpty()
        ? gather(rows, Move.Kind.PARTITION_MOVE, reason)
        : shuffle(rows, keys, reason);
  }

  /** An optimizer may take inner joins in any order, so those that move nothing come first. */
  private Layout innerJoins(Relational.Join join) {
    List<Expr> conditions = new ArrayList<>();
    List<Layout> waiting =
        new ArrayList<>(innerInputs(join, conditions).stream().map(this::follow).toList());
    conditions.forEach(equal::require);
    Layout joined = waiting.remove(0);
    while (!waiting.isEmpty()) {
      Layout left = joined;
      Layout right =
          Collections.min(
              waiting,
              Comparator.comparing((Layout each) -> equal.between(left, each).isEmpty())
                  .thenComparing(each -> !areTogether(left, each)));
      waiting.remove(right);
      joined = meet(left, right, "a join");
      equal.between(left, right).forEach(pair -> equal.unite(pair.right(), pair.left()));
    }
    return withSubqueries(joined, new Expr.And(conditions));
  }

  private static List<Plan> innerInputs(Plan plan, List<Expr> conditions) {
    if (!(plan instanceof Relational.Join join) || join.kind() != Relational.JoinKind.INNER) {
      return List.of(plan);
    }
    conditions.add(join.condition());
    return Stream.of(join.left(), join.right())
        .flatMap(side -> innerInputs(side, conditions).stream())
        .toList();
  }

  private Layout outerJoin(Relational.Join join) {
    equal.require(join.condition());
    boolean keepsRight = join.kind() == Relational.JoinKind.RIGHT;
    Layout kept = follow(keepsRight ? join.right() : join.left());
    Layout other = follow(keepsRight ? join.left() : join.right());
    boolean full = join.kind() == Relational.JoinKind.FULL;
    if (kept.whole() != other.whole()) {
      // Every distribution would keep its own copy of an unmatched replicated row.
      kept = kept.whole() ? trim(kept, other) : kept;
      other = other.whole() && full ? trim(other, kept) : other;
    }
    Layout joined = withSubqueries(meet(kept, other, "a join"), join.condition());
    return full && !joined.whole() ? joined.hashedBy(List.of()) : joined;
  }

  private Layout trim(Layout replicated, Layout other) {
    List<Expr> keys = counterparts(other, replicated);
    return shuffle(
        replicated,
        keys.isEmpty()
            ? equal.between(replicated, other).stream()
                .limit(1)
                .map(EqualValues.Pair::left)
                .toList()
            : keys,
        "an outer join");
  }

  private Layout meet(Layout left, Layout right, String reason) {
    if (areTogether(left, right)) {
      return left.whole() ? right.beside(left) : left.beside(right);
    }
    List<EqualValues.Pair> pairs = equal.between(left, right);
    if (pairs.isEmpty()) {
      return left.beside(gather(right, Move.Kind.BROADCAST_MOVE, reason + " without an equality"));
    }
    if (!counterparts(left, right).isEmpty()) {
      return left.beside(shuffle(right, counterparts(left, right), reason));
    }
    if (!counterparts(right, left).isEmpty()) {
      return shuffle(left, counterparts(right, left), reason).beside(right);
    }
    return shuffle(left, List.of(pairs.get(0).left()), reason)
        .beside(shuffle(right, List.of(pairs.get(0).right()), reason));
  }

  private boolean areTogether(Layout left, Layout right) {
    List<EqualValues.Pair> pairs = equal.between(left, right);
    int width = left.hashed().size();
    return left.whole()
        || right.whole()
        || (width > 0
            && width == right.hashed().size()
            && IntStream.range(0, width)
                .allMatch(
                    i ->
                        pairs.stream()
                            .anyMatch(
                                pair ->
                                    equal.same(pair.left(), left.hashed().get(i))
                                        && equal.same(pair.right(), right.hashed().get(i)))));
  }

  /**
   * The other part's values that equal those that one is hashed on; none unless it has them all.
   */
  private List<Expr> counterparts(Layout hashed, Layout other) {
    List<EqualValues.Pair> pairs = equal.between(hashed, other);
    List<Expr> found =
        hashed.hashed().stream()
            .flatMap(key -> pairs.stream().filter(pair -> equal.same(pair.left(), key)).limit(1))
            .map(EqualValues.Pair::right)
            .toList();
    return found.size() == hashed.hashed().size() ? found : List.of();
  }

  private Layout shuffle(Layout rows, List<Expr> keys, String reason) {
    moves.add(
        new Move(
            rows.whole() ? Move.Kind.TRIM_MOVE : Move.Kind.SHUFFLE_MOVE,
            reason,
            rows.tables(),
            keys.stream().map(EqualValues::describe).toList()));
    return rows.hashedBy(keys);
  }

  private Layout gather(Layout rows, Move.Kind kind, String reason) {
    moves.add(new Move(kind, reason, rows.tables(), List.of()));
    return rows.gathered();
  }
}
