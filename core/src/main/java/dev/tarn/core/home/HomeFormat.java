package dev.tarn.core.home;

import dev.tarn.core.error.TarnException;

/**
 * Every format that Tarn stores, and the version that this release writes. Raise a version, with a
 * migration, for any change that an earlier release would misread.
 */
public enum HomeFormat {
  // Tables in SQLite. Each has its Schema's name, and counts that one's migrations.
  HISTORY("history", 3),
  QUEUE("queue", 1),
  TRIGGERS("triggers", 1),
  PRINCIPALS("principals", 1),
  SECRETS("secrets", 2),
  STORAGE_KEYS("storage keys", 1),
  DATA_ROLES("data roles", 1),
  ALERTS("alerts", 1),
  STUDIO("studio", 1),
  BLOBS("blobs", 1),
  STORAGE_QUEUES("storage queues", 1),
  STORAGE_TABLES("storage tables", 1),
  DOCUMENTS("document containers", 1),

  /** A database's or restore point's whole folder: catalog, rows, counters and label. */
  DATABASE("database", 1),
  JOB("job", 1),
  /** With the rows that wait beside it. */
  CHECKPOINT("checkpoint", 1),
  /** All that a job keeps in its folder for Flink. */
  FLINK_STATE("Flink state", 1),
  CAPTURE("capture progress", 1),
  LINK_STATUS("link status", 1),
  LINK_POSITION("link position", 1),
  SPARK_CATALOG("Spark catalog", 1),
  MOUNT_POINTS("mount points", 1),
  /** The audit log and the log tables. */
  LOG("log", 1),
  BACKUP("backup", 1);

  private final String title;
  private final int version;

  HomeFormat(String title, int version) {
    this.title = title;
    this.version = version;
  }

  public String title() {
    return title;
  }

  public int version() {
    return version;
  }

  /** Refuses a newer version, and 0, which is what a missing one reads as. */
  public void require(long found, Object place) {
    if (found > version) {
      throw newer(title, found, version, place);
    }
    if (found < 1) {
      throw TarnException.failed(place + " is damaged: it has no format version.");
    }
  }

  public static TarnException newer(String title, long found, int known, Object place) {
    return TarnException.configuration(
            "A newer Tarn stored the %s in %s (format %d; this release reads up to %d)."
                .formatted(title, place, found, known))
        .withRemedy("Upgrade Tarn.");
  }
}
