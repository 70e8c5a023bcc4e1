package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.document.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs commands on a workspace, in this process. */
record Shell(Path workspace, Map<String, String> environment) {
  static final String WAIT_AN_HOUR =
      "{'name': 'Pause', 'type': 'Wait', 'typeProperties': {'waitTimeInSeconds': 3600}}";

  Shell(Path workspace) {
    this(workspace, Map.of());
  }

  Outcome tarn(String... arguments) {
    return piping("", arguments);
  }

  Outcome piping(String input, String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    Invocation invocation =
        new Invocation(
            new ByteArrayInputStream(input.getBytes(UTF_8)),
            new PrintWriter(out),
            new PrintWriter(err),
            environment,
            Optional.empty(),
            Optional::empty);
    String[] line =
        Stream.concat(Stream.of("-w", workspace.toString()), Stream.of(arguments))
            .toArray(String[]::new);
    return new Outcome(Main.run(invocation, line), out.toString(), err.toString());
  }

  /** It has a parameter `text` and a variable `note`. In the JSON, ' stands for " and ` for '. */
  void pipeline(String name, String activities) {
    String json =
        """
        {'name': '%s', 'properties': {
          'parameters': {'text': {'type': 'string', 'defaultValue': 'none'}},
          'variables': {'note': {'type': 'String'}},
          'activities': [%s]}}
        """
            .formatted(name, activities);
    write("pipeline/" + name + ".json", json.replace('\'', '"').replace('`', '\''));
  }

  static String setNote(String name, String value) {
    return """
        {'name': '%s', 'type': 'SetVariable',
         'typeProperties': {'variableName': 'note', 'value': '%s'}}"""
        .formatted(name, value);
  }

  static String after(String earlier, String activity) {
    return "{'dependsOn': [{'activity': '%s', 'dependencyConditions': ['Succeeded']}], %s"
        .formatted(earlier, activity.substring(1));
  }

  static String loop(int passes, String activity) {
    return """
        {'name': 'Each', 'type': 'ForEach', 'typeProperties': {
         'isSequential': true, 'items': '@range(0, %d)', 'activities': [%s]}}"""
        .formatted(passes, activity);
  }

  static String call(String pipeline) {
    return """
        {'name': 'Call', 'type': 'ExecutePipeline', 'typeProperties': {
         'pipeline': {'referenceName': '%s'}, 'waitOnCompletion': true}}"""
        .formatted(pipeline);
  }

  void write(String file, String text) {
    try {
      Files.createDirectories(workspace.resolve(file).getParent());
      Files.writeString(workspace.resolve(file), text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits until the pipeline's newest run has got to an activity, and gives the run's id. */
  String awaitActivity(String pipeline, String activity) throws InterruptedException {
    while (true) {
      String id = tarn("runs", "list", pipeline, "--json").json().at("/runs/0/runId").asText();
      if (tarn("runs", "show", id).out().contains(" " + activity + " ")) {
        return id;
      }
      Thread.sleep(20);
    }
  }

  /** The events that a hub holds now. */
  List<JsonNode> hubEvents(String hub) {
    return tarn("hub", "tail", hub, "--exit", "--json").out().lines().map(Json::parse).toList();
  }
}
