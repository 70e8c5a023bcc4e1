package dev.tarn.notebooks.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.tarn.core.document.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NotebookFilesTest {
  @TempDir Path folder;

  private Notebook read(String name, String text) throws IOException {
    return NotebookFiles.read("n", Files.writeString(folder.resolve(name), text), name);
  }

  @Test
  void databricksSourceIsReadAsWindowsSavesIt() throws IOException {
    String text =
        """
        -- Databricks notebook source
        -- MAGIC %md
        -- MAGIC # Title

        -- COMMAND ----------

        -- DBTITLE 1,Load
        -- MAGIC %python
        -- MAGIC if x:
        -- MAGIC
        -- MAGIC   y = 1

        -- COMMAND ----------

        SELECT 1
        """;
    assertThat(read("n.SQL", "\uFEFF" + text.replace("\n", "\r\n")).cells())
        .containsExactly(
            new Cell(2, Cell.Kind.PYTHON, "if x:\n\n  y = 1", false),
            new Cell(3, Cell.Kind.SQL, "SELECT 1", false));
  }

  @Test
  void aCommentAmongCodeStaysAComment() throws IOException {
    String code = "limit = 1\n# MAGIC limit = 2";
    assertThat(read("n.py", "# Databricks notebook source\n" + code).cells())
        .containsExactly(new Cell(1, Cell.Kind.PYTHON, code, false));
  }

  @Test
  void jupyterGivesLanguagesSettingsAndTheParameterCell() throws IOException {
    String json =
        """
        {'metadata': {'language_info': {'name': 'scala'}, 'a365ComputeOptions': {'sparkVersion': '2.4'}}, 'cells': [
          {'cell_type': 'markdown', 'source': 'Prose'},
          {'cell_type': 'code', 'source': ['%%configure -f\\n', '{\\'conf\\': {\\'spark.a\\': 1}}']},
          {'cell_type': 'code', 'source': 'val a = 1', 'metadata': {'tags': ['parameters']}},
          {'cell_type': 'code', 'source': ['%%pyspark\\r\\n', 'a']},
          {'cell_type': 'code', 'source': ['%%csharp\\n', 'a']}]}""";
    Notebook notebook = read("n.ipynb", json.replace('\'', '"'));
    assertThat(notebook.cells())
        .extracting(Cell::number, Cell::kind, Cell::holdsParameters)
        .containsExactly(
            tuple(3, Cell.Kind.SCALA, true),
            tuple(4, Cell.Kind.PYTHON, false),
            tuple(5, Cell.Kind.CSHARP, false));
    assertThat(notebook.settings()).isEqualTo(Map.of("spark.a", "1"));
    assertThat(notebook.sparkVersion()).isEqualTo(2);
    assertThatThrownBy(notebook::requireRunnable)
        .hasMessageContaining("n.ipynb: Cell 5 of notebook 'n' is in C#");
    assertThatThrownBy(() -> read("old.ipynb", "{\"worksheets\": []}"))
        .hasMessageContaining("version 4");
    assertThatThrownBy(() -> read("typo.ipynb", "{\"cells\": [{\"cell_type\": \"Code\"}]}"))
        .hasMessageContainingAll("typo.ipynb:1", "not 'Code'");
  }

  @Test
  void sourceMayBeUtf16WithLoneCarriageReturns() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("n.py"),
            "# Databricks notebook source\rx = 'é'\ry = 1",
            StandardCharsets.UTF_16);
    assertThat(NotebookFiles.read("n", file, "n.py").cells())
        .containsExactly(new Cell(1, Cell.Kind.PYTHON, "x = 'é'\ny = 1", false));
  }

  @Test
  void runTakesQuotedPathsAndEitherPlatformsArguments() {
    Cell cell = new Cell(1, Cell.Kind.RUN, "\"a b/c\" $x=\"1 2\"\n# why\n%run d {\"y\": 2}", false);
    assertThat(RunMagic.of(cell))
        .containsExactly(
            new RunMagic("a b/c", Map.of("x", Json.parse("\"1 2\""))),
            new RunMagic("d", Map.of("y", Json.parse("2"))));
    assertThatThrownBy(() -> RunMagic.of(new Cell(1, Cell.Kind.RUN, "a\nprint(1)", false)))
        .hasMessageContaining("a cell of its own");
  }

  @Property(seed = "10", tries = 300)
  void statementsSplitOnlyAtBareSemicolons(@ForAll("statements") List<String> statements) {
    assertThat(SqlStatements.split("-- a;\n" + String.join("; /* ' */ ", statements) + ";;"))
        .isEqualTo(statements);
  }

  @Provide
  Arbitrary<List<String>> statements() {
    return Arbitraries.of(
            "';'", "'\\';'", "\"'\"", "`;\\`", "r'\\'", "/* ; /* ' */ ; */", "-- ';\n", "x")
        .list()
        .ofMaxSize(5)
        .map(parts -> "SELECT " + String.join(" ", parts) + " 1")
        .list()
        .ofMaxSize(4);
  }
}
