package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.document.Json;
import dev.tarn.core.home.Home;
import dev.tarn.core.log.Logs;
import dev.tarn.core.secret.Redactor;
import dev.tarn.core.time.WallClock;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KqlCommandTest {
  static final String FAIL =
      "{'name': 'Stop', 'type': 'Fail', 'typeProperties': {'message': 'No fuel', 'errorCode': '42'}}";

  @TempDir Path workspace;
  private Shell shell;

  @BeforeEach
  void open() {
    shell = new Shell(workspace);
  }

  private List<String> rows(String query, String... options) {
    Outcome outcome =
        shell.tarn(
            Stream.concat(Stream.of("kql", query, "--format", "csv"), Stream.of(options))
                .toArray(String[]::new));
    assertThat(outcome.err()).isEmpty();
    return outcome.out().lines().skip(1).toList();
  }

  @Test
  void runsAreLoggedAsDataFactoryLogsThem() {
    shell.pipeline(
        "Drive",
        Shell.setNote("Note", "x")
            + ","
            + Shell.after("Note", FAIL)
            + ","
            + Shell.after("Stop", Shell.setNote("Never", "y")));
    shell.tarn("run", "Drive", "-p", "text=north");

    assertThat(
            rows(
                "ADFPipelineRun | project OperationName, Level, tostring(parse_json(Parameters).text), End >= Start"))
        .containsExactly(
            "Drive - InProgress,Informational,north,", "Drive - Failed,Error,north,true");
    assertThat(
            rows(
                "SynapseIntegrationActivityRuns | where Status != 'InProgress' | project PipelineName, ActivityName, ActivityType, ErrorCode, ErrorMessage"))
        .containsExactly("Drive,Note,SetVariable,\"\",\"\"", "Drive,Stop,Fail,42,No fuel");
    assertThat(rows("AzureMetrics | sort by MetricName asc | project MetricName, Resource, Total"))
        .containsExactly(
            "ActivityFailedRuns,Stop,1.0",
            "ActivitySucceededRuns,Note,1.0",
            "PipelineFailedRuns,Drive,1.0");
    assertThat(
            rows(
                "SynapseIntegrationPipelineRuns | where Status == 'Failed' | project PipelineName, ResourceId"))
        .containsExactly("Drive," + workspace.getFileName());
    assertThat(
            rows(
                "ADFPipelineRun | where isnotempty(strcat(Annotations, UserProperties, Tags, SystemParameters, Location)) | count"))
        .containsExactly("0");
  }

  @Test
  void aFailedRunSaysWhoseFaultItWasAndOneThatDiedHasFailed() throws Exception {
    shell.pipeline("Drive", FAIL);
    shell.tarn("run", "Drive");
    String failures =
        "ADFPipelineRun | summarize argmax(TimeGenerated, * ) by RunId, Status, _ResourceId | where Status == 'Failed' | project max_TimeGenerated_FailureType, max_TimeGenerated_ErrorCode";

    assertThat(rows(failures)).containsExactly("UserError,42");
    try (Connection state =
            DriverManager.getConnection("jdbc:sqlite:" + workspace.resolve(".tarn/state.db"));
        Statement sql = state.createStatement()) {
      sql.execute("UPDATE runs SET ended = NULL, state = 'InProgress', lease = 'gone'");
    }
    assertThat(rows(failures)).containsExactly("SystemError,Interrupted");
    assertThat(rows("AzureMetrics | where MetricName == 'PipelineFailedRuns' | count"))
        .containsExactly("1");
  }

  @Test
  void aTextLogIsReadAsWindowsWritesItAndABrokenOneIsNamed() throws Exception {
    shell.write("tarn.yaml", "monitor: {tables: {App_CL: {path: app, lines: true}}}");
    String line = "[2025-03-01 08:00:00] café";
    shell.write("app/a.log", "\uFEFF" + line);
    Files.writeString(
        workspace.resolve("app/b.log"), "\uFEFF" + line + "\r\n", StandardCharsets.UTF_16LE);

    assertThat(rows("App_CL | summarize count() by TimeGenerated, RawData"))
        .containsExactly("2025-03-01T08:00:00Z," + line + ",2");
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
      out.write((line + "\n").repeat(100_000).getBytes(StandardCharsets.UTF_8));
    }
    Files.write(
        workspace.resolve("app/c.log.gz"), Arrays.copyOf(packed.toByteArray(), packed.size() / 2));
    assertThat(shell.tarn("kql", "App_CL | count").err()).contains("c.log.gz is cut short");
  }

  @Test
  void rowsAreKeptFor30DaysUnlessToldAndATimespanNarrowsThem() {
    shell.pipeline("Drive", Shell.setNote("Note", "x"));
    shell.tarn("run", "Drive", "--now", "2025-01-01T00:00:00Z");
    String count = "ADFPipelineRun | count";

    assertThat(rows(count, "--now", "2025-01-30T00:00:00Z")).containsExactly("2");
    assertThat(rows(count, "--now", "2025-01-30T00:00:00Z", "--timespan", "7d"))
        .containsExactly("0");
    assertThat(rows(count, "--now", "2025-01-30T00:00:00Z", "--timespan", "2024-12-31/P2D"))
        .containsExactly("2");
    assertThat(rows(count, "--now", "2025-02-01T00:00:00Z")).containsExactly("0");
    shell.write("tarn.yaml", "monitor: {retentionDays: 60}");
    assertThat(rows(count, "--now", "2025-02-01T00:00:00Z")).containsExactly("2");
  }

  @Test
  void statementsAreShownToOwnersAlone() {
    shell.tarn("sql", "-Q", "CREATE TABLE t (a int); SELECT * FROM missing");
    shell.tarn("access", "add", "service", "viewer", "--role", "reader");
    Shell reader =
        new Shell(
            workspace, Map.of("TARN_TOKEN", shell.tarn("access", "token", "viewer").out().strip()));

    assertThat(
            rows(
                "SynapseSqlPoolExecRequests | project StatementType, Status, EndTime >= StartTime"))
        .containsExactly("CREATE,Completed,true", "SELECT,Failed,true");
    assertThat(
            rows(
                "SQLSecurityAuditEvents | where not(Succeeded) | project ServerPrincipalName, Statement"))
        .containsExactly("tarn,SELECT * FROM missing");
    assertThat(reader.tarn("kql").out()).contains("ADFPipelineRun").doesNotContain("SQL", "Sql");
    assertThat(reader.tarn("kql", "SQLSecurityAuditEvents").err()).contains("There is no table");
  }

  @Test
  void aLargeLogGivesTheSameRowsFromItsCopy() throws Exception {
    Home home = new Home(workspace.resolve(".tarn"));
    try (Logs logs = new Logs(home, new WallClock(), new Redactor())) {
      for (int i = 1; i <= 5_000; i++) {
        logs.append(
            "StorageBlobLogs",
            Json.object().put("OperationName", "GetBlob").put("ResponseBodySize", i));
      }
      logs.files("StorageBlobLogs");
      String query =
          "StorageBlobLogs | summarize sum(ResponseBodySize) by OperationName, Uri, Type";
      List<String> direct = rows(query);
      for (Path file : logs.files("StorageBlobLogs")) {
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
      }

      assertThat(rows(query))
          .isEqualTo(rows(query))
          .isEqualTo(direct)
          .containsExactly("GetBlob,\"\",StorageBlobLogs,12502500");
      assertThat(home.root().resolve("logs/copies")).isNotEmptyDirectory();
    }
  }

  @Test
  void customLogsAreReadFromTheUsersFiles() {
    shell.write(
        "tarn.yaml",
        """
        monitor:
          tables:
            Doors_CL: { path: doors.csv, time: at, columns: { Wait: long } }
            Events_CL: { lake: raw/logs/events, columns: { cab: dynamic } }
            App_CL: { path: app.log, lines: true }
        """);
    shell.write(
        "doors.csv",
        "At,Door,Wait\n2025-03-01 08:00,A,5\n1 Mar 2025 09:00,A,\n2025-03-02T08:00:00Z,B,7\n");
    shell.write(
        ".tarn/lake/raw/logs/events/1.json",
        "{\"TimeGenerated\": \"2025-03-01T08:00:00Z\", \"cab\": {\"id\": 7}}");
    shell.write("app.log", "[2025-03-01 08:00:00,250] ERROR boom\r\n  at line 3\r\n");

    assertThat(
            rows("Doors_CL | summarize count(), sum(Wait) by Door", "--timespan", "2025-03-01/1d"))
        .containsExactly("A,2,5");
    assertThat(rows("Events_CL | project TimeGenerated, cab.id"))
        .containsExactly("2025-03-01T08:00:00Z,7");
    assertThat(rows("App_CL | where RawData has 'line' | project TimeGenerated, RawData"))
        .containsExactly("2025-03-01T08:00:00.25Z,  at line 3");
    shell.write("doors.csv", "At, Door ,Wait \n,,\n2025-03-01,A,5\n,,\n");
    assertThat(rows("Doors_CL | project Door, Wait")).containsExactly("A,5");
    shell.write("doors.csv", "At,Door,Wait\n2025-03-01,A,soon\n");
    assertThat(shell.tarn("kql", "Doors_CL").err()).contains("'soon', which is not a long");
    shell.write("doors.csv", "At,Door,Wait\nyesterday,A,1\n");
    assertThat(shell.tarn("kql", "Doors_CL").err())
        .contains("'yesterday', which is not a datetime");
  }

  @Test
  void customLogsAreReadAsSpreadsheetsSaveThem() throws Exception {
    String log = "monitor: {tables: {T_CL: {path: t, time: At, columns: {Km: real}%s}}}";
    String query = "T_CL | project TimeGenerated, Who, Km | order by Km asc";
    shell.write("tarn.yaml", log.formatted(""));
    shell.write("t/a.csv", "At;Who;Km;\r\n2025-03-04;Al;1.5;\r\n");
    shell.write("t/b.csv", "At,Who,Km\n2025-03-05,Bo,2\n");
    assertThat(rows(query))
        .containsExactly("2025-03-04T00:00:00Z,Al,1.5", "2025-03-05T00:00:00Z,Bo,2.0");

    shell.write("t/a.csv", "At;Who;Km\n04.03.2025;Al;1\n");
    assertThat(shell.tarn("kql", query).err())
        .contains("'At' of T_CL", "day or the month", "culture");

    Files.writeString(
        workspace.resolve("t/a.csv"),
        "At;Who;Km\n04.03.2025;Zoë;1,5\n",
        StandardCharsets.ISO_8859_1);
    assertThat(shell.tarn("kql", query).err()).contains("0xEB", "encoding");
    shell.write("tarn.yaml", log.formatted(", encoding: windows-1252, culture: de-DE"));
    assertThat(rows(query)).startsWith("2025-03-04T00:00:00Z,Zoë,1.5");
    shell.write("t/a.csv", "At;Who;Km\n04.03.2025;Al;1.500\n");
    assertThat(shell.tarn("kql", query).err()).contains("'1.500', which is not a real");

    shell.write("tarn.yaml", log.formatted(", delimiter: '~'"));
    shell.write("t/a.csv", "At~Who~Km\n2025-03-04~A;l~1\n");
    shell.write("t/b.csv", "");
    assertThat(rows(query)).containsExactly("2025-03-04T00:00:00Z,A;l,1.0");
    shell.write("t/a.csv", "");
    assertThat(rows("T_CL | where TimeGenerated > ago(1d) and Km > 0 | count"))
        .containsExactly("0");
  }

  @Test
  void aQueryFileMayBeUtf16WithAnyLineEnd() throws Exception {
    Path file = workspace.resolve("q.kql");
    Files.writeString(
        file, "range x from 1 to 3 step 1 // Zoë\r| where x > 2", StandardCharsets.UTF_16);
    assertThat(shell.tarn("kql", "-i", file.toString(), "--format", "csv").out().lines())
        .containsExactly("x", "3");
  }

  @Test
  void aParquetLogKeepsItsTimesAndNestedValues() throws Exception {
    shell.write("tarn.yaml", "monitor: {tables: {T_CL: {path: t.parquet}}}");
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      sql.execute(
          "COPY (SELECT TIMESTAMP '2025-03-01 00:00:00.000001' AS t, {'s': 'a\"b', 'n': 7::BIGINT, 'no': NULL::TEXT, 'l': [1]} AS d) TO '"
              + workspace.resolve("t.parquet")
              + "'");
    }

    assertThat(rows("T_CL | project d.s, toreal(d.n), isnull(d.no), isnull(d.S), d.l[0]"))
        .containsExactly("\"a\"\"b\",7.0,true,true,1");
    assertThat(
            rows(
                "let a = datetime(2025-03-01) + 9tick; T_CL | project t > a, t >= a + 1tick, t >= a + 2tick, t < a + 2tick, t <= a"))
        .containsExactly("true,true,false,true,false");
  }

  @Test
  void resultsAreATableOrJsonAndAnErrorNamesItsFile() {
    shell.write("q.kql", "print a = 1\n| wher a");

    assertThat(shell.tarn("kql", "print a = 1, b = 'x'").out().lines())
        .containsExactly("a  b", "1  x");
    assertThat(
            shell
                .tarn(
                    "kql",
                    "print a = dynamic([1]), t = now()",
                    "--format",
                    "json",
                    "--now",
                    "2025-03-01T00:00:00Z")
                .out())
        .startsWith("{\"a\":[1],\"t\":\"2025-03-01T00:00:");
    assertThat(shell.tarn("kql", "-i", workspace.resolve("q.kql").toString()).err())
        .contains("q.kql:2:3", "Did you mean 'where'?");
  }

  @Test
  void checkTriesEachRulesQuery() {
    shell.write(
        "tarn.yaml", "monitor: {alerts: {slow: {query: 'ADFPipelineRun | where Stats == 1'}}}");
    assertThat(shell.tarn("check").out())
        .contains("alert rule slow: invalid", "Did you mean 'Status'?");

    shell.write("tarn.yaml", "monitor: {alerts: {failed: {metric: PipelineFailedRun}}}");
    assertThat(shell.tarn("check").err())
        .contains("tarn.yaml:1:", "Did you mean 'PipelineFailedRuns'?");
  }
}
