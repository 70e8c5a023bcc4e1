package dev.tarn.connectors.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.error.TarnException;
import dev.tarn.core.text.UrlText;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** URLs as definitions write them. */
public final class Urls {
  private static final Pattern UNSAFE =
      Pattern.compile("[^\\w\\-.~:/?#@!$&'()*+,;=%\\[\\]]+|%(?!\\p{XDigit}{2})");
  private static final Pattern PARTS = Pattern.compile("(?is)(https?://[^/?#]+)([^#]*).*");

  private Urls() {}

  /** Reads an http or https URL, escaping spaces and the like as .NET does. */
  public static URI parse(String written) {
    Matcher parts = PARTS.matcher(written.strip());
    if (!parts.matches()) {
      throw invalid(written);
    }
    String rest =
        UNSAFE
            .matcher(parts.group(2))
            .replaceAll(unsafe -> UrlText.escape(unsafe.group()))
            .replace("[", "%5B")
            .replace("]", "%5D");
    try {
      URI url = new URI(parts.group(1) + rest);
      if (url.getHost() == null || url.getPort() > 65_535) {
        throw invalid(written);
      }
      return url;
    } catch (URISyntaxException e) {
      throw invalid(written).causedBy(e);
    }
  }

  /** The URL that a Location header means. */
  public static URI resolve(URI base, String location) {
    if (location.startsWith("//")) {
      return parse(base.getScheme() + ":" + location);
    }
    if (location.matches("(?s)[A-Za-z][\\w+.-]*:.*")) {
      return parse(location);
    }
    String path = base.getRawPath().isEmpty() ? "/" : base.getRawPath();
    String folder = location.startsWith("?") ? path : path.substring(0, path.lastIndexOf('/') + 1);
    return parse(origin(base) + (location.startsWith("/") ? "" : folder) + location).normalize();
  }

  public static String host(URI url) {
    return url.getHost().toLowerCase(Locale.ROOT);
  }

  /** The scheme, the host, and the port unless it is the usual one. */
  public static String origin(URI url) {
    String scheme = url.getScheme().toLowerCase(Locale.ROOT);
    boolean usual = url.getPort() < 0 || url.getPort() == (scheme.equals("https") ? 443 : 80);
    return scheme + "://" + host(url) + (usual ? "" : ":" + url.getPort());
  }

  /** The URL for a message: without its user and query, where keys travel. */
  public static String shown(URI url) {
    return origin(url) + url.getRawPath();
  }

  /** A query parameter that has a value. Names ignore case. */
  public static Optional<String> parameter(URI url, String name) {
    return Arrays.stream(Objects.requireNonNullElse(url.getRawQuery(), "").split("&"))
        .map(pair -> pair.split("=", 2))
        .filter(pair -> pair.length == 2 && !pair[1].isEmpty())
        .filter(pair -> URLDecoder.decode(pair[0], UTF_8).equalsIgnoreCase(name))
        .map(pair -> URLDecoder.decode(pair[1], UTF_8))
        .findFirst();
  }

  private static TarnException invalid(String written) {
    String shown = written.split("\\?", 2)[0].replaceFirst("//[^/]*@", "//");
    return TarnException.failed("'" + shown + "' is not an http or https URL.");
  }
}
