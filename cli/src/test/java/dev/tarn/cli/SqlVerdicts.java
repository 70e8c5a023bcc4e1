package dev.tarn.cli;

import static dev.tarn.cli.Registries.azure;
import static dev.tarn.cli.Registries.each;
import static dev.tarn.cli.Registries.names;
import static dev.tarn.cli.Verdicts.RECORDED;
import static dev.tarn.cli.Verdicts.REFUSED;
import static dev.tarn.cli.Verdicts.RUNS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.document.Json;
import dev.tarn.sql.function.library.Functions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Sends a least use of each part of T-SQL to a database of each kind. */
record SqlVerdicts(Shell shell) {
  private static final List<String> KINDS = List.of("sqldb", "dedicated", "serverless");
  private static final int NOT_IN_TARN = 40510;
  private static final int UNKNOWN_FUNCTION = 195;
  private static final Set<Integer> NOT_IN_POOL =
      Set.of(103010, 15871, 15868, 104467, 104338, 111212);
  private static final String AS_AZURE = "refused, as on Azure";

  SqlVerdicts {
    shell.write(
        "tarn.yaml",
        "databases: { sqldb: { kind: sqldb }, dedicated: { kind: dedicated }, serverless: { kind: serverless } }");
    shell.write(".tarn/lake/lake/data/n.csv", "1\n");
  }

  Verdicts statements() {
    Map<String, String> samples = new LinkedHashMap<>();
    for (String line : azure("statements.txt")) {
      String[] parts = line.split(" +=> ", 2);
      samples.put(parts[0], parts[1].replace("$$", "x" + samples.size()).replace(";;", "\nGO\n"));
    }
    for (String type : new TreeSet<>(names("sql.parser.OtherStatements", "OBJECT_TYPES"))) {
      if (samples.keySet().stream().noneMatch(name -> name.contains(type))) {
        samples.put("… " + type, "ALTER " + type + " x");
      }
    }
    return grid(
        "Statements",
        samples,
        (name, error) -> {
          if (error == null) {
            return name.endsWith("*") ? RECORDED : RUNS;
          }
          assertThat(refusal(error)).as("%s: %s", name, error).isNotEqualTo(RUNS);
          return refusal(error);
        });
  }

  Verdicts types() {
    return grid(
        "Types",
        uses(azure("sql-types.txt"), type -> "CREATE TABLE #%1$s (a %1$s)".formatted(type)),
        this::strictly);
  }

  /** A function that runs gets past its name, to the arguments that the call leaves out. */
  Verdicts functions() {
    String ofSession =
        Registries.source("sql/src/main/java/dev/tarn/sql/program/SessionFunctions.java");
    List<String> scalars =
        Stream.of(
                Functions.names(),
                names("sql.system.MetadataFunctions", "ALL"),
                Registries.matches(ofSession, "\"([A-Z_]{4,})\"(?=, \"| ->)"),
                names("sql.function.library.UnbuiltFunctions", "SCALARS"))
            .flatMap(Collection::stream)
            .toList();
    Map<String, String> samples = uses(scalars, name -> "SELECT " + name + "()");
    for (String owner : List.of("Functions", "UnbuiltFunctions")) {
      samples.putAll(
          uses(
              names("sql.function.library." + owner, "TABLES"),
              name -> "SELECT * FROM " + name + "(1)"));
    }
    for (String table : List.of("ALL", "UNSUPPORTED")) {
      for (String name : names("sql.program.SystemVariables", table)) {
        samples.put(name.toUpperCase(Locale.ROOT), "SELECT " + name);
      }
    }
    return grid(
        "Functions",
        samples,
        (name, error) -> {
          if (error == null) {
            return RUNS;
          }
          assertThat(error.path("number").asInt()).as(name).isNotEqualTo(UNKNOWN_FUNCTION);
          return refusal(error);
        });
  }

  static Verdicts systemObjects() {
    Object views = Registries.of("sql.system.SystemViews$Defined", "ALL");
    List<String> schemas = each(views, "schema");
    List<String> names = each(views, "name");
    Verdicts table = new Verdicts("Verdict", "Of", "Names");
    for (int i = 0; i < names.size(); i++) {
      table.add(names.get(i), RUNS, "views in `" + schemas.get(i) + "`");
    }
    for (String owner : List.of("system.SystemProcedures", "program.SessionProcedures")) {
      table.addAll(each(Registries.of("sql." + owner, "ALL"), "name"), RUNS, "procedures");
    }
    List<String> lacking = new ArrayList<>(names("sql.system.UnbuiltObjects", "VIEWS"));
    lacking.removeAll(names);
    return table
        .addAll(lacking, REFUSED, "views")
        .addAll(names("sql.system.UnbuiltObjects", "PROCEDURES"), REFUSED, "procedures");
  }

  private String strictly(String name, JsonNode error) {
    assertThat(error == null || !refusal(error).equals(RUNS)).as("%s: %s", name, error).isTrue();
    return error == null ? RUNS : refusal(error);
  }

  private static String refusal(JsonNode error) {
    int number = error.path("number").asInt();
    if (number == NOT_IN_TARN) {
      return REFUSED;
    }
    return NOT_IN_POOL.contains(number) || error.toString().contains("dedicated SQL pool")
        ? AS_AZURE
        : RUNS;
  }

  private static Map<String, String> uses(List<String> names, UnaryOperator<String> use) {
    Map<String, String> samples = new LinkedHashMap<>();
    names.stream().sorted().forEach(name -> samples.put(name, use.apply(name)));
    return samples;
  }

  private Verdicts grid(
      String heading, Map<String, String> samples, BiFunction<String, JsonNode, String> verdict) {
    List<Map<String, JsonNode>> errors =
        KINDS.stream().map(kind -> firstErrors(kind, samples)).toList();
    Verdicts table = new Verdicts("`sqldb`", "`dedicated`", "`serverless`", heading);
    for (String name : samples.keySet()) {
      table.add(
          name.replaceFirst("\\*$", ""),
          errors.stream().map(ofKind -> verdict.apply(name, ofKind.get(name))).toList());
    }
    return table;
  }

  private Map<String, JsonNode> firstErrors(String database, Map<String, String> samples) {
    StringBuilder script = new StringBuilder();
    samples.forEach(
        (name, sql) -> script.append("PRINT N'>%s'\nGO\n%s\nGO\n".formatted(name, sql)));
    Outcome outcome =
        shell.piping(script.toString(), "sql", "-x", "-d", database, "--format", "json");
    Map<String, JsonNode> errors = new HashMap<>();
    List<String> reached = new ArrayList<>();
    for (JsonNode line : outcome.out().lines().map(Json::parse).toList()) {
      if (line.path("message").asText().startsWith(">")) {
        reached.add(line.path("message").asText().substring(1));
      } else if (line.has("error")) {
        errors.putIfAbsent(reached.get(reached.size() - 1), line.get("error"));
      }
    }
    assertThat(reached).as(outcome.err()).containsExactlyElementsOf(samples.keySet());
    return errors;
  }
}
