package dev.tarn.pipelines.scaffold;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.tarn.sql.syntax.Condition;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.SelectItem;
import dev.tarn.sql.syntax.Statement;
import dev.tarn.sql.syntax.Syntax;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What one statement does with its columns, and so what values they must hold. */
final class ColumnUses {
  private final Map<String, Field> fields = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /**
   * Of two uses that disagree, the one noted first counts.
   *
   * @param declared the columns that its tables are already known to have
   * @param result what its reader expects of it
   */
  ColumnUses(Statement statement, Columns declared, Columns result) {
    for (Condition.Comparison test : statement.find(Condition.Comparison.class)) {
      noteCompared(test.left(), test.operator(), test.right(), declared);
      noteCompared(test.right(), test.operator(), test.left(), declared);
    }
    statement.find(Expression.Call.class).forEach(this::noteArguments);
    for (Expression.Cast cast : statement.find(Expression.Cast.class)) {
      note(cast.operand(), Kind.named(cast.type().name().name()));
    }
    for (SelectItem.Value item : statement.find(SelectItem.Value.class)) {
      if (item.alias() != null) {
        result.find(item.alias()).ifPresent(wanted -> note(item.expression(), wanted));
      }
    }
  }

  Field field(String name) {
    Field unknown = new Field(name, Kind.UNKNOWN);
    return unknown.refinedBy(fields.getOrDefault(name, unknown));
  }

  /** A column that must equal a value gets that value, so that the rows pass the filter. */
  private void noteCompared(
      Expression side, Condition.Operator operator, Expression other, Columns declared) {
    if (other instanceof Expression.Column partner) {
      declared.find(partner.name()).ifPresent(it -> note(side, it.kind()));
    } else if (side instanceof Expression.Column
        && other instanceof Expression.Literal literal
        && literal.kind() != Expression.Literal.Kind.NULL) {
      Field field = new Field("", kindOf(literal));
      boolean isFixed = operator == Condition.Operator.EQUAL;
      note(side, isFixed ? field.always(TextNode.valueOf(literal.text())) : field);
    }
  }

  private void noteArguments(Expression.Call call) {
    String name = call.name().name();
    List<Expression> arguments = call.arguments();
    if (arguments.isEmpty()) {
      return;
    }
    Expression last = arguments.get(arguments.size() - 1);
    if (name.matches("(?i)sum|avg|round|abs|floor|ceiling")) {
      arguments.get(0).find(Expression.Column.class).forEach(it -> note(it, Kind.DECIMAL));
    } else if (name.matches("(?i)date(add|diff|part|name|trunc)|year|month|day|eomonth")) {
      note(last, Kind.TIMESTAMP);
    } else if (name.equalsIgnoreCase("format") && arguments.size() > 1) {
      boolean isOfTime =
          arguments.get(1) instanceof Expression.Literal it
              && it.text().matches(".*(yy|MM|dd|HH).*");
      note(arguments.get(0), isOfTime ? Kind.TIMESTAMP : Kind.DECIMAL);
    } else if (isNullCheck(call)
        && last instanceof Expression.Literal fallback
        && fallback.kind() != Expression.Literal.Kind.NULL) {
      note(call, kindOf(fallback));
    }
  }

  private static boolean isNullCheck(Expression.Call call) {
    return call.name().name().matches("(?i)isnull|coalesce");
  }

  private void note(Syntax value, Kind kind) {
    if (!kind.isText()) {
      note(value, new Field("", kind));
    }
  }

  /** Reaches the columns whose own value this may be. */
  private void note(Syntax value, Field wanted) {
    if (value instanceof Expression.Column column) {
      fields.merge(column.name(), wanted, Field::refinedBy);
    } else if (value instanceof Expression.Call call
        && (isNullCheck(call) || call.name().name().matches("(?i)min|max|nullif|[lr]?trim"))) {
      call.arguments().forEach(it -> note(it, wanted));
    } else if (value instanceof Expression.Case choice) {
      choice.branches().forEach(it -> note(it.result(), wanted));
      if (choice.otherwise() != null) {
        note(choice.otherwise(), wanted);
      }
    }
  }

  private static Kind kindOf(Expression.Literal literal) {
    return switch (literal.kind()) {
      case INTEGER -> Kind.INTEGER;
      case DECIMAL, FLOAT, MONEY -> Kind.DECIMAL;
      case BINARY -> Kind.BINARY;
      case STRING, UNICODE_STRING, NULL ->
          literal.text().matches("\\d{4}-\\d\\d-\\d\\d.*") ? Kind.TIMESTAMP : Kind.TEXT;
    };
  }
}
