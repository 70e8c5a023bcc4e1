package dev.tarn.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.net.URLEncoder;

/** Text as a part of a URL. Unlike in a form, a space is %20 and a plus is itself. */
public final class UrlText {
  private UrlText() {}

  public static String escape(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /** Throws {@link IllegalArgumentException} at a faulty escape. */
  public static String unescape(String escaped) {
    return URLDecoder.decode(escaped.replace("+", "%2B"), UTF_8);
  }
}
