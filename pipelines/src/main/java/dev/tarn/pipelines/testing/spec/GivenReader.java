package dev.tarn.pipelines.testing.spec;

import dev.tarn.core.config.Binding;
import dev.tarn.core.config.BindingRule;
import dev.tarn.core.config.DatasetFile;
import dev.tarn.core.config.Entry;
import dev.tarn.core.config.StandIn;
import dev.tarn.core.document.Json;
import dev.tarn.core.document.Node;
import dev.tarn.core.error.Suggestions;
import dev.tarn.pipelines.testing.rows.Times;
import dev.tarn.plan.Type;
import dev.tarn.sql.script.ScriptBatch;
import dev.tarn.sql.script.ScriptReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a test's {@code given} over its file's. An entry of the test replaces the file's. */
final class GivenReader {
  private static final List<String> KEYS =
      List.of(
          "now",
          "parameters",
          "variables",
          "item",
          "trigger",
          "globalParameters",
          "secrets",
          "files",
          "linkedServices",
          "datasets",
          "sql",
          "tables",
          "activities",
          "http",
          "runs");
  private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d\\d?), ?(\\d\\d?)\\)");
  private static final Map<String, Type> TYPES =
      new TreeMap<>(
          Map.of(
              "string", Type.Scalar.TEXT,
              "boolean", Type.Scalar.BOOLEAN,
              "int", Type.Scalar.INT32,
              "long", Type.Scalar.INT64,
              "double", Type.Scalar.FLOAT64,
              "decimal(18,2)", new Type.Decimal(18, 2),
              "date", Type.Scalar.DATE,
              "timestamp", Type.Scalar.TIMESTAMP));

  private final Path folder;
  private final List<Entry> layers;

  /**
   * @param layers the file's, then the test's
   */
  GivenReader(Path folder, List<Entry> layers) {
    this.folder = folder;
    this.layers = layers.stream().map(layer -> Keys.only(layer, KEYS)).toList();
  }

  Given read() {
    List<Entry> replies = new ArrayList<>();
    layers.forEach(layer -> replies.addAll(0, Keys.under(layer, "http")));
    return new Given(
        last("now").map(Times::instant),
        named("parameters", entry -> entry),
        named("variables", entry -> entry),
        last("item").map(Entry::node),
        last("trigger").map(GivenReader::trigger),
        named("globalParameters", entry -> entry.node().toJson()),
        named("secrets", Entry::nonBlankText),
        merged("files").stream().map(this::file).toList(),
        named("linkedServices", GivenReader::binding),
        named("datasets", entry -> new DatasetFile(existing(entry), entry.node().position())),
        layers.stream()
            .flatMap(layer -> Keys.under(layer, "sql").stream())
            .flatMap(this::scripts)
            .toList(),
        merged("tables").stream().map(this::table).toList(),
        merged("activities").stream().map(GivenReader::answers).toList(),
        replies.stream().map(GivenReader::replies).toList(),
        layers.stream()
            .flatMap(layer -> Keys.listed(layer, "runs").stream())
            .map(GivenReader::run)
            .toList());
  }

  private static List<BindingRule> binding(Entry service) {
    Keys.only(service, "account", "database");
    Optional<Entry> database = service.get("database");
    if (database.isPresent() == service.get("account").isPresent()) {
      throw service.fault("Give either 'database' or 'account'.");
    }
    Binding binding =
        database.isPresent()
            ? new Binding.LocalDatabase(database.get().nonBlankText())
            : new Binding.LakeAccount(service.require("account").nonBlankText());
    return List.of(new BindingRule(Map.of(), Optional.empty(), binding, service.node().position()));
  }

  private Optional<Entry> last(String key) {
    return layers.stream().flatMap(layer -> layer.get(key).stream()).reduce((first, next) -> next);
  }

  private Collection<Entry> merged(String key) {
    Map<String, Entry> entries = new LinkedHashMap<>();
    for (Entry layer : layers) {
      Keys.under(layer, key).forEach(it -> entries.put(it.name().toLowerCase(Locale.ROOT), it));
    }
    return entries.values();
  }

  private <T> Map<String, T> named(String key, Function<Entry, T> reader) {
    Map<String, T> values = new LinkedHashMap<>();
    merged(key).forEach(entry -> values.put(entry.name(), reader.apply(entry)));
    return values;
  }

  private static Given.Run run(Entry entry) {
    Entry name =
        entry.isMapping() ? Keys.only(entry, "pipeline", "parameters").require("pipeline") : entry;
    return new Given.Run(
        name.nonBlankText(), Given.text(Keys.under(entry, "parameters")), entry.node().position());
  }

  private static Given.Trigger trigger(Entry entry) {
    Keys.only(entry, "name", "type", "outputs");
    return new Given.Trigger(
        entry.require("name").nonBlankText(),
        entry.get("type").map(Entry::nonBlankText).orElse("ScheduleTrigger"),
        entry.get("outputs").map(it -> it.node().toJson()).orElseGet(Json::object));
  }

  private Given.LakeFile file(Entry entry) {
    return new Given.LakeFile(
        entry.name(),
        entry.node().position(),
        content(entry),
        entry.get("modified").map(Times::instant));
  }

  private Given.FileContent content(Entry entry) {
    if (entry.node() instanceof Node.Items) {
      return new Given.FileContent.Rows(RowSource.read(entry, folder), Map.of());
    }
    if (!entry.isMapping()) {
      return new Given.FileContent.Text(entry.text());
    }
    Keys.only(entry, "text", "copy", "rows", "types", "modified");
    Entry shown = new Entry("this kind of file", entry.node());
    if (entry.get("copy").isPresent()) {
      return new Given.FileContent.CopyOf(
          existing(shown.withKeys("copy", "modified").require("copy")));
    }
    if (entry.get("rows").isPresent()) {
      Map<String, Type> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      Keys.under(entry, "types").forEach(column -> types.put(column.name(), type(column)));
      Entry rows = shown.withKeys("rows", "types", "modified").require("rows");
      return new Given.FileContent.Rows(RowSource.read(rows, folder), types);
    }
    shown.withKeys("text", "modified");
    return new Given.FileContent.Text(entry.get("text").map(Entry::text).orElse(""));
  }

  private static Type type(Entry entry) {
    String name = entry.text().toLowerCase(Locale.ROOT);
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      int precision = Integer.parseInt(decimal.group(1));
      int scale = Integer.parseInt(decimal.group(2));
      if (precision >= Math.max(1, scale) && precision <= Type.Decimal.MAX_PRECISION) {
        return new Type.Decimal(precision, scale);
      }
    }
    return Optional.ofNullable(TYPES.get(name))
        .orElseThrow(
            () ->
                entry
                    .fault("'" + entry.text() + "' is not a type.")
                    .withRemedy(Suggestions.forName(name, TYPES.keySet())));
  }

  private Stream<Given.Script> scripts(Entry database) {
    return database.items().stream().map(this::script);
  }

  private Given.Script script(Entry entry) {
    List<ScriptBatch> batches = new ArrayList<>();
    ScriptReader reader = ScriptReader.withoutVariables(folder, batches::add);
    if (entry.nonBlankText().matches("(?i)[^\\n]+\\.sql")) {
      reader.file(existing(entry));
    } else {
      reader.text(entry.text(), entry.node().position().file());
    }
    return new Given.Script(entry.name(), batches, entry.node().position());
  }

  private Given.TableRows table(Entry entry) {
    return new Given.TableRows(
        DatabaseObject.read(entry.name(), entry), RowSource.read(entry, folder));
  }

  private static Given.Answers answers(Entry entry) {
    return new Given.Answers(ActivityName.read(entry), turns(entry, GivenReader::answer));
  }

  private static Given.Answer answer(Entry entry) {
    Keys.only(entry, "output", "error", "errorCode");
    entry.get("errorCode").ifPresent(code -> entry.require("error"));
    return new Given.Answer(
        entry.get("output").map(output -> output.node().toJson()).orElseGet(Json::object),
        entry.get("error").map(Entry::nonBlankText),
        entry.get("errorCode").map(Entry::nonBlankText));
  }

  private static Given.Replies replies(Entry entry) {
    return new Given.Replies(CallPattern.read(entry), turns(entry, StandIn.Reply::read));
  }

  private static <T> List<T> turns(Entry entry, Function<Entry, T> reader) {
    if (entry.items().isEmpty()) {
      throw entry.fault("'" + entry.name() + "' needs at least one answer.");
    }
    return entry.items().stream().map(reader).toList();
  }

  private Path existing(Entry entry) {
    Path path = entry.path(folder);
    if (Files.notExists(path)) {
      throw entry
          .fault("There is no file or folder '" + entry.text() + "'.")
          .withRemedy("Paths start from the folder of the test file.");
    }
    return path;
  }
}
