package dev.tarn.streams.project;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The service behind an input or output. What its file leaves out is empty. */
public sealed interface Endpoint {
  /** An event hub, or an IoT Hub, whose name is both {@code namespace} and {@code name}. */
  record Hub(
      String namespace, String name, boolean iot, String partitionKey, List<String> propertyColumns)
      implements Endpoint {}

  /** Blob Storage or Data Lake Storage. For Delta, {@code pathPattern} is the table's path. */
  record Blob(
      String account,
      String container,
      String pathPattern,
      String dateFormat,
      String timeFormat,
      List<String> partitionColumns)
      implements Endpoint {}

  /** A table of SQL Database or Synapse. */
  record SqlTable(String server, String database, String table) implements Endpoint {}

  /** Reference data from SQL Database: the query for a whole snapshot, and how often it runs. */
  record SqlQuery(String server, String database, String query, Optional<Duration> refresh)
      implements Endpoint {}

  /** A container of Cosmos DB. */
  record Cosmos(String database, String container, String documentId, String partitionKey)
      implements Endpoint {}

  /** An Azure Function. */
  record Http(String url, int mostEvents, int mostBytes) implements Endpoint {}

  /**
   * Power BI, Service Bus or Table Storage.
   *
   * @param name of its table, queue or topic
   * @param keys the columns by which a row replaces an earlier one
   */
  record Store(String service, String name, List<String> keys) implements Endpoint {}

  /** A service that a live job must refuse. {@code type} is its DataSourceType. */
  record Other(String type) implements Endpoint {}
}
