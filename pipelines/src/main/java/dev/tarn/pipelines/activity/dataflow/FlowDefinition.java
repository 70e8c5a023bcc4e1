package dev.tarn.pipelines.activity.dataflow;

import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.document.Node;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import dev.tarn.dataflows.compile.Flow;
import dev.tarn.dataflows.store.DeclaredColumn;
import dev.tarn.dataflows.syntax.Expression;
import dev.tarn.dataflows.syntax.Script;
import dev.tarn.dataflows.syntax.ScriptParser;
import dev.tarn.dataflows.syntax.Step;
import dev.tarn.pipelines.factory.Factory;
import dev.tarn.pipelines.factory.Resource;
import dev.tarn.pipelines.factory.ResourceKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A data flow or flowlet as the factory defines it. */
public final class FlowDefinition {
  private static final List<String> STEP_LISTS = List.of("sources", "transformations", "sinks");

  /**
   * A source with the columns that its projection declares.
   *
   * @param dataset the reference to its dataset, unless it is inline
   */
  public record DeclaredSource(Step step, List<DeclaredColumn> columns, Optional<Node> dataset) {}

  private final Factory factory;
  private final Resource resource;
  private final Node properties;
  private final Lazy<Script> script = new Lazy<>(this::parse);

  public FlowDefinition(Factory factory, Resource resource) {
    this.factory = factory;
    this.resource = resource;
    this.properties = resource.properties().get("typeProperties").orElse(resource.properties());
  }

  public static FlowDefinition named(String name, Position reference, Factory factory) {
    return new FlowDefinition(factory, factory.require(ResourceKind.DATA_FLOW, name, reference));
  }

  public String name() {
    return resource.name();
  }

  public Script script() {
    return script.get();
  }

  public List<DeclaredSource> sources() {
    return script().steps().stream()
        .filter(step -> step.kind().equals("source"))
        .map(
            step ->
                new DeclaredSource(
                    step, DeclaredColumn.of(step), entry(step.name()).get("dataset")))
        .toList();
  }

  /** What the definition says of a step beside its script, such as its dataset. */
  public Node entry(String step) {
    return entries()
        .filter(entry -> entry.text("name").filter(step::equals).isPresent())
        .findFirst()
        .orElseGet(() -> new Node.Fields(Map.of(), resource.position()));
  }

  Flow with(Map<String, Optional<Expression>> arguments) {
    return new Flow(name(), script(), libraryFunctions(), arguments);
  }

  private Stream<Node> entries() {
    return STEP_LISTS.stream().flatMap(list -> properties.items(list).stream());
  }

  private String type() {
    return resource.properties().text("type").orElse("MappingDataFlow");
  }

  private Script parse() {
    if (Stream.of("MappingDataFlow", "Flowlet", "UDF").noneMatch(type()::equalsIgnoreCase)) {
      throw TarnException.unsupported(
              "The data flow '%s' is of type %s, which Tarn cannot run.".formatted(name(), type()))
          .withRemedy("Rebuild it as a mapping data flow.")
          .at(resource.position());
    }
    // The earliest definitions keep each step's script with the step.
    String text =
        textOf(properties)
            .orElseGet(
                () ->
                    entries()
                        .flatMap(entry -> textOf(entry).stream())
                        .collect(Collectors.joining("\n")));
    List<Node> lines = properties.items("scriptLines");
    boolean isLineByLine =
        !lines.isEmpty()
            && lines.get(lines.size() - 1).position().line() - lines.get(0).position().line()
                == text.lines().count() - 1;
    // Where the file has a line of script on each of its own, errors give the file's line.
    String padded =
        isLineByLine
            ? "\n".repeat((int) Math.max(0, lines.get(0).position().line() - 1)) + text
            : text;
    String file = isLineByLine ? resource.file() : resource.file() + " (script of " + name() + ")";
    return isLibrary()
        ? new Script(List.of(), ScriptParser.library(padded, file), List.of())
        : ScriptParser.script(padded, file);
  }

  private boolean isLibrary() {
    return type().equalsIgnoreCase("UDF");
  }

  private static Optional<String> textOf(Node owner) {
    List<Node> lines = owner.items("scriptLines");
    return lines.isEmpty()
        ? owner.text("script").filter(text -> !text.isBlank())
        : Optional.of(
            lines.stream().map(line -> line.text().orElse("")).collect(Collectors.joining("\n")));
  }

  private List<Script.Function> libraryFunctions() {
    return properties.items("udfLibraries").stream()
        .map(
            library -> named(library.text("referenceName").orElse(""), library.position(), factory))
        .flatMap(library -> library.script().functions().stream())
        .toList();
  }
}
