package dev.tarn.core.addon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AddOnsTest {
  @Test
  void aMissingAddOnGivesTheCommandThatInstallsIt(@TempDir Path folder) {
    AddOns addOns = AddOns.of(Map.of(AddOns.VARIABLE, folder.toString()));
    assertThatThrownBy(() -> addOns.classPath(AddOn.FLINK))
        .hasMessage("Apache Flink is not installed. Add it with `tarn install flink`.");
  }

  @Test
  void theFolderIsInTheUsersCache() {
    assertThat(AddOns.of(Map.of("XDG_CACHE_HOME", "/cache")).root())
        .isEqualTo(Path.of("/cache/tarn/addons"));
  }

  @Test
  void aChildHasTheParallelCollectorUnlessTheUserNamesOne(@TempDir Path folder) throws Exception {
    AddOns addOns = new AddOns(folder);
    String digest = UUID.nameUUIDFromBytes(AddOn.SPARK.pom()).toString().substring(0, 8);
    Files.createDirectories(folder.resolve("spark-" + digest + "/jars"));

    assertThat(AddOnJvm.command(addOns, AddOn.SPARK, List.of("-Xmx1g"), "Main"))
        .containsSubsequence("-XX:+UseParallelGC", "-Xmx1g", "Main");
    assertThat(AddOnJvm.command(addOns, AddOn.SPARK, List.of("-XX:+UseG1GC"), "Main"))
        .filteredOn(option -> option.startsWith("-XX:+Use"))
        .containsExactly("-XX:+UseG1GC");
  }

  @Test
  void aChildEndsWhenItsParentsPipeCloses() throws Exception {
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Sleeper.class.getName())
            .start();
    child.getOutputStream().close();
    assertThat(child.waitFor(2, TimeUnit.MINUTES)).isTrue();
    assertThat(child.exitValue()).isZero();
  }

  public static final class Sleeper {
    public static void main(String[] arguments) throws InterruptedException {
      AddOnJvm.exitWithParent();
      TimeUnit.MINUTES.sleep(5);
    }
  }
}
