package dev.tarn.cli;

import static dev.tarn.cli.Registries.azure;
import static dev.tarn.cli.Verdicts.RECORDED;
import static dev.tarn.cli.Verdicts.REFUSED;
import static dev.tarn.cli.Verdicts.RUNS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.pipelines.reading.ActivityTypes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Asks {@code tarn check} about a least definition of each thing that a factory can hold. */
record FactoryVerdicts(Path folder) {
  private record Report(String status, String findings) {
    boolean isRefused() {
      return status.equals("unsupported");
    }

    /** What follows the sentence that names the type, without the usual offer of a stand-in. */
    String remedy(String type) {
      assertThat(findings).contains(" of type " + type + ", which Tarn cannot ");
      String remedy =
          findings
              .replaceFirst("(?s).*?which Tarn cannot [a-z ]+\\.", "")
              .replaceFirst("(?s)To run the rest without it.*", "")
              .strip();
      assertThat(remedy).as("the remedy for " + type).isNotEmpty().doesNotContain("Did you mean");
      return remedy;
    }
  }

  Verdicts activities() {
    List<String> types = new ArrayList<>(azure("activities.txt"));
    types.addAll(Registries.names(Registries.member(ActivityTypes.standard(), "names()")));
    FactoryFiles factory = factory("activities");
    types.forEach(type -> pipeline(factory, type, type, "'typeProperties': {}"));
    return byType(types, check(factory));
  }

  Verdicts triggers() {
    List<String> types = azure("triggers.txt");
    FactoryFiles factory = factory("triggers");
    types.forEach(type -> factory.resource("trigger", type, "'type': '" + type + "'"));
    return byType(types, check(factory));
  }

  /** A type that runs gets past its name, to the settings that its definition leaves out. */
  private static Verdicts byType(List<String> types, Map<String, Report> reports) {
    Verdicts table = new Verdicts("Verdict", "Types");
    for (String type : types) {
      Report report = reports.get(type);
      table.add(type, report.isRefused() ? REFUSED + ". " + report.remedy(type) : RUNS);
    }
    return table;
  }

  Verdicts linkedServices() {
    List<String> types = azure("linked-services.txt");
    FactoryFiles factory = factory("services");
    types.forEach(type -> factory.service(type, type, "").service(type + "_live", type, ""));
    factory.bind(types.stream().map(type -> type + "_live: { live: true }").collect(joining(", ")));
    Map<String, Report> reports = check(factory);
    Verdicts table = new Verdicts("Verdict", "Types");
    types.forEach(
        type -> table.add(type, connection(type, reports.get(type), reports.get(type + "_live"))));
    return table;
  }

  private static String connection(String type, Report unbound, Report live) {
    if (unbound.isRefused()) {
      return REFUSED + ". " + unbound.remedy(type);
    }
    if (live.findings().contains("cannot make a JDBC URL")) {
      return "runs against the real one, with a `jdbc` binding and your own driver";
    }
    if (!unbound.findings().isEmpty()) {
      return "runs against the real one, once it is bound";
    }
    // Only a connector to the real one misses the address that the definition leaves out.
    return live.isRefused() || live.findings().isEmpty()
        ? "runs locally"
        : "runs locally, or against the real one if it is bound `live`";
  }

  Verdicts datasets() {
    FactoryFiles factory = factory("datasets").file("rows", "Json");
    List<String> types = new ArrayList<>();
    for (String line : azure("datasets.txt")) {
      String type = line.replaceFirst(" .*", "");
      String service = line.replaceFirst(".* ", "");
      types.add(type);
      factory.service(service, service, "").dataset(type, type, service, settingsOf(type));
      pipeline(factory, type + "_0", "Copy", copy(type, type.equals("Binary") ? type : "rows", ""));
      pipeline(factory, type + "_1", "Copy", copy(type.equals("Binary") ? type : "rows", type, ""));
      flow(factory, type + "_2", type, "rows", "source() ~> a", "a sink() ~> b");
      flow(factory, type + "_3", "rows", type, "source() ~> a", "a sink() ~> b");
    }
    Map<String, Report> reports = check(factory);
    Verdicts table = new Verdicts("Copy from", "Copy to", "Flow source", "Flow sink", "Types");
    for (String type : types) {
      table.add(
          type,
          Stream.of(0, 1, 2, 3)
              .map(use -> ofDataset(type, reports.get(type + "_" + use)))
              .toList());
    }
    return table;
  }

  private static String settingsOf(String type) {
    return type.equals("Excel") ? "'sheetIndex': 0" : "";
  }

  private static String ofDataset(String type, Report report) {

    if (report.isRefused()) {
      assertThat(report.findings()).contains(type);
    }
    return report.isRefused() || report.findings().matches("(?s).*(source only|no rows or col).*")
        ? REFUSED
        : RUNS;
  }

  Verdicts formats() {
    FactoryFiles factory = factory("formats").file("rows", "Json");
    List<String> formats = azure("flow-formats.txt");
    for (String format : formats) {
      String source = "source(format: `%s`, fileSystem: `data`) ~> a".formatted(format);
      factory.resource(
          "dataflow",
          format,
          "'type': 'MappingDataFlow', 'typeProperties': {'scriptLines': ['%s'], 'sources': [{'name': 'a', 'linkedService': {'referenceName': 'lake'}}]}"
              .formatted(source));
    }
    List<String> compressions = azure("compressions.txt");
    for (String type : compressions) {
      factory.dataset(type, "Binary", "lake", "'compression': {'type': '" + type + "'}");
    }
    Map<String, Report> reports = check(factory);
    Verdicts table = new Verdicts("Verdict", "Of", "Names");
    formats.forEach(it -> table.add(it, named(it, reports), "a data flow's inline `format`"));
    compressions.forEach(it -> table.add(it, named(it, reports), "a dataset's `compression`"));
    return table;
  }

  private static String named(String name, Map<String, Report> reports) {
    Report report = reports.get(name);
    if (report.isRefused()) {
      assertThat(report.findings()).containsIgnoringCase(name);
    }
    return report.isRefused() ? REFUSED : RUNS;
  }

  Verdicts transformations() {
    List<String> kinds = new ArrayList<>(azure("transformations.txt"));
    kinds.addAll(Registries.names("dataflows.step.Transformations", "WITH_ONE_OUTPUT"));
    FactoryFiles factory = factory("steps").file("rows", "Json");
    kinds.forEach(it -> flow(factory, it, "rows", "rows", "source() ~> a", "a " + it + "() ~> b"));
    List<String> types = azure("flow-types.txt");
    types.forEach(it -> factory.resource("dataflow", it, "'type': '" + it + "'"));
    Map<String, Report> reports = check(factory);
    Verdicts table = new Verdicts("Verdict", "Of", "Names");
    types.forEach(it -> table.add(it, named(it, reports), "a flow's `type`"));
    kinds.forEach(it -> table.add(it, named(it, reports), "a step"));
    return table;
  }

  /** What the loader passes over, so that a check does not even list it. */
  Verdicts folders() {
    FactoryFiles factory = factory("folders");
    pipeline(factory, "p", "Wait", "'typeProperties': {'waitTimeInSeconds': 0}");
    Map<String, String> folders = new HashMap<>();
    for (String line : azure("folders.txt")) {
      String folder = line.replaceFirst(" .*", "");
      folders.put(folder, "a_" + folder);
      factory.resource(folder, "a_" + folder, line.substring(folder.length()));
    }
    Map<String, Report> reports = check(factory);
    Verdicts table = new Verdicts("Verdict", "Folders");
    folders.forEach(
        (folder, name) ->
            table.add(
                folder,
                !reports.containsKey(name)
                    ? "passed over"
                    : reports.get(name).isRefused() ? REFUSED : RUNS));
    return table;
  }

  /** A setting is only recorded if a run that has it writes what a run without it does. */
  Verdicts settings() throws IOException {
    FactoryFiles factory =
        factory("settings").csv("in", "n\n1\n").file("out", "DelimitedText").file("rows", "Json");
    flow(factory, "f", "in", "out", "source() ~> a", "a sink(partitionFileNames: [`out`]) ~> b");
    Map<String, List<String>> accepted = new HashMap<>();
    List<String> lines = azure("settings.txt");
    for (int i = 0; i < lines.size(); i++) {
      String[] parts = lines.get(i).split(" ", 2);
      pipeline(factory, "p" + i, typeOf(parts[0]), activity(Map.of(parts[0], List.of(parts[1]))));
    }
    Map<String, Report> reports = check(factory);
    Verdicts table = new Verdicts("Verdict", "Of", "Settings");
    for (int i = 0; i < lines.size(); i++) {
      String[] parts = lines.get(i).split(" ", 2);
      String name = parts[1].replaceFirst("'(\\w+)'.*", "$1");
      Report report = reports.get("p" + i);
      assertThat(report.status()).as(report.findings()).isNotEqualTo("invalid");
      if (!report.isRefused()) {
        accepted.computeIfAbsent(parts[0], unused -> new ArrayList<>()).add(parts[1]);
      }
      table.add(name, report.isRefused() ? REFUSED : RECORDED, parts[0].replace(".", "'s "));
    }
    List<String> ofFlow = accepted.remove("ExecuteDataFlow");
    assertSameOutput(factory, "Copy", Map.of("Copy", List.of()), accepted);
    assertSameOutput(
        factory,
        "ExecuteDataFlow",
        Map.of("ExecuteDataFlow", List.of()),
        Map.of("ExecuteDataFlow", ofFlow));
    return table;
  }

  private static void assertSameOutput(
      FactoryFiles factory,
      String type,
      Map<String, List<String>> plain,
      Map<String, List<String>> tuned)
      throws IOException {
    FactoryFiles.output(factory.run(type, activity(plain)));
    String expected = factory.text("out");
    factory.shell().write(".tarn/lake/lake/data/out", "");
    FactoryFiles.output(factory.run(type, activity(tuned)));
    assertThat(factory.text("out")).contains("1").isEqualTo(expected);
  }

  private static String typeOf(String place) {
    return place.replaceFirst("\\..*", "");
  }

  private static String activity(Map<String, List<String>> settings) {
    if (settings.containsKey("ExecuteDataFlow")) {
      return "'typeProperties': {%s 'dataflow': {'referenceName': 'f'}}"
          .formatted(members(settings, "ExecuteDataFlow"));
    }
    return copy("in", "out", members(settings, "Copy"))
        .replace("'source': {", "'source': {" + members(settings, "Copy.source"))
        .replace("'sink': {", "'sink': {" + members(settings, "Copy.sink"));
  }

  private static String members(Map<String, List<String>> settings, String place) {
    return settings.getOrDefault(place, List.of()).stream().map(it -> it + ", ").collect(joining());
  }

  private static String copy(String from, String to, String settings) {
    return "'inputs': [{'referenceName': '%s'}], 'outputs': [{'referenceName': '%s'}], 'typeProperties': {%s 'source': {'type': 'x'}, 'sink': {'type': 'x'}}"
        .formatted(from, to, settings);
  }

  private static void pipeline(FactoryFiles factory, String name, String type, String members) {
    factory.shell().pipeline(name, "{'name': 'a', 'type': '%s', %s}".formatted(type, members));
  }

  private static void flow(
      FactoryFiles factory, String name, String from, String to, String... script) {
    factory.resource(
        "dataflow",
        name,
        """
        'type': 'MappingDataFlow', 'typeProperties': {'scriptLines': ['%s'],
          'sources': [{'name': 'a', 'dataset': {'referenceName': '%s'}}],
          'sinks': [{'name': 'b', 'dataset': {'referenceName': '%s'}}]}"""
            .formatted(String.join("', '", script), from, to));
  }

  private FactoryFiles factory(String name) {
    return new FactoryFiles(folder.resolve(name));
  }

  private static Map<String, Report> check(FactoryFiles factory) {
    Outcome outcome = factory.shell().tarn("check", "--json");
    assertThat(outcome.out()).as(outcome.err()).isNotEmpty();
    Map<String, Report> reports = new HashMap<>();
    for (JsonNode resource : outcome.json().path("resources")) {
      String findings =
          resource
              .path("findings")
              .valueStream()
              .filter(finding -> !finding.path("severity").asText().equalsIgnoreCase("warning"))
              .map(finding -> finding.path("message").asText())
              .collect(joining("\n"));
      reports.put(
          resource.path("name").asText(), new Report(resource.path("status").asText(), findings));
    }
    return reports;
  }
}
