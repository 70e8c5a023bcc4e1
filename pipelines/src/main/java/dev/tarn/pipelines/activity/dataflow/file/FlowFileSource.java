package dev.tarn.pipelines.activity.dataflow.file;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import dev.tarn.dataflows.store.Place;
import dev.tarn.dataflows.store.Source;
import dev.tarn.dataflows.store.SourceRows;
import dev.tarn.dataflows.store.Workbench;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakeEntry;
import dev.tarn.lake.LakePath;
import dev.tarn.lake.format.FileFormat;
import dev.tarn.lake.format.Scan;
import dev.tarn.lake.format.ScanOptions;
import dev.tarn.lake.format.delimited.DelimitedFormat;
import dev.tarn.lake.format.excel.ExcelFormat;
import dev.tarn.lake.format.json.JsonFormat;
import dev.tarn.lake.format.json.NestedTypes;
import dev.tarn.pipelines.activity.copy.store.AddedColumns;
import dev.tarn.pipelines.activity.copy.store.AdditionalColumn;
import dev.tarn.pipelines.activity.dataflow.StepConnection;
import dev.tarn.pipelines.files.FileSource;
import dev.tarn.pipelines.files.SourceFile;
import dev.tarn.pipelines.files.SourceFiles;
import dev.tarn.pipelines.files.format.FileFormats;
import dev.tarn.pipelines.settings.Settings;
import dev.tarn.plan.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A flow's rows from files, or from the local file that stands in for its dataset. */
public final class FlowFileSource implements Source {
  private final Lake lake;
  private final FileSource files;
  private final FileFormat format;
  private final FileChoice choice;
  private final Optional<String> fileColumn;
  private final Position position;
  private final boolean purges;
  private final List<String> move;
  private List<LakeEntry> read = List.of();

  public FlowFileSource(StepConnection connection) {
    Settings options = connection.options();
    Settings use = formatSettings(connection);
    this.lake = connection.services().lake();
    this.files = FileSource.read(connection.dataset(), use, lake);
    this.format = asSparkReads(FileFormats.reading(connection.dataset(), use), options);
    this.choice = new FileChoice(connection, files);
    this.fileColumn = options.text("rowUrlColumn").filter(name -> !name.isEmpty());
    this.position = options.position();
    this.purges = options.flag("purgeFiles", false);
    this.move = connection.texts("moveFiles");
    if (options.json("moveFiles").filter(folders -> folders.size() != 2).isPresent()) {
      throw TarnException.invalid("moveFiles takes two folders, from and to.")
          .at(options.position("moveFiles"));
    }
    // The readers tell these forms apart by themselves.
    options.accept("multiLineRow", "documentForm", "singleDocument", "mergeSchema", "maxColumns");
    options.accept("unquotedColumnNames", "hasComments", "singleQuoted");
  }

  private static FileFormat asSparkReads(FileFormat declared, Settings options) {
    if (options.flag("backslashEscape", false) && declared instanceof JsonFormat json) {
      return json.escapingAnyCharacter();
    }
    return declared instanceof DelimitedFormat text ? text.lenient() : declared;
  }

  public static Settings formatSettings(StepConnection connection) {
    ObjectNode source = Json.object();
    ObjectNode format = source.putObject("formatSettings");
    connection.pass("skipLines", format, "skipLineCount");
    List.of("validationMode", "namespaces", "namespacePrefixes")
        .forEach(name -> connection.pass(name, format, name));
    return connection.settings(source);
  }

  @Override
  public Place place() {
    return new Place(choice.top().toString());
  }

  @Override
  public SourceRows open(Workbench bench) {
    read = choice.choose();
    SourceFiles found =
        files.openChosen(
            read, choice.container(), choice.partitionRoot(read), bench.cancellation());
    bench.whenClosed(found::close);
    List<SourceFile> filled =
        found.files().stream().filter(file -> file.stored().size() > 0).toList();
    if (filled.isEmpty()) {
      return SourceRows.none();
    }
    List<AdditionalColumn> added = addedColumns(filled);
    ScanOptions options = ScanOptions.DEFAULT.telling(bench::warn);
    boolean differ = new AddedColumns(added, false, false, bench::warn).differAmong(filled);
    Scan stored = scan(filled, differ ? options.withFileNumber() : options, bench);
    if (stored.columns().isEmpty()) {
      return SourceRows.none();
    }
    added.removeIf(
        column ->
            stored.columns().stream().anyMatch(own -> own.name().equalsIgnoreCase(column.name())));
    CountedScan counted = new CountedScan(stored, bench);
    Scan scan =
        new AddedColumns(added, false, false, bench::warn)
            .addTo(counted.scan(), filled, "The source");
    int width = stored.columns().size();
    return new SourceRows(
        scan.plan(),
        scan.columns().subList(0, width),
        scan.columns().subList(width, scan.columns().size()),
        naming(),
        nestedTypes(stored, filled, bench),
        counted::count);
  }

  private Scan scan(List<SourceFile> filled, ScanOptions options, Workbench bench) {
    try {
      return format.scan(List.copyOf(filled), options, bench.formats());
    } catch (TarnException e) {
      // A flow has its own name for Copy's setting.
      throw e.withRemedy(e.remedy().replace("skipLineCount", "skipLines"));
    }
  }

  private List<AdditionalColumn> addedColumns(List<SourceFile> filled) {
    List<AdditionalColumn> added = new ArrayList<>();
    filled.stream()
        .flatMap(file -> file.partitions().keySet().stream())
        .distinct()
        .forEach(
            name ->
                added.add(
                    ofFile(
                        FolderNames.unescaped(name),
                        file -> FolderNames.value(file.partitions().get(name)))));
    fileColumn.ifPresent(name -> added.add(ofFile(name, file -> "/" + file.relativePath())));
    return added;
  }

  private AdditionalColumn ofFile(String name, Function<SourceFile, @Nullable String> value) {
    return new AdditionalColumn(name, new AdditionalColumn.OfFile(value), position);
  }

  private SourceRows.Naming naming() {
    if (format instanceof DelimitedFormat text) {
      return text.options().header() ? SourceRows.Naming.NAMES : SourceRows.Naming.NOTHING;
    }
    if (format instanceof ExcelFormat sheet) {
      return sheet.header() ? SourceRows.Naming.NAMES : SourceRows.Naming.NOTHING;
    }
    return SourceRows.Naming.NAMES_AND_TYPES;
  }

  private Map<String, Type> nestedTypes(Scan scan, List<SourceFile> filled, Workbench bench) {
    boolean mayNest = scan.columns().stream().anyMatch(column -> column.type() == Type.Scalar.TEXT);
    return format instanceof JsonFormat json && mayNest
        ? NestedTypes.of(json, filled, bench.cancellation())
        : Map.of();
  }

  @Override
  public void complete() {
    if (files.location().isEmpty()) {
      return;
    }
    // What a sink has put in a file's place was never read.
    Predicate<LakeEntry> unchanged =
        file -> lake.stat(file.path()).filter(file::equals).isPresent();
    if (move.size() == 2) {
      LakePath from = choice.container().resolve(move.get(0));
      LakePath to = choice.container().resolve(move.get(1));
      Map<LakeEntry, LakePath> moves = new LinkedHashMap<>();
      for (LakeEntry file : read.stream().filter(unchanged).toList()) {
        // A file that is named outright goes into the target by its name.
        boolean isBelow = file.path().parent().startsWith(from);
        moves.put(file, to.resolve(isBelow ? file.path().relativeTo(from) : file.path().name()));
      }
      FileCommands.move(moves, lake);
    } else if (purges) {
      lake.deleteEachIf(read, unchanged);
    }
  }
}
