package dev.tarn.sql.define;

import dev.tarn.sql.catalog.ExtendedProperty;
import dev.tarn.sql.catalog.Names;
import dev.tarn.sql.catalog.Permission;
import dev.tarn.sql.catalog.Securable;
import dev.tarn.sql.catalog.Table;
import dev.tarn.sql.catalog.TableColumn;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.security.Mask;
import dev.tarn.sql.storage.Changes;
import dev.tarn.sql.syntax.Alteration;
import dev.tarn.sql.syntax.TableElement;
import dev.tarn.sql.type.Typed;
import java.util.List;
import java.util.Optional;

/** Adds, alters and drops columns, with their data, in a table and in its history table. */
record ColumnChanges(Site site, Changes changes) {
  /** Makes room for the columns that {@code altered} has gained, and fills them. */
  void add(Table table, Table altered, List<TableElement.Default> defaults) {
    List<TableColumn> added =
        altered.columns().subList(table.columns().size(), altered.columns().size());
    if (added.isEmpty()) {
      return;
    }
    if (site.catalog().isHistory(table)) {
      throw TemporalErrors.addToHistory(site.fullName(table));
    }
    store(table, altered, defaults);
    Optional<Table> history = Versioning.historyOf(site, table);
    if (history.isPresent()) {
      Table kept = history.get();
      for (TableColumn column : added) {
        if (column.computed() != null || column.identity() != null) {
          throw TemporalErrors.addOfGenerated();
        }
        kept = kept.with(Versioning.plain(TableShapes.nextColumnId(kept), column));
      }
      store(history.get(), kept, defaults);
      site.update(changes, kept);
    }
  }

  Table alter(Table table, TableElement.Column written) {
    TableColumn column = require(table, written.name(), "ALTER");
    if (written.identity() != null || written.defaultValue() != null) {
      throw ColumnErrors.misplacedKeyword(written.identity() != null ? "IDENTITY" : "DEFAULT");
    }
    if (column.computed() != null) {
      throw ColumnErrors.computed(column.name());
    }
    if (Periods.includes(table, column)) {
      throw TemporalErrors.alterOfPeriodColumn(column.name());
    }
    if (site.catalog().isHistory(table)) {
      throw TemporalErrors.alterOfHistory(column.name(), site.fullName(table));
    }
    TableColumn altered =
        ColumnDefinitions.stored(site, table, column.id(), written, column.identity() != null)
            .named(column.name())
            .withIdentity(column.identity());
    if (altered.mask() != null) {
      site.rights().require(Permission.ALTER_ANY_MASK);
    } else if (column.mask() != null) {
      // SQL Server drops the mask here without a word.
      altered =
          altered.withMask(Mask.of(column.mask(), column).orDefaultFor(altered.type()).text());
    }
    if (altered.identity() != null) {
      ColumnDefinitions.requireIdentityType(site, altered);
      if (altered.nullable()) {
        throw ColumnErrors.nullableIdentity(column.name(), table.name());
      }
    }
    new ColumnUses(site, table, column).requireAlterable(altered);
    Optional<Table> history = Versioning.historyOf(site, table);
    if (history.isPresent()) {
      site.update(
          changes,
          convert(
              history.get(),
              Versioning.plain(Versioning.counterpart(history.get(), column).id(), altered)));
    }
    return convert(table, altered);
  }

  Table setTrait(Table table, Alteration.ColumnTrait change) {
    TableColumn column = require(table, change.column(), "ALTER");
    if (change.trait().name().equals("MASKED")) {
      return setMask(table, column, change);
    }
    TableColumn altered =
        ColumnDefinitions.withTrait(site, column, change.trait().name(), change.add());
    if (altered.hidden() && !Periods.includes(table, column)) {
      throw TemporalErrors.hiddenOrdinaryColumn(column.name(), table.name());
    }
    return table.with(altered);
  }

  Table drop(Table table, String name) {
    TableColumn column = require(table, name, "DROP");
    if (Periods.includes(table, column)) {
      throw TemporalErrors.dropOfPeriodColumn(column.name(), site.fullName(table));
    }
    if (site.catalog().isHistory(table)) {
      throw TemporalErrors.dropColumnOfHistory(site.fullName(table));
    }
    Versioning.historyOf(site, table)
        .ifPresent(
            history ->
                site.update(changes, remove(history, Versioning.counterpart(history, column))));
    return remove(table, column);
  }

  private Table setMask(Table table, TableColumn column, Alteration.ColumnTrait change) {
    site.rights().require(Permission.ALTER_ANY_MASK);
    if (!change.add() && column.mask() == null) {
      throw SqlException.statement(
          16007, "The column '" + column.name() + "' does not have a data masking function.");
    }
    TableColumn altered =
        change.add()
            ? ColumnDefinitions.masked(site, column, change.trait())
            : column.withMask(null);
    Versioning.historyOf(site, table)
        .ifPresent(
            history ->
                site.update(
                    changes,
                    history.with(
                        Versioning.counterpart(history, column).withMask(altered.mask()))));
    return table.with(altered);
  }

  private Table remove(Table table, TableColumn column) {
    new ColumnUses(site, table, column).requireNone();
    if (table.storedColumns().equals(List.of(column))) {
      throw ColumnErrors.lastColumn(column.name(), table.name());
    }
    if (column.computed() == null) {
      changes.dropColumn(site.stored(table), column);
    }
    new Attachments(site, changes).removeOn(Securable.of(table, column));
    Drops.dropProperties(
        site,
        changes,
        new ExtendedProperty.Subject(
                ExtendedProperty.Kind.OBJECT_OR_COLUMN, table.id(), column.id())
            ::equals);
    return table.withColumns(
        table.columns().stream().filter(other -> other.id() != column.id()).toList());
  }

  private Table convert(Table table, TableColumn altered) {
    TableColumn column = table.column(altered.id());
    boolean valuesStay =
        column.type().equals(altered.type()) || ColumnUses.onlyGrows(column, altered);
    if (!valuesStay || (column.nullable() && !altered.nullable())) {
      TableRows rows = new TableRows(site, table);
      rows.set(
          altered,
          site.context()
              .conversions()
              .store(rows.read(column), altered.type(), site.fullName(table), column.name()));
      rows.rewrite(changes, table.with(altered));
    }
    return table.with(altered);
  }

  private void store(Table table, Table altered, List<TableElement.Default> defaults) {
    List<TableColumn> added =
        altered
            .storedColumns()
            .subList(table.storedColumns().size(), altered.storedColumns().size());
    TableRows rows = new TableRows(site, table);
    boolean filled = false;
    for (TableColumn column : rows.isEmpty() ? List.<TableColumn>of() : added) {
      Optional<Typed> value =
          column.identity() != null
              ? Optional.of(Identities.number(site, rows, column, column.identity()))
              : defaults.stream()
                  .filter(
                      each ->
                          Names.same(each.column(), column.name())
                              && (each.withValues() || !column.nullable()))
                  .findFirst()
                  .map(
                      each ->
                          StoredExpressions.defaultValue(
                              site, table, column, each.value().syntax()));
      if (value.isPresent()) {
        rows.set(column, value.get());
        filled = true;
      } else if (!column.nullable()) {
        throw ColumnErrors.needsValue(column.name(), table.name());
      }
    }
    if (filled) {
      rows.rewrite(changes, altered);
    } else {
      added.forEach(column -> changes.addColumn(site.stored(table), column));
    }
  }

  private static TableColumn require(Table table, String name, String action) {
    return table
        .findColumn(name)
        .orElseThrow(() -> ColumnErrors.noColumn(action, name, table.name()));
  }
}
