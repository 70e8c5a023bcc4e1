package dev.tarn.pipelines.factory;

import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.config.Config;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.Suggestions;
import dev.tarn.core.error.TarnException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the factory that a command means. It looks no further than it must: at the folder itself,
 * then for git folders below it, then for templates and loose files.
 */
public final class Workspace {
  private static final int MOST_LISTED = 30;

  private final Config config;
  private final DiskFile root;
  private final Lazy<Survey> survey;
  private final Lazy<List<Definitions>> allGitFolders = new Lazy<>(this::findAllGitFolders);
  private final Lazy<List<Definitions>> others = new Lazy<>(this::findOthers);

  public Workspace(Config config) {
    this.config = config;
    this.root = new DiskFile(config.workspace(), config.factory().orElse(config.workspace()));
    this.survey = new Lazy<>(() -> new Survey(root, this::isMounted));
  }

  /** The workspace's one factory. */
  public Factory factory() {
    return anyFactory().orElseThrow(this::noFactory);
  }

  /** The workspace's one factory, if it has any. */
  public Optional<Factory> anyFactory() {
    return only(nearest(definitions -> true), "The workspace holds several factories.");
  }

  /** The workspace's one factory, or else one with nothing in it. */
  public Factory factoryOrEmpty() {
    return anyFactory().orElseGet(() -> open(new ResourceFiles(root, List::of)));
  }

  /** The one factory that has this pipeline. */
  public Factory factoryOf(String pipeline) {
    List<Definitions> owners = nearest(it -> it.find(ResourceKind.PIPELINE, pipeline).isPresent());
    return only(owners, "Several factories have a pipeline named '" + pipeline + "'.")
        .orElseThrow(() -> noPipeline(pipeline));
  }

  /** Every factory in the workspace, without the copies that publishing leaves beside one. */
  public List<Factory> factories() {
    requireRoot();
    return Stream.concat(gitFolders().stream(), others.get().stream()).map(this::open).toList();
  }

  private List<Definitions> nearest(Predicate<Definitions> wanted) {
    List<Supplier<List<Definitions>>> places = List.of(this::atRoot, this::gitFolders, others);
    for (Supplier<List<Definitions>> place : places) {
      List<Definitions> found = place.get().stream().filter(wanted).toList();
      if (!found.isEmpty()) {
        return found;
      }
    }
    return List.of();
  }

  private void requireRoot() {
    if (Files.notExists(root.path())) {
      throw TarnException.configuration(
              "The factory '" + root.shown() + "' that tarn.yaml names does not exist.")
          .withRemedy("Give its folder or file from the workspace.");
    }
  }

  private List<Definitions> atRoot() {
    requireRoot();
    return root.isFolder()
        ? ResourceFiles.inGitLayout(root, root.children()).<Definitions>map(it -> it).stream()
            .toList()
        : List.of();
  }

  private List<Definitions> gitFolders() {
    return root.isFolder() ? survey.get().gitFolders() : List.of();
  }

  private List<Definitions> findOthers() {
    if (!root.isFolder()) {
      SourceFile folder = new DiskFile(root.workspace(), root.path().resolve("..").normalize());
      return new ArmFiles(folder, folder.children()).factories(List.of(root));
    }
    List<Definitions> originals = new ArrayList<>();
    for (Definitions candidate : survey.get().others()) {
      boolean isCopy =
          gitFolders().stream().anyMatch(candidate::sharesPipelineWith)
              || originals.stream().anyMatch(whole -> isSplitCopy(candidate, whole));
      if (!isCopy) {
        originals.add(candidate);
      }
    }
    originals.addAll(survey.get().archived());
    // Stray datasets and scripts are a factory only where there is no other.
    boolean anyRuns = !gitFolders().isEmpty() || originals.stream().anyMatch(Workspace::runs);
    return originals.stream().filter(it -> !anyRuns || runs(it)).toList();
  }

  private static boolean runs(Definitions definitions) {
    return !definitions.resources(ResourceKind.PIPELINE).isEmpty();
  }

  private static boolean isSplitCopy(Definitions candidate, Definitions whole) {
    return candidate.location().endsWith("linkedTemplates") && candidate.sharesPipelineWith(whole);
  }

  private boolean isMounted(SourceFile folder) {
    return folder instanceof DiskFile disk
        && config.mounts().stream().anyMatch(mount -> mount.folder().equals(disk.path()));
  }

  private Optional<Factory> only(List<Definitions> found, String ambiguity) {
    if (found.size() > 1) {
      String listed =
          found.stream()
              .limit(MOST_LISTED)
              .map(definitions -> "\n  " + definitions.location())
              .collect(Collectors.joining());
      int more = found.size() - MOST_LISTED;
      throw TarnException.configuration(ambiguity)
          .withRemedy(
              "Name one with -w, or with 'factory:' in tarn.yaml:"
                  + listed
                  + (more > 0 ? "\n  and " + more + " more" : ""));
    }
    Optional<Factory> factory = found.stream().findFirst().map(this::open);
    factory.ifPresent(
        it -> {
          refuseMisspelt(it, ResourceKind.LINKED_SERVICE, config.linkedServices());
          refuseMisspelt(it, ResourceKind.DATASET, config.datasets());
        });
    return factory;
  }

  /** A name that resembles none here is left alone: it may be another factory's or branch's. */
  private void refuseMisspelt(Factory factory, ResourceKind kind, Map<String, ?> configured) {
    for (String name : configured.keySet()) {
      if (factory.defines(kind, name)) {
        continue;
      }
      List<String> unconfigured =
          factory.resources(kind).stream()
              .map(Resource::name)
              .filter(other -> !configured.containsKey(other))
              .toList();
      if (Suggestions.nearest(name, unconfigured).isPresent()
          && factories().stream().noneMatch(other -> other.defines(kind, name))) {
        throw TarnException.configuration("There is no " + kind.label() + " named '" + name + "'.")
            .at(Position.of(Config.FILE_NAME))
            .withRemedy(Suggestions.forName(name, unconfigured));
      }
    }
  }

  private Factory open(Definitions definitions) {
    List<Definitions> shared = config.shared().stream().map(this::sharedFolder).toList();
    Neighbours neighbours =
        new Neighbours(definitions, () -> shared.isEmpty() ? allGitFolders.get() : List.of());
    return new Factory(new WithShared(definitions, shared), neighbours, config);
  }

  /** Those of the whole workspace, even where tarn.yaml names one factory. */
  private List<Definitions> findAllGitFolders() {
    return config.factory().isEmpty()
        ? gitFolders()
        : new Survey(new DiskFile(config.workspace(), config.workspace()), this::isMounted)
            .gitFolders();
  }

  private Definitions sharedFolder(Path path) {
    DiskFile folder = new DiskFile(config.workspace(), path);
    List<SourceFile> held =
        Files.isDirectory(path) ? ResourceFiles.resourceFolders(folder.children()) : List.of();
    if (held.isEmpty()) {
      throw TarnException.configuration(
              "There are no definitions in the shared folder '" + folder.shown() + "'.")
          .at(Position.of(Config.FILE_NAME))
          .withRemedy("Name the folder that holds pipeline, dataset or linkedService folders.");
    }
    return ResourceFiles.inFolders(folder, held);
  }

  private TarnException noFactory() {
    String where =
        !root.isFolder() || survey.get().isComplete()
            ? root.path().toString()
            : "the first %,d files of %s".formatted(Survey.MOST_ENTRIES, root.path());
    return TarnException.configuration("There are no factory definitions in " + where + ".")
        .withRemedy(
            otherBranches()
                .orElse(
                    "Use -w to name a folder that has a pipeline folder or an ARM template in it."));
  }

  /** Says which branches have a factory, if the workspace is a git clone. */
  public Optional<String> otherBranches() {
    return new Branches(config.workspace()).adviceOnFactory();
  }

  private TarnException noPipeline(String name) {
    if (factories().isEmpty()) {
      return noFactory();
    }
    List<Resource> pipelines =
        factories().stream().flatMap(it -> it.resources(ResourceKind.PIPELINE).stream()).toList();
    String unreadable =
        pipelines.stream()
            .flatMap(pipeline -> pipeline.fault().stream())
            .filter(fault -> fault.kind() == TarnException.Kind.INVALID)
            .map(fault -> "\nIt may be in a file that could not be read:\n  " + fault.getMessage())
            .findFirst()
            .orElse("");
    return TarnException.configuration("There is no pipeline named '" + name + "'.")
        .withRemedy(
            (unreadable.isEmpty()
                        ? new Branches(config.workspace()).adviceOnPipeline(name)
                        : Optional.<String>empty())
                    .orElseGet(
                        () ->
                            Suggestions.forName(
                                name, pipelines.stream().map(Resource::name).toList()))
                + unreadable);
  }
}
