package dev.tarn.engine.duckdb;

import static dev.tarn.engine.duckdb.SqlText.commas;

import dev.tarn.plan.AggregateCall;
import dev.tarn.plan.Builtin;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Lambda;
import dev.tarn.plan.LambdaSubqueries;
import dev.tarn.plan.Parameter;
import dev.tarn.plan.Plan;
import dev.tarn.plan.ScalarFunction;
import dev.tarn.plan.Subquery;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.Type;
import dev.tarn.plan.WindowCall;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;

/** Writes expressions as SQL, each in a form that is safe to put inside any other. */
final class ExprRenderer {
  // A native form may repeat an argument, which nesting would multiply without end.
  private static final int LONGEST_REPEATED_ARGUMENT = 1_500;

  private static final int DIGITS_IN_64_BITS = 18;

  private final JavaFunctions functions;
  private final Function<Plan, String> queries;
  private final IdentityHashMap<Expr, String> rendered = new IdentityHashMap<>();
  private final IdentityHashMap<Expr, Integer> uses = new IdentityHashMap<>();
  private final IdentityHashMap<Expr, Expr> forms = new IdentityHashMap<>();
  private int symbols;
  private boolean narrowsAggregates;
  private boolean inNarrowedAggregate;

  ExprRenderer(JavaFunctions functions, Function<Plan, String> queries) {
    this.queries = queries;
    this.functions = functions;
  }

  /**
   * Keeps the decimals inside aggregates in 64 bits, which is several times quicker. DuckDB checks
   * for overflow, so the query then gives the same rows or fails.
   */
  void narrowAggregates() {
    narrowsAggregates = true;
  }

  String render(Expr expression) {
    uses.merge(expression, 1, Integer::sum);
    String sql = rendered.get(expression);
    if (sql == null) {
      sql = write(expression);
      rendered.put(expression, sql);
    }
    return sql;
  }

  private String write(Expr expression) {
    if (expression instanceof Symbol) {
      return "c" + symbols++;
    }
    if (expression instanceof Expr.Constant constant) {
      return SqlText.constant(constant.value(), constant.type());
    }
    if (expression instanceof Parameter parameter) {
      return SqlText.constant(parameter.value(), parameter.type());
    }
    if (expression instanceof Subquery subquery) {
      return subquery(subquery);
    }
    if (expression instanceof AggregateCall call) {
      return aggregate(call);
    }
    if (expression instanceof WindowCall call) {
      return AggregateSql.window(call, this::render);
    }
    if (expression instanceof Expr.Call call) {
      return call(call);
    }
    if (expression instanceof Expr.Native call) {
      return LambdaSubqueries.occurIn(call)
          ? render(LambdaSubqueries.hoisted(call))
          : BuiltinSql.render(call.builtin(), renderAll(call.operands()), call.type());
    }
    if (expression instanceof Lambda lambda) {
      return "lambda " + commas(lambda.parameters(), this::render) + ": " + render(lambda.body());
    }
    if (expression instanceof Expr.Cast cast) {
      boolean leftOut = inNarrowedAggregate && onlyAddsDigits(cast);
      return leftOut ? render(cast.operand()) : SqlText.cast(render(cast.operand()), cast.type());
    }
    if (expression instanceof Expr.Case choice) {
      return choice(choice);
    }
    if (expression instanceof Expr.Coalesce coalesce) {
      return "coalesce(" + commas(coalesce.operands(), this::render) + ")";
    }
    return condition(expression);
  }

  private String condition(Expr expression) {
    if (expression instanceof Expr.Compare compare) {
      return joined(operator(compare.comparison()), compare.operands());
    }
    if (expression instanceof Expr.And and) {
      return and.operands().isEmpty() ? "TRUE" : joined(" AND ", and.operands());
    }
    if (expression instanceof Expr.Or or) {
      return or.operands().isEmpty() ? "FALSE" : joined(" OR ", or.operands());
    }
    if (expression instanceof Expr.In in) {
      return "(" + render(in.value()) + " IN (" + commas(in.candidates(), this::render) + "))";
    }
    if (expression instanceof Expr.Not not) {
      return negation(not.operand());
    }
    if (expression instanceof Expr.IsNull isNull) {
      return "(" + render(isNull.operand()) + " IS NULL)";
    }
    throw new IllegalArgumentException("No rendering for " + expression.getClass());
  }

  // DuckDB expects most rows to pass NOT LIKE, but few to pass NOT (LIKE), and plans joins by that.
  private String negation(Expr condition) {
    String sql = render(condition);
    return forms.getOrDefault(condition, condition) instanceof Expr.Native call
            && call.builtin() == Builtin.LIKE
        ? joined(" NOT LIKE ", call.operands())
        : "(NOT " + sql + ")";
  }

  private String aggregate(AggregateCall call) {
    boolean outer = inNarrowedAggregate;
    inNarrowedAggregate = narrowsAggregates;
    String sql = AggregateSql.aggregate(call, this::render);
    inNarrowedAggregate = outer;
    return sql;
  }

  private static boolean onlyAddsDigits(Expr.Cast cast) {
    return cast.operand().type() instanceof Type.Decimal from
        && cast.type() instanceof Type.Decimal to
        && to.scale() == from.scale()
        && to.precision() >= from.precision()
        && to.precision() > DIGITS_IN_64_BITS;
  }

  private String subquery(Subquery subquery) {
    String query = "(" + queries.apply(subquery.plan()) + ")";
    if (subquery instanceof Subquery.Any any) {
      return "(" + render(any.value()) + operator(any.comparison()) + "ANY " + query + ")";
    }
    return subquery instanceof Subquery.Exists ? "(EXISTS " + query + ")" : query;
  }

  private String call(Expr.Call call) {
    ScalarFunction function = call.function();
    List<String> arguments = renderAll(call.operands());
    if (function.nativeForm().isEmpty()) {
      return functions.call(function, arguments);
    }
    List<Expr> once = call.operands().stream().filter(this::mustNotRepeat).toList();
    once.forEach(uses::remove);
    Expr body = new Expr.Call(function.withoutNativeForm(), call.operands());
    Expr form = function.nativeForm().get().expand(call.operands(), body);
    String sql = render(form);
    if (once.stream().anyMatch(argument -> uses.getOrDefault(argument, 0) > 1)) {
      return render(body);
    }
    forms.put(call, form);
    return sql;
  }

  private boolean mustNotRepeat(Expr argument) {
    return render(argument).length() > LONGEST_REPEATED_ARGUMENT || argument.isVolatile();
  }

  private String choice(Expr.Case choice) {
    if (choice.branches().isEmpty()) {
      return render(choice.otherwise());
    }
    StringJoiner sql = new StringJoiner(" ", "CASE ", " END");
    for (Expr.When branch : choice.branches()) {
      sql.add("WHEN " + render(branch.condition()) + " THEN " + render(branch.result()));
    }
    return sql.add("ELSE " + render(choice.otherwise())).toString();
  }

  private String joined(String operator, List<Expr> operands) {
    return "(" + String.join(operator, renderAll(operands)) + ")";
  }

  private List<String> renderAll(List<Expr> operands) {
    List<String> all = new ArrayList<>();
    for (Expr operand : operands) {
      all.add(render(operand));
    }
    return all;
  }

  private static String operator(Expr.Comparison comparison) {
    return " " + comparison.sql() + " ";
  }
}
