package dev.tarn.engine.duckdb;

import static dev.tarn.engine.duckdb.SqlText.commas;

import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Relational;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.prune.ScanChoices;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Writes the plans of one statement as SQL. Users' column names never appear in a query. */
final class PlanRenderer {
  private final ExprRenderer expressions;
  private final JavaScans.Group scans;
  private final ScanChoices choices = new ScanChoices();
  private final RelationalSql relations = new RelationalSql(this);

  PlanRenderer(JavaFunctions functions, JavaScans.Group scans) {
    this.expressions = new ExprRenderer(functions, this::query);
    this.scans = scans;
  }

  /** A query with exactly the plan's outputs, in order. */
  String query(Plan plan) {
    boolean outermost = relations.enter(plan);
    choices.enter(plan);
    Select select = select(plan);
    String body =
        (plan instanceof Plan.Project
                ? select
                : select.project(commas(plan.outputs(), expressions::render)))
            .toString();
    return outermost ? relations.withShared(body) : body;
  }

  /** The same query, quicker, but liable to overflow where the plan does not. */
  String narrowedQuery(Plan plan) {
    expressions.narrowAggregates();
    return query(plan);
  }

  /** Whether a failure in an aggregate comes before any row does, so that it can be retried. */
  static boolean readsAllBeforeFirstRow(Plan plan) {
    if (plan instanceof Plan.Project project) {
      return readsAllBeforeFirstRow(project.input());
    }
    if (plan instanceof Plan.Filter filter) {
      return readsAllBeforeFirstRow(filter.input());
    }
    if (plan instanceof Plan.Limit limit) {
      return readsAllBeforeFirstRow(limit.input());
    }
    if (plan instanceof Relational.Common common) {
      return readsAllBeforeFirstRow(common.input());
    }
    if (plan instanceof Relational.With with) {
      return readsAllBeforeFirstRow(with.body());
    }
    return plan instanceof Relational.Aggregate || plan instanceof Relational.Sort;
  }

  String expression(Expr expression) {
    return expressions.render(expression);
  }

  Select select(Plan plan) {
    if (plan instanceof Relational relational) {
      return relations.select(relational);
    }
    if (plan instanceof Plan.Project project) {
      return select(project.input()).project(commas(project.assignments(), this::assignment));
    }
    if (plan instanceof Plan.Extend extend) {
      return select(extend.input()).project("*, " + commas(extend.assignments(), this::assignment));
    }
    if (plan instanceof Plan.Filter filter) {
      return select(filter.input()).where(expression(filter.condition()));
    }
    if (plan instanceof Plan.Limit limit) {
      return select(limit.input())
          .limit("LIMIT " + expression(limit.count()) + " OFFSET " + expression(limit.offset()));
    }
    if (plan instanceof Plan.UnionAll union) {
      StringJoiner inputs = new StringJoiner(") UNION ALL (", "((", "))");
      union.inputs().forEach(input -> inputs.add(query(input)));
      return renamed(inputs.toString(), union.outputs());
    }
    if (plan instanceof Plan.Values values) {
      return values(values);
    }
    if (plan instanceof Plan.TableScan scan) {
      return TableSql.scan(scan, choices::isRead, this);
    }
    if (plan instanceof Plan.PrunableScan scan) {
      return select(choices.planFor(scan));
    }
    if (plan instanceof Plan.FileScan scan) {
      return FileSql.scan(scan, this::expression);
    }
    if (plan instanceof Plan.JavaScan scan) {
      return javaScan(scan);
    }
    throw new IllegalArgumentException("No rendering for " + plan.getClass());
  }

  String assignment(Plan.Assignment assignment) {
    return expression(assignment.value()) + " AS " + expression(assignment.symbol());
  }

  private Select values(Plan.Values values) {
    if (values.rows().isEmpty()) {
      List<Expr> nulls = values.outputs().stream().<Expr>map(s -> Expr.nullOf(s.type())).toList();
      return values(new Plan.Values(List.of(nulls), values.outputs())).where("FALSE");
    }
    String rows =
        commas(
            values.rows(),
            row -> row.isEmpty() ? "(NULL)" : "(" + commas(row, expressions::render) + ")");
    return renamed("(VALUES " + rows + ")", values.outputs());
  }

  private Select javaScan(Plan.JavaScan scan) {
    List<String> columns = new ArrayList<>();
    for (Symbol output : scan.outputs()) {
      String carried = JavaScans.columnName(columns.size());
      columns.add(Carrier.of(output.type()).decode(carried) + " AS " + expression(output));
    }
    return new Select(scans.add(scan)).project(String.join(", ", columns));
  }

  /** A relation whose columns take the symbols' names by position. */
  Select renamed(String relation, List<Symbol> outputs) {
    return new Select(
        outputs.isEmpty()
            ? relation
            : relation + " AS t(" + commas(outputs, expressions::render) + ")");
  }
}
