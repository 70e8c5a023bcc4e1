package dev.tarn.pipelines.trigger.definition;

import dev.tarn.pipelines.trigger.definition.Windows.Dependency;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds dependencies that lead a trigger's window back to itself or to a later one. Those that lead
 * to an earlier one can run.
 */
final class WindowCycles {
  // Late enough that every trigger has begun.
  private static final Instant SAMPLE = Instant.parse("2200-01-01T00:00:00Z");

  private final String name;
  private final Window own;
  private final Function<String, List<Dependency>> dependenciesOf;
  private final Map<String, Instant> latestSeen = new HashMap<>();

  WindowCycles(String name, WindowGrid grid, Function<String, List<Dependency>> dependenciesOf) {
    this.name = name;
    this.own = grid.window(grid.numberAt(SAMPLE));
    this.dependenciesOf = dependenciesOf;
  }

  /** The triggers on the way round. */
  Optional<List<String>> find(List<Dependency> dependencies) {
    return follow(dependencies, own, List.of(name));
  }

  private Optional<List<String>> follow(
      List<Dependency> dependencies, Window window, List<String> path) {
    for (Dependency dependency : dependencies) {
      String next = dependency.trigger();
      Window needed = dependency.lastNeededBy(window);
      List<String> longer = new ArrayList<>(path);
      longer.add(next);
      if (next.equals(name) && !needed.start().isBefore(own.start())) {
        return Optional.of(longer);
      }
      if (!path.contains(next)
          && needed.start().isAfter(latestSeen.getOrDefault(next, Instant.MIN))) {
        latestSeen.put(next, needed.start());
        Optional<List<String>> cycle = follow(dependenciesOf.apply(next), needed, longer);
        if (cycle.isPresent()) {
          return cycle;
        }
      }
    }
    return Optional.empty();
  }
}
