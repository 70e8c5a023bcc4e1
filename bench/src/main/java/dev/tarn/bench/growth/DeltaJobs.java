package dev.tarn.bench.growth;

import java.nio.file.Path;

/** Looks after Delta tables of many commits, and of many partitions. */
final class DeltaJobs {
  private DeltaJobs() {}

  static void measure(Growth growth, Client client) throws Exception {
    growth.compare(
        12,
        "commits",
        round -> {
          String table = Client.ACCOUNT + "/" + round.name + "/table";
          String rows = rows(10, client).toString();
          round.once(
              "delta load, once for each",
              () -> {
                for (int commit = 0; commit < round.size; commit++) {
                  client.tarn("delta", "load", table, rows);
                }
              });
          round.linear("delta history", () -> client.tarn("delta", "history", table));
          upkeep(table, round, client);
        });
    growth.compare(
        50,
        "partitions",
        round -> {
          String table = Client.ACCOUNT + "/" + round.name + "/table";
          String rows = rows(round.size, client).toString();
          round.once(
              "delta load",
              () -> client.tarn("delta", "load", table, rows, "--partition-by", "id"));
          client.tarn("delta", "load", table, rows);
          upkeep(table, round, client);
        });
  }

  private static void upkeep(String table, Growth.Round round, Client client) throws Exception {
    round.linear(
        "lake head of a Delta table", () -> client.tarn("lake", "head", table).has("name"));
    round.once("delta optimize", () -> client.tarn("delta", "optimize", table));
    round.once("delta restore", () -> client.tarn("delta", "restore", table, "0"));
    round.once(
        "delta vacuum", () -> client.tarn("delta", "vacuum", table, "--retain", "0", "--force"));
  }

  private static Path rows(int count, Client client) throws Exception {
    return Inputs.write(client.bench.newFolder().resolve("rows.csv"), Inputs.csv(count));
  }
}
