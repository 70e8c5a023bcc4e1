package dev.tarn.pipelines.scaffold;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A column, parameter or member that needs sample values.
 *
 * @param kind what its values must read as, which for a text column may be more than text
 * @param stored the kind of the column itself
 * @param declaredSql its exact SQL type, if a dataset gives one
 * @param fixed the one value that will do
 */
record Field(
    String name, Kind kind, Kind stored, Optional<String> declaredSql, Optional<JsonNode> fixed) {
  static final String URL = "https://example.test/sample";

  private static final Pattern NUMBER_NAME =
      Pattern.compile(".*(I[dD]|(?i:(^|[_ ])id|count|number|year|month|day|amount|quantity))");
  private static final Pattern TIME_NAME =
      Pattern.compile("(?i).*((?<!up|vali)date|time(stamp)?$|watermark(value)?$).*");

  Field(String name, Kind kind) {
    this(name, kind, kind, Optional.empty(), Optional.empty());
  }

  Field always(JsonNode value) {
    Kind own = value.isBoolean() ? Kind.BOOLEAN : value.isInt() ? Kind.INTEGER : Kind.TEXT;
    return stored == Kind.UNKNOWN
        ? new Field(name, own, own, declaredSql, Optional.of(value))
        : new Field(name, kind, stored, declaredSql, Optional.of(value));
  }

  /** This field, with what another place knows of it and this one does not. */
  Field refinedBy(Field other) {
    return new Field(
        name,
        kind.isText() && other.kind != Kind.UNKNOWN ? other.kind : kind,
        stored == Kind.UNKNOWN ? other.stored : stored,
        declaredSql,
        fixed.or(other::fixed));
  }

  String sqlType() {
    return declaredSql.orElse(stored.sqlType());
  }

  /** Rows count from 1. Columns of one kind get the same values, so that joins find matches. */
  JsonNode value(int row) {
    JsonNode value = fixed.orElseGet(() -> generated(row));
    return stored == Kind.TEXT && value.isValueNode() && !value.isNull()
        ? TextNode.valueOf(value.asText())
        : value;
  }

  private JsonNode generated(int row) {
    return switch (kind) {
      case BOOLEAN -> BooleanNode.valueOf(row == 1);
      case INTEGER, LONG, DECIMAL, DOUBLE -> IntNode.valueOf(row);
      case DATE, TIMESTAMP -> TextNode.valueOf(day(row));
      case TIME -> TextNode.valueOf("0" + row + ":00:00");
      case GUID -> TextNode.valueOf("00000000-0000-0000-0000-00000000000" + row);
      case BINARY -> TextNode.valueOf("0x0" + row);
      case TEXT, UNKNOWN -> TextNode.valueOf(suggestedByName(row));
    };
  }

  private String suggestedByName(int row) {
    if (TIME_NAME.matcher(name).matches()) {
      return day(row);
    }
    if (NUMBER_NAME.matcher(name).matches()) {
      return Integer.toString(row);
    }
    if (name.matches("(?i).*range")) {
      return "A1";
    }
    return name.matches("(?i).*(url|uri|endpoint)") ? URL : "sample" + row;
  }

  // The end of a period comes after the rows that it should take in.
  private String day(int row) {
    return "2024-01-0" + (name.matches("(?i:end).*|.*(End|(?i:_end)).*") ? row + 2 : row);
  }
}
