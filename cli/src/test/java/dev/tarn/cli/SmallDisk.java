package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.testing.ChildJvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A file system in memory that a test can really fill. */
record SmallDisk(Path root) {
  /**
   * Runs a program, with the disk's folder as its argument, in a mount namespace of its own. That
   * needs no root, and the disk goes when the program does.
   */
  static void run(Class<?> main, Path folder, int megabytes, Duration limit, String... options)
      throws Exception {
    String root = Files.createDirectories(folder.resolve("disk")).toString();
    String mount = "mount -t tmpfs -o size=" + megabytes + "m tmpfs \"$0\" && exec \"$@\"";
    List<String> line = new ArrayList<>(List.of("unshare", "-rm", "sh", "-c", mount, root));
    line.addAll(ChildJvm.of(List.of(options), main, root).command());
    Process program = new ProcessBuilder(line).redirectErrorStream(true).start();
    CompletableFuture<Void> watchdog =
        CompletableFuture.runAsync(
            () -> {
              program.descendants().forEach(ProcessHandle::destroyForcibly);
              program.toHandle().destroyForcibly();
            },
            CompletableFuture.delayedExecutor(limit.toSeconds(), TimeUnit.SECONDS));
    try (BufferedReader output = program.inputReader()) {
      output.lines().forEach(System.out::println);
      assertThat(program.waitFor())
          .as("the exit code of the program whose output is above")
          .isZero();
    } finally {
      watchdog.cancel(false);
    }
  }

  /** Takes all the room that there is now. */
  void fill() throws IOException {
    fillBut(0);
  }

  void fillBut(long bytes) throws IOException {
    assertThat(Files.getFileStore(root).getTotalSpace()).isLessThanOrEqualTo(1L << 30);
    byte[] zeros = new byte[1 << 20];
    try (OutputStream out =
        Files.newOutputStream(ballast(), StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
      for (long room = room(); room > bytes; room = room()) {
        out.write(zeros, 0, (int) Math.min(zeros.length, room - bytes));
      }
    } catch (IOException anotherWriterTookTheRest) {
      assertThat(anotherWriterTookTheRest).hasMessageContaining("No space left");
    }
  }

  void makeRoom() throws IOException {
    Files.deleteIfExists(ballast());
  }

  private long room() {
    return root.toFile().getUsableSpace();
  }

  private Path ballast() {
    return root.resolve("ballast");
  }
}
