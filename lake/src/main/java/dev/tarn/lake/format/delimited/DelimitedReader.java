package dev.tarn.lake.format.delimited;

import dev.tarn.core.error.TarnException;
import dev.tarn.lake.format.BadRow;
import dev.tarn.lake.format.ColumnUnion;
import dev.tarn.lake.format.InputFile;
import dev.tarn.lake.format.text.Excerpt;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads one file as a table. Its first row, header or not, sets the number of columns. */
final class DelimitedReader implements Closeable {
  private final InputFile file;
  private final DelimitedOptions options;
  private final InputStream bytes;
  private final RowSplitter rows;
  private final List<String> firstRow;
  private boolean firstRowIsDue;
  private boolean noticedEmptyRow;
  private @Nullable Consumer<String> strayQuotes;
  private boolean noticedStrayQuote;

  private DelimitedReader(InputFile file, DelimitedOptions options, InputStream bytes)
      throws IOException {
    this.file = file;
    this.options = options;
    this.bytes = bytes;
    rows = split(bytes, file, options, options.dialect());
    boolean found = nextWithContent(rows);
    firstRow = found ? List.copyOf(rows.values()) : List.of();
    firstRowIsDue = found && !options.header();
  }

  static DelimitedReader open(InputFile file, DelimitedOptions options) throws IOException {
    InputStream bytes = file.open();
    try {
      return new DelimitedReader(file, options, bytes);
    } catch (IOException | RuntimeException failure) {
      bytes.close();
      throw failure;
    }
  }

  /** A splitter that has passed the lines to skip. */
  static RowSplitter split(
      InputStream bytes, InputFile file, DelimitedOptions options, Dialect dialect)
      throws IOException {
    RowSplitter rows = new RowSplitter(options.encoding().reader(bytes), file.name(), dialect);
    long skipped = 0;
    while (skipped < options.skipLines() && rows.skipLine()) {
      skipped++;
    }
    return rows;
  }

  static boolean nextWithContent(RowSplitter rows) throws IOException {
    while (rows.next()) {
      if (!isBlank(rows)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isBlank(RowSplitter rows) {
    return rows.values().size() == 1 && rows.values().get(0).isBlank() && rows.text().isBlank();
  }

  /** Fails if the start of the file shows that the settings do not fit it. Call it before rows. */
  void requireFittingSettings() throws IOException {
    if (!firstRow.isEmpty()) {
      new Misreadings(file, options).reject(rows);
    }
  }

  /** A usual delimiter that fits the file better than that of the settings. Call it before rows. */
  Optional<String> likelierDelimiter() throws IOException {
    return firstRow.isEmpty()
        ? Optional.empty()
        : new Misreadings(file, options).likelierDelimiter(rows);
  }

  /** The names of the columns; none if the file is empty. Call it before rows. */
  List<String> names(boolean fillsBlanks) throws IOException {
    if (!options.header()) {
      List<String> names = new ArrayList<>();
      for (int column = 0; column < firstRow.size(); column++) {
        names.add("Prop_" + column);
      }
      return names;
    }
    TarnException fault = rows.fault();
    if (fault == null && !fillsBlanks && firstRow.contains("")) {
      fault =
          TarnException.failed(
                  "The name of column %d is empty in the header: %s."
                      .formatted(firstRow.indexOf("") + 1, Excerpt.of(rows.text())))
              .at(rows.place())
              .withRemedy("Name the column, or turn off firstRowAsHeader and set skipLineCount.")
              .withCode("DelimitedTextColumnNameNotAllowNull");
    }
    if (fault != null) {
      requireFittingSettings();
      throw fault;
    }
    return ColumnUnion.distinct(
        IntStream.range(0, firstRow.size())
            .mapToObj(i -> firstRow.get(i).isEmpty() ? "_c" + i : firstRow.get(i))
            .toList());
  }

  /** Moves to the next good row, handing over the bad ones on the way. */
  boolean next(Consumer<BadRow> badRows) throws IOException {
    while (firstRowIsDue || (firstRow.size() == 1 ? rows.next() : nextWithContent(rows))) {
      firstRowIsDue = false;
      TarnException fault = quotingFault();
      if (fault == null && rows.values().size() > firstRow.size()) {
        fault = tooManyColumns();
      }
      if (fault == null) {
        return true;
      }
      badRows.accept(new BadRow(file.name(), rows.line(), rows.text(), fault));
    }
    return false;
  }

  /** From now on a value with stray quotes is read as it is written, and the first is told of. */
  void keepStrayQuotes(Consumer<String> notices) {
    strayQuotes = notices;
  }

  private @Nullable TarnException quotingFault() {
    TarnException fault = rows.fault();
    if (fault == null || strayQuotes == null) {
      return fault;
    }
    if (!noticedStrayQuote) {
      noticedStrayQuote = true;
      strayQuotes.accept(
          rows.place() + ": " + fault.problem() + " Each such value is read as it is written.");
    }
    return null;
  }

  /**
   * Tells of the file's first row of nothing but delimiters. A spreadsheet saves an empty row so,
   * and every writer a row of nulls, so it cannot be dropped.
   */
  void noticeEmptyRow(Consumer<String> notices) {
    List<String> values = rows.values();
    if (noticedEmptyRow
        || values.size() < 2
        || !values.get(0).isEmpty()
        || !values.stream().allMatch(String::isEmpty)) {
      return;
    }
    noticedEmptyRow = true;
    notices.accept(
        rows.place()
            + ": The row has only delimiters. As in Azure, each such row is read as a row of empty values; delete them if a spreadsheet left them behind.");
  }

  private TarnException tooManyColumns() {
    int expected = firstRow.size();
    return TarnException.failed(
            "The row has more columns than the %d of the %s: column %d is %s, in %s."
                .formatted(
                    expected,
                    options.header() ? "header" : "first row",
                    expected + 1,
                    Excerpt.of(rows.values().get(expected)),
                    Excerpt.of(rows.text())))
        .at(rows.place())
        .withRemedy("Quote values that hold the column delimiter.")
        .withCode("DelimitedTextMoreColumnsThanDefined");
  }

  /** A value of the row. Those missing from the end of a short row are null. */
  @Nullable String value(int column) {
    List<String> values = rows.values();
    if (column >= values.size()) {
      return null;
    }
    String value = values.get(column);
    return options.nullValues().contains(value) ? null : value;
  }

  long line() {
    return rows.line();
  }

  @Override
  public void close() throws IOException {
    bytes.close();
  }
}
