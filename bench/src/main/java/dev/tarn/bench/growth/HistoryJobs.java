package dev.tarn.bench.growth;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.document.Json;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

/** Reads a long history of runs, and one long run. */
final class HistoryJobs {
  private static final String VERSION = "?api-version=2020-12-01";
  private static final String ALL_TIME =
      "{\"lastUpdatedAfter\":\"2000-01-01T00:00:00Z\",\"lastUpdatedBefore\":\"2100-01-01T00:00:00Z\"}";
  private static final String TOKEN = "continuationToken";
  private static final int USUAL_RUNS = 500;
  private static final int USUAL_ACTIVITIES = 1000;

  private HistoryJobs() {}

  static void define(Factory factory) throws IOException {
    factory.pipeline("Short", Factory.setText("Set", "", "@utcnow()"));
    for (int runs : new int[] {USUAL_RUNS, 9 * USUAL_RUNS}) {
      String call =
          Factory.activity(
              "Call",
              "ExecutePipeline",
              "",
              "`pipeline`:{`referenceName`:`Short`},`waitOnCompletion`:true");
      factory.pipeline("Runs" + runs, Factory.forEach(runs, false, call));
    }
    for (int steps : new int[] {USUAL_ACTIVITIES, 10 * USUAL_ACTIVITIES}) {
      factory.pipeline(
          "Steps" + steps,
          Factory.forEach(steps, true, Factory.setText("Set", "", "@string(item())"))
              + ","
              + Factory.setText("Last", "Each", "done"));
    }
  }

  static void measure(Growth growth, Client client) throws Exception {
    AtomicInteger made = new AtomicInteger();
    growth.compare(
        USUAL_RUNS,
        "runs",
        round -> {
          int missing = round.size - made.getAndSet(round.size);
          if (missing > 0) {
            client.tarn("run", "Runs" + missing);
          }
          manyRuns(round, client);
        });
    growth.compare(USUAL_ACTIVITIES, "activities in the run", round -> longRun(round, client));
  }

  private static void manyRuns(Growth.Round round, Client client) throws Exception {
    String id = run(client, "Short");
    round.flat("runs list", () -> client.tarn("runs", "list").has("Short"));
    round.flat("runs list of a pipeline", () -> client.tarn("runs", "list", "Short").has("Short"));
    round.flat("runs show", () -> client.tarn("runs", "show", id.substring(0, 13)).has("Set"));
    round.flat("runs rerun", () -> client.tarn("runs", "rerun", id, "--from-start"));
    round.flat(
        "The first page of queryPipelineRuns",
        () -> client.api("POST", "/queryPipelineRuns" + VERSION, ALL_TIME).has("Short"));
    round.flat("Studio's runs", () -> client.studio("runs?children=true").has("Short"));
    // The first request counts all that has happened since the last.
    client.api("GET", "/metrics", "");
    round.flat("GET /metrics", () -> client.api("GET", "/metrics", "").has("tarn_"));
    for (String table : new String[] {"ADFPipelineRun", "ADFActivityRun"}) {
      round.linear(
          "KQL on " + table,
          () -> client.tarn("kql", table + " | summarize count() by PipelineName").has("Short"));
    }
    round.linear(
        "KQL on AzureMetrics",
        () -> client.tarn("kql", "AzureMetrics | summarize count() by Resource").has("Short"));
  }

  private static void longRun(Growth.Round round, Client client) throws Exception {
    String id = run(client, "Steps" + round.size);
    round.linear("runs show --json", () -> client.tarn("runs", "show", id, "--json").has("Last"));
    round.linear("Studio's run", () -> client.studio("run?id=" + id).has("Last"));
    String first = client.studio("run?id=" + id).json().at("/activities/0/id").asText();
    round.linear(
        "Studio's view of one activity",
        () -> client.studio("run/activity?id=" + id + "&activity=" + first).has("output"));
    round.once("Every page of queryActivityruns", () -> pageThrough(id, round.size + 2, client));
    round.once("runs rerun --from", () -> client.tarn("runs", "rerun", id, "--from", "Last"));
  }

  private static void pageThrough(String runId, int expected, Client client) throws Exception {
    String path = "/pipelineruns/" + runId + "/queryActivityruns" + VERSION;
    int found = 0;
    JsonNode page = client.api("POST", path, "{}").json();
    for (; page.hasNonNull(TOKEN); page = client.api("POST", path, next(page)).json()) {
      found += page.path("value").size();
    }
    new Client.Answer("found " + (found + page.path("value").size())).has("found " + expected);
  }

  private static String next(JsonNode page) {
    return Json.write(Json.object().set(TOKEN, page.path(TOKEN)));
  }

  private static String run(Client client, String pipeline) {
    return client.tarn("run", pipeline, "--json").json().path("runId").asText();
  }
}
