package dev.tarn.pipelines.scaffold;

import dev.tarn.core.config.Binding;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.dataflows.run.FlowCheck;
import dev.tarn.lake.format.ScanOptions;
import dev.tarn.pipelines.activity.ActivityEnvironment;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.activity.copy.mapping.JsonSelection;
import dev.tarn.pipelines.activity.copy.store.Endpoint;
import dev.tarn.pipelines.activity.copy.store.StorageTable;
import dev.tarn.pipelines.activity.dataflow.DataFlow;
import dev.tarn.pipelines.activity.dataflow.FlowDefinition;
import dev.tarn.pipelines.activity.dataflow.StepConnection;
import dev.tarn.pipelines.activity.dataflow.StepSurvey;
import dev.tarn.pipelines.activity.dataflow.file.FlowFileSource;
import dev.tarn.pipelines.activity.dataflow.table.TableSource;
import dev.tarn.pipelines.activity.sql.SqlDatabase;
import dev.tarn.pipelines.activity.sql.SqlDataset;
import dev.tarn.pipelines.binding.Dataset;
import dev.tarn.pipelines.binding.LinkedService;
import dev.tarn.pipelines.connector.OutsideTable;
import dev.tarn.pipelines.files.FileLocation;
import dev.tarn.pipelines.files.FileSource;
import dev.tarn.pipelines.model.Activity;
import dev.tarn.pipelines.settings.Settings;
import dev.tarn.plan.Symbol;
import dev.tarn.sql.parser.SqlNames;
import dev.tarn.sql.syntax.ObjectName;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Provides what one activity is about to read or write. During a check, when paths and names are
 * not yet known, it gives only stand-ins for the datasets that Tarn cannot read.
 */
final class Needs {
  private final Round round;
  private final Activity activity;
  private final ActivityEnvironment environment;
  private final Services services;
  private final Settings settings;
  private final Schemas schemas;
  private final boolean isCheck;

  Needs(Round round, Activity activity, ActivityEnvironment environment) {
    this.round = round;
    this.activity = activity;
    this.environment = environment;
    this.services = environment.services();
    this.settings = Settings.of(activity.typeProperties(), environment.activity().scope());
    this.schemas = new Schemas(services.factory());
    this.isCheck = settings.scope().isCheck();
  }

  /** {@code output} is what later activities ask of this one. */
  void provide(Demand output, Bias bias) {
    switch (activity.type().toLowerCase(Locale.ROOT)) {
      case "copy" -> copy();
      case "lookup" -> lookUp(Columns.of(output.lookedUp().stream()), bias);
      case "getmetadata", "validation", "delete" -> presence(output);
      case "executedataflow" -> flow();
      case "sqlserverstoredprocedure", "sqlpoolstoredprocedure" -> procedure();
      case "script" -> script(output);
      default -> {}
    }
  }

  private void lookUp(Columns read, Bias bias) {
    int rows = bias == Bias.ABSENT && read.isUnknown() ? 0 : Columns.SAMPLE_ROWS;
    source(dataset(settings.requiredObject("dataset")), read, rows);
  }

  private void presence(Demand output) {
    Dataset dataset = dataset(settings.requiredObject("dataset"));
    if (isCheck) {
      return;
    }
    if (SqlDataset.is(dataset)) {
      SqlDataset table = new SqlDataset(dataset);
      sql(table.database()).table(table.table(), schemas.of(dataset), Columns.SAMPLE_ROWS);
    } else {
      boolean readsRows =
          output.names().stream().anyMatch(it -> it.matches("(?i)structure|columnCount"));
      files(dataset, settings, readsRows)
          .provide(schemas.of(dataset), Columns.SAMPLE_ROWS, List.of());
    }
  }

  private void copy() {
    Dataset from = dataset(reference("inputs"));
    Dataset to = dataset(reference("outputs"));
    Mappings mappings = new Mappings(settings.json("translator").orElseGet(Json::object));
    Columns target = columnsOf(to).and(mappings.sink());
    Columns declared = columnsOf(from);
    Columns read;
    if (mappings.isEmpty()) {
      read = isQueried() ? target : declared.or(target).refinedBy(target);
    } else {
      read = mappings.source(isQueried() ? Columns.NONE : declared, target);
    }
    List<String> added =
        settings.objectOrEmpty("source").objects("additionalColumns").stream()
            .map(column -> column.requiredText("name"))
            .toList();
    Columns stored = Columns.of(read.known().stream().filter(it -> !added.contains(it.name())));
    source(from, stored, Columns.SAMPLE_ROWS);
    round.stopIfOutdated();
    if (isCheck) {
      return;
    }
    makeLocal(to);
    if (SqlDataset.is(to)) {
      sink(new SqlDataset(to), mappings.isEmpty() ? target.and(copied(from, read)) : target);
    } else if (FileLocation.isFileDataset(to)) {
      FileLocation place = FileLocation.read(to, services.lake());
      round.writtenFiles().add(place.path().toString());
    }
  }

  /** Has a local database or account take what is written to an outside one. */
  private void makeLocal(Dataset sink) {
    if (!sink.hasLinkedService() || !(sink.linkedService().binding() instanceof Binding.None)) {
      return;
    }
    LinkedService service = sink.linkedService();
    boolean isDatabase = OutsideTable.is(sink);
    if (isDatabase || FileLocation.isFileDataset(sink)) {
      String store = isDatabase ? "database" : "account";
      round
          .draft()
          .linkedServices
          .put(service.name(), Json.object().put(store, Draft.portable(service.name())));
      round
          .draft()
          .gap(
              "linked service " + service.name(),
              "it is of type %s, so a local %s stands in for it.".formatted(service.type(), store));
      round.outdate();
      round.stopIfOutdated();
    }
  }

  /** Whether a local database stands in for one whose SQL is not T-SQL. */
  private boolean isForeign(Dataset dataset) {
    return SqlDataset.is(dataset)
        && dataset.hasLinkedService()
        && round.draft().linkedServices.containsKey(dataset.linkedService().name());
  }

  private boolean isQueried() {
    Settings source = settings.objectOrEmpty("source");
    return source.has("sqlReaderQuery") || source.has("sqlReaderStoredProcedureName");
  }

  /** The columns that the source really gives. A procedure is not called to find out. */
  private Columns copied(Dataset from, Columns declared) {
    Settings source = settings.objectOrEmpty("source");
    if (source.has("sqlReaderStoredProcedureName")) {
      return declared;
    }
    List<Symbol> columns =
        new Endpoint(from, source, from.file().isPresent())
            .source(environment)
            .read(
                JsonSelection.WHOLE_DOCUMENTS,
                round.cancellation(),
                data ->
                    data.scan(ScanOptions.DEFAULT, round.world().sandbox().formats()).columns());
    return Columns.of(columns.stream().map(it -> new Field(it.name(), Kind.UNKNOWN)))
        .refinedBy(declared);
  }

  private void sink(SqlDataset dataset, Columns columns) {
    Settings sink = settings.objectOrEmpty("sink");
    SqlProvider sql = sql(dataset.database());
    ObjectName table = dataset.table();
    Optional<String> script = text(sink, "preCopyScript");
    boolean makesItself =
        text(sink, "tableOption").filter("autoCreate"::equalsIgnoreCase).isPresent();
    if (makesItself && script.isEmpty()) {
      sql.schema(table);
    } else {
      sql.table(table, columns, 0);
    }
    script.ifPresent(text -> sql.batch(text, Columns.NONE, 0));
    round.writtenTables().add(sql.key(table));
  }

  private void source(Dataset dataset, Columns read, int rows) {
    Settings source = settings.objectOrEmpty("source");
    if (isCheck && StorageTable.is(dataset) && dataset.file().isEmpty()) {
      return;
    }
    if (dataset.file().isPresent() || !SqlDataset.is(dataset)) {
      fileOrStandIn(dataset, source, columnsOf(dataset).and(read), rows, List.of());
    } else if (isForeign(dataset) && (source.has("query") || source.has("oracleReaderQuery"))) {
      files(dataset, source, true)
          .standIn(columnsOf(dataset).and(read), rows, "its query is not in T-SQL");
    } else if (!isCheck) {
      SqlDataset table = new SqlDataset(dataset);
      SqlProvider sql = sql(table.database());
      Optional<String> query = text(source, "sqlReaderQuery");
      Optional<String> procedure = text(source, "sqlReaderStoredProcedureName");
      if (query.isPresent()) {
        sql.batch(query.get(), read, rows);
      } else if (procedure.isPresent()) {
        sql.procedure(SqlNames.parse(procedure.get()), parameters(source), read.fields());
      } else {
        sql.table(table.table(), columnsOf(dataset).and(read), rows);
      }
    }
  }

  private void fileOrStandIn(
      Dataset dataset, Settings owner, Columns columns, int rows, List<String> globs) {
    FileProvider files = files(dataset, owner, true);
    try {
      FileSource.read(dataset, owner, services.lake());
    } catch (TarnException e) {
      if (e.kind() != TarnException.Kind.UNSUPPORTED
          && e.kind() != TarnException.Kind.CONFIGURATION) {
        throw e;
      }
      files.standIn(columns, rows, "Tarn cannot reach its " + storeOf(dataset));
      return;
    }
    if (!isCheck) {
      files.provide(columns, rows, globs);
    }
  }

  private static String storeOf(Dataset dataset) {
    return FileLocation.isFileDataset(dataset) ? dataset.linkedService().type() : dataset.type();
  }

  private void flow() {
    Settings reference = settings.requiredObject("dataflow");
    FlowDefinition definition =
        FlowDefinition.named(
            reference.requiredText("referenceName"), reference.position(), services.factory());
    DataFlow flow = new DataFlow(definition, reference, services);
    StepSurvey survey = flow.survey();
    List<FlowCheck.Derivation> derivations = isCheck ? List.of() : flow.derivations();
    survey.sources().forEach(step -> flowSource(step, wantedOf(step, survey.sinks(), derivations)));
    if (!isCheck) {
      survey.sinks().forEach(step -> makeLocal(step.dataset()));
      survey.sinks().stream().filter(step -> SqlDataset.is(step.dataset())).forEach(this::flowSink);
    }
  }

  /** The source's columns that reach a sink's, each with the type that it has there. */
  private Columns wantedOf(
      StepConnection source, List<StepConnection> sinks, List<FlowCheck.Derivation> derivations) {
    List<Field> wanted = new ArrayList<>();
    for (StepConnection sink : sinks) {
      Columns columns = sinkColumns(sink);
      derivations.stream()
          .filter(
              it ->
                  it.source().equals(source.step().name()) && it.sink().equals(sink.step().name()))
          .forEach(
              it ->
                  columns
                      .find(it.sinkColumn())
                      .ifPresent(to -> wanted.add(new Field(it.sourceColumn(), to.kind()))));
    }
    return Columns.of(wanted.stream());
  }

  private Columns sinkColumns(StepConnection step) {
    return schemas.of(step.dataset()).and(Schemas.projected(step.step().declared()));
  }

  private void flowSource(StepConnection step, Columns wanted) {
    Dataset dataset = step.dataset();
    Columns columns =
        Schemas.projected(step.step().declared()).or(schemas.of(dataset)).refinedBy(wanted);
    int rows = Columns.SAMPLE_ROWS;
    if (dataset.file().isEmpty() && step.format().matches("delta|cdm")) {
      files(dataset, step.settings(Json.object()), true)
          .standIn(columns, rows, "no sample can be written in the format " + step.format());
    } else if (dataset.file().isPresent() || !SqlDataset.is(dataset)) {
      Settings owner = FlowFileSource.formatSettings(step);
      fileOrStandIn(dataset, owner, columns, rows, step.texts("wildcardPaths"));
    } else if (!isCheck) {
      SqlDataset table = TableSource.datasetOf(step);
      SqlProvider sql = sql(table.database());
      Optional<String> query =
          text(step.options(), "query").filter(it -> !step.format().equals("table"));
      if (query.isPresent()) {
        sql.batch(query.get(), columns, rows);
      } else {
        sql.table(table.table(), schemas.of(dataset).and(columns), rows);
      }
    }
  }

  private void flowSink(StepConnection step) {
    SqlDataset table = TableSource.datasetOf(step);
    SqlProvider sql = sql(table.database());
    Columns columns = sinkColumns(step);
    if (columns.isUnknown()) {
      sql.schema(table.table());
    } else {
      sql.table(table.table(), columns, 0);
    }
    round.writtenTables().add(sql.key(table.table()));
  }

  private void procedure() {
    if (!isCheck) {
      ObjectName name = SqlNames.parse(settings.requiredText("storedProcedureName"));
      sql(SqlDatabase.of(environment)).procedure(name, parameters(settings), List.of());
    }
  }

  private void script(Demand output) {
    if (isCheck) {
      return;
    }
    Demand row = output.member("resultSets").item().member("rows").item();
    Columns read = Columns.of(row.names().stream().map(name -> row.member(name).field(name)));
    for (Settings block : settings.objects("scripts")) {
      sql(SqlDatabase.of(environment)).batch(block.requiredText("text"), read, Columns.SAMPLE_ROWS);
    }
  }

  private static Columns parameters(Settings owner) {
    Settings all = owner.objectOrEmpty("storedProcedureParameters");
    return Columns.of(
        all.names().stream()
            .map(
                name ->
                    new Field(
                        SqlNames.parameter(name),
                        Kind.named(all.raw(name).flatMap(it -> it.text("type")).orElse("")))));
  }

  /** Those of its own schema, or else of another dataset for the same table. */
  private Columns columnsOf(Dataset dataset) {
    Columns own = schemas.of(dataset);
    return own.isUnknown() && !isCheck && SqlDataset.is(dataset)
        ? new SqlDataset(dataset).namedTable().map(schemas::ofTable).orElse(own)
        : own;
  }

  private Settings reference(String member) {
    return environment.activity().objects(member).stream()
        .findFirst()
        .orElseThrow(() -> TarnException.invalid("The Copy has no '" + member + "'."));
  }

  private Dataset dataset(Settings reference) {
    return services.datasets().resolve(reference);
  }

  private static Optional<String> text(Settings owner, String name) {
    return owner.text(name).filter(text -> !text.isBlank());
  }

  private SqlProvider sql(SqlDatabase database) {
    return new SqlProvider(round, services, database);
  }

  private FileProvider files(Dataset dataset, Settings owner, boolean readsRows) {
    return new FileProvider(round, services.lake(), dataset, owner, readsRows);
  }
}
