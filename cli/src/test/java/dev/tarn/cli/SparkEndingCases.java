package dev.tarn.cli;

import static dev.tarn.cli.SparkWorkspace.notebookActivity;
import static dev.tarn.cli.SparkWorkspace.printed;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.engine.testing.ChildJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The ways in which Spark's process ends. They run last, since each leaves it cold. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class SparkEndingCases {
  private final Shell shell;
  private final Path folder;
  private final SparkWorkspace workspace;

  SparkEndingCases(Shell shell, SparkWorkspace workspace) {
    this.shell = shell;
    this.folder = shell.workspace();
    this.workspace = workspace;
  }

  @Test
  void cancellingEndsSparkAndPythonAndKeepsWhatWasPrinted() throws Exception {
    Path pids = folder.resolve("pids");
    workspace.synapse("endless", "python", endless(pids));
    shell.pipeline("Endless", notebookActivity("endless", ""));
    CompletableFuture<Outcome> run =
        CompletableFuture.supplyAsync(() -> shell.tarn("run", "Endless", "--json"));
    TestServer.await(() -> Files.exists(pids));
    shell.tarn("runs", "cancel", shell.awaitActivity("Endless", "Code"));
    JsonNode result = run.get().json().at("/activities/0");
    assertThat(result.path("status").asText()).isEqualTo("Cancelled");
    assertThat(printed(result.path("output"))).isEqualTo("so far\n");
    awaitEnd(Files.readString(pids));
  }

  @Test
  void sparkTwosDefaultsApplyAndAnIdleProcessStops() throws Exception {
    shell.write("tarn.old.yaml", "spark: { version: 2, idleSeconds: 0 }");
    workspace.synapse(
        "old",
        "sql",
        "SELECT to_date('2025-3-1 noon', 'yyyy-MM-dd')",
        "%%pyspark\nimport os; mssparkutils.notebook.exit(os.getppid())");
    JsonNode result = shell.tarn("notebook", "run", "old", "--env", "old", "--json").json();
    assertThat(result.findValue("rows").toString()).isEqualTo("[[\"2025-03-01\"]]");
    awaitEnd(result.path("exitValue").asText());
  }

  @Test
  @Order(Order.DEFAULT + 1)
  void aTimeoutEndsSpark() {
    workspace.synapse("late", "python", "import time; time.sleep(600)");
    JsonNode result = workspace.run(SparkWorkspace.inASecond(notebookActivity("late", "")));
    assertThat(result.at("/error/errorCode").asText()).isEqualTo("ActionTimedOut");
    assertThat(ProcessHandle.current().descendants().map(it -> it.info().commandLine().orElse("")))
        .noneMatch(line -> line.contains("notebooks/driver"));
  }

  @Test
  void killingTarnEndsSparkAndPython(@TempDir Path other) throws Exception {
    Shell own = new Shell(other);
    own.write("tarn.yaml", "spark: { python: " + NotebooksIT.python() + " }");
    new SparkWorkspace(own).synapse("endless", "python", endless(other.resolve("pids")));
    Process tarn =
        ChildJvm.of(Main.class, "notebook", "run", "endless", "-w", other.toString()).start();
    try {
      TestServer.await(() -> Files.exists(other.resolve("pids")));
    } finally {
      tarn.destroyForcibly();
    }
    awaitEnd(Files.readString(other.resolve("pids")));
  }

  /** It writes the ids of Python, Spark's process and a command with no parent, and waits. */
  private static String endless(Path pids) {
    return """
        import os, time
        print('so far'); time.sleep(1)
        orphan = int(os.popen('sleep 600 >/dev/null 2>&1 & echo $!').read())
        open('%1$s.new', 'w').write(f'{os.getpid()} {os.getppid()} {orphan}'); os.rename('%1$s.new', '%1$s')
        time.sleep(600)"""
        .formatted(pids);
  }

  static void awaitEnd(String pids) throws Exception {
    for (String pid : pids.split(" ")) {
      TestServer.await(
          () -> ProcessHandle.of(Long.parseLong(pid)).flatMap(it -> it.info().command()).isEmpty());
    }
  }
}
