package dev.tarn.sql.dedicated.explain;

import dev.tarn.plan.Expr;
import dev.tarn.plan.Rows;
import dev.tarn.sql.bind.BindErrors;
import dev.tarn.sql.bind.Field;
import dev.tarn.sql.bind.ObjectResolver;
import dev.tarn.sql.bind.QueryBinder;
import dev.tarn.sql.bind.Relation;
import dev.tarn.sql.bind.Scope;
import dev.tarn.sql.catalog.Names;
import dev.tarn.sql.catalog.Table;
import dev.tarn.sql.catalog.TableColumn;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.function.document.XmlText;
import dev.tarn.sql.parser.StatementTexts;
import dev.tarn.sql.result.ResultColumn;
import dev.tarn.sql.statement.StatementContext;
import dev.tarn.sql.storage.StoredTable;
import dev.tarn.sql.syntax.Change;
import dev.tarn.sql.syntax.Query;
import dev.tarn.sql.syntax.Statement;
import dev.tarn.sql.syntax.TableDesign;
import dev.tarn.sql.syntax.TableSource;
import dev.tarn.sql.syntax.Warehouse;
import dev.tarn.sql.system.Spread;
import dev.tarn.sql.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** EXPLAIN: the data that a statement would move on Azure, as XML. The statement does not run. */
public final class Explain {
  private final StatementContext context;
  private final Movement movement;

  private Explain(StatementContext context) {
    this.context = context;
    this.movement =
        new Movement(
            Stream.of(context.database(), context.storage().temporary())
                .flatMap(
                    database ->
                        context.catalog(database).all(Table.class).stream()
                            .map(table -> new StoredTable(database, table)))
                .toList());
  }

  public static void run(Warehouse.Explain explain, StatementContext context) {
    Statement statement = explain.statement();
    List<Move> moves = new Explain(context).movesOf(statement);
    context
        .results()
        .send(
            List.of(new ResultColumn("explain", SqlType.nvarchar(SqlType.MAX), true)),
            Rows.of(List.of(List.of(xml(StatementTexts.of(statement), moves)))));
  }

  private List<Move> movesOf(Statement statement) {
    if (statement instanceof Statement.Select select) {
      follow(Scope.of(context), select.query(), List.of(), List.of());
    } else if (statement instanceof Warehouse.CreateTableAs create) {
      TableDesign.Distribution distribution = create.design().distribution();
      follow(
          Scope.of(context),
          create.query(),
          create.columns(),
          distribution == null ? List.of() : distribution.columns());
    } else if (statement instanceof Change.Insert insert
        && insert.source() instanceof Change.Source.FromQuery source
        && insert.target() instanceof TableSource.Named target) {
      Table table =
          new ObjectResolver(context)
              .findTable(target.name())
              .orElseThrow(() -> BindErrors.invalidObject(target.name()))
              .table();
      List<String> names =
          insert.columns().isEmpty()
              ? table.columns().stream()
                  .filter(column -> column.identity() == null)
                  .map(TableColumn::name)
                  .toList()
              : insert.columns();
      follow(
          Scope.of(context).withCommonTables(insert.with()),
          source.query(),
          names,
          table.distributionColumns().stream().map(id -> table.column(id).name()).toList());
    } else {
      throw SqlException.unsupported(
          "EXPLAIN of anything but SELECT, INSERT … SELECT and CREATE TABLE AS SELECT");
    }
    return movement.moves();
  }

  /** The names replace the query's own, if there are any; the hashed are among them. */
  private void follow(Scope scope, Query query, List<String> names, List<String> hashed) {
    Relation rows = new QueryBinder(scope).bind(query);
    List<String> keys =
        (names.isEmpty() ? rows.fields().stream().map(Field::name) : names.stream())
            .limit(rows.fields().size())
            .map(Names::key)
            .toList();
    List<Expr> values = new ArrayList<>();
    for (String name : hashed) {
      if (!keys.contains(Names.key(name))) {
        throw BindErrors.invalidColumn(name);
      }
      values.add(rows.symbols().get(keys.indexOf(Names.key(name))));
    }
    movement.store(movement.follow(rows.plan()), values);
  }

  private static String xml(String sql, List<Move> moves) {
    return """
        <?xml version="1.0" encoding="utf-8"?>
        <dsql_query number_distributions="%s">
          <sql>%s</sql>
          <dsql_operations total_number_operations="%s">
        %s    <dsql_operation operation_type="RETURN" />
          </dsql_operations>
        </dsql_query>"""
        .formatted(
            Spread.DISTRIBUTIONS,
            escaped(sql),
            moves.size() + 1,
            moves.stream().map(Explain::xml).collect(Collectors.joining()));
  }

  private static String xml(Move move) {
    String columns =
        move.columns().stream().map(name -> escaped(name) + ";").collect(Collectors.joining());
    return "    <dsql_operation operation_type=\"%s\">\n".formatted(move.kind())
        + element("reason", move.reason())
        + element("source_tables", escaped(String.join(", ", move.tables())))
        + (columns.isEmpty() ? "" : element("shuffle_columns", columns))
        + "    </dsql_operation>\n";
  }

  private static String element(String name, String content) {
    return "      <" + name + ">" + content + "</" + name + ">\n";
  }

  private static String escaped(String text) {
    return XmlText.escaped(text, false);
  }
}
