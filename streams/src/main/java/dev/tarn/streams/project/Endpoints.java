package dev.tarn.streams.project;

import dev.tarn.core.document.Node;
import dev.tarn.core.error.TarnException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads which service an input or output names. Keys and passwords are never read. */
final class Endpoints {
  private static final Pattern REFRESH_RATE = Pattern.compile("(\\d{1,2}):(\\d{1,2}):(\\d{1,2})");

  private Endpoints() {}

  /** {@code textOf} reads a file that the input names. */
  static Endpoint ofInput(Members json, UnaryOperator<String> textOf) {
    return switch (type(json)) {
      case "documentdb", "cosmosdb" -> cosmos(properties(json));
      case "iothub" -> iotHub(json.object("IoTHubProperties"));
      case "sqldatabase" ->
          sqlQuery(json.object("SqlReferenceProperties", "SqlReferenceInputInfo"), textOf);
      default -> ofEither(json);
    };
  }

  static Endpoint ofOutput(Members json) {
    return switch (type(json)) {
      case "sqldatabase", "azuresynapseanalytics", "synapse", "sqldatawarehouse" ->
          sqlTable(properties(json));
      case "azurefunction", "azurefunctions" -> function(properties(json));
      case "powerbi" -> store("Power BI", properties(json), "Table");
      case "servicebusqueue" -> store("Service Bus", properties(json), "QueueName");
      case "servicebustopic" -> store("Service Bus", properties(json), "TopicName");
      case "tablestorage" ->
          store("Table Storage", properties(json), "Table", "PartitionKey", "RowKey");
      case "documentdb", "cosmosdb" -> cosmos(properties(json));
      default -> ofEither(json);
    };
  }

  private static Endpoint ofEither(Members json) {
    String type = type(json);
    if (type.startsWith("eventhub")) {
      return eventHub(properties(json));
    }
    return type.contains("blob") || type.contains("gen2")
        ? blob(properties(json), json.object("Serialization"))
        : new Endpoint.Other(json.text("DataSourceType"));
  }

  private static String type(Members json) {
    return json.required("DataSourceType").toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
  }

  /** The tools spell its name in many ways, and write null for those of the other services. */
  private static Members properties(Members json) {
    return json.object(
        json.node().members().keySet().stream()
            .filter(name -> name.toLowerCase(Locale.ROOT).endsWith("properties"))
            .toArray(String[]::new));
  }

  private static Endpoint eventHub(Members hub) {
    return new Endpoint.Hub(
        hub.text("ServiceBusNamespace"),
        hub.text("EventHubName"),
        false,
        hub.text("PartitionKey"),
        hub.list("PropertyColumns"));
  }

  private static Endpoint iotHub(Members hub) {
    String name = hub.text("IotHubNamespace");
    return new Endpoint.Hub(name, name, true, "", List.of());
  }

  private static Endpoint blob(Members blob, Members serialization) {
    List<Node> accounts = blob.node().items("StorageAccounts");
    String table = serialization.text("DeltaTablePath");
    return new Endpoint.Blob(
        (accounts.isEmpty() ? blob : new Members(accounts.get(0))).text("AccountName"),
        blob.text("Container"),
        table.isEmpty() ? blob.text("PathPattern") : table,
        blob.textOr("yyyy/MM/dd", "DateFormat"),
        blob.textOr("HH", "TimeFormat"),
        serialization.list("PartitionColumns"));
  }

  private static Endpoint sqlTable(Members sql) {
    return new Endpoint.SqlTable(sql.text("Server"), sql.text("Database"), sql.text("Table"));
  }

  private static Endpoint sqlQuery(Members sql, UnaryOperator<String> textOf) {
    String file = sql.text("FullSnapshotPath");
    boolean refreshed = sql.text("RefreshType").toLowerCase(Locale.ROOT).contains("periodic");
    return new Endpoint.SqlQuery(
        sql.text("Server"),
        sql.text("Database"),
        file.isEmpty() ? sql.text("FullSnapshotQuery") : textOf.apply(file),
        refreshed ? Optional.of(refreshRate(sql)) : Optional.empty());
  }

  private static Duration refreshRate(Members sql) {
    Matcher rate = REFRESH_RATE.matcher(sql.required("RefreshRate"));
    if (!rate.matches()) {
      throw TarnException.invalid("RefreshRate must be written as hh:mm:ss.")
          .at(sql.place("RefreshRate"));
    }
    return Duration.parse("PT%sH%sM%sS".formatted(rate.group(1), rate.group(2), rate.group(3)));
  }

  private static Endpoint function(Members function) {
    return new Endpoint.Http(
        "https://%s.azurewebsites.net/api/%s"
            .formatted(function.text("FunctionAppName"), function.text("FunctionName")),
        function.number("MaxBatchCount", 100, 1, Integer.MAX_VALUE),
        function.number("MaxBatchSize", 262_144, 1, Integer.MAX_VALUE));
  }

  private static Endpoint cosmos(Members cosmos) {
    return new Endpoint.Cosmos(
        cosmos.text("Database"),
        cosmos.text("ContainerName", "CollectionNamePattern"),
        cosmos.text("DocumentId"),
        cosmos.text("PartitionKey"));
  }

  private static Endpoint store(String service, Members store, String name, String... keys) {
    return new Endpoint.Store(
        service,
        store.text(name),
        Stream.of(keys).map(store::text).filter(key -> !key.isEmpty()).toList());
  }
}
