package dev.tarn.sql.change.bulk;

import dev.tarn.core.error.TarnException;
import dev.tarn.lake.format.delimited.FieldReader.Row;
import dev.tarn.lake.format.text.Excerpt;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.type.TypeKind;
import java.util.Set;

/** SQL Server's errors about bulk loads, each followed by the place and the cause. */
final class BulkErrors {
  private static final int TRUNCATED = 2628;
  private static final Set<Integer> OVERFLOWS = Set.of(220, 232, 244, 248, 8115);
  private static final String MISMATCH =
      "type mismatch or invalid character for the specified codepage";

  private BulkErrors() {}

  static SqlException invalidQuote() {
    return SqlException.statement(
        4878,
        "Invalid quote character specified for bulk load. Quote character can be one single byte or Unicode character.");
  }

  static SqlException firstRowAfterLast() {
    return SqlException.statement(
        4880,
        "Cannot bulk load. The value for FIRSTROW cannot be greater than the value for LASTROW.");
  }

  static SqlException noFile(String path) {
    return SqlException.statement(
        4860,
        "Cannot bulk load. The file \""
            + path
            + "\" does not exist or you don't have file access rights.");
  }

  static SqlException noDataSource(String name) {
    return SqlException.statement(
        12703, "Referenced external data source \"" + name + "\" not found.");
  }

  static SqlException cannotOpen(String path, String cause) {
    return SqlException.statement(
        4861, "Cannot bulk load because the file \"" + path + "\" could not be opened. " + cause);
  }

  static SqlException malformedFile(TarnException cause) {
    String place = cause.position().map(position -> position + ": ").orElse("");
    return SqlException.statement(4866, "The bulk load failed. " + place + cause.problem())
        .withRemedy(
            "Check that CODEPAGE (such as '1252'), DATAFILETYPE and the terminators fit the file.");
  }

  static SqlException tooManyErrors(long most, SqlException first) {
    return SqlException.statement(
            4865,
            "Cannot bulk load because the maximum number of errors (" + most + ") was exceeded.")
        .withRemedy("The first was: " + first.getMessage());
  }

  static SqlException badQuoting(Row row, TarnException fault) {
    return SqlException.statement(
        4879,
        "Bulk load failed due to invalid column value in CSV data file in row "
            + row.number()
            + ". "
            + row.place()
            + ": "
            + fault.problem());
  }

  static SqlException wrongWidth(Row row, int width, BulkOptions options) {
    int found = row.fields().size();
    String remedy =
        row.text().indexOf('\0') >= 0
            ? "The file looks like UTF-16; set DATAFILETYPE = 'widechar'."
            : options.quote().isEmpty() && row.text().contains("\"")
                ? "If values are quoted, set FORMAT = 'CSV'."
                : "Check that FIELDTERMINATOR fits the file, and that FIRSTROW is past any title.";
    return SqlException.statement(
            4864,
            "Bulk load data conversion error (%s) for row %d, column %d. %s: Split at %s, the row has %d fields for the table's %d columns: %s."
                .formatted(
                    MISMATCH,
                    row.number(),
                    Math.min(found, width),
                    row.place(),
                    Excerpt.of(options.fieldTerminator()),
                    found,
                    width,
                    Excerpt.of(row.text())))
        .withRemedy(remedy);
  }

  static SqlException badValue(Row row, FileColumn column, SqlException cause) {
    int number =
        cause.number() == TRUNCATED ? 4863 : OVERFLOWS.contains(cause.number()) ? 4867 : 4864;
    boolean isDate = column.column().type().family() == TypeKind.Family.TEMPORAL;
    String kind = number == 4863 ? "truncation" : number == 4867 ? "overflow" : MISMATCH;
    return SqlException.statement(
            number,
            "Bulk load data conversion error (%s) for row %d, column %d (%s). %s: %s does not fit the type %s."
                .formatted(
                    kind,
                    row.number(),
                    column.place() + 1,
                    column.column().name(),
                    row.place(),
                    Excerpt.of(row.fields().get(column.place())),
                    column.column().type().declaration()))
        .withRemedy(
            isDate
                ? "If dates have the day first, run SET DATEFORMAT dmy and load the whole file again."
                : "");
  }

  static SqlException unexpectedNull(Row row, FileColumn column) {
    return SqlException.statement(
        4869,
        "The bulk load failed. Unexpected NULL value in data file row %d, column %d. The destination column (%s) is defined as NOT NULL. %s: The field is empty."
            .formatted(row.number(), column.place() + 1, column.column().name(), row.place()));
  }
}
