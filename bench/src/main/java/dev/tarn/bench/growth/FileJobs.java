package dev.tarn.bench.growth;

import java.nio.file.Files;

/** Works on a folder of many small files. */
final class FileJobs {
  private static final String EVERY_FILE =
      "`storeSettings`:{`type`:`AzureBlobFSReadSettings`,`recursive`:true,`wildcardFileName`:`*`}";

  private FileJobs() {}

  static void measure(Growth growth, Client client) throws Exception {
    growth.compare(
        200,
        "files",
        round -> {
          Inputs.smallFiles(client.lake(round.name + "/in"), round.size);
          activities(round, client);
          commands(round, client);
        });
  }

  private static void activities(Growth.Round round, Client client) throws Exception {
    Factory factory = Factory.in(client.bench.newFolder());
    factory.files("bytes", "Binary", round.name + "/in/", "");
    factory.files("copies", "Binary", round.name + "/copies/", "");
    factory.csv("rows", round.name + "/in/");
    factory.files("parquet", "Parquet", round.name + "/parquet/", "");
    String ends = "`source`:{`type`:`%sSource`," + EVERY_FILE + "},`sink`:{`type`:`%sSink`}";
    String last = "part" + round.size + ".";
    run(
        "Copy of a binary folder",
        Factory.copy("bytes", "copies", ends.formatted("Binary", "Binary")),
        factory,
        round,
        client);
    Files.size(client.lake(round.name + "/copies/" + last + "csv"));
    run(
        "Copy of each CSV to its own Parquet",
        Factory.copy("rows", "parquet", ends.formatted("DelimitedText", "Parquet")),
        factory,
        round,
        client);
    Files.size(client.lake(round.name + "/parquet/" + last + "parquet"));
    run(
        "Get Metadata of a folder",
        Factory.activity(
            "List",
            "GetMetadata",
            "",
            "`dataset`:{`referenceName`:`bytes`},`fieldList`:[`childItems`]"),
        factory,
        round,
        client);
    run(
        "Delete of a folder",
        Factory.activity(
            "Drop", "Delete", "", "`dataset`:{`referenceName`:`copies`}," + EVERY_FILE),
        factory,
        round,
        client);
  }

  private static void run(
      String what, String activity, Factory factory, Growth.Round round, Client client)
      throws Exception {
    factory.pipeline("Work", activity);
    round.once(what, () -> client.tarnIn(factory.folder(), "run", "Work"));
  }

  private static void commands(Growth.Round round, Client client) throws Exception {
    String top = Client.ACCOUNT + "/" + round.name;
    String last = "part" + round.size + ".csv";
    round.linear("lake ls", () -> client.tarn("lake", "ls", top + "/in", "-r").has(last));
    round.linear("lake head", () -> client.tarn("lake", "head", top + "/in").has("name 1"));
    round.linear(
        "Studio's folder", () -> client.studio("lake/list?path=" + top + "/in").has("part1"));
    round.once("lake cp", () -> client.tarn("lake", "cp", top + "/in", top + "/again/"));
    round.once(
        "storage acl -r",
        () -> client.tarn("storage", "acl", top + "/again", "-r", "--modify", "other::r--"));
    round.once("lake rm", () -> client.tarn("lake", "rm", top + "/again", "-r"));
  }
}
