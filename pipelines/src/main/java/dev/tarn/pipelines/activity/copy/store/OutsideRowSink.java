package dev.tarn.pipelines.activity.copy.store;

import dev.tarn.connectors.jdbc.JdbcSession;
import dev.tarn.connectors.jdbc.RemoteArgument;
import dev.tarn.connectors.jdbc.RemoteColumn;
import dev.tarn.connectors.jdbc.RemoteName;
import dev.tarn.connectors.jdbc.RemoteResults;
import dev.tarn.connectors.jdbc.RemoteTable;
import dev.tarn.connectors.jdbc.TableValue;
import dev.tarn.connectors.jdbc.ValueKind;
import dev.tarn.core.error.TarnException;
import dev.tarn.dataflows.store.Share;
import dev.tarn.pipelines.activity.ActivityRun;
import dev.tarn.pipelines.activity.copy.CopyReport;
import dev.tarn.pipelines.activity.copy.convert.SinkKind;
import dev.tarn.pipelines.activity.copy.mapping.Destination;
import dev.tarn.pipelines.connector.OutsideTable;
import dev.tarn.pipelines.connector.RemoteTypes;
import dev.tarn.pipelines.settings.Settings;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Rows;
import dev.tarn.sql.catalog.TableColumn;
import dev.tarn.sql.parser.SqlNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Rows into an outside database. The pre-copy script and all the rows are one transaction. */
final class OutsideRowSink implements RowSink {
  private final OutsideTable dataset;
  private final RemoteTypes types;
  private final Optional<String> preCopyScript;
  private final TableOptions options;
  private final Optional<ProcedureTarget> procedure;

  OutsideRowSink(OutsideTable dataset, Settings settings) {
    this.dataset = dataset;
    this.types = dataset.database().types();
    this.preCopyScript = settings.text("preCopyScript").filter(it -> !it.isBlank());
    this.options = TableOptions.read(settings);
    this.procedure = ProcedureTarget.read(settings);

    if (procedure.isPresent() && !types.isSqlServer()) {
      throw TarnException.unsupported(
              "A sink's stored procedure takes a table-valued parameter, which only SQL Server has.")
          .at(settings.position("sqlWriterStoredProcedureName"));
    }
  }

  @Override
  public SinkKind kind() {
    return SinkKind.TABLE;
  }

  @Override
  public void load(
      SourceData data, ActivityRun run, CopyReport report, Consumer<List<Share>> copy) {
    try (JdbcSession session = dataset.database().connect(run.cancellation())) {
      session.atomically(
          () -> {
            preCopyScript.ifPresent(session::run);
            copy.accept(
                List.of(
                    procedure
                        .map(it -> toProcedure(it, data, session))
                        .orElseGet(() -> toTable(data, session))));
          });
    }
  }

  private Share toTable(SourceData data, JdbcSession session) {
    RemoteName name = dataset.table();
    OutsideSinkTable target = new OutsideSinkTable(session.table(name), types);
    Optional<List<TableColumn>> columns = target.columns();
    if (columns.isEmpty() && !options.creates()) {
      throw TarnException.failed(
              "The database of the linked service '%s' has no table %s."
                  .formatted(dataset.database().service().name(), name))
          .withRemedy("Check its spelling and letter case, or set tableOption to autoCreate.")
          .withCode("SqlOperationFailed");
    }
    return new Share(
        data,
        new Destination(SinkKind.TABLE, "table " + name, columns.orElse(List.of())),
        (plan, mapped, context) -> {
          if (mapped.isEmpty()) {
            return 0;
          }
          if (columns.isEmpty()) {
            target.create(mapped);
          }
          return options.upserts()
              ? target.change(
                  RemoteTable.Change.UPSERT,
                  plan,
                  mapped,
                  options.keysOr(target.table()::primaryKey, name),
                  context)
              : target.change(RemoteTable.Change.INSERT, plan, mapped, List.of(), context);
        });
  }

  private Share toProcedure(ProcedureTarget target, SourceData data, JdbcSession session) {
    RemoteName type = RemoteName.parse(SqlNames.quoted(target.tableType()));
    List<RemoteColumn> remote = session.tableType(type);
    List<TableColumn> columns = types.ofTable(remote);
    RemoteColumn parameter =
        RemoteColumn.of(target.parameter().replaceFirst("^@", ""), ValueKind.TEXT, "", 0, 0);
    return new Share(
        data,
        new Destination(SinkKind.TABLE, "table type " + type, columns),
        (plan, mapped, context) -> {
          long count = 0;
          Plan ordered = ProcedureTarget.inOrderOf(columns, plan, mapped);
          try (Rows rows =
              OutsideSinkTable.sent(
                  context.rows(ordered),
                  columns.stream().map(TableColumn::type).toList(),
                  remote)) {
            for (List<List<@Nullable Object>> batch = target.take(rows);
                !batch.isEmpty();
                batch = target.take(rows)) {
              List<RemoteArgument> all = new ArrayList<>(RemoteTypes.arguments(target.arguments()));
              all.add(0, new RemoteArgument(parameter, new TableValue(type, remote, batch), false));
              session.call(RemoteName.parse(target.procedure()), all, RemoteResults.IGNORED);
              count += batch.size();
            }
          }
          return count;
        });
  }
}
