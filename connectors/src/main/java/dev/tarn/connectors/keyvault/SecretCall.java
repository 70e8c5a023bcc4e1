package dev.tarn.connectors.keyvault;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.tarn.core.secret.Secret;
import dev.tarn.core.secret.SecretAttributes;
import dev.tarn.core.secret.SecretName;
import dev.tarn.core.secret.SecretVersion;
import dev.tarn.core.secret.Vault;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.stream.Stream;

/** Carries out one operation. A named vault also shows the secrets that answer for every vault. */
final class SecretCall {
  private final Vault vault;
  private final VaultRequest request;
  private final Operation operation;
  private final SecretJson shapes;
  private final String spelling;
  private final String version;
  private final SecretName name;

  SecretCall(Vault vault, VaultRequest request, Operation operation) {
    MatchResult path = operation.match(request).orElseThrow();
    this.vault = vault;
    this.request = request;
    this.operation = operation;
    this.shapes = new SecretJson(request);
    this.spelling = path.group(1);
    this.version = path.group(2);
    this.name = new SecretName(request.vault(), spelling);
  }

  /** Gives a missing node where the answer has no body. */
  JsonNode run() {
    return switch (operation) {
      case LIST -> list(false);
      case LIST_DELETED -> list(true);
      case LIST_VERSIONS -> shapes.page(versions(false), SecretVersion::id, shapes::version);
      case GET -> bundle(exactly());
      case SET -> set();
      case UPDATE -> found(vault.update(stored(), version, body()::over));
      case DELETE -> found(vault.delete(stored()));
      case GET_DELETED -> found(versions(true).reduce((older, newer) -> newer));
      case RECOVER -> found(vault.recover(stored()));
      case PURGE -> purge();
    };
  }

  /** Get Secret as a Key Vault reference does it: a missing secret is a fault of the set-up. */
  JsonNode resolve() {
    Secret secret = vault.require(name, version);
    return bundle(new Secret(secret.version().spelled(spelling), secret.value()));
  }

  private Secret exactly() {
    return vault
        .find(name, version)
        .filter(secret -> version.isEmpty() || secret.version().id().equalsIgnoreCase(version))
        .orElseThrow(this::notFound);
  }

  private JsonNode set() {
    if (!spelling.matches("[0-9a-zA-Z-]{1,127}")) {
      throw VaultRefusal.badParameter("A secret's name is 1 to 127 letters, digits and hyphens.");
    }
    SecretBody body = body();
    return bundle(vault.set(name, spelling, body.value(), body.over(SecretAttributes.USUAL)));
  }

  private JsonNode purge() {
    if (!vault.purge(stored())) {
      throw notFound();
    }
    return MissingNode.getInstance();
  }

  private JsonNode list(boolean deleted) {
    // This vault's own replace the shared ones.
    Map<String, SecretVersion> byName = new HashMap<>();
    for (String owner : List.of("", name.vault())) {
      vault
          .listAfter(new SecretName(owner, shapes.pageStart()), deleted, shapes.pageSize() + 1)
          .forEach(it -> byName.put(it.name().name(), it));
    }
    return shapes.page(byName.values().stream(), it -> it.name().name(), shapes::secret);
  }

  private Stream<SecretVersion> versions(boolean deleted) {
    return vault.versions(stored()).stream().filter(it -> it.isDeleted() == deleted);
  }

  private SecretName stored() {
    return name.candidates().stream()
        .filter(candidate -> !vault.versions(candidate).isEmpty())
        .findFirst()
        .orElse(name);
  }

  private SecretBody body() {
    return new SecretBody(request.body().get());
  }

  private JsonNode bundle(Secret secret) {
    return shapes.version(secret.version()).put("value", secret.value());
  }

  private JsonNode found(Optional<SecretVersion> result) {
    return shapes.version(result.orElseThrow(this::notFound));
  }

  private VaultRefusal notFound() {
    String asked = version.isEmpty() ? spelling : spelling + "/" + version;
    return new VaultRefusal(
        404, Vault.NOT_FOUND, "", "The secret " + asked + " was not found in this key vault.");
  }
}
