package dev.tarn.streams.aggregate;

import dev.tarn.core.error.TarnException;
import dev.tarn.streams.function.Invocation;
import dev.tarn.streams.operator.Formula;
import dev.tarn.streams.syntax.Expression;
import dev.tarn.streams.value.ValueType;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/** The built-in aggregate functions, by their names in lower case. */
public final class Aggregates {
  private static final Set<String> ORDERED =
      Set.of("topone", "collecttop", "percentile_cont", "percentile_disc");
  private static final Map<String, Function<Invocation, Aggregate>> ALL =
      Map.ofEntries(
          Map.entry("count", Aggregates::count),
          plain("sum", () -> new Sum(false)),
          plain("avg", () -> new Sum(true)),
          plain("var", () -> new Spread(Spread.Kind.VAR)),
          plain("varp", () -> new Spread(Spread.Kind.VARP)),
          plain("stdev", () -> new Spread(Spread.Kind.STDEV)),
          plain("stdevp", () -> new Spread(Spread.Kind.STDEVP)),
          Map.entry("min", call -> extreme(call, -1)),
          Map.entry("max", call -> extreme(call, 1)),
          Map.entry("collect", Aggregates::collect),
          Map.entry("topone", Top::one),
          Map.entry("collecttop", Top::several),
          Map.entry("percentile_cont", call -> Percentile.of(call, true)),
          Map.entry("percentile_disc", call -> Percentile.of(call, false)));

  private Aggregates() {}

  /** For the compatibility page, which reads it by reflection. */
  public static Set<String> names() {
    return ALL.keySet();
  }

  public static Optional<Function<Invocation, Aggregate>> find(String name) {
    return Optional.ofNullable(ALL.get(name));
  }

  /** Whether it takes an ORDER BY. */
  public static boolean isOrdered(String name) {
    return ORDERED.contains(name);
  }

  /** Text stands for a number or a time, unless the query has said that it is text. */
  public static Formula sortable(Invocation call, Expression written) {
    Formula value = call.compiler().apply(written);
    if (value instanceof Formula.Text) {
      return value;
    }
    return (time, row) -> {
      Object given = value.of(time, row);
      if (given == null || given instanceof Number || given instanceof Boolean) {
        return given;
      }
      Object read = ValueType.FLOAT.tryConvert(given);
      read = read == null ? ValueType.DATETIME.tryConvert(given) : read;
      if (read == null) {
        throw TarnException.failed(
                call.call().name()
                    + " needs numbers or times, and was given "
                    + ValueType.describe(given)
                    + ".")
            .withRemedy("To compare text, cast it to nvarchar(max).")
            .at(written.position());
      }
      return read;
    };
  }

  private static Map.Entry<String, Function<Invocation, Aggregate>> plain(
      String name, Supplier<Accumulator> accumulators) {
    return Map.entry(name, call -> new Aggregate(call.arity(1, 1).argument(0), accumulators));
  }

  private static Aggregate count(Invocation call) {
    return new Aggregate(
        call.arity(1, 1).syntax(0) instanceof Expression.Star
            ? Formula.Constant.TRUE
            : call.argument(0),
        Count::new);
  }

  private static Aggregate extreme(Invocation call, int wanted) {
    return new Aggregate(sortable(call, call.arity(1, 1).syntax(0)), () -> new Extreme(wanted));
  }

  private static Aggregate collect(Invocation call) {
    return new Aggregate(
        call.arity(0, 1).size() == 0 ? call.event() : call.argument(0),
        () -> new Collected(List::copyOf));
  }
}
