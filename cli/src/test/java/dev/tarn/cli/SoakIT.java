package dev.tarn.cli;

import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@link Soak} once through, or with {@code -Dtarn.soak.minutes=30} for that long. */
class SoakIT {
  @Test
  void staysFlatAndLosesNothingThroughKillsAndAFullDisk(@TempDir Path folder) throws Exception {
    SmallDisk.run(
        Soak.class,
        folder,
        Soak.MINUTES == 0 ? 96 : 768,
        Duration.ofMinutes(Soak.MINUTES + 10),
        "-XX:+UseSerialGC",
        "-Dtarn.soak.minutes=" + Soak.MINUTES);
  }
}
