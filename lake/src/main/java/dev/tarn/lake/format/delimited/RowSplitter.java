package dev.tarn.lake.format.delimited;

import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.format.text.Excerpt;
import dev.tarn.lake.format.text.UndecodableText;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Splits text into rows of values. This class is the definition of delimited text.
 *
 * <p>A row is always whole in the buffer: one that runs past its end is split again after a refill.
 */
public final class RowSplitter {
  static final int LONGEST_ROW = 32 << 20;
  static final int MOST_COLUMNS = 20_000;

  private final Reader source;
  private final String file;
  private final String columnDelimiter;
  private final @Nullable String rowDelimiter;
  private final int quote;
  private final int escape;
  private final int bareEscape;
  private final int generalEscape;
  private final int columnStart;
  private final int rowEndStart;

  private char[] buffer = new char[8192];
  private int position;
  private int limit;
  private boolean drained;
  private boolean starved;

  private final List<String> values = new ArrayList<>();
  private final List<Integer> quotedEmpty = new ArrayList<>();
  private final StringBuilder unescaped = new StringBuilder();
  private int rowStart;
  private int rowEnd;
  private long rowLine;
  private long line = 1;
  private long number;
  private @Nullable TarnException fault;

  public RowSplitter(Reader source, String file, Dialect dialect) {
    this(source, file, dialect, Dialect.NONE);
  }

  /** {@code generalEscape} is dropped, in quotes or out, and makes text of what follows it. */
  RowSplitter(Reader source, String file, Dialect dialect, int generalEscape) {
    this.generalEscape = generalEscape;
    this.source = source;
    this.file = file;
    columnDelimiter = dialect.columnDelimiter();
    rowDelimiter = dialect.rowDelimiter();
    // With no row delimiter the file is one value, taken as it stands.
    boolean verbatim = "".equals(rowDelimiter);
    quote = verbatim ? Dialect.NONE : Dialect.firstOf(dialect.quote());
    escape = verbatim ? Dialect.NONE : Dialect.firstOf(dialect.escapeInQuotes());
    bareEscape =
        generalEscape != Dialect.NONE
            ? generalEscape
            : quote == Dialect.NONE ? escape : Dialect.NONE;
    columnStart = Dialect.firstOf(columnDelimiter);
    rowEndStart = rowDelimiter == null ? '\n' : Dialect.firstOf(rowDelimiter);
  }

  /** Moves to the next row that is not an empty line. */
  public boolean next() throws IOException {
    return advance(this::splitRow);
  }

  /** Passes over one line that is not empty, whatever quotes it holds. */
  boolean skipLine() throws IOException {
    return advance(
        () -> {
          while (has(position) && rowDelimiterAt(position) == 0) {
            position++;
          }
        });
  }

  /** The row's values, until the next move. */
  public List<String> values() {
    return values;
  }

  /** The places of the row's empty values that are written in quotes. */
  List<Integer> quotedEmpty() {
    return quotedEmpty;
  }

  /** The line on which the row starts. */
  public long line() {
    return rowLine;
  }

  /** The row's place among the rows and empty lines, from 1. */
  long number() {
    return number;
  }

  public String text() {
    return new String(buffer, rowStart, rowEnd - rowStart);
  }

  /** What is wrong with the row's quoting, if anything. */
  public @Nullable TarnException fault() {
    return fault;
  }

  public Position place() {
    return new Position(file, rowLine, 0);
  }

  private boolean advance(Runnable readRow) throws IOException {
    while (true) {
      rowStart = position;
      rowLine = line;
      starved = false;
      readRow.run();
      rowEnd = position;
      position += rowDelimiterAt(position);
      if (starved) {
        line = rowLine;
        refill();
      } else if (position == rowStart) {
        return false;
      } else {
        line++;
        number++;
        if (rowEnd > rowStart && !isEndOfFileMark()) {
          return true;
        }
      }
    }
  }

  // Windows' `copy a+b` and older exports leave Ctrl-Z after the last line.
  private boolean isEndOfFileMark() {
    return rowEnd == rowStart + 1 && buffer[rowStart] == 0x1A && drained && rowEnd == limit;
  }

  private void splitRow() {
    values.clear();
    quotedEmpty.clear();
    fault = null;
    while (true) {
      values.add(has(position) && buffer[position] == quote ? quotedValue() : bareValue());
      if (rowDelimiterAt(position) > 0 || !matches(columnDelimiter, position)) {
        return;
      }
      position += columnDelimiter.length();
      if (values.size() == MOST_COLUMNS) {
        throw TarnException.failed("The row has more than " + MOST_COLUMNS + " columns, the limit.")
            .at(place())
            .withRemedy("Check rowDelimiter and columnDelimiter.");
      }
    }
  }

  private String bareValue() {
    char[] text = buffer;
    int start = position;
    int at = start;
    unescaped.setLength(0);
    for (; has(at); at++) {
      char c = text[at];
      if ((c == columnStart || c == rowEndStart || c == '\r') && delimiterAt(at) > 0) {
        break;
      }
      if (c == bareEscape && has(at + 1)) {
        int protectedLength = text[at + 1] == bareEscape ? 1 : delimiterAt(at + 1);
        if (protectedLength > 0 || c == generalEscape) {
          unescaped.append(text, start, at - start);
          start = at + 1;
          at += protectedLength;
        }
      }
    }
    position = at;
    return finish(start, at);
  }

  // A doubled quote is a quote whatever the escape is, and an escape before other text is text.
  private String quotedValue() {
    char[] text = buffer;
    int opening = position;
    int start = opening + 1;
    unescaped.setLength(0);
    for (int at = start; has(at); at++) {
      char c = text[at];
      if (c == quote || c == escape) {
        if (has(at + 1) && (text[at + 1] == quote || text[at + 1] == c)) {
          unescaped.append(text, start, at - start);
          start = ++at;
        } else if (c == quote) {
          String value = finish(start, at);
          if (value.isEmpty()) {
            quotedEmpty.add(values.size());
          }
          position = at + 1;
          return passRestOfValue(opening) ? new String(buffer, opening, position - opening) : value;
        }
      } else if (c == generalEscape && has(at + 1) && text[at + 1] != quote) {
        unescaped.append(text, start, at - start);
        start = ++at;
      } else if (c <= '\r' && endsLine(at)) {
        line++;
      }
    }
    if (!starved) {
      throw badQuoting(opening, limit, "opens a quote that is never closed");
    }
    position = limit;
    return "";
  }

  /** Whether text follows the closing quote. That is a fault, and the value stays as written. */
  private boolean passRestOfValue(int opening) {
    boolean goesOn = has(position) && delimiterAt(position) == 0 && !bareValue().isBlank();
    if (goesOn && fault == null) {
      fault = badQuoting(opening, position, "goes on after its closing quote");
    }
    return goesOn;
  }

  private TarnException badQuoting(int from, int to, String what) {
    String value = new String(buffer, from, to - from);
    String remedy =
        escape != quote && value.contains("" + (char) escape + (char) quote)
            ? "The escapeChar %c hides the quote after it; if it is only text, set escapeChar to %c."
                .formatted(escape, quote)
            : "Escape or double the quotes inside the value, or set quoteChar to empty.";
    return TarnException.failed(
            "The value in column %d %s: %s.".formatted(values.size() + 1, what, Excerpt.of(value)))
        .at(place())
        .withRemedy(remedy)
        .withCode("DelimitedTextBadDataDetected");
  }

  private String finish(int start, int end) {
    return unescaped.length() == 0
        ? new String(buffer, start, end - start)
        : unescaped.append(buffer, start, end - start).toString();
  }

  private int delimiterAt(int at) {
    int length = rowDelimiterAt(at);
    return length == 0 && matches(columnDelimiter, at) ? columnDelimiter.length() : length;
  }

  // A CR before a named LF goes with it; left in the last value, it would be invisible damage.
  private int rowDelimiterAt(int at) {
    if (!has(at)) {
      return 0;
    }
    if (buffer[at] == '\r' && (rowDelimiter == null || rowDelimiter.equals("\n"))) {
      return matches("\n", at + 1) ? 2 : rowDelimiter == null ? 1 : 0;
    }
    if (buffer[at] != rowEndStart) {
      return 0;
    }
    return rowDelimiter == null ? 1 : matches(rowDelimiter, at) ? rowDelimiter.length() : 0;
  }

  private boolean matches(String mark, int at) {
    for (int i = 0; i < mark.length(); i++) {
      if (!has(at + i) || buffer[at + i] != mark.charAt(i)) {
        return false;
      }
    }
    return !mark.isEmpty();
  }

  private boolean endsLine(int at) {
    return buffer[at] == '\n' || (buffer[at] == '\r' && !matches("\n", at + 1));
  }

  private boolean has(int at) {
    if (at < limit) {
      return true;
    }
    starved = !drained;
    return false;
  }

  private void refill() throws IOException {
    int kept = limit - rowStart;
    if (kept == LONGEST_ROW) {
      throw TarnException.failed("The row is longer than 32 Mi characters, the limit.")
          .at(place())
          .withRemedy("Look for a quote that is never closed, and check rowDelimiter.");
    }
    if (kept == buffer.length) {
      buffer = Arrays.copyOf(buffer, kept * 2);
    }
    System.arraycopy(buffer, rowStart, buffer, 0, kept);
    position = 0;
    limit = kept;
    try {
      while (!drained && limit < buffer.length) {
        int count = source.read(buffer, limit, buffer.length - limit);
        drained = count < 0;
        limit += Math.max(count, 0);
      }
    } catch (UndecodableText bad) {
      // Rows before the bad byte are split first; the reader fails again on the next refill.
      if (limit == kept) {
        throw bad.at(endOfBuffer());
      }
    }
  }

  private Position endOfBuffer() {
    long lastLine = rowLine;
    int lineStart = 0;
    for (int at = 0; at < limit; at++) {
      if (endsLine(at)) {
        lastLine++;
        lineStart = at + 1;
      }
    }
    return new Position(file, lastLine, limit - lineStart + 1);
  }
}
