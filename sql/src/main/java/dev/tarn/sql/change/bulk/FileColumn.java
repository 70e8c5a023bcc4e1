package dev.tarn.sql.change.bulk;

import dev.tarn.plan.Expr;
import dev.tarn.sql.catalog.TableColumn;
import dev.tarn.sql.change.TableLoader;
import dev.tarn.sql.change.TableLoader.Choice;
import dev.tarn.sql.type.SqlType;
import dev.tarn.sql.type.TypeKind;
import dev.tarn.sql.type.Typed;
import dev.tarn.sql.type.convert.Conversions;
import dev.tarn.sql.type.convert.MoneyFields;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A column that takes its values from a field of the file.
 *
 * @param place of the field, from 0
 * @param required whether an empty field leaves it without a value that it must have
 */
record FileColumn(int place, TableColumn column, boolean required, Conversions conversions) {
  private static final int HEX_WITHOUT_PREFIX = 2;

  /** Fields for computed columns, and for an identity that is not kept, are there but unused. */
  static List<FileColumn> of(TableLoader loader, Set<Choice> choices, Conversions conversions) {
    List<String> names = loader.names();
    List<FileColumn> columns = new ArrayList<>();
    for (TableColumn column : loader.columns()) {
      int place = names.indexOf(column.name());
      if (place >= 0 && (column.identity() == null || choices.contains(Choice.KEEP_IDENTITY))) {
        boolean defaulted =
            choices.contains(Choice.DEFAULT_FOR_NULL) && loader.hasDefault(column.name());
        columns.add(new FileColumn(place, column, !column.nullable() && !defaulted, conversions));
      }
    }
    return columns;
  }

  /** The column's value for a field's text, which is null if the field is empty. */
  Typed value(Expr field, String table) {
    SqlType type = column.type();
    Expr filled =
        required && type.isText() ? new Expr.Coalesce(List.of(field, Expr.text(""))) : field;
    Typed text = Typed.of(filled, SqlType.nvarchar(SqlType.MAX));
    if (type.family() == TypeKind.Family.BINARY) {
      text = conversions.explicit(text, SqlType.varbinary(SqlType.MAX), HEX_WITHOUT_PREFIX);
    }
    return conversions.store(MoneyFields.checked(text, type), type, table, column.name());
  }
}
