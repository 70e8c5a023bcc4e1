package dev.tarn.link;

import dev.tarn.plan.Column;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Subquery;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Stands in a row for a value that a change left as it was, and says where that value is. The
 * engine fetches it, since such values are the large ones.
 *
 * @param row the place in the batch of a row that has the value, or -1 if the table has it
 * @param key of the table's row that has it
 */
record Unchanged(long row, List<Object> key) implements Serializable {
  /** What a feed gives, and its batch then places. */
  static final Unchanged VALUE = new Unchanged(-1, List.of());

  /**
   * Fills in the values of a batch's rows.
   *
   * @param inTable the columns of which some value is in the table
   * @param inBatch those of which some value is in an earlier row of the batch
   */
  record Filling(Replica.Layout layout, Set<Integer> inTable, Set<Integer> inBatch) {
    /** The table's columns, then where each one's value is, then a key of the table. */
    List<Column> scanned() {
      List<Column> all = new ArrayList<>(layout.columns());
      layout.columns().forEach(it -> all.add(new Column(it.name(), Type.Scalar.INT64)));
      all.addAll(layout.keys());
      return all;
    }

    @Nullable Object[] scanned(@Nullable Object[] row) {
      @Nullable Object[] wide = new Object[2 * row.length + layout.keys().size()];
      for (int i = 0; i < row.length; i++) {
        if (row[i] instanceof Unchanged unchanged) {
          wide[row.length + i] = unchanged.row;
          System.arraycopy(unchanged.key.toArray(), 0, wide, 2 * row.length, unchanged.key.size());
        } else {
          wide[i] = row[i];
        }
      }
      return wide;
    }

    /**
     * @param batch gives the place of each row of the batch, and its value of one column
     */
    Plan over(Plan scanned, Supplier<Plan> table, IntFunction<Plan> batch) {
      List<Symbol> all = scanned.outputs();
      int width = layout.columns().size();
      List<Plan.Assignment> filled = new ArrayList<>();
      for (int i = 0; i < width; i++) {
        Symbol place = all.get(width + i);
        Expr value = all.get(i);
        if (inBatch.contains(i)) {
          Plan rows = batch.apply(i);
          Expr found = value(rows, rows.outputs().get(1), same(rows.outputs().get(0), place));
          value = Expr.choose(new Expr.IsNull(place), value, found);
        }
        if (inTable.contains(i)) {
          Expr found = stored(table.get(), i, all.subList(2 * width, all.size()));
          value = Expr.choose(same(place, Expr.int64(-1)), found, value);
        }
        filled.add(Plan.Assignment.named(all.get(i).name(), value));
      }
      return scanned.project(filled);
    }

    private Expr stored(Plan table, int column, List<Symbol> key) {
      List<Symbol> row = table.outputs();
      List<Expr> same =
          IntStream.range(0, key.size())
              .mapToObj(
                  i -> same(row.get(layout.columns().indexOf(layout.keys().get(i))), key.get(i)))
              .toList();
      return value(table, row.get(column), new Expr.And(same));
    }

    private static Expr value(Plan rows, Symbol column, Expr condition) {
      return new Subquery.Scalar(
          rows.filter(condition).project(List.of(Plan.Assignment.keep(column))));
    }

    private static Expr same(Expr one, Expr other) {
      return new Expr.Compare(Expr.Comparison.SAME, one, other);
    }
  }
}
