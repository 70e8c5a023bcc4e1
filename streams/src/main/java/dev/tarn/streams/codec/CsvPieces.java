package dev.tarn.streams.codec;

import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.format.delimited.Dialect;
import dev.tarn.lake.format.delimited.RowSplitter;
import dev.tarn.lake.format.text.Excerpt;
import dev.tarn.lake.format.text.TextEncoding;
import dev.tarn.streams.value.Fields;
import dev.tarn.streams.value.Shape;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads CSV under a header. Every value is text. */
final class CsvPieces implements Pieces {
  private static final int ROWS = 1024;
  private static final int LOOKAHEAD = 8000;
  private static final int MOST_TITLE_LINES = 10;
  private static final List<String> USUAL_DELIMITERS = List.of(",", ";", "\t", "|");

  private record Header(int width, Shape shape, int[] kept, long line, String text) {}

  private final BufferedReader text;
  private final String name;
  private final String delimiter;
  private final Predicate<String> reads;
  private @Nullable RowSplitter splitter;
  private @Nullable Header header;
  private @Nullable TarnException fault;
  private long rowsUnderOneName;
  private boolean lastWasWider;

  CsvPieces(InputStream content, String name, String delimiter, Predicate<String> reads)
      throws IOException {
    this.text = new BufferedReader(TextEncoding.DEFAULT.reader(content));
    this.name = name;
    this.delimiter = delimiter;
    this.reads = reads;
  }

  @Override
  public @Nullable Piece next() throws IOException {
    if (splitter == null) {
      String mark = delimiter.isEmpty() ? commonestDelimiter() : delimiter;
      splitter = new RowSplitter(text, name, new Dialect(mark, null, "\"", ""));
    }
    List<Consumer<EventSink>> rows = new ArrayList<>();
    try {
      while (fault == null && rows.size() < ROWS && splitter.next()) {
        if (splitter.values().stream().allMatch(String::isBlank)) {
          continue;
        }
        if (header == null) {
          header = header(splitter);
        } else {
          rows.add(row(splitter, header));
        }
      }
    } catch (TarnException e) {
      // The rows before it are handed over first. The splitter's remedy names a dataset's settings.
      fault =
          e.withRemedy("Events in CSV are UTF-8, start with a header, and double inner quotes.");
    }
    if (rows.isEmpty() && fault != null) {
      throw fault;
    }
    return rows.isEmpty()
        ? null
        : sink -> {
          rows.forEach(row -> row.accept(sink));
          return 0;
        };
  }

  @Override
  public void close() throws IOException {
    text.close();
  }

  private String commonestDelimiter() throws IOException {
    text.mark(LOOKAHEAD);
    char[] start = new char[LOOKAHEAD];
    String read = new String(start, 0, Math.max(0, text.read(start)));
    text.reset();
    String first = read.strip().lines().findFirst().orElse("").replaceAll("\"[^\"]*\"", "");
    return USUAL_DELIMITERS.stream()
        .min(Comparator.comparingInt(mark -> first.replace(mark, "").length()))
        .orElseThrow();
  }

  private Header header(RowSplitter row) {
    List<String> names = row.values().stream().map(String::strip).toList();
    if (names.size() == 1 && USUAL_DELIMITERS.stream().anyMatch(names.get(0)::contains)) {
      throw badHeader(row, "has another separator than the input's FieldDelimiter");
    }
    int named = names.size();
    while (names.get(named - 1).isEmpty()) {
      named--;
    }
    if (names.subList(0, named).contains("") || (named == 1 && names.size() > 2)) {
      throw badHeader(row, "has columns with no name, so it may be a title above the header");
    }
    Set<String> seen = new HashSet<>();
    for (String column : names.subList(0, named)) {
      if (!seen.add(column)) {
        throw badHeader(row, "has the column '" + column + "' twice");
      }
    }
    int[] kept = IntStream.range(0, named).filter(i -> reads.test(names.get(i))).toArray();
    Shape shape = new Shape(IntStream.of(kept).mapToObj(names::get).toList());
    return new Header(named, shape, kept, row.line(), row.text());
  }

  private Consumer<EventSink> row(RowSplitter row, Header columns) {
    List<String> values = row.values();
    long line = row.line();
    int width = values.size();
    while (width > columns.width() && values.get(width - 1).isBlank()) {
      width--;
    }
    if (columns.width() == 1 && showsTitle(width > 1 || looksSeparated(row))) {
      throw TarnException.failed(
              Excerpt.of(columns.text()) + " looks like a title above the header.")
          .at(new Position(name, columns.line(), 0));
    }

    TarnException quoting = row.fault();
    if (quoting != null || width != columns.width()) {
      String reason =
          quoting != null
              ? quoting.problem()
              : "The row has %d values, and the header has %d.".formatted(width, columns.width());
      String written = row.text();
      return sink -> sink.bad(line, reason, written);
    }
    @Nullable Object[] kept = new Object[columns.kept().length];
    for (int i = 0; i < kept.length; i++) {
      kept[i] = values.get(columns.kept()[i]);
    }
    return sink -> sink.event(new Fields(columns.shape(), kept), line);
  }

  /**
   * Under a single name, a table starts at once or after more lines of title. One wide row is only
   * bad.
   */
  private boolean showsTitle(boolean wider) {
    long before = rowsUnderOneName++;
    boolean title = wider && (before == 0 || (lastWasWider && before <= MOST_TITLE_LINES));
    lastWasWider = wider;
    return title;
  }

  private boolean looksSeparated(RowSplitter row) {
    return delimiter.isEmpty()
        && !row.text().startsWith("\"")
        && USUAL_DELIMITERS.stream().anyMatch(row.text()::contains);
  }

  private static TarnException badHeader(RowSplitter row, String fault) {
    return TarnException.failed("The header " + Excerpt.of(row.text()) + " " + fault + ".")
        .at(row.place());
  }
}
