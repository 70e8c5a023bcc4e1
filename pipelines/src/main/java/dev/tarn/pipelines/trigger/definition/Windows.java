package dev.tarn.pipelines.trigger.definition;

import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import dev.tarn.pipelines.factory.Factory;
import dev.tarn.pipelines.factory.Resource;
import dev.tarn.pipelines.factory.ResourceKind;
import dev.tarn.pipelines.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** When a tumbling window trigger fires, and how many of its windows run at once. */
public record Windows(
    WindowGrid grid,
    Optional<Instant> end,
    Duration delay,
    int maxConcurrency,
    int retries,
    Duration retryInterval,
    List<Dependency> dependencies)
    implements Trigger.Rule {

  /** Windows of this or another trigger that must have succeeded first. */
  public record Dependency(
      String trigger, WindowGrid grid, Duration offset, Optional<Duration> size) {
    public Stream<Window> neededBy(Window window) {
      return grid.overlapping(window.start().plus(offset), end(window));
    }

    Window lastNeededBy(Window window) {
      return grid.window(grid.numberAt(end(window).minusNanos(1)));
    }

    private Instant end(Window window) {
      return size.map(window.start()::plus).orElse(window.end()).plus(offset);
    }
  }

  private enum DependencyType {
    TUMBLING_WINDOW_TRIGGER_DEPENDENCY_REFERENCE,
    SELF_DEPENDENCY_TUMBLING_WINDOW_TRIGGER_REFERENCE
  }

  private static final int MOST_UPSTREAM_TRIGGERS = 5;

  static Windows read(String name, Settings settings, Factory factory) {
    WindowGrid grid = WindowGrid.read(settings);
    Settings retry = settings.objectOrEmpty("retryPolicy");
    List<Dependency> dependencies = dependencies(name, settings, factory);
    if (dependencies.stream()
            .map(Dependency::trigger)
            .filter(it -> !it.equals(name))
            .distinct()
            .count()
        > MOST_UPSTREAM_TRIGGERS) {
      throw TarnException.invalid("A trigger can depend on at most five others.")
          .at(settings.position("dependsOn"));
    }
    new WindowCycles(
            name,
            grid,
            upstream -> dependenciesOf(upstream, factory, settings.position("dependsOn")))
        .find(dependencies)
        .ifPresent(
            cycle -> {
              throw TarnException.invalid(
                      "The dependencies "
                          + String.join(" -> ", cycle)
                          + " form a cycle, so a window would wait for itself or for a later one.")
                  .withRemedy("Remove one of them, or give it a negative 'offset'.")
                  .at(settings.position("dependsOn"));
            });
    Duration delay = settings.timeSpan("delay").orElse(Duration.ZERO);
    if (delay.isNegative()) {
      throw TarnException.invalid("'delay' cannot be negative.").at(settings.position("delay"));
    }
    if (!settings.has("maxConcurrency")) {
      throw Members.missing(settings, "maxConcurrency");
    }
    return new Windows(
        grid,
        settings.instant("endTime"),
        delay,
        Members.integer(settings, "maxConcurrency", 1, 1, 50),
        Members.integer(retry, "count", 0, 0, Integer.MAX_VALUE),
        Duration.ofSeconds(Members.integer(retry, "intervalInSeconds", 30, 30, 86_400)),
        dependencies);
  }

  @Override
  public String type() {
    return "TumblingWindowTrigger";
  }

  /** Whether the window starts before the trigger's end. */
  public boolean includes(Window window) {
    return end.map(window.start()::isBefore).orElse(true);
  }

  public Instant due(Window window) {
    return window.end().plus(delay);
  }

  private static List<Dependency> dependenciesOf(String name, Factory factory, Position asker) {
    Resource trigger = factory.require(ResourceKind.TRIGGER, name, asker);
    return dependencies(name, Trigger.settings(trigger).objectOrEmpty("typeProperties"), factory);
  }

  private static List<Dependency> dependencies(String name, Settings settings, Factory factory) {
    WindowGrid grid = WindowGrid.read(settings);
    return settings.objects("dependsOn").stream()
        .map(it -> dependency(it, name, grid, factory))
        .toList();
  }

  private static Dependency dependency(
      Settings settings, String name, WindowGrid own, Factory factory) {
    Duration offset = settings.timeSpan("offset").orElse(Duration.ZERO);
    Optional<Duration> size = settings.timeSpan("size");
    if (size.filter(it -> it.isNegative() || it.isZero()).isPresent()) {
      throw TarnException.invalid("'size' must be positive.").at(settings.position("size"));
    }
    DependencyType type =
        settings
            .choice("type", DependencyType.class)
            .orElseThrow(() -> Members.missing(settings, "type"));
    if (type == DependencyType.TUMBLING_WINDOW_TRIGGER_DEPENDENCY_REFERENCE) {
      Resource upstream = upstream(settings.requiredObject("referenceTrigger"), factory);
      WindowGrid grid = WindowGrid.read(Trigger.settings(upstream).objectOrEmpty("typeProperties"));
      return new Dependency(upstream.name(), grid, offset, size);
    }
    Dependency self = new Dependency(name, own, offset, size);
    Window first = own.window(0);
    if (!offset.isNegative() || self.neededBy(first).anyMatch(first::equals)) {
      throw TarnException.invalid("A window cannot wait for itself or for a later one.")
          .withRemedy(
              "Give the self-dependency a negative 'offset' that is at least as long as its 'size'.")
          .at(settings.position("offset"));
    }
    return self;
  }

  private static Resource upstream(Settings reference, Factory factory) {
    reference.accept("type");
    Position position = reference.position("referenceName");
    Resource upstream =
        factory.require(ResourceKind.TRIGGER, reference.requiredText("referenceName"), position);
    if (!"TumblingWindowTrigger".equalsIgnoreCase(upstream.properties().text("type").orElse(""))) {
      throw TarnException.invalid("'" + upstream.name() + "' is not a tumbling window trigger.")
          .at(position);
    }
    return upstream;
  }
}
