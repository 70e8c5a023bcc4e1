package dev.tarn.pipelines.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.activity.control.ControlEnvironment;
import dev.tarn.pipelines.binding.YamlText;
import dev.tarn.pipelines.expression.Scope;
import dev.tarn.pipelines.factory.Resource;
import dev.tarn.pipelines.factory.ResourceKind;
import dev.tarn.pipelines.model.Activity;
import dev.tarn.pipelines.model.Graph;
import dev.tarn.pipelines.model.Pipeline;
import dev.tarn.pipelines.reading.ActivityTypes;
import dev.tarn.pipelines.reading.Reading;
import dev.tarn.pipelines.reading.SystemVariables;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads every activity of one pipeline as a run would, and runs none. */
final class PipelineCheck {
  /** A pipeline that an activity calls. */
  record Call(Resource pipeline, Position position) {}

  private final Services services;
  private final ActivityTypes types;
  private final Pipeline pipeline;
  private final Findings findings;
  private final DefinitionCheck definitions;
  private final AzureRules rules;
  private final JsonNode systemVariables;
  private final List<Call> calls = new ArrayList<>();

  PipelineCheck(Services services, ActivityTypes types, Pipeline pipeline, Findings findings) {
    this.services = services;
    this.types = types;
    this.pipeline = pipeline;
    this.findings = findings;
    this.definitions = new DefinitionCheck(services.factory(), findings);
    this.rules = new AzureRules(findings);
    this.systemVariables = SystemVariables.beforeRun(services.factory(), pipeline);
  }

  /** Returns the calls that it makes. */
  List<Call> check() {
    rules.pipeline(pipeline);
    check(pipeline.graph(), Set.of(), List.of());
    return calls;
  }

  private void check(Graph graph, Set<Activity> visibleOutside, List<Activity> containers) {
    for (int index = 0; index < graph.activities().size(); index++) {
      Activity activity = graph.activities().get(index);
      if (activity.inactiveAs().isPresent()) {
        continue;
      }
      rules.activity(activity, containers);
      if (services.config().standInForActivity(pipeline.name(), activity.name()).isPresent()) {
        definitions.syntax(activity.node());
        continue;
      }
      Set<Activity> visible = new HashSet<>(visibleOutside);
      graph.ancestors(index).stream().forEach(it -> reveal(graph.activities().get(it), visible));
      check(activity, visible, containers);
      List<Activity> inside = Stream.concat(containers.stream(), Stream.of(activity)).toList();
      activity.bodies().forEach(body -> check(body, visible, inside));
    }
  }

  private void check(Activity activity, Set<Activity> ancestors, List<Activity> containers) {
    Set<Activity> visible = new HashSet<>(ancestors);
    if (activity.is("Until")) {
      activity.body("activities").activities().forEach(inner -> reveal(inner, visible));
    }
    Scope outer = new ActivityScope(pipeline, systemVariables, visible);
    boolean hasItem = activity.is("Filter") || containers.stream().anyMatch(it -> it.is("ForEach"));
    Scope scope = hasItem ? outer.withItem(UnknownScope.UNKNOWN) : outer;
    boolean isSound =
        findings.passes(
            () -> {
              DefinitionCheck.evaluatedMembers(activity.node())
                  .forEach(member -> definitions.expressions(member, scope));
              definitions.references(activity.node());
            });
    if (isSound || !types.has(activity)) {
      findings.attempt(activity.position(), () -> readWhole(activity, scope));
    }
    if (activity.is("ExecutePipeline")) {
      activity
          .typeProperties()
          .get("pipeline")
          .flatMap(reference -> definitions.follow(ResourceKind.PIPELINE, reference))
          .ifPresent(callee -> calls.add(new Call(callee, activity.position())));
    }
  }

  /** What is refused beyond a missing binding or secret would still stop it once that is given. */
  private void readWhole(Activity activity, Scope scope) {
    try {
      read(activity, scope, services);
    } catch (TarnException first) {
      if (first.kind() != TarnException.Kind.CONFIGURATION) {
        throw first;
      }
      findings.add(first.at(activity.position()));
      try {
        read(activity, scope, services.asIfConfigured());
      } catch (TarnException next) {
        if (next.kind() == TarnException.Kind.UNSUPPORTED) {
          throw next;
        }
      }
    }
  }

  private void read(Activity activity, Scope scope, Services from) {
    try {
      Reading reading = new Reading(types, new ControlEnvironment(pipeline, activity, from), scope);
      reading.policy();
      reading.step(warning -> findings.warn(activity.position(), warning));
    } catch (TarnException fault) {
      boolean offersStandIn =
          fault.kind() == TarnException.Kind.UNSUPPORTED && !fault.remedy().contains("\n");
      throw offersStandIn ? fault.withRemedy((fault.remedy() + standIn(activity)).strip()) : fault;
    }
  }

  private String standIn(Activity activity) {
    return " To run the rest without it, add to tarn.yaml:\n  standIns:\n"
        + "    - { pipeline: %s, activity: %s, output: {} }"
            .formatted(YamlText.of(pipeline.name()), YamlText.of(activity.name()));
  }

  // A ForEach's activities have one result for each item, so none can be named from outside.
  private static void reveal(Activity activity, Set<Activity> visible) {
    visible.add(activity);
    if (!activity.is("ForEach")) {
      for (Graph body : activity.bodies()) {
        body.activities().forEach(inner -> reveal(inner, visible));
      }
    }
  }
}
