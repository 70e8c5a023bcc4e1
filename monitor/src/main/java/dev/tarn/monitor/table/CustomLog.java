package dev.tarn.monitor.table;

import dev.tarn.core.config.Entry;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.log.Logs;
import dev.tarn.lake.LakePath;
import dev.tarn.lake.format.FileFormat;
import dev.tarn.lake.format.FormatContext;
import dev.tarn.lake.format.KnownFormats;
import dev.tarn.lake.format.ScanOptions;
import dev.tarn.lake.format.text.TextEncoding;
import dev.tarn.lake.inspect.LakeTables;
import dev.tarn.monitor.kql.bind.Field;
import dev.tarn.monitor.kql.bind.Relation;
import dev.tarn.monitor.kql.function.Comparisons;
import dev.tarn.monitor.kql.value.KqlColumn;
import dev.tarn.monitor.kql.value.KqlType;
import dev.tarn.monitor.kql.value.Value;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.dotnet.Culture;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A table over the user's own files, which are read where they lie.
 *
 * @param local the file or folder, if it is not in the lake
 * @param format empty to go by the files' names
 */
public record CustomLog(
    Entry entry,
    Optional<Path> local,
    boolean isText,
    Optional<FileFormat> format,
    TextEncoding encoding,
    Optional<String> culture,
    Map<Entry, KqlType> types) {
  public static CustomLog read(Entry entry, Path workspace) {
    entry.withKeys("lake", "path", "lines", "delimiter", "encoding", "culture", "time", "columns");
    if (!entry.name().matches("[A-Za-z]\\w*_CL")) {
      throw entry
          .fault("A custom log's name ends in _CL, as in Azure.")
          .withRemedy("Name it such as Orders_CL.");
    }
    if (entry.get("lake").isPresent() == entry.get("path").isPresent()) {
      throw entry.fault("'" + entry.name() + "' needs either the key 'lake' or the key 'path'.");
    }
    Map<Entry, KqlType> types = new LinkedHashMap<>();
    for (Entry column : entry.get("columns").map(Entry::entries).orElse(List.of())) {
      types.put(column, placed(column, () -> KqlType.named(column.text())));
    }
    Optional<String> encoding = entry.get("encoding").map(Entry::nonBlankText);
    return new CustomLog(
        entry,
        entry.get("path").map(it -> it.path(workspace)),
        entry.get("lines").map(Entry::flag).orElse(false),
        placed(entry, () -> KnownFormats.stated(entry.get("delimiter").map(Entry::text), encoding)),
        encoding.map(TextEncoding::named).orElse(TextEncoding.DEFAULT),
        entry.get("culture").map(it -> placed(it, () -> Culture.of(it.nonBlankText()).name())),
        types);
  }

  public String name() {
    return entry.name();
  }

  Relation rows(LogSources sources, FormatContext context) {
    LakePath path =
        local
            .map(sources.lake()::local)
            .orElseGet(() -> sources.lake().named(entry.require("lake").nonBlankText()));
    Relation rows;
    if (isText) {
      rows = TextLines.under(path, encoding, sources.lake());
    } else {
      Plan plan =
          new LakeTables(sources.lake(), sources.clock(), context)
              .read(path, format, ScanOptions.DEFAULT);
      rows =
          plan.outputs().isEmpty()
              ? noRows()
              : withoutEmptyRows(
                  new Relation(
                      plan,
                      plan.outputs().stream()
                          .map(it -> new Field(it.name().strip(), FileValues.of(it)))
                          .toList()));
    }
    return timed(typed(rows));
  }

  // A log that was just rotated has no header yet.
  private Relation noRows() {
    List<KqlColumn> columns =
        Stream.concat(
                types.keySet().stream().map(Entry::name),
                Stream.of(entry.get("time").map(Entry::nonBlankText).orElse(Logs.TIME_COLUMN)))
            .distinct()
            .map(name -> new KqlColumn(name, KqlType.STRING))
            .toList();
    return JsonRows.relation(columns, Stream::empty);
  }

  // A spreadsheet saves an empty row as its separators, and that is no event.
  private static Relation withoutEmptyRows(Relation rows) {
    List<Value> values = rows.fields().stream().map(Field::value).toList();
    if (values.isEmpty() || values.stream().anyMatch(it -> it.type() != KqlType.STRING)) {
      return rows;
    }
    Value empty = Value.constant("", KqlType.STRING);
    return rows.where(
        new Expr.Or(values.stream().map(it -> Comparisons.compare("!=", it, empty)).toList()));
  }

  private Relation typed(Relation rows) {
    List<Field> fields = new ArrayList<>(rows.fields());
    types.forEach(
        (column, type) -> {
          Field field = named(rows, column.name(), column);
          fields.set(fields.indexOf(field), new Field(field.name(), declared(field, type)));
        });
    return rows.withFields(fields);
  }

  private Relation timed(Relation rows) {
    Optional<Field> time =
        entry
            .get("time")
            .map(it -> named(rows, it.nonBlankText(), it))
            .or(() -> rows.find(Logs.TIME_COLUMN));
    if (time.isEmpty()) {
      return rows;
    }
    Value stamp = time.get().value();
    if (stamp.type().isNumber()) {
      throw entry
          .fault("The time of " + name() + " is a number, whose unit is not known.")
          .withRemedy("Leave 'time' out, and use a function such as unixtime_seconds_todatetime.");
    }
    List<Field> fields = new ArrayList<>(rows.fields());
    fields.removeIf(field -> field.name().equals(Logs.TIME_COLUMN));
    fields.add(0, new Field(Logs.TIME_COLUMN, declared(time.get(), KqlType.DATETIME)));
    return rows.withFields(fields);
  }

  private Value declared(Field field, KqlType type) {
    return FileValues.as(
        field.value(), type, "The column '" + field.name() + "' of " + name(), culture.orElse(""));
  }

  private static Field named(Relation rows, String name, Entry place) {
    return placed(
        place,
        () ->
            rows.fields().stream()
                .filter(it -> it.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseGet(() -> rows.require(name)));
  }

  private static <T> T placed(Entry place, Supplier<T> work) {
    try {
      return work.get();
    } catch (TarnException e) {
      throw place.fault(e.problem()).withRemedy(e.remedy());
    }
  }
}
