package dev.tarn.lake.format.delimited;

import dev.tarn.core.error.TarnException;
import dev.tarn.lake.format.OutputColumn;
import dev.tarn.lake.format.text.Excerpt;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins values into rows that {@link RowSplitter} splits into the same values. */
public final class RowJoiner {
  private final DelimitedOptions options;
  private final Dialect dialect;
  private final List<OutputColumn> columns;
  private final String rowDelimiter;
  private final int quote;
  private final int escape;
  private final StringBuilder row = new StringBuilder();

  public RowJoiner(DelimitedOptions options, List<OutputColumn> columns) {
    this.options = options;
    this.dialect = options.dialect();
    this.columns = columns;
    rowDelimiter = dialect.writtenRowDelimiter();
    quote = rowDelimiter.isEmpty() ? Dialect.NONE : Dialect.firstOf(dialect.quote());
    escape = Dialect.firstOf(dialect.escapeInQuotes());
    if (dialect.columnDelimiter().isEmpty() && columns.size() > 1) {
      throw TarnException.failed(
              "columnDelimiter is empty, but there are " + columns.size() + " columns to write.")
          .withRemedy("Set a delimiter, or map a single column.");
    }
  }

  /** The header with its line end, or nothing. As on Azure, quoteAllText leaves names alone. */
  public String header() {
    if (!options.header() || columns.isEmpty()) {
      return "";
    }
    return join(columns.stream().map(OutputColumn::name).toArray(), false);
  }

  /** A row with its line end. */
  public String row(@Nullable Object[] values) {
    return join(values, options.quoteAllText());
  }

  private String join(@Nullable Object[] values, boolean quoteText) {
    row.setLength(0);
    for (int column = 0; column < values.length; column++) {
      if (column > 0) {
        row.append(dialect.columnDelimiter());
      }
      Object value = values[column];
      if (value == null) {
        row.append(options.writtenNull());
      } else {
        append(value.toString(), columns.get(column), quoteText);
      }
    }
    // Readers pass over an empty line, and the row would be lost.
    if (row.length() == 0 && quote != Dialect.NONE) {
      appendQuoted("");
    }
    return row.append(rowDelimiter).toString();
  }

  private void append(String value, OutputColumn column, boolean quoteText) {
    if (rowDelimiter.isEmpty()) {
      row.append(value);
    } else if (quote == Dialect.NONE) {
      appendEscaped(value, column);
    } else if ((quoteText && column.kind() != OutputColumn.Kind.SPELLED) || needsQuotes(value)) {
      appendQuoted(value);
    } else {
      row.append(value);
    }
  }

  private boolean needsQuotes(String value) {
    for (int at = 0; at < value.length(); at++) {
      char c = value.charAt(at);
      if (c == quote || c == '\r' || c == '\n' || delimiterAt(value, at) > 0) {
        return true;
      }
    }
    return value.equals(options.writtenNull()) || runsIntoDelimiter(value);
  }

  private void appendQuoted(String value) {
    row.append((char) quote);
    int start = 0;
    for (int at = 0; at < value.length(); at++) {
      char c = value.charAt(at);
      if (c == quote || c == escape) {
        row.append(value, start, at).append((char) escape);
        start = at;
      }
    }
    row.append(start == 0 ? value : value.substring(start)).append((char) quote);
  }

  private void appendEscaped(String value, OutputColumn column) {
    if (runsIntoDelimiter(value)) {
      throw cannotSetApart(value, column);
    }
    int at = 0;
    while (at < value.length()) {
      int length = value.charAt(at) == escape ? 1 : delimiterAt(value, at);
      if (length > 0) {
        if (escape == Dialect.NONE) {
          throw cannotSetApart(value, column);
        }
        row.append((char) escape);
      }
      int end = at + Math.max(length, 1);
      row.append(value, at, end);
      at = end;
    }
  }

  private int delimiterAt(String value, int at) {
    char c = value.charAt(at);
    if (c == rowDelimiter.charAt(0) && value.startsWith(rowDelimiter, at)) {
      return rowDelimiter.length();
    }
    if (dialect.rowDelimiter() == null && (c == '\r' || c == '\n')) {
      return 1;
    }
    if (rowDelimiter.equals("\n") && value.startsWith("\r\n", at)) {
      return 2;
    }
    String delimiter = dialect.columnDelimiter();
    return !isLineOfText() && value.startsWith(delimiter, at) ? delimiter.length() : 0;
  }

  // One bare column is how pipelines save any text, such as a Web activity's JSON.
  private boolean isLineOfText() {
    return columns.size() == 1 && quote == Dialect.NONE && escape == Dialect.NONE;
  }

  // "a|" followed by the delimiter "||" would be split one character early.
  private boolean runsIntoDelimiter(String value) {
    return (!isLineOfText() && overlaps(value, dialect.columnDelimiter()))
        || overlaps(value, rowDelimiter);
  }

  private static boolean overlaps(String value, String delimiter) {
    for (int length = 1; length < delimiter.length(); length++) {
      if (value.regionMatches(value.length() - length, delimiter, 0, length)
          && delimiter.regionMatches(length, delimiter, 0, delimiter.length() - length)) {
        return true;
      }
    }
    return false;
  }

  private static TarnException cannotSetApart(String value, OutputColumn column) {
    return TarnException.failed(
            "The value %s of column '%s' holds a delimiter, and would be read back as two."
                .formatted(Excerpt.of(value), column.name()))
        .withRemedy("Set the sink's quoteChar, or choose another delimiter.");
  }
}
