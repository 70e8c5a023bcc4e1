package dev.tarn.backup;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.text.Hashes;
import java.security.MessageDigest;
import java.util.HexFormat;

/**
 * An archive is a tar file with these entries, in this order. The manifest has a line of JSON for
 * each one before it, and the seal is the manifest's checksum.
 */
final class Layout {
  static final String HEADER = "tarn-backup.json";
  static final String HOME = "home/";
  static final String MANIFEST = "manifest.jsonl";
  static final String SEAL = "manifest.sha256";
  static final int BUFFER = 1 << 18;

  private Layout() {}

  static MessageDigest newSum() {
    return Hashes.named("SHA-256");
  }

  static String text(MessageDigest sum) {
    return HexFormat.of().formatHex(sum.digest());
  }

  /** A line of the manifest, but for its time. */
  static ObjectNode line(String entry, long size, String sum) {
    return Json.object().put("path", entry).put("size", size).put("sha256", sum);
  }
}
