package dev.tarn.cli;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** A table of the compatibility page: a row for each verdict, with the names that have it. */
final class Verdicts {
  static final String RUNS = "runs";
  static final String RECORDED = "only recorded";
  static final String REFUSED = "refused";

  private final List<String> headings;
  private final Map<List<String>, Set<String>> rows = new LinkedHashMap<>();

  /** The last heading is that of the names. */
  Verdicts(String... headings) {
    this.headings = List.of(headings);
  }

  Verdicts add(String name, List<String> verdict) {
    rows.computeIfAbsent(verdict, unused -> new TreeSet<>(String.CASE_INSENSITIVE_ORDER)).add(name);
    return this;
  }

  Verdicts add(String name, String... verdict) {
    return add(name, List.of(verdict));
  }

  Verdicts addAll(Collection<String> names, String... verdict) {
    names.forEach(name -> add(name, verdict));
    return this;
  }

  /** Rows with fewer refusals come first; the rest keep the order in which they were added. */
  @Override
  public String toString() {
    return row(headings)
        + "|---".repeat(headings.size())
        + "|\n"
        + rows.keySet().stream()
            .sorted((a, b) -> Integer.compare(weight(a), weight(b)))
            .map(verdict -> row(List.of(String.join(" | ", verdict), quoted(rows.get(verdict)))))
            .collect(joining());
  }

  private static int weight(List<String> verdict) {
    return verdict.stream()
        .mapToInt(cell -> cell.startsWith(REFUSED) ? 10 : cell.startsWith(RUNS) ? 0 : 1)
        .sum();
  }

  private static String row(List<String> cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private static String quoted(Set<String> names) {
    return names.stream().map(name -> "`" + name + "`").collect(joining(", "));
  }
}
