package dev.tarn.cli;

import static dev.tarn.cli.Registries.matches;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A page of Markdown that ships with Tarn. */
record ManualPage(Path file, String text) {
  static final Path DOCS = Path.of("../docs");
  private static final String FENCE = "(?ms)^```\\w*\n(.*?)^```";
  private static final String CODE = "`([^`]+)`";

  static ManualPage read(Path file) throws IOException {
    return new ManualPage(file, Files.readString(file));
  }

  static List<ManualPage> all() throws IOException {
    List<ManualPage> pages = new ArrayList<>();
    try (Stream<Path> docs = Files.walk(DOCS)) {
      for (Path file : docs.filter(it -> it.toString().endsWith(".md")).sorted().toList()) {
        pages.add(read(file));
      }
    }
    pages.add(read(Path.of("../README.md")));
    pages.add(read(Path.of("../examples/cabs/README.md")));
    return pages;
  }

  List<String> relativeLinks() {
    return matches(prose(), "\\]\\((?!https?:)([^)\\s]+)\\)");
  }

  Path target(String link) {
    String path = link.replaceFirst("#.*", "");
    return path.isEmpty() ? file : file.resolveSibling(path).normalize();
  }

  /** As GitHub makes them from headings. */
  List<String> anchors() {
    return matches(prose(), "(?m)^#+ (.+)").stream()
        .map(it -> it.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  /** Test files and CI workflows are the only other YAML. */
  List<String> configurations() {
    return matches(text, "(?s)```yaml\n(?!tests:|# \\.github)(.*?)```");
  }

  /**
   * What follows "tarn" in code. A table that is headed by a command goes on with it in each row.
   */
  List<String> commandLines() {
    String program = "(?:^|[(/]|\\$ |\\| )tarn ";
    List<String> lines = new ArrayList<>();
    for (String block : matches(text, FENCE)) {
      lines.addAll(matches(block, "(?m)" + program + "(\\S.*?)(?= +[#|&<>]|\\)|$)"));
    }
    for (String code : matches(prose(), CODE)) {
      lines.addAll(matches(code.replace('\n', ' '), program + "(.*)"));
    }
    for (String table : matches(prose(), "(?m)^\n(\\| `tarn [^`]+` \\|.*\n\\|-.*\n(?:\\|.*\n)+)")) {
      String command = matches(table, "\\A\\| `tarn ([a-z ]*[a-z])").get(0);
      for (String cell : matches(table, "(?m)^\\| (?!`tarn )(.*?) \\| ")) {
        matches(cell, CODE).forEach(rest -> lines.add(command + " " + rest));
      }
    }
    return lines;
  }

  /** Options that are named apart from their command. */
  List<String> loneOptions() {
    return matches(prose(), "`(--[a-z][a-z-]*)");
  }

  private String prose() {
    return text.replaceAll(FENCE, "").replaceAll("`` .*? ``", "");
  }

  @Override
  public String toString() {
    return file.toString();
  }
}
