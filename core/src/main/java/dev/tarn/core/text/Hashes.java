package dev.tarn.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The digests and signatures that every JDK has. */
public final class Hashes {
  private static final String HMAC = "HmacSHA256";
  // Every storage request is signed, and finding the provider costs more than signing.
  private static final ThreadLocal<Mac> MAC = ThreadLocal.withInitial(Hashes::newMac);

  private Hashes() {}

  public static MessageDigest named(String algorithm) {
    try {
      return MessageDigest.getInstance(algorithm);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has " + algorithm, e);
    }
  }

  public static byte[] hmacSha256(byte[] key, String text) {
    try {
      Mac mac = MAC.get();
      mac.init(new SecretKeySpec(key, HMAC));
      return mac.doFinal(text.getBytes(UTF_8));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Any key suits " + HMAC, e);
    }
  }

  /** Takes the same time wherever the two differ. */
  public static boolean same(String presented, String expected) {
    return MessageDigest.isEqual(presented.getBytes(UTF_8), expected.getBytes(UTF_8));
  }

  private static Mac newMac() {
    try {
      return Mac.getInstance(HMAC);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has " + HMAC, e);
    }
  }
}
