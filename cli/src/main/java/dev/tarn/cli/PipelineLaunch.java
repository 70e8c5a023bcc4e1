package dev.tarn.cli;

import dev.tarn.cli.display.LiveTree;
import dev.tarn.cli.display.PlainLines;
import dev.tarn.cli.display.RunDisplay;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.time.Clock;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.history.RunRecorder;
import dev.tarn.pipelines.queue.RunQueue;
import dev.tarn.pipelines.run.PipelineRunner;
import dev.tarn.pipelines.run.RunRequest;
import dev.tarn.pipelines.run.RunResult;
import dev.tarn.pipelines.run.Status;
import dev.tarn.pipelines.testing.run.GivenRun;
import dev.tarn.pipelines.trigger.Orchestrator;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import picocli.CommandLine.Option;

/** Runs a pipeline with history and a display, for {@code run} and {@code runs rerun}. */
final class PipelineLaunch {
  // A missing file, table or procedure, in whichever activity's words.
  private static final Pattern LACKS_INPUT =
      Pattern.compile("Tarn looked for|Invalid object name|Could not find stored procedure");

  @Option(
      names = {"-p", "--parameter"},
      paramLabel = "NAME=VALUE",
      description = "Sets a pipeline parameter. Arrays and objects are JSON.")
  private List<String> parameters = new ArrayList<>();

  @Option(names = "--json", description = "Prints the result as JSON.")
  private boolean json;

  int run(Subcommand command, Function<Wiring, RunRequest> request) {
    Cancellation cancellation = new Cancellation();
    try (Registration unused = command.cancelOnInterrupt(cancellation);
        Wiring wiring = command.open()) {
      RunResult result;
      try {
        result = launch(request.apply(wiring), wiring, command.invocation(), cancellation);
      } catch (TarnException refusal) {
        throw reported(refusal, wiring, command);
      }
      report(result, command.out());
      if (result.error() != null && LACKS_INPUT.matcher(result.error().message()).find()) {
        command
            .invocation()
            .err()
            .println("If you have no input for it, `tarn scaffold` makes up files and tables.");
      }
      wiring.awaitOwnRuns(cancellation);
      return exitCode(result);
    }
  }

  /** Runs in a new home, on what a test of that file is given. */
  int runGiven(Subcommand command, String pipeline, Path file) {
    Cancellation cancellation = new Cancellation();
    Invocation invocation = command.invocation();
    try (Registration unused = command.cancelOnInterrupt(cancellation);
        Wiring wiring = command.open()) {
      String shown =
          command.directory().toAbsolutePath().relativize(file.toAbsolutePath()).toString();
      Instant now = wiring.clock().now().truncatedTo(ChronoUnit.SECONDS);
      try (TestHomes homes = new TestHomes(wiring.config(), invocation.environment());
          GivenRun run =
              new GivenRun(wiring.config(), pipeline, file, shown, now, homes, cancellation)) {
        RunResult result;
        try (RunDisplay display = display(run.clock(), invocation)) {
          result = run.run(parameterText(), display);
        }
        report(result, command.out());
        invocation.err().println("Its home is kept: --home " + run.keep());
        return exitCode(result);
      } catch (TarnException refusal) {
        throw reported(refusal, wiring, command);
      }
    }
  }

  private TarnException reported(TarnException refusal, Wiring wiring, Subcommand command) {
    if (json) {
      String message = wiring.vault().redactor().redact(String.valueOf(refusal.getMessage()));
      RunJson.print(RunJson.refusal(message), command.out());
    }
    return refusal;
  }

  private static int exitCode(RunResult result) {
    return result.status() == Status.SUCCEEDED ? Main.WORKED : Main.FAILED;
  }

  private RunResult launch(
      RunRequest request, Wiring wiring, Invocation invocation, Cancellation cancellation) {
    RunRequest complete = request.withParameterText(parameterText());
    Services services = wiring.services(wiring.workspace().factoryOf(complete.pipeline()));
    PipelineRunner runner = new PipelineRunner(services);
    // The check follows every reference, so each guess is told before anything is changed.
    runner.pipeline(complete.pipeline());
    services.factory().assumptions().forEach(it -> invocation.tell("warning: " + it));
    Optional<RunQueue> queue =
        wiring.hosted().map(Orchestrator::runs).filter(it -> it.canTake(services));
    try (RunDisplay display = display(wiring.clock(), invocation)) {
      if (queue.isPresent()) {
        return queue.get().run(runner, complete, display, cancellation);
      }
      try (RunRecorder recorder = wiring.history().record(display, cancellation)) {
        return runner.run(complete, recorder, cancellation);
      }
    }
  }

  private static RunDisplay display(Clock clock, Invocation invocation) {
    return invocation
        .screen()
        .<RunDisplay>map(screen -> new LiveTree(invocation.err(), screen, clock))
        .orElseGet(() -> new PlainLines(invocation.err()));
  }

  private void report(RunResult result, PrintWriter out) {
    if (json) {
      RunJson.print(RunJson.of(result), out);
    } else {
      out.println(RunText.headline(result));
      RunText.outcome(result).forEach(out::println);
    }
    out.flush();
  }

  private Map<String, String> parameterText() {
    Map<String, String> values = new HashMap<>();
    for (String assignment : parameters) {
      String[] parts = assignment.split("=", 2);
      if (parts.length < 2 || parts[0].isBlank()) {
        throw TarnException.configuration("-p " + assignment + " is not of the form NAME=VALUE.");
      }
      if (values.put(parts[0].strip(), parts[1]) != null) {
        throw TarnException.configuration("The parameter '" + parts[0] + "' is given twice.");
      }
    }
    return values;
  }
}
