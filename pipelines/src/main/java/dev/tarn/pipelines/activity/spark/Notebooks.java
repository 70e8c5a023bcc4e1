package dev.tarn.pipelines.activity.spark;

import dev.tarn.core.error.Suggestions;
import dev.tarn.core.error.TarnException;
import dev.tarn.notebooks.host.SparkConfig;
import dev.tarn.notebooks.job.Places;
import dev.tarn.notebooks.source.Cell;
import dev.tarn.notebooks.source.JupyterNotebooks;
import dev.tarn.notebooks.source.Notebook;
import dev.tarn.notebooks.source.NotebookFiles;
import dev.tarn.notebooks.source.RunMagic;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.binding.YamlText;
import dev.tarn.pipelines.factory.Factory;
import dev.tarn.pipelines.factory.Resource;
import dev.tarn.pipelines.factory.ResourceKind;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the notebooks of one job, by the names that activities and other notebooks use. */
public final class Notebooks {
  private static final Pattern IN_REPO = Pattern.compile("/Repos/[^/]+/[^/]+(/.*)");

  private final Factory factory;
  private final Path workspace;
  private final Map<String, Path> folders;
  private final Map<String, Path> filesByName = new HashMap<>();

  Notebooks(Services services, SparkConfig config) {
    this.factory = services.factory();
    this.workspace = services.config().workspace();
    this.folders = config.databricks();
  }

  static Notebook of(Resource resource) {
    return JupyterNotebooks.read(resource.name(), resource.properties()).requireRunnable();
  }

  public Notebook inFile(Path file) {
    String name = file.getFileName().toString().replaceFirst("\\.[^.]*$", "");
    return read(name, file);
  }

  /** A path that starts with a slash is Databricks'; any other name is Synapse's. */
  public Notebook named(String name) {
    return name.startsWith("/") ? inDatabricks(name) : inSynapse(name);
  }

  // Synapse's folders only sort its notebooks, whose names are all different.
  Notebook inSynapse(String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    return factory
        .find(ResourceKind.NOTEBOOK, name)
        .map(Notebooks::of)
        .orElseThrow(() -> notInSynapse(name));
  }

  Notebook inDatabricks(String written) {
    String path = SparkConfig.workspacePath(written);
    return withEnding(local(path))
        .map(file -> read(path, file))
        .orElseThrow(() -> notInDatabricks(path));
  }

  /** The notebook that a cell of another names. */
  Notebook from(String caller, String path) {
    Path callerFile = filesByName.get(caller);
    if (callerFile == null) {
      return inSynapse(path);
    }
    if (path.startsWith("/")) {
      boolean isSynapse =
          !caller.startsWith("/")
              && withEnding(local(SparkConfig.workspacePath(path))).isEmpty()
              && factory.find(ResourceKind.NOTEBOOK, path.replaceFirst(".*/", "")).isPresent();
      return isSynapse ? inSynapse(path) : inDatabricks(path);
    }
    String name = Path.of(caller).resolveSibling(path).normalize().toString();
    return withEnding(Optional.of(callerFile.resolveSibling(path).normalize()))
        .map(file -> read(name, file))
        .orElseGet(() -> caller.startsWith("/") ? inDatabricks(name) : inSynapse(path));
  }

  /** Reads all that a notebook reaches by {@code %run}. A cell may never get that far. */
  void follow(Notebook start, Consumer<String> warnings) {
    Set<String> seen = new HashSet<>(Set.of(start.file()));
    Deque<Notebook> waiting = new ArrayDeque<>(List.of(start));
    while (!waiting.isEmpty()) {
      Notebook notebook = waiting.remove();
      for (Cell cell : notebook.cells()) {
        try {
          for (RunMagic magic :
              cell.kind() == Cell.Kind.RUN ? RunMagic.of(cell) : List.<RunMagic>of()) {
            Notebook next = from(notebook.name(), magic.path());
            if (seen.add(next.file())) {
              waiting.add(next);
            }
          }
        } catch (TarnException fault) {
          warnings.accept(
              "Cell %d of notebook '%s' will fail: %s"
                  .formatted(cell.number(), notebook.name(), fault.getMessage()));
        }
      }
    }
  }

  /** A file or folder of the Databricks workspace. A repo is this workspace, unless it is bound. */
  Optional<Path> local(String path) {
    Matcher inRepo = IN_REPO.matcher(path);
    return folders.entrySet().stream()
        .filter(
            folder -> folder.getKey().equals("/") || (path + "/").startsWith(folder.getKey() + "/"))
        .max(Comparator.comparingInt(folder -> folder.getKey().length()))
        .flatMap(folder -> under(folder.getValue(), path.substring(folder.getKey().length())))
        .or(() -> inRepo.matches() ? under(workspace, inRepo.group(1)) : Optional.empty());
  }

  private static Optional<Path> under(Path folder, String rest) {
    return Optional.of(folder.resolve(rest.replaceFirst("^/+", "")).normalize())
        .filter(it -> it.startsWith(folder));
  }

  private static Optional<Path> withEnding(Optional<Path> stem) {
    return stem.flatMap(
        it ->
            Stream.concat(NotebookFiles.ENDINGS.stream(), Stream.of(""))
                .map(ending -> Path.of(it + ending))
                .filter(Files::isRegularFile)
                .findFirst());
  }

  private Notebook read(String name, Path file) {
    filesByName.put(name, file);
    return NotebookFiles.read(name, file, workspace.relativize(file).toString()).requireRunnable();
  }

  private TarnException notInSynapse(String name) {
    List<String> names =
        factory.resources(ResourceKind.NOTEBOOK).stream().map(Resource::name).toList();
    return TarnException.configuration("There is no notebook named '" + name + "'.")
        .withRemedy(
            Suggestions.nearest(name, names).map(it -> "Did you mean '" + it + "'? ").orElse("")
                + "Put its JSON or .ipynb file in the notebook folder.");
  }

  TarnException notInDatabricks(String path) {
    String folder = Places.pointOf(path.substring(0, path.lastIndexOf('/') + 1));
    return TarnException.configuration(
            "The Databricks path "
                + path
                + " leads to no file here"
                + local(path).map(it -> ": it was looked for as " + it).orElse("")
                + ".")
        .withRemedy(
            "Name the folder that holds it in tarn.yaml:\n  spark:\n    databricks: { "
                + YamlText.of(folder)
                + ": ./FOLDER }");
  }
}
