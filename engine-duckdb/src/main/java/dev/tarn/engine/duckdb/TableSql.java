package dev.tarn.engine.duckdb;

import static dev.tarn.engine.duckdb.SqlText.commas;
import static dev.tarn.engine.duckdb.SqlText.identifier;

import dev.tarn.plan.Column;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.table.Command;
import dev.tarn.plan.table.Store;
import dev.tarn.plan.table.TableName;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Writes what reads and changes DuckDB's own tables. */
final class TableSql {
  private TableSql() {}

  static Select scan(Plan.TableScan scan, Predicate<Symbol> isRead, PlanRenderer plans) {
    List<String> items = new ArrayList<>();
    for (int i = 0; i < scan.columns().size(); i++) {
      Symbol column = scan.columns().get(i);
      if (isRead.test(column)) {
        items.add(identifier(scan.names().get(i)) + " AS " + plans.expression(column));
      }
    }
    Symbol rowId = scan.rowId();
    if (rowId != null) {
      items.add("rowid AS " + plans.expression(rowId));
    }
    return new Select(name(scan.table())).project(String.join(", ", items));
  }

  static String command(Command command, PlanRenderer plans) {
    String table = name(command.table());
    if (command instanceof Command.Insert insert) {
      return insertInto(insert) + plans.query(insert.rows());
    }
    if (command instanceof Command.Update update) {
      return update(update, plans);
    }
    if (command instanceof Command.Delete delete) {
      return "DELETE FROM " + table + " WHERE rowid IN (" + plans.query(delete.rows()) + ")";
    }
    if (command instanceof Command.CreateTable create) {
      boolean temporary = create.table().store().equals(Store.TEMPORARY);
      return (temporary ? "CREATE TEMP TABLE " : "CREATE TABLE ")
          + table
          + " ("
          + commas(create.columns(), TableSql::column)
          + ")";
    }
    if (command instanceof Command.AddColumn add) {
      return "ALTER TABLE " + table + " ADD COLUMN " + column(add.column());
    }
    if (command instanceof Command.DropColumn drop) {
      return "ALTER TABLE " + table + " DROP COLUMN " + identifier(drop.column());
    }
    return (command instanceof Command.DropTable ? "DROP TABLE " : "DELETE FROM ") + table;
  }

  static String insertInto(Command.Insert insert) {
    return "INSERT INTO "
        + name(insert.table())
        + " ("
        + commas(insert.columns(), SqlText::identifier)
        + ") ";
  }

  private static String update(Command.Update update, PlanRenderer plans) {
    List<Symbol> source = update.rows().outputs();
    List<String> assignments = new ArrayList<>();
    for (String column : update.columns()) {
      assignments.add(
          identifier(column) + " = source." + plans.expression(source.get(assignments.size() + 1)));
    }
    return "UPDATE "
        + name(update.table())
        + " AS target SET "
        + String.join(", ", assignments)
        + " FROM ("
        + plans.query(update.rows())
        + ") AS source WHERE target.rowid = source."
        + plans.expression(source.get(0));
  }

  private static String column(Column column) {
    return identifier(column.name()) + " " + SqlText.type(column.type());
  }

  private static String name(TableName table) {
    return identifier(table.store().name()) + ".main." + identifier(table.name());
  }
}
