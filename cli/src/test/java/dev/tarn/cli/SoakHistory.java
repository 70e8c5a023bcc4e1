package dev.tarn.cli;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads a pipeline's runs through the API, and reruns those that a full disk made fail. */
final class SoakHistory {
  private static final String QUERY =
      """
      {'lastUpdatedAfter': '2000-01-01T00:00:00Z', 'lastUpdatedBefore': '2999-01-01T00:00:00Z',
       'filters': [{'operand': 'PipelineName', 'operator': 'Equals', 'values': ['%s']}]%s}""";

  private final SoakServer server;
  private final String pipeline;
  private final Set<String> failed = new HashSet<>();
  private final Set<String> reruns = new HashSet<>();

  SoakHistory(SoakServer server, String pipeline) {
    this.server = server;
    this.pipeline = pipeline;
  }

  /** The parameter of each run that has ended, leaving out reruns. */
  List<String> ended() throws Exception {
    List<String> texts = new ArrayList<>();
    for (JsonNode run : all()) {
      String id = run.path("runId").asText();
      String status = run.path("status").asText();
      if (status.equals("Queued") || status.equals("InProgress")) {
        continue;
      }
      if (!status.equals("Succeeded") && failed.add(id)) {
        SoakClient.assertFullDisk(run.path("message").asText());
        String path = "/pipelines/" + pipeline + "/createRun?referencePipelineRunId=" + id;
        reruns.add(server.manage("POST", path, "").required("runId").asText());
      }
      if (!reruns.contains(id)) {
        texts.add(run.at("/parameters/text").asText());
      }
    }
    return texts;
  }

  private List<JsonNode> all() throws Exception {
    List<JsonNode> runs = new ArrayList<>();
    String more = "";
    do {
      JsonNode page = server.manage("POST", "/queryPipelineRuns", QUERY.formatted(pipeline, more));
      page.path("value").forEach(runs::add);
      String token = page.path("continuationToken").asText("");
      more = token.isEmpty() ? "" : ", 'continuationToken': '" + token + "'";
    } while (!more.isEmpty());
    return runs;
  }

  @Override
  public String toString() {
    return failed.size() + " runs failed for lack of room and were rerun";
  }
}
