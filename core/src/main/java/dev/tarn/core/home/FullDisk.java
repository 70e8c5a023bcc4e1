package dev.tarn.core.home;

import java.nio.file.Path;
import java.util.regex.Pattern;

/** Tells a full disk, which passes when someone makes room, from faults that do not. */
public final class FullDisk {
  /** For clients, who are not told the server's paths. */
  public static final String OF_THE_SERVER = "The server's disk is full.";

  // Java, SQLite and DuckDB pass on only the system's words, which the launcher keeps English.
  private static final Pattern WORDS =
      Pattern.compile("No space left on device|Disk quota exceeded|\\[SQLITE_FULL]");

  private FullDisk() {}

  public static boolean caused(Throwable failure) {
    for (Throwable each = failure; each != null; each = each.getCause()) {
      if (WORDS.matcher(String.valueOf(each.getMessage())).find()) {
        return true;
      }
    }
    return false;
  }

  /** False too if the folder is not there. */
  public static boolean hasRoom(Path folder, long bytes) {
    return folder.toFile().getUsableSpace() >= bytes;
  }
}
