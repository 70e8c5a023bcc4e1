package dev.tarn.lake.format;

import dev.tarn.lake.format.avro.AvroFormat;
import dev.tarn.lake.format.delimited.DelimitedFormat;
import dev.tarn.lake.format.delimited.DelimitedOptions;
import dev.tarn.lake.format.delimited.Dialect;
import dev.tarn.lake.format.excel.CellRange;
import dev.tarn.lake.format.excel.ExcelFormat;
import dev.tarn.lake.format.json.JsonFormat;
import dev.tarn.lake.format.json.JsonFormat.FilePattern;
import dev.tarn.lake.format.orc.OrcFormat;
import dev.tarn.lake.format.parquet.ParquetFormat;
import dev.tarn.lake.format.text.TextEncoding;
import dev.tarn.lake.format.xml.XmlOptions;
import dev.tarn.plan.file.ParquetCodec;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The format of a file that no dataset describes, as its name suggests. */
public final class KnownFormats {
  public static final String EXTENSIONS =
      ".csv, .tsv, .json, .jsonl, .parquet, .avro, .orc, .xlsx or .xml";

  private KnownFormats() {}

  public static Optional<FileFormat> byExtension(String name) {
    return switch (name.substring(name.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT)) {
      case "csv" -> Optional.of(spreadsheetText(",", TextEncoding.DEFAULT).guessed());
      case "tsv" -> Optional.of(spreadsheetText("\t", TextEncoding.DEFAULT).guessed());
      case "json", "jsonl", "ndjson" ->
          Optional.of(JsonFormat.of(TextEncoding.DEFAULT, FilePattern.SET_OF_OBJECTS));
      case "parquet" -> Optional.of(new ParquetFormat(ParquetCodec.SNAPPY));
      case "avro" -> Optional.of(AvroFormat.DEFAULT);
      case "orc" -> Optional.of(new OrcFormat(OrcFormat.Codec.SNAPPY));
      case "xlsx", "xlsm", "xls" ->
          Optional.of(new ExcelFormat(null, 0, CellRange.WHOLE_SHEET, true, ""));
      case "xml" -> Optional.of(JsonFormat.over(XmlOptions.DEFAULT));
      default -> Optional.empty();
    };
  }

  /** Delimited text, if a user stated anything of it. A typed backslash and t is a tab. */
  public static Optional<FileFormat> stated(Optional<String> delimiter, Optional<String> encoding) {
    if (delimiter.isEmpty() && encoding.isEmpty()) {
      return Optional.empty();
    }
    DelimitedFormat text =
        spreadsheetText(
            delimiter.orElse(",").replace("\\t", "\t"), TextEncoding.named(encoding.orElse("")));
    return Optional.of(delimiter.isPresent() ? text : text.guessed());
  }

  /** Delimited text as spreadsheets save it: with a header, and quotes doubled inside quotes. */
  private static DelimitedFormat spreadsheetText(String delimiter, TextEncoding encoding) {
    Dialect dialect = new Dialect(delimiter, null, "\"", "\"");
    return new DelimitedFormat(
        new DelimitedOptions(dialect, encoding, true, List.of(""), 0, true, false));
  }
}
