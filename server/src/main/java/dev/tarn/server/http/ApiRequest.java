package dev.tarn.server.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.connectors.http.Headers;
import dev.tarn.connectors.http.Urls;
import dev.tarn.core.access.Actor;
import dev.tarn.core.access.SignIn;
import dev.tarn.core.document.Json;
import dev.tarn.core.text.UrlText;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A request, whether it came over the network or from a pipeline's activity.
 *
 * @param client the address that it came from; empty for a pipeline's
 * @param signIn present once the caller is known
 */
public record ApiRequest(
    String method,
    URI url,
    Headers headers,
    InputStream body,
    String client,
    Optional<SignIn> signIn) {
  /** Azure Resource Manager's limit. */
  public static final int LARGEST_JSON = 4 * 1024 * 1024;

  // Bodies are often typed by hand in a Web activity, and Azure's reader forgives these slips.
  private static final JsonFactory LENIENT =
      JsonFactory.builder()
          .enable(
              JsonReadFeature.ALLOW_TRAILING_COMMA,
              JsonReadFeature.ALLOW_SINGLE_QUOTES,
              JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES,
              JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .build();

  public ApiRequest(String method, URI url, Headers headers, InputStream body, String client) {
    this(method, url, headers, body, client, Optional.empty());
  }

  public ApiRequest by(SignIn caller) {
    return new ApiRequest(method, url, headers, body, client, Optional.of(caller));
  }

  /** Who asks. A pipeline asks as the home's owner. An open request has no caller. */
  public Actor caller() {
    return signIn.orElseThrow().actor();
  }

  /** The path's parts, decoded. */
  public List<String> segments() {
    return segments(url.getRawPath());
  }

  public static List<String> segments(String rawPath) {
    return Arrays.stream(rawPath.split("/"))
        .filter(segment -> !segment.isEmpty())
        .map(UrlText::unescape)
        .toList();
  }

  /** A query parameter that has a value. Names ignore case. */
  public Optional<String> query(String name) {
    return Urls.parameter(url, name);
  }

  public boolean flag(String name) {
    String text = query(name).orElse("false");
    if (!text.matches("(?i)true|false")) {
      throw ApiException.badRequest("'" + name + "' must be true or false, not '" + text + "'.");
    }
    return Boolean.parseBoolean(text);
  }

  public Optional<String> bearerToken() {
    return headers
        .get("Authorization")
        .filter(value -> value.matches("(?i)Bearer +\\S+"))
        .map(value -> value.substring("Bearer".length()).strip());
  }

  /** Reads the body's first value. An empty body is JSON's null. */
  public JsonNode json() {
    return json(LARGEST_JSON);
  }

  public JsonNode json(int mostBytes) {
    try {
      byte[] bytes = body.readNBytes(mostBytes + 1);
      if (bytes.length > mostBytes) {
        throw new ApiException(
            413,
            "RequestEntityTooLarge",
            "A body can be at most " + (mostBytes >> 20) + " MiB long.");
      }
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      try (JsonParser parser = LENIENT.createParser(text.isBlank() ? "null" : text)) {
        return Json.read(parser);
      }
    } catch (JsonProcessingException e) {
      throw new ApiException(
          400, "InvalidRequestContent", "The body is not JSON: " + e.getOriginalMessage());
    } catch (IOException e) {
      throw new ApiException(400, "InvalidRequestContent", "The body is cut short or not UTF-8.");
    }
  }
}
