package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.document.SourceTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScaffoldCommandTest {
  @TempDir Path workspace;
  private Shell shell;

  @BeforeEach
  void copyAFactoryThatHasNoData() throws IOException {
    PathUtils.copyDirectory(Path.of("src/test/resources/bare"), workspace);
    shell = new Shell(workspace);
  }

  @Test
  void aCopyGetsItsComputedFileAndItsTableAndTheTestNoticesABreak() throws IOException {
    assertThat(scaffoldAndPass("load"))
        .contains("wrote        tests/Load/20240101.csv", "procedure sales.etl.CloseDay: its body");
    assertThat(read("tests/Load/20240101.csv").lines())
        .containsExactly("no;sum;on", "1;1;2024-01-01", "2;2;2024-01-02");
    assertThat(read("tests/Load/sales.sql"))
        .contains("CREATE SCHEMA [stage]", "[Total] decimal(9,2) NULL", "@rows int");
    assertThat(read("tests/Load.test.yaml"))
        .contains("rowsCopied: 2", "sales.stage.Orders: { count: 2 }");
    assertThat(workspace.resolve(".tarn")).doesNotExist();

    write("pipeline/Load.json", read("pipeline/Load.json").replace("\"sum\"", "\"amount\""));

    assertThat(shell.tarn("test").code()).isEqualTo(1);
  }

  @Test
  void aControlTableNamesTablesThatAreMadeInTurn() throws IOException {
    assertThat(scaffoldAndPass("Export")).contains("table sales.dbo.sample2: nothing declares");
    assertThat(read("tests/Export.test.yaml"))
        .contains("{ Area: north, Source: sample1 }", "rowsCopied: 2", "sample2.csv");
  }

  @Test
  void eachKindOfSourceGivesRowsToARealCopy() throws IOException {
    assertThat(scaffoldAndPass("Formats")).contains("dataset accounts: Tarn cannot reach");
    assertThat(read("tests/Formats.test.yaml"))
        .contains("Packed: { status: Succeeded, output: { rowsCopied: 2")
        .contains("Typed: { status: Succeeded, output: { rowsCopied: 2")
        .contains("Nested: { status: Succeeded, output: { rowsCopied: 1")
        .contains("Serverless: { status: Succeeded, output: { rowsCopied: 2")
        .contains("Connector: { status: Succeeded, output: { rowsCopied: 2");
  }

  @Test
  void aFlowReadsSamplesThatFitItsProjection() throws IOException {
    assertThat(scaffoldAndPass("Flow")).doesNotContain("not derived");
    assertThat(read("tests/Flow.test.yaml"))
        .contains("kept: { rowsWritten: 1 }", "sales.dbo.Large: { count: 1 }");
  }

  @Test
  void standInsHoldWhatExpressionsReadAndSayWhyTheyAreThere() throws IOException {
    scaffoldAndPass("Score");

    assertThat(read("tests/Score.test.yaml"))
        .contains("# Stand-in: It runs code of its own, whose inputs cannot be derived.")
        .contains("exitValue: \"{\\\"score\\\":1}\"", "api-key: \"sample1=sample1\"")
        .contains("\"https://api.example.test/scores\": { status: 200, body: { state: Taken } }");
  }

  @Test
  void samplesAvoidAFailActivityOrElseExpectIt() throws IOException {
    shell.pipeline(
        "Never",
        "{\"name\":\"No\",\"type\":\"Fail\",\"typeProperties\":{\"message\":\"m\",\"errorCode\":\"1\"}}");

    assertThat(scaffoldAndPass("Guard", "Never")).contains("activity No: no samples");
    assertThat(read("tests/Guard.test.yaml")).contains("status: Succeeded");
    assertThat(read("tests/Never.test.yaml")).contains("status: Failed", "No: Failed");
  }

  @Test
  void aFaultOfThePipelineIsListedAndLeavesItsTestRed() {
    shell.pipeline("Broken", Shell.setNote("Divide", "@string(div(1, 0))"));

    assertThat(shell.tarn("scaffold", "Broken").out())
        .contains("fails        'Divide' fails", "Not passing yet: 1");
    assertThat(shell.tarn("test").code()).isEqualTo(1);
  }

  @Test
  void whatASetupMakesIsLeftToIt() throws IOException {
    write("tarn.yaml", "databases: { sales: { setup: [large.sql] } }");
    write("large.sql", "CREATE TABLE Large (Total int, Placed date)");

    assertThat(scaffoldAndPass("Flow")).doesNotContain("sales.sql");
  }

  @Test
  void noFileIsOverwritten() throws IOException {
    write("tests/Flow/flow.csv", "mine");
    write("tests/Load.test.yaml", "mine");
    Map<Path, String> before = SourceTree.versions(workspace);

    assertThat(shell.tarn("scaffold", "--all").out())
        .contains("kept         tests/Flow/flow.csv", "kept         tests/Load.test.yaml")
        .contains("Tests written: 5.");
    assertThat(SourceTree.versions(workspace)).containsAllEntriesOf(before);
    assertThat(workspace.resolve("tests/Load")).doesNotExist();
  }

  @Test
  void aWrongNameWritesNothing() {
    Outcome outcome = shell.tarn("scaffold", "Load", "Exprot");

    assertThat(outcome.err()).contains("Export");
    assertThat(outcome.code()).isEqualTo(2);
    assertThat(shell.tarn("scaffold").code()).isEqualTo(2);
    assertThat(workspace.resolve("tests")).doesNotExist();
  }

  @Test
  void aProcedureGivesBackItsOutputParameters() throws IOException {
    shell.pipeline(
        "NextLoad",
        """
        {'name': 'Next', 'type': 'Lookup', 'typeProperties': {'dataset': {'referenceName': 'table', 'parameters': {'name': 'x'}},
         'source': {'sqlReaderQuery': 'DECLARE @id int EXEC dbo.NewLoad @id OUTPUT, @by = etl SELECT @id AS id'}}},"""
            + Shell.after(
                "Next",
                Shell.setNote(
                    "Use", "@string(add(activity(\\u0027Next\\u0027).output.firstRow.id, 1))")));

    assertThat(scaffoldAndPass("NextLoad")).doesNotContain("it has a stand-in");
    assertThat(read("tests/NextLoad/sales.sql")).contains("@p1 int = NULL OUTPUT", "SET @p1 = 1;");
  }

  @Test
  void aLocalDatabaseTakesTheRowsMeantForAnOutsideOne() throws IOException {
    write(
        "linkedService/snow.json",
        "{\"name\": \"snow\", \"properties\": {\"type\": \"SnowflakeV2\"}}");
    write(
        "dataset/facts.json",
        """
        {"name": "facts", "properties": {"type": "SnowflakeV2Table", "linkedServiceName": {"referenceName": "snow"},
         "typeProperties": {"schema": "PUBLIC", "table": "FACTS"}}}""");
    shell.pipeline(
        "Send",
        """
        {'name': 'Send', 'type': 'Copy', 'inputs': [{'referenceName': 'csv', 'parameters': {'file': 'a.csv'}}], 'outputs': [{'referenceName': 'facts'}],
         'typeProperties': {'source': {}, 'sink': {'importSettings': {'type': 'SnowflakeImportCopyCommand'}}}}""");

    assertThat(scaffoldAndPass("Send")).contains("linked service snow: it is of type SnowflakeV2");
    assertThat(read("tests/Send.test.yaml"))
        .contains("snow: { database: snow }", "snow.PUBLIC.FACTS: { count: 2 }");
  }

  @Test
  void aRunOnWhatATestIsGivenKeepsItsOwnHome() throws IOException {
    String advice = shell.tarn("scaffold", "Load").out();
    assertThat(advice).contains("tarn run Load --given ");
    String file = advice.replaceFirst("(?s).*--given '?(.*?)'? -w .*", "$1");

    Outcome run = shell.tarn("run", "Load", "--given", file);

    assertThat(run.out()).contains("Load: Succeeded");
    String home = run.err().replaceFirst("(?s).*--home ", "").strip();
    try {
      assertThat(
              shell
                  .tarn(
                      "sql",
                      "--home",
                      home,
                      "-d",
                      "sales",
                      "--format",
                      "csv",
                      "-Q",
                      "SELECT COUNT(*) n FROM stage.Orders")
                  .out()
                  .lines())
          .contains("2");
      assertThat(shell.tarn("runs", "list", "--home", home).out()).contains("Load");
    } finally {
      PathUtils.deleteDirectory(Path.of(home));
    }
    assertThat(workspace.resolve(".tarn/lake")).doesNotExist();
    assertThat(shell.tarn("run", "Flow", "--given", file).err())
        .contains("No test in the file runs 'Flow'");
    assertThat(shell.tarn("run", "Flow").err()).contains("`tarn scaffold` makes up");
  }

  @Test
  void columnsHoldWhatAQueryDoesWithThem() throws IOException {
    shell.pipeline(
        "Report",
        """
        {'name': 'Report', 'type': 'Copy', 'inputs': [{'referenceName': 'table', 'parameters': {'name': 'x'}}],
         'outputs': [{'referenceName': 'csv', 'parameters': {'file': 'out.csv'}}],
         'typeProperties': {'sink': {}, 'source': {'sqlReaderQuery':
          'SELECT a AS Size, CAST(b AS bit) AS Flag, FORMAT(c, `yyyy`) AS Y, ISNULL(d, 0) AS D, e AS Was, GETDATE() AS e FROM t ORDER BY Was'},
          'translator': {'mappings': [{'source': {'name': 'Size', 'type': 'Int32'}, 'sink': {'name': 'Size'}}]}}}""");

    assertThat(scaffoldAndPass("Report")).doesNotContain("it has a stand-in");
    assertThat(read("tests/Report/sales.sql"))
        .contains("[a] int", "[b] bit", "[c] datetime2", "[d] int", "[e] nvarchar")
        .doesNotContain("[Was]");
  }

  @Test
  void aFlowsTextSuitsTheOutsideColumnThatItReaches() throws IOException {
    write(
        "linkedService/pg.json",
        "{\"name\": \"pg\", \"properties\": {\"type\": \"PostgreSqlV2\"}}");
    write(
        "dataset/pay.json",
        """
        {"name": "pay", "properties": {"type": "PostgreSqlV2Table", "linkedServiceName": {"referenceName": "pg"},
         "typeProperties": {"schema": "public", "table": "pay"}}}""");
    write(
        "dataflow/Large.json",
        """
        {"name": "Large", "properties": {"type": "MappingDataFlow", "typeProperties": {
         "sources": [{"name": "given", "dataset": {"referenceName": "csv", "parameters": {"file": "flow.csv"}}}],
         "sinks": [{"name": "kept", "dataset": {"referenceName": "pay"}}],
         "scriptLines": ["source(output(Wage as string)) ~> given", "given sink(input(Pay as double), mapColumn(Pay = Wage)) ~> kept"]}}}""");

    assertThat(scaffoldAndPass("Flow")).doesNotContain("it has a stand-in");
    assertThat(read("tests/Flow.test.yaml")).contains("pg: { database: pg }", "rowsWritten: 2");
  }

  @Test
  void oneReplyHoldsWhatEachCallerOfItsUrlReads() throws IOException {
    String call =
        """
        {'name': '%s', 'type': 'WebActivity', 'typeProperties': {'method': 'GET', 'url': 'https://api.example.test/shops?%s'}}""";
    shell.pipeline(
        "Page",
        String.join(
            ",",
            call.formatted("A", "first"),
            Shell.after("A", call.formatted("B", "count")),
            Shell.after(
                "B",
                Shell.setNote(
                    "Use",
                    "@concat(activity(`A`).output.page.next, activity(`B`).output.page.size, activity(`B`).output.total)"))));

    scaffoldAndPass("Page");
    assertThat(read("tests/Page.test.yaml")).contains("next:", "size:", "total:");
  }

  @Test
  void aPagingLoopGetsALastPageAndAnEndlessOneIsNamed() {
    String loop =
        """
        {'name': 'Pages', 'type': 'Until', 'typeProperties': {'expression': {'type': 'Expression', 'value': '%s'}, 'activities': [
         {'name': 'Get', 'type': 'WebActivity', 'typeProperties': {'method': 'GET', 'url': 'https://api.example.test/shops'}}]}}""";
    shell.pipeline("Empty", loop.formatted("@empty(activity(`Get`).output.next_page_token)"));
    shell.pipeline(
        "Null", loop.formatted("@equals(activity(`Get`).output[`@odata.nextLink`], null)"));
    scaffoldAndPass("Empty", "Null");

    shell.pipeline("Endless", loop.formatted("@equals(1, 2)"));
    assertThat(shell.tarn("scaffold", "Endless").out())
        .contains("The loop 'Pages' did not end in 100 passes");
  }

  private String scaffoldAndPass(String... pipelines) {
    StringBuilder said = new StringBuilder();
    for (String pipeline : pipelines) {
      said.append(shell.tarn("scaffold", pipeline).out());
    }
    assertThat(shell.tarn("test").out()).contains(pipelines.length + " passed, 0 failed");
    return said.toString();
  }

  private String read(String file) throws IOException {
    return Files.readString(workspace.resolve(file));
  }

  private void write(String file, String text) throws IOException {
    PathUtils.createParentDirectories(workspace.resolve(file));
    Files.writeString(workspace.resolve(file), text);
  }
}
