package dev.tarn.plan.prune;

import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.PlanParts;
import dev.tarn.plan.Relational;
import dev.tarn.plan.Subquery;
import dev.tarn.plan.Symbol;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which readers of a query's {@link Relational.Common} relations may share one computation. One
 * that has a filter of its own may not: the filter may spare it work, or keep it from rows on which
 * its columns would fail. Nor may the readers of volatile values, which each draw their own.
 */
public final class SharedReads {
  private final Map<Relational.Name, List<Relational.Common>> readers = new HashMap<>();
  private final List<Plan> nodes = new ArrayList<>();
  private final Set<Relational.Common> shared = newSet();

  public SharedReads(Plan query) {
    new PlanParts(this::note, expression -> {}).visit(query);
    readers.values().removeIf(same -> same.size() == 1 || isVolatile(same.get(0)));
    if (readers.isEmpty()) {
      return;
    }
    Set<Relational.Common> filtered = filtered(query);
    for (List<Relational.Common> same : readers.values()) {
      List<Relational.Common> whole = same.stream().filter(it -> !filtered.contains(it)).toList();
      if (whole.size() > 1) {
        shared.addAll(whole);
      }
    }
  }

  public boolean includes(Relational.Common reader) {
    return shared.contains(reader);
  }

  private void note(Plan node) {
    nodes.add(node);
    if (node instanceof Relational.Common reader) {
      readers.computeIfAbsent(reader.name(), unused -> new ArrayList<>()).add(reader);
    }
  }

  private static boolean isVolatile(Plan plan) {
    List<Expr> parts = new ArrayList<>();
    new PlanParts(node -> {}, parts::add).visit(plan);
    return parts.stream()
        .anyMatch(part -> part instanceof Expr.Call call && call.function().isVolatile());
  }

  private Set<Relational.Common> filtered(Plan query) {
    SymbolOrigins origins = new SymbolOrigins(query);
    nodes.forEach(origins::visit);
    Map<Symbol, Relational.Common> owners = new HashMap<>();
    readers.values().stream()
        .flatMap(List::stream)
        .forEach(reader -> reader.outputs().forEach(symbol -> owners.put(symbol, reader)));
    Set<Relational.Common> filtered = newSet();
    nodes.stream()
        .map(SharedReads::condition)
        .flatMap(RowConditions::conjuncts)
        .forEach(condition -> filtered.addAll(readersBehind(condition, origins, owners)));
    return filtered;
  }

  private static Expr condition(Plan node) {
    if (node instanceof Plan.Filter filter) {
      return filter.condition();
    }
    return node instanceof Relational.Join join ? join.condition() : Expr.bool(true);
  }

  /** Those that every symbol of the condition comes from. One with a subquery is a join. */
  private static Set<Relational.Common> readersBehind(
      Expr condition, SymbolOrigins origins, Map<Symbol, Relational.Common> owners) {
    List<Expr> parts = new ArrayList<>();
    new PlanParts(node -> {}, parts::add).visit(condition);
    Set<Relational.Common> behindAll = null;
    for (Expr part : parts) {
      if (part instanceof Subquery) {
        return Set.of();
      }
      if (part instanceof Symbol symbol) {
        Set<Relational.Common> behind = newSet();
        origins.of(symbol).stream()
            .filter(owners::containsKey)
            .map(owners::get)
            .forEach(behind::add);
        if (behindAll != null) {
          behind.retainAll(behindAll);
        }
        behindAll = behind;
      }
    }
    return behindAll == null ? Set.of() : behindAll;
  }

  private static Set<Relational.Common> newSet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }
}
