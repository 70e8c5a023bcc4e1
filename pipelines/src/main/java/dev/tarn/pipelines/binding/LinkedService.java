package dev.tarn.pipelines.binding;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.config.Binding;
import dev.tarn.core.config.BindingRule;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.Suggestions;
import dev.tarn.core.error.TarnException;
import dev.tarn.pipelines.expression.Values;
import dev.tarn.pipelines.factory.Resource;
import dev.tarn.pipelines.settings.Settings;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A linked service as one reference uses it, with its parameters bound. */
public final class LinkedService {
  private final Resource resource;
  private final Settings properties;
  private final Settings settings;
  private final List<BindingRule> rules;
  private final Datasets datasets;

  LinkedService(
      Resource resource, Settings properties, List<BindingRule> rules, Datasets datasets) {
    this.resource = resource;
    this.properties = properties;
    this.settings = properties.objectOrEmpty("typeProperties");
    this.rules = rules;
    this.datasets = datasets;
  }

  public String name() {
    return resource.name();
  }

  public String type() {
    return properties.requiredText("type");
  }

  public Position position() {
    return resource.position();
  }

  /** Its {@code typeProperties}. */
  public Settings settings() {
    return settings;
  }

  /** The first of its rules in {@code tarn.yaml} that matches, or else its local default. */
  public Binding binding() {
    return rules.stream()
        .filter(this::matches)
        .map(BindingRule::binding)
        .findFirst()
        .orElseGet(this::byDefault);
  }

  private Binding byDefault() {
    Binding local = DefaultBindings.of(name(), type(), settings);
    return local instanceof Binding.None ? datasets.ofUnbound(type()) : local;
  }

  /** This service with that rule's binding, whether or not the rule matches. */
  public LinkedService boundBy(BindingRule rule) {
    BindingRule always =
        new BindingRule(Map.of(), Optional.empty(), rule.binding(), rule.position());
    return new LinkedService(resource, properties, List.of(always), datasets);
  }

  /** The share of an Azure Files service, which is a container of its account. */
  public Optional<String> fileShare() {
    return DefaultBindings.fileShare(settings);
  }

  /** A member that may be text, a SecureString or a Key Vault reference. */
  public Optional<String> secretText(String name) {
    return secretText(settings, name);
  }

  public Optional<String> secretText(Settings owner, String name) {
    return datasets.secret(owner, name);
  }

  /**
   * A secret that must be there. Azure keeps those typed into its editor out of the definition, so
   * they come from the vault, as {@code SERVICE-member}.
   */
  public String requiredSecret(String name) {
    return secretText(name).orElseGet(() -> datasets.storedSecret(name() + "-" + name));
  }

  /** A secret that the definition or the vault, as {@code SERVICE-member}, may hold. */
  public Optional<String> optionalSecret(String name) {
    return secretText(name).or(() -> datasets.storedSecretIfAny(name() + "-" + name));
  }

  /** A member that is masked in logs only if it is written as a secret, such as a user's name. */
  public Optional<String> textOrSecret(String name) {
    boolean isSecret =
        settings
            .raw(name)
            .flatMap(it -> it.text("type"))
            .filter(type -> !type.equalsIgnoreCase("Expression"))
            .isPresent();
    return isSecret ? secretText(name) : settings.text(name);
  }

  /** The error for reaching a service that {@code tarn.yaml} does not bind. */
  public TarnException unbound() {
    return TarnException.configuration(
            "The linked service '%s' (%s) is not bound to anything.".formatted(name(), type()))
        .at(position())
        .withRemedy(
            """
            Add to tarn.yaml:
              linkedServices:
                %s: { url: "http://localhost:9000" }   # or { live: true } for the real one"""
                .formatted(YamlText.of(name())));
  }

  private boolean matches(BindingRule rule) {
    return rule.parameters().entrySet().stream().allMatch(wanted -> hasValue(wanted, rule))
        && rule.secret().map(this::namesSecret).orElse(true);
  }

  // While checking, a value that only the run knows may be the wanted one.
  private boolean hasValue(Map.Entry<String, String> wanted, BindingRule rule) {
    for (Map.Entry<String, JsonNode> parameter : settings.scope().linkedService().properties()) {
      if (parameter.getKey().equalsIgnoreCase(wanted.getKey())) {
        JsonNode value = parameter.getValue();
        return Values.holdsUnknown(value) || Values.text(value).equalsIgnoreCase(wanted.getValue());
      }
    }
    throw TarnException.configuration(
            "The linked service '%s' has no parameter '%s'.".formatted(name(), wanted.getKey()))
        .at(rule.position())
        .withRemedy(
            Suggestions.forName(
                wanted.getKey(), resource.properties().members("parameters").keySet()));
  }

  private boolean namesSecret(String wanted) {
    return settings.names().stream()
        .flatMap(name -> SecretFields.keyVaultReference(settings, name).stream())
        .anyMatch(
            it ->
                it.isUnknown("secretName")
                    || it.requiredText("secretName").equalsIgnoreCase(wanted));
  }
}
