package dev.tarn.sql.program;

import dev.tarn.core.config.Database.Kind;
import dev.tarn.sql.catalog.Names;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.syntax.Change;
import dev.tarn.sql.syntax.CommonTable;
import dev.tarn.sql.syntax.CursorStatement;
import dev.tarn.sql.syntax.Definition;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.Grouping;
import dev.tarn.sql.syntax.Program;
import dev.tarn.sql.syntax.Query;
import dev.tarn.sql.syntax.Syntax;
import dev.tarn.sql.syntax.TableElement;
import dev.tarn.sql.syntax.TableSource;
import dev.tarn.sql.syntax.TransactionStatement;
import dev.tarn.sql.syntax.TypeName;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Refuses the T-SQL that SQL Server runs and Synapse's pools do not. */
final class SynapseLimits {
  private static final Set<String> NOT_IN_DEDICATED =
      Set.of("@@ROWCOUNT", "@@IDENTITY", "ROWCOUNT_BIG", "SCOPE_IDENTITY", "ERROR_LINE");
  private static final Set<String> OLD_LARGE_TYPES = Set.of("text", "ntext", "image");

  private SynapseLimits() {}

  static void check(Syntax work, Kind kind) {
    if (kind == Kind.SQLDB) {
      return;
    }
    for (Syntax node : work.find(Syntax.class)) {
      String feature = inNeitherPool(node);
      if (feature == null && kind == Kind.DEDICATED) {
        feature = onlyInServerless(node);
      }
      if (feature != null) {
        throw SqlException.notInPool(feature, kind);
      }
    }
  }

  private static @Nullable String inNeitherPool(Syntax node) {
    if (node instanceof CommonTable table && readsItself(table)) {
      return "A recursive common table expression";
    }
    if (node instanceof CursorStatement) {
      return "A cursor";
    }
    if (node instanceof Grouping.Sets) {
      return "GROUPING SETS";
    }
    return node instanceof Query.Format format && format.language() == Query.Format.Language.XML
        ? "FOR XML"
        : null;
  }

  private static @Nullable String onlyInServerless(Syntax node) {
    if (node instanceof Query.Format) {
      return "FOR JSON";
    }
    if (node instanceof Query query && query.offset() != null) {
      return "OFFSET";
    }
    if (node instanceof Grouping.Cube) {
      return "CUBE";
    }
    if (node instanceof Change.Output) {
      return "The OUTPUT clause";
    }
    if (node instanceof Change.Source.FromExecute) {
      return "INSERT ... EXEC";
    }
    if (node instanceof TransactionStatement.Save) {
      return "SAVE TRANSACTION";
    }
    if (node instanceof Definition.Procedure && !node.find(Program.Return.class).isEmpty()) {
      return "RETURN in a procedure";
    }
    if (node instanceof TableElement.Column column) {
      return missingType(column.type());
    }
    if (node instanceof Expression.Call call && !call.name().isQualified()) {
      return missingFunction(call.name().name());
    }
    return node instanceof Expression.Variable variable ? missingFunction(variable.name()) : null;
  }

  private static @Nullable String missingType(TypeName type) {
    String name = type.name().name().toLowerCase(Locale.ROOT);
    return OLD_LARGE_TYPES.contains(name) ? "The type " + name : null;
  }

  private static @Nullable String missingFunction(String name) {
    String upper = name.toUpperCase(Locale.ROOT);
    return NOT_IN_DEDICATED.contains(upper) ? upper : null;
  }

  private static boolean readsItself(CommonTable table) {
    return table.query().find(TableSource.Named.class).stream()
        .anyMatch(
            source ->
                !source.name().isQualified() && Names.same(source.name().name(), table.name()));
  }
}
