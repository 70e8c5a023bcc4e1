package dev.tarn.cli;

import static dev.tarn.cli.SparkWorkspace.activity;
import static dev.tarn.cli.SparkWorkspace.notebookActivity;
import static dev.tarn.cli.SparkWorkspace.reference;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What needs no Spark: checks, missing parts, and Custom activities. */
class OwnCodeTest {
  @TempDir Path folder;
  private Shell shell;
  private SparkWorkspace workspace;

  @BeforeEach
  void makeWorkspace() {
    shell =
        new Shell(
            folder,
            Map.of(
                "TARN_ADDONS",
                folder.resolve("none").toString(),
                "TARN_SECRET_KEY",
                "open-sesame"));
    workspace = new SparkWorkspace(shell);
    workspace.linkedService(
        "ls_store", "AzureBlobStorage", "'serviceEndpoint': 'https://store.blob.core.windows.net'");
  }

  @Test
  void aNotebookThatIsNotHereIsAFindingThatSaysWhatToAdd() {
    workspace.linkedService(
        "ls_bricks", "AzureDatabricks", "'domain': 'https://adb-1.azuredatabricks.net'");
    workspace.synapse("caller", "python", "%run absent");
    shell.pipeline("Bricks", activity("DatabricksNotebook", "'notebookPath': '/Shared/etl/load'"));
    shell.pipeline("Synapse", notebookActivity("calle", ""));
    Outcome check = shell.tarn("check");
    assertThat(check.code()).as(check.out()).isZero();
    assertThat(check.out())
        .contains(
            "databricks: { \"/Shared/etl\": ./FOLDER }",
            "- { activity: Code, output: {} }",
            "Did you mean 'caller'?")
        .contains("Cell 1 of notebook 'caller' will fail: There is no notebook named 'absent'.");
  }

  @Test
  void whatCannotRunIsRefusedByName() {
    workspace.synapse("stats", "r", "x <- 1");
    workspace.synapse("plain", "python", "1");
    shell.pipeline(
        "Maven", notebookActivity("plain", ", 'conf': {'spark.jars.packages': 'a:b:1'}"));
    shell.pipeline("Windows", activity("Custom", "'command': 'cmd /c dir'"));
    assertThat(shell.tarn("check").out())
        .contains(
            "Cell 1 of notebook 'stats' is in R",
            "'spark.jars.packages' is not supported",
            "Windows pool");
    shell.write("tarn.yaml", "spark: { memory: lots }");
    assertThat(shell.tarn("check").err()).contains("tarn.yaml:1", "'memory' must be a size");
  }

  @Test
  void withoutSparkARunGivesTheCommandThatAddsIt() {
    workspace.databricks("alone", "print(1)");
    Outcome outcome = shell.tarn("notebook", "run", folder.resolve("alone.py").toString());
    assertThat(outcome.code()).isEqualTo(2);
    assertThat(outcome.err()).contains("`tarn install spark`");
  }

  @Test
  void aCommandGetsItsFilesAndGivesItsOutputs() {
    shell.write(
        ".tarn/lake/store/apps/tool/inner/go.sh",
        "cat activity.json linkedServices.json; env; echo '{\"rows\": 3}' > outputs.json");
    JsonNode output =
        workspace.output(
            activity(
                "Custom",
                """
                'command': './go.sh', 'folderPath': 'apps/tool', 'resourceLinkedService': %1$s, 'referenceObjects': {'linkedServices': [%1$s]},
                'extendedProperties': {'day': '@concat(`Mon`, `day`)', 'key': {'type': 'SecureString', 'value': 'hush-hush'}}"""
                    .formatted(reference("ls_store"))));
    assertThat(output.at("/customOutput/rows").asInt()).isEqualTo(3);
    Path printed =
        folder.resolve(
            output
                .at("/outputs/0")
                .asText()
                .replace("https://store.blob.core.windows.net", ".tarn/lake/store"));
    assertThat(printed)
        .content()
        .contains(
            "Monday", "ls_store", "AZ_BATCH_TASK_ID=", "TARN_LAKE=" + folder.resolve(".tarn/lake"))
        .doesNotContain("hush-hush", "open-sesame");
    JsonNode failed = workspace.run(activity("Custom", "'command': 'echo no input >&2; exit 7'"));
    assertThat(failed.at("/error/message").asText()).contains("exit code 7", "no input");
    assertThat(failed.at("/output/exitcode").asInt()).isEqualTo(7);
  }

  @Test
  void commandsTakeTurnsInAPoolOfOne() {
    shell.write("tarn.yaml", "spark: { batchTasks: 1 }");
    String alone =
        activity(
            "Custom",
            "'command': 'mkdir %1$s && sleep 0.1 && rmdir %1$s'".formatted(folder.resolve("busy")));
    shell.pipeline(
        "Many", Shell.loop(4, alone).replace("'isSequential': true", "'isSequential': false"));
    assertThat(shell.tarn("run", "Many").code()).isZero();
  }

  @Test
  void cancellingEndsACommandAndWhatItStarted() throws Exception {
    Path pid = folder.resolve("pid");
    shell.pipeline(
        "Long",
        activity(
            "Custom",
            "'command': 'sleep 600 & echo $! > %1$s.new; mv %1$s.new %1$s; wait'".formatted(pid)));
    CompletableFuture<Outcome> run =
        CompletableFuture.supplyAsync(() -> shell.tarn("run", "Long", "--json"));
    TestServer.await(() -> Files.exists(pid));
    shell.tarn("runs", "cancel", shell.awaitActivity("Long", "Code"));
    assertThat(run.get().json().path("status").asText()).isEqualTo("Cancelled");
    long sleeper = Long.parseLong(Files.readString(pid).strip());
    TestServer.await(() -> ProcessHandle.of(sleeper).flatMap(it -> it.info().command()).isEmpty());
  }

  @Test
  void aTimeoutEndsACommand() {
    String command = activity("Custom", "'command': 'sleep 600; echo overdue'");
    assertThat(workspace.run(SparkWorkspace.inASecond(command)).at("/error/errorCode").asText())
        .isEqualTo("ActionTimedOut");
    assertThat(ProcessHandle.current().descendants().map(it -> it.info().commandLine().orElse("")))
        .noneMatch(line -> line.contains("overdue"));
  }

  @Test
  void aTestRunsNoCommand() {
    shell.pipeline(
        "Touch", activity("Custom", "'command': 'touch " + folder.resolve("touched") + "'"));
    shell.write(
        "tests/a.test.yaml",
        "tests:\n  - { name: it runs, run: Touch, expect: { status: Succeeded } }");
    Outcome outcome = shell.tarn("test");
    assertThat(outcome.out() + outcome.err()).contains("A test does not run the command");
    assertThat(folder.resolve("touched")).doesNotExist();
  }
}
