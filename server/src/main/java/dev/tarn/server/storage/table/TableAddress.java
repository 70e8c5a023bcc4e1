package dev.tarn.server.storage.table;

import dev.tarn.core.text.UrlText;
import dev.tarn.lake.blob.StorageException;
import dev.tarn.lake.table.EntityKey;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A table, or one entity of it, as a URL names it. */
record TableAddress(String table, Optional<EntityKey> key) {
  private static final String KEY = "(PartitionKey|RowKey)\\s*=\\s*((?:'[^']*+')++)";
  private static final Pattern FORM =
      Pattern.compile("(\\w+)(?:\\((?:\\s*" + KEY + "\\s*,\\s*" + KEY + "\\s*)?\\))?/?");

  static TableAddress parse(String resource) {
    Matcher parts = FORM.matcher(resource);
    if (!parts.matches() || (parts.group(2) != null && parts.group(2).equals(parts.group(4)))) {
      throw new StorageException(
          400, "InvalidInput", "'" + resource + "' names neither a table nor an entity.");
    }
    if (parts.group(2) == null) {
      return new TableAddress(parts.group(1), Optional.empty());
    }
    int partition = parts.group(2).equals(EntityKey.PARTITION) ? 3 : 5;
    EntityKey key =
        new EntityKey(unquote(parts.group(partition)), unquote(parts.group(8 - partition)));
    return new TableAddress(parts.group(1), Optional.of(key));
  }

  static String link(String table, EntityKey key) {
    return "%s(PartitionKey='%s',RowKey='%s')"
        .formatted(table, quote(key.partition()), quote(key.row()));
  }

  private static String quote(String key) {
    return UrlText.escape(key.replace("'", "''"));
  }

  private static String unquote(String quoted) {
    return quoted.substring(1, quoted.length() - 1).replace("''", "'");
  }
}
