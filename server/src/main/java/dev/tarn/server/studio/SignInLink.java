package dev.tarn.server.studio;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.text.Hashes;
import dev.tarn.server.Token;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A code that signs the home's owner in to Studio, once and soon. It is signed with the owner's
 * token, so a command can make one, and the token itself stays out of a browser's history.
 */
public final class SignInLink {
  private static final Duration LIFE = Duration.ofMinutes(5);
  private static final Pattern FORM = Pattern.compile("((\\d{1,18})\\.[\\w-]+)\\.([\\w-]+)");

  private final Token token;
  private final Instant started;
  private final Map<String, Instant> used = new HashMap<>();

  /**
   * Which codes are spent is forgotten at a restart, so those made before {@code started} are void.
   */
  SignInLink(Token token, Instant started) {
    this.token = token;
    this.started = started;
  }

  public static String code(Token token, Instant now) {
    String claim = now.toEpochMilli() + "." + UUID.randomUUID().toString().substring(0, 8);
    return claim + "." + signature(token, claim);
  }

  synchronized boolean redeem(String code, Instant now) {
    Matcher parts = FORM.matcher(code);
    if (!parts.matches() || !Hashes.same(parts.group(3), signature(token, parts.group(1)))) {
      return false;
    }
    Instant made = Instant.ofEpochMilli(Long.parseLong(parts.group(2)));
    used.values().removeIf(time -> time.plus(LIFE).isBefore(now));
    return made.toEpochMilli() >= started.toEpochMilli()
        && made.plus(LIFE).isAfter(now)
        && used.put(code, made) == null;
  }

  private static String signature(Token token, String claim) {
    return Base64.getUrlEncoder()
        .withoutPadding()
        .encodeToString(Hashes.hmacSha256(token.text().getBytes(UTF_8), "studio " + claim));
  }
}
