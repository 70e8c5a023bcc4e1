package dev.tarn.pipelines.testing.run;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.config.Config;
import dev.tarn.core.config.StandIn;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.time.VirtualClock;
import dev.tarn.pipelines.factory.Factory;
import dev.tarn.pipelines.factory.Workspace;
import dev.tarn.pipelines.history.DeferredRecorder;
import dev.tarn.pipelines.reading.ActivityTypes;
import dev.tarn.pipelines.run.Invoker;
import dev.tarn.pipelines.run.PipelineRunner;
import dev.tarn.pipelines.run.RunError;
import dev.tarn.pipelines.run.RunListener;
import dev.tarn.pipelines.run.RunRequest;
import dev.tarn.pipelines.run.RunResult;
import dev.tarn.pipelines.testing.rows.RowSet;
import dev.tarn.pipelines.testing.spec.Given;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** One test's own home, clock and stand-ins. Closing it deletes the home. */
public final class TestWorld implements AutoCloseable {
  private final TemporaryHome home = new TemporaryHome();
  private final Given given;
  private final VirtualClock clock;
  private final TestConfig config;
  private final Sandbox sandbox;
  private final Cancellation cancellation;
  private final Contents contents;

  /**
   * @param now where the clock starts, unless {@code given} says
   */
  public TestWorld(
      Config base, Given given, Instant now, Sandbox.Opener sandboxes, Cancellation cancellation) {
    this.given = given;
    this.clock = new VirtualClock(given.now().orElse(now));
    this.cancellation = cancellation;
    try {
      this.config = new TestConfig(base, given, home.home());
    } catch (TarnException e) {
      home.close();
      throw e;
    }
    this.sandbox = sandboxes.open(config.config(), home.home(), clock, config.environment());
    this.contents = new Contents(sandbox, cancellation);
  }

  /** Puts the given files and rows in place, and makes the given runs. */
  public void prepare() {
    new Preparation(sandbox, contents, cancellation).apply(given);
    for (Given.Run earlier : given.runs()) {
      try {
        RunError error =
            runWithOnly(earlier.pipeline(), earlier.parameterText(), new RunWatch(cancellation))
                .error();
        if (error != null) {
          throw TarnException.failed(
              "The given run of " + earlier.pipeline() + " failed: " + error.message());
        }
      } catch (TarnException e) {
        throw e.at(earlier.position());
      }
    }
    config.forgetRequests();
  }

  /** Runs a pipeline, with these parameters over the given ones. */
  public RunResult run(String pipeline, Map<String, String> parameterText) {
    return runWithOnly(pipeline, overGiven(parameterText), new RunWatch(cancellation));
  }

  /** The same, with its events shown and its history written. */
  RunResult runRecorded(String pipeline, Map<String, String> parameterText, RunListener audience) {
    return runWithOnly(
        pipeline, overGiven(parameterText), new RunWatch(cancellation, Optional.of(audience)));
  }

  private Map<String, String> overGiven(Map<String, String> parameterText) {
    Map<String, String> parameters = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    parameters.putAll(given.parameterText());
    parameters.putAll(parameterText);
    return parameters;
  }

  /** Runs a pipeline with the given parameters, and with other types of activity than usual. */
  public RunResult run(Factory factory, String pipeline, ActivityTypes types) {
    RunRequest request = RunRequest.of(pipeline).withParameterText(given.parameterText());
    return run(factory.under(config()), request, new RunWatch(cancellation), types);
  }

  /** Puts more files and rows in place, even during a run. */
  public void add(Given more) {
    new Preparation(sandbox, contents, cancellation).apply(more);
  }

  private RunResult runWithOnly(
      String pipeline, Map<String, String> parameterText, RunWatch watch) {
    Factory factory = new Workspace(config()).factoryOf(pipeline);
    return run(factory, RunRequest.of(pipeline).withParameterText(parameterText), watch);
  }

  /** Throws if Tarn could not do what Azure would have, since the outcome then means nothing. */
  RunResult run(Factory factory, RunRequest request, RunWatch watch) {
    return run(factory, request, watch, ActivityTypes.standard());
  }

  private RunResult run(Factory factory, RunRequest request, RunWatch watch, ActivityTypes types) {
    Instant now = clock.now();
    RunRequest complete =
        given
            .trigger()
            .map(
                it ->
                    request.invokedBy(
                        new Invoker(it.type(), it.name(), it.name(), now, now, it.outputs())))
            .orElse(request);
    RunResult result;
    try (DeferredRecorder recorder = new DeferredRecorder(sandbox.history(), watch, cancellation)) {
      result =
          clock.during(
              () ->
                  new PipelineRunner(sandbox.services(factory), types)
                      .run(complete, recorder, cancellation));
      if (watch.hasAudience()) {
        recorder.flush();
      }
    } catch (TarnException e) {
      throw e.withRemedy(Advice.forTests(e.remedy()));
    }
    cancellation.throwIfCancelled();
    Optional<String> refusal = watch.refusal();
    if (refusal.isPresent()) {
      throw TarnException.configuration(Advice.forTests(refusal.get()));
    }
    return result;
  }

  /** Runs a batch of T-SQL, and gives its first result set. */
  public Optional<RowSet> sql(String database, String batch) {
    return contents.query(database, batch);
  }

  /** The rows of a file, a folder of files or a Delta table. */
  public RowSet rows(String lakePath) {
    return contents.at(sandbox.lake().named(lakePath), Optional.empty());
  }

  /** Where a file of the lake is, or would be. */
  public Path file(String lakePath) {
    return sandbox.lake().whereIs(sandbox.lake().named(lakePath));
  }

  /** The HTTP calls that have been sent. */
  public List<StandIn.Request> requests() {
    return config.requests();
  }

  Config config() {
    return config.config();
  }

  public Sandbox sandbox() {
    return sandbox;
  }

  Contents contents() {
    return contents;
  }

  /** Leaves the home on disk, and says where. */
  Path keep() {
    return home.keep();
  }

  @Override
  public void close() {
    try (home) {
      sandbox.close();
    }
  }
}
