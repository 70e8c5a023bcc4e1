package dev.tarn.lake.blob;

import dev.tarn.core.state.Transaction;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files and their records, seen together while nothing changes. */
class View {
  /** Sorts after any name's next character. */
  static final String PAST_ALL = Character.toString(Character.MAX_CODE_POINT);

  static final String PAST_COLUMNS = "name, kind, body, time, until, deleted, expires, file";

  static final boolean MAY_IGNORE_CASE = !System.getProperty("os.name").equals("Linux");

  final Transaction sql;
  final Places places;
  final Instant now;

  View(Transaction sql, Places places, Instant now) {
    this.sql = sql;
    this.places = places;
    this.now = now;
  }

  Optional<BlobRow> find(BlobPath path) throws IOException, SQLException {
    Path local = places.locate(path);
    Optional<BasicFileAttributes> file = Stamp.look(local).filter(found -> !found.isOther());
    if (file.isEmpty()) {
      return places.mountsBeneath(path).isEmpty()
          ? Optional.empty()
          : Optional.of(wayToMount(path));
    }
    if (MAY_IGNORE_CASE && !path.isContainer() && places.mountOf(path).isEmpty()) {
      requireSameCase(path, local);
    }
    return Optional.of(described(path, file.get()));
  }

  BlobRow get(BlobPath path) throws IOException, SQLException {
    Optional<BlobRow> found =
        find(path).filter(row -> !path.isContainer() || row.blob().isFolder());
    if (found.isEmpty()) {
      throw missing(path);
    }
    return found.get();
  }

  StorageException missing(BlobPath path) throws IOException {
    return StorageException.notFound(hasContainer(path) ? path : path.top());
  }

  void requireContainer(BlobPath path) throws IOException {
    if (!hasContainer(path)) {
      throw StorageException.notFound(path.top());
    }
  }

  boolean hasContainer(BlobPath path) throws IOException {
    return Files.isDirectory(places.locate(path.top()))
        || !places.mountsBeneath(path.top()).isEmpty();
  }

  BlobRow described(BlobPath path, BasicFileAttributes file) throws SQLException {
    return recorded(path).map(row -> row.against(file)).orElseGet(() -> BlobRow.ofFile(path, file));
  }

  Optional<BlobRow> recorded(BlobPath path) throws SQLException {
    return recorded(sql, path, now);
  }

  static Optional<BlobRow> recorded(Transaction sql, BlobPath path, Instant now)
      throws SQLException {
    return sql
        .query(
            "SELECT body FROM blobs WHERE container = ? AND name = ?",
            row -> BlobRow.fromJson(path, row.getString(1), now),
            path.containerKey(),
            path.name())
        .stream()
        .findFirst();
  }

  static boolean store(Transaction sql, BlobRow row, @Nullable String blocks) throws SQLException {
    BlobPath path = row.blob().path();
    boolean tagged = !row.blob().properties().tags().isEmpty();
    return sql.update(
            "INSERT OR REPLACE INTO blobs VALUES (?, ?, ?, ?, ?)",
            path.containerKey(),
            path.name(),
            row.toJson(),
            tagged,
            blocks)
        > 0;
  }

  /** The committed block list, unless the file has been changed by hand since. */
  @Nullable String blocksOf(BlobRow current) throws SQLException {
    BlobPath path = current.blob().path();
    if (recorded(path).filter(row -> row.stamp().hasContentOf(current.stamp())).isEmpty()) {
      return null;
    }
    return sql.query(
            "SELECT blocks FROM blobs WHERE container = ? AND name = ?",
            row -> row.getString(1),
            path.containerKey(),
            path.name())
        .get(0);
  }

  @Nullable String blocksOf(PastBlob past) throws SQLException {
    return sql.query("SELECT blocks FROM past WHERE file = ?", row -> row.getString(1), past.file())
        .get(0);
  }

  /** The block list of a blob as it was when it was looked at, if that is still known. */
  @Nullable String blocksOf(Blob seen) throws SQLException, IOException {
    Optional<BlobRow> current =
        find(seen.path()).filter(row -> row.blob().etag().equals(seen.etag()));
    if (current.isPresent()) {
      return blocksOf(current.get());
    }
    Optional<PastBlob> kept =
        past(seen.path()).stream().filter(old -> old.blob().etag().equals(seen.etag())).findFirst();
    return kept.isPresent() ? blocksOf(kept.get()) : null;
  }

  /** Oldest first, without what has expired. */
  List<PastBlob> past(BlobPath path) throws SQLException {
    return sql.query(
        "SELECT "
            + PAST_COLUMNS
            + " FROM past WHERE container = ? AND name = ? AND (expires IS NULL OR expires > ?)"
            + " ORDER BY time, rowid",
        row -> pastBlob(path, row),
        path.containerKey(),
        path.name(),
        BlobRow.micros(now));
  }

  Optional<PastBlob> past(BlobPath path, PastBlob.Id id) throws SQLException {
    return sql
        .query(
            "SELECT "
                + PAST_COLUMNS
                + " FROM past WHERE container = ? AND name = ? AND time = ? AND kind = ?"
                + " AND deleted IS NULL",
            row -> pastBlob(path, row),
            path.containerKey(),
            path.name(),
            BlobRow.micros(id.time()),
            id.kind().name())
        .stream()
        .findFirst();
  }

  /** The names from {@code from} on, with the prefix, that a table has. */
  List<String> names(String table, BlobPath container, String prefix, String from, int most)
      throws SQLException {
    return sql.query(
        "SELECT DISTINCT name FROM "
            + table
            + " WHERE container = ? AND name >= ? AND name < ? ORDER BY name LIMIT ?",
        row -> row.getString(1),
        container.containerKey(),
        BlobPath.ORDER.compare(from, prefix) > 0 ? from : prefix,
        prefix + PAST_ALL,
        most);
  }

  Optional<Integer> retentionSetByApi(String account) throws SQLException {
    return sql
        .query(
            "SELECT retention FROM services WHERE account = ? AND retention > 0",
            row -> row.getInt(1),
            account)
        .stream()
        .findFirst();
  }

  PastBlob pastBlob(BlobPath container, ResultSet row) throws SQLException {
    BlobPath path = container.named(row.getString("name"));
    return new PastBlob(
        PastBlob.Kind.valueOf(row.getString("kind")),
        BlobRow.fromJson(path, row.getString("body"), now).blob(),
        BlobRow.time(row.getLong("time")),
        BlobRow.time(row.getLong("until")),
        timeIfSet(row, "deleted"),
        timeIfSet(row, "expires"),
        row.getString("file"));
  }

  private static Optional<Instant> timeIfSet(ResultSet row, String column) throws SQLException {
    long micros = row.getLong(column);
    return row.wasNull() ? Optional.empty() : Optional.of(BlobRow.time(micros));
  }

  private BlobRow wayToMount(BlobPath path) throws SQLException {
    Blob bare = Blob.made(path, Blob.Type.FOLDER, 0, Instant.EPOCH, BlobProperties.NONE);
    return recorded(path).orElse(new BlobRow(bare, Stamp.FOLDER));
  }

  private static void requireSameCase(BlobPath path, Path local) throws IOException {
    String real = local.toRealPath(LinkOption.NOFOLLOW_LINKS).toString();
    if (!real.replace(File.separatorChar, '/').endsWith("/" + path.name())) {
      throw StorageException.conflict(
          "This file system cannot tell " + path + " from the name that is there: " + real + ".");
    }
  }
}
