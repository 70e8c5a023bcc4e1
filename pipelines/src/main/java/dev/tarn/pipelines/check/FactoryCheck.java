package dev.tarn.pipelines.check;

import dev.tarn.core.error.TarnException;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.factory.Resource;
import dev.tarn.pipelines.factory.ResourceKind;
import dev.tarn.pipelines.model.Pipeline;
import dev.tarn.pipelines.model.PipelineReader;
import dev.tarn.pipelines.reading.ActivityTypes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Finds what would and would not run in a factory, without running any of it. */
public final class FactoryCheck {
  /** One pipeline's own findings. It has no model if its file cannot be read. */
  private record Checked(
      Optional<Pipeline> pipeline, List<Finding> findings, List<PipelineCheck.Call> calls) {}

  private final Services services;
  private final ActivityTypes types;
  private final Map<String, Checked> checked = new ConcurrentHashMap<>();
  private final Map<String, Pipeline> runnable = new ConcurrentHashMap<>();

  public FactoryCheck(Services services) {
    this(services, ActivityTypes.standard());
  }

  public FactoryCheck(Services services, ActivityTypes types) {
    this.services = services;
    this.types = types;
  }

  /** A report for each resource. A pipeline is only as good as the pipelines that it calls. */
  public List<ResourceReport> all() {
    return services.factory().resources().stream().map(this::report).toList();
  }

  /** Throws with every finding that stops the pipeline, or one that it reaches, from running. */
  public Pipeline requireRunnable(Resource resource) {
    return runnable.computeIfAbsent(
        key(resource),
        key -> {
          List<Finding> blocking = blocking(resource);
          if (!blocking.isEmpty()) {
            throw refusal(resource, blocking);
          }
          Checked own = checked(resource);
          return own.pipeline()
              .orElseThrow(() -> TarnException.configuration(own.findings().get(0).message()));
        });
  }

  private static TarnException refusal(Resource resource, List<Finding> blocking) {
    String problem =
        blocking.stream()
            .map(Finding::message)
            .collect(
                Collectors.joining("\n", "Pipeline '" + resource.name() + "' cannot run:\n", ""));
    return Verdict.of(blocking) == Verdict.INVALID
        ? TarnException.invalid(problem)
        : TarnException.unsupported(problem);
  }

  public ResourceReport report(Resource resource) {
    Findings findings = new Findings();
    new AzureRules(findings).name(resource);
    if (resource.kind() == ResourceKind.PIPELINE) {
      checked(resource).findings().forEach(findings::add);
      checked(resource).calls().forEach(call -> reportCall(resource, call, findings));
      // A borrowed pipeline has no report of its own here, and may lack what its own folder gives.
      reachedFrom(resource).stream()
          .filter(reached -> !services.factory().owns(reached))
          .flatMap(borrowed -> checked(borrowed).findings().stream())
          .filter(finding -> finding.severity() == Finding.Severity.CONFIGURATION)
          .forEach(findings::add);
    } else if (resource.kind() == ResourceKind.TRIGGER) {
      findings.attempt(
          resource.position(),
          () ->
              TriggerCheck.check(services, resource, findings)
                  .forEach(call -> reportCall(resource, call, findings)));
    } else {
      findings.attempt(
          resource.position(), () -> new ResourceCheck(services, resource, findings).check());
    }
    return new ResourceReport(resource.kind(), resource.name(), resource.file(), findings.list());
  }

  private void reportCall(Resource caller, PipelineCheck.Call call, Findings findings) {
    if (key(call.pipeline()).equals(key(caller))) {
      return;
    }
    blocking(call.pipeline()).stream()
        .max(Comparator.comparing(Finding::severity))
        .ifPresent(
            worst -> {
              String message =
                  "%s: It calls pipeline '%s', which cannot run: %s"
                      .formatted(call.position(), call.pipeline().name(), worst.message());
              findings.add(new Finding(worst.severity(), message));
            });
  }

  private List<Finding> blocking(Resource start) {
    return reachedFrom(start).stream()
        .flatMap(resource -> checked(resource).findings().stream())
        .filter(Finding::blocksRun)
        .distinct()
        .toList();
  }

  /** The pipeline, and all that it calls at any depth. */
  private List<Resource> reachedFrom(Resource start) {
    List<Resource> reached = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    Deque<Resource> waiting = new ArrayDeque<>(List.of(start));
    while (!waiting.isEmpty()) {
      Resource resource = waiting.remove();
      if (seen.add(key(resource))) {
        reached.add(resource);
        checked(resource).calls().forEach(call -> waiting.add(call.pipeline()));
      }
    }
    return reached;
  }

  private Checked checked(Resource resource) {
    return checked.computeIfAbsent(key(resource), key -> check(resource));
  }

  private Checked check(Resource resource) {
    Findings findings = new Findings();
    Pipeline pipeline;
    try {
      pipeline = PipelineReader.read(resource.name(), resource.properties(), findings::add);
    } catch (TarnException unreadable) {
      findings.add(unreadable.at(resource.position()));
      return new Checked(Optional.empty(), findings.list(), List.of());
    }
    List<PipelineCheck.Call> calls = new PipelineCheck(services, types, pipeline, findings).check();
    return new Checked(Optional.of(pipeline), findings.list(), calls);
  }

  private static String key(Resource resource) {
    return resource.position() + " " + resource.name();
  }
}
