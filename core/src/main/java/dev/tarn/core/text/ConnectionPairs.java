package dev.tarn.core.text;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The settings of a connection string. Case, blanks and underscores in a name do not count. */
public final class ConnectionPairs {
  private static final Pattern PAIR =
      Pattern.compile("([^=;]++)=\\s*(?:\"((?:[^\"]|\"\")*+)\"|'((?:[^']|'')*+)'|([^;]*))|[^=;]++");

  private final Map<String, String> values = new HashMap<>();

  public ConnectionPairs(String text) {
    for (Matcher pair = PAIR.matcher(text); pair.find(); ) {
      if (pair.group(1) != null) {
        values.put(key(pair.group(1)), value(pair));
      }
    }
  }

  /** The first of these that it gives a value. */
  public Optional<String> get(String... names) {
    return Stream.of(names)
        .map(name -> values.getOrDefault(key(name), ""))
        .filter(value -> !value.isEmpty())
        .findFirst();
  }

  private static String value(Matcher pair) {
    if (pair.group(2) != null) {
      return pair.group(2).replace("\"\"", "\"");
    }
    return pair.group(3) != null ? pair.group(3).replace("''", "'") : pair.group(4).strip();
  }

  private static String key(String name) {
    return name.replaceAll("[\\s_]", "").toLowerCase(Locale.ROOT);
  }
}
