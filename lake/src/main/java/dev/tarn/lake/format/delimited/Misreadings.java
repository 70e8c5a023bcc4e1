package dev.tarn.lake.format.delimited;

import dev.tarn.core.error.TarnException;
import dev.tarn.lake.format.InputFile;
import dev.tarn.lake.format.text.Excerpt;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Recognises files that the settings would turn into nonsense, and names the setting to change. A
 * file is sampled only if its first row gives cause.
 */
final class Misreadings {
  private static final int SAMPLED_ROWS = 30;
  private static final int MOST_TITLE_LINES = 10;

  private enum Usual {
    COMMAS(",", "commas"),
    SEMICOLONS(";", "semicolons"),
    TABS("\t", "tabs"),
    PIPES("|", "pipes");

    final String mark;
    final String plural;

    Usual(String mark, String plural) {
      this.mark = mark;
      this.plural = plural;
    }
  }

  /** The width of a row that is badly quoted is 0. */
  private record Shape(int width, long filled) {
    static Shape of(RowSplitter row) {
      return new Shape(
          row.fault() == null ? row.values().size() : 0,
          row.values().stream().filter(value -> !value.isEmpty()).count());
    }
  }

  private final InputFile file;
  private final DelimitedOptions options;
  private final Dialect dialect;

  Misreadings(InputFile file, DelimitedOptions options) {
    this.file = file;
    this.options = options;
    this.dialect = options.dialect();
  }

  Optional<String> likelierDelimiter(RowSplitter firstRow) throws IOException {
    return likelier(firstRow.text(), Shape.of(firstRow)).map(usual -> usual.mark);
  }

  void reject(RowSplitter firstRow) throws IOException {
    try {
      String text = firstRow.text();
      Shape shape = Shape.of(firstRow);
      rejectWideEncoding(text);
      rejectRowDelimiter(text);
      if (dialect.columnDelimiter().isEmpty() || (options.singleColumn() && shape.width() == 1)) {
        return;
      }
      rejectColumnDelimiter(text, shape);
      if (shape.filled() <= 2) {
        rejectTitle(text);
      }
    } catch (TarnException misreading) {
      throw misreading.at(firstRow.place());
    }
  }

  private void rejectWideEncoding(String text) {
    if (text.length() > 1 && text.chars().filter(c -> c == 0).count() * 3 > text.length()) {
      throw TarnException.failed("The text is full of zero bytes, so it looks like UTF-16.")
          .withRemedy("Set encodingName to the file's encoding, such as UTF-16 or UTF-16BE.");
    }
  }

  private void rejectRowDelimiter(String text) throws IOException {
    String named = dialect.rowDelimiter();
    boolean lineEnd = "\r\n".equals(named) || "\n".equals(named);
    if (lineEnd
        && (text.contains("\n") || text.contains("\r"))
        && sample(dialect).size() == 1
        && sample(new Dialect(dialect.columnDelimiter(), null, dialect.quote(), dialect.escape()))
                .size()
            > 1) {
      throw TarnException.failed(
              "The file's lines do not end in the rowDelimiter, so it reads as one row.")
          .withRemedy("Remove rowDelimiter to accept every kind of line end.");
    }
  }

  // Without a header, a delimiter that the data lacks is a common way to read whole lines.
  private Optional<Usual> likelier(String text, Shape first) throws IOException {
    String delimiter = dialect.columnDelimiter();
    boolean checked =
        delimiter.equals(",")
            || (options.header() && delimiter.length() == 1 && ";\t|".contains(delimiter));
    for (Usual other : Usual.values()) {
      boolean candidate = first.width() <= 1 || text.contains(other.mark);
      if (checked && candidate && !other.mark.equals(delimiter) && fitsBetter(other, first)) {
        return Optional.of(other);
      }
    }
    return Optional.empty();
  }

  private void rejectColumnDelimiter(String text, Shape first) throws IOException {
    Usual other = likelier(text, first).orElse(null);
    if (other != null) {
      throw TarnException.failed(
              "The file looks separated by %s, but columnDelimiter is %s: %s."
                  .formatted(other.plural, Excerpt.of(dialect.columnDelimiter()), Excerpt.of(text)))
          .withRemedy(
              "Set columnDelimiter to "
                  + Excerpt.of(other.mark)
                  + ", or give the dataset a schema of one column if each line is one value.");
    }
  }

  private boolean fitsBetter(Usual other, Shape first) throws IOException {
    if (dialect.quote().equals(other.mark) || (first.width() > 1 && isEven(sample(dialect)))) {
      return false;
    }
    List<Shape> rows = sample(dialect.withColumnDelimiter(other.mark));
    List<Shape> table = rows.stream().dropWhile(row -> row.width() == 1).toList();
    boolean underTitle = table.size() < rows.size();
    int leastRows = underTitle ? 3 : options.header() ? 1 : 2;
    int leastWidth = underTitle ? 3 : Math.max(2, first.width());
    return table.size() >= leastRows && table.get(0).width() >= leastWidth && isEven(table);
  }

  private void rejectTitle(String text) throws IOException {
    List<Shape> rows = sample(dialect);
    long mostFilled = 0;
    for (int titles = 1; titles <= MOST_TITLE_LINES && titles + 1 < rows.size(); titles++) {
      mostFilled = Math.max(mostFilled, rows.get(titles - 1).filled());
      Shape top = rows.get(titles);
      Shape first = rows.get(0);
      boolean unreadable =
          first.width() < top.width() || (options.header() && first.filled() < first.width());
      if (unreadable
          && top.filled() == top.width()
          && top.width() >= 2 * Math.max(mostFilled, 1)
          && isEven(rows.subList(titles, rows.size()))) {
        throw TarnException.failed(
                "%s looks like a title above the %s, which has %d columns."
                    .formatted(
                        Excerpt.of(text), options.header() ? "header" : "table", top.width()))
            .withRemedy("Set skipLineCount to " + (options.skipLines() + titles) + ".")
            .withCode(
                first.width() < top.width()
                    ? "DelimitedTextMoreColumnsThanDefined"
                    : "DelimitedTextColumnNameNotAllowNull");
      }
    }
  }

  /** Whether three rows in four are as wide as the first. */
  private static boolean isEven(List<Shape> rows) {
    long alike = rows.stream().filter(row -> row.width() == rows.get(0).width()).count();
    return alike * 4 >= rows.size() * 3L;
  }

  private List<Shape> sample(Dialect tried) throws IOException {
    List<Shape> shapes = new ArrayList<>();
    try (InputStream bytes = file.open()) {
      RowSplitter rows = DelimitedReader.split(bytes, file, options, tried);
      while (shapes.size() < SAMPLED_ROWS && DelimitedReader.nextWithContent(rows)) {
        shapes.add(Shape.of(rows));
      }
      return shapes;
    } catch (TarnException unreadable) {
      // The real read reports it, if it is not just this trial's dialect that is wrong.
      return shapes;
    }
  }
}
