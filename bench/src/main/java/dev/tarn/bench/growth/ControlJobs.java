package dev.tarn.bench.growth;

/** Steers with long arrays. */
final class ControlJobs {
  private ControlJobs() {}

  static void measure(Growth growth, Client client) throws Exception {
    growth.compare(
        10_000,
        "items",
        round -> {
          String all = "range(1," + round.size + ")";
          String filter = "`items`:`@" + all + "`,`condition`:`@equals(mod(item(),2),0)`";
          run("Filter", Factory.activity("Even", "Filter", "", filter), round, client);
          String common = "@string(length(intersection(%s,union(%1$s,%1$s))))".formatted(all);
          run("union and intersection", Factory.setText("Set", "", common), round, client);
        });
    growth.compare(
        500,
        "items",
        round -> {
          String append =
              Factory.activity(
                  "Add", "AppendVariable", "", "`variableName`:`list`,`value`:`@string(item())`");
          run(
              "Append Variable in a loop",
              Factory.forEach(round.size, true, append),
              round,
              client);
          lookedUp(round, client);
        });
  }

  private static void lookedUp(Growth.Round round, Client client) throws Exception {
    Inputs.write(client.lake(round.name + "/in/rows.csv"), Inputs.csv(round.size));
    Factory factory = Factory.in(client.bench.newFolder());
    factory.csv("rows", round.name + "/in/rows.csv");
    String look =
        "`source`:{`type`:`DelimitedTextSource`},`dataset`:{`referenceName`:`rows`},`firstRowOnly`:false";
    String loop =
        "`items`:`@activity('Look').output.value`,`activities`:[%s]"
            .formatted(
                Factory.setText(
                    "Set", "", "@concat(item().name, string(activity('Look').output.count))"));
    factory.pipeline(
        "Work",
        Factory.activity("Look", "Lookup", "", look)
            + ","
            + Factory.activity("Each", "ForEach", "Look", loop));
    round.linear("ForEach over a Lookup", () -> client.tarnIn(factory.folder(), "run", "Work"));
  }

  private static void run(String what, String activity, Growth.Round round, Client client)
      throws Exception {
    Factory factory = Factory.in(client.bench.newFolder());
    factory.pipeline("Work", activity);
    round.linear(what, () -> client.tarnIn(factory.folder(), "run", "Work"));
  }
}
