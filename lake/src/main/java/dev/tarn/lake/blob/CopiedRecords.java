package dev.tarn.lake.blob;

import dev.tarn.core.home.Home;
import dev.tarn.core.state.StateStore;
import dev.tarn.core.state.Transaction;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;

/**
 * The blob records of a copy of a home, which nothing else has open. A {@link Stamp} names an
 * inode, so without this every copied file would count as changed by hand, and get another ETag.
 *
 * <p>Files come with their paths from the lake's top, and those outside any container are skipped.
 */
public record CopiedRecords(Home copy) {
  private interface Rule {
    BlobRow row(BlobPath path, Optional<BlobRow> stored, BasicFileAttributes file);
  }

  /** Where a home has its records, from its root. */
  public static final String FILE = "blobs/state.db";

  /** Finishes a change that a killed process began, which could not be done in a copy. */
  public static void settle(Home original) {
    Ledger.of(original).settle();
  }

  /** Records each of the original's files as its clients see it. */
  public void describe(Iterator<Map.Entry<String, BasicFileAttributes>> files) {
    rewrite(
        files,
        (path, stored, file) ->
            stored.map(row -> row.against(file)).orElseGet(() -> BlobRow.ofFile(path, file)));
  }

  /** Makes those records true of the files' copies. */
  public void restamp(Iterator<Map.Entry<String, BasicFileAttributes>> files) {
    rewrite(
        files,
        (path, stored, file) ->
            stored
                .map(row -> new BlobRow(row.blob(), Stamp.of(file)))
                .orElseGet(() -> BlobRow.ofFile(path, file)));
  }

  private void rewrite(Iterator<Map.Entry<String, BasicFileAttributes>> files, Rule rule) {
    try (StateStore state = new StateStore(copy, FILE)) {
      if (state.exists()) {
        state.write(
            BlobSchema.SCHEMA,
            sql -> {
              while (files.hasNext()) {
                Map.Entry<String, BasicFileAttributes> file = files.next();
                String[] parts = file.getKey().split("/", 3);
                if (parts.length == 3) {
                  rewrite(sql, new BlobPath(parts[0], parts[1], parts[2]), file.getValue(), rule);
                }
              }
              return true;
            });
      }
    }
  }

  private static void rewrite(Transaction sql, BlobPath path, BasicFileAttributes file, Rule rule)
      throws SQLException {
    // At the start of time, no lease or rehydration has run out.
    Optional<BlobRow> stored = View.recorded(sql, path, Instant.EPOCH);
    BlobRow row = rule.row(path, stored, file);
    if (stored.isEmpty()) {
      View.store(sql, row, null);
    } else if (!row.equals(stored.get())) {
      sql.update(
          "UPDATE blobs SET body = ?, blocks = CASE WHEN ? THEN blocks END"
              + " WHERE container = ? AND name = ?",
          row.toJson(),
          // A file that was changed by hand has lost its block list.
          row.blob().modified().equals(stored.get().blob().modified())
              && row.stamp().size() == stored.get().stamp().size(),
          path.containerKey(),
          path.name());
    }
  }
}
