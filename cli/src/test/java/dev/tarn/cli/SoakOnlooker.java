package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.document.Json;
import java.time.Instant;

/** Polls what people and dashboards do: metrics, logs, Studio and a command. */
final class SoakOnlooker extends SoakClient {
  private JsonNode signedInTo;
  private String studioKey;

  SoakOnlooker(SoakServer server) {
    super(server, Soak.MINUTES == 0 ? 300 : 1_000);
  }

  @Override
  void step(int number) throws Exception {
    switch (number % 4) {
      case 0 -> assertThat(server.call("GET", "/metrics", "")).contains("# TYPE");
      case 1 -> count("ADFPipelineRun");
      case 2 -> assertThat(studio("sql/objects?database=db")).contains("orders");
      default -> {
        Outcome runs = server.shell.tarn("runs", "list");
        assertThat(runs.code()).as(runs.err()).isZero();
      }
    }
  }

  private String studio(String path) throws Exception {
    if (!server.connection.equals(signedInTo)) {
      JsonNode connection = server.connection;
      JsonNode body = Json.object().set("password", server.connection.at("/api/token"));
      String answer = server.callAs("none", "POST", "/studio/api/sign-in", Json.write(body));
      studioKey = Json.parse(answer).required("key").asText();
      signedInTo = connection;
    }
    return server.callAs(studioKey, "GET", "/studio/api/" + path, "");
  }

  private long count(String rows) throws Exception {
    String body = Json.write(Json.object().put("query", rows + " | count"));
    return Json.parse(server.call("POST", "/v1/workspaces/w/query", body))
        .requiredAt("/tables/0/rows/0/0")
        .asLong();
  }

  @Override
  boolean needsRoom() {
    return false;
  }

  /** The logs, the audit and the alerts all go on. */
  @Override
  void check() throws Exception {
    Instant since = Instant.now().minusSeconds(10);
    String recent = " | where TimeGenerated > datetime(" + since + ")";
    await(
        () -> {
          assertThat(count("StorageBlobLogs" + recent)).isPositive();
          assertThat(count("SQLSecurityAuditEvents" + recent)).isPositive();
          JsonNode rule = Json.parse(server.call("GET", "/monitor/alerts", "")).at("/rules/0");
          assertThat(rule.path("error").asText("not evaluated")).isEmpty();
          assertThat(Instant.parse(rule.path("evaluated").asText())).isAfter(since);
        });
  }
}
