package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Generates the tables of docs/compatibility.md, each of which follows a comment with its name. */
class CompatibilityPageTest {
  private static final Path PAGE = Path.of("../docs/compatibility.md");
  private static final String REGENERATE =
      "mvn test -pl cli -am -Dtest=CompatibilityPageTest -Dsurefire.failIfNoSpecifiedTests=false -Dtarn.regenerate";

  @TempDir Path folder;

  private Map<String, Callable<Verdicts>> tables() {
    FactoryVerdicts factory = new FactoryVerdicts(folder);
    ServiceVerdicts services = new ServiceVerdicts(folder);
    SqlVerdicts sql = new SqlVerdicts(new Shell(folder.resolve("sql")));
    return Map.ofEntries(
        Map.entry("activities", factory::activities),
        Map.entry("linked services", factory::linkedServices),
        Map.entry("datasets", factory::datasets),
        Map.entry("formats", factory::formats),
        Map.entry("triggers", factory::triggers),
        Map.entry("folders", factory::folders),
        Map.entry("settings", factory::settings),
        Map.entry("transformations", factory::transformations),
        Map.entry("expressions", LanguageVerdicts::expressions),
        Map.entry("flow functions", LanguageVerdicts::flowFunctions),
        Map.entry("SQL statements", sql::statements),
        Map.entry("SQL types", sql::types),
        Map.entry("SQL functions", sql::functions),
        Map.entry("SQL system objects", SqlVerdicts::systemObjects),
        Map.entry("stream endpoints", services::streamEndpoints),
        Map.entry("stream functions", LanguageVerdicts::streamFunctions),
        Map.entry("KQL", LanguageVerdicts::kql),
        Map.entry("storage", ServiceVerdicts::storage),
        Map.entry("management", services::management),
        Map.entry("notebook utilities", LanguageVerdicts::notebookUtilities));
  }

  static Stream<String> names() throws Exception {
    return Registries.matches(Files.readString(PAGE), "<!-- generated: (.+) -->").stream();
  }

  @Test
  void thePageHasEveryTable() throws Exception {
    assertThat(names()).containsExactlyInAnyOrderElementsOf(tables().keySet());
  }

  @ParameterizedTest
  @CsvSource({
    "Salesforce, SalesforceObject, objectApiName",
    "Dynamics, DynamicsEntity, entityName",
    "Jira, JiraObject, tableName"
  })
  void aRefusedConnectorRunsOnceItsRemedyIsFollowed(String service, String dataset, String name) {
    FactoryFiles factory =
        new FactoryFiles(folder)
            .service("crm", service, "")
            .dataset("accounts", dataset, "crm", "'" + name + "': 'Account'")
            .csv("in", "n\n7\n")
            .bind("crm: { database: crm }");

    FactoryFiles.output(factory.copy("in", "", "accounts", "'tableOption': 'autoCreate'"));

    assertThat(factory.shell().tarn("sql", "-d", "crm", "-Q", "SELECT n FROM Account").out())
        .contains("7");
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("names")
  void eachTableSaysWhatTarnDoes(String name) throws Exception {
    String page = Files.readString(PAGE);
    Matcher table =
        Pattern.compile("<!-- generated: " + name + " -->\n\n?((?:\\|.*\n)*)").matcher(page);
    assertThat(table.find()).isTrue();

    String fresh = tables().get(name).call().toString();

    if (System.getProperty("tarn.regenerate") != null) {
      Files.writeString(
          PAGE, page.substring(0, table.start(1)) + fresh + page.substring(table.end(1)));
    } else {
      assertThat(table.group(1))
          .as("docs/compatibility.md is stale. Regenerate it with: " + REGENERATE)
          .isEqualTo(fresh);
    }
  }
}
