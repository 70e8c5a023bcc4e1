package dev.tarn.notebooks.source;

import dev.tarn.core.document.Documents;
import dev.tarn.core.document.Node;
import dev.tarn.core.document.PlainText;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.io.FilenameUtils;

/** Reads a notebook from a file of its own: Jupyter, Synapse JSON or Databricks source. */
public final class NotebookFiles {
  /** The endings that a path in a notebook or an activity leaves out. */
  public static final List<String> ENDINGS = List.of(".py", ".ipynb", ".scala", ".sql", ".r");

  private static final String COMMENT = "(?:#|//|--) ?";
  private static final Pattern HEADER =
      Pattern.compile("\\A\\s*" + COMMENT + "Databricks notebook source[ \\t]*\\n?");
  private static final Pattern SEPARATOR =
      Pattern.compile("(?m)^" + COMMENT + "COMMAND -{5,}[ \\t]*$");
  private static final Pattern TITLE = Pattern.compile("(?m)^" + COMMENT + "DBTITLE \\d.*\\n?");
  private static final Pattern MAGIC = Pattern.compile("(?m)^" + COMMENT + "MAGIC(?: |$)");

  private NotebookFiles() {}

  /** {@code shown} is what messages call the file. */
  public static Notebook read(String name, Path file, String shown) {
    String ending = FilenameUtils.getExtension(file.toString()).toLowerCase(Locale.ROOT);
    if (ending.equals("ipynb") || ending.equals("json")) {
      Node document = Documents.readJson(() -> Files.newInputStream(file), shown);
      return JupyterNotebooks.read(name, document.get("properties").orElse(document));
    }
    Cell.Kind language =
        Cell.Kind.named(ending)
            .orElseThrow(
                () ->
                    TarnException.configuration("The file is not a notebook.")
                        .at(Position.of(shown))
                        .withRemedy("Give a .json, .ipynb, .py, .scala or .sql file."));
    return ofSource(name, shown, language, PlainText.read(file, shown));
  }

  static Notebook ofSource(String name, String shown, Cell.Kind language, String text) {
    List<Cell> cells = new ArrayList<>();
    String[] commands =
        SEPARATOR.split(HEADER.matcher(text.replaceAll("\r\n?", "\n")).replaceFirst(""));
    for (int i = 0; i < commands.length; i++) {
      String code = TITLE.matcher(commands[i]).replaceAll("");
      // Among a cell's own code, a comment that starts with the word is only a comment.
      if (MAGIC.matcher(code.stripLeading()).lookingAt()) {
        code = MAGIC.matcher(code).replaceAll("");
      }
      Cell.read(i + 1, code.replaceFirst("^\\n+", "").stripTrailing(), language, false)
          .ifPresent(cells::add);
    }
    return new Notebook(name, shown, Platform.DATABRICKS, language, 0, Map.of(), "", cells);
  }

  /** A file of SQL statements, as a notebook of one cell. */
  public static Notebook ofScript(Path file, String shown) {
    List<Cell> cells = List.of(new Cell(1, Cell.Kind.SQL, PlainText.read(file, shown), false));
    return new Notebook(shown, shown, Platform.SYNAPSE, Cell.Kind.SQL, 0, Map.of(), "", cells);
  }
}
