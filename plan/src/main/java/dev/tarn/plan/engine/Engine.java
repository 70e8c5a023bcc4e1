package dev.tarn.plan.engine;

import dev.tarn.plan.table.Store;
import java.nio.file.Path;

/** Runs plans. One engine serves a whole process, from any thread. */
public interface Engine extends AutoCloseable {
  Session openSession();

  /** Opens the durable tables in a file, which is made if need be. */
  Store openStore(Path file);

  /** Makes a store that every session sees, and that lasts until it is closed. */
  Store createMemoryStore();

  StoreSnapshot snapshot(Store store);

  /**
   * A store that failed to save itself, as on a full disk, takes no more work until it is opened
   * again. This does so if that is needed, and says whether it was. It fails while a transaction
   * from before still uses the store.
   */
  boolean reopenIfFailed(Store store, Path file);

  void closeStore(Store store);

  @Override
  void close();
}
