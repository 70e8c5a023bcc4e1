package dev.tarn.bench.growth;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;

/** Made-up data. */
final class Inputs {
  static final int WIDE_ROWS = 200;

  private Inputs() {}

  /** Joins the texts of the numbers from 1 to {@code count}. */
  static String each(int count, String separator, IntFunction<String> text) {
    return IntStream.rangeClosed(1, count).mapToObj(text).collect(Collectors.joining(separator));
  }

  /** The same, with each {@code #} of the pattern replaced by the number. */
  static String each(int count, String separator, String pattern) {
    return each(count, separator, i -> pattern.replace("#", Integer.toString(i)));
  }

  static String csv(int rows) {
    return "id,name,city,total,at\n"
        + each(
            rows,
            "",
            i -> i + ",name " + i + ",city " + i % 50 + "," + i % 997 + ".25," + timeOf(i) + "\n");
  }

  static String wideCsv(int columns) {
    return each(columns, ",", "c#")
        + "\n"
        + (each(columns, ",", "value #") + "\n").repeat(WIDE_ROWS);
  }

  static String documents(int count) {
    return each(
        count,
        "\n",
        "{\"id\":\"#\",\"name\":\"name #\",\"total\":#.25,\"address\":{\"city\":\"c#\"},\"tags\":[#,2]}");
  }

  static Path write(Path file, String text) throws IOException {
    PathUtils.createParentDirectories(file);
    return Files.writeString(file, text);
  }

  /** Files of ten rows, from {@code part1.csv} onward. */
  static Path smallFiles(Path folder, int count) throws IOException {
    String text = csv(10);
    for (int i = 1; i <= count; i++) {
      write(folder.resolve("part" + i + ".csv"), text);
    }
    return folder;
  }

  private static String timeOf(int row) {
    return Instant.ofEpochSecond(1_767_225_600L + row / 10).toString();
  }
}
