package dev.tarn.pipelines.scaffold;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.pipelines.expression.Values;
import dev.tarn.sql.parser.SqlNames;
import dev.tarn.sql.syntax.ObjectName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;

/** The batches of a scaffolded script. Each can run where its object is already there. */
final class Ddl {
  private Ddl() {}

  static String schemaOf(ObjectName name) {
    return Objects.requireNonNullElse(name.schema(), "dbo");
  }

  static ObjectName twoPart(ObjectName name) {
    return ObjectName.of(schemaOf(name), name.name());
  }

  static String key(ObjectName name) {
    return twoPart(name).toString().toLowerCase(Locale.ROOT);
  }

  /** A script for each database, by its name. */
  static Map<String, String> scripts(Draft draft) {
    Map<String, String> scripts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    BiConsumer<String, String> add =
        (database, batch) -> scripts.merge(database, batch + "\nGO\n", (a, b) -> a + "\n" + b);
    draft.schemas.forEach((database, all) -> all.forEach(it -> add.accept(database, schema(it))));
    draft.tables.values().forEach(it -> add.accept(it.database(), table(it)));
    draft.procedures.values().forEach(it -> add.accept(it.database(), procedure(it)));
    return scripts;
  }

  static String schema(String name) {
    return "IF SCHEMA_ID(%s) IS NULL EXEC(%s);"
        .formatted(text(name), text("CREATE SCHEMA " + SqlNames.quoted(name)));
  }

  static String table(Draft.Table table) {
    if (table.isView()) {
      return view(table);
    }
    String name = SqlNames.quoted(table.name());
    return table.columns().fields().stream()
        .map(field -> "  " + SqlNames.quoted(field.name()) + " " + field.sqlType() + " NULL")
        .collect(
            Collectors.joining(
                ",\n",
                "IF OBJECT_ID(%s) IS NULL\nCREATE TABLE %s (\n".formatted(text(name), name),
                "\n);"));
  }

  private static String view(Draft.Table table) {
    List<String> selects = new ArrayList<>();
    for (int row = 1; row <= Math.max(1, table.rows()); row++) {
      StringJoiner select = new StringJoiner(",\n  ", "SELECT\n  ", "");
      for (Field field : table.columns().fields()) {
        String value = Values.text(field.value(row));
        select.add(
            "CAST(%s AS %s) AS %s"
                .formatted(
                    field.stored() == Kind.BINARY ? "0x0" + row : text(value),
                    field.sqlType(),
                    SqlNames.quoted(field.name())));
      }
      selects.add(select.toString());
    }
    return "-- A serverless pool has no tables of its own, so this view holds the sample rows.\n"
        + "CREATE OR ALTER VIEW %s AS\n%s%s;"
            .formatted(
                SqlNames.quoted(table.name()),
                String.join("\nUNION ALL ", selects),
                table.rows() == 0 ? "\nWHERE 1 = 0" : "");
  }

  /** A procedure that takes the parameters and gives one row, or does nothing if it has none. */
  static String procedure(Draft.Procedure procedure) {
    List<Field> result = procedure.result().known();
    String declarations =
        procedure.parameters().known().stream()
            .map(
                it ->
                    "\n  "
                        + SqlNames.parameter(it.name())
                        + " "
                        + it.sqlType()
                        + " = NULL"
                        + (procedure.outputs().find(it.name()).isPresent() ? " OUTPUT" : ""))
            .collect(Collectors.joining(","));
    String assignments =
        procedure.outputs().known().stream()
            .map(
                it -> "SET " + SqlNames.parameter(it.name()) + " = " + literal(it.value(1)) + ";\n")
            .collect(Collectors.joining());
    String body =
        result.isEmpty()
            ? "RETURN 0"
            : result.stream()
                .map(it -> literal(it.value(1)) + " AS " + SqlNames.quoted(it.name()))
                .collect(Collectors.joining(",\n  ", "SELECT\n  ", ""));
    return "-- A stand-in: the factory does not hold this procedure's body.\n"
        + "CREATE OR ALTER PROCEDURE %s%s\nAS\n%s;"
            .formatted(SqlNames.quoted(procedure.name()), declarations, assignments + body);
  }

  private static String literal(JsonNode value) {
    if (value.isBoolean()) {
      return "CAST(" + (value.booleanValue() ? 1 : 0) + " AS bit)";
    }
    return value.isNumber() ? value.asText() : text(Values.text(value));
  }

  static String text(String value) {
    return "N'" + value.replace("'", "''") + "'";
  }
}
