package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.home.Home;
import dev.tarn.core.home.WriteGate;
import dev.tarn.engine.testing.ChildJvm;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class WriteGateTest {
  @TempDir Path folder;

  @Test
  void waitsForAnotherProcessesCommitAndHoldsUpItsNext() throws Exception {
    Home home = new Home(folder);
    Process writer = ChildJvm.of(Writer.class, folder.toString()).start();
    try (BufferedReader said = writer.inputReader()) {
      assertThat(said.readLine()).isEqualTo("inside");
      CompletableFuture<Void> early =
          inThread(() -> WriteGate.shut(home, new Cancellation()).close());
      Thread.sleep(100);
      assertThat(early).isNotDone();
      step(writer);
      early.get();

      try (Registration unused = WriteGate.shut(home, new Cancellation())) {
        step(writer);
        assertThat(said.readLine()).isEqualTo("asking");
        assertThat(writer.waitFor(200, TimeUnit.MILLISECONDS)).isFalse();
      }
      assertThat(writer.waitFor()).isZero();
    } finally {
      writer.destroyForcibly();
    }
  }

  @Test
  void aCommitThatNeedsAnotherThreadsDoesNotDeadlock() throws Exception {
    Home home = new Home(folder);
    CompletableFuture<Void> backup;
    try (Registration unused = WriteGate.pass(home)) {
      backup = inThread(() -> WriteGate.shut(home, new Cancellation()).close());
      Thread.sleep(50);
      inThread(() -> WriteGate.pass(home).close()).get();
      assertThat(backup).isNotDone();
    }
    backup.get();
  }

  private static CompletableFuture<Void> inThread(Runnable work) {
    return CompletableFuture.runAsync(work, task -> new Thread(task).start());
  }

  private static void step(Process writer) throws IOException {
    writer.getOutputStream().write(0);
    writer.getOutputStream().flush();
  }

  static final class Writer {
    public static void main(String[] arguments) throws IOException {
      Home home = new Home(Path.of(arguments[0]));
      try (Registration unused = WriteGate.pass(home)) {
        System.out.println("inside");
        System.in.read();
      }
      System.in.read();
      System.out.println("asking");
      WriteGate.pass(home).close();
    }
  }
}
