package dev.tarn.plan.engine;

import java.nio.file.Path;

/** A store's committed tables as they were at one moment. Its writers go on meanwhile. */
public interface StoreSnapshot extends AutoCloseable {
  /** Writes them, once, to a new file that {@link Engine#openStore} can open. */
  void copyTo(Path file);

  @Override
  void close();
}
