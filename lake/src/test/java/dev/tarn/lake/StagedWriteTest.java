package dev.tarn.lake;

import static dev.tarn.lake.TestLake.filesUnder;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StagedWriteTest {
  @TempDir Path folder;
  private TestLake test;

  @BeforeEach
  void openLake() {
    test = new TestLake(folder, TestLake.mount("D:\\out", folder.resolve("out"), true));
  }

  @Test
  void nothingShowsUntilEverythingIsPublished() throws IOException {
    Path old = test.put("a.csv", "old");
    try (StagedWrite write = test.lake.stage()) {
      Files.writeString(write.add(test.container.resolve("a.csv")), "new");
      Files.writeString(write.add(test.container.resolve("x/y/b.csv")), "b");
      assertThat(filesUnder(test.containerFolder)).containsExactly("a.csv");
      assertThat(old).hasContent("old");

      write.publish();
    }

    assertThat(old).hasContent("new");
    assertThat(filesUnder(folder))
        .containsExactly(
            "home/lake/store/data/a.csv", "home/lake/store/data/x/y/b.csv", "home/writers.lock");
  }

  @Test
  void anObstacleToOneFileKeepsAllOfThemBack() throws IOException {
    Path old = test.put("a.csv", "old");
    test.put("taken", "a file");
    try (StagedWrite write = test.lake.stage()) {
      Files.writeString(write.add(test.container.resolve("a.csv")), "new");
      Files.writeString(write.add(test.container.resolve("taken/b.csv")), "b");

      assertThatThrownBy(write::publish).hasMessageContaining("abfss://data@store/taken is a file");
    }

    assertThat(old).hasContent("old");
    assertThat(filesUnder(test.home.temp())).isEmpty();
  }

  @Test
  void aNameTooLongForTheDiskKeepsAllFilesBack() throws IOException {
    Path old = test.put("a.csv", "old");
    try (StagedWrite write = test.lake.stage()) {
      Files.writeString(write.add(test.container.resolve("a.csv")), "new");
      Files.writeString(write.add(test.container.resolve("b".repeat(256))), "b");

      assertThatThrownBy(write::publish).hasMessageContaining("255 bytes");
    }

    assertThat(old).hasContent("old");
  }

  @Test
  void oneNameCannotBeWrittenTwice() {
    try (StagedWrite write = test.lake.stage()) {
      write.add(test.lake.locate("D:\\out\\a.csv"));

      assertThatThrownBy(() -> write.add(test.lake.locate("D:\\out\\A.CSV")))
          .hasMessageContaining("Two files");
    }
  }

  @Test
  void workInAWritableMountIsHiddenAndLeavesNothingBehind() throws IOException {
    try (StagedWrite write = test.lake.stage()) {
      Files.writeString(write.add(test.lake.locate("D:\\out\\a.csv")), "a");
      assertThat(test.lake.list(test.lake.locate("D:\\out"))).isEmpty();

      write.publish();
    }

    assertThat(folder.resolve("out").toFile().list()).containsExactly("a.csv");
  }

  @Test
  void theNextWriteSweepsUpAfterADeadProcessButNotALiveOne() throws IOException {
    Path abandoned = TestLake.write(test.home.temp().resolve("dead/0"), "half a file");
    TestLake.write(test.home.temp().resolve("dead.scratch-lock"), "");
    try (Scratch live = test.lake.scratch();
        StagedWrite write = test.lake.stage()) {
      Path inUse = Files.writeString(live.newFile(), "in use");

      write.add(test.container.resolve("a.csv"));

      assertThat(abandoned).doesNotExist();
      assertThat(inUse).exists();
    }
  }
}
