package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Json;
import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StudioApiTest {
  @TempDir static Path workspace;
  private static Shell shell;
  private static TestServer server;
  private static StudioClient owner;
  private static StudioClient reader;

  @BeforeAll
  static void serve() throws Exception {
    shell = StudioClient.cabs(workspace);
    Files.writeString(
        workspace.resolve("linkedService/ls_erp.json"),
        """
        {"name": "ls_erp", "properties": {"type": "AzureSqlDatabase",
          "typeProperties": {"connectionString": "Server=x;Database=erp;Password=hunter22"}}}
        """);
    shell.write(
        "tarn.yaml",
        Files.readString(workspace.resolve("tarn.yaml"))
            + "storage: { kept: { versioning: true } }\n");
    server = new TestServer(shell);
    owner = StudioClient.owner(server);
    reader = as("rita", "reader");
  }

  @AfterAll
  static void stop() throws Exception {
    server.close();
  }

  private static StudioClient as(String name, String role) throws Exception {
    shell.tarn("access", "add", "user", name, "--role", role);
    return StudioClient.signedIn(server, shell.tarn("access", "token", name).out().strip());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "POST definition/save",
        "POST definition/create",
        "POST definition/preview",
        "POST git/commit",
        "GET git/diff",
        "POST run/start",
        "POST run/rerun",
        "POST run/cancel",
        "POST trigger/start",
        "POST trigger/stop",
        "POST trigger/rerun",
        "POST stream/start",
        "POST stream/stop",
        "POST queries/save",
        "POST queries/delete",
        "PUT lake/file",
        "GET lake/file",
        "GET lake/list",
        "GET lake/rows",
        "GET lake/profile",
        "GET lake/text",
        "GET lake/history",
        "GET lake/versions"
      })
  void aReaderIsRefusedEachChangeAndTheLakesData(String operation) throws Exception {
    String method = operation.substring(0, operation.indexOf(' '));
    String path = operation.substring(method.length() + 1);
    assertThat(reader.send(method, path, "").status()).isEqualTo(403);
    assertThat(new StudioClient(server, "guess").send(method, path, "").status()).isEqualTo(401);
    assertThat(owner.send(method, path, "").status()).isIn(200, 400);
  }

  @Test
  void aReaderSeesNoSecretAndHasOnlyItsSqlGrants() throws Exception {
    String service = "definition?kind=linkedService&name=ls_erp";
    assertThat(owner.get(service).body()).contains("hunter22");
    assertThat(reader.get(service).body()).contains("Database=erp").doesNotContain("hunter22");
    assertThat(
            reader
                .post(
                    "definition/check",
                    Json.object().put("kind", "linkedService").put("name", "ls_erp"))
                .body())
        .contains("findings")
        .doesNotContain("hunter22");
    owner.sql(
        "warehouse",
        "CREATE USER rita FROM EXTERNAL PROVIDER; GRANT SELECT ON dw.watermarks TO rita");
    assertThat(reader.sql("warehouse", "SELECT source FROM dw.watermarks")).contains("[\"trips\"]");
    assertThat(reader.sql("warehouse", "DELETE dw.watermarks")).contains("Msg 229");
    assertThat(reader.get("sql/objects?database=warehouse").json().findValuesAsText("schema"))
        .containsExactly("dw");
  }

  @Test
  void aSessionEndsWithItsPrincipalOrBySigningOut() throws Exception {
    StudioClient leaver = as("lee", "contributor");
    shell.tarn("access", "disable", "lee");
    assertThat(leaver.get("session").status()).isEqualTo(401);
    StudioClient other = StudioClient.owner(server);
    other.post("sign-out", Json.object());
    assertThat(other.get("session").status()).isEqualTo(401);
  }

  @Test
  void aLinkSignsInOnce() throws Exception {
    String code =
        shell
            .tarn("connect", "--json")
            .json()
            .at("/studio/link")
            .asText()
            .replaceFirst(".*#link=", "");
    assertThat(owner.post("sign-in", Json.object().put("link", "9" + code)).status())
        .isEqualTo(401);
    assertThat(owner.post("sign-in", Json.object().put("link", code)).status()).isEqualTo(200);
    assertThat(owner.post("sign-in", Json.object().put("link", code)).status()).isEqualTo(401);
  }

  @Test
  void otherSitesAndHostNamesAreRefusedAndThePlainPortHasOnlyStudio() throws Exception {
    assertThat(plain("/studio/api/session", "Host: localhost")).startsWith("HTTP/1.1 200");
    assertThat(plain("/studio/api/session", "Host: other.example")).startsWith("HTTP/1.1 403");
    assertThat(plain("/studio/", "Host: other.example")).startsWith("HTTP/1.1 403");
    assertThat(plain("/studio/api/session", "Host: localhost\r\nOrigin: http://localhost:1"))
        .startsWith("HTTP/1.1 403");
    assertThat(plain("/studio/api/session", "Host: localhost\r\nSec-Fetch-Site: cross-site"))
        .startsWith("HTTP/1.1 403");
    assertThat(plain("/secrets", "Host: localhost")).doesNotStartWith("HTTP/1.1 200");
    assertThat(plain("/studio/runs", "Host: localhost"))
        .contains("default-src 'none'", "needs Node 20");
  }

  private static String plain(String path, String headers) throws IOException {
    URI studio = URI.create(server.connection.at("/studio/url").asText());
    try (Socket socket = new Socket(studio.getHost(), studio.getPort())) {
      socket
          .getOutputStream()
          .write(
              "GET %s HTTP/1.1\r\n%s\r\nAuthorization: Bearer %s\r\nConnection: close\r\n\r\n"
                  .formatted(path, headers, owner.key())
                  .getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  @Test
  void aDashboardRunsNothingButQueries() throws Exception {
    ObjectNode query =
        Json.object()
            .put("name", "x")
            .put("language", "sql")
            .put("database", "master")
            .put("pinned", true)
            .put("readOnly", true)
            .put("text", "SELECT 1 AS a INTO t");
    assertThat(owner.post("queries/save", query).body()).contains("only SELECT");
    assertThat(owner.post("sql/run", query).body()).contains("only SELECT");
  }

  @Test
  void anUploadReplacesNothingUnaskedAndStaysInItsContainer() throws Exception {
    assertThat(owner.send("PUT", "lake/file?path=cabslake/drop/a.csv", "n\n1\n").status())
        .isEqualTo(200);
    assertThat(owner.send("PUT", "lake/file?path=cabslake/drop/a.csv", "n\n2\n").status())
        .isEqualTo(409);
    assertThat(owner.get("lake/file?path=cabslake/drop/a.csv").body()).isEqualTo("n\n1\n");
    assertThat(owner.get("lake/file?path=cabslake/drop/../../../server/token").status())
        .isEqualTo(400);
    assertThat(owner.send("PUT", "lake/file?path=cabslake/landing/a.csv", "").body())
        .contains("read-only");
  }

  @Test
  void aNewPipelineRunsAsSavedAndNeverAsAnOlderVersion() throws Exception {
    ObjectNode named = Json.object().put("kind", "pipeline").put("name", "Fresh");
    assertThat(owner.post("definition/create", named.deepCopy().put("name", "../x")).status())
        .isEqualTo(400);
    assertThat(owner.post("definition/create", named).status()).isEqualTo(200);
    assertThat(owner.post("definition/create", named).status()).isEqualTo(409);
    ObjectNode file =
        named.setAll((ObjectNode) owner.get("definition?kind=pipeline&name=Fresh").json());
    ObjectNode wait =
        file.withArray("/value/properties/activities")
            .addObject()
            .put("name", "Pause")
            .put("type", "Wait");
    JsonNode start = Json.object().put("pipeline", "Fresh");

    wait.putObject("typeProperties").put("waitTimeInSeconds", "@add(");
    file.setAll((ObjectNode) owner.post("definition/save", file).json());
    assertThat(owner.post("run/start", start).body()).contains("faults to mend");

    wait.putObject("typeProperties").put("waitTimeInSeconds", 3600);
    owner.post("definition/save", file);
    JsonNode run = owner.post("run/start", start).json();
    String shown = "run?id=" + run.path("id").asText();
    TestServer.await(() -> owner.get(shown).body().contains("Pause"));
    owner.post("run/cancel", run);
    TestServer.await(() -> owner.get(shown).json().path("status").asText().equals("Cancelled"));
  }

  @Test
  void aHugeFolderIsListedInPartAndCountedInFull() throws Exception {
    Path folder = Files.createDirectories(workspace.resolve(".tarn/lake/crowded/data"));
    for (int i = 0; i <= 50_000; i++) {
      Files.createFile(folder.resolve(i + ".csv"));
    }
    try {
      JsonNode listed = owner.get("lake/list?path=crowded/data").json();

      assertThat(listed.path("entries").size()).isEqualTo(50_000);
      assertThat(listed.path("total").asInt()).isEqualTo(50_001);
    } finally {
      PathUtils.deleteDirectory(folder.getParent());
    }
  }

  @Test
  void theLakePageObeysDataRolesAndAcls() throws Exception {
    for (String path : List.of("open/a.csv", "shut/a.csv")) {
      owner.send("PUT", "lake/file?path=kept/" + path, "n\nolder\n");
      owner.send("PUT", "lake/file?replace=true&path=kept/" + path, "n\nhidden\n");
    }
    shell.tarn("delta", "load", "kept/shut/t", workspace + "/.tarn/lake/kept/shut/a.csv");
    String version =
        owner.get("lake/versions?path=kept/shut/a.csv").json().at("/0/version").asText();
    StudioClient carl = as("carl", "contributor");
    shell.tarn("storage", "grant", "carl", "blob-reader", "kept/open");

    assertThat(carl.get("lake/list?path=kept").json().path("entries").findValuesAsText("name"))
        .containsExactly("open");
    assertThat(carl.get("lake/rows?path=kept/open/a.csv").body()).contains("hidden");
    assertThat(carl.get("lake/versions?path=kept/open/a.csv").json()).isNotEmpty();
    for (String asked :
        List.of(
            "list?path=kept/shut",
            "text?path=kept/shut/a.csv",
            "file?path=kept/shut/a.csv",
            "file?path=kept/shut/a.csv&version=" + version,
            "versions?path=kept/shut/a.csv",
            "rows?path=kept/shut/a.csv",
            "profile?path=kept/shut/a.csv",
            "rows?path=kept/shut/t",
            "rows?path=kept/shut/t&version=0",
            "history?path=kept/shut/t")) {
      assertThat(carl.get("lake/" + asked).body())
          .as(asked)
          .contains("not authorized")
          .doesNotContain("hidden", "older");
    }
    assertThat(carl.send("PUT", "lake/file?path=kept/open/b.csv", "b").status()).isEqualTo(403);
    shell.tarn("storage", "grant", "carl", "blob-contributor", "kept/open");
    assertThat(carl.send("PUT", "lake/file?path=kept/open/b.csv", "b").status()).isEqualTo(200);
  }

  @Test
  void aFileThatWasReplacedKeepsItsVersion() throws Exception {
    owner.send("PUT", "lake/file?path=kept/docs/a.txt", "first");
    owner.send("PUT", "lake/file?path=kept/docs/a.txt&replace=true", "second");
    String version =
        owner.get("lake/versions?path=kept/docs/a.txt").json().at("/0/version").asText();
    assertThat(owner.get("lake/file?path=kept/docs/a.txt&version=" + version).body())
        .isEqualTo("first");
  }

  @Test
  void resultsAndPreviewsStopAtTheirLimits() throws Exception {
    assertThat(owner.sql("master", "SELECT value FROM GENERATE_SERIES(1, 500002)"))
        .contains("[\"500000\"]", "{\"total\":500002}")
        .doesNotContain("[\"500001\"]");

    String numbers = IntStream.rangeClosed(1, 1002).mapToObj(n -> n + "\n").collect(joining());
    owner.send("PUT", "lake/file?path=cabslake/drop/many.csv", "n\n" + numbers);
    assertThat(owner.get("lake/rows?path=cabslake/drop/many.csv").body())
        .contains("[\"1000\"]")
        .doesNotContain("[\"1001\"]");
    assertThat(owner.get("lake/profile?path=cabslake/drop/many.csv").body()).contains("\"1002\"");
  }

  @ParameterizedTest
  @CsvSource({"UTF-16, 0", "UTF-8, 16777216"})
  void aDefinitionInAnotherEncodingOrOver16MibIsReadOnly(String encoding, int padding)
      throws Exception {
    String name = "Locked" + padding;
    Path file = workspace.resolve("pipeline/" + name + ".json");
    String text = "{\"name\": \"" + name + "\", \"properties\": {\"activities\": []}}";
    Files.writeString(file, text + " ".repeat(padding), Charset.forName(encoding));
    try {
      String path = "definition?kind=pipeline&name=" + name;
      TestServer.await(() -> owner.get(path).status() == 200);
      ObjectNode opened = (ObjectNode) owner.get(path).json();

      assertThat(opened.path("locked").asText()).contains("Studio edits only", name + ".json");
      assertThat(owner.post("definition/save", opened.put("kind", "pipeline")).status())
          .isEqualTo(400);
    } finally {
      Files.delete(file);
    }
  }

  @Test
  void signInsChangesAndSqlAreAuditedAndOnlyAnOwnerSeesTheStatements() throws Exception {
    StudioClient carl = as("carl", "contributor");
    carl.send("PUT", "lake/file?path=cabslake/drop/carl.txt", "");
    carl.sql("master", "SELECT name FROM sys.objects");

    assertThat(shell.tarn("audit", "--principal", "carl").out())
        .contains("login", "lake/file", "master");
    JsonNode query = Json.object().put("query", "SynapseSqlPoolExecRequests | take 1");
    assertThat(carl.post("v1/workspaces/tarn/query", query).body()).contains("There is no table");
    assertThat(owner.post("v1/workspaces/tarn/query", query).body()).contains("TimeGenerated");
  }

  @Test
  void lineageFollowsColumnsThroughCopiesFlowsAndSql() throws Exception {
    List<String> moves = new ArrayList<>();
    JsonNode lineage = owner.get("lineage").json();
    lineage
        .path("links")
        .forEach(
            link ->
                link.path("columns")
                    .forEach(
                        pair ->
                            moves.add(
                                "%s %s > %s %s"
                                    .formatted(
                                        link.path("from").asText(),
                                        pair.path(0).asText(),
                                        link.path("to").asText(),
                                        pair.path(1).asText()))));
    assertThat(lineage.path("gaps")).isEmpty();
    assertThat(moves)
        .contains(
            "files:cabslake/landing/trips fare > files:cabslake/raw/trips fare",
            "files:cabslake/landing/corrections fare > files:cabslake/curated/clean_trips fare",
            "table:lakehouse/raw.trips dropped_off_at > files:cabslake/curated/trips minutes",
            "table:serving/star.fact_trips fare > table:serving/star.fares_by_depot fares")
        .doesNotContain(
            "files:cabslake/landing/trips passengers > files:cabslake/curated/clean_trips fare");
  }
}
