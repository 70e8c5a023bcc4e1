package dev.tarn.pipelines.check;

import static dev.tarn.pipelines.Definitions.activity;
import static dev.tarn.pipelines.Definitions.after;
import static dev.tarn.pipelines.Definitions.call;
import static dev.tarn.pipelines.Definitions.forEach;
import static dev.tarn.pipelines.Definitions.json;
import static dev.tarn.pipelines.Definitions.properties;
import static dev.tarn.pipelines.Definitions.set;
import static dev.tarn.pipelines.Definitions.succeed;
import static dev.tarn.pipelines.Definitions.until;
import static dev.tarn.pipelines.Definitions.when;
import static dev.tarn.pipelines.Definitions.with;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.pipelines.TestWorkspace;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FactoryCheckTest {
  @RegisterExtension final TestWorkspace workspace = new TestWorkspace();

  private ResourceReport report(String name) {
    return workspace.check().stream()
        .filter(it -> it.name().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private void assertFinds(Verdict verdict, String message, String... activities) {
    workspace.pipeline("p", properties("", activities));
    assertThat(report("p").findings()).anyMatch(finding -> finding.message().contains(message));
    assertThat(report("p").verdict()).isEqualTo(verdict);
  }

  @Test
  void everyFaultThatARunReachesIsReportedWithItsLine() {
    workspace
        .file("pipeline/broken.json", "{\n\"name\": }")
        .pipeline("fine", properties("", succeed("a")));
    workspace.pipeline(
        "p",
        properties(
            "",
            set("a", "text", "@concatt('x')"),
            after(succeed("second"), "secnd"),
            set("c", "text", "@activity('a').output"),
            call("d", "fien", ""),
            call("e", "broken", ""),
            after(succeed("x"), "y"),
            after(succeed("y"), "x")));

    assertThatThrownBy(() -> workspace.run("p"))
        .hasMessageContainingAll(
            "p.json:2",
            "'concat'",
            "p.json:3",
            "'secnd'",
            "p.json:4",
            "not an ancestor",
            "Did you mean 'fine'?",
            "broken.json:2",
            "'x', 'y' form a cycle");
    workspace.run("fine").succeeded();
  }

  @Test
  void rejectsWhatAzureRejects() {
    String inner = forEach("inner", "@range(0, 1)", "", succeed("a"));
    assertFinds(Verdict.INVALID, "cannot be inside", forEach("outer", "@range(0, 1)", "", inner));
    assertFinds(Verdict.INVALID, "cannot be inside", until("outer", "@true", "", inner));
    assertFinds(
        Verdict.INVALID, "cannot be inside", when("if", "@true", activity("v", "Validation", "")));
    assertFinds(Verdict.INVALID, "its own value", set("a", "text", "@variables('TEXT')"));
    assertFinds(
        Verdict.INVALID, "more than one activity", succeed("A"), when("if", "@true", succeed("a")));
    assertFinds(
        Verdict.INVALID, "from 1 to 50", forEach("loop", "@range(0, 1)", "`batchCount`: 51, "));
    assertFinds(Verdict.INVALID, "item() is not available", set("a", "text", "@item()"));
  }

  @Test
  void warnsOfRacesLimitsAndNames() {
    assertFinds(
        Verdict.OK, "parallel ForEach", forEach("loop", "@range(0, 1)", "", set("a", "text", "x")));
    assertFinds(
        Verdict.OK,
        "allows 120 activities",
        IntStream.range(0, 121).mapToObj(n -> succeed("a" + n)).toArray(String[]::new));
    assertFinds(
        Verdict.OK, "8,192 characters", set("a", "text", "@trim('" + "x".repeat(8200) + "')"));
    assertFinds(Verdict.OK, "Did you mean 'dependsOn'?", with(succeed("a"), "`dependOn`: []"));
    workspace.activities("a+b", "");
    assertThat(report("a+b").findings().toString()).contains("reject the name");
  }

  @Test
  void anUnsupportedActivityIsRefusedWithTheLinesThatMakeItRun() {
    assertFinds(
        Verdict.UNSUPPORTED,
        "of type ExecuteSSISPackage",
        activity("Big job", "ExecuteSSISPackage", ""));
    workspace.activities("parent", call("c", "p", ""));
    assertThat(report("parent").verdict()).isEqualTo(Verdict.UNSUPPORTED);

    String message = report("p").findings().get(0).message();
    workspace
        .config(message.substring(message.indexOf("  standIns:")).stripIndent())
        .run("parent")
        .succeeded();
  }

  @Test
  void unknownSettingsAreRefusedAndUnknownTypesStillParsed() {
    assertFinds(
        Verdict.UNSUPPORTED,
        "'jitter'",
        activity("w", "Wait", "`waitTimeInSeconds`: 1, `jitter`: 1"));
    assertFinds(Verdict.INVALID, "nope", activity("j", "SparkJob", "`x`: `@nope()`"));
  }

  @Test
  void otherResourcesGetAVerdictAndAMissingBindingIsOnlyAFinding() {
    workspace
        .linkedService(
            "api",
            json(
                "{`type`: `AzureFunction`, `typeProperties`: {`functionAppUrl`: `https://api.example.org`}}"))
        .linkedService("crm", json("{`type`: `Salesforce`}"))
        .dataset(
            "lost",
            json(
                "{`type`: `Binary`, `linkedServiceName`: {`referenceName`: `apj`, `type`: `LinkedServiceReference`}}"));

    assertThat(report("api").verdict()).isEqualTo(Verdict.OK);
    assertThat(report("api").findings())
        .extracting(Finding::severity)
        .containsExactly(Finding.Severity.CONFIGURATION);
    assertThat(report("crm").verdict()).isEqualTo(Verdict.UNSUPPORTED);
    assertThat(report("lost").verdict()).isEqualTo(Verdict.INVALID);
  }

  @Test
  void aMissingBindingHidesNoRefusal() {
    workspace
        .linkedService("erp", "{\"type\": \"PostgreSql\"}")
        .dataset(
            "t",
            "{\"type\": \"PostgreSqlTable\", \"linkedServiceName\": {\"referenceName\": \"erp\"}}");
    String lookup =
        """
        {"name": "a", "type": "Lookup", "typeProperties": {"dataset": {"referenceName": "t"}, "source": {"%s": "x"}}}""";

    assertFinds(Verdict.OK, "is not bound", lookup.formatted("query"));
    assertFinds(Verdict.UNSUPPORTED, "is not bound", lookup.formatted("novel"));
    assertFinds(Verdict.UNSUPPORTED, "'novel' is not supported", lookup.formatted("novel"));
  }
}
