package dev.tarn.backup;

import dev.tarn.core.secret.VaultKey;
import dev.tarn.lake.blob.CopiedRecords;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Says how each path of a home goes into a backup. One that it does not know is taken as it is. */
record Contents(boolean withKeys) {
  static final List<String> SQLITE_FILES =
      List.of("state.db", "queues.db", "tables.db", "documents.db", CopiedRecords.FILE);
  static final String SERVER = "server";

  private static final Set<String> KEYS = Set.of(VaultKey.FILE, SERVER, "sql_history");
  private static final Set<String> COPIED_APART = Set.of("databases");
  private static final Set<String> OF_PROCESSES =
      Set.of(
          "tmp",
          "running",
          "blobs/staging",
          "blobs/due",
          "logs/copies",
          "server/connection.json",
          "server/lock");
  private static final Pattern UNFINISHED_OR_LOCK = Pattern.compile(".*\\.(lock|new|tmp)");
  // Kafka changes its indexes in place, and makes them again if they are missing.
  private static final Pattern REBUILT_BY_KAFKA =
      Pattern.compile("hubs/kafka/.*\\.(index|timeindex|deleted|cleaned|kafka_cleanshutdown)");
  private static final Pattern RESTORE_POINT = Pattern.compile("restore-points/[^/]+/[^/]+");

  /** Never open what this refuses: closing a file drops all of the process's locks on it. */
  boolean takes(String name, Path path, boolean isFolder) {
    // Users name these files, and a deleted container keeps their names.
    if (name.startsWith("lake/") || name.startsWith("blobs/kept/")) {
      return true;
    }
    if (OF_PROCESSES.contains(name) || COPIED_APART.contains(name) || (!withKeys && isKey(name))) {
      return false;
    }
    if (isFolder) {
      return !RESTORE_POINT.matcher(name).matches() || Files.exists(path.resolve("database.json"));
    }
    return !SQLITE_FILES.contains(name.replaceFirst("-(wal|shm|journal)$", ""))
        && !UNFINISHED_OR_LOCK.matcher(name).matches()
        && !REBUILT_BY_KAFKA.matcher(name).matches();
  }

  /** Whether it gives access, or may hold a password as typed. */
  static boolean isKey(String name) {
    return KEYS.contains(name) || name.startsWith(SERVER + "/");
  }
}
