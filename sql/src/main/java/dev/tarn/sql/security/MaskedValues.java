package dev.tarn.sql.security;

import dev.tarn.plan.AggregateCall;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Relational;
import dev.tarn.plan.Subquery;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.WindowCall;
import dev.tarn.sql.bind.Field;
import dev.tarn.sql.bind.Projection;
import dev.tarn.sql.bind.Relation;
import dev.tarn.sql.catalog.Securable;
import dev.tarn.sql.catalog.Table;
import dev.tarn.sql.catalog.TableColumn;
import dev.tarn.sql.type.Typed;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows masked columns through a session's plans. Filters, joins, groups and sorts work on the
 * real values, as in Azure; a value is masked where it leaves its query. A column that leaves
 * unchanged keeps its own mask, and anything computed from one gets the default mask of its type.
 */
public final class MaskedValues {
  /**
   * @param column where the value comes from, unless that is several masked columns
   */
  private record Taint(@Nullable Securable column, Mask mask) {
    Taint computed() {
      return new Taint(column, Mask.DEFAULT);
    }

    Taint and(Taint other) {
      return equals(other)
          ? this
          : new Taint(Objects.equals(column, other.column) ? column : null, Mask.DEFAULT);
    }
  }

  // A symbol belongs to one bound statement, and is forgotten with it.
  private final Map<Symbol, Taint> tainted = new WeakHashMap<>();
  private final Set<Symbol> alreadyMasked = Collections.newSetFromMap(new WeakHashMap<>());
  private final Map<Relational.Name, List<Symbol>> definitions = new WeakHashMap<>();

  public void mark(Symbol symbol, Securable column, Mask mask) {
    tainted.put(symbol, new Taint(column, mask));
  }

  /** Learns which of a plan's symbols hold masked data. */
  public void trace(Plan plan) {
    if (!tainted.isEmpty()) {
      follow(plan);
    }
  }

  /** A value over plans that have been traced, as the user may see it. */
  public Typed shown(Typed value) {
    return tainted.isEmpty()
        ? value
        : taintOf(value.expr()).map(taint -> taint.mask().apply(value)).orElse(value);
  }

  /**
   * The same for a value that is stored in a column. One that is computed from that column alone is
   * stored as it is, since its mask would wipe the column's data.
   */
  public Typed stored(Typed value, Table table, TableColumn column) {
    Optional<Taint> own =
        tainted.isEmpty()
            ? Optional.empty()
            : taintOf(value.expr())
                .filter(taint -> Securable.of(table, column).equals(taint.column()));
    if (own.isEmpty()) {
      return shown(value);
    }
    // A computation could move the hidden part to where a partial mask shows it.
    if (own.get().mask().equals(Mask.DEFAULT) && !Mask.DEFAULT.text().equals(column.mask())) {
      throw SecurityErrors.updateFromMasked(column, table);
    }
    return value;
  }

  /** A query's result as the user may see it. Its plan also gives the symbols to be kept. */
  public Relation shown(Relation rows, boolean keepsOthers) {
    trace(rows.plan());
    if (tainted.isEmpty() || rows.symbols().stream().noneMatch(tainted::containsKey)) {
      return rows;
    }
    Projection projection = new Projection();
    List<Field> fields =
        rows.fields().stream()
            .map(field -> projection.add(field.withValue(shown(field.value()))))
            .toList();
    fields.forEach(field -> alreadyMasked.add(field.symbol()));
    return new Relation(
        projection.keep(keepsOthers ? rows.plan().outputs() : List.of()).over(rows.plan()),
        fields,
        rows.baseRows());
  }

  private void follow(Plan plan) {
    if (plan instanceof Plan.Filter filter) {
      follow(filter.input());
    } else if (plan instanceof Plan.Limit limit) {
      follow(limit.input());
    } else if (plan instanceof Plan.Project project) {
      follow(project.input(), project.assignments());
    } else if (plan instanceof Plan.Extend extend) {
      follow(extend.input(), extend.assignments());
    } else if (plan instanceof Plan.Values values) {
      values.rows().forEach(row -> flow(row, values.outputs()));
    } else if (plan instanceof Plan.UnionAll union) {
      union.inputs().forEach(input -> followInto(input, union.outputs()));
    } else if (plan instanceof Relational relational) {
      followRelational(relational);
    }
  }

  private void followRelational(Relational plan) {
    if (plan instanceof Relational.Join join) {
      follow(join.left());
      follow(join.right());
    } else if (plan instanceof Relational.Aggregate groups) {
      follow(
          groups.input(),
          Stream.concat(groups.keys().stream(), groups.aggregates().stream()).toList());
    } else if (plan instanceof Relational.Window window) {
      follow(window.input(), window.windows());
    } else if (plan instanceof Relational.Sort sort) {
      follow(sort.input());
    } else if (plan instanceof Relational.Common common) {
      follow(common.input());
    } else if (plan instanceof Relational.Unnest unnest) {
      taintOf(unnest.list())
          .ifPresent(taint -> unnest.outputs().forEach(symbol -> add(symbol, taint.computed())));
    } else if (plan instanceof Relational.With with) {
      followNamed(with);
    } else {
      Relational.NamedScan scan = (Relational.NamedScan) plan;
      flow(definitions.getOrDefault(scan.name(), List.of()), scan.outputs());
    }
  }

  // Each round of a recursion can carry masked data one column further.
  private void followNamed(Relational.With with) {
    List<Symbol> columns = with.definition().outputs();
    definitions.put(with.name(), columns);
    follow(with.definition());
    List<Taint> before = List.of();
    while (with.step() != null && !before.equals(taintsOf(columns))) {
      before = taintsOf(columns);
      followInto(with.step(), columns);
    }
    follow(with.body());
  }

  private List<Taint> taintsOf(List<Symbol> symbols) {
    return symbols.stream().map(tainted::get).toList();
  }

  private void follow(Plan input, List<Plan.Assignment> assignments) {
    follow(input);
    flow(
        assignments.stream().map(Plan.Assignment::value).toList(),
        assignments.stream().map(Plan.Assignment::symbol).toList());
  }

  private void followInto(Plan input, List<Symbol> outputs) {
    follow(input);
    flow(input.outputs(), outputs);
  }

  private void flow(List<? extends Expr> values, List<Symbol> symbols) {
    for (int i = 0; i < values.size(); i++) {
      Symbol symbol = symbols.get(i);
      taintOf(values.get(i)).ifPresent(taint -> add(symbol, taint));
    }
  }

  private void add(Symbol symbol, Taint taint) {
    if (!alreadyMasked.contains(symbol)) {
      tainted.merge(symbol, taint, Taint::and);
    }
  }

  private Optional<Taint> taintOf(Expr value) {
    if (value instanceof Symbol symbol) {
      return Optional.ofNullable(tainted.get(symbol));
    }
    if (value instanceof Subquery.Scalar scalar) {
      follow(scalar.plan());
      return taintOf(scalar.plan().outputs().get(0));
    }
    if (value instanceof WindowCall window) {
      return taintOf(window.call()).map(Taint::computed);
    }
    if (!(value instanceof AggregateCall call)) {
      return taintOfAny(value.operands()).map(Taint::computed);
    }
    return switch (call.kind()) {
      case GROUPING -> Optional.empty();
      // This is how a text key of GROUP BY or DISTINCT comes out.
      case ANY_VALUE -> taintOfAny(call.arguments());
      default -> taintOfAny(call.arguments()).map(Taint::computed);
    };
  }

  private Optional<Taint> taintOfAny(List<Expr> values) {
    Optional<Taint> all = Optional.empty();
    for (Expr value : values) {
      Optional<Taint> next = taintOf(value);
      all = all.isEmpty() ? next : all.map(taint -> next.map(taint::and).orElse(taint));
    }
    return all;
  }
}
