package dev.tarn.lake.format.delimited;

import dev.tarn.lake.format.text.TextEncoding;
import java.util.List;

/**
 * Everything that decides how delimited text is read and written.
 *
 * @param nullValues the texts that are read as null, of which the first is written for it
 * @param skipLines how many lines that are not empty come before the header or the first row
 * @param quoteAllText whether text is quoted even where it need not be
 * @param singleColumn whether the user said that there is one column, so that other delimiters in
 *     it are no sign of a mistake
 */
public record DelimitedOptions(
    Dialect dialect,
    TextEncoding encoding,
    boolean header,
    List<String> nullValues,
    long skipLines,
    boolean quoteAllText,
    boolean singleColumn) {

  public DelimitedOptions {
    nullValues = List.copyOf(nullValues);
    if (nullValues.isEmpty()) {
      throw new IllegalArgumentException("Null needs a text");
    }
  }

  /** Data Factory's defaults for all but the dialect and the header. */
  public static DelimitedOptions of(Dialect dialect, boolean header) {
    return new DelimitedOptions(dialect, TextEncoding.DEFAULT, header, List.of(""), 0, true, false);
  }

  DelimitedOptions withColumnDelimiter(String delimiter) {
    return new DelimitedOptions(
        dialect.withColumnDelimiter(delimiter),
        encoding,
        header,
        nullValues,
        skipLines,
        quoteAllText,
        singleColumn);
  }

  String writtenNull() {
    return nullValues.get(0);
  }
}
