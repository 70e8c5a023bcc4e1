package dev.tarn.streams.hub;

import dev.tarn.core.text.ConnectionPairs;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An Event Hubs connection string. */
public final class ConnectionString {
  /** The user whose password is a connection string, on a Kafka endpoint. */
  public static final String KAFKA_USER = "$ConnectionString";

  private static final Pattern ENDPOINT =
      Pattern.compile("(?i)sb://([\\w.-]+|\\[[\\w:.]+])(:\\d{1,5})?/?");

  private final ConnectionPairs parts;

  public ConnectionString(String text) {
    parts = new ConnectionPairs(text);
  }

  /** Empty if there is no such part. */
  public String part(String name) {
    return parts.get(name).orElse("");
  }

  /** As HOST:PORT. */
  Optional<String> kafkaEndpoint() {
    Matcher endpoint = ENDPOINT.matcher(part("Endpoint"));
    return endpoint.matches()
        ? Optional.of(endpoint.group(1) + (endpoint.group(2) == null ? ":9093" : endpoint.group(2)))
        : Optional.empty();
  }
}
