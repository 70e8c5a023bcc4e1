package dev.tarn.streams.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.text.Hashes;
import dev.tarn.core.text.UrlText;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The shared access key of a server's hubs. */
public record HubKey(String text) {
  public static final String POLICY = "RootManageSharedAccessKey";
  public static final String SCHEME = "SharedAccessSignature ";

  /** It changes with the owner's token, and tells nothing of it. */
  public static HubKey derivedFrom(String ownerToken) {
    return new HubKey(sign(ownerToken, "event hubs"));
  }

  public String connectionString(String authority) {
    return "Endpoint=sb://%s/;SharedAccessKeyName=%s;SharedAccessKey=%s"
        .formatted(authority, POLICY, text);
  }

  public boolean isIn(ConnectionString presented) {
    return presented.part("SharedAccessKeyName").equalsIgnoreCase(POLICY)
        && Hashes.same(presented.part("SharedAccessKey"), text);
  }

  /**
   * Why a SAS token does not open a path, if it does not. The host in the token is not compared,
   * since a server has many names and only it has this key.
   */
  public Optional<String> refusal(String token, String path, Instant now) {
    Map<String, String> parts = new HashMap<>();
    for (String part : token.substring(SCHEME.length()).strip().split("&")) {
      String[] pair = part.split("=", 2);
      parts.put(pair[0], pair.length == 2 ? pair[1] : "");
    }
    String resource = parts.getOrDefault("sr", "");
    String expiry = parts.getOrDefault("se", "");
    try {
      if (!expiry.matches("\\d{1,18}") || resource.isEmpty()) {
        return Optional.of("MalformedToken: the token needs sr, sig, se and skn.");
      }
      if (!POLICY.equalsIgnoreCase(parts.get("skn"))
          || !Hashes.same(
              UrlText.unescape(parts.getOrDefault("sig", "")),
              sign(text, resource + "\n" + expiry))) {
        return Optional.of("InvalidSignature: the token is not signed with " + POLICY + ".");
      }
      if (Long.parseLong(expiry) <= now.getEpochSecond()) {
        return Optional.of("ExpiredToken: the token has expired.");
      }
      String scope =
          UrlText.unescape(resource).replaceFirst("^(\\w+://)?[^/]*", "").split("\\?", 2)[0];
      return folder(path).startsWith(folder(scope))
          ? Optional.empty()
          : Optional.of("InvalidAudience: the token is for another resource.");
    } catch (IllegalArgumentException e) {
      return Optional.of("MalformedToken: the token has a faulty escape.");
    }
  }

  private static String folder(String path) {
    return path.toLowerCase(Locale.ROOT) + (path.endsWith("/") ? "" : "/");
  }

  private static String sign(String key, String text) {
    return Base64.getEncoder().encodeToString(Hashes.hmacSha256(key.getBytes(UTF_8), text));
  }

  @Override
  public String toString() {
    return "a key";
  }
}
