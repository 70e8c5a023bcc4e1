package dev.tarn.pipelines.scaffold;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tarn.core.document.Documents;
import dev.tarn.core.document.Json;
import dev.tarn.core.document.Node;
import dev.tarn.core.error.Position;
import dev.tarn.pipelines.binding.YamlText;
import dev.tarn.pipelines.testing.spec.Given;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** A draft as the text of a test. Trial runs read that text back, as the test will. */
final class TestText {
  private static final int LONGEST_COMMENT = 400;
  private static final String INDENT = "  ";

  private final StringBuilder text = new StringBuilder();

  private TestText() {}

  static Given givenOf(Draft draft) {
    TestText test = new TestText();
    test.given(draft, 0);
    return Given.read(
        draft.folder(), List.of(Documents.parseYaml(test.text.toString(), "the draft")));
  }

  static Given fileOf(String path, Draft.Sample sample, Draft draft) {
    return only("files", path, sample.entry(), draft);
  }

  static Given rowsOf(String key, Draft.Table table, Draft draft) {
    return only("tables", key, rows(table), draft);
  }

  private static Given only(String section, String key, JsonNode entry, Draft draft) {
    ObjectNode given = Json.object();
    given.putObject(section).set(key, entry);
    return Given.read(draft.folder(), List.of(Node.of(given, Position.of("the draft"))));
  }

  static String of(String pipeline, Draft draft, Expectation expectation) {
    TestText test = new TestText();
    test.comment(
        0,
        "Written by tarn scaffold. The samples are made up, and what is expected is what a trial run did with them.");
    expectation.fault().ifPresent(it -> test.comment(0, "This test does not pass yet. " + it));
    test.line(0, "tests:");
    String outcome = expectation.stop().map(it -> " stops at " + it).orElse(" runs");
    test.line(1, "- name: " + YamlText.of(pipeline + outcome + " on sample data"));
    test.line(2, "run: " + YamlText.of(pipeline));
    test.line(2, "given:");
    test.given(draft, 3);
    test.line(2, "expect:");
    for (Map.Entry<String, JsonNode> check : expectation.checks().properties()) {
      if (check.getValue().isObject()) {
        test.line(3, check.getKey() + ":");
        check.getValue().properties().forEach(it -> test.entry(4, it.getKey(), it.getValue()));
      } else {
        test.entry(3, check.getKey(), check.getValue());
      }
    }
    return test.text.toString();
  }

  private void given(Draft draft, int depth) {
    line(depth, "now: " + Draft.NOW);
    section(depth, "parameters", draft.parameters, value -> value);
    section(depth, "globalParameters", draft.globalParameters, value -> value);
    section(depth, "secrets", draft.secrets, TextNode::valueOf);
    section(depth, "files", draft.files, Draft.Sample::entry);
    section(depth, "linkedServices", draft.linkedServices, value -> value);
    if (!draft.datasets.isEmpty()) {
      comment(depth, "Stand-ins: no sample could be put where these datasets read.");
    }
    section(depth, "datasets", draft.datasets, Draft.Sample::entry);
    section(depth, "sql", draft.saveScripts(), TextNode::valueOf);
    tables(depth, draft);
    standIns(depth, "activities", draft.activities);
    standIns(depth, "http", draft.http);
  }

  private void tables(int depth, Draft draft) {
    if (draft.tables.values().stream().anyMatch(Draft.Table::isFilled)) {
      line(depth, "tables:");
    }
    draft.tables.forEach(
        (name, table) -> {
          if (table.isFilled()) {
            line(depth + 1, YamlText.of(name) + ":");
            rows(table).forEach(row -> line(depth + 2, "- " + flow(row)));
          }
        });
  }

  private static ArrayNode rows(Draft.Table table) {
    ArrayNode rows = Json.array();
    for (List<String> values : table.columns().textRows(table.rows())) {
      ObjectNode row = rows.addObject();
      table.columns().names().forEach(name -> row.put(name, values.get(row.size())));
    }
    return rows;
  }

  private <T> void section(
      int depth, String name, Map<String, T> all, Function<T, JsonNode> value) {
    if (!all.isEmpty()) {
      line(depth, name + ":");
      all.forEach((key, each) -> entry(depth + 1, key, value.apply(each)));
    }
  }

  private void standIns(int depth, String name, Map<String, Draft.StandIn> all) {
    if (!all.isEmpty()) {
      line(depth, name + ":");
    }
    all.forEach(
        (key, standIn) -> {
          comment(depth + 1, "Stand-in: " + standIn.reason());
          entry(depth + 1, key, standIn.answer());
        });
  }

  private void entry(int depth, String key, JsonNode value) {
    line(depth, YamlText.of(key) + ": " + flow(value));
  }

  private static String flow(JsonNode value) {
    if (value.isArray()) {
      return value.valueStream().map(TestText::flow).collect(Collectors.joining(", ", "[", "]"));
    }
    if (value.isObject() && !value.isEmpty()) {
      return value.properties().stream()
          .map(member -> YamlText.of(member.getKey()) + ": " + flow(member.getValue()))
          .collect(Collectors.joining(", ", "{ ", " }"));
    }
    return value.isTextual() ? YamlText.of(value.asText()) : Json.write(value);
  }

  private void comment(int depth, String comment) {
    line(depth, "# " + oneLine(comment));
  }

  static String oneLine(String text) {
    return StringUtils.abbreviate(text.replaceAll("[\\s\\p{C}\\p{Z}]+", " "), LONGEST_COMMENT);
  }

  private void line(int depth, String line) {
    text.append(INDENT.repeat(depth)).append(line).append('\n');
  }
}
