package dev.tarn.pipelines.connector;

import dev.tarn.core.error.TarnException;
import dev.tarn.core.text.ConnectionPairs;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.binding.LinkedService;
import dev.tarn.pipelines.settings.Settings;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A linked service's connection settings: its own members, laid over those of its connection
 * string.
 */
final class ConnectionString {
  private static final Pattern HOST = Pattern.compile("[\\p{L}\\p{N}._-]+|\\[[\\p{XDigit}:.]+]");

  private final LinkedService service;
  private final ConnectionPairs written;

  ConnectionString(LinkedService service, Services services) {
    this.service = service;

    this.written =
        new ConnectionPairs(
            service.settings().has("connectionString")
                ? service.requiredSecret("connectionString")
                : "");
    written.get("password", "pwd").ifPresent(services.vault().redactor()::add);
  }

  /** The first of these settings that it has. */
  Optional<String> get(String... names) {
    return Stream.of(names)
        .flatMap(name -> service.textOrSecret(name).stream())
        .filter(it -> !it.isEmpty())
        .findFirst()
        .or(() -> written.get(names));
  }

  String require(String... names) {
    return get(names)
        .orElseGet(
            () -> {
              if (service.settings().scope().isCheck()
                  && (service.settings().has(names[0])
                      || service.settings().has("connectionString"))) {
                return Settings.PLACEHOLDER;
              }
              throw TarnException.configuration(
                      "The linked service '%s' does not give its '%s'."
                          .formatted(service.name(), names[0]))
                  .at(service.position())
                  .withRemedy("Add it, or bind the service in tarn.yaml with { jdbc: URL }.");
            });
  }

  String password() {
    return service
        .secretText("password")
        .or(() -> written.get("password", "pwd"))
        .orElseGet(() -> service.requiredSecret("password"));
  }

  /** A host and port for a URL, in which nothing else may hide. */
  String hostAndPort(String server, String usualPort) {
    String[] parts = server.strip().split(":(?=\\d+$)");
    String port = parts.length > 1 ? parts[1] : get("port").orElse(usualPort);
    if (!HOST.matcher(parts[0]).matches() || !port.matches("\\d{1,5}")) {
      throw TarnException.failed(
              "The linked service '%s' has no valid host and port.".formatted(service.name()))
          .at(service.position());
    }
    return parts[0] + ":" + port;
  }
}
