package dev.tarn.pipelines.testing.run;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.config.Config;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.time.Clock;
import dev.tarn.pipelines.factory.Workspace;
import dev.tarn.pipelines.run.RunListener;
import dev.tarn.pipelines.run.RunResult;
import dev.tarn.pipelines.testing.spec.Given;
import dev.tarn.pipelines.testing.spec.Target;
import dev.tarn.pipelines.testing.spec.TestCase;
import dev.tarn.pipelines.testing.spec.TestFile;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;

/** A run on what a test is given, with nothing expected of it, whose home is kept. */
public final class GivenRun implements AutoCloseable {
  private final String pipeline;
  private final TestWorld world;

  /** Takes the file's first test of that pipeline. {@code shown} is what messages call the file. */
  public GivenRun(
      Config config,
      String pipeline,
      Path file,
      String shown,
      Instant now,
      Sandbox.Opener sandboxes,
      Cancellation cancellation) {
    new Workspace(config).factoryOf(pipeline);
    this.pipeline = pipeline;
    this.world =
        new TestWorld(config, givenFor(pipeline, file, shown), now, sandboxes, cancellation);
  }

  private static Given givenFor(String pipeline, Path file, String shown) {
    return TestFile.read(file, shown).stream()
        .filter(
            test ->
                test.target() instanceof Target.Pipeline it && it.name().equalsIgnoreCase(pipeline))
        .map(TestCase::given)
        .findFirst()
        .orElseThrow(
            () ->
                TarnException.configuration("No test in the file runs '" + pipeline + "'.")
                    .at(Position.of(shown))
                    .withRemedy("`tarn scaffold` writes one."));
  }

  public Clock clock() {
    return world.sandbox().clock();
  }

  /** These parameters replace the test's own. */
  public RunResult run(Map<String, String> parameterText, RunListener audience) {
    world.prepare();
    return world.runRecorded(pipeline, parameterText, audience);
  }

  /** Leaves the home on disk, and says where. */
  public Path keep() {
    return world.keep();
  }

  @Override
  public void close() {
    world.close();
  }
}
