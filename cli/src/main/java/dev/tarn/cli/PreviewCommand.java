package dev.tarn.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cli.display.Figures;
import dev.tarn.cli.display.Printable;
import dev.tarn.cli.display.Table;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.dataflows.stream.FlowColumn;
import dev.tarn.dataflows.syntax.Step;
import dev.tarn.lake.inspect.ColumnProfile;
import dev.tarn.lake.inspect.ShownValues;
import dev.tarn.pipelines.activity.dataflow.DataFlow;
import dev.tarn.pipelines.activity.dataflow.Preview;
import dev.tarn.plan.Column;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "preview",
    description = "Shows the rows and columns at a step of a data flow, and writes nothing.")
final class PreviewCommand extends Subcommand implements Runnable {
  private static final int MOST_SHOWN = 100_000;

  @Parameters(index = "0", paramLabel = "FLOW", description = "The data flow's name.")
  private String name = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "STEP",
      description = "A step, or STEP@BRANCH of a split. Default: the last.")
  private @Nullable String step;

  @Option(
      names = {"-p", "--parameter"},
      paramLabel = "NAME=VALUE",
      description = "Sets a parameter of the flow or, as STEP.NAME, of a step's dataset.")
  private Map<String, String> parameters = new HashMap<>();

  @Option(
      names = {"-n", "--rows"},
      paramLabel = "N",
      description = "Default: 10.")
  private int count = 10;

  @Option(names = "--json", description = "Prints the result as JSON.")
  private boolean json;

  @Override
  public void run() {
    if (count < 0 || count > MOST_SHOWN) {
      throw TarnException.configuration(
          "--rows must be from 0 to " + Figures.count(MOST_SHOWN) + ".");
    }
    Cancellation cancellation = new Cancellation();
    try (Registration unused = cancelOnInterrupt(cancellation);
        Wiring wiring = open()) {
      DataFlow flow =
          DataFlow.alone(name, parameters, wiring.services(wiring.workspace().factory()));

      Preview preview =
          flow.preview(
              step == null ? lastStep(flow) : step,
              count,
              new DataFlow.Listener(
                  cancellation,
                  warning -> invocation().tell("warning: " + warning),
                  standIn -> invocation().tell("Used a stand-in for " + standIn + ".")));
      if (json) {
        out().println(Json.pretty(toJson(preview)));
      } else {
        print(preview);
      }
    }
  }

  private static String lastStep(DataFlow flow) {
    List<Step> steps = flow.definition().script().steps();
    if (steps.isEmpty()) {
      throw TarnException.invalid("The data flow has no steps.");
    }
    return steps.get(steps.size() - 1).outputs().get(0);
  }

  private void print(Preview preview) {
    out().println(Printable.line(preview.step() + ": " + Figures.count(preview.rowCount(), "row")));
    int marks = preview.marks().isEmpty() ? 0 : 1;
    Table rows = new Table(marks + preview.columns().size());
    rows.add(
        Stream.concat(Stream.of("").limit(marks), preview.columns().stream().map(FlowColumn::name))
            .toArray(String[]::new));
    for (int i = 0; i < preview.rows().size(); i++) {
      List<String> cells = new ArrayList<>(marks == 0 ? List.of() : List.of(markOf(preview, i)));
      List<@Nullable Object> row = preview.rows().get(i);
      preview
          .columns()
          .forEach(
              column ->
                  cells.add(
                      ShownValues.text(row.get(cells.size() - marks), column.type().planType())));
      rows.add(cells.toArray(String[]::new));
    }
    Table columns = new Table(6);
    columns.add("COLUMN", "TYPE", "NULLS", "DISTINCT", "LEAST", "GREATEST");
    for (int i = 0; i < preview.columns().size(); i++) {
      FlowColumn column = preview.columns().get(i);
      ColumnProfile profile = preview.profiles().get(i);
      columns.add(
          column.name(),
          column.type() + (column.drifted() ? " (drifted)" : ""),
          Figures.count(profile.nulls()),
          Figures.count(profile.distinct()),
          ShownValues.text(profile.least(), column.type().planType()),
          ShownValues.text(profile.greatest(), column.type().planType()));
    }
    for (Table table : List.of(rows, columns)) {
      out().println();
      table.lines().forEach(out()::println);
    }
  }

  private static String markOf(Preview preview, int row) {
    return preview.marks().get(row).name().toLowerCase(Locale.ROOT);
  }

  private static ObjectNode toJson(Preview preview) {
    ObjectNode json = Json.object().put("step", preview.step()).put("rowCount", preview.rowCount());
    ArrayNode columns = json.putArray("columns");
    for (FlowColumn column : preview.columns()) {
      ColumnProfile profile = preview.profiles().get(columns.size());
      ObjectNode entry =
          columns
              .addObject()
              .put("name", column.name())
              .put("type", column.type().toString())
              .put("drifted", column.drifted())
              .put("nulls", profile.nulls())
              .put("distinct", profile.distinct());
      entry.set("least", ShownValues.json(profile.least(), column.type().planType()));
      entry.set("greatest", ShownValues.json(profile.greatest(), column.type().planType()));
    }
    List<Column> names = preview.profiles().stream().map(ColumnProfile::column).toList();
    json.putArray("rows")
        .addAll(preview.rows().stream().map(row -> ShownValues.object(row, names)).toList());
    IntStream.range(0, preview.marks().size())
        .forEach(row -> json.withArrayProperty("marks").add(markOf(preview, row)));
    return json;
  }
}
