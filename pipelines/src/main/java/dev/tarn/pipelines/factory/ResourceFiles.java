package dev.tarn.pipelines.factory;

import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.error.TarnException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A factory with a file for each resource: the layout of git integration, or loose files. */
final class ResourceFiles implements Definitions {
  private static final String DEFAULT_SERVICE = "-WorkspaceDefault";

  private final SourceFile root;
  private final Lazy<List<ResourceFile>> files;
  private final Lazy<ResourceIndex> resources = new Lazy<>(this::readAll);
  private final Lazy<Map<String, List<ResourceFile>>> filesByStem = new Lazy<>(this::indexFiles);
  private final Lazy<List<Resource>> factoryFiles = new Lazy<>(this::readFactoryFiles);
  private final Lazy<String> factoryName = new Lazy<>(this::findFactoryName);

  ResourceFiles(SourceFile root, Supplier<List<ResourceFile>> files) {
    this.root = root;
    this.files = new Lazy<>(files);
  }

  /** The factory at {@code root}, if that has a pipeline folder with a pipeline in it. */
  static Optional<ResourceFiles> inGitLayout(SourceFile root, List<SourceFile> children) {
    List<SourceFile> folders = resourceFolders(children);
    boolean hasPipeline =
        folders.stream()
            .filter(it -> ResourceKind.named(it.name()).equals(Optional.of(ResourceKind.PIPELINE)))
            .flatMap(folder -> filesIn(folder).toList().stream())
            .anyMatch(file -> file.resource().isPresent());
    return Optional.of(inFolders(root, folders)).filter(factory -> hasPipeline);
  }

  static List<SourceFile> resourceFolders(List<SourceFile> children) {
    return children.stream()
        .filter(child -> ResourceKind.named(child.name()).isPresent() && child.isFolder())
        .toList();
  }

  static ResourceFiles inFolders(SourceFile root, List<SourceFile> folders) {
    return new ResourceFiles(root, () -> folders.stream().flatMap(ResourceFiles::filesIn).toList());
  }

  @Override
  public String factoryName() {
    return factoryName.get();
  }

  private String findFactoryName() {
    return resources(ResourceKind.FACTORY).stream()
        .map(Resource::name)
        .findFirst()
        .or(this::synapseWorkspaceName)
        .orElseGet(root::name);
  }

  // Synapse keeps no file for the workspace, but names its first linked services after it.
  private Optional<String> synapseWorkspaceName() {
    return files.get().stream()
        .map(ResourceFile::stem)
        .filter(stem -> stem.contains(DEFAULT_SERVICE))
        .map(stem -> stem.substring(0, stem.indexOf(DEFAULT_SERVICE)))
        .findFirst();
  }

  @Override
  public String location() {
    return root.shown();
  }

  @Override
  public List<Resource> resources(ResourceKind kind) {
    return kind == ResourceKind.FACTORY ? factoryFiles.get() : resources.get().of(kind);
  }

  /** Reads only the one file when it is named after its resource, as nearly all are. */
  @Override
  public Optional<Resource> find(ResourceKind kind, String name) {
    return readNamed(name)
        .filter(resource -> resource.kind() == kind && resource.name().equalsIgnoreCase(name))
        .findFirst()
        .or(
            () ->
                kind == ResourceKind.FACTORY
                    ? factoryFiles.get().stream()
                        .filter(it -> it.name().equalsIgnoreCase(name))
                        .findFirst()
                    : resources.get().find(kind, name));
  }

  private static Stream<ResourceFile> filesIn(SourceFile folder) {
    List<SourceFile> children = folder.children();
    Set<String> saved =
        children.stream()
            .filter(SourceFile::isJson)
            .map(SourceFile::stem)
            .collect(Collectors.toSet());
    return children.stream()
        .filter(
            it -> it.isJson() || (ResourceFile.isJupyter(it, folder) && !saved.contains(it.stem())))
        .map(file -> new ResourceFile(file, folder));
  }

  private Map<String, List<ResourceFile>> indexFiles() {
    Map<String, List<ResourceFile>> index = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    files
        .get()
        .forEach(file -> index.computeIfAbsent(file.stem(), key -> new ArrayList<>()).add(file));
    return index;
  }

  private Stream<Resource> readNamed(String name) {
    return filesByStem.get().getOrDefault(name, List.of()).stream()
        .flatMap(file -> file.resource().stream());
  }

  private List<Resource> readFactoryFiles() {
    return read(file -> file.isInFolderOf(ResourceKind.FACTORY) || file.folder().equals(root))
        .filter(resource -> resource.kind() == ResourceKind.FACTORY)
        .toList();
  }

  private Stream<Resource> read(Predicate<ResourceFile> which) {
    return files.get().stream().filter(which).flatMap(file -> file.resource().stream());
  }

  /** Of two files that define one name, the one named after it counts; failing that, neither. */
  private ResourceIndex readAll() {
    Map<String, List<Resource>> byName = new TreeMap<>();
    read(file -> true)
        .forEach(
            it ->
                byName
                    .computeIfAbsent(
                        it.kind() + it.name().toLowerCase(Locale.ROOT), key -> new ArrayList<>())
                    .add(it));
    ResourceIndex chosen = new ResourceIndex();
    byName.values().forEach(rivals -> chosen.add(choose(rivals)));
    return chosen;
  }

  private Resource choose(List<Resource> rivals) {
    Resource first = rivals.get(0);
    if (rivals.size() == 1) {
      return first;
    }
    TarnException fault =
        TarnException.invalid(
                "The %s '%s' is also defined in %s."
                    .formatted(first.kind().label(), first.name(), rivals.get(1).file()))
            .at(first.position())
            .withRemedy("Rename or delete one of them.");
    return readNamed(first.name())
        .filter(rivals::contains)
        .findFirst()
        .orElseGet(() -> Resource.broken(first.kind(), first.name(), first.position(), fault));
  }
}
