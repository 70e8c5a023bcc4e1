package dev.tarn.server.management;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tarn.connectors.http.Credentials;
import dev.tarn.core.document.Json;
import dev.tarn.core.secret.Redactor;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Hides the secrets that are written in a definition, as Azure does when it is read back. */
public final class SecretMask {
  private static final String SETTING_VALUE =
      "(?:\"(?:[^\"]|\"\")*+\"|'(?:[^']|'')*+'|\\{(?:[^}]|}})*+}|[^;]+)";
  private static final Pattern SECRET_MEMBER =
      Pattern.compile(
          "(?i).*(password|passphrase|secret|pfx|credential|credentials|keyContent|sasUri"
              + "|(account|principal|function|access|api|private|consumer)Key"
              + "|(sas|access|refresh|security|session|api)Token|[-_]key|[-_]token)"
              + "|key|pwd|token|authorization");
  private static final Pattern SECRET_SETTING =
      Pattern.compile(
          "(?i)((?:(?:^|[;?&])\\s*+(?:[\\w .-]*(?:password|pwd|key|secret|token)|sig|SharedAccessSignature)"
              + "|[?&]code)\\s*=\\s*)"
              + SETTING_VALUE);
  // Digits and then settings are a port, as in jdbc:sqlserver://host:1433;user=a@b.
  private static final Pattern URL_PASSWORD =
      Pattern.compile("(://[^/:@\\s]*:)(?!\\d+[;?])[^/\\s]+(?=@)");

  // Other definitions hold SQL and column names, where "key" and "token" mean no secret.
  private static final Pattern SECRET_MEMBER_ANYWHERE =
      Pattern.compile(
          "(?i).*(password|passphrase|secret|authorization|(account|function|access|api|subscription)[-_]?key|(sas|access|refresh|api|auth|bearer)[-_]?token)");
  private static final Pattern SECRET_SETTING_ANYWHERE =
      Pattern.compile(
          "(?i)((?:^|;)\\s*+(?:password|pwd|AccountKey|SharedAccessKey)\\s*=\\s*+)(?!@)"
              + SETTING_VALUE);
  private static final Pattern TEXT_MEMBER =
      Pattern.compile("(\"([\\w-]++)\"\\s*+:\\s*+\")(?!@)(?:[^\"\\\\]|\\\\.)++");
  private static final Pattern HEADERS = Pattern.compile("(?i)(additional|auth|request)?headers");
  // A service may call its key anything, so only headers that are known to be harmless show.
  private static final Pattern PLAIN_HEADER =
      Pattern.compile(
          "(?i)(accept|content|if)(-.*)?|cache-control|prefer|user-agent|x-ms-(version|date|blob-type)");
  private static final Pattern HEADER_LINE =
      Pattern.compile("(?m)^(\\h*+([\\w-]++)\\h*+:\\h*+)(?!@).+");

  private static final JsonNode HIDDEN = TextNode.valueOf(Redactor.MASK);

  private final boolean isConnection;

  /** In a linked service, secrets are often plain text, known only by their names. */
  public SecretMask(boolean isConnection) {
    this.isConnection = isConnection;
  }

  public JsonNode apply(JsonNode value) {
    if (value.isArray()) {
      ArrayNode copy = Json.array();
      value.forEach(item -> copy.add(apply(item)));
      return copy;
    }
    if (value.isObject()) {
      ObjectNode copy = Json.object();
      value.forEachEntry((name, member) -> copy.set(name, member(value, name, member)));
      return copy;
    }
    return value.isTextual() ? TextNode.valueOf(text(value.textValue())) : value;
  }

  private JsonNode member(JsonNode owner, String name, JsonNode member) {
    if (isSecret(owner, name, member)) {
      return HIDDEN;
    }
    JsonNode copy = apply(member);
    if (HEADERS.matcher(name).matches()) {
      return headers(copy);
    }
    // A parameter that is named as a secret has one for its default, and a global one for its
    // value.
    if (copy instanceof ObjectNode parameter && namesSecret(name)) {
      Stream.of("defaultValue", "value")
          .filter(part -> isLiteral(parameter.path(part)))
          .forEach(part -> parameter.set(part, HIDDEN));
    }
    return copy;
  }

  private String text(String text) {
    String shown = hide(URL_PASSWORD, text);
    if (isConnection) {
      return hide(SECRET_SETTING, shown);
    }
    return hide(
        TEXT_MEMBER,
        Credentials.hideParameters(hide(SECRET_SETTING_ANYWHERE, shown)),
        this::namesSecret);
  }

  /**
   * They may be an object, a list of names and values, or lines of text. It changes its argument.
   */
  private static JsonNode headers(JsonNode copy) {
    if (copy.isTextual()) {
      return TextNode.valueOf(hide(HEADER_LINE, copy.textValue(), SecretMask::mayBeKey));
    }
    if (copy instanceof ArrayNode list) {
      for (JsonNode item : list) {
        if (item instanceof ObjectNode header && header.has("value")) {
          header.set("value", header(header.path("name").asText(), header.path("value")));
        }
      }
    } else if (copy instanceof ObjectNode all) {
      boolean isExpression = all.path("type").asText().equals("Expression");
      all.properties()
          .forEach(
              it ->
                  it.setValue(
                      isExpression ? headers(it.getValue()) : header(it.getKey(), it.getValue())));
    }
    return copy;
  }

  private static JsonNode header(String name, JsonNode value) {
    return mayBeKey(name) && (isLiteral(value) || isLiteral(value.path("value"))) ? HIDDEN : value;
  }

  private static boolean mayBeKey(String header) {
    return !PLAIN_HEADER.matcher(header).matches();
  }

  private static String hide(Pattern secret, String text) {
    return secret.matcher(text).replaceAll("$1" + Redactor.MASK);
  }

  /** The pattern's second group is the name. */
  private static String hide(Pattern named, String text, Predicate<String> isSecret) {
    return named
        .matcher(text)
        .replaceAll(found -> isSecret.test(found.group(2)) ? "$1" + Redactor.MASK : "$0");
  }

  private boolean isSecret(JsonNode owner, String name, JsonNode member) {
    if (owner.path("type").asText().equalsIgnoreCase("SecureString")) {
      return name.equalsIgnoreCase("value") || name.equalsIgnoreCase("defaultValue");
    }
    return isLiteral(member) && namesSecret(name);
  }

  private boolean namesSecret(String name) {
    return SECRET_MEMBER_ANYWHERE.matcher(name).matches()
        || (isConnection && SECRET_MEMBER.matcher(name).matches());
  }

  private static boolean isLiteral(JsonNode value) {
    return value.isTextual() && !value.textValue().startsWith("@");
  }
}
