package dev.tarn.sql.program;

import dev.tarn.sql.bind.BindErrors;
import dev.tarn.sql.catalog.Names;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.syntax.Change;
import dev.tarn.sql.syntax.CursorStatement;
import dev.tarn.sql.syntax.Definition;
import dev.tarn.sql.syntax.Expression;
import dev.tarn.sql.syntax.ObjectName;
import dev.tarn.sql.syntax.Parameter;
import dev.tarn.sql.syntax.Program;
import dev.tarn.sql.syntax.QueryBody;
import dev.tarn.sql.syntax.SelectItem;
import dev.tarn.sql.syntax.Statement;
import dev.tarn.sql.syntax.Syntax;
import dev.tarn.sql.syntax.TableSource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds what SQL Server finds before it runs a batch or creates a module, with no catalog. */
public final class ProgramCheck {
  private final Unit unit;
  private final Set<String> declared = new HashSet<>();
  private final Set<String> readOnly = new HashSet<>();
  private final Set<String> temporaryTables = new HashSet<>();

  private ProgramCheck(Unit unit) {
    this.unit = unit;
    unit.supplied().forEach(this::declare);
    for (Parameter parameter : unit.parameters()) {
      declare(parameter.name());
      if (parameter.readOnly()) {
        readOnly.add(Names.key(parameter.name()));
      }
    }
  }

  /** Throws the first such error of a batch. */
  public static void check(List<Statement> batch) {
    compile(Unit.batch(List.of(), batch));
  }

  static List<Instruction> compile(Unit unit) {
    List<Instruction> code = Compiler.compile(unit.body());
    ProgramCheck check = new ProgramCheck(unit);
    for (Instruction instruction : code) {
      try {
        if (instruction.work() != null) {
          check.inspect(instruction.work());
        }
      } catch (SqlException e) {
        throw e.atLine(instruction.line());
      }
    }
    if (unit.isFunction()) {
      FunctionRules.check(unit, code);
    }
    return code;
  }

  private void inspect(Syntax work) {
    if (work instanceof Definition.Module module) {
      inspectModule(module);
      return;
    }
    // A DECLARE's values cannot read the variables that it declares itself.
    work.find(Syntax.class).forEach(this::inspectUse);
    if (work instanceof Program.Declare declaration) {
      declaration.variables().forEach(variable -> declare(variable.name()));
    } else if (work instanceof Program.DeclareTable table) {
      declare(table.name());
    } else if (work instanceof Definition.CreateTable table) {
      creates(table.name());
    } else if (work instanceof Change.SelectInto into) {
      creates(into.table());
    } else if (work instanceof Program.Use && unit.kind() != Unit.Kind.BATCH) {
      throw CompileErrors.useInModule();
    } else if (work instanceof Program.Return exit) {
      inspectReturn(exit);
    } else if (work instanceof Change change
        && FunctionRules.target(change) instanceof TableSource.Variable table
        && readOnly.contains(Names.key(table.name()))) {
      throw CompileErrors.readOnlyParameter(table.name());
    }
  }

  private static void inspectModule(Definition.Module module) {
    try {
      Unit.of(module, null).ifPresent(ProgramCheck::compile);
    } catch (SqlException e) {
      throw e.inProcedure(module.name().name());
    }
  }

  private void inspectReturn(Program.Return exit) {
    boolean takesValue =
        unit.kind() == Unit.Kind.PROCEDURE || unit.kind() == Unit.Kind.SCALAR_FUNCTION;
    if (exit.value() != null && !takesValue) {
      throw CompileErrors.returnValueNotAllowed();
    }
    if (exit.value() == null && unit.kind() == Unit.Kind.SCALAR_FUNCTION) {
      throw CompileErrors.returnValueMissing();
    }
  }

  private void inspectUse(Syntax node) {
    if (node instanceof Expression.Variable variable) {
      require(SystemVariables.exists(variable.name()) ? null : variable.name());
    } else if (node instanceof TableSource.Variable table) {
      if (!declared.contains(Names.key(table.name()))) {
        throw BindErrors.undeclaredTableVariable(table.name());
      }
    } else if (node instanceof SelectItem.Assignment assignment) {
      require(assignment.variable());
    } else if (node instanceof Change.Assignment assignment) {
      require(assignment.variable());
    } else if (node instanceof Program.SetVariable assignment) {
      require(assignment.name());
    } else if (node instanceof CursorStatement.Fetch fetch) {
      fetch.into().forEach(this::require);
    } else if (node instanceof CursorStatement.Cursor cursor) {
      require(cursor.name().startsWith("@") ? cursor.name() : null);
    } else if (node instanceof Program.Execute call) {
      require(call.status());
      require(call.procedureVariable());
      inspectArguments(call.arguments());
    } else if (node instanceof QueryBody.Select select) {
      long assignments =
          select.items().stream().filter(SelectItem.Assignment.class::isInstance).count();
      if (assignments > 0 && assignments < select.items().size()) {
        throw CompileErrors.assignmentWithRetrieval();
      }
    }
  }

  private static void inspectArguments(List<Program.Argument> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      Program.Argument argument = arguments.get(i);
      if (i > 0 && argument.name() == null && arguments.get(i - 1).name() != null) {
        throw CompileErrors.unnamedAfterNamed(i + 1);
      }
      if (argument.output() && !(argument.value() instanceof Expression.Variable)) {
        throw CompileErrors.constantAsOutput();
      }
    }
  }

  private void creates(ObjectName table) {
    if (table.isTemporary() && !temporaryTables.add(Names.key(table.name()))) {
      throw CompileErrors.temporaryTableRepeated(table.name());
    }
  }

  private void declare(String name) {
    if (!declared.add(Names.key(name))) {
      throw CompileErrors.variableRepeated(name);
    }
  }

  private void require(@Nullable String name) {
    if (name != null && !declared.contains(Names.key(name))) {
      throw BindErrors.undeclaredVariable(name);
    }
  }
}
