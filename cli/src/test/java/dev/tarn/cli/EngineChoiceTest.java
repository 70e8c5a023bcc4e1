package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.addon.AddOns;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Spark is not installed here, so what goes to it fails, and what stays on one node works. */
class EngineChoiceTest {
  private static final String ROWS =
      "OPENROWSET(BULK 'https://a.dfs.core.windows.net/c/n.csv', FORMAT = 'CSV') WITH (n int) AS r";
  private static final String SUM = "SELECT SUM(n) FROM " + ROWS;
  private static final String MISSING = "Add it with `tarn install spark`.";

  private Shell shell;

  @BeforeEach
  void workspace(@TempDir Path folder) {
    shell = new Shell(folder, Map.of(AddOns.VARIABLE, folder.resolve("none").toString()));
    shell.write(".tarn/lake/a/c/n.csv", "1\n2\n");
    configure("spark");
  }

  @Test
  void theOptionComesBeforeTheFile() {
    assertThat(sql(SUM).err()).contains(MISSING);
    assertThat(shell.tarn("sql", "-d", "lake", "-Q", SUM, "--engine", "duckdb").out())
        .contains("3");
    configure("duckdb");
    assertThat(shell.tarn("sql", "-d", "lake", "-Q", SUM, "--engine", "spark").err())
        .contains(MISSING);
  }

  @Test
  void variablesChooseTheEngineAndItsMemory() {
    shell =
        new Shell(
            shell.workspace(), Map.of("TARN_ENGINE", "duckdb", "TARN_ENGINE_MEMORY", "500MB"));
    assertThat(sql(SUM).out()).contains("3");

    shell =
        new Shell(shell.workspace(), Map.of("TARN_ENGINE", "duckdb", "TARN_ENGINE_MEMORY", "lots"));
    assertThat(sql(SUM).err()).contains("TARN_ENGINE_MEMORY is 'lots'");
  }

  @Test
  void workWithoutFilesAndTheFirstRowsOfAFileNeedNoSpark() {
    assertThat(sql("SELECT COUNT(*) FROM sys.objects; SELECT TOP 1 n FROM " + ROWS))
        .extracting(Outcome::code, Outcome::err)
        .containsExactly(0, "");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT LAG(n, n) OVER (ORDER BY n) FROM | the offset of LAG or LEAD is not a constant",
        "SELECT OBJECT_NAME(n) FROM | it calls a function of the SQL session"
      })
  void whatSparkCannotRunSaysWhyItStays(String query, String reason) {
    Outcome outcome = sql(query + " " + ROWS);
    assertThat(outcome.code()).as(outcome.err()).isZero();
    assertThat(outcome.err()).contains("not on Spark, since " + reason);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "sparc | Did you mean 'spark'?",
        "{ spark: { masters: x } } | Did you mean 'master'?",
        "{ spark: { master: 'host:7077' } } | is not a Spark master",
        "{ spark: { idleSeconds: 0 } } | from 1 to 86400",
        "{ spark: { settings: { memory: 1g } } } | not a setting of Spark's",
        "{ spark: { settings: { spark.sql.ansi.enabled: false } } } | Tarn sets"
      })
  void aFaultInTheFileIsNamedWithItsPlace(String engine, String message) {
    configure(engine);
    Outcome outcome = shell.tarn("check");
    assertThat(outcome.code()).isEqualTo(2);
    assertThat(outcome.err()).contains("tarn.yaml:1", message);
  }

  private void configure(String engine) {
    shell.write("tarn.yaml", "engine: " + engine + "\ndatabases: { lake: { kind: serverless } }\n");
  }

  private Outcome sql(String query) {
    return shell.tarn("sql", "-d", "lake", "-Q", query);
  }
}
