package dev.tarn.pipelines.check;

import dev.tarn.core.document.Node;
import dev.tarn.core.error.Position;
import dev.tarn.pipelines.expression.Expressions;
import dev.tarn.pipelines.expression.Scope;
import dev.tarn.pipelines.expression.Template;
import dev.tarn.pipelines.factory.Factory;
import dev.tarn.pipelines.factory.Resource;
import dev.tarn.pipelines.factory.ResourceKind;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Checks each expression and each reference in a piece of a definition, whatever its type. */
final class DefinitionCheck {
  private static final int LONGEST_EXPRESSION = 8_192;
  private static final Map<String, ResourceKind> REFERENCE_TYPES =
      Map.of(
          "PipelineReference", ResourceKind.PIPELINE,
          "DatasetReference", ResourceKind.DATASET,
          "LinkedServiceReference", ResourceKind.LINKED_SERVICE,
          "DataFlowReference", ResourceKind.DATA_FLOW);
  // Prose, which Azure never evaluates.
  private static final Set<String> PROSE = Set.of("description", "annotations", "userProperties");

  private final Factory factory;
  private final Findings findings;

  DefinitionCheck(Factory factory, Findings findings) {
    this.factory = factory;
    this.findings = findings;
  }

  /** The members of a resource or an activity that may hold expressions. */
  static Stream<Node> evaluatedMembers(Node definition) {
    return definition.members().entrySet().stream()
        .filter(member -> !PROSE.contains(member.getKey()))
        .map(Map.Entry::getValue);
  }

  void syntax(Node definition) {
    evaluatedMembers(definition)
        .forEach(member -> Expressions.syntaxFaults(member).forEach(findings::add));
  }

  /** Evaluates each string on its own, so that one fault does not hide the next. */
  void expressions(Node node, Scope scope) {
    node.members().values().forEach(member -> expressions(member, scope));
    node.items().forEach(item -> expressions(item, scope));
    String text = node.text().filter(Template::isDynamic).orElse(null);
    if (text != null) {
      findings.attempt(node.position(), () -> Expressions.evaluate(node, scope));
      if (text.length() > LONGEST_EXPRESSION) {
        findings.warn(node.position(), "Azure allows 8,192 characters in an expression.");
      }
    }
  }

  void references(Node node) {
    node.members().values().forEach(this::references);
    node.items().forEach(this::references);
    node.text("type").map(REFERENCE_TYPES::get).ifPresent(kind -> follow(kind, node));
  }

  /** What a reference names, unless it dangles or its name is computed. */
  Optional<Resource> follow(ResourceKind kind, Node reference) {
    Optional<String> name = reference.text("referenceName").filter(it -> !Template.isDynamic(it));
    if (name.isEmpty()) {
      return Optional.empty();
    }
    Position position = reference.get("referenceName").orElse(reference).position();
    findings.attempt(position, () -> factory.require(kind, name.get(), position));
    Optional<Resource> found = factory.find(kind, name.get());
    found.flatMap(Resource::assumption).ifPresent(it -> findings.warn(position, it));
    return found;
  }
}
