package dev.tarn.sql.external;

import dev.tarn.core.config.Database.Kind;
import dev.tarn.lake.LakePath;
import dev.tarn.lake.format.text.TextEncoding;
import dev.tarn.sql.bind.BindContext;
import dev.tarn.sql.bind.ObjectResolver;
import dev.tarn.sql.bind.QueryErrors;
import dev.tarn.sql.bind.Relation;
import dev.tarn.sql.catalog.Catalog;
import dev.tarn.sql.catalog.ExternalResource;
import dev.tarn.sql.catalog.Names;
import dev.tarn.sql.external.read.FileAccess;
import dev.tarn.sql.external.read.FileField;
import dev.tarn.sql.external.read.FileLocation;
import dev.tarn.sql.external.read.FileReading;
import dev.tarn.sql.external.read.StoredFormat;
import dev.tarn.sql.external.read.TextOptions;
import dev.tarn.sql.external.read.WholeFile;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.ObjectName;
import dev.tarn.sql.syntax.TableSource;
import dev.tarn.sql.type.SqlType;
import dev.tarn.sql.type.TypeNames;
import dev.tarn.sql.type.collation.Collation;
import dev.tarn.sql.type.convert.Conversions;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Binds {@code OPENROWSET(BULK …)}. */
public final class OpenRowsets {
  private static final List<String> TEXT_OPTIONS =
      List.of(
          "FIELDTERMINATOR",
          "ROWTERMINATOR",
          "ESCAPECHAR",
          "ESCAPE_CHAR",
          "FIRSTROW",
          "FIELDQUOTE",
          "DATA_COMPRESSION",
          "PARSER_VERSION",
          "HEADER_ROW",
          "DATAFILETYPE",
          "CODEPAGE");
  private static final Set<String> KNOWN =
      Stream.concat(
              TEXT_OPTIONS.stream(),
              Stream.of(
                  "FORMAT",
                  "DATA_SOURCE",
                  "ROWSET_OPTIONS",
                  "MAXERRORS",
                  "ERRORFILE_DATA_SOURCE",
                  "ERRORFILE_LOCATION"))
          .collect(Collectors.toUnmodifiableSet());
  private static final Set<String> REFUSED =
      Set.of(
          "FORMATFILE",
          "FORMATFILE_DATA_SOURCE",
          "LASTROW",
          "ERRORFILE",
          "ROWS_PER_BATCH",
          "ORDER");

  private final TableSource.OpenRowset source;
  private final BindContext context;
  private final Catalog catalog;
  private final Optional<WholeFile> whole;
  private final GivenOptions options;

  private OpenRowsets(TableSource.OpenRowset source, BindContext context) {
    this.source = source;
    this.context = context;
    this.catalog = context.catalog(context.database());
    this.whole =
        Stream.of(WholeFile.values())
            .filter(flag -> source.options().stream().anyMatch(it -> it.name().equals(flag.name())))
            .findFirst();
    String flag = whole.map(WholeFile::name).orElse("");
    this.options =
        GivenOptions.of(
            source.options().stream().filter(it -> !it.name().equals(flag)).toList(),
            KNOWN,
            REFUSED);
  }

  /** Its hidden columns are those that {@link #originColumn} names. */
  public static Relation bind(TableSource.OpenRowset source, BindContext context) {
    if (context.catalog(context.database()).properties().kind() == Kind.DEDICATED) {
      throw ExternalErrors.openRowsetInDedicatedPool();
    }
    if (source.alias() == null) {
      throw ExternalErrors.needsAlias();
    }
    if (source.paths().isEmpty()) {
      return LinkedDocuments.bind(source, context);
    }
    OpenRowsets rowset = new OpenRowsets(source, context);
    return rowset.whole.map(rowset::wholeFile).orElseGet(rowset::rows);
  }

  /** The hidden column that {@code alias.filename()} or {@code alias.filepath(n)} stands for. */
  public static Optional<Expression.Column> originColumn(Expression.Call call) {
    ObjectName name = call.name();
    String function = Names.key(name.name());
    if (name.schema() == null
        || name.database() != null
        || !Set.of("filename", "filepath").contains(function)) {
      return Optional.empty();
    }
    String argument =
        call.arguments().stream()
            .map(each -> each instanceof Expression.Literal literal ? literal.text() : "?")
            .collect(Collectors.joining(", "));
    return Optional.of(
        new Expression.Column(
            call.line(), List.of(name.schema(), function + "(" + argument + ")")));
  }

  private Relation wholeFile(WholeFile flag) {
    Set<String> allowed = Set.of("DATA_SOURCE", "CODEPAGE");
    options.refuse(
        "with " + flag, KNOWN.stream().filter(name -> !allowed.contains(name)).sorted().toList());
    if (source.paths().size() > 1 || !source.schema().isEmpty()) {
      throw ExternalErrors.notFor(flag.name(), "with several paths or a WITH clause");
    }
    return flag.rows(
        location("DATA_SOURCE", source.paths().get(0)), codePage(), files("DATA_SOURCE").lake());
  }

  private TextEncoding codePage() {
    return TextOptions.codePage(options.find("CODEPAGE").orElse("65001"));
  }

  private Relation rows() {
    options.required("FORMAT");
    options.checkReadOptions("ROWSET_OPTIONS");
    StoredFormat format = format();
    if (format instanceof StoredFormat.Delta && source.paths().size() > 1) {
      throw ExternalErrors.invalidValue("BULK", "the folder of one Delta table");
    }
    List<FileLocation> locations =
        source.paths().stream().map(path -> location("DATA_SOURCE", path)).toList();
    FileAccess access = files("DATA_SOURCE");
    String errorSource =
        options.has("ERRORFILE_DATA_SOURCE") ? "ERRORFILE_DATA_SOURCE" : "DATA_SOURCE";
    FileReading reading = new FileReading(access, locations, format);
    List<FileField> fields =
        source.schema().isEmpty()
            ? inferred(reading)
            : source.schema().stream().map(column -> declared(column, format)).toList();
    Conversions conversions = isFastParser() ? Conversions.DEFAULT : context.conversions();
    RejectedRows.Limit limit = new RejectedRows.Limit(options.count("MAXERRORS", 0), 0);
    Optional<LakePath> errors =
        options
            .find("ERRORFILE_LOCATION")
            .map(path -> location(errorSource, path).path(files(errorSource).lake()));
    return isFastParser() || (limit.most() == 0 && errors.isEmpty())
        ? reading.rows(fields, conversions)
        : reading.rows(fields, conversions, () -> new RejectedRows(access, limit, errors));
  }

  private FileAccess files(String sourceOption) {
    return context.files().through(dataSource(sourceOption));
  }

  private Optional<ExternalResource> dataSource(String option) {
    return options
        .find(option)
        .map(
            name ->
                ExternalResources.require(
                    catalog, ExternalResource.Kind.EXTERNAL_DATA_SOURCE, name));
  }

  private FileLocation location(String sourceOption, String path) {
    return dataSource(sourceOption)
        .map(found -> FileLocation.under(found.option("LOCATION").orElseThrow(), path, false))
        .orElseGet(() -> new FileLocation(path, false));
  }

  private boolean isFastParser() {
    return options.choice("PARSER_VERSION", "1.0", "2.0").equals("2.0");
  }

  private StoredFormat format() {
    String name = options.choice("FORMAT", "CSV", "PARQUET", "DELTA");
    if (name.equals("CSV")) {
      return text();
    }
    options.refuse("for the format " + name, TEXT_OPTIONS);
    return name.equals("DELTA") ? new StoredFormat.Delta() : StoredFormat.PARQUET;
  }

  private StoredFormat text() {
    Set<StoredFormat.Trait> traits = EnumSet.noneOf(StoredFormat.Trait.class);
    if (isFastParser()) {
      options.refuse("with CSV parser version 2.0", List.of("DATA_COMPRESSION"));
      traits.addAll(ExternalFormats.OF_FAST_PARSER);
    } else if (options.isTrue("HEADER_ROW")) {
      throw ExternalErrors.notFor("HEADER_ROW", "with CSV parser version 1.0")
          .withRemedy("Set PARSER_VERSION = '2.0', or skip the header with FIRSTROW = 2.");
    }
    if (options.isTrue("HEADER_ROW")) {
      traits.add(StoredFormat.Trait.HEADER);
    }
    if (!options.choice("DATA_COMPRESSION", "", "GZIP", ExternalFormats.GZIP).isEmpty()) {
      traits.add(StoredFormat.Trait.GZIP);
    }
    if (source.schema().stream().anyMatch(column -> column.ordinal() != null)) {
      traits.add(StoredFormat.Trait.MORE_COLUMNS);
    }
    String escape =
        TextOptions.mark(
            options.find("ESCAPECHAR").or(() -> options.find("ESCAPE_CHAR")).orElse(""));
    if (escape.length() > 1) {
      throw ExternalErrors.invalidValue("ESCAPECHAR", "one character");
    }
    return new StoredFormat.Text(
        StoredFormat.Text.dialect(
            options.terminator("FIELDTERMINATOR").orElse(","),
            options.terminator("ROWTERMINATOR").orElse(null),
            TextOptions.mark(options.find("FIELDQUOTE").orElse("\""))),
        escape,
        options.choice("DATAFILETYPE", "char", "widechar").equals("widechar")
            ? TextEncoding.named("UTF-16")
            : codePage(),
        options.count("FIRSTROW", 1),
        "",
        traits);
  }

  private List<FileField> inferred(FileReading reading) {
    if (reading.format() instanceof StoredFormat.Text && !isFastParser()) {
      throw ExternalErrors.needsColumns();
    }
    Collation collation = context.collation();
    return context.watch(source, () -> reading.infer(collation));
  }

  private FileField declared(TableSource.SchemaColumn column, StoredFormat format) {
    ObjectResolver names = new ObjectResolver(context);
    SqlType type = names.type(column.type(), TypeNames.DECLARED_LENGTH);
    if (column.asJson() || Objects.equals(column.ordinal(), 0)) {
      throw QueryErrors.misplaced(column.asJson() ? "AS JSON" : "0");
    }
    FileField field =
        new FileField(
            column.name(),
            column.collation() == null
                ? type
                : type.withCollation(names.collation(column.collation())),
            true,
            format instanceof StoredFormat.Text
                ? Objects.requireNonNullElse(column.ordinal(), 0)
                : 0,
            column.path(),
            null);
    if (isFastParser() && type.isMax()) {
      throw ExternalErrors.largeValueInFastParser(field);
    }
    return field;
  }
}
