package dev.tarn.sql.external.read;

import dev.tarn.core.error.TarnException;
import dev.tarn.lake.format.delimited.Dialect;
import dev.tarn.lake.format.delimited.FieldReader;
import dev.tarn.lake.format.text.Excerpt;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.type.TypeKind;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Synapse's errors about the files that a query reads. */
final class ReadErrors {
  private ReadErrors() {}

  /** Runs work on a location, and puts the lake's and the formats' failures in T-SQL's terms. */
  static <T> T reaching(String location, Supplier<T> work) {
    try {
      return work.get();
    } catch (TarnException e) {
      throw unreadable(location, e);
    }
  }

  static TarnException unreadable(String location, TarnException cause) {
    if (cause instanceof SqlException || cause.kind() == TarnException.Kind.CANCELLED) {
      return cause;
    }
    String place = cause.position().map(Object::toString).orElse(location);
    String message = "Error handling external file '" + place + "': " + cause.problem();
    return SqlException.batch(
            cause.kind() == TarnException.Kind.UNSUPPORTED ? SqlException.UNSUPPORTED : 15813,
            message)
        .withRemedy(inTermsOfSql(cause))
        .causedBy(cause);
  }

  // The formats' own remedies name the settings of datasets.
  private static String inTermsOfSql(TarnException cause) {
    return cause.position().isEmpty()
        ? cause.remedy()
        : "Check that the format, the encoding (such as CODEPAGE = '1252'), the terminators and the quote fit the file, or leave it out with a wildcard.";
  }

  static SqlException missing(String url) {
    return url.contains("*") || url.endsWith("/")
        ? SqlException.batch(
            13807,
            "Content of directory on path '" + url + "' cannot be listed. There is no such folder.")
        : SqlException.batch(
            13822,
            "File '"
                + url
                + "' cannot be opened because it does not exist or it is used by another process.");
  }

  static SqlException noDeltaTable(String url) {
    return SqlException.batch(
            13807, "Content of directory on path '" + url + "/_delta_log/*.*' cannot be listed.")
        .withRemedy("Name the folder of a Delta table, which holds _delta_log.");
  }

  static SqlException wildcardNotAllowed(String url) {
    return SqlException.batch(
        15813, "The path '" + url + "' must name one folder, without wildcards.");
  }

  static SqlException consecutiveWildcards(String url) {
    return SqlException.batch(
            15813, "Consecutive wildcard characters present in path '" + url + "'.")
        .withRemedy("Write ** only as the last part of a path.");
  }

  static SqlException nothingToInferFrom(String url) {
    return SqlException.batch(
            13807,
            "Schema cannot be determined since no files with content were found matching the name pattern '"
                + url
                + "'.")
        .withRemedy(
            "Declare the columns in a WITH clause, or end the path in /** to read subfolders.");
  }

  static SqlException missingPath(FileField field, String file) {
    return SqlException.batch(
        13608,
        "Property cannot be found on the specified JSON path '%s' of column '%s', in file '%s'."
            .formatted(field.path(), field.name(), file));
  }

  static SqlException missingColumn(FileField field, String file, int width) {
    return SqlException.batch(
        15813,
        "Error handling external file '%s': It has %d columns, and '%s' is declared as column %d."
            .formatted(file, width, field.name(), field.ordinal()));
  }

  static SqlException strangeHeader(String file, FieldReader.Row header) {
    return SqlException.batch(
            15813,
            "Error handling external file '%s': Its header, row %d, names none of the declared columns: %s."
                .formatted(file, header.number(), Excerpt.of(header.text())))
        .withRemedy(
            "Check that the field terminator fits the file, and that FIRSTROW is past any title.");
  }

  static SqlException title(String file, FieldReader.Row title, FieldReader.Row header) {
    return SqlException.batch(
            15813,
            "Error handling external file '%s': %s looks like a title above the header."
                .formatted(file, Excerpt.of(title.text())))
        .withRemedy(
            "Set FIRSTROW to " + header.number() + ", or declare the columns in a WITH clause.");
  }

  static SqlException otherSeparator(String file, FieldReader.Row first, String separator) {
    return SqlException.batch(
            15813,
            "Error handling external file '%s': Row %d has one field, but the rows look separated by %s: %s."
                .formatted(file, first.number(), Excerpt.of(separator), Excerpt.of(first.text())))
        .withRemedy("Set FIELDTERMINATOR, or declare the one column in a WITH clause.");
  }

  static SqlException badQuoting(String file, FieldReader.Row row, TarnException fault) {
    return SqlException.statement(
        4879,
        "Bulk load failed due to invalid column value in CSV data file %s in row %d. %s"
            .formatted(file, row.number(), fault.problem()));
  }

  static SqlException wrongWidth(String file, FieldReader.Row row, int width, Dialect dialect) {
    String remedy =
        row.text().indexOf('\0') >= 0
            ? "The file looks like UTF-16; say so in its format."
            : "Check that the field terminator and the quote fit the file, and that the first row read is past any title.";
    return SqlException.statement(
            4864,
            "Bulk load data conversion error for row %d in data file %s. Split at %s, the row has %d fields where %d are expected: %s."
                .formatted(
                    row.number(),
                    file,
                    Excerpt.of(dialect.columnDelimiter()),
                    row.fields().size(),
                    width,
                    Excerpt.of(row.text())))
        .withRemedy(remedy);
  }

  /** {@code column} counts from 1, and {@code stored} is the type in the file. */
  static SqlException misfit(
      String file, long row, int column, FileField field, @Nullable String value, String stored) {
    String place =
        "for row %d, column %d (%s) in data file %s.".formatted(row, column, field.name(), file);
    String declared = field.type().declaration();
    if (value == null) {
      return SqlException.statement(
          4869,
          "The bulk load failed. Unexpected NULL value %s The column is declared %s NOT NULL."
              .formatted(place, declared));
    }
    boolean tooLong = field.type().isText();
    return SqlException.statement(
            tooLong ? 4863 : 4864,
            "Bulk load data conversion error (%s) %s The value %s, of type %s, does not fit the type %s."
                .formatted(
                    tooLong ? "truncation" : "type mismatch or overflow",
                    place,
                    Excerpt.of(value),
                    stored,
                    declared))
        .withRemedy(
            stored.equals(StoredTypes.DELIMITED)
                ? remedyForText(row, field)
                : "Declare a type that holds it.");
  }

  private static String remedyForText(long row, FileField field) {
    if (row == 1) {
      return "If that row is a header, start at row 2.";
    }
    return field.type().family() == TypeKind.Family.TEMPORAL
        ? "Dates follow DATEFORMAT or DATE_FORMAT, but with parser 2.0 only yyyy-MM-dd. For another spelling, declare varchar and CONVERT it with a style."
        : "Declare a type that holds it.";
  }

  static SqlException changed(String location) {
    return SqlException.batch(
        13822, "A file of '" + location + "' changed while the query was reading it.");
  }
}
