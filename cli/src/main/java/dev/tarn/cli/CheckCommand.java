package dev.tarn.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cli.display.Figures;
import dev.tarn.cli.display.Printable;
import dev.tarn.core.access.Role;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.document.Json;
import dev.tarn.core.secret.Redactor;
import dev.tarn.lake.blob.AccountSettings;
import dev.tarn.lake.blob.LifecyclePolicy;
import dev.tarn.notebooks.host.SparkConfig;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.check.ConnectionCheck;
import dev.tarn.pipelines.check.FactoryCheck;
import dev.tarn.pipelines.check.Finding;
import dev.tarn.pipelines.check.ResourceReport;
import dev.tarn.pipelines.check.SqlCheck;
import dev.tarn.pipelines.check.Verdict;
import dev.tarn.pipelines.factory.Factory;
import dev.tarn.pipelines.factory.ResourceKind;
import dev.tarn.pipelines.factory.Workspace;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Reports what would and would not run.")
final class CheckCommand extends Subcommand implements Callable<Integer> {
  @Option(names = "--json", description = "Prints every resource as JSON.")
  private boolean json;

  @Option(
      names = "--connect",
      description = "Also connects to each outside system that tarn.yaml binds.")
  private boolean connects;

  @Override
  public Integer call() {
    List<ConnectionCheck.Result> connections = new ArrayList<>();
    List<ResourceReport> reports = new ArrayList<>();
    try (Wiring wiring = open()) {
      if (connects) {
        // It signs in to other systems with the vault's secrets.
        new CommandGuard(wiring).require(actor(), Role.CONTRIBUTOR, "check --connect");
      }
      SparkConfig.of(wiring.config());
      Workspace workspace = wiring.workspace();
      List<Factory> factories = workspace.factories();
      AccountSettings.of(wiring.config())
          .values()
          .forEach(account -> account.lifecycle().ifPresent(LifecyclePolicy::read));
      List<ResourceReport> others = new ArrayList<>(SqlCheck.all(wiring.config()));
      others.addAll(StreamCheck.all(wiring));
      others.addAll(Monitoring.check(wiring));
      others.addAll(HostedLinks.check(wiring));
      // Asking for the one factory says why there is none.
      for (Factory factory :
          factories.isEmpty() && others.isEmpty() ? List.of(workspace.factory()) : factories) {
        reports.addAll(new FactoryCheck(wiring.services(factory)).all());
        if (connects) {
          connections.addAll(connections(wiring.services(factory)));
        }
      }
      if (others.isEmpty()
          && reports.stream().noneMatch(it -> it.kind() == ResourceKind.PIPELINE)) {
        workspace
            .otherBranches()
            .ifPresent(
                it ->
                    invocation()
                        .err()
                        .println(Printable.text("There are no pipelines here. " + it)));
      }
      reports.addAll(others);
      reports.replaceAll(report -> redacted(report, wiring.vault().redactor()));
    }
    show(reports, connections);
    return reports.stream().allMatch(report -> report.verdict() == Verdict.OK)
            && connections.stream().noneMatch(it -> it.status() == ConnectionCheck.Status.FAILED)
        ? Main.WORKED
        : Main.FAILED;
  }

  private void show(List<ResourceReport> reports, List<ConnectionCheck.Result> connections) {
    if (json) {
      ObjectNode result = toJson(reports);
      if (connects) {
        ArrayNode tried = result.putArray("connections");
        connections.forEach(
            it ->
                tried
                    .addObject()
                    .put("name", it.service())
                    .put("status", label(it))
                    .put("message", it.message()));
      }
      out().println(Json.pretty(result));
    } else {
      print(reports, out());
      connections.forEach(
          it ->
              out().println(Printable.text(it.service() + " " + label(it) + ": " + it.message())));
    }
  }

  private List<ConnectionCheck.Result> connections(Services services) {
    try (Cancellation cancellation = new Cancellation();
        Registration unused = cancelOnInterrupt(cancellation)) {
      return new ConnectionCheck(services, cancellation).all();
    }
  }

  private static String label(ConnectionCheck.Result result) {
    return result.status().name().toLowerCase(Locale.ROOT);
  }

  private static ResourceReport redacted(ResourceReport report, Redactor redactor) {
    List<Finding> findings =
        report.findings().stream()
            .map(finding -> new Finding(finding.severity(), redactor.redact(finding.message())))
            .toList();
    return new ResourceReport(report.kind(), report.name(), report.file(), findings);
  }

  private static void print(List<ResourceReport> reports, PrintWriter out) {
    for (ResourceReport report : reports) {
      if (!report.findings().isEmpty()) {
        out.println(
            Printable.line(
                report.kind().label() + " " + report.name() + ": " + report.verdict().label()));
      }
      for (Finding finding : report.findings()) {
        out.print(Printable.text(severity(finding) + ": " + finding.message()).indent(2));
      }
    }
    StringJoiner totals =
        new StringJoiner(", ", Figures.count(reports.size(), "resource") + ": ", ".");
    for (Verdict verdict : Verdict.values()) {
      totals.add(
          Figures.count(reports.stream().filter(report -> report.verdict() == verdict).count())
              + " "
              + verdict.label());
    }
    out.println(totals);
  }

  private static ObjectNode toJson(List<ResourceReport> reports) {
    ObjectNode result = Json.object();
    ArrayNode resources = result.putArray("resources");
    for (ResourceReport report : reports) {
      ArrayNode findings =
          resources
              .addObject()
              .put("kind", report.kind().id())
              .put("name", report.name())
              .put("file", report.file())
              .put("status", report.verdict().label())
              .putArray("findings");
      report
          .findings()
          .forEach(
              finding ->
                  findings
                      .addObject()
                      .put("severity", severity(finding))
                      .put("message", finding.message()));
    }
    return result;
  }

  private static String severity(Finding finding) {
    return finding.severity().name().toLowerCase(Locale.ROOT);
  }
}
