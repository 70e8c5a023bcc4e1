package dev.tarn.sql.partition;

import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.Type;
import dev.tarn.sql.bind.ExpressionBinder;
import dev.tarn.sql.bind.Scope;
import dev.tarn.sql.catalog.Table;
import dev.tarn.sql.catalog.TableColumn;
import dev.tarn.sql.change.write.Plans;
import dev.tarn.sql.statement.StatementContext;
import dev.tarn.sql.storage.StoredTable;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.type.SqlType;
import dev.tarn.sql.type.Typed;
import java.util.List;
import java.util.Optional;

/** One reading of a table, with each row's place among its partitions. */
public final class PartitionRows {
  private final Table table;
  private final Symbol rowId = new Symbol("row", Type.Scalar.INT64);
  private final Plan scan;
  private final Optional<Ranges> ranges;

  public PartitionRows(StoredTable stored) {
    this.table = stored.table();
    this.scan = stored.scan(table.storedColumns(), rowId);
    this.ranges = Ranges.of(table);
  }

  /** The value of a number that names a partition, which must exist. */
  public static int number(Expression written, Table table, StatementContext context) {
    Typed value = new ExpressionBinder(Scope.of(context)).value(written);
    if (!(context.valueOf(value, SqlType.BIGINT) instanceof Long number)) {
      throw PartitionErrors.nullNumber(table.name());
    }
    if (number < 1 || number > table.partitionCount()) {
      throw PartitionErrors.noPartition(number, table.name());
    }
    return number.intValue();
  }

  public Plan all() {
    return scan;
  }

  public Typed read(TableColumn column) {
    Symbol symbol = scan.outputs().get(table.storedColumns().indexOf(column));
    return new Typed(symbol, column.type(), column.nullable(), Typed.Origin.COLUMN);
  }

  /** Each row's partition, as INT64. */
  public Expr partition() {
    return ranges.map(each -> each.numberOf(read(each.column()))).orElse(Expr.int64(1));
  }

  /** The stored columns of a partition's rows. */
  public Plan values(int partition) {
    return Plans.select(
        within(partition),
        table.storedColumns().stream().map(column -> read(column).expr()).toList());
  }

  public Plan ids(int partition) {
    return Plans.select(within(partition), List.of(rowId));
  }

  public boolean isEmpty(int partition, StatementContext context) {
    Plan first = ids(partition).limit(1);
    return context.storage().query(first, context.execution()).toList().isEmpty();
  }

  private Plan within(int partition) {
    return ranges
        .map(each -> scan.filter(each.within(read(each.column()), partition)))
        .orElse(scan);
  }
}
