package dev.tarn.plan.prune;

import dev.tarn.plan.Expr;
import dev.tarn.plan.Operands;
import dev.tarn.plan.Parameter;
import dev.tarn.plan.ScalarFunction;
import dev.tarn.plan.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Puts a value in a symbol's place, in simple conditions that read nothing else. */
record Restatement(
    Map<Symbol, Expr> definitions, Symbol symbol, Expr value, Predicate<ScalarFunction> harmless) {

  Optional<Expr> of(Expr expression) {
    if (expression instanceof Symbol read) {
      return read.equals(symbol)
          ? Optional.of(value)
          : Optional.ofNullable(definitions.get(read)).flatMap(this::of);
    }
    if (expression instanceof Expr.Constant || expression instanceof Parameter) {
      return Optional.of(expression);
    }
    if (!isSimple(expression)) {
      return Optional.empty();
    }
    List<Expr> operands = new ArrayList<>();
    for (Expr operand : expression.operands()) {
      Optional<Expr> restated = of(operand);
      if (restated.isEmpty()) {
        return restated;
      }
      operands.add(restated.get());
    }
    return Optional.of(Operands.replace(expression, operands));
  }

  private boolean isSimple(Expr expression) {
    return expression instanceof Expr.Call call
        ? harmless.test(call.function())
        : expression instanceof Expr.Compare
            || expression instanceof Expr.In
            || expression instanceof Expr.Not
            || expression instanceof Expr.And
            || expression instanceof Expr.Or;
  }
}
