package dev.tarn.bench.growth;

import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** Uses Gen2 folders, queues, tables and local containers that hold much. */
final class StorageJobs {
  private static final String[] ODATA = {"Accept", "application/json;odata=nometadata"};
  private static final String MESSAGE =
      "<QueueMessage><MessageText>hi</MessageText></QueueMessage>";

  private StorageJobs() {}

  static void measure(Growth growth, Client client) throws Exception {
    growth.compare(200, "files", round -> folders(round, client));
    growth.compare(100, "messages", round -> queues(round, client));
    growth.compare(5000, "entities", round -> tables(round, client));
    growth.compare(5000, "documents", round -> documents(round, client));
  }

  private static void folders(Growth.Round round, Client client) throws Exception {
    String top = round.name;
    Inputs.smallFiles(client.lake(top + "/at0"), round.size);
    round.linear(
        "Gen2's list",
        () ->
            client
                .storage("Blob", "GET", top + "?resource=filesystem&recursive=true", "")
                .has("part1"));
    round.once(
        "Gen2's recursive ACL",
        () ->
            client.storage(
                "Blob",
                "PATCH",
                top + "/at0?action=setAccessControlRecursive&mode=modify",
                "",
                "x-ms-acl",
                "other::r--"));
    AtomicInteger at = new AtomicInteger();
    round.linear(
        "Gen2's rename of a folder",
        () -> {
          String source = "/" + top + "/at" + at.getAndIncrement();
          client.storage(
              "Blob", "PUT", top + "/at" + at + "?mode=legacy", "", "x-ms-rename-source", source);
        });
    round.flat(
        "Put Blob in that folder",
        () ->
            client.storage(
                "Blob", "PUT", top + "/at" + at + "/one", "1", "x-ms-blob-type", "BlockBlob"));
    round.once(
        "Gen2's delete of a folder",
        () -> client.storage("Blob", "DELETE", top + "/at" + at + "?recursive=true", ""));
  }

  private static void queues(Growth.Round round, Client client) throws Exception {
    String messages = round.name + "/messages";
    client.storage("Queue", "PUT", round.name, "");
    round.once(
        "Put Message, once for each",
        () -> {
          for (int i = 0; i < round.size; i++) {
            client.storage("Queue", "POST", messages, MESSAGE);
          }
        });
    round.flat("Get Messages", () -> client.storage("Queue", "GET", messages, "").has("hi"));
  }

  private static void tables(Growth.Round round, Client client) throws Exception {
    Inputs.write(client.lake(round.name + "/in/rows.csv"), Inputs.csv(round.size));
    Factory factory = Factory.in(client.bench.newFolder());
    factory.define(
        "linkedService",
        "tables",
        "`type`:`AzureTableStorage`,`typeProperties`:{`connectionString`:`AccountName=%s`}"
            .formatted(Client.ACCOUNT));
    factory.define(
        "dataset",
        "entities",
        "`type`:`AzureTable`,`linkedServiceName`:{`referenceName`:`tables`},`typeProperties`:{`tableName`:`%s`}"
            .formatted(round.name));
    factory.pipeline(
        "Load",
        Factory.copy(
            factory.csv("rows", round.name + "/in/rows.csv"),
            "entities",
            """
            `source`:{`type`:`DelimitedTextSource`},`sink`:{`type`:`AzureTableSink`,
              `azureTablePartitionKeyName`:`city`,`azureTableRowKeyName`:`id`}"""));
    round.once("Copy to Table storage", () -> client.tarnIn(factory.folder(), "run", "Load"));
    round.flat(
        "The first page of Query Entities",
        () -> client.storage("Table", "GET", round.name + "()", "", ODATA).has("name"));
    round.flat(
        "Get Entity",
        () ->
            client
                .storage(
                    "Table", "GET", round.name + "(PartitionKey='city%207',RowKey='7')", "", ODATA)
                .has("name 7"));
  }

  private static void documents(Growth.Round round, Client client) throws Exception {
    String container = "shop/" + round.name;
    Path file =
        Inputs.write(client.bench.newFolder().resolve("all.json"), Inputs.documents(round.size));
    round.once("container put", () -> client.tarn("container", "put", container, file.toString()));
    round.linear(
        "container query",
        () ->
            client
                .tarn("container", "query", container, "SELECT c.name FROM c WHERE c.total > 100")
                .has("name " + round.size));
    round.once(
        "container delete", () -> client.tarn("container", "delete", container, file.toString()));
  }
}
