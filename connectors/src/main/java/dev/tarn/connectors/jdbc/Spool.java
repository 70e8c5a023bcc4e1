package dev.tarn.connectors.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.error.TarnException;
import dev.tarn.lake.Scratch;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Rows;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.Type;
import dev.tarn.plan.file.FileLayout;
import dev.tarn.plan.file.ScannedFile;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A result on disk, as {@link CopyText}. The database is read once, and let go, however often the
 * rows are read after that.
 */
public final class Spool {
  // The engine reads lines of up to 2 MB.
  private static final int LONGEST_FOR_ENGINE = 1 << 20;
  private static final int BUFFER = 1 << 16;

  private final Scratch scratch;
  private final long limit;
  private final List<Part> parts = new ArrayList<>();

  /** Keeps up to {@code limit} rows of each part. */
  public Spool(Scratch scratch, long limit) {
    this.scratch = scratch;
    this.limit = limit;
  }

  /** One more part, whose rows follow those of the earlier ones. */
  Part newPart() {
    Part part = new Part(scratch.newFile(), limit);
    parts.add(part);
    return part;
  }

  long limit() {
    return limit;
  }

  boolean isLimited() {
    return limit < Long.MAX_VALUE;
  }

  public int resultSets() {
    return parts.get(0).resultSets;
  }

  /**
   * The columns, with each open one given a kind that holds all its values.
   *
   * @param usualScale what a number of any digits is given, if that loses none
   */
  public List<RemoteColumn> columns(int usualScale) {
    List<RemoteColumn> declared = parts.get(0).columns;
    List<OpenColumn> surveys = declared.stream().map(OpenColumn::new).toList();
    if (declared.stream().anyMatch(RemoteColumn::isOpen)) {
      try (Rows rows = new Lines()) {
        for (@Nullable Object[] row = rows.next(); row != null; row = rows.next()) {
          for (int i = 0; i < row.length; i++) {
            surveys.get(i).see((String) row[i]);
          }
        }
      }
    }
    return surveys.stream().map(survey -> survey.settled(usualScale)).toList();
  }

  /** Every value as text, still escaped. */
  public Plan scan() {
    List<Symbol> fields =
        parts.get(0).columns.stream().map(it -> new Symbol(it.name(), Type.Scalar.TEXT)).toList();
    // To the engine, a lone empty value is a blank line.
    if (fields.size() == 1 || parts.stream().anyMatch(part -> part.longest > LONGEST_FOR_ENGINE)) {
      return new Plan.JavaScan(Lines::new, fields);
    }
    return new Plan.FileScan(
        parts.stream().map(part -> new ScannedFile(part.file, "")).toList(),
        new FileLayout.Delimited("\t", "", true, List.of(CopyText.NULL), false),
        fields,
        null,
        null);
  }

  /** The first result set of one batch. */
  static final class Part implements RemoteResults, Closeable {
    private final Path file;
    private final long limit;
    private final StringBuilder text = new StringBuilder();
    private OutputStream out = OutputStream.nullOutputStream();
    private List<RemoteColumn> columns = List.of();
    private int resultSets;
    private int longest;

    private Part(Path file, long limit) {
      this.file = file;
      this.limit = limit;
    }

    @Override
    public long start(List<RemoteColumn> found) {
      if (++resultSets > 1) {
        return 0;
      }
      columns = found;
      try {
        out = new BufferedOutputStream(Files.newOutputStream(file), BUFFER);
        // Without a header, a first value that starts with a byte order mark would lose it.
        out.write(
            (String.join("\t", Collections.nCopies(found.size(), "c")) + "\n").getBytes(UTF_8));
      } catch (IOException e) {
        throw unwritable(e);
      }
      return limit;
    }

    @Override
    public void row(@Nullable String[] texts) {
      text.setLength(0);
      CopyText.append(texts, text);
      try {
        line(text.toString().getBytes(UTF_8));
      } catch (IOException e) {
        throw unwritable(e);
      }
    }

    void line(byte[] line) throws IOException {
      out.write(line);
      longest = Math.max(longest, line.length);
    }

    @Override
    public void close() throws IOException {
      out.close();
    }

    static TarnException unwritable(IOException cause) {
      return TarnException.io("keep the source's rows in the home's tmp folder", cause);
    }
  }

  private final class Lines implements Rows {
    private final Iterator<Part> rest = parts.iterator();
    private BufferedReader reader = new BufferedReader(java.io.Reader.nullReader());

    @Override
    public @Nullable Object @Nullable [] next() {
      try {
        String line = reader.readLine();
        while (line == null && rest.hasNext()) {
          reader.close();
          reader = Files.newBufferedReader(rest.next().file);
          line = reader.readLine() == null ? null : reader.readLine();
        }
        return line == null
            ? null
            : Arrays.stream(line.split("\t", -1))
                .map(it -> it.equals(CopyText.NULL) ? null : it)
                .toArray();
      } catch (IOException e) {
        throw Part.unwritable(e);
      }
    }

    @Override
    public void close() {
      try {
        reader.close();
      } catch (IOException e) {
        throw Part.unwritable(e);
      }
    }
  }
}
