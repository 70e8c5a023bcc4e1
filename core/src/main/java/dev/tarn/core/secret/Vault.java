package dev.tarn.core.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.config.Credential;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import dev.tarn.core.state.StateStore;
import dev.tarn.core.time.Clock;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.UnaryOperator;

/** Stands in for Key Vault: secrets encrypted in the state store, or given in the environment. */
public final class Vault {
  public static final String NOT_FOUND = "SecretNotFound";
  public static final String DISABLED = "SecretDisabled";
  public static final String DELETED = "ObjectIsDeletedButRecoverable";

  /** A stored secret, which may be deleted. */
  public record Entry(SecretVersion newest, int versions) {}

  private interface Work<T> {
    T run(SecretTable table) throws SQLException;
  }

  private static final SecretName SEALED = SecretName.of("unfinished-run");

  private final StateStore state;
  private final Map<String, String> environment;
  private final Clock clock;
  private final VaultKey key;
  private final Redactor redactor = new Redactor();

  public Vault(Home home, StateStore state, Map<String, String> environment, Clock clock) {
    this.state = state;
    this.environment = environment;
    this.clock = clock;
    key = new VaultKey(home, environment);
  }

  /** See {@link VaultKey#print}. */
  public Optional<String> keyPrint() {
    return key.print();
  }

  /** Masks every value that this vault has taken or handed out. */
  public Redactor redactor() {
    return redactor;
  }

  /** Adds a version, and keeps the earlier ones. */
  public Secret set(SecretName name, String value) {
    return set(name, name.name(), value, SecretAttributes.USUAL);
  }

  public Secret set(SecretName name, String spelling, String value, SecretAttributes attributes) {
    redactor.add(value);
    SecretVersion version =
        SecretVersion.fresh(name, spelling, hex(UUID.randomUUID()), clock.now(), attributes);
    return write(
        table -> {
          List<SecretVersion> earlier = table.versions(name);
          if (earlier.isEmpty()) {
            // What is left of a namesake that is past recovery must not come back with this one.
            table.erase(name);
          } else if (earlier.get(0).isDeleted()) {
            throw deletedButRecoverable(name);
          }
          key.createIfAbsent();
          table.insert(version, key.encrypt(name, value));
          return new Secret(version, value);
        });
  }

  /**
   * The given version, or the newest if the version is empty or was not made here: a definition
   * that pins one of Azure's versions still runs. A disabled one is an error.
   */
  public Optional<Secret> find(SecretName name, String version) {
    for (SecretName candidate : name.candidates()) {
      Optional<Secret> found = stored(candidate, version).or(() -> fromEnvironment(candidate));
      if (found.isPresent()) {
        redactor.add(found.get().value());
        return found;
      }
    }
    return Optional.empty();
  }

  /** Like {@link #find}, but a missing secret is an error that says how to set it. */
  public Secret require(SecretName name, String version) {
    return find(name, version).orElseThrow(() -> missing(name));
  }

  /** A credential of {@code tarn.yaml}, which is masked from now on wherever it is shown. */
  public String reveal(Credential credential) {
    String value = credential.resolve(name -> require(SecretName.of(name), "").value());
    redactor().add(value);
    return value;
  }

  /** By vault and name. */
  public List<Entry> list() {
    return state.exists() ? read(SecretTable::entries) : List.of();
  }

  /** The newest versions of one vault's live or deleted secrets whose names follow this one. */
  public List<SecretVersion> listAfter(SecretName after, boolean deleted, int most) {
    return state.exists() ? read(table -> table.newestAfter(after, deleted, most)) : List.of();
  }

  /** The stored versions of exactly this name, oldest first, whether or not it is deleted. */
  public List<SecretVersion> versions(SecretName name) {
    return state.exists() ? read(table -> table.versions(name)) : List.of();
  }

  /** Changes the given version, or the newest if that is empty. */
  public Optional<SecretVersion> update(
      SecretName name, String version, UnaryOperator<SecretAttributes> edit) {
    return write(
        table -> {
          Optional<SecretVersion> found = live(table.versions(name), version);
          if (found.isPresent()) {
            table.update(found.get(), edit.apply(found.get().attributes()));
          }
          return live(table.versions(name), version);
        });
  }

  /** Hides a secret, recoverably. Gives its newest version, if there was one to delete. */
  public Optional<SecretVersion> delete(SecretName name) {
    return setDeleted(name, true);
  }

  public Optional<SecretVersion> recover(SecretName name) {
    return setDeleted(name, false);
  }

  /** Removes a deleted secret for good, and says whether there was one. */
  public boolean purge(SecretName name) {
    return state.exists()
        && write(
            table ->
                table.versions(name).stream().anyMatch(SecretVersion::isDeleted)
                    && table.erase(name) > 0);
  }

  /** Encrypts a value that is to be stored elsewhere. Call it inside a write to the state store. */
  public byte[] seal(String value) {
    key.createIfAbsent();
    return key.encrypt(SEALED, value);
  }

  public String unseal(byte[] sealed) {
    return key.decrypt(SEALED, sealed);
  }

  private Optional<SecretVersion> setDeleted(SecretName name, boolean deleted) {
    if (!state.exists()) {
      return Optional.empty();
    }
    return write(
        table -> {
          table.eraseThosePastRecovery();
          if (table.versions(name).stream().allMatch(it -> it.isDeleted() == deleted)) {
            return Optional.empty();
          }
          table.setDeleted(name, deleted);
          return table.versions(name).stream().reduce((older, newer) -> newer);
        });
  }

  private Optional<Secret> stored(SecretName name, String version) {
    if (!state.exists()) {
      return Optional.empty();
    }
    return read(
        table -> {
          List<SecretVersion> all = table.versions(name);
          Optional<SecretVersion> best = live(all, version).or(() -> live(all, ""));
          if (best.isEmpty()) {
            return Optional.empty();
          }
          if (!best.get().attributes().enabled()) {
            throw TarnException.failed("The secret " + name + " is disabled.")
                .withCode(DISABLED)
                .withRemedy("Enable it through the Key Vault API, or set it again.");
          }
          String value = key.decrypt(name, table.encryptedValue(best.get()));
          return Optional.of(new Secret(best.get(), value));
        });
  }

  private static Optional<SecretVersion> live(List<SecretVersion> versions, String id) {
    return versions.stream()
        .filter(it -> !it.isDeleted() && (id.isEmpty() || it.id().equalsIgnoreCase(id)))
        .reduce((older, newer) -> newer);
  }

  private Optional<Secret> fromEnvironment(SecretName name) {
    String variable = name.environmentVariable();
    String id = hex(UUID.nameUUIDFromBytes(variable.getBytes(UTF_8)));
    SecretVersion version =
        SecretVersion.fresh(name, name.name(), id, clock.now(), SecretAttributes.USUAL);
    // CI systems give a secret that was never defined as an empty variable.
    return Optional.ofNullable(environment.get(variable))
        .filter(value -> !value.isEmpty())
        .map(value -> new Secret(version, value));
  }

  private <T> T read(Work<T> work) {
    return state.read(SecretTable.SCHEMA, open -> work.run(new SecretTable(open, clock.now())));
  }

  private <T> T write(Work<T> work) {
    return state.write(SecretTable.SCHEMA, open -> work.run(new SecretTable(open, clock.now())));
  }

  private static TarnException missing(SecretName name) {
    return TarnException.configuration("The secret " + name + " is not set.")
        .withCode(NOT_FOUND)
        .withRemedy(
            "Run `tarn secret set %s`, or set the environment variable %s."
                .formatted(name.name(), SecretName.of(name.name()).environmentVariable()));
  }

  private static TarnException deletedButRecoverable(SecretName name) {
    return TarnException.failed("The secret " + name + " is deleted, but can still be recovered.")
        .withCode(DELETED)
        .withRemedy("`tarn secret recover` brings it back; `tarn secret delete` frees its name.");
  }

  private static String hex(UUID id) {
    return id.toString().replace("-", "");
  }
}
