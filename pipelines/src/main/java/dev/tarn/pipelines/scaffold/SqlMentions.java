package dev.tarn.pipelines.scaffold;

import dev.tarn.sql.parser.SqlNames;
import dev.tarn.sql.parser.SqlParser;
import dev.tarn.sql.syntax.Change;
import dev.tarn.sql.syntax.CommonTable;
import dev.tarn.sql.syntax.Definition;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.ObjectName;
import dev.tarn.sql.syntax.Program;
import dev.tarn.sql.syntax.QueryBody;
import dev.tarn.sql.syntax.SelectItem;
import dev.tarn.sql.syntax.Statement;
import dev.tarn.sql.syntax.Syntax;
import dev.tarn.sql.syntax.TableSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables, columns and procedures that a batch of T-SQL takes for granted. */
final class SqlMentions {
  /** A table with the columns that the batch names; {@code isStarred} if it reads them all too. */
  record Table(ObjectName name, Columns columns, boolean isStarred) {}

  /** {@code outputs} are those of the parameters that give a value back. */
  record Call(ObjectName procedure, Columns parameters, Columns outputs) {}

  private final List<Statement> statements;

  SqlMentions(String batch) {
    this.statements = SqlParser.batch(batch);
  }

  List<Call> calls() {
    return all(Program.Execute.class)
        .flatMap(
            call ->
                Stream.ofNullable(call.procedure())
                    .filter(name -> !name.name().matches("(?i)sp_(executesql|rename)"))
                    .map(
                        name ->
                            new Call(
                                name,
                                parameters(call, it -> true),
                                parameters(call, Program.Argument::output))))
        .toList();
  }

  /** Whether the batch gives a result of its own, so that its procedures need not. */
  boolean selects() {
    return statements.stream().anyMatch(Statement.Select.class::isInstance);
  }

  private Columns parameters(Program.Execute call, Predicate<Program.Argument> isWanted) {
    return Columns.of(
        IntStream.range(0, call.arguments().size())
            .filter(i -> isWanted.test(call.arguments().get(i)))
            .mapToObj(i -> parameter(call.arguments().get(i), i + 1)));
  }

  /** What comes back in a variable must fit the variable's type. */
  private Field parameter(Program.Argument argument, int ordinal) {
    Kind kind =
        all(Program.Declare.Variable.class)
            .filter(
                it ->
                    argument.output()
                        && argument.value() instanceof Expression.Variable variable
                        && variable.name().equalsIgnoreCase(it.name()))
            .map(it -> Kind.named(it.type().name().name()))
            .findFirst()
            .orElse(Kind.UNKNOWN);
    return new Field(
        SqlNames.parameter(Objects.requireNonNullElse(argument.name(), "p" + ordinal)), kind);
  }

  /**
   * @param declared the columns that a table is already known to have
   * @param result what the batch's reader expects of it
   */
  List<Table> tables(Function<ObjectName, Columns> declared, Columns result) {
    Stream<Table> truncated =
        all(Change.Truncate.class).map(it -> new Table(it.table(), Columns.NONE, true));
    Stream<Table> named =
        statements.stream().flatMap(statement -> tablesOf(statement, declared, result).stream());
    return Stream.concat(named, truncated).filter(table -> isPresumed(table.name())).toList();
  }

  private boolean isPresumed(ObjectName name) {
    return !name.isTemporary()
        && !Ddl.schemaOf(name).matches("(?i)sys|information_schema")
        && all(Definition.CreateTable.class)
            .noneMatch(
                made -> made.find(ObjectName.class).stream().limit(1).anyMatch(name::equals));
  }

  private static List<Table> tablesOf(
      Statement statement, Function<ObjectName, Columns> declared, Columns result) {
    List<TableSource.Named> all = statement.find(TableSource.Named.class);
    List<String> local =
        Stream.concat(
                statement.find(CommonTable.class).stream().map(CommonTable::name),
                all.stream().filter(SqlMentions::isRenamed).map(TableSource.Named::alias))
            .toList();
    List<TableSource.Named> stored =
        all.stream()
            .filter(it -> it.name().isQualified() || !holds(local, it.name().name()))
            .toList();
    boolean isStarred = !statement.find(SelectItem.All.class).isEmpty();
    Columns known =
        stored.stream().map(it -> declared.apply(it.name())).reduce(Columns.NONE, Columns::and);
    ColumnUses uses = new ColumnUses(statement, known, result);
    return stored.stream()
        .map(
            table -> {
              Stream<Field> read =
                  statement.find(Expression.Column.class).stream()
                      .filter(it -> !isComputed(it, statement))
                      .filter(it -> owner(it, stored, declared).filter(table::equals).isPresent())
                      .map(Expression.Column::name)
                      .distinct()
                      .map(uses::field);
              return new Table(
                  table.name(),
                  Columns.of(Stream.concat(inserted(table, statement), read)),
                  isStarred);
            })
        .toList();
  }

  private static boolean isRenamed(TableSource.Named table) {
    return table.alias() != null && !table.name().name().equalsIgnoreCase(table.alias());
  }

  private static Stream<Field> inserted(TableSource.Named table, Statement statement) {
    return statement.find(Change.Insert.class).stream()
        .filter(insert -> insert.target().equals(table))
        .flatMap(insert -> insert.columns().stream())
        .map(name -> new Field(name, Kind.UNKNOWN));
  }

  /**
   * Whether it is a date part, or an alias given by a SELECT that does not itself read that name.
   */
  private static boolean isComputed(Expression.Column column, Statement statement) {
    return statement.find(Expression.Call.class).stream()
            .filter(call -> call.name().name().matches("(?i)date(add|diff|part|name|trunc)"))
            .anyMatch(call -> call.arguments().indexOf(column) == 0)
        || statement.find(QueryBody.Select.class).stream()
            .filter(
                select ->
                    select.items().stream()
                        .anyMatch(
                            item ->
                                item instanceof SelectItem.Value value
                                    && column.name().equalsIgnoreCase(value.alias())))
            .anyMatch(select -> !reads(select, column));
  }

  private static boolean reads(Syntax node, Expression.Column column) {
    return node.find(Expression.Column.class).stream()
        .anyMatch(it -> it.name().equalsIgnoreCase(column.name()));
  }

  private static Optional<TableSource.Named> owner(
      Expression.Column column,
      List<TableSource.Named> tables,
      Function<ObjectName, Columns> declared) {
    return tables.stream()
        .filter(
            it ->
                holds(column.qualifier(), Objects.requireNonNullElse(it.alias(), it.name().name())))
        .findFirst()
        .or(
            () ->
                tables.stream()
                    .filter(it -> declared.apply(it.name()).find(column.name()).isPresent())
                    .findFirst())
        .or(() -> tables.stream().findFirst());
  }

  private static boolean holds(List<String> names, String name) {
    return names.stream().anyMatch(name::equalsIgnoreCase);
  }

  private <T extends Syntax> Stream<T> all(Class<T> type) {
    return statements.stream().flatMap(statement -> statement.find(type).stream());
  }
}
