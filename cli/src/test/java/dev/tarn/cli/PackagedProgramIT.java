package dev.tarn.cli;

import static dev.tarn.cli.Shell.WAIT_AN_HOUR;
import static dev.tarn.cli.Shell.after;
import static dev.tarn.cli.Shell.loop;
import static dev.tarn.cli.Shell.setNote;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The release archive, unpacked away from the checkout and run as real processes. */
@Timeout(180)
@DisabledOnOs(OS.WINDOWS)
class PackagedProgramIT {
  private static final String VERSION = System.getProperty("tarn.version");

  @TempDir static Path machine;
  private static Path installation;

  private final List<Process> started = new ArrayList<>();
  private Shell shell;

  @BeforeAll
  static void install() throws Exception {
    Path folder = Files.createDirectory(machine.resolve("program files"));
    String archive = "target/tarn-" + VERSION + ".tar.gz";
    assertThat(
            new ProcessBuilder("tar", "-xzf", archive, "-C", folder.toString()).start().waitFor())
        .isZero();
    installation = folder.resolve("tarn-" + VERSION);
    Files.createSymbolicLink(machine.resolve("tarn"), installation.resolve("bin/tarn"));
  }

  @BeforeEach
  void makeWorkspace(@TempDir Path folder) {
    shell = new Shell(folder);
  }

  @AfterEach
  void stopProcesses() {
    started.forEach(Process::destroyForcibly);
  }

  @Test
  void runsTheExampleWithOrWithoutACacheAndNeverWritesToItself() throws Exception {
    List<Path> before = filesOf(installation);
    String run = "run IngestLanding --home . -w \"" + installation + "/examples/cabs\"";
    assertThat(finish(start("", run)).out()).contains("IngestLanding: Succeeded");
    assertThat(finish(start("TARN_CACHE=/dev/null/none", run)).out()).contains("Succeeded");
    assertThat(shell.workspace().resolve("lake/cabslake/raw/fleet/vehicles.parquet")).exists();
    assertThat(filesOf(installation)).isEqualTo(before);
  }

  @Test
  void startsFromItsClassArchiveAndPassesOptionsToJava() throws Exception {
    Outcome version = finish(start("TARN_OPTS='-Xshare:on -Xlog:class+load'", "--version"));
    assertThat(version.out())
        .contains("\ntarn " + VERSION + "\n", "dev.tarn.cli.Main source: shared objects file");
  }

  @Test
  void looksForDriversWhereItIsTold() throws Exception {
    shell =
        new FactoryFiles(shell.workspace())
            .service("erp", "Odbc", "")
            .dataset("t", "OdbcTable", "erp", "'table': 'T'")
            .bind("erp: { jdbc: 'jdbc:h2:mem:erp' }")
            .shell();
    H2Driver.copyInto(shell.workspace().resolve("jars"));

    assertThat(finish(start("TARN_DRIVERS=elsewhere", "check")).out())
        .contains("needs a JDBC driver", "jar in elsewhere");
    assertThat(finish(start("TARN_DRIVERS=jars", "check")))
        .satisfies(it -> assertThat(it.code()).isZero())
        .satisfies(it -> assertThat(it.out()).isNotEmpty().doesNotContain("JDBC driver"));
  }

  @Test
  void theZipHasBothLaunchers() throws IOException {
    try (ZipFile zip = new ZipFile("target/tarn-" + VERSION + ".zip")) {
      assertThat(zip.stream().map(entry -> entry.getName().replace("tarn-" + VERSION + "/", "")))
          .contains("bin/tarn", "bin/tarn.cmd");
    }
  }

  @Test
  void namesBeyondAsciiWorkInAnyLocale() throws Exception {
    shell.pipeline("Echo", setNote("Größe", "@pipeline().parameters.text"));
    for (String locale : List.of("LC_ALL=C", "LC_ALL= LANG=xx_XX.UTF-8")) {
      Outcome run = finish(start(locale, "run Echo --home Zürich -p text=東京 --json"));
      assertThat(run.json().at("/variables/note").asText()).isEqualTo("東京");
      assertThat(run.err()).contains("Größe succeeded");
    }
  }

  @Test
  void everyStepThatWasShownSurvivesAKillAndTheRunCanGoOn() throws Exception {
    shell.pipeline("Job", loop(100_000, setNote("Step", "@string(item())")));
    Process process = start("", "run Job");
    assertThat(process.errorReader(UTF_8).lines().anyMatch(line -> line.contains("Step [19]")))
        .isTrue();
    process.destroyForcibly().waitFor();

    JsonNode listed = shell.tarn("runs", "list", "--json").json().at("/runs/0");
    assertThat(listed.path("status").asText()).isEqualTo("Interrupted");
    String id = listed.path("runId").asText();
    JsonNode shown = shell.tarn("runs", "show", id, "--json").json();
    assertThat(shown.at("/activities/19/output/value").asText()).isEqualTo("19");

    shell.pipeline("Job", loop(20, setNote("Step", "@string(item())")));
    assertThat(shell.tarn("runs", "rerun", id).err()).contains("[19] succeeded (from the earlier");
  }

  @Test
  void aSignalOrAnotherProcessCancelsARun() throws Exception {
    shell.pipeline("One", WAIT_AN_HOUR);
    shell.pipeline("Two", WAIT_AN_HOUR + "," + after("Pause", setNote("Late", "x")));
    Process one = start("", "run One");
    Process two = start("", "run Two");
    String oneId = shell.awaitActivity("One", "Pause");
    String twoId = shell.awaitActivity("Two", "Pause");

    one.toHandle().destroy();
    assertThat(finish(one).out()).contains("One: Cancelled");
    assertThat(shell.tarn("runs", "show", oneId).out()).contains("One: Cancelled");
    assertThat(shell.tarn("runs", "show", twoId).out()).contains("Two: InProgress");
    assertThat(shell.tarn("runs", "cancel", twoId).code()).isZero();
    assertThat(finish(two).code()).isEqualTo(1);
  }

  // The line goes through a file so that this JVM's own locale cannot garble it.
  private Process start(String variables, String arguments) throws IOException {
    Path script = Files.createTempFile(machine, "command", ".sh");
    Files.writeString(script, "exec env " + variables + " '" + machine + "/tarn' " + arguments);
    ProcessBuilder builder =
        new ProcessBuilder("sh", script.toString()).directory(shell.workspace().toFile());
    builder.environment().put("TARN_CACHE", machine.resolve("cache").toString());
    started.add(builder.start());
    return started.get(started.size() - 1);
  }

  private static Outcome finish(Process process) throws Exception {
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
    return new Outcome(process.waitFor(), out, err);
  }

  private static List<Path> filesOf(Path folder) throws IOException {
    try (var files = Files.walk(folder)) {
      return files.sorted().toList();
    }
  }
}
