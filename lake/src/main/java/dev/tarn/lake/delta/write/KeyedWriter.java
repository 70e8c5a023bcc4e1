package dev.tarn.lake.delta.write;

import dev.tarn.lake.delta.DeltaScan;
import dev.tarn.lake.delta.log.Commit;
import dev.tarn.lake.delta.log.Commit.Reliance;
import dev.tarn.lake.delta.log.DataFile;
import dev.tarn.lake.delta.log.DeltaLog;
import dev.tarn.lake.delta.log.DeltaSchema;
import dev.tarn.lake.delta.log.TableMetadata;
import dev.tarn.lake.delta.log.TableVersion;
import dev.tarn.lake.format.FormatContext;
import dev.tarn.plan.Column;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Plan.Assignment;
import dev.tarn.plan.Relational;
import dev.tarn.plan.Subquery;
import dev.tarn.plan.Symbol;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Keeps a Delta table equal to a source. Each change is one commit, which also records how far the
 * source has been read. A plan's outputs become the table's columns, and it may be run twice.
 *
 * @param settings the table's properties
 */
public record KeyedWriter(DeltaLog log, FormatContext context, Map<String, String> settings) {
  /** Replaces the table's rows and columns. */
  public void replace(Plan rows, Commit.Progress progress) {
    Committer.commit(log, true, read -> replacement(read, rows).recording(progress));
  }

  /**
   * Removes the rows with any of the keys, and adds the new rows. A column that has another type
   * there is cast in every row.
   *
   * @param keys its outputs name the key columns
   * @param added gives the new rows, and may scan for that some that include all the removed ones
   */
  public void apply(
      Plan keys,
      List<Column> columns,
      Function<Supplier<Plan>, Plan> added,
      Commit.Progress progress) {
    Committer.commit(
        log,
        true,
        latest -> {
          TableVersion read = latest.orElseThrow(log::absent);
          TableMetadata metadata = layoutOf(Symbol.forColumns(columns), latest);
          boolean retyped =
              !metadata.schema().columns().containsAll(read.metadata().schema().columns());
          List<DataFile> touched =
              retyped ? read.files() : filesWhere(read, scan -> among(keys, scan.columns()));
          DeltaScan old = new DeltaScan(log, read.metadata(), touched);
          Plan rows = added.apply(() -> new DeltaScan(log, read.metadata(), touched).rows());
          Plan kept =
              old.plan()
                  .filter(new Expr.Not(among(keys, old.columns())))
                  .project(
                      rows.outputs().stream()
                          .map(column -> carried(column, old.columns()))
                          .toList());
          Plan all =
              new Plan.UnionAll(
                  List.of(kept, rows), Symbol.forColumns(metadata.schema().columns()));
          return change("MERGE", latest, metadata, all, touched).recording(progress);
        });
  }

  /**
   * Makes the table hold these rows, no two of which are equal. Files whose rows are all still
   * there stay. False if nothing differed.
   */
  public boolean mirror(Plan rows, Commit.Progress progress) {
    Commit commit =
        Committer.commit(
                log,
                true,
                latest -> {
                  if (latest.isEmpty()
                      || !layoutOf(rows.outputs(), latest).equals(latest.get().metadata())) {
                    return replacement(latest, rows).recording(progress);
                  }
                  TableVersion read = latest.get();
                  List<DataFile> touched =
                      filesWhere(read, scan -> new Expr.Not(among(rows, scan.columns())));
                  Set<DataFile> gone = Set.copyOf(touched);
                  DeltaScan kept =
                      new DeltaScan(
                          log,
                          read.metadata(),
                          read.files().stream().filter(file -> !gone.contains(file)).toList());
                  return change(
                          "MERGE",
                          latest,
                          read.metadata(),
                          rows.filter(new Expr.Not(among(kept.rows(), rows.outputs()))),
                          touched)
                      .recording(progress);
                })
            .change();
    return !commit.added().isEmpty() || !commit.removed().isEmpty();
  }

  /** Whether a table can have a column of this name. */
  public static boolean canName(String column) {
    return !column.isEmpty() && nameFor(column).equals(column);
  }

  /** A source's name for a column, with an underscore for each character that Delta refuses. */
  public static String nameFor(String column) {
    return column.replaceAll(SchemaFit.NOT_IN_NAMES, "_");
  }

  private Commit replacement(Optional<TableVersion> read, Plan rows) {
    TableMetadata metadata = layoutOf(rows.outputs(), read);
    List<DataFile> added = new DataWriter(log, metadata, context).write(rows);
    return new Commit(
        "WRITE",
        Reliance.ALL_ROWS,
        Optional.of(metadata),
        added,
        read.map(TableVersion::files).orElse(List.of()),
        Map.of());
  }

  private Commit change(
      String operation,
      Optional<TableVersion> read,
      TableMetadata metadata,
      Plan rows,
      List<DataFile> removed) {
    return new Commit(
        operation,
        Reliance.ALL_ROWS,
        Optional.of(metadata).filter(it -> !it.equals(read.orElseThrow().metadata())),
        new DataWriter(log, metadata, context).write(rows),
        removed,
        Map.of());
  }

  private TableMetadata layoutOf(List<Symbol> columns, Optional<TableVersion> read) {
    SchemaFit fit = new SchemaFit(log.table(), DeltaSchema.EMPTY);
    DeltaSchema schema = fit.widenedFor(columns);
    // Refuses names that differ only in case.
    new SchemaFit(log.table(), schema).arrange(columns.stream().map(Assignment::keep).toList());
    Optional<TableMetadata> old = read.map(TableVersion::metadata);
    return new TableMetadata(
        old.map(TableMetadata::id).orElseGet(() -> UUID.randomUUID().toString()),
        Optional.empty(),
        Optional.empty(),
        schema,
        List.of(),
        settings,
        old.map(TableMetadata::createdTime).orElseGet(() -> Optional.of(log.now().toEpochMilli())));
  }

  private List<DataFile> filesWhere(TableVersion read, Function<DeltaScan, Expr> condition) {
    DeltaScan scan = new DeltaScan(log, read);
    Plan files =
        new Relational.Aggregate(
            scan.plan().filter(condition.apply(scan)),
            List.of(Assignment.keep(scan.file())),
            List.of(),
            List.of());
    return context.rows(files).toList().stream()
        .map(row -> read.files().get(((Long) Objects.requireNonNull(row.get(0))).intValue()))
        .toList();
  }

  /** Whether the others have a row whose values equal those of the same names. */
  private static Expr among(Plan others, List<Symbol> row) {
    List<Expr> same =
        others.outputs().stream()
            .<Expr>map(
                other -> new Expr.Compare(Expr.Comparison.SAME, other, carried(other, row).value()))
            .toList();
    return new Subquery.Exists(others.filter(new Expr.And(same)));
  }

  private static Assignment carried(Symbol wanted, List<Symbol> columns) {
    Expr value =
        columns.stream()
            .filter(column -> column.name().equals(wanted.name()))
            .findFirst()
            .map(
                column ->
                    column.type().equals(wanted.type())
                        ? column
                        : new Expr.Cast(column, wanted.type()))
            .orElse(Expr.nullOf(wanted.type()));
    return Assignment.named(wanted.name(), value);
  }
}
