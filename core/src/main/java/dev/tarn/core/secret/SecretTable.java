package dev.tarn.core.secret;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.state.Schema;
import dev.tarn.core.state.Transaction;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How the state store holds secrets: a row a version. It hides those that are past recovery. */
record SecretTable(Transaction transaction, Instant now) {
  static final Schema SCHEMA =
      new Schema(
          "secrets",
          List.of(
              """
              CREATE TABLE secrets (
                sequence INTEGER PRIMARY KEY,
                vault TEXT NOT NULL,
                name TEXT NOT NULL,
                version TEXT NOT NULL,
                created INTEGER NOT NULL,
                value BLOB NOT NULL,
                UNIQUE (vault, name, version))
              """,
              """
              ALTER TABLE secrets ADD spelling TEXT;
              ALTER TABLE secrets ADD updated INTEGER;
              ALTER TABLE secrets ADD enabled INTEGER NOT NULL DEFAULT 1;
              ALTER TABLE secrets ADD not_before INTEGER;
              ALTER TABLE secrets ADD expires INTEGER;
              ALTER TABLE secrets ADD content_type TEXT;
              ALTER TABLE secrets ADD tags TEXT NOT NULL DEFAULT '{}';
              ALTER TABLE secrets ADD deleted INTEGER;
              UPDATE secrets SET spelling = name, updated = created;
              """));

  /** Oldest first. */
  List<SecretVersion> versions(SecretName name) throws SQLException {
    return transaction.query(
        """
        SELECT * FROM secrets WHERE vault = ? AND name = ? AND (deleted IS NULL OR deleted > ?)
        ORDER BY sequence
        """,
        SecretTable::version,
        name.vault(),
        name.name(),
        recoverableSince());
  }

  List<Vault.Entry> entries() throws SQLException {
    // With max(), SQLite takes the other columns from the row that has it.
    return transaction.query(
        """
        SELECT *, max(sequence), count(*) AS versions FROM secrets
        WHERE deleted IS NULL OR deleted > ? GROUP BY vault, name ORDER BY vault, name
        """,
        row -> new Vault.Entry(version(row), row.getInt("versions")),
        recoverableSince());
  }

  List<SecretVersion> newestAfter(SecretName after, boolean deleted, int most) throws SQLException {
    return transaction.query(
        """
        SELECT *, max(sequence) FROM secrets
        WHERE vault = ? AND name > ? AND (deleted IS NULL OR deleted > ?)
        GROUP BY name HAVING (deleted IS NOT NULL) = ? ORDER BY name LIMIT ?
        """,
        SecretTable::version,
        after.vault(),
        after.name(),
        recoverableSince(),
        deleted,
        most);
  }

  byte[] encryptedValue(SecretVersion version) throws SQLException {
    return transaction
        .query(
            "SELECT value FROM secrets WHERE vault = ? AND name = ? AND version = ?",
            row -> row.getBytes(1),
            version.name().vault(),
            version.name().name(),
            version.id())
        .get(0);
  }

  void insert(SecretVersion version, byte[] encryptedValue) throws SQLException {
    transaction.update(
        "INSERT INTO secrets (vault, name, version, spelling, created, value) VALUES (?,?,?,?,?,?)",
        version.name().vault(),
        version.name().name(),
        version.id(),
        version.spelling(),
        version.created().toEpochMilli(),
        encryptedValue);
    update(version, version.attributes());
  }

  void update(SecretVersion version, SecretAttributes attributes) throws SQLException {
    ObjectNode tags = Json.object();
    attributes.tags().forEach(tags::put);
    transaction.update(
        """
        UPDATE secrets
        SET updated = ?, enabled = ?, not_before = ?, expires = ?, content_type = ?, tags = ?
        WHERE vault = ? AND name = ? AND version = ?
        """,
        now.toEpochMilli(),
        attributes.enabled(),
        millis(attributes.notBefore()),
        millis(attributes.expires()),
        attributes.contentType().orElse(null),
        Json.write(tags),
        version.name().vault(),
        version.name().name(),
        version.id());
  }

  void setDeleted(SecretName name, boolean deleted) throws SQLException {
    transaction.update(
        "UPDATE secrets SET deleted = ? WHERE vault = ? AND name = ?",
        deleted ? now.toEpochMilli() : null,
        name.vault(),
        name.name());
  }

  /** Gives how many versions went. */
  int erase(SecretName name) throws SQLException {
    return transaction.update(
        "DELETE FROM secrets WHERE vault = ? AND name = ?", name.vault(), name.name());
  }

  void eraseThosePastRecovery() throws SQLException {
    transaction.update("DELETE FROM secrets WHERE deleted <= ?", recoverableSince());
  }

  private long recoverableSince() {
    return now.minus(SecretVersion.RECOVERABLE).toEpochMilli();
  }

  private static SecretVersion version(ResultSet row) throws SQLException {
    Map<String, String> tags = new LinkedHashMap<>();
    Json.tryParse(row.getString("tags"))
        .orElseThrow()
        .forEachEntry((tag, value) -> tags.put(tag, value.asText()));
    return new SecretVersion(
        new SecretName(row.getString("vault"), row.getString("name")),
        row.getString("spelling"),
        row.getString("version"),
        instant(row, "created").orElseThrow(),
        instant(row, "updated").orElseThrow(),
        new SecretAttributes(
            row.getBoolean("enabled"),
            instant(row, "not_before"),
            instant(row, "expires"),
            Optional.ofNullable(row.getString("content_type")),
            tags),
        instant(row, "deleted"));
  }

  private static Optional<Instant> instant(ResultSet row, String column) throws SQLException {
    long millis = row.getLong(column);
    return row.wasNull() ? Optional.empty() : Optional.of(Instant.ofEpochMilli(millis));
  }

  private static @Nullable Long millis(Optional<Instant> instant) {
    return instant.map(Instant::toEpochMilli).orElse(null);
  }
}
