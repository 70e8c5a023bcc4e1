package dev.tarn.cli;

import static dev.tarn.cli.Registries.each;
import static dev.tarn.cli.Registries.matches;
import static dev.tarn.cli.Registries.names;
import static dev.tarn.cli.Verdicts.REFUSED;
import static dev.tarn.cli.Verdicts.RUNS;

import dev.tarn.dataflows.function.FlowFunctions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Lists what the languages other than T-SQL have, from their own tables. */
final class LanguageVerdicts {
  private static final String PYTHON = "notebooks/src/main/resources/python/tarn_notebook/";

  private LanguageVerdicts() {}

  static Verdicts expressions() {
    return new Verdicts("Verdict", "Functions")
        .addAll(names("pipelines.expression.Functions", "names()"), RUNS);
  }

  static Verdicts flowFunctions() {
    return new Verdicts("Verdict", "Of", "Functions")
        .addAll(new FlowFunctions(Instant.EPOCH).names(), RUNS, "single values")
        .addAll(forms("ArrayFunctions", "LambdaFunctions", "MapFunctions"), RUNS, "arrays and maps")
        .addAll(forms("Aggregates", "Statistics", "WindowFunctions"), RUNS, "groups and windows")
        .addAll(forms("ColumnFunctions", "RowFunctions"), RUNS, "columns and rows")
        .addAll(names("dataflows.bind.ColumnSets", "NAMES"), RUNS, "columns and rows");
  }

  private static List<String> forms(String... families) {
    List<String> names = new ArrayList<>();
    for (String family : families) {
      names.addAll(each(Registries.of("dataflows.bind." + family, "FORMS"), "name"));
    }
    return names;
  }

  static Verdicts streamFunctions() {
    return new Verdicts("Verdict", "Of", "Functions")
        .addAll(words("streams.function.Functions", "names()"), RUNS, "single values")
        .addAll(words("streams.aggregate.Aggregates", "names()"), RUNS, "windows")
        .addAll(words("streams.compile.Analytics", "NAMES"), RUNS, "earlier events");
  }

  // The table of scalar functions also holds the operators.
  private static List<String> words(String type, String member) {
    return names(type, member).stream()
        .filter(name -> name.matches("[a-z_]+"))
        .map(name -> name.toUpperCase(Locale.ROOT))
        .toList();
  }

  static Verdicts kql() {
    String parser = "monitor.kql.syntax.OperatorParser";
    return new Verdicts("Verdict", "Of", "Names")
        .addAll(names(Registries.member(Registries.hollow(parser), "steps")), RUNS, "operators")
        .addAll(names("monitor.kql.function.Aggregates", "names()"), RUNS, "aggregates")
        .addAll(dev.tarn.monitor.kql.function.Functions.ALL.names(), RUNS, "functions")
        .addAll(names("monitor.kql.bind.Sequence", "FUNCTIONS"), RUNS, "functions")
        .addAll(names(parser, "UNSUPPORTED"), REFUSED, "operators");
  }

  static Verdicts notebookUtilities() {
    Map<String, String> classes = new HashMap<>();
    String python =
        Registries.source(PYTHON + "utilities.py") + Registries.source(PYTHON + "files.py");
    for (String body : python.split("(?m)^class ", -1)) {
      classes.put(body.replaceFirst("(?s)\\W.*", ""), body);
    }
    Verdicts table = new Verdicts("Verdict", "Of", "Members");
    for (String root : List.of("SparkUtils", "DbUtils")) {
      String label = root.equals("DbUtils") ? "`dbutils`" : "`mssparkutils`, `notebookutils`";
      for (String part : matches(classes.get(root), "self\\.(\\w+ = [A-Z]\\w+)\\(")) {
        String[] sides = part.split(" = ", 2);
        methods(sides[1], classes).forEach(it -> table.add(sides[0] + "." + it, RUNS, label));
      }
    }
    return table;
  }

  private static List<String> methods(String type, Map<String, String> classes) {
    String body = classes.getOrDefault(type, "");
    List<String> methods =
        new ArrayList<>(matches(body, "(?m)^    (?:def )?([a-z]\\w+)(?:\\(| = )"));
    matches(body, "\\A\\w+\\((\\w+)\\)").forEach(base -> methods.addAll(methods(base, classes)));
    return methods;
  }
}
