package dev.tarn.link;

import dev.tarn.core.error.TarnException;
import dev.tarn.plan.Column;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Rows;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.Type;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Changes that wait for a commit, in a file. Only the keys of those after a snapshot are in memory.
 */
final class Batch implements AutoCloseable {
  private static final int ROWS_BETWEEN_RESETS = 100;

  /**
   * A key as it was given, and the place of its last row, or -1, with that row's gaps by column.
   */
  private record Latest(List<Object> key, long row, Map<Integer, Unchanged> unchanged) {}

  private final Path file;
  private final ObjectOutputStream out;
  private final boolean isSnapshot;
  private final Map<List<Object>, Latest> latest = new HashMap<>();
  private final Set<Long> replaced = new HashSet<>();
  private final Set<Integer> unchangedInTable = new HashSet<>();
  private final Set<Integer> unchangedInBatch = new HashSet<>();
  private long rows;

  Batch(Path file, boolean isSnapshot) {
    this.file = file;
    this.isSnapshot = isSnapshot;
    try {
      this.out = new ObjectOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
    } catch (IOException e) {
      throw failure(e);
    }
  }

  boolean isSnapshot() {
    return isSnapshot;
  }

  /**
   * The row is null for a deletion. It may be shorter than the table is by the commit.
   *
   * @param formerKey that of the row which has the values that are {@link Unchanged}
   */
  void add(List<Object> formerKey, List<Object> key, @Nullable Object @Nullable [] row) {
    if (!isSnapshot) {
      Map<Integer, Unchanged> unchanged = row == null ? Map.of() : placeUnchanged(formerKey, row);
      if (!comparable(formerKey).equals(comparable(key))) {
        note(new Latest(formerKey, -1, Map.of()));
      }
      note(new Latest(key, row == null ? -1 : rows, unchanged));
    }
    try {
      if (row != null) {
        out.writeObject(row);
        // The stream remembers all that it has written until it is reset.
        if (++rows % ROWS_BETWEEN_RESETS == 0) {
          out.reset();
        }
      }
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private void note(Latest change) {
    Latest earlier = latest.put(comparable(change.key()), change);
    if (earlier != null) {
      replaced.add(earlier.row());
    }
  }

  private static List<Object> comparable(List<Object> key) {
    return key.stream()
        .map(part -> part instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : part)
        .toList();
  }

  private Map<Integer, Unchanged> placeUnchanged(List<Object> formerKey, @Nullable Object[] row) {
    Map<Integer, Unchanged> placed = new HashMap<>();
    for (int i = 0; i < row.length; i++) {
      if (row[i] instanceof Unchanged) {
        Latest former = latest.get(comparable(formerKey));
        Unchanged place =
            former == null
                ? new Unchanged(-1, formerKey)
                : former.unchanged().getOrDefault(i, new Unchanged(former.row(), List.of()));
        (place.row() < 0 ? unchangedInTable : unchangedInBatch).add(i);
        placed.put(i, place);
        row[i] = place;
      }
    }
    return Map.copyOf(placed);
  }

  /** Every key that changed. */
  Plan keys(List<Column> columns) {
    List<List<Object>> keys = latest.values().stream().map(Latest::key).toList();
    return new Plan.JavaScan(() -> Rows.of(keys), Symbol.forColumns(columns));
  }

  /** The last row of each key that has one. */
  Plan rows(List<Column> columns) {
    return scan(columns, (place, row) -> replaced.contains(place) ? null : widened(row, columns));
  }

  /** The same, where {@code table} gives the rows that these replace. */
  Plan rows(Replica.Layout layout, Supplier<Plan> table) {
    if (unchangedInTable.isEmpty() && unchangedInBatch.isEmpty()) {
      return rows(layout.columns());
    }
    Unchanged.Filling filling = new Unchanged.Filling(layout, unchangedInTable, unchangedInBatch);
    return filling.over(
        scan(
            filling.scanned(),
            (place, row) -> replaced.contains(place) ? null : filling.scanned(row)),
        table,
        column ->
            scan(
                List.of(new Column("place", Type.Scalar.INT64), layout.columns().get(column)),
                (place, row) ->
                    replaced.contains(place) && !(row[column] instanceof Unchanged)
                        ? new Object[] {place, row[column]}
                        : null));
  }

  private Plan scan(List<Column> columns, Shape shape) {
    try {
      out.flush();
    } catch (IOException e) {
      throw failure(e);
    }
    return new Plan.JavaScan(() -> new Reader(shape), Symbol.forColumns(columns));
  }

  private static @Nullable Object[] widened(Object[] row, List<Column> columns) {
    @Nullable Object[] wide = Arrays.copyOf(row, columns.size());
    for (int i = 0; i < row.length; i++) {
      Type type = columns.get(i).type();
      if (row[i] != null && type == Type.Scalar.TEXT) {
        wide[i] = row[i].toString();
      } else if (row[i] instanceof Long whole && type == Type.Scalar.FLOAT64) {
        wide[i] = whole.doubleValue();
      }
    }
    return wide;
  }

  @Override
  public void close() {
    try {
      out.close();
      Files.deleteIfExists(file);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private TarnException failure(IOException cause) {
    return TarnException.io("keep a link's changes in " + file, cause);
  }

  private interface Shape {
    /** Null leaves the row out. */
    @Nullable Object @Nullable [] of(long place, Object[] row);
  }

  private final class Reader implements Rows {
    private final ObjectInputStream in;
    private final Shape shape;
    private long next;

    Reader(Shape shape) {
      this.shape = shape;
      try {
        this.in = new ObjectInputStream(new BufferedInputStream(Files.newInputStream(file)));
      } catch (IOException e) {
        throw failure(e);
      }
    }

    @Override
    public @Nullable Object @Nullable [] next() {
      try {
        while (next < rows) {
          @Nullable Object[] row = shape.of(next++, (Object[]) in.readObject());
          if (row != null) {
            return row;
          }
        }
        return null;
      } catch (IOException e) {
        throw failure(e);
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public void close() {
      try {
        in.close();
      } catch (IOException e) {
        throw failure(e);
      }
    }
  }
}
