package dev.tarn.pipelines.connector;

import dev.tarn.core.config.Binding;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.binding.LinkedService;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** The outside systems that Tarn can reach. */
public final class Connectors {
  private static final List<Connector> ALL =
      List.of(
          new DatabaseConnector(),
          new WebConnector(),
          new FileServers(),
          new CloudStorage(),
          new DocumentStores());

  private Connectors() {}

  public static Optional<Connector> of(LinkedService service) {
    return ALL.stream().filter(connector -> connector.serves(service)).findFirst();
  }

  /** Whether a connector serves it. Fails if that one lacks a binding, a secret or a driver. */
  public static boolean require(LinkedService service, Services services) {
    return of(service).map(connector -> connector.read(service, services)).isPresent();
  }

  /** A binding that a service of this type could have, so that a check can read on. */
  public static Binding possibleBinding(String type) {
    if (OutsideDatabase.isDatabase(type)) {
      return new Binding.Jdbc(
          "jdbc:postgresql://localhost/any", Optional.empty(), Optional.empty());
    }
    if (type.matches("(?i)RestService|HttpServer|AzureFunction")) {
      return new Binding.Url(URI.create("http://localhost"));
    }
    return DocumentStores.isCosmos(type) ? new Binding.None() : new Binding.Live();
  }
}
