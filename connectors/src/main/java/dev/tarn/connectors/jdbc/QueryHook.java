package dev.tarn.connectors.jdbc;

import dev.tarn.core.error.TarnException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A place in a user's query that each partition fills, such as {@code ?AdfTabularPartitionName}.
 */
final class QueryHook {
  private static final Pattern PLAIN_NAME =
      Pattern.compile("[\\p{L}\\p{N}_]+(\\.[\\p{L}\\p{N}_]+)*");

  private final Pattern hook;
  private final Pattern token;

  QueryHook(String name) {
    hook = Pattern.compile("(?i)\\?" + name);
    token =
        Pattern.compile(
            "(?s)--[^\\n]*+|/\\*.*?\\*/|('[^']*+'|\"[^\"]*+\"|`[^`]*+`|\\[\\w*+%1$s\\w*+])|(%1$s)"
                .formatted(hook));
  }

  boolean isIn(String query) {
    return hook.matcher(query).find();
  }

  /** For SQL that Tarn wrote. */
  String fill(String query, String sql) {
    return hook.matcher(query).replaceAll(Matcher.quoteReplacement(sql));
  }

  /** A plain name stays bare, so that the database folds its case as it does for Azure. */
  String fillWithName(String query, String name, Dialect dialect) {
    String bare = PLAIN_NAME.matcher(name).matches() ? name : dialect.quote(RemoteName.parse(name));
    return token
        .matcher(query)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found.group(2) != null
                        ? bare
                        : found.group(1) != null && isIn(found.group())
                            ? inQuotes(found.group(), name)
                            : found.group()));
  }

  private String inQuotes(String quoted, String name) {
    // Whether it escapes a quote depends on the server's settings.
    if (name.contains("\\")) {
      throw TarnException.failed(
              "The partition setting '%s' has a backslash, so it cannot go into %s."
                  .formatted(name, quoted))
          .withRemedy("Take the quotes off the hook.");
    }
    String closer = quoted.substring(quoted.length() - 1);
    return fill(quoted, name.replace(closer, closer + closer));
  }
}
