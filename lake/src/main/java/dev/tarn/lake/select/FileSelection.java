package dev.tarn.lake.select;

import dev.tarn.core.document.PlainText;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakeEntry;
import dev.tarn.lake.LakePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A rule that picks files out of the lake. */
public sealed interface FileSelection {
  /** The folder that the files' relative paths start from. */
  LakePath base();

  /**
   * The files, in order of path unless a list orders them.
   *
   * @throws MissingPath if the rule names a file or folder that does not exist
   */
  List<LakeEntry> select(Lake lake);

  /** One file. */
  record Named(LakePath file) implements FileSelection {
    @Override
    public LakePath base() {
      return file.parent();
    }

    @Override
    public List<LakeEntry> select(Lake lake) {
      LakeEntry entry = lake.stat(file).orElseThrow(() -> new MissingPath(file, lake));
      if (entry.isFolder()) {
        throw TarnException.failed(file + " is a folder, where a file was expected.")
            .withRemedy("Give it as the folder path, with no file name.");
      }
      return List.of(entry);
    }
  }

  /** Files whose names match, in the folders under {@code base} that match level by level. */
  record Matching(LakePath base, List<Wildcard> folders, Wildcard names, boolean recursive)
      implements FileSelection {
    public Matching {
      folders = List.copyOf(folders);
    }

    /** The folders of the pattern that come before its first wildcard become part of the base. */
    public static Matching under(
        LakePath top, String folderPattern, Wildcard names, boolean recursive) {
      LakePath base = top;
      List<Wildcard> folders = new ArrayList<>();
      for (String level : folderPattern.split("[/\\\\]")) {
        Wildcard wildcard = Wildcard.of(level);
        Optional<String> literal = wildcard.literal();
        if (folders.isEmpty() && literal.isPresent()) {
          base = base.resolve(literal.get());
        } else if (!level.isEmpty()) {
          folders.add(wildcard);
        }
      }
      return new Matching(base, folders, names, recursive);
    }

    @Override
    public List<LakeEntry> select(Lake lake) {
      LakeEntry top = lake.stat(base).orElseThrow(() -> new MissingPath(base, lake));
      List<LakeEntry> reached = List.of(top);
      for (Wildcard level : folders) {
        reached =
            reached.stream()
                .flatMap(folder -> lake.list(folder.path()).stream())
                .filter(entry -> entry.isFolder() && isNamed(entry, level))
                .toList();
      }
      return reached.stream()
          .flatMap(folder -> lake.walk(folder.path(), subfolder -> recursive).stream())
          .filter(entry -> !entry.isFolder() && isNamed(entry, names))
          .toList();
    }

    private boolean isNamed(LakeEntry entry, Wildcard wildcard) {
      return wildcard.matches(entry.path().name(), base.ignoresCase());
    }
  }

  /** Files whose path below {@code base} starts with {@code start}. */
  record Prefixed(LakePath base, String start, boolean recursive) implements FileSelection {
    public static Prefixed under(LakePath container, String prefix, boolean recursive) {
      int name = prefix.lastIndexOf('/') + 1;
      return new Prefixed(
          container.resolve(prefix.substring(0, name)), prefix.substring(name), recursive);
    }

    @Override
    public List<LakeEntry> select(Lake lake) {
      return lake.walk(base, folder -> recursive && hasPrefix(folder)).stream()
          .filter(entry -> !entry.isFolder() && hasPrefix(entry.path()))
          .toList();
    }

    private boolean hasPrefix(LakePath path) {
      return path.relativeTo(base).startsWith(start);
    }
  }

  /** The files that a text file names, one a line, relative to {@code base}. */
  record Listed(LakePath base, LakePath list) implements FileSelection {
    @Override
    public List<LakeEntry> select(Lake lake) {
      return paths(lake).stream().flatMap(path -> new Named(path).select(lake).stream()).toList();
    }

    /** What the list names, whether or not it exists. */
    public List<LakePath> paths(Lake lake) {
      LakeEntry file = new Named(list).select(lake).get(0);
      return PlainText.read(file.local(), list.toString())
          .lines()
          .map(String::strip)
          .filter(line -> !line.isEmpty())
          .map(base::resolve)
          .distinct()
          .toList();
    }
  }
}
