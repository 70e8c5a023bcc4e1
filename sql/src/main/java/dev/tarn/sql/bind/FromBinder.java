package dev.tarn.sql.bind;

import dev.tarn.plan.Expr;
import dev.tarn.plan.Relational;
import dev.tarn.sql.catalog.Names;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.external.OpenRowsets;
import dev.tarn.sql.syntax.Condition;
import dev.tarn.sql.syntax.ObjectName;
import dev.tarn.sql.syntax.Option;
import dev.tarn.sql.syntax.TableSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Binds a FROM clause. */
public final class FromBinder {
  private static final Expr ALWAYS = Expr.bool(true);

  private final Scope scope;

  public FromBinder(Scope scope) {
    this.scope = scope.withoutSequences();
  }

  public Sources bind(List<TableSource> from) {
    // A stream would double the stack that each view or common table takes.
    Sources all = from.isEmpty() ? new Sources(Relation.ONE_ROW, List.of()) : source(from.get(0));
    for (int i = 1; i < from.size(); i++) {
      all = join(Relational.JoinKind.INNER, all, source(from.get(i)), ALWAYS);
    }
    scope.context().masks().trace(all.plan());
    return all;
  }

  private Sources source(TableSource source) {
    if (source instanceof TableSource.Named named) {
      return atLine(named.line(), () -> new NamedSources(scope).bind(named));
    }
    if (source instanceof TableSource.Variable variable) {
      return new NamedSources(scope).bind(variable);
    }
    if (source instanceof TableSource.Derived derived) {
      Relation rows = new QueryBinder(scope).bindNested(derived.query());
      return Sources.of(rows, derived.alias(), derived.columns());
    }
    if (source instanceof TableSource.Values values) {
      Relation rows = new SetOperations(scope).values(values.rows());
      return Sources.of(rows, values.alias(), values.columns());
    }
    if (source instanceof TableSource.OpenRowset files) {
      return files(files);
    }
    if (source instanceof TableSource.Join join) {
      return join(join);
    }
    if (source instanceof TableSource.Function function) {
      return atLine(function.line(), () -> new FunctionSources(scope).bind(function));
    }
    if (source instanceof TableSource.Pivot pivot) {
      return new Pivots(scope, source(pivot.source())).pivot(pivot);
    }
    if (source instanceof TableSource.Unpivot unpivot) {
      return new Pivots(scope, source(unpivot.source())).unpivot(unpivot);
    }
    throw SqlException.unsupported(
        source instanceof TableSource.Unsupported unsupported
            ? unsupported.feature()
            : "a statement's OUTPUT as a table, except directly after INSERT … SELECT … FROM");
  }

  private Sources files(TableSource.OpenRowset source) {
    BindContext context = scope.context();
    scope.chain().requireFiles(context);
    for (String name : List.of("DATA_SOURCE", "ERRORFILE_DATA_SOURCE")) {
      Option.named(source.options(), name)
          .ifPresent(
              option ->
                  scope.chain().requireCredential(option.text(), context.database(), context));
    }
    Relation rows = OpenRowsets.bind(source, context);
    List<String> names = new ArrayList<>(source.columns());
    if (!names.isEmpty()) {
      rows.fields().stream().filter(Field::hidden).forEach(field -> names.add(field.name()));
    }
    return Sources.of(rows, Objects.requireNonNull(source.alias()), names);
  }

  private Sources join(TableSource.Join join) {
    Sources left = source(join.left());
    boolean lateral =
        join.kind() == TableSource.Join.Kind.CROSS_APPLY
            || join.kind() == TableSource.Join.Kind.OUTER_APPLY;
    Sources right =
        (lateral ? new FromBinder(scope.over(left.ranges())) : this).source(join.right());
    Relational.JoinKind kind =
        switch (join.kind()) {
          case INNER, CROSS, CROSS_APPLY -> Relational.JoinKind.INNER;
          case LEFT, OUTER_APPLY -> Relational.JoinKind.LEFT;
          case RIGHT -> Relational.JoinKind.RIGHT;
          case FULL -> Relational.JoinKind.FULL;
        };
    Condition on = join.on();
    if (on == null) {
      return join(kind, left, right, ALWAYS);
    }
    Scope both = scope.over(together(left.ranges(), right.ranges())).in(Clause.ON);
    return join(kind, left, right, new ExpressionBinder(both).condition(on));
  }

  private static Sources join(Relational.JoinKind kind, Sources left, Sources right, Expr on) {
    boolean full = kind == Relational.JoinKind.FULL;
    return new Sources(
        new Relational.Join(kind, left.plan(), right.plan(), on),
        together(
            ranges(left, full || kind == Relational.JoinKind.RIGHT),
            ranges(right, full || kind == Relational.JoinKind.LEFT)));
  }

  private static List<Range> ranges(Sources side, boolean mayBeMissing) {
    return mayBeMissing ? side.ranges().stream().map(Range::nullable).toList() : side.ranges();
  }

  private static List<Range> together(List<Range> left, List<Range> right) {
    for (Range added : right) {
      left.forEach(earlier -> requireDistinct(earlier.name(), added.name()));
    }
    return Stream.concat(left.stream(), right.stream()).toList();
  }

  private static void requireDistinct(ObjectName one, ObjectName other) {
    if (one.name().isEmpty() || !Names.same(one.name(), other.name())) {
      return;
    }
    if (!one.isQualified() || !other.isQualified()) {
      throw BindErrors.repeatedAlias(other.name());
    }
    if (Names.same(one.toString(), other.toString())) {
      throw BindErrors.sameExposedNames(one, other);
    }
  }

  private static Sources atLine(int line, Supplier<Sources> binding) {
    try {
      return binding.get();
    } catch (SqlException e) {
      throw e.atLine(line);
    }
  }
}
