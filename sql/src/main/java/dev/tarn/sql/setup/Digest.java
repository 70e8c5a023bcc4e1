package dev.tarn.sql.setup;

import dev.tarn.core.text.Hashes;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.stream.Stream;

/** Short digests of text. Databases store them, so the way they are made cannot change. */
final class Digest {
  private static final int BYTES = 12;

  private Digest() {}

  static String of(Stream<String> texts) {
    MessageDigest digest = Hashes.named("SHA-256");
    texts.forEachOrdered(text -> digest.update((text + '\0').getBytes(StandardCharsets.UTF_8)));
    return Base64.getEncoder().encodeToString(Arrays.copyOf(digest.digest(), BYTES));
  }
}
