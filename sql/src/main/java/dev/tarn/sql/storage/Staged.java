package dev.tarn.sql.storage;

import dev.tarn.plan.Column;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Symbol;
import java.util.List;
import java.util.function.Function;

/** Rows that were computed once, and can be read again until their statement ends. */
public final class Staged {
  private final List<Column> columns;
  private final Function<List<Symbol>, Plan> reader;

  Staged(Plan source, Function<List<Symbol>, Plan> reader) {
    this.columns =
        source.outputs().stream().map(output -> new Column(output.name(), output.type())).toList();
    this.reader = reader;
  }

  /** The rows in their order, with new symbols at each call. */
  public Plan scan() {
    return reader.apply(Symbol.forColumns(columns));
  }
}
