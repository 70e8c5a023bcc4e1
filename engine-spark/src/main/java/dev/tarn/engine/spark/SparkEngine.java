package dev.tarn.engine.spark;

import dev.tarn.plan.engine.Engine;
import dev.tarn.plan.engine.Session;
import dev.tarn.plan.engine.StoreSnapshot;
import dev.tarn.plan.table.Store;
import java.nio.file.Path;
import java.util.function.Supplier;

/**
 * Runs the plans that work on files on Spark. Tables, and the plans that need no cluster, stay with
 * the embedded engine. Closing it closes that engine, and leaves the cluster to its owner.
 *
 * @param scratch gives the name for a new folder, at a path that the workers see too
 */
public record SparkEngine(Engine embedded, Cluster cluster, Supplier<Path> scratch, Reach reach)
    implements Engine {
  /** Which plans go to Spark. */
  public enum Reach {
    /** Those that read or write files. */
    FILES,
    /** Also those over constants and tables, which only a test of the engine has a use for. */
    ALL_QUERIES
  }

  @Override
  public Session openSession() {
    return new RoutingSession(this, embedded.openSession());
  }

  @Override
  public Store openStore(Path file) {
    return embedded.openStore(file);
  }

  @Override
  public Store createMemoryStore() {
    return embedded.createMemoryStore();
  }

  @Override
  public StoreSnapshot snapshot(Store store) {
    return embedded.snapshot(store);
  }

  @Override
  public boolean reopenIfFailed(Store store, Path file) {
    return embedded.reopenIfFailed(store, file);
  }

  @Override
  public void closeStore(Store store) {
    embedded.closeStore(store);
  }

  @Override
  public void close() {
    embedded.close();
  }
}
