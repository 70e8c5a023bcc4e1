package dev.tarn.pipelines.binding;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.config.Binding;
import dev.tarn.core.config.Config;
import dev.tarn.core.document.Json;
import dev.tarn.core.document.Node;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.secret.SecretName;
import dev.tarn.core.secret.Vault;
import dev.tarn.pipelines.expression.Scope;
import dev.tarn.pipelines.factory.Factory;
import dev.tarn.pipelines.factory.Resource;
import dev.tarn.pipelines.factory.ResourceKind;
import dev.tarn.pipelines.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Follows references to datasets, linked services and secrets. */
public final class Datasets {
  private final Factory factory;
  private final Config config;
  private final Vault vault;
  private final Optional<Function<String, Binding>> assumed;

  public Datasets(Factory factory, Config config, Vault vault) {
    this(factory, config, vault, Optional.empty());
  }

  private Datasets(
      Factory factory, Config config, Vault vault, Optional<Function<String, Binding>> assumed) {
    this.assumed = assumed;
    this.factory = factory;
    this.config = config;
    this.vault = vault;
  }

  /**
   * For a check alone: every secret is there, and a service with no binding has the one that {@code
   * byType} gives.
   */
  public Datasets assuming(Function<String, Binding> byType) {
    return new Datasets(factory, config, vault, Optional.of(byType));
  }

  Binding ofUnbound(String type) {
    return assumed.map(byType -> byType.apply(type)).orElseGet(Binding.None::new);
  }

  /** False while checking a reference whose name is computed during the run. */
  public boolean isKnown(Settings reference) {
    reference.accept("type", "parameters");
    return !reference.isUnknown("referenceName");
  }

  public Dataset resolve(Settings reference) {
    Resource dataset = target(ResourceKind.DATASET, reference);
    JsonNode parameters = ReferenceParameters.bind(dataset, reference);
    return new Dataset(
        dataset.name(),
        dataset.position(),
        Settings.of(dataset.properties(), reference.scope().withDataset(parameters)),
        Optional.ofNullable(config.datasets().get(dataset.name())),
        this);
  }

  /** A dataset that is written out where it is used. {@code properties} hold no expressions. */
  public Dataset inline(String name, Settings properties) {
    return new Dataset(
        name,
        properties.position(),
        properties,
        Optional.ofNullable(config.datasets().get(name)),
        this);
  }

  public LinkedService linkedService(Settings reference) {
    Resource service = target(ResourceKind.LINKED_SERVICE, reference);
    JsonNode parameters = ReferenceParameters.bind(service, reference);
    return new LinkedService(
        service,
        Settings.of(service.properties(), reference.scope().withLinkedService(parameters)),
        config.linkedServices().getOrDefault(service.name(), List.of()),
        this);
  }

  /** The linked services that can be bound with no caller's values, and have no fault. */
  public List<LinkedService> plainLinkedServices() {
    List<LinkedService> services = new ArrayList<>();
    for (Resource resource : factory.resources(ResourceKind.LINKED_SERVICE)) {
      try {
        Node reference =
            Node.of(Json.object().put("referenceName", resource.name()), resource.position());
        LinkedService service = linkedService(Settings.of(reference, new Scope() {}));
        Binding unused = service.binding();
        services.add(service);
      } catch (TarnException ignored) {
        // It needs a caller's values, or has a fault that a check reports.
      }
    }
    return services;
  }

  /** A member that may be text, a SecureString or a Key Vault reference. It is masked in logs. */
  public Optional<String> secret(Settings owner, String name) {
    Optional<String> value =
        SecretFields.keyVaultReference(owner, name)
            .map(this::fromKeyVault)
            .orElseGet(() -> SecretFields.written(owner, name));
    value.filter(text -> !text.equals(Settings.PLACEHOLDER)).ifPresent(vault.redactor()::add);
    return value;
  }

  String storedSecret(String name) {
    return assumed.isPresent()
        ? Settings.PLACEHOLDER
        : vault.require(SecretName.of(name), "").value();
  }

  Optional<String> storedSecretIfAny(String name) {
    return vault.find(SecretName.of(name), "").map(found -> storedSecret(name));
  }

  private Optional<String> fromKeyVault(Settings reference) {
    String name = reference.requiredText("secretName");
    String version = reference.text("secretVersion").orElse("");
    Settings store = reference.requiredObject("store");
    String vaultName = isKnown(store) ? keyVaultName(linkedService(store)) : "";
    if (assumed.isPresent() || reference.isUnknown("secretName")) {
      return Optional.of(Settings.PLACEHOLDER);
    }
    return Optional.of(vault.require(new SecretName(vaultName, name), version).value());
  }

  private static String keyVaultName(LinkedService keyVault) {
    return keyVault.settings().text("baseUrl").flatMap(DefaultBindings::accountOfUrl).orElse("");
  }

  private Resource target(ResourceKind kind, Settings reference) {
    reference.accept("type");
    String name = reference.requiredText("referenceName");
    return factory.require(kind, name, reference.position("referenceName"));
  }
}
