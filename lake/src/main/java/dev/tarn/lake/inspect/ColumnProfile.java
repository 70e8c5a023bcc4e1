package dev.tarn.lake.inspect;

import dev.tarn.lake.format.FormatContext;
import dev.tarn.plan.AggregateCall;
import dev.tarn.plan.AggregateCall.Kind;
import dev.tarn.plan.Builtin;
import dev.tarn.plan.Column;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Plan.Assignment;
import dev.tarn.plan.Relational;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.Type;
import dev.tarn.plan.Type.Scalar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Exact counts and bounds of one column's values. Nested values have no bounds. */
public record ColumnProfile(
    Column column,
    long rows,
    long nulls,
    long distinct,
    @Nullable Object least,
    @Nullable Object greatest) {
  // Each distinct count has a hash table of its own, and hundreds of those are slow to set up.
  private static final int LANES = 16;

  /**
   * Profiles every output of a plan in one pass. Columns of one type share a lane, in which each
   * row gives their values one after another.
   */
  public static List<ColumnProfile> of(Plan plan, FormatContext context) {
    List<Symbol> columns = plan.outputs();
    if (columns.isEmpty()) {
      return List.of();
    }
    int depth = (columns.size() + LANES - 1) / LANES;
    List<List<Symbol>> lanes = lanes(columns, depth);
    Map<Symbol, ColumnProfile> found = new HashMap<>();
    for (List<@Nullable Object> row : context.rows(byPlace(plan, lanes, depth)).toList()) {
      Iterator<@Nullable Object> values = row.iterator();
      int place = (int) count(values);
      long rows = count(values);
      for (List<Symbol> lane : lanes) {
        long nulls = rows - count(values);
        long distinct = count(values);
        Object least = values.next();
        Object greatest = values.next();
        if (place <= lane.size()) {
          Symbol column = lane.get(place - 1);
          found.put(
              column, new ColumnProfile(described(column), rows, nulls, distinct, least, greatest));
        }
      }
    }
    return columns.stream()
        .map(it -> found.getOrDefault(it, new ColumnProfile(described(it), 0, 0, 0, null, null)))
        .toList();
  }

  private static List<List<Symbol>> lanes(List<Symbol> columns, int depth) {
    List<List<Symbol>> lanes = new ArrayList<>();
    Map<Type, List<Symbol>> filling = new HashMap<>();
    for (Symbol column : columns) {
      List<Symbol> lane = filling.get(column.type());
      if (lane == null || lane.size() == depth) {
        lane = new ArrayList<>();
        lanes.add(lane);
        filling.put(column.type(), lane);
      }
      lane.add(column);
    }
    return lanes;
  }

  /** A row for each place: its number from 1, the count of rows, and each lane's measures. */
  private static Plan byPlace(Plan plan, List<List<Symbol>> lanes, int depth) {
    List<Assignment> lists =
        lanes.stream().map(lane -> Assignment.named("lane", listOf(lane))).toList();
    Symbol place = new Symbol("place", Scalar.INT64);
    Plan places =
        new Relational.Unnest(
            listOf(LongStream.rangeClosed(1, depth).mapToObj(Expr::int64).toList()),
            place,
            new Symbol("ordinal", Scalar.INT64));
    List<Assignment> measures = new ArrayList<>();
    measures.add(Assignment.named("rows", AggregateCall.of(Kind.COUNT, Scalar.INT64)));
    for (int i = 0; i < lanes.size(); i++) {
      Expr value =
          new Expr.Native(
              Builtin.LIST_ITEM, List.of(lists.get(i).symbol(), place), lanes.get(i).get(0).type());
      measures(value).forEach(measure -> measures.add(Assignment.named("", measure)));
    }
    return new Relational.Aggregate(
        new Relational.Join(
            Relational.JoinKind.INNER, plan.project(lists), places, Expr.bool(true)),
        List.of(Assignment.named("place", place)),
        List.of(),
        measures);
  }

  private static Expr listOf(List<? extends Expr> items) {
    return new Expr.Native(
        Builtin.LIST_OF, List.copyOf(items), new Type.ListOf(items.get(0).type()));
  }

  private static Column described(Symbol column) {
    return new Column(column.name(), column.type());
  }

  private static List<Expr> measures(Expr column) {
    boolean ordered = column.type() instanceof Scalar || column.type() instanceof Type.Decimal;
    Expr bounded = ordered ? column : Expr.nullOf(Scalar.TEXT);
    return List.of(
        AggregateCall.of(Kind.COUNT, Scalar.INT64, column),
        new AggregateCall(Kind.COUNT, List.of(column), true, null, List.of(), Scalar.INT64),
        AggregateCall.of(Kind.MIN, bounded.type(), bounded),
        AggregateCall.of(Kind.MAX, bounded.type(), bounded));
  }

  private static long count(Iterator<@Nullable Object> values) {
    return (Long) Objects.requireNonNull(values.next());
  }
}
