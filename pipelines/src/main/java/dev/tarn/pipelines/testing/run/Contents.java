package dev.tarn.pipelines.testing.run;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.document.PlainText;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakePath;
import dev.tarn.lake.format.FileFormat;
import dev.tarn.lake.format.FormatContext;
import dev.tarn.lake.format.KnownFormats;
import dev.tarn.lake.format.ScanOptions;
import dev.tarn.lake.inspect.LakeTables;
import dev.tarn.pipelines.testing.rows.ResultTables;
import dev.tarn.pipelines.testing.rows.RowSet;
import dev.tarn.pipelines.testing.rows.RowText;
import dev.tarn.pipelines.testing.spec.RowSource;
import dev.tarn.plan.engine.Execution;
import dev.tarn.sql.SqlSession;
import java.nio.file.Path;
import java.util.Optional;

/** Reads rows from a test's own files, its lake and its databases. */
record Contents(Sandbox sandbox, Cancellation cancellation) {
  static LakePath place(Lake lake, String written, Position position) {
    try {
      return lake.named(written);
    } catch (TarnException e) {
      throw e.at(position);
    }
  }

  static boolean isDelimited(Path file) {
    return file.toString().matches("(?is).*\\.[ct]sv");
  }

  static String text(Path file) {
    return PlainText.read(file, String.valueOf(file.getFileName()));
  }

  RowSet of(RowSource source) {
    if (source instanceof RowSource.Inline inline) {
      return inline.table();
    }
    Path file = ((RowSource.InFile) source).file();
    try {
      return isDelimited(file)
          ? RowText.parse(text(file))
          : at(sandbox.lake().local(file), Optional.empty());
    } catch (TarnException e) {
      throw e.at(source.position());
    }
  }

  RowSet at(LakePath path, Optional<String> delimiter) {
    FormatContext context = formats();
    Optional<FileFormat> format = KnownFormats.stated(delimiter, Optional.empty());
    LakeTables tables = new LakeTables(sandbox.lake(), sandbox.clock(), context);
    return RowSet.of(tables.read(path, format, ScanOptions.DEFAULT.withFineTimes()), context);
  }

  Optional<RowSet> query(String database, String sql) {
    try (SqlSession session = sandbox.connect(database, cancellation)) {
      ResultTables results = new ResultTables();
      session.run(sql, results, cancellation);
      results.throwIfAny();
      return results.first();
    }
  }

  FormatContext formats() {
    FormatContext shared = sandbox.formats();
    return new FormatContext(shared.engine(), shared.scratch(), new Execution(cancellation));
  }
}
