package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OtherBranchTest {
  @TempDir Path workspace;

  private void git(String... arguments) throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                "git",
                "-c",
                "user.name=t",
                "-c",
                "user.email=t@example.test",
                "-c",
                "commit.gpgsign=false"));
    command.addAll(List.of(arguments));
    Process git =
        new ProcessBuilder(command).directory(workspace.toFile()).redirectErrorStream(true).start();
    byte[] said = git.getInputStream().readAllBytes();
    assertThat(git.waitFor()).as("%s bytes from git", said.length).isZero();
  }

  private void commitAsBranch(String name) throws Exception {
    git("switch", "-c", name);
    git("add", "-A");
    git("commit", "-m", name);
    git("switch", "main");
  }

  @Test
  void aCloneWithNoFactoryNamesTheBranchThatHasOne() throws Exception {
    Shell shell = new Shell(workspace);
    git("init", "-b", "main");
    git("commit", "--allow-empty", "-m", "start");
    assertThat(shell.tarn("check").err()).contains("Use -w");

    shell.write("shop/ARMTemplateForFactory.json", "{}");
    commitAsBranch("adf_publish");
    assertThat(shell.tarn("check").err())
        .contains("The branch adf_publish has a published factory.");

    shell.pipeline("Load", Shell.setNote("Note", "x"));
    commitAsBranch("work");
    assertThat(shell.tarn("run", "Load").err()).contains("The branch work has a factory.");

    shell.write("factory/shop.json", "{\"name\": \"shop\"}");
    assertThat(shell.tarn("check").err()).contains("The branch work has a factory.");

    shell.pipeline("Other", Shell.setNote("Note", "x"));
    assertThat(shell.tarn("run", "Load").err()).contains("The branch work has it.");
  }
}
