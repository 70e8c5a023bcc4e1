package dev.tarn.pipelines.factory;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A search for factories under a folder, shallowest first, that stays out of data. */
final class Survey {
  private record Archived(SourceFile archive, Definitions held) implements Definitions {
    @Override
    public String factoryName() {
      return held.factoryName();
    }

    @Override
    public String location() {
      return archive.shown();
    }

    @Override
    public List<Resource> resources(ResourceKind kind) {
      return held.resources(kind);
    }

    @Override
    public Optional<Resource> find(ResourceKind kind, String name) {
      return held.find(kind, name);
    }
  }

  static final int MOST_ENTRIES = 20_000;
  private static final int MOST_ENTRIES_OF_A_FOLDER = 2_000;
  private static final int DATA_FILES_IN_A_ROW = 100;
  private static final Pattern DATA_FILE = Pattern.compile("\\.(csv|tsv|txt|parquet|avro|orc|gz)$");
  private static final Set<String> TOOL_FOLDERS =
      Set.of("node_modules", "venv", "site-packages", "__pycache__", "__MACOSX", "_delta_log");
  private static final Pattern RESOURCE_KEY =
      Pattern.compile("\"(activities|typeProperties|linkedServiceName|globalParameters)\"");

  private final SourceFile root;
  private final List<Definitions> gitFolders = new ArrayList<>();
  private final Map<SourceFile, List<SourceFile>> otherJson = new LinkedHashMap<>();
  private final List<SourceFile> archives = new ArrayList<>();
  private final boolean complete;

  Survey(SourceFile root, Predicate<SourceFile> isData) {
    this.root = root;
    Deque<SourceFile> waiting = new ArrayDeque<>(List.of(root));
    int seen = 0;
    while (!waiting.isEmpty() && seen < MOST_ENTRIES) {
      SourceFile folder = waiting.remove();
      List<SourceFile> children = folder.equals(root) ? root.children() : sample(folder);
      seen += children.size();
      if (folder.equals(root) || !looksLikeData(children)) {
        visit(folder, children).stream().filter(isData.negate()).forEach(waiting::add);
      }
    }
    complete = waiting.isEmpty();
  }

  /** False if the search gave up before it had seen every folder. */
  boolean isComplete() {
    return complete;
  }

  List<Definitions> gitFolders() {
    return gitFolders;
  }

  /** ARM templates and loose files. Finding these means opening files. */
  List<Definitions> others() {
    List<Definitions> found = new ArrayList<>();
    List<ResourceFile> loose = new ArrayList<>();
    otherJson.forEach(
        (folder, files) -> {
          List<SourceFile> templates = new ArrayList<>();
          for (SourceFile file : files) {
            String head = file.head();
            if (ArmFiles.isTemplate(head)) {
              templates.add(file);
            } else if (ResourceKind.named(folder.name()).isPresent()
                || RESOURCE_KEY.matcher(head).find()) {
              loose.add(new ResourceFile(file, folder));
            }
          }
          found.addAll(new ArmFiles(folder, files).factories(templates));
        });
    found.addAll(looseFactories(loose));
    return found;
  }

  /** The factories in zip archives. */
  List<Definitions> archived() {
    List<Definitions> found = new ArrayList<>();
    for (SourceFile archive : archives) {
      Survey inside = new Survey(archive, folder -> false);
      List<Definitions> held = inside.gitFolders.isEmpty() ? inside.others() : inside.gitFolders;
      held.forEach(definitions -> found.add(new Archived(archive, definitions)));
    }
    return found;
  }

  private static List<SourceFile> sample(SourceFile folder) {
    List<SourceFile> first = folder.children(DATA_FILES_IN_A_ROW);
    return first.size() < DATA_FILES_IN_A_ROW || looksLikeData(first)
        ? first
        : folder.children(MOST_ENTRIES_OF_A_FOLDER + 1);
  }

  private static boolean looksLikeData(List<SourceFile> children) {
    return children.size() > MOST_ENTRIES_OF_A_FOLDER
        || (children.size() == DATA_FILES_IN_A_ROW
            && children.stream().allMatch(child -> DATA_FILE.matcher(child.name()).find()));
  }

  /** Notes what the folder holds, and gives the folders to search next. */
  private List<SourceFile> visit(SourceFile folder, List<SourceFile> children) {
    List<Definitions> git = new ArrayList<>();
    ResourceFiles.inGitLayout(folder, children).ifPresent(git::add);
    gitFolders.addAll(git);
    List<SourceFile> next = new ArrayList<>();
    for (SourceFile child : children) {
      String name = child.name();
      if (child.isJson()) {
        otherJson.computeIfAbsent(folder, key -> new ArrayList<>()).add(child);
      } else if (child.hasExtension(".zip")) {
        archives.add(child);
      } else if (!TOOL_FOLDERS.contains(name)
          && !name.contains("=")
          && (git.isEmpty() || ResourceKind.named(name).isEmpty())
          && child.isFolder()) {
        next.add(child);
      }
    }
    return next;
  }

  /** Loose files are one factory, unless there are others or two define the same pipeline. */
  private List<Definitions> looseFactories(List<ResourceFile> files) {
    List<String> pipelines =
        files.stream()
            .flatMap(file -> file.resource().stream())
            .filter(resource -> resource.kind() == ResourceKind.PIPELINE)
            .map(Resource::name)
            .toList();
    boolean apart = !gitFolders.isEmpty() || Set.copyOf(pipelines).size() < pipelines.size();
    Map<SourceFile, List<ResourceFile>> groups =
        files.stream()
            .filter(file -> file.resource().isPresent())
            .collect(
                Collectors.groupingBy(
                    file -> apart ? file.folder() : root, LinkedHashMap::new, Collectors.toList()));
    return groups.entrySet().stream()
        .<Definitions>map(group -> new ResourceFiles(group.getKey(), group::getValue))
        .toList();
  }
}
