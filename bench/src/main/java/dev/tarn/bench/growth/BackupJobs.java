package dev.tarn.bench.growth;

import java.nio.file.Files;
import java.nio.file.Path;

/** Backs up and restores a home of many files. */
final class BackupJobs {
  private BackupJobs() {}

  static void measure(Growth growth, Client client) throws Exception {
    growth.compareCold(
        1000,
        "files",
        round -> {
          Path from = client.bench.newFolder();
          Path to = client.bench.newFolder();
          String files = ".tarn/lake/" + Client.ACCOUNT + "/landing/in";
          Inputs.smallFiles(from.resolve(files), round.size);
          String archive = from.resolve("home.tar").toString();
          round.once("backup", () -> client.ownProcess("backup", archive, "-w", from.toString()));
          round.once("restore", () -> client.ownProcess("restore", archive, "-w", to.toString()));
          Files.size(to.resolve(files).resolve("part" + round.size + ".csv"));
        });
  }
}
