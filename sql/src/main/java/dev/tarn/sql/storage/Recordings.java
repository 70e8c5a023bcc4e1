package dev.tarn.sql.storage;

import dev.tarn.core.error.TarnException;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Parameter;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Rows;
import dev.tarn.plan.Subquery;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.engine.Execution;
import dev.tarn.plan.engine.Session;
import dev.tarn.plan.file.FileLayout;
import dev.tarn.plan.file.FileTarget;
import dev.tarn.plan.file.ParquetCodec;
import dev.tarn.plan.file.ScannedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rows kept outside the engine for the length of a transaction: few in memory, many in a file. */
final class Recordings {
  private static final int MOST_ROWS_IN_MEMORY = 500;

  private record Held(List<List<@Nullable Object>> rows) implements Supplier<Rows> {
    @Override
    public Rows get() {
      return Rows.of(rows);
    }
  }

  private final Supplier<Path> scratchFiles;
  private final Set<ScannedFile> files = new HashSet<>();

  Recordings(Supplier<Path> scratchFiles) {
    this.scratchFiles = scratchFiles;
  }

  static boolean isConstant(Plan rows) {
    return rows instanceof Plan.Values values
        && values.rows().stream().flatMap(List::stream).allMatch(Expr.Constant.class::isInstance);
  }

  Staged record(Plan rows, Session engine, Execution execution) {
    StagingTable table = StagingTable.fill(rows, engine, execution);
    Plan scan = table.scan(rows.outputs());
    Staged staged;
    if (table.count() <= MOST_ROWS_IN_MEMORY) {
      Held held = new Held(engine.query(scan, execution).toList());
      staged = new Staged(rows, symbols -> new Plan.JavaScan(held, symbols));
    } else {
      ScannedFile file = new ScannedFile(scratchFiles.get(), "");
      files.add(file);
      engine.write(
          scan, new FileTarget.Parquet(file.path(), table.names(), ParquetCodec.SNAPPY), execution);
      staged = new Staged(rows, symbols -> fileScan(file, table, symbols));
    }
    engine.execute(table.drop(), execution);
    return staged;
  }

  private static Plan fileScan(ScannedFile file, StagingTable table, List<Symbol> symbols) {
    List<Symbol> stored = new ArrayList<>();
    List<Plan.Assignment> renamed = new ArrayList<>();
    for (Symbol symbol : symbols) {
      stored.add(new Symbol(table.names().get(stored.size()), symbol.type()));
      renamed.add(new Plan.Assignment(symbol, stored.get(renamed.size())));
    }
    return new Plan.FileScan(List.of(file), new FileLayout.Parquet(), stored, null, null)
        .project(renamed);
  }

  /** Whether the plan gives the same rows whenever it is run in this transaction. */
  boolean repeats(Plan rows) {
    if (rows instanceof Plan.Project project) {
      return repeats(project.input())
          && project.assignments().stream().allMatch(item -> repeats(item.value()));
    }
    if (rows instanceof Plan.Filter filter) {
      return repeats(filter.input()) && repeats(filter.condition());
    }
    return isConstant(rows)
        || (rows instanceof Plan.JavaScan scan && scan.source() instanceof Held)
        || (rows instanceof Plan.FileScan scan && files.containsAll(scan.files()));
  }

  private static boolean repeats(Expr value) {
    return !(value instanceof Parameter || value instanceof Subquery)
        && !(value instanceof Expr.Call call && call.function().isVolatile())
        && value.operands().stream().allMatch(Recordings::repeats);
  }

  void clear() {
    try {
      for (ScannedFile file : files) {
        Files.deleteIfExists(file.path());
      }
    } catch (IOException e) {
      throw TarnException.io("delete a transaction's temporary file", e);
    } finally {
      files.clear();
    }
  }
}
