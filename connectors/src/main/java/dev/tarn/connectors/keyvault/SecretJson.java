package dev.tarn.connectors.keyvault;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.connectors.http.Urls;
import dev.tarn.core.document.Json;
import dev.tarn.core.secret.SecretAttributes;
import dev.tarn.core.secret.SecretVersion;
import dev.tarn.core.text.UrlText;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Secrets in the shapes that Key Vault answers a request with. */
record SecretJson(VaultRequest request) {
  private static final int LARGEST_PAGE = 25;

  ObjectNode version(SecretVersion version) {
    return describe(version, "/" + version.id());
  }

  /** The secret as a whole, by its newest version. */
  ObjectNode secret(SecretVersion newest) {
    return describe(newest, "");
  }

  /** A page starts after a key, so changes between pages neither skip nor repeat an item. */
  JsonNode page(
      Stream<SecretVersion> all,
      Function<SecretVersion, String> key,
      Function<SecretVersion, JsonNode> shape) {
    int size = pageSize();
    String after = pageStart();
    List<SecretVersion> rest =
        all.filter(item -> key.apply(item).compareTo(after) > 0)
            .sorted(Comparator.comparing(key))
            .toList();
    ObjectNode page = Json.object();
    ArrayNode items = page.putArray("value");
    rest.stream().limit(size).map(shape).forEach(items::add);
    return page.put(
        "nextLink", rest.size() > size ? link(key.apply(rest.get(size - 1)), size) : null);
  }

  /** The key that the page asked for follows. */
  String pageStart() {
    return request.query("$skiptoken").orElse("");
  }

  int pageSize() {
    String asked = request.query("maxresults").orElse(Integer.toString(LARGEST_PAGE));
    if (!asked.matches("[1-9]\\d?") || Integer.parseInt(asked) > LARGEST_PAGE) {
      throw VaultRefusal.badParameter("'maxresults' must be from 1 to 25.");
    }
    return Integer.parseInt(asked);
  }

  private String link(String after, int size) {
    return "%s%s?api-version=%s&$skiptoken=%s&maxresults=%s"
        .formatted(
            Urls.origin(request.url()),
            request.url().getRawPath(),
            UrlText.escape(request.query("api-version").orElseThrow()),
            UrlText.escape(after),
            size);
  }

  private ObjectNode describe(SecretVersion version, String idSuffix) {
    String origin = Urls.origin(request.url());
    String name = UrlText.escape(version.spelling());
    ObjectNode json = Json.object().put("id", origin + "/secrets/" + name + idSuffix);
    version.attributes().contentType().ifPresent(type -> json.put("contentType", type));
    json.set("attributes", attributes(version));
    version.attributes().tags().forEach(json.putObject("tags")::put);
    version
        .deleted()
        .ifPresent(
            at ->
                json.put("recoveryId", origin + "/deletedsecrets/" + name)
                    .put("deletedDate", at.getEpochSecond())
                    .put(
                        "scheduledPurgeDate", at.plus(SecretVersion.RECOVERABLE).getEpochSecond()));
    return json;
  }

  private static JsonNode attributes(SecretVersion version) {
    SecretAttributes attributes = version.attributes();
    ObjectNode json = Json.object().put("enabled", attributes.enabled());
    attributes.notBefore().ifPresent(at -> json.put("nbf", at.getEpochSecond()));
    attributes.expires().ifPresent(at -> json.put("exp", at.getEpochSecond()));
    return json.put("created", version.created().getEpochSecond())
        .put("updated", version.updated().getEpochSecond())
        .put("recoveryLevel", "Recoverable+Purgeable")
        .put("recoverableDays", SecretVersion.RECOVERABLE.toDays());
  }
}
