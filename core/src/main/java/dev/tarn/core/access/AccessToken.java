package dev.tarn.core.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.text.Hashes;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.UUID;

/**
 * What is kept of a bearer token. Its text is random, so a quick digest protects it.
 *
 * @param digest the SHA-256 of its text
 */
public record AccessToken(
    String digest, UUID principal, String label, Instant created, Instant expires) {
  private static final int RANDOM_BYTES = 32;
  private static final int ID_DIGITS = 12;

  /** Names it in lists and in the audit log. */
  public String id() {
    return digest.substring(0, ID_DIGITS);
  }

  public static String newText() {
    byte[] random = new byte[RANDOM_BYTES];
    new SecureRandom().nextBytes(random);
    return "tarn_" + Base64.getUrlEncoder().withoutPadding().encodeToString(random);
  }

  public static String digest(String text) {
    return HexFormat.of().formatHex(Hashes.named("SHA-256").digest(text.getBytes(UTF_8)));
  }
}
