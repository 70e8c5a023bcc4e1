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

  void closeStore(Store store);

  @Override
  void close();
}
