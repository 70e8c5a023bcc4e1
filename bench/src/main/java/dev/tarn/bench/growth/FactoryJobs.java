package dev.tarn.bench.growth;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads factories of many pipelines, and long definitions. */
final class FactoryJobs {
  private FactoryJobs() {}

  static void measure(Growth growth, Client client) throws Exception {
    Inputs.write(client.lake("landing/in/rows.csv"), Inputs.csv(100));
    growth.compare(100, "pipelines", round -> commands(round, client));
    growth.compareCold(3, "pipelines", round -> firstTests(round, client));
    growth.compare(20, "steps", round -> longFlow(round, client));
    growth.compare(100, "pipelines", round -> served(round, client));
  }

  /** Each pipeline copies a file to a table; every tenth has a data flow too. */
  private static Path fill(Path folder, int pipelines) throws IOException {
    Factory factory = Factory.in(folder);
    for (int i = 1; i <= pipelines; i++) {
      if (Files.notExists(folder.resolve("pipeline/Load" + i + ".json"))) {
        String file = factory.csv("file" + i, "landing/in" + i + "/rows.csv");
        String ends = Factory.ends("DelimitedText", "AzureSql");
        if (i % 10 == 0) {
          factory.flow("flow" + i, file, factory.csv("out" + i, "landing/out" + i + "/"), 10);
        }
        factory.pipeline(
            "Load" + i,
            Factory.copy(file, factory.table("table" + i), ends)
                + ","
                + Factory.setText("Note", "Copy", "@string(activity('Copy').output.rowsCopied)"));
      }
    }
    return folder;
  }

  private static void commands(Growth.Round round, Client client) throws Exception {
    Path folder = fill(client.bench.newFolder(), round.size);
    Factory.in(folder).pipeline("Short", Factory.setText("Set", "", "one"));
    round.linear("check", () -> client.tarnIn(folder, "check", "--json").has("Load" + round.size));
    round.linear("run of one short pipeline", () -> client.tarnIn(folder, "run", "Short"));
    round.once("init", () -> client.ownProcess("init", "-w", folder.toString()));
  }

  private static void firstTests(Growth.Round round, Client client) throws Exception {
    String folder = fill(client.bench.newFolder(), round.size).toString();
    round.once("scaffold --all", () -> client.ownProcess("scaffold", "--all", "-w", folder));
    round.once("test", () -> client.ownProcess("test", "-w", folder));
  }

  private static void longFlow(Growth.Round round, Client client) throws Exception {
    Factory factory = Factory.in(client.bench.newFolder());
    factory.flow(
        "Long",
        factory.csv("in", "landing/in/rows.csv"),
        factory.csv("out", "landing/out/"),
        round.size);
    round.linear(
        "preview", () -> client.tarnIn(factory.folder(), "preview", "Long").has("c" + round.size));
  }

  private static void served(Growth.Round round, Client client) throws Exception {
    fill(client.workspace, round.size);
    String last = "Load" + round.size;
    String version = "?api-version=2020-12-01";
    // A run from Studio waits until the server has taken up the files.
    client.studio("run/start", "{\"pipeline\":\"Short\"}");
    round.linear("Studio's tree", () -> client.studio("definitions").has(last));
    round.linear(
        "Studio's view of one pipeline",
        () -> client.studio("definition?kind=pipeline&name=Load1").has("Note"));
    round.linear("Studio's lineage", () -> client.studio("lineage").has(last));
    round.flat(
        "The first page of GET /pipelines",
        () -> client.api("GET", "/pipelines" + version, "").has("nextLink"));
    round.flat(
        "createRun",
        () -> client.api("POST", "/pipelines/Short/createRun" + version, "{}").has("runId"));
  }
}
