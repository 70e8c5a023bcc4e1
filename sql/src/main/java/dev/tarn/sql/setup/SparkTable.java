package dev.tarn.sql.setup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.sql.parser.SqlNames;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * One of Spark's tables, as T-SQL defines it. A data source marks it as Spark's, and its name
 * changes with the definition. External tables have no partition columns, so a table with those is
 * a view.
 */
record SparkTable(
    String name,
    String format,
    String url,
    JsonNode options,
    List<JsonNode> columns,
    List<String> partitionColumns) {
  private static final Pattern MARKER = Pattern.compile("spark:(\\w+):([tv])-?\\w+");
  private static final String NULL_PARTITION = "'__HIVE_DEFAULT_PARTITION__'";
  // What Spark escapes in a folder's name. The percent sign itself must come last.
  private static final String ESCAPED = "\"#'*/:=?\\{[]^%";

  /** Empty for a view, and for a format that Synapse does not share either. */
  static Optional<SparkTable> of(String name, JsonNode entry) {
    String format = entry.path("provider").asText().toUpperCase(Locale.ROOT);
    List<JsonNode> columns =
        entry
            .path(format.equals("DELTA") ? "deltaSchema" : "schema")
            .path("fields")
            .valueStream()
            .toList();
    List<String> partitions =
        format.equals("DELTA")
            ? List.of()
            : entry.path("partitionColumns").valueStream().map(JsonNode::asText).toList();
    return Optional.of(
            new SparkTable(
                name,
                format,
                entry.path("url").asText(),
                entry.path("options"),
                columns,
                partitions))
        .filter(
            table -> format.matches("PARQUET|DELTA|CSV") && entry.has("url") && !columns.isEmpty());
  }

  static Optional<String> tableOf(String marker) {
    return Optional.of(MARKER.matcher(marker)).filter(Matcher::matches).map(it -> it.group(1));
  }

  static List<String> dropping(String marker) {
    String table = "dbo." + SqlNames.quoted(tableOf(marker).orElseThrow());
    String resource = SqlNames.quoted(marker);
    boolean isView = marker.matches(".*:v[^:]*");
    return List.of(
        isView
            ? "DROP VIEW IF EXISTS " + table
            : "IF OBJECT_ID(" + text(table) + ") IS NOT NULL DROP EXTERNAL TABLE " + table,
        "DROP EXTERNAL DATA SOURCE " + resource,
        "DROP EXTERNAL FILE FORMAT " + resource);
  }

  String marker() {
    String digest = UUID.nameUUIDFromBytes(toString().getBytes(UTF_8)).toString().substring(0, 8);
    return "spark:" + name + ":" + (partitionColumns.isEmpty() ? "t" : "v") + digest;
  }

  List<String> creating() {
    String resource = SqlNames.quoted(marker());
    String table = "dbo." + SqlNames.quoted(name);
    return List.of(
        "CREATE EXTERNAL DATA SOURCE " + resource + " WITH (LOCATION = " + text(url) + ")",
        "CREATE EXTERNAL FILE FORMAT " + resource + " WITH (FORMAT_TYPE = " + formatType() + ")",
        partitionColumns.isEmpty()
            ? "CREATE EXTERNAL TABLE %s (%s) WITH (LOCATION = '/', DATA_SOURCE = %s, FILE_FORMAT = %s)"
                .formatted(table, storedColumns(), resource, resource)
            : "CREATE VIEW " + table + " AS " + partitionedQuery());
  }

  private String formatType() {
    return format.equals("CSV")
        ? "DELIMITEDTEXT, FORMAT_OPTIONS (FIELD_TERMINATOR = %s, STRING_DELIMITER = %s, FIRST_ROW = %s)"
            .formatted(separator(), quote(), firstRow())
        : format;
  }

  private String partitionedQuery() {
    String selected =
        columns.stream()
            .map(
                column ->
                    partitionColumns.contains(nameOf(column))
                        ? fromPath(column)
                        : SqlNames.quoted(nameOf(column)))
            .collect(Collectors.joining(", "));
    String folders =
        partitionColumns.stream().map(column -> column + "=*/").collect(Collectors.joining());
    String csv =
        format.equals("CSV")
            ? ", FIELDTERMINATOR = %s, FIELDQUOTE = %s, FIRSTROW = %s"
                .formatted(separator(), quote(), firstRow())
            : "";
    return "SELECT %s FROM OPENROWSET(BULK %s, DATA_SOURCE = %s, FORMAT = %s%s) WITH (%s) AS files"
        .formatted(selected, text(folders), text(marker()), text(format), csv, storedColumns());
  }

  private String fromPath(JsonNode column) {
    String value =
        "NULLIF(files.filepath("
            + (partitionColumns.indexOf(nameOf(column)) + 1)
            + "), "
            + NULL_PARTITION
            + ")";
    if (typeOf(column).matches("varchar.*|datetime2")) {
      for (int escaped : ESCAPED.chars().toArray()) {
        value =
            "REPLACE(%s, '%%%02X', %s)"
                .formatted(value, escaped, text(Character.toString(escaped)));
      }
    }
    return "CAST(%s AS %s) AS %s"
        .formatted(value, typeOf(column).replace("max", "2048"), SqlNames.quoted(nameOf(column)));
  }

  private String storedColumns() {
    return columns.stream()
        .filter(column -> !partitionColumns.contains(nameOf(column)))
        .map(column -> SqlNames.quoted(nameOf(column)) + " " + typeOf(column))
        .collect(Collectors.joining(", "));
  }

  private static String nameOf(JsonNode column) {
    return column.path("name").asText();
  }

  private static String typeOf(JsonNode column) {
    String type = column.path("type").asText();
    return switch (type) {
      case "byte", "short" -> "smallint";
      case "integer" -> "int";
      case "long" -> "bigint";
      case "float" -> "real";
      case "double" -> "float";
      case "boolean" -> "bit";
      case "date" -> "date";
      case "timestamp", "timestamp_ntz" -> "datetime2";
      case "binary" -> "varbinary(max)";
      default -> type.matches("decimal\\(\\d+,\\d+\\)") ? type : "varchar(max)";
    };
  }

  private String separator() {
    return text(option("sep").or(() -> option("delimiter")).orElse(","));
  }

  private String quote() {
    return text(option("quote").orElse("\""));
  }

  private int firstRow() {
    return option("header").filter("true"::equalsIgnoreCase).isPresent() ? 2 : 1;
  }

  private Optional<String> option(String option) {
    return options
        .propertyStream()
        .filter(it -> it.getKey().equalsIgnoreCase(option))
        .map(it -> it.getValue().asText())
        .findFirst();
  }

  private static String text(String value) {
    return "'" + value.replace("'", "''") + "'";
  }
}
