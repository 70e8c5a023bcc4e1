package dev.tarn.plan.prune;

import dev.tarn.plan.Plan;
import dev.tarn.plan.Symbol;
import java.util.HashMap;
import java.util.Map;

/** Has each prunable scan choose what to read, as an engine's renderer comes to it. */
public final class ScanChoices {
  private final Map<Plan.PrunableScan, RowConditions> conditions = new HashMap<>();
  private final ReadSymbols read = new ReadSymbols();

  /** Learns what a query or subquery asks of its scans. */
  public void enter(Plan query) {
    read.add(query);
    Pruning.find(query, conditions::put);
  }

  /** Columns that nothing reads would slow planning, and hide that two subqueries are the same. */
  public boolean isRead(Symbol column) {
    return read.isRead(column);
  }

  public Plan planFor(Plan.PrunableScan scan) {
    RowConditions above = conditions.get(scan);
    if (above == null) {
      Plan whole = scan.source().apply(RowConditions.NONE);
      read.add(whole);
      return whole;
    }
    Plan chosen = read.narrowed(scan.source().apply(above));
    read.add(chosen);
    Pruning.descend(chosen, above, conditions::put);
    return chosen;
  }
}
