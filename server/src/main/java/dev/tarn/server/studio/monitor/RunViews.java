package dev.tarn.server.studio.monitor;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.access.Role;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.pipelines.history.HistoryQuery;
import dev.tarn.pipelines.history.HistoryQuery.Field;
import dev.tarn.pipelines.history.Page;
import dev.tarn.pipelines.history.RecordedRun;
import dev.tarn.pipelines.history.RunHistory;
import dev.tarn.pipelines.history.RunSummary;
import dev.tarn.pipelines.queue.RunQueue;
import dev.tarn.pipelines.run.ActivityInstance;
import dev.tarn.pipelines.run.ActivityResult;
import dev.tarn.pipelines.run.Reach;
import dev.tarn.pipelines.run.RerunFrom;
import dev.tarn.server.http.ApiException;
import dev.tarn.server.studio.Call;
import dev.tarn.server.studio.Route;
import dev.tarn.server.studio.StudioHost;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Starts, lists, shows, repeats and cancels pipeline runs. */
public record RunViews(StudioHost host, RunHistory history) {
  private static final int PAGE = 200;

  public RunViews(StudioHost host) {
    this(host, new RunHistory(host.home(), host.state()));
  }

  public List<Route> routes() {
    return List.of(
        Route.get("runs", Role.READER, this::list),
        Route.get("run", Role.READER, this::show),
        Route.get("run/activity", Role.READER, this::activity),
        Route.post(
            "run/start",
            Role.CONTRIBUTOR,
            call -> started(queue().submit(call.require("pipeline"), parameters(call)))),
        Route.post("run/rerun", Role.CONTRIBUTOR, this::rerun),
        Route.change(
            "run/cancel",
            call ->
                host.backend()
                    .orchestrator()
                    .runs()
                    .cancel(find(call).runId(), Reach.WITH_CHILDREN)));
  }

  private RunSummary find(Call call) {
    String id = call.require("id");
    return history()
        .get(id)
        .orElseThrow(() -> ApiException.notFound("There is no run " + id + "."));
  }

  /**
   * A run that follows a save must have that save, and never the last good version in its place.
   */
  private RunQueue queue() {
    host.workspace().refresh();
    List<String> faults = host.workspace().faults();
    if (!faults.isEmpty()) {
      throw TarnException.invalid(
          "The saved files have faults to mend first:\n" + String.join("\n", faults));
    }
    return host.backend().orchestrator().runs();
  }

  private static Map<String, JsonNode> parameters(Call call) {
    Map<String, JsonNode> parameters = new HashMap<>();
    call.member("parameters").forEachEntry(parameters::put);
    return parameters;
  }

  private static JsonNode started(String runId) {
    return Json.object().put("id", runId);
  }

  private JsonNode rerun(Call call) {
    RerunFrom from =
        call.text("activity")
            .map(RerunFrom::activity)
            .orElse(call.member("fromFailure").asBoolean() ? RerunFrom.FAILURE : RerunFrom.START);
    return started(queue().rerun(find(call).runId(), from, parameters(call)));
  }

  private JsonNode list(Call call) {
    List<HistoryQuery.Filter> filters = new ArrayList<>();
    Map.of(
            "pipeline",
            Field.PIPELINE_NAME,
            "status",
            Field.STATUS,
            "trigger",
            Field.TRIGGERED_BY_NAME)
        .forEach(
            (name, field) ->
                call.text(name)
                    .ifPresent(
                        value ->
                            filters.add(new HistoryQuery.Filter(field, false, List.of(value)))));
    if (call.text("children").isEmpty() && call.text("pipeline").isEmpty()) {
      filters.add(
          new HistoryQuery.Filter(Field.TRIGGERED_BY_TYPE, true, List.of("PipelineActivity")));
    }
    HistoryQuery any = HistoryQuery.newest(PAGE);
    Instant after =
        call.text("hours")
            .filter(text -> text.matches("\\d{1,6}"))
            .map(hours -> host.clock().now().minus(Duration.ofHours(Long.parseLong(hours))))
            .orElse(any.after());
    Page<RunSummary> page =
        history()
            .query(
                new HistoryQuery(
                    after,
                    any.before(),
                    filters,
                    any.orders(),
                    call.text("page").orElse(null),
                    PAGE));
    ObjectNode json =
        Json.object()
            .put("next", page.continuation())
            .put("now", host.clock().now().toEpochMilli());
    page.items().stream().map(RunViews::describe).forEach(json.putArray("runs")::add);
    return json;
  }

  private static ObjectNode describe(RunSummary run) {
    return Json.object()
        .put("id", run.runId())
        .put("pipeline", run.pipeline())
        .put("status", run.state().label())
        .put("isOver", run.state().isOver())
        .put("start", run.start().toEpochMilli())
        .put("end", run.end() == null ? null : run.end().toEpochMilli())
        .put("parent", run.parentRunId())
        .put("trigger", run.invoker().name())
        .put("isRerun", !run.groupId().equals(run.runId()))
        .put("message", run.message())
        .set("parameters", run.parameters());
  }

  // Inputs and outputs are asked for one at a time, so that a run of many activities stays small.
  private JsonNode show(Call call) {
    RunSummary run = find(call);
    RecordedRun recorded = history().load(run);
    Map<String, String> children = new HashMap<>();
    recorded
        .children()
        .forEach(
            child ->
                children.put(
                    Objects.requireNonNull(child.started().caller()).activityRunId(),
                    child.started().runId()));
    ObjectNode json = describe(run).put("now", host.clock().now().toEpochMilli());
    ArrayNode activities = json.putArray("activities");
    for (ActivityResult result : recorded.finishedActivities()) {
      activities.add(
          describe(result.activity(), result.start(), children)
              .put("status", result.status().label())
              .put("end", result.end().toEpochMilli())
              .put("isKept", result.origin() == ActivityResult.Origin.EARLIER_RUN));
    }
    String unfinished = (run.state().isOver() ? run.state() : RunSummary.State.IN_PROGRESS).label();
    recorded
        .unfinishedActivities()
        .forEach(
            it ->
                activities.add(
                    describe(it.activity(), it.at(), children)
                        .put("status", unfinished)
                        .putNull("end")));
    recorded.warnings().stream()
        .map(it -> it.activity().name() + ": " + it.message())
        .forEach(json.putArray("warnings")::add);
    return json;
  }

  private static ObjectNode describe(
      ActivityInstance activity, Instant start, Map<String, String> children) {
    return Json.object()
        .put("id", activity.activityRunId())
        .put("name", activity.name())
        .put("type", activity.type())
        .put("container", activity.containerId())
        .put("iteration", activity.iteration())
        .put("child", children.get(activity.activityRunId()))
        .put("start", start.toEpochMilli());
  }

  private JsonNode activity(Call call) {
    String id = call.require("activity");
    ObjectNode json = Json.object();
    for (ActivityResult result : history().loadAlone(find(call)).finishedActivities()) {
      if (result.activity().activityRunId().equals(id)) {
        // As text, since a browser would round a long number.
        json.put("input", Json.pretty(result.input())).put("output", Json.pretty(result.output()));
        json.put("isStandIn", result.origin() == ActivityResult.Origin.STAND_IN);
        json.set("error", result.error() == null ? null : result.error().toJson());
      }
    }
    return json;
  }
}
