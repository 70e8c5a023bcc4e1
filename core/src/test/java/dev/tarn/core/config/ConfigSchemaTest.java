package dev.tarn.core.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.tarn.core.document.Documents;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;

class ConfigSchemaTest {
  @TempDir Path workspace;

  @ParameterizedTest
  @CsvFileSource(resources = "cases.txt", delimiterString = " => ")
  void theSchemaAndTheReaderAcceptTheSameFiles(String yaml, String outcome) throws IOException {
    boolean schemaAccepts = schemaAccepts(yaml);

    assertThat(schemaAccepts).isEqualTo(outcome.equals("ok"));
    if (schemaAccepts) {
      assertThat(Config.load(workspace, null).workspace()).isEqualTo(workspace);
    } else {
      assertThatThrownBy(() -> Config.load(workspace, null))
          .hasMessageStartingWith("tarn.yaml:1:")
          .hasMessageContaining(outcome)
          .extracting("kind")
          .isEqualTo(TarnException.Kind.CONFIGURATION);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          KEY | ''
          linkedServices: {a: KEY} | /$defs/binding
          linkedServices: {a: {when: KEY}} | /$defs/binding/properties/when
          linkedServices: {a: {jdbc: "jdbc:x", password: KEY}} | /$defs/binding/properties/password/anyOf/1
          databases: {a: KEY} | /properties/databases/additionalProperties
          mounts: {a: KEY} | /properties/mounts/additionalProperties/anyOf/1
          datasets: {a: KEY} | /properties/datasets/additionalProperties
          standIns: KEY | /$defs/urlStandIn /$defs/activityStandIn
          standIns: {url: u, reply: KEY} | /$defs/urlStandIn/properties/reply
          """)
  void theyKnowTheSameKeys(String yaml, String pointers) throws IOException {
    Files.writeString(workspace.resolve("tarn.yaml"), yaml.replace("KEY", "{zzzzzzzz: 1}"));
    JsonNode schema = schema();

    String offered =
        catchThrowableOfType(TarnException.class, () -> Config.load(workspace, null)).remedy();

    assertThat(Pattern.compile("'(\\w+)'").matcher(offered).results().map(it -> it.group(1)))
        .containsExactlyInAnyOrderElementsOf(
            List.of(pointers.split(" ")).stream()
                .flatMap(pointer -> schema.at(pointer).get("properties").propertyStream())
                .map(property -> property.getKey())
                .toList());
  }

  @Test
  void bothAcceptTheManualsExamples() throws IOException {
    List<String> examples = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Path.of("../docs"))) {
      for (Path page : files.filter(file -> file.toString().endsWith(".md")).toList()) {
        // Test files and CI workflows are the manual's only other YAML.
        Pattern.compile("(?s)```yaml\n(?!tests:|# \\.github)(.*?)```")
            .matcher(Files.readString(page))
            .results()
            .forEach(example -> examples.add(example.group(1)));
      }
    }

    assertThat(examples).isNotEmpty();
    for (String example : examples) {
      assertThat(schemaAccepts(example)).as(example).isTrue();
      assertThat(Config.load(workspace, null).workspace()).isEqualTo(workspace);
    }
  }

  @Test
  void theManualHasARowForEachKey() throws IOException {
    assertThat(Files.readString(Path.of("../docs/configuration.md")))
        .contains(
            schema()
                .get("properties")
                .propertyStream()
                .map(it -> "| `" + it.getKey() + "` |")
                .toList());
  }

  private boolean schemaAccepts(String yaml) throws IOException {
    Path file = Files.writeString(workspace.resolve("tarn.yaml"), yaml);
    return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
        .getSchema(schema())
        .validate(Documents.readYaml(file, "tarn.yaml").toJson())
        .isEmpty();
  }

  private static JsonNode schema() throws IOException {
    return Json.parse(Files.readString(Path.of("../docs/tarn.schema.json")));
  }
}
