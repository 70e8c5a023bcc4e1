package dev.tarn.cli;

import static dev.tarn.engine.testing.Folders.filesUnder;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.testing.ChildJvm;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class KilledCopyIT {
  // The file is sparse, and the copy is killed long before it ends.
  private static final long HUGE = 8L << 30;

  @TempDir Path workspace;

  @Test
  @Timeout(120)
  void aKilledCopyLeavesTheOldOutputAndTheNextOneClearsUp() throws Exception {
    defineCopy();
    write(".tarn/lake/acct/in/a.bin", "new");
    Path huge = write(".tarn/lake/acct/in/b.bin", "");
    Path output = write(".tarn/lake/acct/out/a.bin", "old");
    resize(huge, HUGE);

    Process copy = startCopy();
    try {
      while (staged().stream().noneMatch(file -> file.toFile().length() > 1 << 20)) {
        assertThat(copy.isAlive()).as("the copy is running").isTrue();
        Thread.sleep(10);
      }
    } finally {
      copy.destroyForcibly().waitFor();
    }

    assertThat(filesUnder(output.getParent())).containsExactly(output);
    assertThat(output).hasContent("old");

    resize(huge, 5);
    assertThat(startCopy().waitFor()).isZero();
    assertThat(output).hasContent("new");
    assertThat(output.resolveSibling("b.bin")).hasSize(5);
    assertThat(staged()).isEmpty();
  }

  private void defineCopy() throws IOException {
    write(
        "linkedService/store.json",
        """
        {"name": "store", "properties": {"type": "AzureBlobFS",
          "typeProperties": {"url": "https://acct.dfs.core.windows.net"}}}""");
    for (String name : List.of("in", "out")) {
      write(
          "dataset/" + name + ".json",
          """
          {"name": "%s", "properties": {"type": "Binary",
            "linkedServiceName": {"referenceName": "store"},
            "typeProperties": {"location": {"fileSystem": "%s"}}}}"""
              .formatted(name, name));
    }
    write(
        "pipeline/copy.json",
        """
        {"name": "copy", "properties": {"activities": [{"name": "Copy", "type": "Copy",
          "inputs": [{"referenceName": "in"}], "outputs": [{"referenceName": "out"}],
          "typeProperties": {"source": {"type": "BinarySource"}, "sink": {"type": "BinarySink"}}
        }]}}""");
  }

  private Process startCopy() throws IOException {
    return ChildJvm.of(Main.class, "run", "copy")
        .directory(workspace.toFile())
        .redirectErrorStream(true)
        .redirectOutput(workspace.resolve("copy.log").toFile())
        .start();
  }

  private List<Path> staged() throws IOException {
    return filesUnder(workspace.resolve(".tarn/tmp"));
  }

  private Path write(String path, String text) throws IOException {
    Path file = workspace.resolve(path);
    Files.createDirectories(file.getParent());
    return Files.writeString(file, text);
  }

  private static void resize(Path file, long size) throws IOException {
    try (RandomAccessFile content = new RandomAccessFile(file.toFile(), "rw")) {
      content.setLength(size);
    }
  }
}
