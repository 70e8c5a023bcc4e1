package dev.tarn.pipelines.scaffold;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.document.Node;
import dev.tarn.dataflows.store.DeclaredColumn;
import dev.tarn.dataflows.type.FlowType;
import dev.tarn.pipelines.binding.Dataset;
import dev.tarn.pipelines.factory.Factory;
import dev.tarn.pipelines.factory.Resource;
import dev.tarn.pipelines.factory.ResourceKind;
import dev.tarn.sql.parser.SqlNames;
import dev.tarn.sql.syntax.ObjectName;
import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The columns that datasets and data flows declare. */
record Schemas(Factory factory) {
  private static final String SIZED = "n?varchar|varbinary";
  private static final String PLAIN =
      "(tiny|small|big)?int|bit|float|real|(small)?money|date|time|(small)?datetime"
          + "|datetime2|datetimeoffset|uniqueidentifier";

  Columns of(Dataset dataset) {
    return factory
        .find(ResourceKind.DATASET, dataset.name())
        .map(resource -> declared(resource.properties()))
        .orElse(Columns.NONE);
  }

  /** Those of the first dataset that spells out the table's name and has a schema. */
  Columns ofTable(ObjectName table) {
    return factory.resources(ResourceKind.DATASET).stream()
        .filter(resource -> resource.fault().isEmpty())
        .map(Resource::properties)
        .filter(it -> it.get("typeProperties").filter(own -> names(own, table)).isPresent())
        .map(Schemas::declared)
        .filter(columns -> !columns.isUnknown())
        .findFirst()
        .orElse(Columns.NONE);
  }

  private static boolean names(Node settings, ObjectName table) {
    return settings
        .text("table")
        .map(name -> ObjectName.of(settings.text("schema").orElse("dbo"), name))
        .or(() -> settings.text("tableName").map(SqlNames::parse))
        .filter(own -> Ddl.key(own).equals(Ddl.key(table)))
        .isPresent();
  }

  private static Columns declared(Node dataset) {
    List<Field> fields = new ArrayList<>();
    List<Node> listed = dataset.items("schema");
    for (Node column : listed.isEmpty() ? dataset.items("structure") : listed) {
      String name = column.text("name").filter(it -> !it.isEmpty()).orElse(unnamed(fields.size()));
      fields.add(column(name, column.toJson()));
    }
    dataset.get("schema").stream()
        .flatMap(schema -> schema.toJson().path("properties").properties().stream())
        .forEach(member -> fields.add(member(member.getKey(), member.getValue())));
    return Columns.of(fields.stream());
  }

  /** What Copy calls a column of a file that has no header. */
  static String unnamed(int index) {
    return "Prop_" + index;
  }

  /** From an entry of a schema, or one side of a mapping. */
  static Field column(String name, JsonNode column) {
    String type = column.path("physicalType").asText(column.path("type").asText(""));
    // In SQL, which gives it no precision, a timestamp is a row version.
    boolean isRowVersion = type.equals("timestamp") && !column.has("precision");
    Kind kind = isRowVersion ? Kind.BINARY : Kind.named(type);
    if (kind == Kind.UNKNOWN) {
      kind = Kind.named(column.path("type").asText(""));
    }
    return new Field(name, kind, kind, sqlType(type, column), Optional.empty());
  }

  // Schemas do not record the lengths of text.
  private static Optional<String> sqlType(String type, JsonNode column) {
    int precision = column.path("precision").asInt();
    if (type.matches("(?i)decimal|numeric") && precision > 0 && precision <= 38) {
      return Optional.of("decimal(%s,%s)".formatted(precision, column.path("scale").asInt()));
    }
    if (type.matches(SIZED)) {
      return Optional.of(type + "(4000)");
    }
    return Optional.of(type).filter(it -> it.matches(PLAIN));
  }

  /** From a JSON dataset's JSON Schema. */
  private static Field member(String name, JsonNode schema) {
    Field field = new Field(name, Kind.named(schema.path("type").asText()));
    if (schema.has("items")) {
      return field.always(Json.array().add(member(name, schema.get("items")).value(1)));
    }
    if (!schema.has("properties")) {
      return field;
    }
    ObjectNode object = Json.object();
    schema
        .get("properties")
        .properties()
        .forEach(it -> object.set(it.getKey(), member(it.getKey(), it.getValue()).value(1)));
    return field.always(object);
  }

  static Columns projected(List<DeclaredColumn> projection) {
    return Columns.of(projection.stream().map(Schemas::projected));
  }

  private static Field projected(DeclaredColumn column) {
    Field field = ofType(column.name(), column.type());
    if (column.formats().isEmpty() || !column.type().isDateTime()) {
      return field;
    }
    try {
      DateTimeFormatter format = DateTimeFormatter.ofPattern(column.formats().get(0), Locale.US);
      return field.always(TextNode.valueOf(format.format(Draft.NOW.atZone(ZoneOffset.UTC))));
    } catch (IllegalArgumentException | DateTimeException notJavaTime) {
      return field;
    }
  }

  private static Field ofType(String name, FlowType type) {
    Field field = new Field(name, type.isNested() ? Kind.TEXT : Kind.named(type.toString()));
    if (type instanceof FlowType.ArrayOf array) {
      return field.always(Json.array().add(ofType(name, array.element()).value(1)));
    }
    ObjectNode object = Json.object();
    if (type instanceof FlowType.Struct struct) {
      struct.fields().forEach(it -> object.set(it.name(), ofType(it.name(), it.type()).value(1)));
    }
    return type.isNested() ? field.always(object) : field;
  }
}
