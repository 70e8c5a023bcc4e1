package dev.tarn.pipelines.activity.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.connectors.http.Headers;
import dev.tarn.connectors.http.HttpCall;
import dev.tarn.connectors.http.HttpReply;
import dev.tarn.connectors.http.LocalTokens;
import dev.tarn.connectors.http.Urls;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.text.UrlText;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.connector.ClientCredentials;
import dev.tarn.pipelines.settings.Settings;
import java.net.URI;
import java.util.Base64;
import java.util.Locale;

/** How a call proves who is making it. */
@FunctionalInterface
interface Authentication {
  Authentication NONE = (call, exchange) -> call;

  /** Tarn has no identity in Azure, so the token is one that only Tarn and mocks accept. */
  Authentication MANAGED_IDENTITY = (call, exchange) -> bearer(call, LocalTokens.issue());

  HttpCall sign(HttpCall call, Exchange exchange);

  /** Reads the {@code authentication} member of a Web or WebHook activity. */
  static Authentication read(Settings activity, Services services) {
    Settings settings = activity.objectOrEmpty("authentication");
    String type = settings.text("type").orElse("None");
    // The editor leaves the fields of one type behind when another is chosen.
    settings.accept("username", "password", "pfx", "resource", "userTenant", "credential");
    return switch (type.toLowerCase(Locale.ROOT)) {
      case "none", "anonymous" -> NONE;
      case "msi", "userassignedmanagedidentity" -> managedIdentity(settings);
      case "basic" ->
          basic(
              settings.requiredText("username"), secret(settings, "password", services), services);
      case "clientcertificate" -> certificate(settings, services);
      case "serviceprincipal" -> servicePrincipal(settings, services);
      default ->
          throw TarnException.unsupported(
                  "The authentication type '" + type + "' is not supported.")
              .at(settings.position("type"));
    };
  }

  private static Authentication managedIdentity(Settings settings) {
    settings.requiredText("resource");
    return MANAGED_IDENTITY;
  }

  static Authentication bearing(ClientCredentials credentials) {
    return (call, exchange) -> bearer(call, exchange.token(credentials));
  }

  static Authentication basic(String user, String password, Services services) {
    String pair = user + ":" + password;
    String encoded = Base64.getEncoder().encodeToString(pair.getBytes(UTF_8));
    services.vault().redactor().add(encoded);
    return (call, exchange) -> call.withHeader("Authorization", "Basic " + encoded);
  }

  private static Authentication certificate(Settings settings, Services services) {
    String pfx = secret(settings, "pfx", services);
    String password = services.datasets().secret(settings, "password").orElse("");
    return (call, exchange) -> {
      try {
        return call.withTls(call.tls().withCertificate(pfx, password));
      } catch (TarnException e) {
        throw e.withCode("2113").at(settings.position("pfx"));
      }
    };
  }

  private static Authentication servicePrincipal(Settings settings, Services services) {
    if (settings.has("pfx")) {
      throw TarnException.unsupported("A service principal with a certificate is not supported.")
          .at(settings.position("pfx"));
    }
    URI endpoint =
        Urls.parse(
            "https://login.microsoftonline.com/"
                + UrlText.escape(settings.requiredText("userTenant"))
                + "/oauth2/token");
    Request request =
        new Request(
            "POST",
            Headers.NONE.with("Content-Type", "application/x-www-form-urlencoded"),
            "grant_type=client_credentials&client_id=%s&client_secret=%s&resource=%s"
                .formatted(
                    UrlText.escape(settings.requiredText("username")),
                    UrlText.escape(secret(settings, "password", services)),
                    UrlText.escape(settings.requiredText("resource"))));
    return (call, exchange) -> {
      HttpReply reply =
          exchange.requireSuccess(
              exchange.send(request.to(endpoint, call.timeout())), Exchange.CALL_FAILED);
      return bearer(call, exchange.output(reply).path("access_token").asText());
    };
  }

  private static HttpCall bearer(HttpCall call, String token) {
    return call.withHeader("Authorization", "Bearer " + token);
  }

  private static String secret(Settings settings, String name, Services services) {
    return services
        .datasets()
        .secret(settings, name)
        .orElseThrow(
            () ->
                TarnException.configuration("The definition does not hold the '" + name + "'.")
                    .withRemedy("Make it a Key Vault reference, and set it with `tarn secret set`.")
                    .at(settings.position(name)));
  }
}
