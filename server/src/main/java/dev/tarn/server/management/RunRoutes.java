package dev.tarn.server.management;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.secret.Redactor;
import dev.tarn.pipelines.history.RunHistory;
import dev.tarn.pipelines.history.RunSummary;
import dev.tarn.pipelines.queue.RunQueue;
import dev.tarn.pipelines.run.Reach;
import dev.tarn.pipelines.run.RerunFrom;
import dev.tarn.server.http.ApiException;
import dev.tarn.server.http.ApiReply;
import dev.tarn.server.http.ApiRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Creates, finds and cancels pipeline runs. */
final class RunRoutes {
  private final RunQueue queue;
  private final RunHistory history;

  RunRoutes(Backend backend) {
    this.queue = backend.orchestrator().runs();
    this.history = backend.orchestrator().history();
  }

  List<Route> routes() {
    return List.of(
        Route.post("pipelines/*/createRun", this::create),
        Route.post("queryPipelineRuns", this::query),
        Route.get("pipelineruns/*", call -> ApiReply.ok(describe(find(call.name()), call))),
        Route.post("pipelineruns/*/cancel", this::cancel),
        Route.post("pipelineruns/*/queryActivityruns", this::queryActivities),
        Route.post("pipelines/*/pipelineruns/*/queryActivityruns", this::queryActivities));
  }

  private ApiReply create(Call call) {
    Body body = Body.of(call.request());
    boolean isRecovery = call.request().flag("isRecovery");
    Optional<RunSummary> earlier = call.request().query("referencePipelineRunId").map(this::find);
    String runId;
    if (earlier.isPresent()) {
      runId = repeat(earlier.get(), isRecovery, body, call);
    } else if (isRecovery) {
      throw ApiException.badRequest("'isRecovery' needs a 'referencePipelineRunId'.");
    } else {
      runId = queue.submit(call.name(), body.members());
    }
    return ApiReply.json(call.isSynapse() ? 202 : 200, Json.object().put("runId", runId));
  }

  // As in Azure, the earlier run's parameters count. The body gives only those that were not kept.
  private String repeat(RunSummary earlier, boolean isRecovery, Body body, Call call) {
    if (!earlier.pipeline().equalsIgnoreCase(call.name())) {
      throw ApiException.badRequest(
          "Run %s is of the pipeline '%s'.".formatted(earlier.runId(), earlier.pipeline()));
    }
    Map<String, JsonNode> secrets = secretsOf(earlier, body);
    if (isRecovery) {
      return queue.rerun(earlier.runId(), startOfRecovery(call.request()), secrets);
    }
    Map<String, JsonNode> parameters = new Body(earlier.parameters()).members();
    parameters.putAll(secrets);
    if (parameters.values().stream().anyMatch(it -> Json.write(it).contains(Redactor.MASK))) {
      throw ApiException.badRequest(
          "That run had secret parameters, which history does not keep. Give them in the body.");
    }
    return queue.submit(earlier.pipeline(), parameters);
  }

  private static Map<String, JsonNode> secretsOf(RunSummary run, Body body) {
    Map<String, JsonNode> secrets = new HashMap<>();
    run.parameters()
        .forEachEntry(
            (name, recorded) -> {
              if (Json.write(recorded).contains(Redactor.MASK)) {
                body.member(name).ifPresent(value -> secrets.put(name, value));
              }
            });
    return secrets;
  }

  private static RerunFrom startOfRecovery(ApiRequest request) {
    return request
        .query("startActivityName")
        .map(RerunFrom::activity)
        .orElse(request.flag("startFromFailure") ? RerunFrom.FAILURE : RerunFrom.START);
  }

  private ApiReply query(Call call) {
    return RunShapes.reply(history.query(RunFilter.of(call).toQuery()), run -> describe(run, call));
  }

  private ApiReply cancel(Call call) {
    RunSummary run = find(call.name());
    if (run.state().isOver()) {
      throw new ApiException(
          400,
          "PipelineRunNotRunning",
          "The run has already ended: " + RunShapes.status(run.state()) + ".");
    }
    boolean isRecursive =
        call.request().query("isRecursive").isEmpty() || call.request().flag("isRecursive");
    queue.cancel(run.runId(), isRecursive ? Reach.WITH_CHILDREN : Reach.ALONE);
    return ApiReply.empty(200);
  }

  private ApiReply queryActivities(Call call) {
    RunSummary run = find(call.lastName());
    RunFilter filter = RunFilter.of(call);
    return RunShapes.reply(
        new ActivityRuns(run, history.loadAlone(run)).query(filter), json -> json);
  }

  private RunSummary find(String id) {
    return history.get(id).orElseThrow(() -> ApiException.notFound("There is no run " + id + "."));
  }

  private JsonNode describe(RunSummary run, Call call) {
    ObjectNode json =
        Json.object()
            .put("id", call.root() + "/pipelineruns/" + run.runId())
            .put("runId", run.runId())
            .put("runGroupId", run.groupId())
            .put("isLatest", run.isLatest())
            .put("pipelineName", run.pipeline())
            .put("status", RunShapes.status(run.state()))
            .put("message", message(run))
            .put("lastUpdated", RunShapes.time(run.updated()));
    RunShapes.putSpan(json, "run", run.start(), Optional.ofNullable(run.end()));
    json.set("parameters", RunShapes.texts(run.parameters()));
    json.set("invokedBy", invoker(run));
    json.putObject("runDimension");
    json.putArray("annotations");
    return json;
  }

  private static String message(RunSummary run) {
    return run.state() == RunSummary.State.INTERRUPTED
        ? "The process that ran it died."
        : run.message();
  }

  private JsonNode invoker(RunSummary run) {
    ObjectNode json =
        Json.object()
            .put("id", run.invoker().id())
            .put("name", run.invoker().name())
            .put("invokedByType", run.invoker().type());
    Optional.ofNullable(run.parentRunId())
        .flatMap(history::get)
        .ifPresent(
            parent ->
                json.put("pipelineName", parent.pipeline()).put("pipelineRunId", parent.runId()));
    return json;
  }
}
