package dev.tarn.sql.external;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.text.ConnectionPairs;
import dev.tarn.lake.document.ContainerName;
import dev.tarn.lake.document.ExtendedValues;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.ScalarFunction;
import dev.tarn.plan.Type;
import dev.tarn.sql.bind.BindContext;
import dev.tarn.sql.bind.Field;
import dev.tarn.sql.bind.ObjectResolver;
import dev.tarn.sql.bind.QueryErrors;
import dev.tarn.sql.bind.Relation;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.external.read.FileField;
import dev.tarn.sql.external.read.FileLocation;
import dev.tarn.sql.external.read.FileReading;
import dev.tarn.sql.external.read.StoredFormat;
import dev.tarn.sql.function.json.JsonPath;
import dev.tarn.sql.syntax.TableSource;
import dev.tarn.sql.type.SqlType;
import dev.tarn.sql.type.TypeNames;
import dev.tarn.sql.type.Typed;
import dev.tarn.sql.type.collation.Collation;
import dev.tarn.sql.type.convert.Conversions;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds {@code OPENROWSET('CosmosDB', …)} to the copy that a link keeps of a container. */
final class LinkedDocuments {
  private static final String WHOLE = "_document";
  private static final Set<String> OPTIONS =
      Set.of("PROVIDER", "CONNECTION", "OBJECT", "SERVER_CREDENTIAL", "CREDENTIAL");
  private static final SqlType TEXT = SqlType.nvarchar(SqlType.MAX);

  private LinkedDocuments() {}

  static Relation bind(TableSource.OpenRowset source, BindContext context) {
    GivenOptions options = GivenOptions.of(source.options(), OPTIONS, Set.of());
    if (!options.required("PROVIDER").equalsIgnoreCase("CosmosDB")) {
      throw SqlException.unsupported("OPENROWSET with a provider other than CosmosDB");
    }
    String database =
        new ConnectionPairs(options.required("CONNECTION"))
            .get("Database")
            .orElseThrow(
                () ->
                    ExternalErrors.invalidValue(
                        "CONNECTION", "text such as 'Account=NAME;Database=NAME'"));
    FileReading reading =
        new FileReading(
            context.files(),
            List.of(copyOf(database, options.required("OBJECT"), context)),
            new StoredFormat.Delta());
    Collation collation = context.collation();
    if (source.schema().isEmpty()) {
      List<FileField> fields = context.watch(source, () -> reading.infer(collation));
      return reading.rows(
          fields.stream().filter(field -> !Set.of("_key", WHOLE).contains(field.name())).toList(),
          context.conversions());
    }
    // Declared columns come from the document, which has every property at every depth.
    Relation documents = reading.rows(List.of(FileField.named(WHOLE, TEXT)), context.conversions());
    ObjectResolver names = new ObjectResolver(context);
    List<Plan.Assignment> values = new ArrayList<>();
    List<Field> fields = new ArrayList<>();
    for (TableSource.SchemaColumn column : source.schema()) {
      SqlType declared = names.type(column.type(), TypeNames.DECLARED_LENGTH);
      SqlType type =
          column.collation() == null
              ? declared
              : declared.withCollation(names.collation(column.collation()));
      Field field = Field.fresh(column.name(), type, true);
      Expr text = valueAt(column, type).call(documents.fields().get(0).symbol());
      values.add(
          new Plan.Assignment(
              field.symbol(),
              Conversions.DEFAULT.explicit(Typed.of(text, TEXT), type, null).expr()));
      fields.add(field);
    }
    return new Relation(documents.plan().project(values), fields);
  }

  private static FileLocation copyOf(String database, String container, BindContext context) {
    String url = "abfss://documents@link.dfs.core.windows.net/" + database + "/" + container;
    try {
      ContainerName name = new ContainerName(database, container);
      if (context
          .files()
          .lake()
          .stat(name.linkedCopy(context.files().lake()).resolve("_delta_log"))
          .isEmpty()) {
        throw TarnException.failed("No link has copied the container " + name + ".")
            .withRemedy(
                "Add it under 'links' in tarn.yaml, as { container: "
                    + name
                    + " }, and run `tarn serve`.");
      }
      return new FileLocation(url, false);
    } catch (TarnException e) {
      throw ExternalErrors.unreadableContainer(e.problem()).withRemedy(e.remedy());
    }
  }

  private static ScalarFunction valueAt(TableSource.SchemaColumn column, SqlType type) {
    if (column.ordinal() != null) {
      throw QueryErrors.misplaced(column.ordinal().toString());
    }
    List<JsonPath.Step> steps =
        column.path() == null
            ? List.of(new JsonPath.Step(column.name(), false))
            : JsonPath.parse(column.path()).steps();
    int longest = type.isText() && !type.isMax() ? type.size() : Integer.MAX_VALUE;
    boolean isNumber = type.isNumber();
    String name = column.name();
    return ScalarFunction.of(
        "tsql.linked " + Json.write(Json.array().add(name).add(column.path())) + type,
        List.of(Type.Scalar.TEXT),
        Type.Scalar.TEXT,
        values -> {
          JsonNode value = Json.parse((String) values[0]);
          for (JsonPath.Step step : steps) {
            value =
                step.isIndex() ? value.path(Integer.parseInt(step.key())) : value.path(step.key());
          }
          String text = spelled(ExtendedValues.plain(value), isNumber);
          if (text != null && text.length() > longest) {
            throw ExternalErrors.unreadableContainer(
                "A value of the column '" + name + "' is longer than its type allows.");
          }
          return text;
        });
  }

  private static @Nullable String spelled(@Nullable Object value, boolean asNumber) {
    if (asNumber && value instanceof Double number) {
      return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
    return value == null ? null : value.toString();
  }
}
