package dev.tarn.streams.project;

import static dev.tarn.streams.project.ProjectFiles.beside;
import static dev.tarn.streams.project.ProjectFiles.fileName;

import dev.tarn.core.document.SourceTree;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.FolderEntries;
import dev.tarn.streams.javascript.JavaScript;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Finds and reads projects. */
public final class Projects {
  private final ProjectFiles files;
  private final List<Input> inputs = new ArrayList<>();
  private final List<Sample> samples = new ArrayList<>();
  private final List<Output> outputs = new ArrayList<>();
  private final Map<String, JavaScript.Source> functions = new LinkedHashMap<>();
  private final List<String> foreignFunctions = new ArrayList<>();
  private JobConfig config = JobConfig.DEFAULT;

  private Projects(ProjectFiles files) {
    this.files = files;
  }

  /** The project files below a folder, one for each project. */
  public static List<Path> below(Path folder) {
    return SourceTree.below(folder).stream()
        .filter(Projects::isProjectFile)
        .filter(file -> projectFileIn(file.resolveSibling("")).equals(Optional.of(file)))
        .toList();
  }

  /**
   * Reads a project from its folder or project file. A query takes the rest from the project beside
   * it, if there is one. Messages name files from {@code root}.
   */
  public static Project read(Path path, Path root) {
    ProjectFiles files = new ProjectFiles(root);
    Path whole = path.toAbsolutePath().normalize();
    if (Files.isDirectory(whole)) {
      return read(
          projectFileIn(whole)
              .orElseThrow(
                  () ->
                      TarnException.configuration("The folder has no asaproj.json or *.asaproj.")
                          .at(Position.of(files.name(whole)))
                          .withRemedy("Name a project's folder, or a query's file.")),
          root);
    }
    if (isProjectFile(whole)) {
      Manifest manifest = Manifest.read(whole, files);
      return new Projects(files).read(whole, manifest, beside(whole, manifest.startFile()));
    }
    Optional<Path> project = projectFileIn(whole.resolveSibling(""));
    Manifest manifest =
        project
            .map(file -> Manifest.read(file, files))
            .orElse(new Manifest(fileName(whole).replaceFirst("\\.\\w+$", ""), "", List.of()));
    return new Projects(files).read(project.orElse(whole), manifest, whole);
  }

  private static boolean isProjectFile(Path file) {
    return fileName(file).equalsIgnoreCase("asaproj.json") || fileName(file).endsWith(".asaproj");
  }

  private static Optional<Path> projectFileIn(Path folder) {
    return FolderEntries.of(folder).stream()
        .filter(Projects::isProjectFile)
        .min(Comparator.comparing(file -> fileName(file).endsWith(".asaproj")));
  }

  private Project read(Path file, Manifest manifest, Path queryFile) {
    Project.Query query =
        new Project.Query(queryFile, files.name(queryFile), files.text(queryFile));
    Map<Path, String> kinds = new LinkedHashMap<>();
    manifest.entries().forEach(entry -> kinds.put(beside(file, entry.path()), entry.kind()));
    // The tools leave the entry of a sample that is kept out of git.
    kinds.entrySet().removeIf(e -> e.getValue().equals("InputMock") && !Files.exists(e.getKey()));
    if (isProjectFile(file)) {
      unlisted(file).forEach(other -> kinds.computeIfAbsent(other, this::kindOf));
    }
    kinds.forEach(this::add);
    return new Project(
        manifest.name(),
        file,
        query,
        config,
        List.copyOf(inputs),
        List.copyOf(samples),
        List.copyOf(outputs),
        List.copyOf(functions.values()),
        List.copyOf(foreignFunctions));
  }

  /** Project files do not always list what the usual folders hold. */
  private static List<Path> unlisted(Path file) {
    List<Path> found = new ArrayList<>();
    for (String folder : List.of("Inputs", "Outputs", "Functions")) {
      found.addAll(FolderEntries.of(beside(file, folder)));
    }
    found.removeIf(other -> !fileName(other).matches("(?i)[^.].*\\.js(on)?"));
    return found;
  }

  private String kindOf(Path file) {
    if (fileName(file).endsWith(".js")) {
      return "JSFunction";
    }
    try {
      return new Members(files.json(file)).text("ScriptType");
    } catch (TarnException notADefinition) {
      // People keep sample data in these folders too.
      return "";
    }
  }

  private void add(Path file, String kind) {
    switch (kind.toLowerCase(Locale.ROOT)) {
      case "jobconfig" -> config = Definitions.jobConfig(new Members(files.json(file)));
      case "input" -> inputs.add(Definitions.input(new Members(files.json(file)), file, files));
      case "inputmock" -> addSample(new Members(files.json(file)), file);
      case "output" -> outputs.add(Definitions.output(new Members(files.json(file))));
      case "jsfunction", "jsfunctionconfig" -> addFunction(file);
      default -> {
        if (kind.contains("Function") && fileName(file).endsWith(".json")) {
          foreignFunctions.add(new Members(files.json(file)).text("Name"));
        }
      }
    }
  }

  private void addSample(Members json, Path file) {
    if (json.find("FilePath").isPresent()) {
      samples.add(Definitions.sample(json, file));
    }
  }

  /** Takes either of NAME.js and NAME.js.json. */
  private void addFunction(Path file) {
    String stem = fileName(file).replaceFirst("(?i)(\\.js)?(\\.json)?$", "");
    Path code = beside(file, stem + ".js");
    Path settings = fileName(file).endsWith(".json") ? file : beside(file, stem + ".js.json");
    JavaScript.Source source =
        Files.exists(settings)
            ? described(stem, code, settings)
            : new JavaScript.Source(stem, files.name(code), files.text(code));
    functions.putIfAbsent(source.alias().toLowerCase(Locale.ROOT), source);
  }

  private JavaScript.Source described(String stem, Path code, Path settings) {
    Members json = new Members(files.json(settings));
    boolean inline = Files.notExists(code) && json.find("JSCode").isPresent();
    return new JavaScript.Source(
        json.textOr(stem, "Name"),
        files.name(inline ? settings : code),
        inline ? json.text("JSCode") : files.text(code),
        json.node().items("FunctionInputs").stream()
            .map(input -> new Members(input).textOr("any", "DataType"))
            .toList(),
        json.textOr("any", "OutputType"));
  }
}
