package dev.tarn.pipelines.activity.dataflow.file;

import dev.tarn.core.error.TarnException;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakeEntry;
import dev.tarn.lake.LakePath;
import dev.tarn.lake.StagedWrite;
import dev.tarn.lake.select.Glob;
import dev.tarn.lake.select.MissingPath;
import dev.tarn.pipelines.activity.dataflow.StepConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A sink's {@code preCommands} or {@code postCommands}: cp, mv, rm and mkdir in its container. */
final class FileCommands {
  private static final Pattern FORM =
      Pattern.compile("(cp|mv)( -f)? \\S+ \\S+|(rm( -r| -f| -rf)*|mkdir( -p)?)( [^-\\s]\\S*)+");

  private final List<String> commands;
  private final Lake lake;

  FileCommands(StepConnection connection, String option) {
    lake = connection.services().lake();
    commands =
        connection.texts(option).stream()
            .map(text -> text.strip().replaceAll("\\s+", " "))
            .filter(text -> !text.isEmpty())
            .toList();
    for (String command : commands) {
      if (!FORM.matcher(command).matches()) {
        throw TarnException.invalid("'" + command + "' is not a file command.")
            .withRemedy("Write cp FROM TO, mv FROM TO, rm [-r] PATH or mkdir [-p] PATH.")
            .at(connection.options().position(option));
      }
    }
  }

  void run(LakePath container) {
    for (String command : commands) {
      List<String> words =
          Stream.of(command.split(" ")).filter(word -> !word.startsWith("-")).toList();
      List<String> paths = words.subList(1, words.size());
      switch (words.get(0)) {
        case "cp" -> copy(targets(container, paths), lake);
        case "mv" -> move(targets(container, paths), lake);
        case "rm" ->
            paths.forEach(
                path ->
                    Glob.expand(container, path, lake)
                        .forEach(entry -> remove(entry, command.contains(" -r"))));
        default -> paths.forEach(path -> makeFolder(container.resolve(path)));
      }
    }
  }

  private Map<LakeEntry, LakePath> targets(LakePath container, List<String> paths) {
    List<LakeEntry> named = Glob.expand(container, paths.get(0), lake);
    if (named.isEmpty()) {
      throw new MissingPath(container.resolve(paths.get(0)), lake);
    }
    LakePath to = container.resolve(paths.get(1));
    boolean isFolder =
        named.size() > 1
            || paths.get(1).endsWith("/")
            || lake.stat(to).filter(LakeEntry::isFolder).isPresent();
    Map<LakeEntry, LakePath> targets = new LinkedHashMap<>();
    for (LakeEntry entry : named) {
      LakePath target = isFolder ? to.resolve(entry.path().name()) : to;
      List<LakeEntry> files =
          entry.isFolder() ? lake.walk(entry.path(), folder -> true) : List.of(entry);
      files.stream()
          .filter(file -> !file.isFolder())
          .forEach(file -> targets.put(file, target.resolve(file.path().relativeTo(entry.path()))));
    }
    return targets;
  }

  /** Every copy is in place before the first file is deleted. */
  static void move(Map<LakeEntry, LakePath> targets, Lake lake) {
    targets.keySet().forEach(file -> lake.requireWritable(file.path()));
    copy(targets, lake);
    Set<LakePath> filled = Set.copyOf(targets.values());
    lake.deleteAll(
        targets.keySet().stream()
            .map(LakeEntry::path)
            .filter(path -> !filled.contains(path))
            .toList());
  }

  private static void copy(Map<LakeEntry, LakePath> targets, Lake lake) {
    try (StagedWrite write = lake.stage()) {
      for (Map.Entry<LakeEntry, LakePath> file : targets.entrySet()) {
        try {
          Files.copy(file.getKey().local(), write.add(file.getValue()));
        } catch (IOException e) {
          throw TarnException.io("copy " + file.getKey().path(), e);
        }
      }
      write.publish();
    }
  }

  private void remove(LakeEntry entry, boolean isRecursive) {
    if (entry.isFolder() && !isRecursive) {
      throw TarnException.failed(entry.path() + " is a folder.")
          .withRemedy("Write rm -r to delete all that is in it.");
    }
    if (entry.isFolder()) {
      clear(entry.path(), Set.of(), lake);
    }
    lake.delete(entry.path());
  }

  /** Deletes what is in a folder, but for the files to spare and the folders that hold them. */
  static void clear(LakePath folder, Set<LakePath> spared, Lake lake) {
    List<LakeEntry> below = new ArrayList<>(lake.walk(folder, inner -> true));
    Collections.reverse(below);
    lake.deleteAll(
        below.stream().map(LakeEntry::path).filter(path -> !spared.contains(path)).toList());
  }

  private void makeFolder(LakePath folder) {
    lake.requireWritable(folder);
    // A remote store makes a folder when a file is put in it.
    if (folder.remoteStore().isPresent()) {
      return;
    }
    try {
      Files.createDirectories(lake.whereIs(folder));
    } catch (IOException e) {
      throw TarnException.io("make the folder " + folder, e);
    }
  }
}
