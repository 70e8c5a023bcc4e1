package dev.tarn.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Rebuilds expressions around other operands. */
public final class Operands {
  private Operands() {}

  /**
   * The expression with each operand changed; leaves, subqueries and aggregates stay as they are.
   */
  public static Expr map(Expr expression, UnaryOperator<Expr> change) {
    if (expression instanceof Subquery
        || expression instanceof AggregateCall
        || expression instanceof WindowCall
        || expression.operands().isEmpty()) {
      return expression;
    }
    return replace(expression, expression.operands().stream().map(change).toList());
  }

  /** Only for an expression that {@link #map} would rebuild. */
  public static Expr replace(Expr expression, List<Expr> operands) {
    if (expression instanceof Expr.Call call) {
      return new Expr.Call(call.function(), operands);
    }
    if (expression instanceof Expr.Native call) {
      return new Expr.Native(call.builtin(), operands, call.type());
    }
    if (expression instanceof Lambda lambda) {
      return new Lambda(lambda.parameters(), operands.get(0));
    }
    if (expression instanceof Expr.Cast cast) {
      return new Expr.Cast(operands.get(0), cast.type());
    }
    if (expression instanceof Expr.Case) {
      return choice(operands);
    }
    return expression instanceof Expr.Coalesce
        ? new Expr.Coalesce(operands)
        : condition(expression, operands);
  }

  private static Expr condition(Expr expression, List<Expr> operands) {
    if (expression instanceof Expr.Compare compare) {
      return new Expr.Compare(compare.comparison(), operands.get(0), operands.get(1));
    }
    if (expression instanceof Expr.In) {
      return new Expr.In(operands.get(0), operands.subList(1, operands.size()));
    }
    if (expression instanceof Expr.Not) {
      return new Expr.Not(operands.get(0));
    }
    if (expression instanceof Expr.IsNull) {
      return new Expr.IsNull(operands.get(0));
    }
    return expression instanceof Expr.And ? new Expr.And(operands) : new Expr.Or(operands);
  }

  private static Expr choice(List<Expr> operands) {
    List<Expr.When> branches = new ArrayList<>();
    for (int i = 0; i + 1 < operands.size(); i += 2) {
      branches.add(new Expr.When(operands.get(i), operands.get(i + 1)));
    }
    return new Expr.Case(branches, operands.get(operands.size() - 1));
  }
}
