package dev.tarn.pipelines.reading;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.config.StandIn;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.Suggestions;
import dev.tarn.core.error.TarnException;
import dev.tarn.pipelines.activity.ActivityEnvironment;
import dev.tarn.pipelines.activity.ActivityType;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.activity.control.ControlEnvironment;
import dev.tarn.pipelines.activity.control.ControlStep;
import dev.tarn.pipelines.expression.Scope;
import dev.tarn.pipelines.model.Activity;
import dev.tarn.pipelines.settings.Settings;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One reading of an activity's settings. A check and a run differ only in the scope. */
public final class Reading {
  private final ActivityTypes types;
  private final ControlEnvironment environment;
  private final Activity activity;
  private final Settings settings;
  private final Optional<StandIn.ForActivity> standIn;
  private @Nullable Settings whole;

  public Reading(ActivityTypes types, ControlEnvironment environment, Scope scope) {
    this.types = types;
    this.environment = environment;
    this.activity = environment.activity();
    this.settings = Settings.of(activity.typeProperties(), scope);
    this.standIn =
        environment
            .services()
            .config()
            .standInForActivity(environment.pipeline().name(), activity.name());
  }

  /** Makes the settings read as they did when {@link #input} gave this. */
  public void assume(JsonNode input) {
    settings.assume(input);
  }

  /** Throws if the type or any setting is one that Tarn lacks. */
  public ControlStep step(Consumer<String> warnings) {
    if (standIn.isPresent()) {
      if (isWatched() && types.steering(activity).isEmpty()) {
        settings.names().forEach(settings::value);
      }
      return flow -> standIn.get().output().get();
    }
    Optional<ActivityTypes.Interceptor> interceptor = types.interceptor(activity);
    if (interceptor.isPresent()) {
      return interceptor.get().read(environment, settings.scope());
    }
    ControlStep step =
        types
            .steering(activity)
            .map(type -> type.read(settings, environment))
            .orElseGet(() -> work(warnings));
    settings.refuseRest();
    return step;
  }

  /** Steering activities have none, and nor has Validation, which keeps its own time. */
  public Optional<Policy> policy() {
    if (types.steering(activity).isPresent()
        || activity.is("Validation")
        || (standIn.isPresent() && !isWatched())) {
      return Optional.empty();
    }
    return Optional.of(
        Policy.read(Settings.of(activity.node(), settings.scope()).objectOrEmpty("policy")));
  }

  /** The {@code typeProperties}, with what has been read so far evaluated. */
  public JsonNode input() {
    return settings.evaluated();
  }

  /** The same for the rest of the activity, such as its datasets' parameters. */
  public JsonNode references() {
    return whole == null ? Json.object() : whole.evaluated();
  }

  // Only a test looks at a stand-in's input, which history could not keep free of secrets.
  private boolean isWatched() {
    return environment.services().config().underTest();
  }

  private ControlStep work(Consumer<String> warnings) {
    ActivityType type = types.working(activity).orElseThrow(this::unsupported);
    whole = Settings.of(activity.node(), settings.scope());
    Services services = environment.services();
    ActivityEnvironment around =
        new ActivityEnvironment(activity.name(), activity.node(), whole, services, warnings);
    return type.read(settings, around)::run;
  }

  private TarnException unsupported() {
    String advice =
        UnbuiltActivities.advice(activity.type())
            .or(
                () ->
                    Suggestions.nearest(activity.type(), types.names())
                        .map(match -> "Did you mean '" + match + "'?"))
            .orElse("");
    return TarnException.unsupported(
            "Activity '%s' is of type %s, which Tarn cannot run."
                .formatted(activity.name(), activity.type()))
        .withRemedy(advice)
        .at(activity.position());
  }
}
