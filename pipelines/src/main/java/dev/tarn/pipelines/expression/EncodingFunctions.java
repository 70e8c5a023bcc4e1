package dev.tarn.pipelines.expression;

import static dev.tarn.pipelines.expression.Function.plain;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tarn.core.text.UrlText;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Base64, data URIs, percent-encoding and the parts of a URI. */
final class EncodingFunctions {
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");
  private static final Pattern DATA_URI = Pattern.compile("(?is)data:([^,]*?)(;base64)?,(.*)");

  private EncodingFunctions() {}

  static List<Function> all() {
    Function.Body encode = a -> TextNode.valueOf(escape(Values.text(a.get(0))));
    Function.Body decode = a -> TextNode.valueOf(unescape(a.text(0)));
    Function.Body fromBase64 =
        a -> TextNode.valueOf(new String(Content.fromBase64(a.text(0)), UTF_8));
    return List.of(
        plain("base64", 1, 1, a -> TextNode.valueOf(Content.base64(Content.bytes(a.get(0))))),
        plain("base64ToString", 1, 1, fromBase64),
        plain("decodeBase64", 1, 1, fromBase64),
        plain(
            "base64ToBinary", 1, 1, a -> Content.of(Content.BYTES, Content.fromBase64(a.text(0)))),
        plain("binary", 1, 1, a -> Content.of(Content.BYTES, Content.bytes(a.get(0)))),
        plain("dataUri", 1, 1, EncodingFunctions::toDataUri),
        plain("dataUriToBinary", 1, 1, EncodingFunctions::fromDataUri),
        plain("decodeDataUri", 1, 1, EncodingFunctions::fromDataUri),
        plain("dataUriToString", 1, 1, a -> TextNode.valueOf(Values.text(fromDataUri(a)))),
        plain("uriComponent", 1, 1, encode),
        plain("encodeUriComponent", 1, 1, encode),
        plain("uriComponentToString", 1, 1, decode),
        plain("decodeUriComponent", 1, 1, decode),
        plain(
            "uriComponentToBinary",
            1,
            1,
            a -> Content.of(Content.BYTES, Content.bytes(decode.apply(a)))),
        plain(
            "uriScheme", 1, 1, a -> TextNode.valueOf(uri(a).getScheme().toLowerCase(Locale.ROOT))),
        plain("uriHost", 1, 1, a -> TextNode.valueOf(uri(a).getHost().toLowerCase(Locale.ROOT))),
        plain("uriPort", 1, 1, a -> Values.integer(port(uri(a)))),
        plain("uriPath", 1, 1, a -> TextNode.valueOf(path(uri(a)))),
        plain("uriQuery", 1, 1, a -> TextNode.valueOf(query(uri(a)))),
        plain("uriPathAndQuery", 1, 1, a -> TextNode.valueOf(path(uri(a)) + query(uri(a)))));
  }

  private static String escape(String text) {
    String escaped = UrlText.escape(text).replace("*", "%2A").replace("%7E", "~");
    Values.requireTextLength(escaped.length());
    return escaped;
  }

  // Unlike URLDecoder, this leaves + and a stray % as they are.
  private static String unescape(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(
            run ->
                Matcher.quoteReplacement(
                    new String(HexFormat.of().withPrefix("%").parseHex(run.group()), UTF_8)));
  }

  private static JsonNode toDataUri(Arguments arguments) {
    return TextNode.valueOf(
        "data:text/plain;charset=utf-8;base64," + Content.base64(Content.bytes(arguments.get(0))));
  }

  private static JsonNode fromDataUri(Arguments arguments) {
    Matcher uri = DATA_URI.matcher(arguments.text(0));
    if (!uri.matches()) {
      throw arguments.cannotRead(0, "a data URI");
    }
    String data = unescape(uri.group(3));
    return Content.of(
        uri.group(1).isEmpty() ? "text/plain" : uri.group(1),
        uri.group(2) == null ? data.getBytes(UTF_8) : Content.fromBase64(data));
  }

  private static URI uri(Arguments arguments) {
    try {
      URI uri = new URI(arguments.text(0).replace(" ", "%20"));
      if (uri.getScheme() != null && uri.getHost() != null) {
        return uri;
      }
      throw arguments.cannotRead(0, "an absolute URI");
    } catch (URISyntaxException e) {
      throw arguments.cannotRead(0, "an absolute URI").causedBy(e);
    }
  }

  private static int port(URI uri) {
    Map<String, Integer> usual = Map.of("http", 80, "https", 443, "ftp", 21);
    return uri.getPort() >= 0
        ? uri.getPort()
        : usual.getOrDefault(uri.getScheme().toLowerCase(Locale.ROOT), -1);
  }

  private static String path(URI uri) {
    return uri.getRawPath().isEmpty() ? "/" : uri.getRawPath();
  }

  private static String query(URI uri) {
    return uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery();
  }
}
