package dev.tarn.bench.growth;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;

/** Goes back to earlier files, in an account that keeps versions, and to a pool's earlier rows. */
final class PastJobs {
  static final String ACCOUNT = "kept";
  static final String POLICY = "policy.json";
  static final String POOL = "dw";

  private PastJobs() {}

  static void define(Path workspace) throws IOException {
    Inputs.write(
        workspace.resolve(POLICY),
        """
        {"rules":[{"name":"old","enabled":true,"type":"Lifecycle","definition":{
          "filters":{"blobTypes":["blockBlob"]},
          "actions":{"version":{"delete":{"daysAfterCreationGreaterThan":0}}}}}]}""");
  }

  static void measure(Growth growth, Client client) throws Exception {
    growth.compare(50, "files", round -> versions(round, client));
    growth.compare(100_000, "rows", round -> restorePoints(round, client));
  }

  private static void versions(Growth.Round round, Client client) throws Exception {
    String files = Inputs.smallFiles(client.bench.newFolder(), round.size).toString();
    String folder = ACCOUNT + "/" + round.name + "/in/";
    client.tarn("lake", "cp", files, folder);
    String then = Instant.now().toString();
    round.once("lake cp that keeps versions", () -> client.tarn("lake", "cp", files, folder));
    round.flat("lake versions", () -> client.tarn("lake", "versions", folder + "part1.csv"));
    round.once(
        "lake restore --at",
        () -> client.tarn("lake", "restore", folder, "--at", then).has("part" + round.size));
    round.once("lake lifecycle", () -> client.tarn("lake", "lifecycle").has("part" + round.size));
  }

  private static void restorePoints(Growth.Round round, Client client) throws Exception {
    String fill =
        """
        IF OBJECT_ID('t') IS NOT NULL DROP TABLE t;
        SELECT value AS id, NEWID() AS code INTO t FROM GENERATE_SERIES(1, %d)""";
    client.tarn("sql", "-d", POOL, "-Q", fill.formatted(round.size));
    round.once("pool save", () -> client.tarn("pool", "save", POOL, round.name));
    round.once("pool restore", () -> client.tarn("pool", "restore", POOL, round.name, round.name));
    client
        .tarn("sql", "-d", round.name, "--format", "csv", "-Q", "SELECT COUNT(*) FROM t")
        .has(round.size);
  }
}
