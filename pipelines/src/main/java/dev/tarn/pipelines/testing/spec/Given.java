package dev.tarn.pipelines.testing.spec;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.config.BindingRule;
import dev.tarn.core.config.DatasetFile;
import dev.tarn.core.config.Entry;
import dev.tarn.core.config.StandIn;
import dev.tarn.core.document.Node;
import dev.tarn.core.error.Position;
import dev.tarn.pipelines.expression.Values;
import dev.tarn.plan.Type;
import dev.tarn.sql.script.ScriptBatch;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The world that a test starts in.
 *
 * @param sql scripts, in order, which run before the tables are filled
 * @param http in the order that they are tried
 */
public record Given(
    Optional<Instant> now,
    Map<String, Entry> parameters,
    Map<String, Entry> variables,
    Optional<Node> item,
    Optional<Trigger> trigger,
    Map<String, JsonNode> globalParameters,
    Map<String, String> secrets,
    List<LakeFile> files,
    Map<String, List<BindingRule>> linkedServices,
    Map<String, DatasetFile> datasets,
    List<Script> sql,
    List<TableRows> tables,
    List<Answers> activities,
    List<Replies> http,
    List<Run> runs) {

  /** Reads mappings of {@code given}, each over those before it. Paths start from the folder. */
  public static Given read(Path folder, List<Node> layers) {
    return new GivenReader(folder, layers.stream().map(it -> new Entry("given", it)).toList())
        .read();
  }

  /** The parameters as a person would type them. */
  public Map<String, String> parameterText() {
    return text(parameters.values());
  }

  static Map<String, String> text(Collection<Entry> values) {
    return values.stream()
        .collect(Collectors.toMap(Entry::name, it -> Values.text(it.node().toJson())));
  }

  /** A pipeline that runs before the test, once all else is in place. */
  public record Run(String pipeline, Map<String, String> parameterText, Position position) {}

  /** What {@code trigger()} gives. */
  public record Trigger(String name, String type, JsonNode outputs) {}

  /** A file or folder of the lake. */
  public record LakeFile(
      String path, Position position, FileContent content, Optional<Instant> modified) {}

  /** What a given file holds. */
  public sealed interface FileContent {
    /** This text, in UTF-8. */
    record Text(String text) implements FileContent {}

    /** The bytes of a file, or the files of a folder. */
    record CopyOf(Path source) implements FileContent {}

    /** Rows, in the format that the file's name says. */
    record Rows(RowSource rows, Map<String, Type> types) implements FileContent {}
  }

  /** T-SQL that is written in the test, or else is in a file. */
  public record Script(String database, List<ScriptBatch> batches, Position position) {}

  /** All that a table holds. */
  public record TableRows(DatabaseObject table, RowSource rows) {}

  /** What the attempts at an activity give, in turn. The last goes on being given. */
  public record Answers(ActivityName activity, List<Answer> turns) {}

  /** An output, with the error if the attempt fails. */
  public record Answer(JsonNode output, Optional<String> error, Optional<String> errorCode) {}

  /** What the calls to a URL get, in turn. The last goes on being given. */
  public record Replies(CallPattern calls, List<StandIn.Reply> turns) {}
}
