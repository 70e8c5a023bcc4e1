package dev.tarn.plan;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The plan nodes that combine or reorder rows. They compare values plainly, so a language with
 * collations gives them keys; DISTINCT and the set operators are built from them.
 */
public sealed interface Relational extends Plan {
  enum JoinKind {
    INNER,
    LEFT,
    RIGHT,
    FULL
  }

  /** In an inner or left join, the right side may read the left side's symbols. */
  record Join(JoinKind kind, Plan left, Plan right, Expr condition) implements Relational {
    @Override
    public List<Symbol> outputs() {
      return both(left.outputs(), right.outputs());
    }
  }

  /**
   * A row a group, or exactly one row if there are no keys.
   *
   * @param groupingSets sets of the keys' symbols; empty to group by all the keys
   * @param aggregates each an {@link AggregateCall}, or an expression of them
   */
  record Aggregate(
      Plan input,
      List<Assignment> keys,
      List<List<Symbol>> groupingSets,
      List<Assignment> aggregates)
      implements Relational {
    public Aggregate {
      keys = List.copyOf(keys);
      groupingSets = groupingSets.stream().<List<Symbol>>map(List::copyOf).toList();
      aggregates = List.copyOf(aggregates);
    }

    @Override
    public List<Symbol> outputs() {
      return both(symbols(keys), symbols(aggregates));
    }
  }

  /** Adds columns that are each a {@link WindowCall}, or an expression of them. */
  record Window(Plan input, List<Assignment> windows) implements Relational {
    public Window {
      windows = List.copyOf(windows);
    }

    @Override
    public List<Symbol> outputs() {
      return both(input.outputs(), symbols(windows));
    }
  }

  record Sort(Plan input, List<SortKey> keys) implements Relational {
    public Sort {
      keys = List.copyOf(keys);
    }

    @Override
    public List<Symbol> outputs() {
      return input.outputs();
    }
  }

  /** A row for each item of a list, which may read the symbols of a join's left side. */
  record Unnest(Expr list, Symbol item, Symbol ordinal) implements Relational {
    @Override
    public List<Symbol> outputs() {
      return List.of(item, ordinal);
    }
  }

  /**
   * Names a relation that is read in several places. Two are the same only if they are one object.
   */
  final class Name {}

  /**
   * Computes a relation once, for the body to read any number of times.
   *
   * @param step if there is one, it is run on the rows last added until it adds none
   */
  record With(Name name, Plan definition, @Nullable Plan step, Plan body) implements Relational {
    @Override
    public List<Symbol> outputs() {
      return body.outputs();
    }
  }

  /**
   * The rows of its input, which reads no outer symbol. The inputs of all that have one name are
   * the same query, so an engine may compute one of them for the rest.
   */
  record Common(Name name, Plan input) implements Relational {
    @Override
    public List<Symbol> outputs() {
      return input.outputs();
    }
  }

  /** Reads the relation of an enclosing {@link With}, by position. */
  record NamedScan(Name name, List<Symbol> outputs) implements Relational {
    public NamedScan {
      outputs = List.copyOf(outputs);
    }
  }

  private static List<Symbol> symbols(List<Assignment> assignments) {
    return assignments.stream().map(Assignment::symbol).toList();
  }

  private static List<Symbol> both(List<Symbol> first, List<Symbol> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
