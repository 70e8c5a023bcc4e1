package dev.tarn.cli.display;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;

/** Numbers and times as a person likes to read them. */
public final class Figures {
  private static final List<String> SIZE_UNITS = List.of("kB", "MB", "GB", "TB", "PB");

  private Figures() {}

  public static String count(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** For a noun whose plural ends in "s". */
  public static String count(long number, String noun) {
    return count(number) + " " + noun + (number == 1 ? "" : "s");
  }

  public static String duration(Instant start, Instant end) {
    return duration(Duration.between(start, end));
  }

  public static String duration(Duration time) {
    long millis = Math.max(0, time.toMillis());
    if (millis < 1000) {
      return millis + " ms";
    }
    if (time.toMinutes() == 0) {
      return time.toSeconds() + "." + time.toMillisPart() / 100 + " s";
    }
    return time.toHours() == 0
        ? time.toMinutes() + " min " + time.toSecondsPart() + " s"
        : time.toHours() + " h " + time.toMinutesPart() + " min";
  }

  public static String instant(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  public static String size(long bytes) {
    if (bytes < 1000) {
      return bytes + " B";
    }
    double scaled = bytes / 1000.0;
    int unit = 0;
    for (; scaled >= 999.95 && unit < SIZE_UNITS.size() - 1; unit++) {
      scaled /= 1000;
    }
    return String.format(Locale.ROOT, "%.1f %s", scaled, SIZE_UNITS.get(unit));
  }
}
