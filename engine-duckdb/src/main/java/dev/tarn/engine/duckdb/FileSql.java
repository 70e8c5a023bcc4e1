package dev.tarn.engine.duckdb;

import static dev.tarn.engine.duckdb.SqlText.commas;
import static dev.tarn.engine.duckdb.SqlText.identifier;
import static dev.tarn.engine.duckdb.SqlText.string;

import dev.tarn.core.error.TarnException;
import dev.tarn.plan.Column;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.Type;
import dev.tarn.plan.file.FileLayout;
import dev.tarn.plan.file.FileTarget;
import dev.tarn.plan.file.ScannedFile;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** SQL that reads and writes files. Paths are literal, and nothing is guessed from them. */
final class FileSql {
  private static final Pattern GLOB = Pattern.compile("[*?\\[]");
  private static final int WIDE_FILE_COLUMNS = 64;

  private FileSql() {}

  static Select scan(Plan.FileScan scan, Function<Symbol, String> nameOf) {
    List<String> aliases = numbered(scan.columns().size());
    FineTimes fine =
        new FineTimes(
            scan.layout() instanceof FileLayout.Parquet parquet ? parquet.fineTimes() : List.of());
    List<String> items = new ArrayList<>();
    for (Symbol column : scan.columns()) {
      String alias = aliases.get(items.size());
      String value =
          scan.layout() instanceof FileLayout.ParquetAs known
              ? Relabelling.render(alias, known.stored().get(items.size()).type(), column.type())
              : SqlText.cast(alias, column.type());
      items.add(fine.value(column).orElse(value) + " AS " + nameOf.apply(column));
    }
    if (scan.fileName() != null) {
      items.add(fileName(scan.files()) + " AS " + nameOf.apply(scan.fileName()));
    }
    if (scan.rowNumber() != null) {
      items.add("file_row_number + 1 AS " + nameOf.apply(scan.rowNumber()));
    }
    List<Path> paths = scan.files().stream().map(ScannedFile::path).toList();
    String named = aliases.isEmpty() ? "" : " AS t(" + String.join(", ", aliases) + ")";
    return new Select(reader(scan.layout(), paths, aliases) + named + fine.joins(paths))
        .project(String.join(", ", items));
  }

  private static String reader(FileLayout layout, List<Path> paths, List<String> aliases) {
    if (layout instanceof FileLayout.Delimited text) {
      return readDelimited(paths, text, aliases);
    }
    if (!(layout instanceof FileLayout.ParquetAs known) || aliases.isEmpty()) {
      return readParquet(paths);
    }
    boolean isFlat =
        known.stored().stream()
            .map(Column::type)
            .allMatch(type -> type instanceof Type.Scalar || type instanceof Type.Decimal);
    return isFlat ? readByName(paths, known) : readWithSchema(paths, known, aliases);
  }

  // Given a schema, DuckDB expects one row, and so joins in any order. Here a side with no rows
  // supplies the columns that no file has.
  private static String readByName(List<Path> paths, FileLayout.ParquetAs known) {
    return "(SELECT %s, file_index, file_row_number FROM (SELECT %s WHERE FALSE UNION ALL BY NAME SELECT *, file_index, file_row_number FROM %s))"
        .formatted(
            commas(known.stored(), it -> SqlText.cast(identifier(it.name()), it.type())),
            commas(known.stored(), it -> "NULL AS " + identifier(it.name())),
            readParquet(paths));
  }

  private static String readWithSchema(
      List<Path> paths, FileLayout.ParquetAs known, List<String> aliases) {
    List<String> columns = new ArrayList<>();
    for (Column column : known.stored()) {
      columns.add(
          "%s: {name: %s, type: %s, default_value: NULL}"
              .formatted(
                  string(column.name()),
                  string(aliases.get(columns.size())),
                  string(SqlText.type(column.type()))));
    }
    return call(
        "read_parquet",
        literalPaths(paths),
        "hive_partitioning = false",
        "schema = MAP {" + String.join(", ", columns) + "}");
  }

  private static String fileName(List<ScannedFile> files) {
    return files.size() == 1
        ? string(files.get(0).name())
        : "[" + commas(files, file -> string(file.name())) + "][CAST(file_index AS BIGINT) + 1]";
  }

  // Told that lines end in CRLF, DuckDB finds no rows at all. Left alone, it goes by the first
  // line.
  private static String readDelimited(
      List<Path> paths, FileLayout.Delimited text, List<String> columns) {
    return call(
        "read_csv",
        literalPaths(paths),
        "auto_detect = false, strict_mode = true, hive_partitioning = false, compression = 'none'",
        "columns = {" + commas(columns, column -> string(column) + ": 'VARCHAR'") + "}",
        "header = " + text.header(),
        "allow_quoted_nulls = " + text.quotedNulls(),
        "delim = " + string(text.delimiter()),
        "quote = " + string(text.quote()),
        "escape = " + string(text.quote()),
        "nullstr = [" + commas(text.nullValues(), SqlText::string) + "]");
  }

  static String readParquet(List<Path> paths) {
    return readParquet(paths, "timestamp");
  }

  static String readParquet(List<Path> paths, String int96) {
    return call(
        "read_parquet",
        literalPaths(paths),
        "int96_as = " + string(int96),
        "hive_partitioning = false",
        "union_by_name = " + (paths.size() > 1));
  }

  static String write(String query, int width, FileTarget target) {
    List<String> aliases = numbered(width);
    String items = "*";
    String options;
    if (target instanceof FileTarget.Parquet parquet) {
      items =
          commas(
              IntStream.range(0, width).boxed().toList(),
              column -> aliases.get(column) + " AS " + identifier(parquet.names().get(column)));
      options =
          "FORMAT parquet, COMPRESSION " + string(parquet.codec().name()) + dictionaryLimit(width);
    } else {
      options = delimitedOptions((FileTarget.Delimited) target, aliases);
    }
    return "COPY (SELECT %s FROM (%s) AS t(%s)) TO %s (%s, USE_TMP_FILE false)"
        .formatted(
            items,
            query,
            String.join(", ", aliases),
            string(target.path().toAbsolutePath().toString()),
            options);
  }

  // Trying a dictionary on text that never repeats is a tenth of a write, and half the default
  // limit saves much of that. But a stated limit takes over 1 MB a column, even for one row.
  private static String dictionaryLimit(int width) {
    return width < WIDE_FILE_COLUMNS ? ", DICTIONARY_SIZE_LIMIT 12288" : "";
  }

  // DuckDB's own header would be quoted like the values, so the header goes in as a prefix.
  private static String delimitedOptions(FileTarget.Delimited text, List<String> columns) {
    List<String> quoted =
        IntStream.range(0, columns.size())
            .filter(column -> text.quoted().get(column))
            .mapToObj(columns::get)
            .toList();
    return String.join(
            ", ",
            "FORMAT csv, HEADER false, COMPRESSION 'none'",
            "NEW_LINE " + string(text.lineEnd()),
            "DELIMITER " + string(text.delimiter()),
            "QUOTE " + string(text.quote()),
            "ESCAPE " + string(text.escape()),
            "NULLSTR " + string(text.nullValue()))
        + (text.start().isEmpty()
            ? ""
            : ", PREFIX " + string(text.start()) + ", SUFFIX " + string(text.lineEnd()))
        + (quoted.isEmpty() ? "" : ", FORCE_QUOTE (" + String.join(", ", quoted) + ")");
  }

  private static String literalPaths(List<Path> paths) {
    return "[" + commas(paths, path -> string(literal(path))) + "]";
  }

  private static String literal(Path path) {
    String text = path.toAbsolutePath().toString();
    if (!GLOB.matcher(text).find()) {
      return text;
    }
    // In a pattern, DuckDB takes a backslash for a folder separator on every system.
    if (File.separatorChar != '\\' && text.contains("\\")) {
      throw TarnException.unsupported(
              "The path " + text + " has both a backslash and one of *, ? and [.")
          .withRemedy("Rename the file.");
    }
    return GLOB.matcher(text).replaceAll("[$0]");
  }

  private static String call(String function, String... arguments) {
    return function + "(" + String.join(", ", arguments) + ")";
  }

  private static List<String> numbered(int count) {
    return IntStream.range(0, count).mapToObj(column -> "f" + column).toList();
  }
}
