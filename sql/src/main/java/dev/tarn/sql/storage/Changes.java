package dev.tarn.sql.storage;

import dev.tarn.core.error.TarnException;
import dev.tarn.plan.Plan;
import dev.tarn.plan.engine.Execution;
import dev.tarn.plan.table.Command;
import dev.tarn.sql.catalog.CatalogObject;
import dev.tarn.sql.catalog.Index;
import dev.tarn.sql.catalog.TableColumn;
import dev.tarn.sql.storage.Database.Life;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * The changes of one statement, which all happen or none do. Nothing here checks a constraint.
 * Change only databases that the statement has locked, and the session's temporary ones.
 */
public final class Changes {
  private final Transaction transaction;
  private final Execution execution;
  private final boolean replayable;
  private final Predicate<StoredTable> keepsRows;
  private final List<StagingTable> staging = new ArrayList<>();

  Changes(
      Transaction transaction,
      Execution execution,
      boolean replayable,
      Predicate<StoredTable> keepsRows) {
    this.keepsRows = keepsRows;
    this.transaction = transaction;
    this.execution = execution;
    this.replayable = replayable;
  }

  /** Computes a plan once, so that its rows can be checked and then applied. */
  public Staged stage(Plan rows) {
    if (Recordings.isConstant(rows)) {
      Plan.Values values = (Plan.Values) rows;
      return new Staged(rows, symbols -> new Plan.Values(values.rows(), symbols));
    }
    if (replayable) {
      return transaction.record(rows, execution);
    }
    StagingTable table = transaction.useBegun(engine -> StagingTable.fill(rows, engine, execution));
    staging.add(table);
    return new Staged(rows, table::scan);
  }

  /** The rows have a value for each of the columns; the table's other columns get null. */
  public long insert(StoredTable target, List<TableColumn> columns, Plan rows) {
    target.database().keyFilters().forget(target.table());
    return insertFiltered(target, columns, rows);
  }

  /** The same, for rows whose keys are in every {@link #keyFilter} that the table has. */
  public long insertFiltered(StoredTable target, List<TableColumn> columns, Plan rows) {
    return apply(
        target, new Command.Insert(target.engineName(), StoredTable.engineNames(columns), rows));
  }

  /**
   * The filter of a unique index, once it has been asked for often enough to be worth building.
   *
   * @param build reads the table's keys; empty if there are too many
   */
  public Optional<KeyFilter> keyFilter(
      StoredTable target, Index index, Supplier<Optional<KeyFilter>> build) {
    return target.database().keyFilters().find(target.table(), index, build);
  }

  /** Each row is a row id, which appears only once, and then the columns' new values. */
  public long update(StoredTable target, List<TableColumn> columns, Plan rows) {
    target.database().keyFilters().forget(target.table());
    return apply(
        target, new Command.Update(target.engineName(), StoredTable.engineNames(columns), rows));
  }

  public long delete(StoredTable target, Plan rowIds) {
    return lose(target, new Command.Delete(target.engineName(), rowIds));
  }

  public long deleteAll(StoredTable target) {
    return lose(target, new Command.DeleteAll(target.engineName()));
  }

  /** Makes the table's rows and its catalog entry. */
  public void createTable(StoredTable table) {
    apply(
        table,
        new Command.CreateTable(
            table.engineName(),
            table.table().storedColumns().stream().map(StoredTable::engineColumn).toList()));
    put(table.database(), table.table());
  }

  public void dropTable(StoredTable table) {
    requireEmptyIfKept(table);
    table.database().keyFilters().forget(table.table());
    apply(table, new Command.DropTable(table.engineName()));
    remove(table.database(), table.table().id());
  }

  /** Gives a table a new definition, and its rows anew: a value for each stored column. */
  public void rewriteTable(StoredTable table, Plan rows) {
    Staged kept = stage(rows);
    apply(table, new Command.DropTable(table.engineName()));
    createTable(table);
    insert(table, table.table().storedColumns(), kept.scan());
  }

  /** Makes room for a column, null in every row; {@link #put} then records it. */
  public void addColumn(StoredTable table, TableColumn column) {
    apply(table, new Command.AddColumn(table.engineName(), StoredTable.engineColumn(column)));
  }

  public void dropColumn(StoredTable table, TableColumn column) {
    requireEmptyIfKept(table);
    apply(
        table, new Command.DropColumn(table.engineName(), StoredTable.engineColumn(column).name()));
  }

  /** Adds an object to the catalog, or replaces the one that has its id. */
  public void put(Database database, CatalogObject object) {
    unstore(database, object.id());
    if (database.life() == Life.DURABLE) {
      transaction.apply(
          database, new CatalogTable(database.store()).insert(object), false, execution);
    }
    transaction.define(database, transaction.catalog(database).with(object));
  }

  public void remove(Database database, int id) {
    unstore(database, id);
    transaction.define(database, transaction.catalog(database).without(id));
  }

  // A delete by id finds the same row in a replay, so its rows need no recording.
  private void unstore(Database database, int id) {
    if (database.life() == Life.DURABLE && transaction.catalog(database).find(id).isPresent()) {
      transaction.apply(database, new CatalogTable(database.store()).delete(id), false, execution);
    }
  }

  void dropStaging() {
    staging.forEach(
        table -> transaction.useBegun(engine -> engine.execute(table.drop(), execution)));
  }

  // Emptying a kept table does nothing or fails, and a failed statement is undone.
  private void requireEmptyIfKept(StoredTable table) {
    if (keepsRows.test(table)) {
      deleteAll(table);
    }
  }

  private long lose(StoredTable target, Command deletion) {
    long count = apply(target, deletion);
    if (count > 0 && keepsRows.test(target)) {
      throw TarnException.failed(
          "This would drop data from table '" + target.table().name() + "' (rows: " + count + ").");
    }
    return count;
  }

  private long apply(StoredTable target, Command command) {
    return transaction.apply(target.database(), command, replayable, execution);
  }
}
