package dev.tarn.pipelines.activity.copy.store;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.connectors.jdbc.JdbcReader;
import dev.tarn.connectors.jdbc.Partitioning;
import dev.tarn.connectors.jdbc.RemoteName;
import dev.tarn.connectors.jdbc.Spool;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.lake.Scratch;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.activity.Timeouts;
import dev.tarn.pipelines.activity.copy.mapping.JsonSelection;
import dev.tarn.pipelines.connector.OutsideTable;
import dev.tarn.pipelines.connector.RemoteTypes;
import dev.tarn.pipelines.connector.SpooledRows;
import dev.tarn.pipelines.settings.Settings;
import java.sql.Connection;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Rows from a table, a query or a stored procedure of an outside database, which is read once. */
public final class OutsideRowSource implements RowSource {
  private static final int USUAL_CONNECTIONS = 4;
  private static final int MOST_CONNECTIONS = 50;
  private static final int SQL_SERVER_SNAPSHOT = 0x1000;

  private enum Isolation {
    NONE(Connection.TRANSACTION_NONE),
    READ_UNCOMMITTED(Connection.TRANSACTION_READ_UNCOMMITTED),
    READ_COMMITTED(Connection.TRANSACTION_READ_COMMITTED),
    REPEATABLE_READ(Connection.TRANSACTION_REPEATABLE_READ),
    SERIALIZABLE(Connection.TRANSACTION_SERIALIZABLE),
    SNAPSHOT(SQL_SERVER_SNAPSHOT);

    private final int level;

    Isolation(int level) {
      this.level = level;
    }
  }

  private final OutsideTable dataset;
  private final SourceQuery wanted;
  private final Partitioning partitioning;
  private final OptionalInt isolation;
  private final Services services;

  /** {@code parallelCopies} is 0 if the activity does not say. */
  public OutsideRowSource(
      OutsideTable dataset,
      Settings settings,
      long parallelCopies,
      Services services,
      Consumer<String> warnings) {
    this.dataset = dataset;
    this.wanted =
        SourceQuery.read(
            settings, name -> settings.text(name).filter(it -> !it.isBlank()), warnings);
    this.partitioning = partitioning(settings, parallelCopies);
    Isolation chosen = settings.choice("isolationLevel", Isolation.class).orElse(Isolation.NONE);
    boolean lacksSnapshot =
        chosen == Isolation.SNAPSHOT && !dataset.database().types().isSqlServer();
    this.isolation =
        chosen == Isolation.NONE
            ? OptionalInt.empty()
            : OptionalInt.of((lacksSnapshot ? Isolation.REPEATABLE_READ : chosen).level);
    this.services = services;
  }

  private static Partitioning partitioning(Settings source, long parallelCopies) {
    Settings settings = source.objectOrEmpty("partitionSettings");
    long most = source.integer("maxConcurrentConnections", 0);
    long connections =
        Math.min(
            parallelCopies > 0 ? parallelCopies : USUAL_CONNECTIONS,
            most > 0 ? Math.min(most, MOST_CONNECTIONS) : MOST_CONNECTIONS);
    return new Partitioning(
        source
            .choice("partitionOption", Partitioning.Option.class)
            .orElse(Partitioning.Option.NONE),
        settings.text("partitionColumnName").filter(it -> !it.isBlank()),
        settings.text("partitionLowerBound").filter(it -> !it.isBlank()),
        settings.text("partitionUpperBound").filter(it -> !it.isBlank()),
        settings.json("partitionNames").stream()
            .flatMap(it -> it.isArray() ? it.valueStream() : Stream.of(it))
            .map(JsonNode::asText)
            .toList(),
        (int) connections);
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
    return read(Long.MAX_VALUE, RemoteTypes.USUAL_SCALE, cancellation, work);
  }

  @Override
  public <T> T readFirst(long rows, Cancellation cancellation, Function<SourceData, T> work) {
    return read(rows, 0, cancellation, work);
  }

  private <T> T read(
      long limit, int usualScale, Cancellation cancellation, Function<SourceData, T> work) {
    try (Scratch scratch = services.lake().scratch()) {
      Spool spool = new Spool(scratch, limit);
      String name =
          Timeouts.within(
              wanted.timeout(), services.clock(), cancellation, limited -> fill(spool, limited));
      if (spool.resultSets() == 0) {
        throw SourceQuery.noResultFrom(name);
      }
      return work.apply(
          new SqlData(
              name,
              SpooledRows.of(spool, dataset.database().types(), usualScale),
              wanted.added(),
              spool.resultSets() > 1));
    }
  }

  /** Gives what messages call the source. */
  private String fill(Spool spool, Cancellation cancellation) {
    JdbcReader reader =
        new JdbcReader(
            dataset.database().reach(cancellation), partitioning, isolation, spool, cancellation);
    if (wanted.query().isPresent()) {
      reader.query(wanted.query().get());
      return "the query";
    }
    if (wanted.procedure().isPresent()) {
      reader.procedure(
          RemoteName.parse(wanted.procedure().get()), RemoteTypes.arguments(wanted.arguments()));
      return "procedure " + wanted.procedure().get();
    }
    reader.table(dataset.table());
    return "table " + dataset.table();
  }
}
