package dev.tarn.lake.format.delimited;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.format.ColumnUnion;
import dev.tarn.lake.format.FileFormat;
import dev.tarn.lake.format.FormatContext;
import dev.tarn.lake.format.InputFile;
import dev.tarn.lake.format.OutputColumn;
import dev.tarn.lake.format.OutputFile;
import dev.tarn.lake.format.OutputFiles;
import dev.tarn.lake.format.RowReader;
import dev.tarn.lake.format.Scan;
import dev.tarn.lake.format.ScanOptions;
import dev.tarn.lake.format.text.TextFileWriter;
import dev.tarn.plan.Column;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Type;
import dev.tarn.plan.engine.Session;
import dev.tarn.plan.file.FileLayout;
import dev.tarn.plan.file.ScannedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Delimited text. All its columns are text; those of a file with no header are Prop_0 onward.
 *
 * @param leastEngineSize the average size of file, in bytes, from which the engine's reader is
 *     tried
 * @param isLenient whether, as in Spark, a value with stray quotes is text and a column with no
 *     name gets one
 * @param isGuessed whether nobody stated the delimiter, so that each file is read with the usual
 *     one that fits it
 */
public record DelimitedFormat(
    DelimitedOptions options, long leastEngineSize, boolean isLenient, boolean isGuessed)
    implements FileFormat {

  /** The names of a file's columns, and the settings that read it. */
  private record Start(List<String> names, DelimitedOptions options) {}

  public DelimitedFormat(DelimitedOptions options, long leastEngineSize) {
    this(options, leastEngineSize, false, false);
  }

  /** The engine spends about as long opening a file as Java takes to read this much of it. */
  public DelimitedFormat(DelimitedOptions options) {
    this(options, 32 << 10);
  }

  public DelimitedFormat lenient() {
    return new DelimitedFormat(options, leastEngineSize, true, isGuessed);
  }

  public DelimitedFormat guessed() {
    return new DelimitedFormat(options, leastEngineSize, isLenient, true);
  }

  @Override
  public List<Column> columns(InputFile file, FormatContext context) {
    return start(file, false).names().stream()
        .map(name -> new Column(name, Type.Scalar.TEXT))
        .toList();
  }

  @Override
  public Scan scan(List<InputFile> files, ScanOptions wanted, FormatContext context) {
    ColumnUnion union = new ColumnUnion();
    List<InputFile> filled = new ArrayList<>();
    Set<DelimitedOptions> used = new HashSet<>();
    IdentityHashMap<InputFile, DelimitedOptions> settings = new IdentityHashMap<>();
    IdentityHashMap<InputFile, int[]> places = new IdentityHashMap<>();
    for (InputFile file : files) {
      context.cancellation().throwIfCancelled();
      Start start = start(file, true);
      List<String> names = start.names();
      settings.put(file, start.options());
      if (!names.isEmpty()) {
        filled.add(file);
        used.add(start.options());
      }
      places.put(file, names.isEmpty() ? new int[0] : union.add(names));
    }
    List<Column> columns = union.columns();
    FastPath fast = new FastPath(used.stream().findAny().orElse(options));
    Optional<FileLayout> layout =
        union.hasOneHeader() && used.size() <= 1 && !wanted.lines() && !wanted.isLimited()
            ? fast.layout(filled, columns.size(), leastEngineSize, context.cancellation())
            : Optional.empty();
    if (layout.isPresent()) {
      List<ScannedFile> plain = new ArrayList<>();
      for (int index = 0; index < files.size(); index++) {
        InputFile file = files.get(index);
        if (Objects.requireNonNull(places.get(file)).length > 0) {
          plain.add(scanned(file, wanted.labelOf(file.name(), index)));
        }
      }
      return Scan.byEngine(plain, layout.get(), columns, wanted)
          .counting(fast.provenRows() - (options.header() ? filled.size() : 0));
    }
    RowReader.Opener opener =
        file -> {
          DelimitedReader reader =
              DelimitedReader.open(file, Objects.requireNonNull(settings.get(file)));
          if (isLenient) {
            reader.keepStrayQuotes(wanted.notices());
          }
          return new AlignedRows(reader, Objects.requireNonNull(places.get(file)), wanted);
        };
    return Scan.byReader(files, opener, columns, wanted, context);
  }

  /** The engine's own reading of a file whose rows all have this width, if it can have one. */
  public Optional<Scan> engineScan(InputFile file, int width, Cancellation cancellation) {
    List<Column> columns = Collections.nCopies(width, new Column("field", Type.Scalar.TEXT));
    return engineLayout(List.of(file), width, cancellation)
        .map(
            layout ->
                Scan.byEngine(
                    List.of(scanned(file, file.name())), layout, columns, ScanOptions.DEFAULT));
  }

  /** How the engine reads files whose rows all have this width, if it can. */
  public Optional<FileLayout> engineLayout(
      List<InputFile> files, int width, Cancellation cancellation) {
    return new FastPath(options).layout(files, width, leastEngineSize, cancellation);
  }

  private static ScannedFile scanned(InputFile file, String label) {
    return new ScannedFile(file.plainFile().orElseThrow(), label);
  }

  private Start start(InputFile file, boolean checked) {
    try {
      return start(file, options, checked);
    } catch (IOException e) {
      throw TarnException.io("read " + file.name(), e);
    } catch (TarnException e) {
      // Its own remedy names a dataset's settings.
      throw isGuessed && e.position().isPresent()
          ? e.withRemedy(
              "Save it as UTF-8 with the header on its first line, or state its delimiter and encoding.")
          : e;
    }
  }

  private Start start(InputFile file, DelimitedOptions tried, boolean checked) throws IOException {
    try (DelimitedReader reader = DelimitedReader.open(file, tried)) {
      Optional<String> other =
          isGuessed && tried.equals(options) ? reader.likelierDelimiter() : Optional.empty();
      if (other.isPresent()) {
        return start(file, options.withColumnDelimiter(other.get()), checked);
      }
      if (checked) {
        reader.requireFittingSettings();
      }
      return new Start(reader.names(isLenient || isGuessed), tried);
    }
  }

  @Override
  public boolean holdsOnlyText() {
    return true;
  }

  @Override
  public long write(
      Plan plan, List<OutputColumn> columns, OutputFiles files, FormatContext context) {
    if (plan.outputs().stream().anyMatch(output -> output.type() != Type.Scalar.TEXT)) {
      throw new IllegalArgumentException("Delimited text holds only text: " + plan.outputs());
    }
    RowJoiner joiner = new RowJoiner(options, columns);
    OutputFiles remaining = files;
    if (files.isOneFile()
        && FormatContext.needsEngine(plan)
        && new FastPath(options).canWrite(columns)) {
      OutputFile file = files.next().get();
      if (file.plainFile().isPresent()) {
        return writeByEngine(plan, columns, joiner.header(), file.plainFile().get(), context);
      }
      remaining = OutputFiles.one(file);
    }
    return new TextFileWriter(options.encoding(), joiner.header(), "", "")
        .write(context.rows(plan), joiner::row, remaining);
  }

  private long writeByEngine(
      Plan plan, List<OutputColumn> columns, String header, Path path, FormatContext context) {
    try (Session session = context.openSession()) {
      long rows =
          session.write(
              plan, new FastPath(options).target(path, header, columns), context.execution());
      if (rows == 0) {
        Files.writeString(path, options.encoding().mark() + header);
      }
      return rows;
    } catch (IOException e) {
      throw TarnException.io("write the sink's file", e);
    }
  }

  /** A file's rows, with each value at its column's place among those of all the files. */
  private record AlignedRows(DelimitedReader reader, int[] places, ScanOptions wanted)
      implements RowReader {
    @Override
    public boolean read(@Nullable Object[] row) throws IOException {
      if (!reader.next(wanted.badRows())) {
        return false;
      }
      reader.noticeEmptyRow(wanted.notices());
      for (int column = 0; column < places.length; column++) {
        row[places[column]] = reader.value(column);
      }
      return true;
    }

    @Override
    public long line() {
      return reader.line();
    }

    @Override
    public void close() throws IOException {
      reader.close();
    }
  }
}
