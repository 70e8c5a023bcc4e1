package dev.tarn.sql.script;

import dev.tarn.core.document.PlainText;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Splits scripts into batches as sqlcmd does, and obeys its commands. Each batch is handed over as
 * soon as its {@code GO} is read. Variables and {@code :on error} carry from one script to the
 * next.
 */
public final class ScriptReader {
  /** How deep {@code :r} may nest. */
  public static final int MAX_INCLUDES = 32;

  private static final Pattern GO =
      Pattern.compile("(?i)\\h*+GO(?:\\h++(\\d{1,9}))?[\\h;]*+(?:/\\*.*\\*/\\h*+)?(?:--.*)?\\s*+");
  private static final Pattern COMMAND = Pattern.compile("(?s)\\h*+(:\\p{Alpha}++|:?!!)\\h*+(.*)");
  private static final String VALUE = "(?:\"((?:[^\"]++|\"\")*+)\"|([^\"\\s]++))";
  private static final String END = "\\h*+(?:--.*)?";
  private static final Pattern SETVAR =
      Pattern.compile("(" + ScriptVariables.NAME + ")(?:\\h++" + VALUE + ")?" + END);
  private static final Pattern TRAILER = Pattern.compile("[\\h;]*+(?:(?<=\\h)--.*)?$");

  private final Path workingFolder;
  private final @Nullable ScriptVariables variables;
  private final Predicate<ScriptBatch> consumer;
  private final BatchBuffer buffer = new BatchBuffer();
  private final Deque<Path> openFiles = new ArrayDeque<>();
  private final Set<Path> included = new HashSet<>();
  private boolean exitOnError;
  private boolean stopped;

  private ScriptReader(
      Path workingFolder, @Nullable ScriptVariables variables, Predicate<ScriptBatch> consumer) {
    this.workingFolder = workingFolder.toAbsolutePath().normalize();
    this.variables = variables;
    this.consumer = consumer;
  }

  /**
   * A reader that puts in {@code $(variables)}. Files are named in errors from {@code
   * workingFolder}. The consumer answers false to stop all reading.
   */
  public static ScriptReader withVariables(
      Path workingFolder, Map<String, String> variables, Predicate<ScriptBatch> consumer) {
    return new ScriptReader(workingFolder, new ScriptVariables(variables, false), consumer);
  }

  /** A reader that leaves {@code $(name)} as it stands. */
  public static ScriptReader withoutVariables(Path workingFolder, Predicate<ScriptBatch> consumer) {
    return new ScriptReader(workingFolder, null, consumer);
  }

  /**
   * A reader that puts in its own name for a variable with no value, so that any script can be
   * parsed.
   */
  public static ScriptReader withPlaceholders(
      Path workingFolder, Map<String, String> variables, Predicate<ScriptBatch> consumer) {
    return new ScriptReader(workingFolder, new ScriptVariables(variables, true), consumer);
  }

  /** Splits text at its {@code GO} lines, and does nothing else: no command reads a file. */
  public static List<ScriptBatch> batches(String text, String name) {
    List<ScriptBatch> batches = new ArrayList<>();
    ScriptReader reader = withoutVariables(Path.of(""), batches::add);
    reader.read(new StringReader(text), name, false);
    reader.endBatch(1);
    return batches;
  }

  /** Whether typed text is ready to run: it ends with GO, or is only a command. */
  public static boolean isComplete(String text) {
    if (text.isBlank() || (text.lines().count() == 1 && COMMAND.matcher(text).matches())) {
      return true;
    }
    ScriptReader reader = withoutVariables(Path.of(""), batch -> true);
    reader.read(new StringReader(text), "", false);
    return reader.buffer.take(1, false).isEmpty();
  }

  public void file(Path file) {
    include(file);
    endBatch(1);
  }

  public void stream(InputStream bytes, String name) {
    read(bytes, name);
    endBatch(1);
  }

  public void text(String text, String name) {
    read(new StringReader(text), name, true);
    endBatch(1);
  }

  /** Whether {@code :exit} was read, or the consumer asked to stop. */
  public boolean isStopped() {
    return stopped;
  }

  /** The files that other files have taken in with {@code :r}. */
  public Set<Path> includedFiles() {
    return Collections.unmodifiableSet(included);
  }

  /** Drops the lines of a batch whose reading failed. */
  public void reset() {
    buffer.take(1, false);
  }

  private void include(Path file) {
    Path absolute = file.toAbsolutePath().normalize();
    String name = ScriptPaths.shown(workingFolder, absolute);
    if (openFiles.size() == MAX_INCLUDES || openFiles.contains(absolute)) {
      throw TarnException.invalid(
          "'" + name + "' includes itself, or :r is nested more than " + MAX_INCLUDES + " deep.");
    }
    if (!openFiles.isEmpty()) {
      included.add(absolute);
    }
    openFiles.push(absolute);
    try (InputStream bytes = Files.newInputStream(absolute)) {
      read(bytes, name);
    } catch (IOException e) {
      throw TarnException.io("read the script", e).at(Position.of(name));
    } finally {
      openFiles.pop();
    }
  }

  private void read(InputStream bytes, String name) {
    read(PlainText.reader(bytes), name, true);
  }

  private void read(Reader text, String name, boolean commands) {
    long[] number = {0};
    try {
      ScriptText.forEachLine(
          text,
          this::isStopped,
          line -> accept(line, new Position(name, ++number[0], 0), commands));
    } catch (IOException e) {
      throw PlainText.fault(name, e);
    }
  }

  private void accept(String line, Position place, boolean commands) {
    if (stopped) {
      return;
    }
    Matcher go = GO.matcher(line);
    if (buffer.isOutsideQuotes() && go.matches()) {
      endBatch(go.group(1) == null ? 1 : Integer.parseInt(go.group(1)));
      return;
    }
    try {
      if (place.line() == 1 && line.indexOf('\0') >= 0) {
        throw PlainText.fault(place.file(), new CharacterCodingException());
      }
      Matcher command = COMMAND.matcher(line);
      if (commands && buffer.isOutsideQuotes() && command.matches()) {
        obey(command.group(1).toLowerCase(Locale.ROOT), command.group(2).strip());
      } else {
        buffer.add(line, place, this::expand);
      }
    } catch (TarnException e) {
      throw e.at(place);
    }
  }

  private void obey(String command, String argument) {
    switch (command) {
      case ":r" -> include(find(expand(withoutTrailer(argument)).replace("\"", "")));
      case ":setvar" -> setVariable(argument);
      case ":on" -> exitOnError = exits(withoutTrailer(argument));
      case ":reset" -> reset();
      case ":exit", ":quit" -> exit(command, argument);
      default ->
          throw TarnException.unsupported(
                  "Tarn does not support the sqlcmd command " + command + ".")
              .withRemedy("It has :r, :setvar, :on error, :reset, :exit and :quit.");
    }
  }

  private void exit(String command, String argument) {
    if (!withoutTrailer(argument).isEmpty()) {
      throw TarnException.unsupported("Tarn does not support " + command + " with a query.");
    }
    stopped = true;
  }

  // SQL database projects look beside the script, and sqlcmd looks in the working folder.
  private Path find(String written) {
    return Stream.concat(
            Stream.ofNullable(openFiles.peek()).map(Path::getParent), Stream.of(workingFolder))
        .flatMap(folder -> ScriptPaths.find(folder, written).stream())
        .filter(Files::isRegularFile)
        .findFirst()
        .orElseThrow(
            () ->
                TarnException.invalid(":r names '" + written + "', and there is no such file.")
                    .withRemedy("Give a path from the script's folder or the working folder."));
  }

  private void setVariable(String argument) {
    Matcher setting = SETVAR.matcher(argument);
    if (!setting.matches()) {
      throw TarnException.invalid("This :setvar cannot be read.")
          .withRemedy("Write :setvar name \"value\".");
    }
    String value =
        setting.group(2) != null ? setting.group(2).replace("\"\"", "\"") : setting.group(3);
    if (variables != null) {
      variables.set(setting.group(1), value == null ? null : expand(value));
    }
  }

  private String expand(String text) {
    return variables == null ? text : variables.expand(text);
  }

  private void endBatch(int count) {
    Optional<ScriptBatch> batch = buffer.take(count, exitOnError);
    if (!stopped && batch.isPresent()) {
      stopped = !consumer.test(batch.get());
    }
  }

  private static boolean exits(String argument) {
    return switch (argument.toLowerCase(Locale.ROOT).replaceAll("\\h+", " ")) {
      case "error exit" -> true;
      case "error ignore" -> false;
      default ->
          throw TarnException.invalid("This :on cannot be read.")
              .withRemedy("Write :on error exit, or :on error ignore.");
    };
  }

  private static String withoutTrailer(String argument) {
    return TRAILER.matcher(argument).replaceFirst("");
  }
}
