package dev.tarn.plan.prune;

import dev.tarn.plan.Plan;
import java.util.HashMap;
import java.util.Map;

/** Has each prunable scan choose what to read, as an engine's renderer comes to it. */
public final class ScanChoices {
  private final Map<Plan.PrunableScan, RowConditions> conditions = new HashMap<>();
  private final ReadSymbols read = new ReadSymbols();

  /** Learns what a query or subquery asks of its scans. */
  public void enter(Plan query) {
    Pruning.find(
        query,
        (scan, above) -> {
          conditions.put(scan, above);
          read.add(query);
        });
  }

  public Plan planFor(Plan.PrunableScan scan) {
    RowConditions above = conditions.get(scan);
    if (above == null) {
      return scan.source().apply(RowConditions.NONE);
    }
    Plan chosen = read.narrowed(scan.source().apply(above));
    read.add(chosen);
    Pruning.descend(chosen, above, conditions::put);
    return chosen;
  }
}
