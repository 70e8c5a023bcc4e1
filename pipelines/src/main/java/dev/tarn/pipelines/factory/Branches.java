package dev.tarn.pipelines.factory;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Looks through a clone's branches, since Azure saves a factory to one of its user's choosing. */
final class Branches {
  private static final int MOST_SEARCHED = 30;
  private static final int MOST_NAMED = 5;
  private static final int MOST_LINES = 20_000;
  private static final Pattern PIPELINE = Pattern.compile("(?i)(.*/)?pipelines?/[^/]+\\.json");
  private static final Pattern PUBLISHED =
      Pattern.compile("(?i)(.*/)?(ARMTemplateForFactory|TemplateForWorkspace)\\.json");

  private final Path folder;

  Branches(Path folder) {
    this.folder = folder;
  }

  /** Names the branches that have pipelines or, failing that, a published template. */
  Optional<String> adviceOnFactory() {
    return advice("a factory", PIPELINE.asMatchPredicate())
        .or(() -> advice("a published factory", PUBLISHED.asMatchPredicate()));
  }

  Optional<String> adviceOnPipeline(String name) {
    Pattern file = Pattern.compile("(?iu)(.*/)?pipelines?/" + Pattern.quote(name) + "\\.json");
    return advice("it", file.asMatchPredicate());
  }

  private Optional<String> advice(String what, Predicate<String> isWanted) {
    if (Files.notExists(folder.resolve(".git"))) {
      return Optional.empty();
    }
    List<String> found =
        git(
                "for-each-ref",
                "--sort=-committerdate",
                "--format=%(refname)",
                "refs/heads",
                "refs/remotes")
            .stream()
            .filter(ref -> !ref.endsWith("/HEAD"))
            .limit(MOST_SEARCHED)
            .filter(ref -> git("ls-tree", "-r", "--name-only", ref).stream().anyMatch(isWanted))
            .map(ref -> ref.replaceFirst("^refs/(heads|remotes/[^/]+)/", ""))
            .distinct()
            .limit(MOST_NAMED)
            .toList();
    if (found.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        (found.size() == 1
                    ? "The branch %2$s has %1$s."
                    : "These branches have %s, newest first: %s.")
                .formatted(what, String.join(", ", found))
            + " Check one out with `git switch BRANCH`.");
  }

  /** Nothing if git is not installed: this only improves a message. */
  private List<String> git(String... arguments) {
    List<String> command = new ArrayList<>(List.of("git", "-c", "core.quotePath=false"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD);
    // A partial clone would otherwise fetch what it lacks.
    builder.environment().put("GIT_ALLOW_PROTOCOL", "none");
    try {
      Process git = builder.start();
      try (BufferedReader lines = git.inputReader(StandardCharsets.UTF_8)) {
        return lines.lines().limit(MOST_LINES).toList();
      } finally {
        git.destroy();
      }
    } catch (IOException absent) {
      return List.of();
    }
  }
}
