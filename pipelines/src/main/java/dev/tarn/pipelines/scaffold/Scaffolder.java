package dev.tarn.pipelines.scaffold;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.config.Config;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import dev.tarn.pipelines.factory.Factory;
import dev.tarn.pipelines.factory.Resource;
import dev.tarn.pipelines.factory.ResourceKind;
import dev.tarn.pipelines.factory.Workspace;
import dev.tarn.pipelines.testing.report.Outline;
import dev.tarn.pipelines.testing.run.Sandbox;
import dev.tarn.pipelines.testing.run.TemporaryHome;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;

/** Writes a pipeline's first test, with the tables, samples and stand-ins that it needs. */
public final class Scaffolder {
  private static final String FOLDER = "tests";

  /**
   * What was done for one pipeline. Paths start from the workspace.
   *
   * @param kept files that were there already, and so were not written
   * @param gaps what could not be derived
   * @param fault why the test does not pass yet
   */
  public record Result(
      String pipeline,
      String testFile,
      List<String> written,
      List<String> kept,
      List<String> gaps,
      Optional<String> fault) {}

  private final Config config;
  private final Sandbox.Opener sandboxes;
  private final Workspace workspace;
  private final Map<String, Outline> outlines = new HashMap<>();

  public Scaffolder(Config config, Sandbox.Opener sandboxes) {
    this.config = config;
    this.sandboxes = sandboxes;
    this.workspace = new Workspace(config);
  }

  public List<String> allPipelines() {
    return workspace.factory().resources(ResourceKind.PIPELINE).stream()
        .map(Resource::name)
        .toList();
  }

  /** The pipeline's name as its definition spells it. Throws if there is no such pipeline. */
  public String resolve(String written) {
    Factory factory = workspace.factoryOf(written);
    return factory.require(ResourceKind.PIPELINE, written, Position.of(factory.location())).name();
  }

  public Result scaffold(String pipeline, Cancellation cancellation) {
    Factory factory = workspace.factoryOf(pipeline);
    String name = fileName(pipeline, factory);
    String testFile = name + ".test.yaml";
    if (Files.exists(
        config.workspace().resolve(FOLDER).resolve(testFile), LinkOption.NOFOLLOW_LINKS)) {
      String path = FOLDER + "/" + testFile;
      return new Result(pipeline, path, List.of(), List.of(path), List.of(), Optional.empty());
    }
    Outline outline = outlines.computeIfAbsent(factory.location(), unused -> new Outline(factory));
    Trial trial = new Trial(config, sandboxes, outline, pipeline);
    try (TemporaryHome stage = new TemporaryHome()) {
      Draft draft = new Draft(stage.home().root().resolve("present"), name);
      Expectation expectation = trial.complete(draft, Bias.PRESENT, cancellation);
      if (!expectation.succeeds()) {
        Draft other = new Draft(stage.home().root().resolve("absent"), name);
        Expectation second = trial.complete(other, Bias.ABSENT, cancellation);
        if (second.succeeds()) {
          return publish(pipeline, other, second, testFile);
        }
      }
      return publish(pipeline, draft, expectation, testFile);
    }
  }

  /** Two pipelines whose names differ only in what a file's name cannot hold get two files. */
  private static String fileName(String pipeline, Factory factory) {
    String name = Draft.portable(pipeline);
    boolean isShared =
        !name.equals(pipeline)
            && factory.resources(ResourceKind.PIPELINE).stream()
                .map(Resource::name)
                .anyMatch(it -> !it.equals(pipeline) && Draft.portable(it).equalsIgnoreCase(name));
    return isShared ? name + "-" + Integer.toHexString(pipeline.hashCode()) : name;
  }

  // The test goes last, so that one which exists has all of its files.
  private Result publish(String pipeline, Draft draft, Expectation expectation, String testFile) {
    draft.save(
        testFile, TestText.of(pipeline, draft, expectation).getBytes(StandardCharsets.UTF_8));
    List<String> files = new ArrayList<>(draft.savedFiles());
    files.add(testFile);
    List<String> written = new ArrayList<>();
    List<String> kept = new ArrayList<>();
    for (String file : files) {
      (copiesAsNew(draft.folder().resolve(file), file) ? written : kept).add(FOLDER + "/" + file);
    }
    expectation
        .stop()
        .ifPresent(
            it ->
                draft.gap(
                    "activity " + it,
                    "no samples were found that avoid this Fail, so the test expects it."));
    List<String> gaps = draft.gaps().stream().map(TestText::oneLine).toList();
    return new Result(
        pipeline,
        FOLDER + "/" + testFile,
        written,
        kept,
        gaps,
        expectation.fault().map(TestText::oneLine));
  }

  private boolean copiesAsNew(Path staged, String file) {
    Path target = config.workspace().resolve(FOLDER).resolve(file);
    try {
      PathUtils.createParentDirectories(target);
      if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
        return false;
      }
      Files.copy(staged, target);
      return true;
    } catch (IOException e) {
      throw TarnException.io("write " + target, e);
    }
  }
}
