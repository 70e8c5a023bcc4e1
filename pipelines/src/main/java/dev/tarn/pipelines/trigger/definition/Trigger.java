package dev.tarn.pipelines.trigger.definition;

import dev.tarn.core.config.Config;
import dev.tarn.core.document.Node;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import dev.tarn.pipelines.expression.Scope;
import dev.tarn.pipelines.factory.Factory;
import dev.tarn.pipelines.factory.Resource;
import dev.tarn.pipelines.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A trigger's definition.
 *
 * @param isWrittenStarted whether its file says {@code "runtimeState": "Started"}
 */
public record Trigger(String name, boolean isWrittenStarted, List<Target> targets, Rule rule) {
  /** When a trigger fires. */
  public sealed interface Rule permits Recurrence, Windows, StorageFilter, EventFilter {
    /** The trigger's {@code type}. */
    String type();
  }

  /** A pipeline to run, with its parameters as they are written. */
  public record Target(String pipeline, Map<String, Node> parameters, Position position) {}

  public Trigger {
    targets = List.copyOf(targets);
  }

  /** Throws at the first fault. */
  public static Trigger read(Resource resource, Factory factory, Config config) {
    Settings properties = settings(resource);
    properties.accept("description", "annotations", "folder");
    Rule rule = rule(resource, properties, factory, config);
    List<Settings> references = new ArrayList<>(properties.objects("pipelines"));
    properties.object("pipeline").filter(it -> !it.names().isEmpty()).ifPresent(references::add);
    if (rule instanceof Windows && references.size() > 1) {
      throw TarnException.invalid("A tumbling window trigger runs one pipeline.")
          .at(properties.position("pipelines"));
    }
    List<Target> targets = references.stream().map(Trigger::target).toList();
    boolean isStarted =
        properties.text("runtimeState").filter("Started"::equalsIgnoreCase).isPresent();
    properties.refuseRest();
    return new Trigger(resource.name(), isStarted, targets, rule);
  }

  // Nothing but a pipeline's parameters may be an expression.
  static Settings settings(Resource resource) {
    return Settings.of(resource.properties(), new Scope() {});
  }

  private static Rule rule(Resource resource, Settings properties, Factory factory, Config config) {
    String type = properties.requiredText("type");
    Settings settings = properties.objectOrEmpty("typeProperties");
    return switch (type.toLowerCase(Locale.ROOT)) {
      case "scheduletrigger" -> Recurrence.read(settings.requiredObject("recurrence"));
      case "tumblingwindowtrigger" -> Windows.read(resource.name(), settings, factory);
      case "blobeventstrigger" ->
          StorageFilter.read(
              settings, config.triggerAccounts().get(resource.name()), resource.name());
      case "customeventstrigger" -> EventFilter.read(settings);
      default ->
          throw TarnException.unsupported(
                  "The trigger '%s' is of type %s, which Tarn cannot run."
                      .formatted(resource.name(), type))
              .withRemedy("Use a schedule, tumbling window, storage event or custom event trigger.")
              .at(properties.position("type"));
    };
  }

  private static Target target(Settings settings) {
    Settings reference = settings.requiredObject("pipelineReference");
    reference.accept("type", "name");
    return new Target(
        reference.requiredText("referenceName"),
        settings.raw("parameters").map(Node::members).orElse(Map.of()),
        reference.position("referenceName"));
  }
}
