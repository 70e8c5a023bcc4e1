package dev.tarn.cli;

import static dev.tarn.cli.FactoryFiles.error;
import static dev.tarn.cli.FactoryFiles.output;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContainersTest {
  @TempDir Path workspace;
  private Shell shell;
  private FactoryFiles factory;

  @BeforeEach
  void define() {
    factory =
        new FactoryFiles(workspace)
            .service(
                "cosmos",
                "CosmosDb",
                "'connectionString': 'AccountEndpoint=https://a.documents.azure.com:443/;Database=shop'");
    shell = factory.shell();
    shell.write("tarn.yaml", "containers: { shop/carts: { partitionKey: /user } }");
    List.of("carts", "other")
        .forEach(
            name ->
                factory.dataset(
                    name,
                    "CosmosDbSqlApiCollection",
                    "cosmos",
                    "'collectionName': '" + name + "'"));
  }

  @Test
  void copiesInAndOutByIdAndPartition() throws Exception {
    factory
        .csv("first", "id,user,item\n1,ann,tea\n1,bo,jam\n")
        .csv("second", "id,user,item\n2,ann,egg\n1,ann,ale\n")
        .file("out", "DelimitedText");
    output(factory.copy("first", "", "carts", ""));

    assertThat(error(factory.copy("second", "", "carts", "'writeBehavior': 'insert'")))
        .contains("Row 2", "already has the id \"1\"", "Nothing was written");
    assertThat(query("carts", "SELECT VALUE c.item FROM c")).containsExactly("'tea'", "'jam'");

    output(factory.copy("second", "", "carts", "'writeBehavior': 'upsert'"));
    output(
        factory.copy(
            "carts",
            "'query': 'SELECT c.id, c.item FROM c WHERE c.user = `ann` ORDER BY c.id', 'preferredRegions': []",
            "out",
            ""));
    assertThat(factory.text("out").replace("\"", "").lines())
        .containsExactly("id,item", "1,ale", "2,egg");
    assertThat(
            output(
                    factory.on(
                        "carts", "Lookup", "'source': {'query': 'SELECT COUNT(1) AS n FROM c'}"))
                .at("/firstRow/n")
                .asInt())
        .isEqualTo(3);
    assertThat(error(factory.copy("other", "", "out", "")))
        .contains("There is no container shop/other");
    assertThat(shell.tarn("container", "list").out()).containsPattern("shop/carts +/user +3");
    assertThat(shell.tarn("check").code()).isZero();

    factory.bind("cosmos: { live: true }");
    assertThat(shell.tarn("check").out()).contains("cannot reach Cosmos DB's NoSQL API");
  }

  @Test
  void refusesWhatCosmosDbWould() {
    assertThat(put("carts", "{'id': 'a'}\n{'id': 5}").err()).contains("line 2", "must be a string");
    assertThat(put("carts", "{'id': 'a', 'text': '" + "x".repeat(2 << 20) + "'}").err())
        .contains("2 MB");
    assertThat(query("carts", "SELECT * FROM c")).isEmpty();
    put("carts", "[{'id': 'a', 'user': 1}, {'id': 'a', 'user': 1.0}]");
    assertThat(query("carts", "SELECT VALUE IS_NUMBER(c._ts) FROM c")).containsExactly("true");

    shell.write("tarn.yaml", "containers: { shop/carts: { partitionKey: /city } }");
    assertThat(put("carts", "{}").err()).contains("is partitioned by /user, not /city");
    shell.tarn("container", "drop", "shop/carts");
    assertThat(put("carts", "{}").out()).contains("Wrote 1 document");
  }

  @Test
  void aDataFlowReadsTheChangeFeedAndObeysMarks() {
    put("other", "{'id': 'gone', 'n': 0} {'id': 'stays', 'n': 0}");
    put("carts", "{'id': 'gone', 'n': 1} {'id': 'a', 'n': 2, 'to': {'city': 'Oslo'}}");
    factory.resource(
        "dataflow",
        "f",
        """
        'type': 'MappingDataFlow', 'typeProperties': {
          'sources': [{'name': 'a', 'dataset': {'referenceName': 'carts'}}], 'sinks': [{'name': 'c', 'linkedService': {'referenceName': 'cosmos'}}],
          'scriptLines': ['source(output(id as string, n as integer, to as (city as string)), allowSchemaDrift: true, format: `document`, enableChangeFeed: true, changeFeedStartFromTheBeginning: true) ~> a',
            'a alterRow(deleteIf(id == `gone`), upsertIf(true())) ~> b',
            'b sink(deletable: true, insertable: false, upsertable: true, format: `document`, store: `cosmosDB`, container: `other`, partitionKey: [`/id`], throughput: 400) ~> c']}""");
    String run = "'typeProperties': {'dataflow': {'referenceName': 'f'}}";
    String rows = "SELECT VALUE [c.id, c.n, c.to.city] FROM c ORDER BY c.id";

    output(factory.run("ExecuteDataFlow", run));
    assertThat(query("other", rows)).containsExactly("['a',2,'Oslo']", "['stays',0]");

    put("other", "{'id': 'a', 'n': 9}");
    put("carts", "{'id': 'b', 'n': 3}");
    output(factory.run("ExecuteDataFlow", run));
    assertThat(query("other", rows)).containsExactly("['a',9]", "['b',3]", "['stays',0]");
  }

  @Test
  void aDocumentGetsAnIdAndAnEtagAndKeepsItsDatesAsWritten() throws Exception {
    shell.write("one.json", "{\"at\": \"2024-03-01T10:00:00+02:00\"}");
    shell.tarn("container", "put", "shop/other", workspace.resolve("one.json").toString());

    assertThat(query("other", "SELECT VALUE [IS_STRING(c.id), IS_STRING(c._etag)] FROM c"))
        .containsExactly("[true,true]");
    assertThat(shell.tarn("container", "list").out()).containsPattern("shop/other +/id +1");
    output(factory.file("out", "DelimitedText").copy("other", "'detectDatetime': true", "out", ""));
    assertThat(factory.text("out")).contains("2024-03-01T10:00:00+02:00");
  }

  @Test
  void aPartitionKeyHasUpToThreePaths() {
    shell.write("tarn.yaml", "containers: { shop/carts: { partitionKey: '/a,/b,/c/d' } }");
    put(
        "carts",
        "{'id': 'x', 'a': 1, 'b': 1, 'c': {'d': 1}} {'id': 'x', 'a': 1, 'b': 1, 'c': {'d': 2}}");
    assertThat(query("carts", "SELECT VALUE c.c.d FROM c")).containsExactly("1", "2");

    shell.write("tarn.yaml", "containers: { shop/other: { partitionKey: '/a,/b,/c,/d' } }");
    assertThat(put("other", "{}").err()).contains("one to three paths");
  }

  @Test
  void aSinkNestsColumnsInADatabaseNamedForItsService() {
    factory.service("cosmos", "CosmosDb", "").csv("in", "id,to.city\n1,Oslo\n");

    output(factory.copy("in", "", "other", "'nestingSeparator': '.'"));

    assertThat(shell.tarn("container", "query", "cosmos/other", "SELECT VALUE c.to FROM c").out())
        .isEqualToIgnoringNewLines("{\"city\":\"Oslo\"}");
  }

  @Test
  void aFeedStartsFromNowAndMovesOnlyWhenItsRunSucceeds() {
    put("carts", "{'id': 'old'}");
    put("other", "{'id': 'new'}");
    output(flow("enableChangeFeed: true", "insertable: true"));
    put("carts", "{'id': 'new', 'n': 1}");

    assertThat(error(flow("enableChangeFeed: true", "insertable: true"))).contains("already has");
    output(flow("enableChangeFeed: true", "insertable: true, recreate: true"));

    assertThat(query("other", "SELECT VALUE [c.id, c.n] FROM c")).containsExactly("['new',1]");
  }

  @Test
  void aFlowSeesSystemColumnsOnlyIfItAsksAndCannotCaptureDeletions() {
    put("carts", "{'id': 'a'}");
    for (boolean asks : List.of(false, true)) {
      flow("systemColumns: " + asks, "insertable: true, recreate: true");
      assertThat(shell.tarn("preview", "f", "a").out().contains("_etag")).isEqualTo(asks);
    }

    flow("enableChangeFeed: true, captureUserDeletes: true", "insertable: true");
    assertThat(shell.tarn("check").out()).contains("'captureUserDeletes' is not supported");
  }

  /** Runs a flow from "carts" to "other". */
  private JsonNode flow(String source, String sink) {
    factory.resource(
        "dataflow",
        "f",
        """
        'type': 'MappingDataFlow', 'typeProperties': {
          'sources': [{'name': 'a', 'dataset': {'referenceName': 'carts'}}], 'sinks': [{'name': 'b', 'dataset': {'referenceName': 'other'}}],
          'scriptLines': ['source(output(id as string), allowSchemaDrift: true, format: `document`, %s) ~> a',
            'a sink(allowSchemaDrift: true, format: `document`, %s) ~> b']}"""
            .formatted(source, sink));
    return factory.run("ExecuteDataFlow", "'typeProperties': {'dataflow': {'referenceName': 'f'}}");
  }

  @Test
  void aLiveJobReadsOneContainerAndWritesAnother() throws Exception {
    put("carts", "{'id': 'a', 'user': 7, 'n': 1}");
    try (TestServer server = new TestServer(shell)) {
      HubJob job =
          new HubJob(shell, "job")
              .query("SELECT [user], n * 2 AS twice INTO o FROM i", "")
              .port(
                  "Input",
                  "i",
                  "CosmosDB",
                  "Json",
                  "'Type':'Data Stream','CosmosDbProperties':{'Database':'shop','ContainerName':'carts'}")
              .port(
                  "Output",
                  "o",
                  "DocumentDB",
                  "Json",
                  "'DocumentDbProperties':{'Database':'shop','ContainerName':'other','DocumentId':'user'}")
              .start("2000-01-01T00:00:00Z");
      job.awaitOutput(1);
      job.stop();
      put("carts", "{'id': 'b', 'user': 7, 'n': 5}");
      assertThat(shell.tarn("stream", "start", workspace.resolve("job").toString()).code())
          .isZero();
      new Copies(shell)
          .await(
              () -> query("other", "SELECT c.id, c.twice FROM c"),
              List.of("{'id':'7','twice':10}"));
    }
  }

  private Outcome put(String container, String documents) {
    return shell.piping(documents.replace('\'', '"'), "container", "put", "shop/" + container);
  }

  private List<String> query(String container, String query) {
    return shell
        .tarn("container", "query", "shop/" + container, query)
        .out()
        .replace('"', '\'')
        .lines()
        .toList();
  }
}
