package dev.tarn.plan.prune;

import dev.tarn.core.error.TarnException;
import dev.tarn.plan.Evaluator;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.ScalarFunction;
import dev.tarn.plan.Symbol;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The conditions that a scan's rows must meet to matter, by which it can leave files unopened. */
public final class RowConditions {
  public static final RowConditions NONE = new RowConditions(List.of(), Map.of());

  /** What is known of each of a scan's symbols in one file or folder. */
  public interface Knowledge extends Function<Symbol, Optional<ValueRange>> {}

  private final List<Expr> conditions;
  private final Map<Symbol, Expr> definitions;

  private RowConditions(List<Expr> conditions, Map<Symbol, Expr> definitions) {
    this.conditions = conditions;
    this.definitions = definitions;
  }

  RowConditions and(Expr condition) {
    List<Expr> all = new ArrayList<>(conditions);
    all.add(condition);
    return new RowConditions(all, definitions);
  }

  RowConditions through(List<Plan.Assignment> assignments) {
    if (conditions.isEmpty()) {
      return this;
    }
    Map<Symbol, Expr> all = new HashMap<>(definitions);
    assignments.stream()
        .filter(it -> !it.symbol().equals(it.value()))
        .forEach(it -> all.put(it.symbol(), it.value()));
    return new RowConditions(conditions, all);
  }

  /**
   * The conditions that read one symbol alone, restated for another value.
   *
   * @param harmless the functions that may be called on rows that the query would not reach
   */
  public List<Expr> restated(Symbol symbol, Expr value, Predicate<ScalarFunction> harmless) {
    Restatement restatement = new Restatement(definitions, symbol, value, harmless);
    return conditions.stream()
        .flatMap(RowConditions::conjuncts)
        .flatMap(condition -> restatement.of(condition).stream())
        .filter(condition -> condition.contains(part -> part.equals(value)))
        .toList();
  }

  static Stream<Expr> conjuncts(Expr condition) {
    return condition instanceof Expr.And and
        ? and.operands().stream().flatMap(RowConditions::conjuncts)
        : Stream.of(condition);
  }

  /** False only if no row with such values can meet the conditions. */
  public boolean mayHold(Knowledge known) {
    return conditions.stream().allMatch(condition -> mayHold(condition, known));
  }

  private boolean mayHold(Expr condition, Knowledge known) {
    if (condition instanceof Expr.And and) {
      return and.operands().stream().allMatch(operand -> mayHold(operand, known));
    }
    if (condition instanceof Expr.Or or) {
      return or.operands().stream().anyMatch(operand -> mayHold(operand, known));
    }
    if (condition instanceof Expr.In in) {
      return in.candidates().stream()
          .anyMatch(it -> mayHold(new Expr.Compare(Expr.Comparison.EQUAL, in.value(), it), known));
    }
    if (range(condition, known).orElse(null) instanceof ValueRange.Exactly result) {
      return result.value() instanceof Boolean holds && holds;
    }
    if (condition instanceof Expr.Compare compare) {
      ValueRange.Between left = bounds(compare.left(), known);
      ValueRange.Between right = bounds(compare.right(), known);
      return left == null || right == null || mayCompare(compare.comparison(), left, right);
    }
    return true;
  }

  private static boolean mayCompare(
      Expr.Comparison comparison, ValueRange.Between left, ValueRange.Between right) {
    int lowest = Evaluator.order(left.least(), right.greatest());
    int highest = Evaluator.order(left.greatest(), right.least());
    return switch (comparison) {
      case EQUAL -> lowest <= 0 && highest >= 0;
      case LESS -> lowest < 0;
      case LESS_OR_EQUAL -> lowest <= 0;
      case GREATER -> highest > 0;
      case GREATER_OR_EQUAL -> highest >= 0;
      case NOT_EQUAL, SAME -> true;
    };
  }

  private ValueRange.@Nullable Between bounds(Expr value, Knowledge known) {
    ValueRange range = range(value, known).orElse(null);
    if (range instanceof ValueRange.Exactly exact) {
      return exact.value() == null ? null : new ValueRange.Between(exact.value(), exact.value());
    }
    return (ValueRange.Between) range;
  }

  private Optional<ValueRange> range(Expr value, Knowledge known) {
    if (value instanceof Symbol symbol) {
      Expr definition = definitions.get(symbol);
      return known
          .apply(symbol)
          .or(() -> definition == null ? Optional.empty() : range(definition, known));
    }
    Map<Symbol, @Nullable Object> row = new HashMap<>();
    if (!Evaluator.canEvaluate(value) || value.isVolatile() || !collectExact(value, known, row)) {
      return Optional.empty();
    }
    try {
      return Optional.of(new ValueRange.Exactly(new Evaluator(row::get).evaluate(value)));
    } catch (TarnException e) {
      // Whether it is an error depends on the file having rows, so the engine must look.
      return Optional.empty();
    }
  }

  private boolean collectExact(Expr value, Knowledge known, Map<Symbol, @Nullable Object> row) {
    if (!(value instanceof Symbol symbol)) {
      return value.operands().stream().allMatch(operand -> collectExact(operand, known, row));
    }
    if (range(symbol, known).orElse(null) instanceof ValueRange.Exactly exact) {
      row.put(symbol, exact.value());
      return true;
    }
    return false;
  }
}
