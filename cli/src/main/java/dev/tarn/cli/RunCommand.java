package dev.tarn.cli;

import dev.tarn.pipelines.run.RunRequest;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Runs a pipeline.")
final class RunCommand extends Subcommand implements Callable<Integer> {
  @Parameters(paramLabel = "PIPELINE", description = "The pipeline's name.")
  private String pipeline = "";

  @Option(
      names = "--given",
      paramLabel = "FILE",
      description = "Runs in a new home, on the files, rows and stand-ins of this test file.")
  private @Nullable Path given;

  @Mixin private PipelineLaunch launch = new PipelineLaunch();

  @Override
  boolean goesThroughServer() {
    return given == null;
  }

  @Override
  public Integer call() {
    return given == null
        ? launch.run(this, wiring -> RunRequest.of(pipeline))
        : launch.runGiven(this, pipeline, given);
  }
}
