package dev.tarn.pipelines.connector;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.connectors.http.Headers;
import dev.tarn.connectors.http.HttpCall;
import dev.tarn.connectors.http.HttpReply;
import dev.tarn.connectors.http.OutboundGate;
import dev.tarn.connectors.http.Tls;
import dev.tarn.connectors.http.Urls;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.config.Binding;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.text.UrlText;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.binding.LinkedService;
import dev.tarn.pipelines.settings.Settings;
import java.net.URI;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** OAuth's client credentials grant, by which a service principal gets a token. */
public final class ClientCredentials {
  private static final Duration TIMEOUT = Duration.ofSeconds(100);
  private static final Map<String, String> AUTHORITIES =
      Map.of(
          "azurechina", "login.chinacloudapi.cn", "azureusgovernment", "login.microsoftonline.us");

  private final LinkedService service;
  private final Services services;
  private final HttpCall call;

  private ClientCredentials(
      LinkedService service, Services services, URI endpoint, Map<String, String> fields) {
    this.service = service;
    this.services = services;
    String form =
        new TreeMap<>(fields)
            .entrySet().stream()
                .filter(it -> !it.getValue().isEmpty())
                .map(it -> "&" + it.getKey() + "=" + UrlText.escape(it.getValue()))
                .collect(Collectors.joining());
    this.call =
        new HttpCall(
            "POST",
            endpoint,
            Headers.NONE.with("Content-Type", "application/x-www-form-urlencoded"),
            "grant_type=client_credentials" + form,
            TIMEOUT,
            Tls.USUAL);
  }

  /** From the members with which a linked service names a principal of Entra. */
  public static ClientCredentials ofPrincipal(
      LinkedService service, String resource, Services services) {
    Settings settings = service.settings();
    requireSecretKind(settings);
    String host =
        AUTHORITIES.getOrDefault(
            settings.text("azureCloudType").orElse("").toLowerCase(Locale.ROOT),
            "login.microsoftonline.com");
    String key =
        service.requiredSecret(
            settings.has("servicePrincipalCredential")
                ? "servicePrincipalCredential"
                : "servicePrincipalKey");
    return new ClientCredentials(
        service,
        services,
        Urls.parse(
            "https://"
                + host
                + "/"
                + UrlText.escape(settings.requiredText("tenant"))
                + "/oauth2/token"),
        Map.of(
            "client_id",
            settings.requiredText("servicePrincipalId"),
            "client_secret",
            key,
            "resource",
            resource));
  }

  static void requireSecretKind(Settings settings) {
    if (settings
        .text("servicePrincipalCredentialType")
        .filter("ServicePrincipalCert"::equalsIgnoreCase)
        .isPresent()) {
      throw TarnException.unsupported("A service principal with a certificate is not supported.")
          .at(settings.position("servicePrincipalCredentialType"));
    }
  }

  /** From a REST linked service's {@code OAuth2ClientCredential} members. */
  public static ClientCredentials ofClient(LinkedService service, Services services) {
    Settings settings = service.settings();
    String endpoint =
        settings.isUnknown("tokenEndpoint")
            ? "https://" + Settings.PLACEHOLDER
            : settings.requiredText("tokenEndpoint");
    return new ClientCredentials(
        service,
        services,
        Urls.parse(endpoint),
        Map.of(
            "client_id", settings.requiredText("clientId"),
            "client_secret", service.requiredSecret("clientSecret"),
            "scope", settings.text("scope").orElse(""),
            "resource", settings.text("resource").orElse("")));
  }

  /** A service that is live may reach its token endpoint; any other's needs its own leave. */
  public String token(Cancellation cancellation, Consumer<String> standIns) {
    OutboundGate gate =
        new OutboundGate(services.config(), services.vault(), services.clock(), services.ownApis());
    HttpReply reply =
        (service.binding() instanceof Binding.Live ? gate.allowing(call.url()) : gate)
            .send(call, cancellation, standIns);
    JsonNode body = Json.tryParse(reply.body()).orElseGet(Json::object);
    String token = body.path("access_token").asText();
    if (!reply.isSuccess() || token.isEmpty()) {
      throw TarnException.failed(
              "The linked service '%s' got no token from %s: status %d %s"
                      .formatted(
                          service.name(),
                          Urls.shown(call.url()),
                          reply.status(),
                          services.vault().redactor().redact(body.path("error").asText()))
                      .strip()
                  + ".")
          .withRemedy("Check its client id and its secret.");
    }
    services.vault().redactor().add(token);
    return token;
  }
}
