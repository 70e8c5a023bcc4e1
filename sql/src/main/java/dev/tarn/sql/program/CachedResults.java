package dev.tarn.sql.program;

import dev.tarn.plan.Expr;
import dev.tarn.plan.Parameter;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Relational;
import dev.tarn.plan.Rows;
import dev.tarn.plan.Subquery;
import dev.tarn.sql.parser.StatementTexts;
import dev.tarn.sql.session.Options;
import dev.tarn.sql.session.SessionState;
import dev.tarn.sql.session.Switch;
import dev.tarn.sql.storage.Database;
import dev.tarn.sql.syntax.Statement;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Result-set caching, for a dedicated pool's queries whose rows follow from its tables alone. */
final class CachedResults {
  private CachedResults() {}

  /** Gives {@code rows} itself if the query's result is never to be cached. */
  static Supplier<Rows> of(
      Statement.Select select, Plan plan, Supplier<Rows> rows, FrameContext context) {
    SessionState session = context.session();
    Database database = context.database();
    String setting = context.catalog(database).properties().options().get("RESULT_SET_CACHING");
    if (!"ON".equalsIgnoreCase(setting)
        || !session.isDedicated()
        || !isRepeatable(plan)
        || !context.recorded().tables().stream()
            .allMatch(table -> table.database().equals(database))) {
      return rows;
    }
    Optional<String> text = StatementTexts.whole(select);
    return () -> {
      Options options = session.options();
      if (text.isEmpty()
          || context.inTransaction()
          || context.storage().hasUncommittedChanges()
          || !options.isOn(Switch.RESULT_SET_CACHING)) {
        return rows.get();
      }
      List<Object> key =
          List.of(
              text.get(),
              context.principal(),
              context.moduleSchema(),
              options.bits(),
              options.dateOrder(),
              options.dateFirst(),
              options.language(),
              options.rowLimit());
      Optional<Rows> cached = database.results().find(key);
      session.values().setCacheHit(cached.isPresent());
      return cached.orElseGet(() -> database.results().fill(key, rows));
    };
  }

  /**
   * Files, system views, variables, the time and user functions can all change without a commit.
   */
  private static boolean isRepeatable(Plan plan) {
    if (plan instanceof Plan.Filter filter) {
      return isRepeatable(filter.input()) && isRepeatable(filter.condition());
    }
    if (plan instanceof Plan.Project project) {
      return isRepeatable(project.input()) && areRepeatable(project.assignments());
    }
    if (plan instanceof Relational.Join join) {
      return isRepeatable(join.left())
          && isRepeatable(join.right())
          && isRepeatable(join.condition());
    }
    if (plan instanceof Relational.Aggregate groups) {
      return isRepeatable(groups.input())
          && areRepeatable(groups.keys())
          && areRepeatable(groups.aggregates());
    }
    if (plan instanceof Relational.Window window) {
      return isRepeatable(window.input()) && areRepeatable(window.windows());
    }
    if (plan instanceof Relational.Sort sort) {
      return isRepeatable(sort.input())
          && sort.keys().stream().allMatch(key -> isRepeatable(key.value()));
    }
    if (plan instanceof Relational.Common common) {
      return isRepeatable(common.input());
    }
    if (plan instanceof Plan.Limit limit) {
      return isRepeatable(limit.input())
          && isRepeatable(limit.count())
          && isRepeatable(limit.offset());
    }
    if (plan instanceof Plan.UnionAll union) {
      return union.inputs().stream().allMatch(CachedResults::isRepeatable);
    }
    return plan instanceof Plan.TableScan;
  }

  private static boolean isRepeatable(Expr value) {
    return !value.isVolatile()
        && !value.contains(
            part ->
                part instanceof Parameter
                    || (part instanceof Subquery subquery && !isRepeatable(subquery.plan())));
  }

  private static boolean areRepeatable(List<Plan.Assignment> assignments) {
    return assignments.stream().allMatch(assignment -> isRepeatable(assignment.value()));
  }
}
