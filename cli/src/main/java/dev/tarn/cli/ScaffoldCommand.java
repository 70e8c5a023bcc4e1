package dev.tarn.cli;

import dev.tarn.cli.display.Printable;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.config.Config;
import dev.tarn.core.error.TarnException;
import dev.tarn.pipelines.scaffold.Scaffolder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code tarn scaffold}. */
@Command(
    name = "scaffold",
    description = "Writes a pipeline's first test, with its tables, sample files and stand-ins.")
final class ScaffoldCommand extends Subcommand implements Callable<Integer> {
  @Parameters(paramLabel = "PIPELINE", description = "The pipelines to write a test for.")
  private List<String> pipelines = new ArrayList<>();

  @Option(names = "--all", description = "Writes one for every pipeline that has none.")
  private boolean all;

  @Override
  boolean goesThroughServer() {
    return false;
  }

  @Override
  public Integer call() {
    if (all != pipelines.isEmpty()) {
      throw TarnException.configuration("Either name some pipelines or give --all.");
    }
    Config config = config();
    Cancellation cancellation = new Cancellation();
    try (Registration unused = cancelOnInterrupt(cancellation);
        TestHomes homes = new TestHomes(config, invocation().environment())) {
      Scaffolder scaffolder = new Scaffolder(config, homes);
      List<String> names =
          all ? scaffolder.allPipelines() : pipelines.stream().map(scaffolder::resolve).toList();
      List<Scaffolder.Result> results = new ArrayList<>();
      for (String name : names) {
        Scaffolder.Result result = scaffolder.scaffold(name, cancellation);
        show(result);
        results.add(result);
      }
      long written = results.stream().filter(it -> !it.written().isEmpty()).count();
      long failing = results.stream().filter(it -> it.fault().isPresent()).count();
      out()
          .printf(
              "Tests written: %d. Not passing yet: %d. Run them with `tarn test`.%n",
              written, failing);
      results.stream()
          .filter(it -> it.fault().isEmpty())
          .findFirst()
          .ifPresent(it -> showRun(it, config));
      return Main.WORKED;
    }
  }

  private void showRun(Scaffolder.Result result, Config config) {
    Path workspace = directory().toAbsolutePath().relativize(config.workspace().toAbsolutePath());
    String line =
        "tarn run "
            + word(result.pipeline())
            + " --given "
            + word(workspace.resolve(result.testFile()).toString());
    String place = workspace.toString().isEmpty() ? "" : " -w " + word(workspace.toString());
    out().println(Printable.line("To watch one run on its samples: " + line + place));
  }

  /** As a shell takes it. */
  private static String word(String text) {
    return text.matches("[\\w./-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  private void show(Scaffolder.Result result) {
    out().println(Printable.text(result.pipeline()));
    result.written().forEach(file -> show("wrote", file));
    result.kept().forEach(file -> show("kept", file));
    result.gaps().forEach(gap -> show("not derived", gap));
    result.fault().ifPresent(fault -> show("fails", fault));
    out().flush();
  }

  private void show(String label, String text) {
    out().printf("  %-11s  %s%n", label, Printable.text(text));
  }
}
