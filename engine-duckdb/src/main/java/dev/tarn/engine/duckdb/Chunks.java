package dev.tarn.engine.duckdb;

import dev.tarn.plan.Type;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/** A streamed result, read from the engine's vectors, which is several times quicker than JDBC. */
final class Chunks {
  private final DuckDBChunkedResult result;
  private final Carrier[] carriers;
  private final DuckDBReadableVector[] vectors;
  private long rows;
  private long nextRow;

  /** Waits for the first rows, so that a query that fails before them does so here. */
  Chunks(DuckDBChunkedResult result, List<Type> types) throws SQLException {
    this.result = result;
    this.carriers = types.stream().map(Carrier::of).toArray(Carrier[]::new);
    this.vectors = new DuckDBReadableVector[carriers.length];
    fetch();
  }

  /** A file's timestamps may be infinite, or finer than their type says; carriers hold neither. */
  static boolean hold(List<Type> types) {
    return !types.isEmpty() && types.stream().allMatch(Chunks::holds);
  }

  private static boolean holds(Type type) {
    return type instanceof Type.Decimal
        || (type instanceof Type.Scalar scalar
            && switch (scalar) {
              case BOOLEAN, INT8, INT16, INT32, INT64, FLOAT32, FLOAT64, DATE, TEXT, BINARY, UUID ->
                  true;
              case TIME, TIMESTAMP, TIMESTAMP_NANOS, INSTANT -> false;
            });
  }

  /** The query with its columns as their carriers hold them, and of exactly those types. */
  static String carrying(String query, List<Type> types) {
    StringJoiner values = new StringJoiner(", ");
    StringJoiner names = new StringJoiner(", ");
    for (int i = 0; i < types.size(); i++) {
      names.add("v" + i);
      values.add(Carrier.of(types.get(i)).encode(SqlText.cast("v" + i, types.get(i))));
    }
    return "SELECT " + values + " FROM (" + query + ") AS t(" + names + ")";
  }

  @Nullable Object @Nullable [] next() throws SQLException {
    if (nextRow == rows && rows > 0) {
      fetch();
    }
    if (rows == 0) {
      return null;
    }
    @Nullable Object[] row = new Object[carriers.length];
    for (int i = 0; i < row.length; i++) {
      row[i] = carriers[i].read(vectors[i], nextRow);
    }
    nextRow++;
    return row;
  }

  private void fetch() throws SQLException {
    nextRow = 0;
    rows = result.nextChunk() ? result.chunk().rowCount() : 0;
    if (rows == 0) {
      DriverInternals.throwIfFailed(result);
      return;
    }
    DuckDBDataChunkReader chunk = result.chunk();
    for (int i = 0; i < vectors.length; i++) {
      vectors[i] = chunk.vector(i);
    }
  }
}
