package dev.tarn.streams.aggregate;

import dev.tarn.streams.operator.Formula;
import dev.tarn.streams.state.StateReader;
import dev.tarn.streams.state.StateWriter;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The aggregates of one step, which work on an array with an accumulator for each. */
public final class AggregateList {
  private final Aggregate[] aggregates;
  private final Formula[] arguments;
  private final boolean compact;
  private final boolean fixedSize;

  public AggregateList(List<Aggregate> aggregates) {
    this.aggregates = aggregates.toArray(Aggregate[]::new);
    this.arguments = aggregates.stream().map(Aggregate::argument).toArray(Formula[]::new);
    this.compact =
        aggregates.stream()
            .allMatch(each -> each.accumulators().get() instanceof Accumulator.Compact);
    this.fixedSize = compact && Arrays.stream(start()).noneMatch(Top.class::isInstance);
  }

  public Accumulator[] start() {
    Accumulator[] state = new Accumulator[aggregates.length];
    for (int i = 0; i < state.length; i++) {
      state[i] = aggregates[i].accumulators().get();
    }
    return state;
  }

  public Moving startMoving() {
    return compact ? new SharedPanes(this) : new KeptEvents(this);
  }

  /** Returns how many more values the state keeps. */
  public long add(Accumulator[] state, long time, @Nullable Object[] row) {
    long before = held(state);
    for (int i = 0; i < state.length; i++) {
      state[i].add(time, arguments[i].of(time, row));
    }
    return held(state) - before;
  }

  public long held(Accumulator[] state) {
    long held = 0;
    for (int i = 0; !fixedSize && i < state.length; i++) {
      held += state[i].held();
    }
    return held;
  }

  public void save(Accumulator[] state, StateWriter out) throws IOException {
    for (Accumulator accumulator : state) {
      accumulator.save(out);
    }
  }

  public Accumulator[] restore(StateReader in) throws IOException {
    Accumulator[] state = start();
    for (Accumulator accumulator : state) {
      accumulator.restore(in);
    }
    return state;
  }

  @Nullable Object[] arguments(long time, @Nullable Object[] row) {
    return Formula.each(arguments, time, row);
  }

  static void merge(Accumulator[] into, Accumulator[] later) {
    for (int i = 0; i < into.length; i++) {
      ((Accumulator.Compact) into[i]).merge(later[i]);
    }
  }
}
