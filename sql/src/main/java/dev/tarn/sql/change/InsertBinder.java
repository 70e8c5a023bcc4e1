package dev.tarn.sql.change;

import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Rows;
import dev.tarn.plan.Symbol;
import dev.tarn.sql.bind.Field;
import dev.tarn.sql.bind.QueryBinder;
import dev.tarn.sql.bind.QueryErrors;
import dev.tarn.sql.bind.Relation;
import dev.tarn.sql.bind.RowLimits;
import dev.tarn.sql.bind.Scope;
import dev.tarn.sql.catalog.TableColumn;
import dev.tarn.sql.change.write.Modification;
import dev.tarn.sql.statement.StatementContext;
import dev.tarn.sql.syntax.Change;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Program;
import dev.tarn.sql.syntax.Query;
import dev.tarn.sql.syntax.QueryBody;
import dev.tarn.sql.syntax.TableSource;
import dev.tarn.sql.type.SqlType;
import dev.tarn.sql.type.TypeKind;
import dev.tarn.sql.type.Typed;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds INSERT. */
final class InsertBinder {
  private static final int MOST_ROWS = 1_000;

  /** Rows, and each column's value in them; null for its default. */
  private record Source(Plan rows, List<? extends @Nullable Typed> values) {}

  private final StatementContext context;
  private final Change.Insert insert;
  private final Scope scope;
  private final Target target;
  private final InsertColumns columns;
  private final List<Runnable> preparations = new ArrayList<>();

  InsertBinder(Change.Insert insert, Scope outer, StatementContext context) {
    this.context = context;
    this.insert = insert;
    this.scope = outer.withHints(insert.hints()).withCommonTables(insert.with());
    this.target = Target.bind(insert.target(), scope, context);
    this.columns =
        insert.source() instanceof Change.Source.DefaultValues
            ? InsertColumns.none(target)
            : InsertColumns.of(target, insert.columns());
  }

  BoundChange bind() {
    Source source = source();
    Plan rows = RowLimits.top(source.rows(), insert.top(), scope);
    BoundChange change =
        new BoundChange(
            target, columns.base(), Modification.insert(rows, columns.assign(source.values())));
    preparations.forEach(change::first);
    return change.output(insert.outputs(), scope, List.of());
  }

  private Source source() {
    if (insert.source() instanceof Change.Source.Values values) {
      return values(values.rows());
    }
    if (insert.source() instanceof Change.Source.FromQuery from) {
      Relation query = query(from.query());
      columns.requireWidth(query.fields().size(), ChangeErrors::widthOfSelectList);
      return new Source(query.plan(), query.fields().stream().map(Field::value).toList());
    }
    if (insert.source() instanceof Change.Source.DefaultValues) {
      return new Source(Relation.ONE_ROW, List.of());
    }
    return executed(((Change.Source.FromExecute) insert.source()).execute());
  }

  private Relation query(Query query) {
    if (!(query.body() instanceof QueryBody.Select select
        && select.from().size() == 1
        && select.from().get(0) instanceof TableSource.Changed changed)) {
      return new QueryBinder(scope.allowingSequences()).bind(query);
    }
    NestedChange nested = new NestedChange(changed, scope, context);
    preparations.add(nested::run);
    return nested.select(query);
  }

  private Source executed(Program call) {
    if (!insert.outputs().isEmpty()) {
      throw ChangeErrors.outputOfInsertExec();
    }
    List<List<@Nullable Object>> captured = new ArrayList<>();
    preparations.add(() -> capture(call, captured));
    List<Field> fields =
        capturedTypes().stream().map(type -> Field.fresh("value", type, true)).toList();
    return new Source(
        new Plan.JavaScan(() -> Rows.of(captured), fields.stream().map(Field::symbol).toList()),
        fields.stream().map(Field::value).toList());
  }

  private Source values(List<List<Expression>> rows) {
    int width = rows.get(0).size();
    if (rows.size() > MOST_ROWS) {
      throw ChangeErrors.tooManyRows(MOST_ROWS);
    }
    if (rows.stream().anyMatch(row -> row.size() != width)) {
      throw QueryErrors.unevenRows();
    }
    columns.requireWidth(width, ChangeErrors::widthOfValues);
    List<List<Expr>> cells =
        Stream.<List<Expr>>generate(ArrayList::new).limit(rows.size()).toList();
    List<Symbol> symbols = new ArrayList<>();
    List<@Nullable Typed> values = new ArrayList<>();
    for (int place = 0; place < width; place++) {
      List<Expr> column = column(rows, place);
      if (column.isEmpty()) {
        values.add(null);
        continue;
      }
      Field field = Field.fresh("value", columns.columns().get(place).type(), true);
      symbols.add(field.symbol());
      values.add(field.value());
      for (int row = 0; row < rows.size(); row++) {
        cells.get(row).add(column.get(row));
      }
    }
    return new Source(new Plan.Values(cells, symbols), values);
  }

  /** A column's value in each row, or nothing if every row says DEFAULT. */
  private List<Expr> column(List<List<Expression>> rows, int place) {
    List<@Nullable Typed> bound = new ArrayList<>();
    rows.forEach(row -> bound.add(columns.bind(place, row.get(place), scope)));
    List<Typed> given = bound.stream().filter(Objects::nonNull).toList();
    if (given.isEmpty()) {
      return List.of();
    }
    // As in any table value constructor, the rows agree on a type before they meet the column's.
    boolean unifies = given.size() > 1 && !given.stream().allMatch(Typed::isNullLiteral);
    Iterator<Typed> unified =
        (unifies ? context.conversions().unify(given, "UNION ALL") : given).iterator();
    TableColumn column = columns.columns().get(place);
    List<Expr> values = new ArrayList<>();
    for (Typed value : bound) {
      values.add(
          columns
              .rules()
              .converted(value == null ? columns.rules().defaultOf(column) : unified.next(), column)
              .expr());
    }
    return values;
  }

  // Text arrives whole, so that what is too long is an error and is not cut.
  private List<SqlType> capturedTypes() {
    return columns.columns().stream()
        .map(TableColumn::type)
        .map(
            type ->
                type.isText() || type.family() == TypeKind.Family.BINARY
                    ? type.varying().withSize(SqlType.MAX)
                    : type)
        .toList();
  }

  private void capture(Program call, List<List<@Nullable Object>> captured) {
    captured.clear();
    captured.addAll(context.capture(call, capturedTypes()));
    if (!columns.rules().isCurrent()) {
      throw ChangeErrors.targetAltered();
    }
  }
}
