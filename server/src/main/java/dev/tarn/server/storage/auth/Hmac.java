package dev.tarn.server.storage.auth;

import dev.tarn.core.text.Hashes;
import java.util.Base64;
import java.util.List;

/** HMAC-SHA256, with keys and signatures in Base64. */
final class Hmac {
  private Hmac() {}

  static String sign(String key, String text) {
    return Base64.getEncoder()
        .encodeToString(Hashes.hmacSha256(Base64.getDecoder().decode(key), text));
  }

  static boolean isSignedByAny(List<String> keys, String text, String signature) {
    return keys.stream().anyMatch(key -> Hashes.same(signature, sign(key, text)));
  }
}
