package dev.tarn.core.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.crypto.tink.AccessesPartialKey;
import com.google.crypto.tink.Aead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.RegistryConfiguration;
import com.google.crypto.tink.aead.AeadConfig;
import com.google.crypto.tink.aead.AesGcmKey;
import com.google.crypto.tink.aead.AesGcmParameters;
import com.google.crypto.tink.util.SecretBytes;
import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The AES-256-GCM key that secrets are stored under. It never enters the state store. */
public final class VaultKey {
  public static final String VARIABLE = "TARN_VAULT_KEY";
  public static final String FILE = "vault.key";
  private static final int KEY_BYTES = 32;

  private final Path file;
  private final Optional<String> fromEnvironment;
  private final Lazy<Aead> cipher = new Lazy<>(this::load);

  public VaultKey(Home home, Map<String, String> environment) {
    file = home.root().resolve(FILE);
    fromEnvironment = Optional.ofNullable(environment.get(VARIABLE)).filter(key -> !key.isBlank());
  }

  /**
   * Call this inside a write to the state store, which keeps two processes from making one each.
   */
  void createIfAbsent() {
    if (fromEnvironment.isPresent() || Files.exists(file)) {
      return;
    }
    byte[] key = new byte[KEY_BYTES];
    new SecureRandom().nextBytes(key);
    try {
      // The JDK makes temporary files readable by their owner alone.
      Path staged = Files.createTempFile(file.getParent(), "vault", ".tmp");
      Files.writeString(
          staged,
          Base64.getEncoder().encodeToString(key) + "\n",
          StandardOpenOption.WRITE,
          StandardOpenOption.SYNC);
      Files.move(staged, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw TarnException.io("write the vault's key to " + file, e);
    }
  }

  /** Tells this key from others without giving it away. Empty if there is none yet. */
  public Optional<String> print() {
    return fromEnvironment
        .or(() -> Files.exists(file) ? Optional.of(readFile()) : Optional.empty())
        .map(VaultKey::printOf);
  }

  public static String printOf(String key) {
    return UUID.nameUUIDFromBytes(("key print " + key.strip()).getBytes(UTF_8)).toString();
  }

  byte[] encrypt(SecretName name, String value) {
    try {
      return cipher.get().encrypt(value.getBytes(UTF_8), binding(name));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("AES-GCM failed to encrypt.", e);
    }
  }

  String decrypt(SecretName name, byte[] stored) {
    try {
      return new String(cipher.get().decrypt(stored, binding(name)), UTF_8);
    } catch (GeneralSecurityException e) {
      throw TarnException.configuration(
              "The key in "
                  + origin()
                  + " is not the one that secret "
                  + name
                  + " was stored with.")
          .withRemedy("Supply that key, or delete the secret and set it again.")
          .causedBy(e);
    }
  }

  // Ties a stored value to its name, so that it cannot be moved under another.
  private static byte[] binding(SecretName name) {
    return (name.vault() + "/" + name.name()).getBytes(UTF_8);
  }

  private Aead load() {
    try {
      byte[] bytes = Base64.getDecoder().decode(fromEnvironment.orElseGet(this::readFile).strip());
      AeadConfig.register();
      return KeysetHandle.newBuilder()
          .addEntry(KeysetHandle.importKey(aesKey(bytes)).withRandomId().makePrimary())
          .build()
          .getPrimitive(RegistryConfiguration.get(), Aead.class);
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw TarnException.configuration(origin() + " does not hold 32 bytes in Base64.")
          .withRemedy("`openssl rand -base64 32` makes such a key.")
          .causedBy(e);
    }
  }

  @AccessesPartialKey
  private static AesGcmKey aesKey(byte[] bytes) throws GeneralSecurityException {
    return AesGcmKey.builder()
        .setParameters(
            AesGcmParameters.builder()
                .setKeySizeBytes(KEY_BYTES)
                .setIvSizeBytes(12)
                .setTagSizeBytes(16)
                .setVariant(AesGcmParameters.Variant.NO_PREFIX)
                .build())
        .setKeyBytes(SecretBytes.copyFrom(bytes, InsecureSecretKeyAccess.get()))
        .build();
  }

  private String readFile() {
    try {
      return Files.readString(file);
    } catch (IOException e) {
      throw TarnException.configuration(
              TarnException.io("read the vault's key from " + file, e).problem())
          .withRemedy("Restore the file or set " + VARIABLE + ", or set each secret again.")
          .causedBy(e);
    }
  }

  private String origin() {
    return fromEnvironment.isPresent() ? VARIABLE : file.toString();
  }
}
