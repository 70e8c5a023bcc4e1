package dev.tarn.sql.bind;

import dev.tarn.plan.Plan;
import dev.tarn.plan.PlanParts;
import dev.tarn.plan.Relational;
import dev.tarn.sql.catalog.Names;
import dev.tarn.sql.catalog.Routine;
import dev.tarn.sql.syntax.CommonTable;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A common table expression, and through its surroundings those declared before it. As in SQL
 * Server, it is expanded anew wherever it is read. The engine may then compute several readings as
 * one.
 *
 * @param recursion what its name stands for inside its own recursive members
 */
record CommonTables(
    CommonTable table,
    Surroundings surroundings,
    @Nullable Supplier<Relation> recursion,
    Relational.Name identity) {
  private static final int LONGEST_CHAIN = 200;

  CommonTables(
      CommonTable table, Surroundings surroundings, @Nullable Supplier<Relation> recursion) {
    this(table, surroundings, recursion, new Relational.Name());
  }

  static Surroundings declare(List<CommonTable> tables, Surroundings around) {
    Set<String> names = new HashSet<>();
    Surroundings declared = around;
    for (CommonTable table : tables) {
      if (!names.add(Names.key(table.name()))) {
        throw BindErrors.repeatedCommonTable(table.name());
      }
      declared = declared.withCommonTables(new CommonTables(table, declared, null));
    }
    return declared;
  }

  static Optional<Relation> read(String name, Scope reader) {
    CommonTables entry = reader.surroundings().commonTables();
    while (entry != null && !Names.same(entry.table.name(), name)) {
      entry = entry.surroundings.commonTables();
    }
    return entry == null ? Optional.empty() : Optional.of(entry.expand(reader));
  }

  private Relation expand(Scope reader) {
    if (recursion != null) {
      return recursion.get();
    }
    surroundings.countExpansion();
    int depth = reader.surroundings().depth() + 1;
    if (depth > LONGEST_CHAIN) {
      throw BindErrors.chainTooLong("common table expressions", LONGEST_CHAIN);
    }
    Scope body =
        reader.detached(
            surroundings.withMaxRecursion(reader.surroundings().maxRecursion()).atDepth(depth));
    Recursion itself = new Recursion(table, body);
    return itself.isRecursive()
        ? itself.bind()
        : offered(
            new QueryBinder(body).bindNested(table.query()).asTable(table.name(), table.columns()));
  }

  /** Lets the engine share the rows among their readers, where that is safe and worth it. */
  private Relation offered(Relation rows) {
    // Rows that a statement may change carry more than their fields.
    boolean plain = rows.baseRows().isEmpty() && rows.plan().outputs().equals(rows.symbols());
    return plain && !mayReadOuterColumns() && combinesRows(rows.plan())
        ? rows.withPlan(new Relational.Common(identity, rows.plan()))
        : rows;
  }

  // A function's parameters stand for its caller's expressions.
  private boolean mayReadOuterColumns() {
    return surroundings.modules().stream().anyMatch(module -> module.kind() != Routine.Kind.VIEW);
  }

  // Anything else is quicker to read again than to keep.
  private static boolean combinesRows(Plan plan) {
    Deque<Plan> waiting = new ArrayDeque<>(List.of(plan));
    while (!waiting.isEmpty() && !(waiting.peek() instanceof Relational)) {
      waiting.addAll(PlanParts.inputs(waiting.pop()));
    }
    return !waiting.isEmpty();
  }
}
