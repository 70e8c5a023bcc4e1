package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModuleCommandsTest {
  private Shell shell;

  @BeforeEach
  void writeAModuleAndItsFramework(@TempDir Path folder) {
    shell = new Shell(folder);
    shell.pipeline("Main", Shell.call("Land"));
    write(
        "base/factory/base.json",
        "{'name': 'base', 'properties': {'globalParameters': {'stage': {'type': 'string', 'value': 'dev'}}}}");
    write(
        "base/pipeline/Land.json",
        """
        {'name': 'Land', 'properties': {'variables': {'v': {'type': 'String'}}, 'activities': [
          {'name': 'Set', 'type': 'SetVariable',
           'typeProperties': {'variableName': 'v', 'value': '@pipeline().globalParameters.stage'}}]}}""");
  }

  @Test
  void aCheckNamesWhatABorrowedPipelineLacks() {
    assertThat(shell.tarn("check").out()).contains("There is no global parameter 'stage'");

    shell.write("tarn.yaml", "shared: [base]");
    assertThat(shell.tarn("check").out()).contains("There is no global parameter 'stage'");
  }

  @Test
  void aRunSaysFirstWhatItTakesFromAnotherFolder() {
    shell.write("tarn.yaml", "globalParameters: { stage: test }");

    Outcome run = shell.tarn("run", "Main");

    assertThat(run.code()).as(run.err()).isZero();
    assertThat(run.err())
        .startsWith(
            "warning: The factory has no pipeline 'Land'. It is taken from base/pipeline/Land.json.");
  }

  private void write(String file, String json) {
    shell.write(file, json.replace('\'', '"'));
  }
}
