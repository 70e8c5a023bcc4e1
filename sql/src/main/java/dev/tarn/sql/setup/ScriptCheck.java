package dev.tarn.sql.setup;

import dev.tarn.core.config.Config;
import dev.tarn.core.document.Node;
import dev.tarn.core.document.SourceTree;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.format.text.TextEncoding;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.parser.SqlParser;
import dev.tarn.sql.program.ProgramCheck;
import dev.tarn.sql.script.ScriptBatch;
import dev.tarn.sql.script.ScriptPaths;
import dev.tarn.sql.script.ScriptReader;
import dev.tarn.sql.syntax.Condition;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Statement;
import dev.tarn.sql.syntax.Syntax;
import dev.tarn.sql.syntax.TableSource;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Parses a workspace's SQL without running it, and finds what is wrong or would be refused. */
public final class ScriptCheck {
  private final Config config;

  public ScriptCheck(Config config) {
    this.config = config;
  }

  /**
   * The faults of each {@code .sql} file that is meant as T-SQL, by its path from the workspace.
   */
  public Map<String, List<TarnException>> files() {
    Map<String, List<TarnException>> faults = new LinkedHashMap<>();
    Set<Path> included = new HashSet<>();
    for (Path file : SourceTree.below(config.workspace())) {
      if (SqlFiles.isScript(file)) {
        List<TarnException> found = new ArrayList<>();
        ScriptReader reader =
            ScriptReader.withPlaceholders(
                config.workspace(),
                Map.of(),
                batch -> {
                  check(batch, found);
                  return true;
                });
        attempt(() -> reader.file(file), found);
        included.addAll(reader.includedFiles());
        String shown = ScriptPaths.shown(config.workspace(), file);
        if (found.stream().noneMatch(ScriptCheck::isInvalid) || !isOtherDialect(file)) {
          faults.put(shown, found);
        }
      }
    }
    // A part may not stand by itself, and it was checked where it is taken in.
    included.forEach(part -> faults.remove(ScriptPaths.shown(config.workspace(), part)));
    return faults;
  }

  private static boolean isInvalid(TarnException fault) {
    return fault.kind() == TarnException.Kind.INVALID;
  }

  private static boolean isOtherDialect(Path file) {
    try (InputStream bytes = Files.newInputStream(file)) {
      return OtherDialects.explain(IOUtils.toString(TextEncoding.DEFAULT.lenientReader(bytes)));
    } catch (IOException alreadyAmongItsFaults) {
      return false;
    }
  }

  /** The faults of each database's set-up, by the database's name. */
  public Map<String, List<TarnException>> setups() {
    Map<String, List<TarnException>> faults = new LinkedHashMap<>();
    config
        .databases()
        .forEach(
            (name, database) -> {
              List<TarnException> found = new ArrayList<>();
              attempt(
                  () ->
                      SetupPlan.of(SetupReader.read(config.workspace(), name, database))
                          .steps()
                          .forEach(
                              step ->
                                  addRefusals(step.statements(), step.batch()::position, found)),
                  found);
              if (!database.setup().isEmpty()) {
                faults.put(name, found);
              }
            });
    return faults;
  }

  /** The faults of a Synapse workspace's SQL script. */
  public static List<TarnException> synapseScript(Node properties) {
    List<TarnException> found = new ArrayList<>();
    attempt(
        () -> SynapseScript.of(properties).batches().forEach(batch -> check(batch, found)), found);
    return found;
  }

  /** The faults of a batch that is written in a definition, which may supply its variables. */
  public static List<TarnException> batch(String text, Position position) {
    List<TarnException> found = new ArrayList<>();
    try {
      addRefusals(SqlParser.batch(text), line -> position, found);
    } catch (SqlException e) {
      found.add(e.at(position));
    }
    return found;
  }

  private static void check(ScriptBatch batch, List<TarnException> found) {
    try {
      List<Statement> statements = SqlParser.batch(batch.text());
      addRefusals(statements, batch::position, found);
      ProgramCheck.check(statements);
    } catch (SqlException e) {
      found.add(e.at(batch.position(e.line())));
    }
  }

  private static void addRefusals(
      List<Statement> statements, IntFunction<Position> places, List<TarnException> found) {
    for (Statement statement : statements) {
      int line = statement.line();
      for (Syntax node : statement.find(Syntax.class)) {
        line = node instanceof Statement inner ? inner.line() : line;
        String feature = refusedFeature(node);
        if (feature != null) {
          found.add(SqlException.unsupported(feature).at(places.apply(line)));
        }
      }
    }
  }

  private static @Nullable String refusedFeature(Syntax node) {
    if (node instanceof Statement.Unsupported statement) {
      return statement.name();
    }
    if (node instanceof Expression.Unsupported expression) {
      return expression.feature();
    }
    if (node instanceof Condition.Unsupported condition) {
      return condition.feature();
    }
    return node instanceof TableSource.Unsupported source ? source.feature() : null;
  }

  private static void attempt(Runnable reading, List<TarnException> found) {
    try {
      reading.run();
    } catch (TarnException e) {
      found.add(e);
    }
  }
}
