package dev.tarn.cli;

import static dev.tarn.cli.GuardedWorkspace.define;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Activities on a linked service that is bound to a user have that user's permissions alone. */
class RestrictedPipelineTest {
  private static Shell shell;

  @BeforeAll
  static void setUp(@TempDir Path workspace) {
    shell = GuardedWorkspace.in(workspace);
    for (String table : new String[] {"staff", "people", "vault", "inbox"}) {
      dataset(table, "hr", "'table': '" + table + "'");
    }
    dataset("copied", "pool", "'table': 'copied'");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          people |                                                    | 1,ann,xxxx
          staff  | SELECT id, name, ssn FROM staff                    | 1,Ann,xxxx
          staff  | SET NOCOUNT ON; SELECT id, name, ssn FROM staff    | 1,Ann,xxxx
          staff  |                                                    | denied on the column 'note'
          vault  |                                                    | denied on the object 'vault'
          staff  | SELECT id FROM staff WHERE CAST(ssn AS int) = 1    | Conversion failed
          """)
  void readsShowOnlyWhatTheUserMaySee(String table, String query, String expected) {
    String source =
        "'source': {'type': 'AzureSqlSource'%s}"
            .formatted(query == null ? "" : ", 'sqlReaderQuery': '" + query + "'");
    String form = query == null ? "format: `table`" : "format: `query`, query: `" + query + "`";
    Outcome lookup =
        run(
            "Lookup",
            "'typeProperties': {%s, 'dataset': {'referenceName': '%s'}}".formatted(source, table));

    assertThat(lookup.out()).contains(expected.replaceFirst(".*,", "")).doesNotContain("HIDDEN");
    assertThat(copied(copy(table, source, "copied"))).contains(expected).doesNotContain("HIDDEN");
    assertThat(copied(flow(table, form, "copied"))).contains(expected).doesNotContain("HIDDEN");
  }

  @Test
  void writesNeedInsertAndObeyBlockPredicates() {
    String bobs = "SELECT 1 AS id, CONCAT(CHAR(98), CHAR(111), CHAR(98)) AS who, 2 AS ssn";
    String whole = "'source': {'type': 'AzureSqlSource'}";

    assertThat(copy("people", whole, "staff").out()).contains("INSERT permission was denied");
    assertThat(flow("people", "format: `table`", "staff").out())
        .contains("INSERT permission was denied");
    assertThat(
            copy(
                    "people",
                    "'source': {'type': 'AzureSqlSource', 'sqlReaderQuery': '" + bobs + "'}",
                    "inbox")
                .out())
        .contains("block predicate");
    assertThat(flow("people", "format: `query`, query: `" + bobs + "`", "inbox").out())
        .contains("block predicate");
    assertThat(copy("people", whole, "inbox").code()).isZero();
    assertThat(sql("hr", "SELECT * FROM inbox").lines())
        .containsExactly("id,who,ssn", "1,ann,xxxx");
    assertThat(shell.tarn("audit", "--action", "pipeline", "--principal", "ann").out())
        .containsPattern("refused .*Rows for .*staff")
        .containsPattern("succeeded .*Rows for .*inbox")
        .containsPattern("succeeded .*SELECT .*people");
  }

  @Test
  void aScriptsPasswordIsStoredNowhere() throws IOException {
    Outcome run =
        run(
            "Script",
            """
            'linkedServiceName': {'referenceName': 'pool'},
            'typeProperties': {'scripts': [{'text': 'CREATE LOGIN l WITH PASSWORD = `Plum-tree-42`'}]}""");

    assertThat(run.code()).as(run.out()).isZero();
    assertThat(shell.tarn("audit").out()).contains("CREATE LOGIN l ");
    for (Path file : Folders.filesUnder(shell.workspace().resolve(".tarn"))) {
      assertThat(Files.readString(file, ISO_8859_1).contains("Plum")).as("%s", file).isFalse();
    }
  }

  private static String copied(Outcome run) {
    return run.out() + run.err() + sql("pool", "SELECT * FROM copied; DROP TABLE copied");
  }

  private static String sql(String database, String text) {
    return shell.tarn("sql", "-d", database, "--format", "csv", "-Q", text).out();
  }

  private static Outcome copy(String from, String source, String to) {
    return run(
        "Copy",
        """
        'inputs': [{'referenceName': '%s'}], 'outputs': [{'referenceName': '%s'}],
        'typeProperties': {%s, 'sink': {'type': 'AzureSqlSink', 'tableOption': 'autoCreate'}}"""
            .formatted(from, to, source));
  }

  private static Outcome flow(String from, String form, String to) {
    define(
        shell,
        "dataflow",
        "Move",
        """
        {'type': 'MappingDataFlow', 'typeProperties': {
          'sources': [{'name': 'given', 'dataset': {'referenceName': '%s'}}],
          'sinks': [{'name': 'kept', 'dataset': {'referenceName': '%s'}}],
          'scriptLines': ['source(allowSchemaDrift: true, %s) ~> given',
            'given sink(allowSchemaDrift: true, insertable: true, format: `table`) ~> kept']}}"""
            .formatted(from, to, form));
    return run("ExecuteDataFlow", "'typeProperties': {'dataflow': {'referenceName': 'Move'}}");
  }

  private static Outcome run(String type, String members) {
    shell.pipeline("Work", "{'name': 'a', 'type': '%s', %s}".formatted(type, members));
    return shell.tarn("run", "Work", "--json");
  }

  private static void dataset(String name, String service, String properties) {
    define(
        shell,
        "dataset",
        name,
        "{'type': 'AzureSqlTable', 'linkedServiceName': {'referenceName': '%s'}, 'typeProperties': {%s}}"
            .formatted(service, properties));
  }
}
