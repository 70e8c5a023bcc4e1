package dev.tarn.pipelines.activity.copy.store;

import dev.tarn.connectors.jdbc.Partitioning;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.activity.Timeouts;
import dev.tarn.pipelines.activity.copy.mapping.JsonSelection;
import dev.tarn.pipelines.activity.sql.SqlDataset;
import dev.tarn.pipelines.activity.sql.SqlText;
import dev.tarn.pipelines.settings.Settings;
import dev.tarn.plan.engine.Execution;
import dev.tarn.sql.SqlSession;
import dev.tarn.sql.bind.Relation;
import dev.tarn.sql.parser.SqlNames;
import dev.tarn.sql.syntax.ObjectName;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** Rows from a table, a query or a stored procedure of a local database. */
public final class SqlRowSource implements RowSource {
  private final SqlDataset dataset;
  private final SourceQuery wanted;
  private final Services services;

  public SqlRowSource(
      SqlDataset dataset, Settings settings, Services services, Consumer<String> warnings) {
    this.dataset = dataset;
    // Partitions only divide the reading, so one that holds every row reads the same.
    this.wanted =
        SourceQuery.read(
            settings, name -> SqlText.read(settings, name, Partitioning::whole), warnings);
    this.services = services;
    // A read sees one committed state, which is as much as any isolation level promises.
    settings.accept(
        "isolationLevel", "partitionOption", "partitionSettings", "maxConcurrentConnections");
  }

  @Override
  public boolean isJson() {
    return false;
  }

  @Override
  public boolean addsColumns() {
    return !wanted.added().columns().isEmpty();
  }

  @Override
  public <T> T read(
      JsonSelection selection, Cancellation cancellation, Function<SourceData, T> work) {
    Optional<String> query = wanted.query();
    Optional<String> procedure = wanted.procedure();
    try (SqlSession session = dataset.database().connect(services, cancellation)) {
      if (query.isEmpty() && procedure.isPresent()) {
        ObjectName name = SqlNames.parse(procedure.get());
        return spooled(
            (spool, limited) -> session.call(name, wanted.arguments(), spool, limited),
            "procedure " + name,
            cancellation,
            work);
      }
      String text = query.orElseGet(dataset::selectAll);
      String name = query.isPresent() ? "the query" : "table " + dataset.table();
      return session
          .withQuery(
              text,
              (rows, engine) -> work.apply(new SqlData(name, rows, wanted.added(), false)),
              cancellation)
          .orElseGet(
              () ->
                  spooled(
                      (spool, limited) -> session.run(text, spool, limited),
                      name,
                      cancellation,
                      work));
    }
  }

  // What is more than a query may change things, so it runs once however often its rows are read.
  private <T> T spooled(
      BiConsumer<ResultSpool, Cancellation> batch,
      String name,
      Cancellation cancellation,
      Function<SourceData, T> work) {
    try (ResultSpool spool = new ResultSpool(services.engine(), new Execution(cancellation))) {
      Optional<Relation> rows =
          Timeouts.within(
              wanted.timeout(),
              services.clock(),
              cancellation,
              limited -> {
                batch.accept(spool, limited);
                spool.throwIfAny();
                return spool.firstResult();
              });
      if (rows.isEmpty()) {
        throw SourceQuery.noResultFrom(name);
      }
      return work.apply(new SqlData(name, rows.get(), wanted.added(), spool.hasFurtherResults()));
    }
  }
}
