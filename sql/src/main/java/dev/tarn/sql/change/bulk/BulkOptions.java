package dev.tarn.sql.change.bulk;

import dev.tarn.lake.format.text.TextEncoding;
import dev.tarn.sql.bind.QueryErrors;
import dev.tarn.sql.change.TableLoader.Choice;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.external.read.TextOptions;
import dev.tarn.sql.syntax.Option;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The WITH clause of BULK INSERT.
 *
 * @param rowTerminator null for every kind of line end
 * @param quote empty unless the format is CSV
 */
record BulkOptions(
    String fieldTerminator,
    @Nullable String rowTerminator,
    String quote,
    TextEncoding encoding,
    long firstRow,
    long lastRow,
    long maxErrors,
    @Nullable String dataSource,
    @Nullable String errorFile,
    @Nullable String errorDataSource,
    Set<Choice> choices) {
  private static final int USUAL_MAX_ERRORS = 10;
  private static final Set<String> READ =
      Set.of(
          "FIELDTERMINATOR",
          "ROWTERMINATOR",
          "FORMAT",
          "FIELDQUOTE",
          "CODEPAGE",
          "DATAFILETYPE",
          "FIRSTROW",
          "LASTROW",
          "MAXERRORS",
          "DATA_SOURCE",
          "ERRORFILE",
          "ERRORFILE_DATA_SOURCE",
          "KEEPIDENTITY",
          "KEEPNULLS",
          "CHECK_CONSTRAINTS");

  // A load is always one transaction under the database's lock, and there are no triggers to fire.
  private static final Set<String> WITHOUT_EFFECT =
      Set.of(
          "TABLOCK",
          "ORDER",
          "BATCHSIZE",
          "ROWS_PER_BATCH",
          "KILOBYTES_PER_BATCH",
          "FIRE_TRIGGERS");
  private static final Set<String> REFUSED = Set.of("FORMATFILE", "FORMATFILE_DATA_SOURCE");

  static BulkOptions of(List<Option> options) {
    Map<String, String> given = new HashMap<>();
    for (Option option : options) {
      if (REFUSED.contains(option.name())) {
        throw SqlException.unsupported("BULK INSERT with " + option.name());
      }
      if (!READ.contains(option.name()) && !WITHOUT_EFFECT.contains(option.name())) {
        throw QueryErrors.misplaced(option.name());
      }
      given.put(option.name(), option.text());
    }
    boolean csv = given.containsKey("FORMAT");
    if (csv && !"CSV".equalsIgnoreCase(given.get("FORMAT"))) {
      throw QueryErrors.misplaced("FORMAT");
    }
    String rowTerminator = terminator(given, "ROWTERMINATOR", "\n");
    long last = number(given, "LASTROW", 0);
    BulkOptions read =
        new BulkOptions(
            terminator(given, "FIELDTERMINATOR", csv ? "," : "\t"),
            Set.of("\n", "\r\n").contains(rowTerminator) ? null : rowTerminator,
            csv ? terminator(given, "FIELDQUOTE", "\"") : "",
            encoding(given),
            Math.max(1, number(given, "FIRSTROW", 1)),
            last == 0 ? Long.MAX_VALUE : last,
            number(given, "MAXERRORS", USUAL_MAX_ERRORS),
            given.get("DATA_SOURCE"),
            given.get("ERRORFILE"),
            given.get("ERRORFILE_DATA_SOURCE"),
            choices(given.keySet()));
    if (read.firstRow > read.lastRow) {
      throw BulkErrors.firstRowAfterLast();
    }
    if (read.quote.length() > 1 || (csv && read.fieldTerminator.startsWith(read.quote))) {
      throw BulkErrors.invalidQuote();
    }
    return read;
  }

  private static Set<Choice> choices(Set<String> given) {
    Set<Choice> choices = EnumSet.noneOf(Choice.class);
    if (given.contains("KEEPIDENTITY")) {
      choices.add(Choice.KEEP_IDENTITY);
    }
    if (!given.contains("KEEPNULLS")) {
      choices.add(Choice.DEFAULT_FOR_NULL);
    }
    if (!given.contains("CHECK_CONSTRAINTS")) {
      choices.add(Choice.SKIP_CONSTRAINTS);
    }
    return choices;
  }

  private static String terminator(Map<String, String> given, String name, String usual) {
    String written = given.getOrDefault(name, usual);
    if (written.isEmpty()) {
      throw QueryErrors.misplaced(name);
    }
    return TextOptions.mark(written);
  }

  private static long number(Map<String, String> given, String name, long usual) {
    String written = given.get(name);
    if (written != null && !written.matches("\\d{1,18}")) {
      throw QueryErrors.misplaced(name);
    }
    return written == null ? usual : Long.parseLong(written);
  }

  private static TextEncoding encoding(Map<String, String> given) {
    String type = given.getOrDefault("DATAFILETYPE", "char").toLowerCase(Locale.ROOT);
    return switch (type) {
      case "char" -> TextOptions.codePage(given.getOrDefault("CODEPAGE", "65001"));
      case "widechar" -> TextEncoding.named("UTF-16");
      case "native", "widenative" ->
          throw SqlException.unsupported("BULK INSERT with DATAFILETYPE = '" + type + "'");
      default -> throw QueryErrors.misplaced("DATAFILETYPE");
    };
  }
}
