package dev.tarn.connectors.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.secret.Redactor;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the keys and tokens in a request or reply, so that they are masked wherever they go. */
public final class Credentials {
  private static final Pattern HEADER =
      Pattern.compile(
          "(?i).*(authorization|cookie|api-?key|subscription-key|functions-key|token|secret)");
  // Long enough not to take an ordinary code=GB for a function key.
  private static final Pattern PARAMETER =
      Pattern.compile(
          "(?i)(?:^|[?&])(?:(?:sig|client_secret|client_assertion|password|access_token|api_?key)=([^&\\s\"]+)"
              + "|code=([^&\\s\"]{20,}))");
  private static final List<String> TOKENS = List.of("access_token", "refresh_token", "id_token");

  private Credentials() {}

  /** Looks for keys in a URL or in the body of a form. */
  public static void maskParameters(String text, Redactor redactor) {
    for (Matcher found = PARAMETER.matcher(text); found.find(); ) {
      redactor.add(Objects.requireNonNullElse(found.group(1), found.group(2)));
    }
  }

  /** The text with those keys hidden. */
  public static String hideParameters(String text) {
    return PARAMETER
        .matcher(text)
        .replaceAll(
            found -> found.group().substring(0, found.group().indexOf('=') + 1) + Redactor.MASK);
  }

  public static void maskHeader(String name, String value, Redactor redactor) {
    if (HEADER.matcher(name).matches()) {
      redactor.add(value.replaceFirst("^(?i:Bearer|Basic) ", ""));
    }
  }

  /** Masks the value that a call would store in Key Vault. */
  public static void maskStoredSecret(HttpCall call, Redactor redactor) {
    if (LocalKeyVault.serves(call.url())) {
      Json.tryParse(call.body()).ifPresent(body -> redactor.add(body.path("value").asText()));
    }
  }

  public static void maskReply(HttpReply reply, JsonNode body, Redactor redactor) {
    reply.headers().values().forEach((name, value) -> maskHeader(name, value, redactor));
    reply.headers().get("Location").ifPresent(location -> maskParameters(location, redactor));
    for (Map.Entry<String, JsonNode> member : body.properties()) {
      String text = member.getValue().asText();
      if (TOKENS.contains(member.getKey())) {
        redactor.add(text);
      } else if (text.startsWith("http")) {
        maskParameters(text, redactor);
      }
    }
    if (LocalKeyVault.serves(reply.call().url())) {
      redactor.add(body.path("value").asText());
    }
  }
}
