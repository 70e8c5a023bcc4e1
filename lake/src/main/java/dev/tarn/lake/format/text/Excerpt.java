package dev.tarn.lake.format.text;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Shows a piece of a file in a message: quoted, short and on one line. */
public final class Excerpt {
  private static final int LONGEST = 80;
  private static final Pattern UNSEEN = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zs}&&[^ ]]");

  private Excerpt() {}

  private static String spelled(MatchResult unseen) {
    return "<U+%04X>".formatted(unseen.group().codePointAt(0));
  }

  public static String of(String text) {
    String shown = text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text;
    String escaped = shown.replace("\t", "\\t").replace("\r", "\\r").replace("\n", "\\n");
    return "'" + UNSEEN.matcher(escaped).replaceAll(Excerpt::spelled) + "'";
  }
}
