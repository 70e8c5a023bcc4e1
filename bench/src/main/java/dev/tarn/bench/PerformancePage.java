package dev.tarn.bench;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of docs/performance.md. People write the method; the figures stand between comments that
 * name their suite, and are written here.
 */
record PerformancePage(String text) {
  private static final String SUMMARY = "summary";
  private static final String MISSED = ": **missed**";
  private static final String FAILED = "**The last run of this suite failed.**";
  private static final Pattern ROW =
      Pattern.compile("^\\| (.+) \\| .* \\| \\S+ \\| at (?:most|least) .*$", Pattern.MULTILINE);

  /** {@code conditions} says how and where the results were taken. */
  PerformancePage withResults(String suite, List<Result> results, String conditions) {
    StringBuilder table = new StringBuilder("| Measure | Figures | Ratio | Target |\n");
    table.append("|---|---|--:|---|\n");
    for (Result result : results) {
      table.append(
          String.format(
              Locale.ROOT,
              "| %s | %s | %.2f | %s%s |\n",
              cell(result.name()),
              cell(result.figures()),
              result.ratio(),
              result.targetText(),
              result.isMet() ? "" : MISSED));
    }
    return with(suite, table + "\n" + conditions).summed();
  }

  /** Old figures would pass for those of code that no longer gives them. */
  PerformancePage withFailure(String suite) {
    return with(suite, FAILED).summed();
  }

  boolean hasPlaceFor(String suite) {
    return place(suite).find();
  }

  private PerformancePage summed() {
    long targets = ROW.matcher(text).results().count();
    List<String> misses =
        ROW.matcher(text)
            .results()
            .filter(row -> row.group().contains(MISSED))
            .map(row -> "\n- " + row.group(1))
            .toList();
    return with(
        SUMMARY,
        "%d of %d targets are met.".formatted(targets - misses.size(), targets)
            + (text.contains(FAILED) ? " Those of a suite that failed are not counted." : "")
            + (misses.isEmpty() ? "" : " These are missed:\n" + String.join("", misses)));
  }

  private PerformancePage with(String name, String content) {
    Matcher place = place(name);
    if (!place.find()) {
      throw new IllegalArgumentException("docs/performance.md has no place for " + name + ".");
    }
    return new PerformancePage(
        text.substring(0, place.start(1)) + content + "\n" + text.substring(place.end(1)));
  }

  private Matcher place(String name) {
    return Pattern.compile("<!-- figures: " + name + " -->\n(.*?)<!-- end -->", Pattern.DOTALL)
        .matcher(text);
  }

  private static String cell(String text) {
    return text.strip().replace("|", "\\|").replaceAll("\\s*\n\\s*", "; ");
  }
}
