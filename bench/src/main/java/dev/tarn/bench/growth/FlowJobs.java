package dev.tarn.bench.growth;

import java.nio.file.Files;

/** Runs data flows on wide files, whose columns they find only as they run. */
final class FlowJobs {
  private FlowJobs() {}

  static void measure(Growth growth, Client client) throws Exception {
    growth.compare(
        50,
        "columns",
        round -> {
          Inputs.write(client.lake(round.name + "/in/rows.csv"), Inputs.wideCsv(round.size));
          run("trims each", "derive(each(match(true()), $$ = upper(trim($$))))", round, client);
          run("hashes each row", "derive(hash = sha2(256, columns()))", round, client);
          run(
              "counts each one's values",
              "aggregate(each(match(true()), $$ = countDistinct($$)))",
              round,
              client);
          run(
              "drops repeated rows",
              "aggregate(groupBy(hash = sha2(256, columns())), each(match(true()), $$ = first($$)))",
              round,
              client);
          run(
              "unpivots",
              "unpivot(output(name as string, value as string), ungroupBy(c1), lateral: true, ignoreNullPivots: false)",
              round,
              client);
        });
  }

  private static void run(String what, String step, Growth.Round round, Client client)
      throws Exception {
    Factory factory = Factory.in(client.bench.newFolder());
    factory.flow(
        "Wide",
        factory.csv("in", round.name + "/in/rows.csv"),
        factory.csv("out", round.name + "/out/"),
        "output(c1 as string), allowSchemaDrift: true",
        1,
        number -> step);
    factory.pipeline(
        "Work",
        Factory.activity("Flow", "ExecuteDataFlow", "", "`dataflow`:{`referenceName`:`Wide`}"));
    round.linear("A data flow that " + what, () -> client.tarnIn(factory.folder(), "run", "Work"));
    Files.size(client.lake(round.name + "/out"));
  }
}
