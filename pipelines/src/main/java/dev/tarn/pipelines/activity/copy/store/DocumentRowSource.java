package dev.tarn.pipelines.activity.copy.store;

import dev.tarn.connectors.mongo.MongoDocuments;
import dev.tarn.connectors.rest.Page;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.Scratch;
import dev.tarn.lake.document.ContainerName;
import dev.tarn.pipelines.activity.ActivityEnvironment;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.binding.Dataset;
import dev.tarn.pipelines.connector.ContainerQuery;
import dev.tarn.pipelines.connector.DocumentFile;
import dev.tarn.pipelines.connector.DocumentStores;
import dev.tarn.pipelines.settings.Settings;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The documents of a local container or a MongoDB collection. */
final class DocumentRowSource extends FetchingRowSource {
  private final String name;
  private final BiConsumer<Cancellation, Consumer<String>> documents;

  DocumentRowSource(Dataset dataset, Settings settings, ActivityEnvironment environment) {
    super("a store of documents", settings, environment);
    Services services = environment.services();
    if (DocumentStores.isContainer(dataset)) {
      ContainerName container = DocumentStores.container(dataset, Optional.empty());
      ContainerQuery query = ContainerQuery.of(settings);
      settings.accept("pageSize", "preferredRegions", "detectDatetime", "nestingSeparator");
      this.name = "the container " + container;
      this.documents =
          (cancellation, each) ->
              query.run(
                  container, services, cancellation, document -> each.accept(Json.write(document)));
    } else {
      MongoDocuments collection = DocumentStores.collection(dataset, services);
      Settings cursor = settings.objectOrEmpty("cursorMethods");
      MongoDocuments.Query query =
          new MongoDocuments.Query(
              json(settings, "filter"),
              json(cursor, "project"),
              json(cursor, "sort"),
              count(cursor, "skip"),
              count(cursor, "limit"));
      settings.accept("batchSize");
      this.name = "the collection " + collection;
      this.documents = (cancellation, each) -> collection.read(query, cancellation, each);
    }

    settings.accept("maxConcurrentConnections", "queryTimeout");
  }

  private static String json(Settings settings, String member) {
    return settings
        .json(member)
        .map(value -> value.isContainerNode() ? Json.write(value) : value.asText())
        .orElse("");
  }

  private static int count(Settings cursor, String member) {
    long count = cursor.integer(member, 0);
    if (count < 0 || count > Integer.MAX_VALUE) {
      throw TarnException.invalid("'" + member + "' must be from 0 to 2,147,483,647.")
          .at(cursor.position(member));
    }
    return (int) count;
  }

  @Override
  List<Page> fetch(Scratch scratch, Cancellation cancellation) {
    return List.of(
        new DocumentFile(name, scratch.newFile())
            .fill(each -> documents.accept(cancellation, each)));
  }
}
