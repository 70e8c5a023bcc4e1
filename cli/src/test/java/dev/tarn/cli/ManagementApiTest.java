package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.cli.TestServer.Answer;
import dev.tarn.core.document.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ManagementApiTest {
  static final String TWO_WINDOWS =
      """
      {"name": "Hourly", "properties": {"type": "TumblingWindowTrigger", "runtimeState": "Stopped",
       "pipeline": {"pipelineReference": {"referenceName": "Echo"}},
       "typeProperties": {"frequency": "Hour", "interval": 1, "maxConcurrency": 1,
        "startTime": "2024-01-01T00:00:00Z", "endTime": "2024-01-01T02:00:00Z"}}}""";
  private static final String EVER =
      "'lastUpdatedAfter': '2000-01-01T00:00:00Z', 'lastUpdatedBefore': '2200-01-01T00:00:00Z'";
  private static final String STOP =
      "{'name': 'Stop', 'type': 'Fail', 'typeProperties': {'message': 'No.', 'errorCode': '7'}}";

  @TempDir static Path folder;
  private static Shell shell;
  private static TestServer server;

  @BeforeAll
  static void serve() throws Exception {
    shell = new Shell(folder);
    for (String name : List.of("Echo", "Many", "Guarded", "OnEvent")) {
      shell.pipeline(name, Shell.setNote("Note", "@pipeline().parameters.text"));
    }
    shell.pipeline("Loop", Shell.loop(120, Shell.setNote("Note", "@string(item())")));
    shell.pipeline("Outer", Shell.call("Echo"));
    shell.write(
        "pipeline/Keyed.json",
        """
        {"name": "Keyed", "properties": {"activities": [],
         "parameters": {"key": {"type": "SecureString"}, "day": {"type": "String"}}}}""");
    shell.pipeline("Slow", Shell.WAIT_AN_HOUR);
    shell.pipeline("Patient", Shell.call("Slow"));
    shell.pipeline(
        "Fails",
        String.join(
            ",",
            Shell.setNote("First", "@guid()"),
            Shell.after("First", STOP),
            Shell.after("Stop", Shell.setNote("Never", "x"))));
    shell.write("trigger/Hourly.json", TWO_WINDOWS);
    shell.write(
        "trigger/Orders.json",
        """
        {"name": "Orders", "properties": {"type": "CustomEventsTrigger", "runtimeState": "Stopped",
         "pipelines": [{"pipelineReference": {"referenceName": "OnEvent"},
                        "parameters": {"text": "@triggerBody().event.data.order"}}],
         "typeProperties": {"events": ["Placed"],
          "scope": "/subscriptions/s/resourceGroups/g/providers/Microsoft.EventGrid/topics/shop"}}}""");
    shell.write(
        "linkedService/Db.json",
        """
        {"name": "Db", "properties": {"type": "AzureSqlDatabase", "typeProperties": {
         "connectionString": "Server=s;Database=d;Password='hunter;2';User ID=u",
         "servicePrincipalKey": "hunter3", "password": {"type": "SecureString", "value": "hunter4"}}}}""");
    shell.write("tarn.yaml", "globalParameters: {stage: dev}\ndatabases: {dw: {kind: dedicated}}");
    server = new TestServer(shell);
  }

  @AfterAll
  static void stop() throws Exception {
    server.close();
  }

  @ParameterizedTest
  @CsvSource({"X-Other, x", "Authorization, Bearer wrong", "Authorization, Bearer tarn-local-1"})
  void aRequestWithNoValidTokenChangesNothing(String header, String value) throws Exception {
    String path = TestServer.FACTORY + "/pipelines/Guarded/createRun?api-version=2018-06-01";

    assertThat(server.send("POST", path, "{}", header, value).status()).isEqualTo(401);
    assertThat(runsOf("Guarded", "").path("value")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          GET  | /pipelines/Absent          | ``     | 404 | NotFound              | no pipeline named
          GET  | /pipelineruns/1            | ``     | 404 | NotFound              | no run 1
          POST | /triggers/Absent/start     | ``     | 404 | NotFound              | no trigger named
          POST | /pipelines/Eho/createRun   | ``     | 400 | BadRequest            | Echo
          POST | /pipelines/Echo/createRun  | {'a':  | 400 | InvalidRequestContent | not JSON
          POST | /pipelines/Echo/createRun  | [1]    | 400 | InvalidRequestContent | object
          POST | /pipelines/Echo/createRun?isRecovery=true | `` | 400 | BadRequest | referencePipelineRunId
          POST | /queryPipelineRuns         | {}     | 400 | InvalidRequestContent | lastUpdatedAfter
          POST | /queryPipelineRuns | {'lastUpdatedAfter': 'soon'}    | 400 | BadRequest | not a time
          POST | /queryPipelineRuns | {EVER, 'continuationToken': 'x'} | 400 | BadRequest | continuation token
          POST | /queryPipelineRuns | {EVER, 'filters': [{'operand': 'Name', 'operator': 'In', 'values': []}]} | 400 | BadRequest | no field 'Name'
          POST | /queryTriggerRuns  | {EVER, 'filters': [{'operand': 'Status', 'operator': 'Like'}]} | 400 | BadRequest | not 'Like'
          POST | /triggers/Hourly/subscribeToEvents | `` | 400 | BadRequest        | not an event trigger
          PUT  | /pipelines/Echo            | {}     | 405 | MethodNotAllowed      | files
          GET  | /integrationRuntimes       | ``     | 501 | NotImplemented        | GET /integrationRuntimes
          GET  | /pipelines?api-version=1   | ``     | 400 | InvalidApiVersionParameter | 2018-06-01
          """)
  void refusesInAzuresShape(
      String method, String path, String body, int status, String code, String message)
      throws Exception {
    Answer answer = server.call(method, path, body.replace("EVER", EVER));

    assertThat(answer.status()).as(answer.body()).isEqualTo(status);
    assertThat(answer.json().at("/error/code").asText()).isEqualTo(code);
    assertThat(answer.json().at("/error/message").asText()).contains(message);
  }

  @Test
  void refusesARequestThatIsTooLongOrTooDeep() throws Exception {
    String path = "/pipelines/Guarded/createRun";

    assertThat(server.call("POST", path, " ".repeat(4 * 1024 * 1024 + 1)).status()).isEqualTo(413);
    assertThat(server.call("POST", path, "[".repeat(100_000)).status()).isEqualTo(400);
    assertThat(server.send("GET", "/health", "", "X-Long", "a".repeat(33_000)).status())
        .isEqualTo(431);
  }

  @Test
  void readsDefinitionsWithoutTheirSecrets() throws Exception {
    Answer service = server.call("GET", "/linkedServices/db", "");

    assertThat(service.body())
        .contains("Database=d;Password=**********;User")
        .doesNotContain("hunter");
    assertThat(service.json().path("id").asText())
        .isEqualTo(TestServer.FACTORY + "/linkedservices/Db");
    assertThat(server.call("GET", "", "").json().at("/properties/globalParameters/stage/value"))
        .hasToString("\"dev\"");
    assertThat(
            server
                .send(
                    "GET",
                    "/linkedservices/Db?api-version=2020-12-01",
                    "",
                    "Authorization",
                    "Bearer " + server.token(),
                    "If-None-Match",
                    service.json().path("etag").asText())
                .status())
        .isEqualTo(304);
  }

  @Test
  void pagesThroughRunsInTheOrderAskedFor() throws Exception {
    List<String> made = new ArrayList<>();
    for (int i = 0; i < 101; i++) {
      made.add(create("Many", "", ""));
    }

    JsonNode first = runsOf("Many", "");
    JsonNode second = runsOf("Many", ", 'continuationToken': " + first.path("continuationToken"));
    JsonNode newest =
        runsOf(
            "Many",
            ", 'orderBy': [{'orderBy': 'PipelineName', 'order': 'ASC'}, {'orderBy': 'RunStart', 'order': 'DESC'}]");

    assertThat(first.findValuesAsText("runId")).isEqualTo(made.subList(0, 100));
    assertThat(second.findValuesAsText("runId")).containsExactly(made.get(100));
    assertThat(second.has("continuationToken")).isFalse();
    assertThat(newest.findValuesAsText("runStart"))
        .isSortedAccordingTo((one, other) -> other.compareTo(one));
  }

  @ParameterizedTest
  @CsvSource({"true", "false"})
  void aRepeatTakesOnlySecretParametersFromTheBody(boolean isRecovery) throws Exception {
    String first =
        ended(create("Keyed", "", "{'key': 'opensesame', 'day': 'Mon'}")).path("runId").asText();
    String query = "?isRecovery=" + isRecovery + "&referencePipelineRunId=" + first;

    assertThat(server.call("POST", "/pipelines/Keyed/createRun" + query, "").status())
        .isEqualTo(400);
    JsonNode repeat = ended(create("Keyed", query, "{'key': 'opensesame', 'day': 'Tue'}"));

    assertThat(repeat.path("status").asText()).isEqualTo("Succeeded");
    assertThat(repeat.toString()).contains("Mon").doesNotContain("opensesame");
  }

  @Test
  void cancellingSparesChildrenOnlyIfToldTo() throws Exception {
    String parent = create("Patient", "", "");
    shell.awaitActivity("Slow", "Pause");
    assertThat(activities(parent, "").at("/value/0/activityRunEnd").isTextual()).isFalse();

    server.call("POST", "/pipelineruns/" + parent + "/cancel?isRecursive=false", "");

    assertThat(ended(parent).path("status").asText()).isEqualTo("Cancelled");
    assertThat(activities(parent, "").at("/value/0/activityRunEnd").isTextual()).isTrue();
    assertThat(runsOf("Slow", "").findValuesAsText("status")).containsExactly("InProgress");

    String second = create("Patient", "", "");
    TestServer.await(() -> runsOf("Slow", "").path("value").size() == 2);
    server.call("POST", "/pipelineruns/" + second + "/cancel", "");
    ended(second);

    assertThat(runsOf("Slow", "").findValuesAsText("status"))
        .containsExactly("InProgress", "Cancelled");
  }

  @Test
  void filtersAndPagesActivityRuns() throws Exception {
    String id = ended(create("Loop", "", "")).path("runId").asText();
    String notes =
        "'filters': [{'operand': 'ActivityType', 'operator': 'NotIn', 'values': ['ForEach']}]";

    JsonNode first = activities(id, "{" + notes + "}");
    JsonNode second =
        activities(
            id, "{%s, 'continuationToken': %s}".formatted(notes, first.get("continuationToken")));

    assertThat(first.path("value")).hasSize(100);
    assertThat(second.path("value")).hasSize(20);
    assertThat(second.at("/value/19/output/value").asText()).isEqualTo("119");
    assertThat(activities(id, "{'lastUpdatedBefore': '2001-01-01'}").path("value")).isEmpty();
  }

  @Test
  void rerunsFromWhereItIsTold() throws Exception {
    JsonNode failed = ended(create("Fails", "", "{'text': 'kept'}"));
    String id = failed.path("runId").asText();
    String reference = "?referencePipelineRunId=" + id;

    JsonNode resumed =
        ended(create("Fails", reference + "&isRecovery=true&startFromFailure=true", ""));
    JsonNode fromFirst =
        ended(create("Fails", reference + "&isRecovery=true&startActivityName=First", ""));
    JsonNode alike = ended(create("Fails", reference, "{'text': 'ignored'}"));

    assertThat(failed.path("message").asText()).contains("No.");
    assertThat(activities(id, "").findValuesAsText("activityName"))
        .containsExactly("First", "Stop");
    assertThat(firstValue(resumed)).isEqualTo(firstValue(failed));
    assertThat(firstValue(fromFirst)).isNotEqualTo(firstValue(failed));
    assertThat(resumed.path("runGroupId").asText()).isEqualTo(id);
    assertThat(alike.path("runGroupId")).isEqualTo(alike.path("runId"));
    assertThat(alike.at("/parameters/text").asText()).isEqualTo("kept");
  }

  @Test
  void aChildNamesItsParent() throws Exception {
    String id = ended(create("Outer", "", "")).path("runId").asText();
    String child = activities(id, "").at("/value/0/output/pipelineRunId").asText();

    assertThat(ended(child).at("/invokedBy/pipelineRunId").asText()).isEqualTo(id);
  }

  @Test
  void aPublishedEventFiresItsTrigger() throws Exception {
    String path = "/topics/shop/api/events";
    String events =
        """
        [{"id": "1", "subject": "s", "eventType": "Placed", "eventTime": "2024-01-01T00:00:00Z",
          "data": {"order": "A7"}}]""";
    String status = "/triggers/Orders/getEventSubscriptionStatus";
    assertThat(server.call("POST", status, "").body()).contains("Disabled");
    server.call("POST", "/triggers/Orders/subscribeToEvents", "");
    assertThat(server.call("POST", status, "").body()).contains("Enabled");
    server.call("POST", "/triggers/Orders/start", "");

    assertThat(server.send("POST", path, events, "aeg-sas-key", "wrong").status()).isEqualTo(401);
    assertThat(server.send("POST", path, "[{}]", "aeg-sas-key", server.token()).status())
        .isEqualTo(400);
    assertThat(server.send("POST", path, events, "aeg-sas-key", server.token()).status())
        .isEqualTo(200);

    assertThat(runsOf("OnEvent", "").findValuesAsText("text")).containsExactly("A7");
  }

  @Test
  void aWindowCanBeRunAgain() throws Exception {
    String succeeded =
        "{%s, 'filters': [%s, %s]}"
            .formatted(EVER, equalTo("TriggerName", "Hourly"), equalTo("Status", "Succeeded"));
    server.call("POST", "/triggers/Hourly/start", "");
    TestServer.await(() -> triggerRuns(succeeded).size() == 2);
    JsonNode window = triggerRuns(succeeded).get(0);
    String path = "/triggers/Hourly/triggerRuns/" + window.path("triggerRunId").asText();

    assertThat(window.at("/properties/windowStartTime").asText()).startsWith("2024-01-01T00:00:00");
    assertThat(server.call("POST", path + "/cancel", "").status()).isEqualTo(400);
    assertThat(server.call("POST", path + "/rerun", "").status()).isEqualTo(200);
    TestServer.await(
        () ->
            triggerRuns(succeeded)
                    .valueStream()
                    .filter(
                        run ->
                            !run.get("triggeredPipelines").equals(window.get("triggeredPipelines")))
                    .count()
                == 2);
  }

  @Test
  void managesADedicatedPool() throws Exception {
    String point =
        pool("POST", "/dw/restorePoints", "{\"restorePointLabel\": \"eve\"}").path("name").asText();
    pool("POST", "/dw/pause", "");

    assertThat(pool("GET", "/dw", "").at("/properties/status").asText()).isEqualTo("Paused");
    assertThat(shell.tarn("sql", "-d", "dw", "-Q", "SELECT 1").code()).isEqualTo(1);
    pool("POST", "/dw/resume", "");
    assertThat(pool("GET", "", "").at("/value/0/properties/status").asText()).isEqualTo("Online");
    assertThat(pool("GET", "/dw/restorePoints/" + point, "").toString()).contains("eve");
    pool("DELETE", "/dw/restorePoints/" + point, "");
    assertThat(pool("GET", "/dw/restorePoints", "").get("value")).isEmpty();
    assertThat(pool("GET", "/other", "").at("/error/code").asText()).isEqualTo("ResourceNotFound");
    assertThat(pool("PATCH", "/dw", "{}").at("/error/code").asText()).isEqualTo("NotImplemented");
  }

  private static JsonNode pool(String method, String path, String body) throws Exception {
    String url =
        "/subscriptions/s/resourceGroups/g/providers/Microsoft.Sql/servers/s/databases"
            + path
            + "?api-version=2021-11-01";
    Answer answer = server.send(method, url, body, "Authorization", "Bearer " + server.token());
    return answer.body().isEmpty() ? Json.object() : answer.json();
  }

  private static JsonNode triggerRuns(String query) throws Exception {
    return server.call("POST", "/queryTriggerRuns", query).json().path("value");
  }

  private static String create(String pipeline, String query, String body) throws Exception {
    Answer answer = server.call("POST", "/pipelines/" + pipeline + "/createRun" + query, body);
    assertThat(answer.status()).as(answer.body()).isEqualTo(200);
    return answer.json().path("runId").asText();
  }

  private static JsonNode ended(String id) throws Exception {
    TestServer.await(
        () -> server.call("GET", "/pipelineruns/" + id, "").json().hasNonNull("runEnd"));
    return server.call("GET", "/pipelineruns/" + id, "").json();
  }

  private static JsonNode runsOf(String pipeline, String more) throws Exception {
    String body =
        "{%s, 'filters': [%s]%s}".formatted(EVER, equalTo("PipelineName", pipeline), more);
    Answer answer = server.call("POST", "/queryPipelineRuns", body);
    assertThat(answer.status()).as(answer.body()).isEqualTo(200);
    return answer.json();
  }

  private static String equalTo(String operand, String value) {
    return "{'operand': '%s', 'operator': 'Equals', 'values': ['%s']}".formatted(operand, value);
  }

  private static JsonNode activities(String id, String body) throws Exception {
    Answer answer = server.call("POST", "/pipelineruns/" + id + "/queryActivityruns", body);
    assertThat(answer.status()).as(answer.body()).isEqualTo(200);
    return answer.json();
  }

  private static String firstValue(JsonNode run) throws Exception {
    String first = "{'filters': [" + equalTo("ActivityName", "First") + "]}";
    return activities(run.path("runId").asText(), first).at("/value/0/output/value").textValue();
  }
}
