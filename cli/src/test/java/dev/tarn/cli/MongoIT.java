package dev.tarn.cli;

import static dev.tarn.cli.FactoryFiles.error;
import static dev.tarn.cli.FactoryFiles.output;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.MongoNamespace;
import dev.tarn.cli.outside.ServerProcess;
import dev.tarn.cli.outside.TestMongo;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonType;
import org.bson.BsonValue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MongoIT {
  private static final String EVERY_TYPE =
      """
      {_id: {$oid: '507f1f77bcf86cd799439011'}, double: 1.0, tiny: 4.9E-324, nan: {$numberDouble: 'NaN'}, infinite: {$numberDouble: '-Infinity'}, zero: {$numberDouble: '-0.0'},
       string: 'a "日本" \\u0000 😀 \\n', lookalike: '{"$oid": "x"}', document: {z: {y: [1, {$numberLong: '1'}]}, a: {}}, array: [1, 'a', null, []],
       binary: {$binary: {base64: 'AP8=', subType: '80'}}, uuid: {$binary: {base64: 'c//SZESzTGmQ6OfR38A11A==', subType: '04'}},
       undefined: {$undefined: true}, bool: true, date: {$date: '2024-02-29T12:00:00.123Z'}, old: {$date: {$numberLong: '-99999999999999'}}, null: null,
       regex: {$regularExpression: {pattern: '^a\\\\d', options: 'im'}}, pointer: {$dbPointer: {'$ref': 'a.b', '$id': {'$oid': '507f1f77bcf86cd799439011'}}},
       code: {$code: 'f()'}, symbol: {$symbol: 's'}, scoped: {$code: 'g()', $scope: {x: 1}}, int: -2147483648, timestamp: {$timestamp: {t: 4000000000, i: 2}},
       long: {$numberLong: '9223372036854775807'}, smallLong: {$numberLong: '1'}, decimal: {$numberDecimal: '1.234567890123456789012345678901230E+6000'}, min: {$minKey: 1}, max: {$maxKey: 1}}""";

  @TempDir Path workspace;
  private final TestMongo mongo = TestMongo.another();
  private FactoryFiles factory;

  @BeforeEach
  void define() {
    factory =
        new FactoryFiles(workspace)
            .service("m", "CosmosDbMongoDbApi", "'database': '" + mongo.name() + "'")
            .bind("m: " + mongo.binding());
    List.of("a", "b")
        .forEach(
            name ->
                factory.dataset(
                    name, "CosmosDbMongoDbApiCollection", "m", "'collection': '" + name + "'"));
  }

  @Test
  void everyTypeGoesThroughParquetUnchanged() {
    BsonDocument document = BsonDocument.parse(EVERY_TYPE);
    assertThat(document.values().stream().map(BsonValue::getBsonType))
        .containsAll(EnumSet.complementOf(EnumSet.of(BsonType.END_OF_DOCUMENT)));
    mongo
        .collection("a")
        .insertMany(List.of(document, BsonDocument.parse("{_id: 1, int: 'of another type'}")));
    factory.file("file", "Parquet");

    mapped("a", "{'source': {'path': '$'}, 'sink': {'name': 'document'}}", "file");
    mapped("file", "{'source': {'name': 'document'}, 'sink': {'path': '$'}}", "b");

    assertThat(mongo.all("b")).hasSize(2).isEqualTo(mongo.all("a"));
    assertThat(mongo.all("b").get(1).keySet()).containsExactlyElementsOf(document.keySet());
  }

  @Test
  void withNoMappingAWrappedValueComesBackAsAString() {
    mongo.collection("a").insertOne(BsonDocument.parse("{_id: 1, n: {$numberLong: '7'}}"));
    factory.file("file", "Parquet");

    output(factory.copy("a", "", "file", ""));
    output(factory.copy("file", "", "b", ""));

    assertThat(mongo.all("b").get(0).getString("n").getValue())
        .isEqualToIgnoringWhitespace("{\"$numberLong\":\"7\"}");
  }

  @Test
  void queriesInsertsAndUpserts() throws Exception {
    mongo
        .collection("a")
        .insertMany(
            Stream.of(1, 2, 3, 4)
                .map(n -> BsonDocument.parse("{_id: %d, n: %<d, other: true}".formatted(n)))
                .toList());
    mongo.collection("b").insertOne(BsonDocument.parse("{_id: 2}"));
    String source =
        "'filter': '{n: {$gt: 1}}', 'cursorMethods': {'project': '{n: 1}', 'sort': '{n: -1}', 'skip': 1, 'limit': 5}, 'batchSize': 100";

    assertThat(error(factory.copy("a", source, "b", "'writeBehavior': 'insert'")))
        .contains("duplicate key", "the first 1 of 2 rows");
    assertThat(
            output(factory.copy("a", source, "b", "'writeBehavior': 'upsert'"))
                .path("rowsCopied")
                .asInt())
        .isEqualTo(2);
    assertThat(mongo.all("b"))
        .containsExactly(
            BsonDocument.parse("{_id: 2, n: 2}"), BsonDocument.parse("{_id: 3, n: 3}"));
    assertThat(error(factory.copy("a", "'filter': '{n: '", "b", "")))
        .contains("'filter' is not a document");
  }

  @Test
  void checksTheConnectionAndKeepsThePasswordOut() throws Exception {
    assertThat(factory.shell().tarn("check", "--connect").out())
        .containsPattern("m connected: MongoDB \\d");

    factory.bind("m: " + mongo.binding().replace("//", "//nobody:hunter2-secret@"));
    assertThat(factory.shell().tarn("check", "--connect").toString())
        .contains("'m' refused the sign-in")
        .doesNotContain("hunter2");

    factory.bind(
        "m: { mongodb: 'mongodb://127.0.0.1:%d/?serverSelectionTimeoutMS=200' }"
            .formatted(ServerProcess.freePort()));
    assertThat(factory.shell().tarn("check", "--connect").out())
        .contains("'m' could not be reached");

    factory.bind("");
    assertThat(factory.shell().tarn("check").out()).contains("is not bound to a server");
  }

  @Test
  void aLinkFollowsACollectionThroughADropAndARename() throws Exception {
    Shell shell = factory.shell();
    Copies copies = new Copies(shell);
    shell.write(
        "tarn.yaml",
        "linkedServices: { m: %s }\nlinks: { a: { mongodb: m, collection: %s/a } }"
            .formatted(mongo.binding(), mongo.name()));
    mongo.collection("a").insertOne(BsonDocument.parse(EVERY_TYPE));
    String from = " FROM " + Copies.documents(mongo.name(), "a", "");
    try (TestServer server = new TestServer(shell)) {
      copies.await(
          "SELECT _id, long, date" + from,
          "507f1f77bcf86cd799439011|9223372036854775807|2024-02-29 12:00:00.1230000");
      mongo.collection("a").drop();
      mongo.collection("a").insertOne(BsonDocument.parse("{_id: 1, n: 2}"));
      copies.await("SELECT *" + from, "1|2");
      mongo.collection("a").updateOne(new BsonDocument(), BsonDocument.parse("{$inc: {n: 1}}"));
      copies.await("SELECT *" + from, "1|3");
      mongo.collection("a").renameCollection(new MongoNamespace(mongo.name(), "b"));
      mongo.collection("a").insertOne(BsonDocument.parse("{_id: 2, n: 4}"));
      copies.await("SELECT *" + from, "2|4");
    }
  }

  private void mapped(String from, String mapping, String to) {
    output(
        factory.run(
            "Copy",
            "'inputs': [{'referenceName': '%s'}], 'outputs': [{'referenceName': '%s'}], 'typeProperties': {'source': {}, 'sink': {}, 'translator': {'mappings': [%s]}}"
                .formatted(from, to, mapping)));
  }
}
