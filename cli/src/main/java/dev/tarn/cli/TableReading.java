package dev.tarn.cli;

import dev.tarn.lake.format.FileFormat;
import dev.tarn.lake.format.KnownFormats;
import dev.tarn.lake.format.ScanOptions;
import dev.tarn.lake.inspect.LakeTables;
import dev.tarn.plan.Plan;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of commands that read files as a table. */
final class TableReading {
  @Option(
      names = "--delimiter",
      paramLabel = "TEXT",
      description = "Reads delimited text with a header; \\t is a tab.")
  private @Nullable String delimiter;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The encoding of delimited text, such as windows-1252.")
  private @Nullable String encoding;

  Plan read(String path, Path directory, ScanOptions options, Wiring wiring) {
    return new LakeTables(wiring.lake(), wiring.clock(), wiring.formats())
        .read(new LakePlaces(wiring.lake()).readable(path, directory), format(), options);
  }

  private Optional<FileFormat> format() {
    return KnownFormats.stated(Optional.ofNullable(delimiter), Optional.ofNullable(encoding));
  }
}
