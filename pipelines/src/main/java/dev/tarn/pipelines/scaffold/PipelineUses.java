package dev.tarn.pipelines.scaffold;

import dev.tarn.core.document.Node;
import dev.tarn.pipelines.expression.Expressions;
import dev.tarn.pipelines.expression.Use;
import dev.tarn.pipelines.expression.UseReader;
import dev.tarn.pipelines.model.Activity;
import dev.tarn.pipelines.model.Declaration;
import dev.tarn.pipelines.model.Graph;
import dev.tarn.pipelines.model.Pipeline;
import dev.tarn.pipelines.testing.report.Outline;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** How a pipeline and its children use their parameters and their activities' outputs. */
final class PipelineUses {
  private static final String RETURNED = "pipelineReturnValue";

  private final Outline outline;
  private final Map<String, Use> runs = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  private final Use globals = new Use();

  PipelineUses(Outline outline, String pipeline) {
    this.outline = outline;
    run(pipeline);
  }

  Use globalParameters() {
    return globals;
  }

  Use parameter(String pipeline, String name) {
    return run(pipeline).member("pipeline").member("parameters").member(name);
  }

  Use output(String pipeline, String activity) {
    return output(run(pipeline), activity);
  }

  /** The name of the Until that holds an activity, at any depth. */
  Optional<String> untilAround(String pipeline, String activity) {
    return outline
        .find(pipeline)
        .flatMap(it -> untilAround(it.graph(), activity, Optional.empty()));
  }

  private static Optional<String> untilAround(Graph graph, String wanted, Optional<String> loop) {
    for (Activity activity : graph.activities()) {
      if (activity.name().equals(wanted)) {
        return loop;
      }
      Optional<String> inner = activity.is("Until") ? Optional.of(activity.name()) : loop;
      for (Graph body : activity.bodies()) {
        Optional<String> found = untilAround(body, wanted, inner);
        if (found.isPresent()) {
          return found;
        }
      }
    }
    return Optional.empty();
  }

  private static Use output(Use run, String activity) {
    return run.member("activity").member(activity).member("output");
  }

  private Use run(String pipeline) {
    Use known = runs.get(pipeline);
    if (known != null) {
      return known;
    }
    Use run = new Use();
    runs.put(pipeline, run);
    globals.flowsTo(run.member("pipeline").member("globalParameters"));
    outline.find(pipeline).ifPresent(it -> read(it, run));
    return run;
  }

  private void read(Pipeline pipeline, Use run) {
    for (Declaration variable : pipeline.variables().all()) {
      Use use = run.member("variables").member(variable.name());
      switch (variable.type()) {
        case STRING, SECURE_STRING -> use.takenFor(Use.Role.TEXT);
        case INTEGER, FLOAT -> use.takenFor(Use.Role.NUMBER);
        case BOOLEAN -> use.takenFor(Use.Role.FLAG);
        case ARRAY -> use.item();
        case OBJECT -> {}
      }
    }
    read(pipeline.graph(), new UseReader(run, new Use()));
  }

  private void read(Graph graph, UseReader outer) {
    for (Activity activity : graph.activities()) {
      boolean loops = activity.is("ForEach") || activity.is("Filter");
      UseReader reader =
          loops ? new UseReader(outer.run(), setting(activity, "items", outer).item()) : outer;
      readAll("", activity.node(), reader);
      follow(activity, reader);
      activity.bodies().forEach(body -> read(body, reader));
    }
  }

  /** Notes where a steering activity sends its values. */
  private void follow(Activity activity, UseReader reader) {
    Node settings = activity.typeProperties();
    Use variables = reader.run().member("variables");
    String variable = settings.text("variableName").orElse("");
    if (activity.is("Filter")) {
      reader.item().goesInto(output(reader.run(), activity.name()).member("value"));
    } else if (activity.is("SetVariable") && variable.equals(RETURNED)) {
      for (Node entry : settings.items("value")) {
        Use returned = reader.run().member(RETURNED).member(entry.text("key").orElse(""));
        entry
            .get("value")
            .flatMap(it -> it.get("content"))
            .ifPresent(it -> reader.read(it).flowsTo(returned));
      }
    } else if (activity.is("SetVariable")) {
      setting(activity, "value", reader).flowsTo(variables.member(variable));
    } else if (activity.is("AppendVariable")) {
      setting(activity, "value", reader).goesInto(variables.member(variable));
    } else if (activity.is("Switch")) {
      Use on = setting(activity, "on", reader);
      settings.items("cases").stream()
          .flatMap(each -> each.get("value").stream())
          .forEach(value -> on.compareWith(value.toJson()));
    } else if (activity.is("ExecutePipeline")) {
      String child = settings.get("pipeline").flatMap(it -> it.text("referenceName")).orElse("");
      run(child).member(RETURNED).flowsTo(output(reader.run(), activity.name()).member(RETURNED));
      settings
          .members("parameters")
          .forEach((name, value) -> reader.read(value).flowsTo(parameter(child, name)));
    }
  }

  private static Use setting(Activity activity, String name, UseReader reader) {
    return activity.typeProperties().get(name).map(reader::read).orElseGet(Use::new);
  }

  private static void readAll(String name, Node written, UseReader reader) {
    Node node = Expressions.unwrap(written);
    Use use = reader.read(node);
    roleOf(name).ifPresent(use::takenFor);
    // A parameter of a procedure or script says its type beside its value.
    String type = node.text("type").orElse("value");
    node.members()
        .forEach((key, member) -> readAll(key.equals("value") ? type : key, member, reader));
    node.items().forEach(item -> readAll(name, item, reader));
  }

  private static Optional<Use.Role> roleOf(String settingOrType) {
    return Optional.ofNullable(
        switch (settingOrType.toLowerCase(Locale.ROOT)) {
          case "url" -> Use.Role.URL;
          case "guid" -> Use.Role.GUID;
          case "sqlreaderquery", "text" -> Use.Role.QUERY;
          case "expression", "condition", "boolean", "firstrowasheader" -> Use.Role.FLAG;
          case "waittimeinseconds", "int16", "int32", "int64", "decimal" -> Use.Role.NUMBER;
          case "datetime", "modifieddatetimestart", "modifieddatetimeend" -> Use.Role.TIME;
          default -> null;
        });
  }
}
