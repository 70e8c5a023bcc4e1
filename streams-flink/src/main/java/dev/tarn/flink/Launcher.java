package dev.tarn.flink;

import dev.tarn.core.addon.AddOn;
import dev.tarn.core.addon.AddOnJvm;
import dev.tarn.core.addon.AddOns;
import dev.tarn.flink.exchange.Exchange;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Starts the Flink job of a prepared exchange. */
@FunctionalInterface
public interface Launcher {
  /** Closing it cancels the job, and returns when that has stopped. */
  interface Running extends AutoCloseable {
    boolean isAlive();

    @Override
    void close();
  }

  Running start(Exchange exchange) throws IOException;

  /** In a JVM of its own. Throws at once if Flink is not installed. */
  static Launcher ofDrivers(AddOns addOns, FlinkEngine engine) {
    // Flink sizes its network buffers itself, and Java would hold them to the size of the heap.
    List<String> options = new ArrayList<>(List.of("-XX:MaxDirectMemorySize=1024g"));
    engine.memory().ifPresent(size -> options.add("-Xmx" + size));
    addOns.folder(AddOn.FLINK);
    return exchange -> {
      List<String> all = new ArrayList<>(options);
      all.add("-Djava.io.tmpdir=" + exchange.temporary());
      List<String> command =
          new ArrayList<>(AddOnJvm.command(addOns, AddOn.FLINK, all, "dev.tarn.flink.job.Driver"));
      command.add(exchange.folder().toString());
      Process driver =
          new ProcessBuilder(command)
              .redirectErrorStream(true)
              .redirectOutput(exchange.log().toFile())
              .start();
      return new Running() {
        @Override
        public boolean isAlive() {
          return driver.isAlive();
        }

        @Override
        public void close() {
          AddOnJvm.stop(driver);
        }
      };
    };
  }
}
