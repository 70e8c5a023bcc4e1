package dev.tarn.server.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.lake.blob.StorageException;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The escapes of URLs. Bytes that are not UTF-8 are refused, or two names could become one. */
public final class PercentCoding {
  private PercentCoding() {}

  /** Decodes a path, in which a plus is itself. */
  public static String decode(String raw) {
    if (raw.indexOf('%') < 0) {
      return raw;
    }
    try {
      String asBytes = new String(raw.replace("+", "%2B").getBytes(UTF_8), ISO_8859_1);
      byte[] bytes = URLDecoder.decode(asBytes, ISO_8859_1).getBytes(ISO_8859_1);
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
    } catch (IllegalArgumentException | CharacterCodingException e) {
      throw new StorageException(400, "InvalidUri", "The URL has an escape that is not UTF-8.");
    }
  }

  /** Decodes a name or value of a query, in which a plus is a space. */
  public static String decodeField(String raw) {
    return decode(raw.replace('+', ' '));
  }

  static Map<String, List<String>> parameters(String rawQuery) {
    Map<String, List<String>> parameters = new TreeMap<>();
    for (String pair : rawQuery.split("&", -1)) {
      if (!pair.isEmpty()) {
        String[] parts = pair.split("=", 2);
        parameters
            .computeIfAbsent(decodeField(parts[0]).toLowerCase(Locale.ROOT), k -> new ArrayList<>())
            .add(parts.length > 1 ? decodeField(parts[1]) : "");
      }
    }
    return parameters;
  }
}
