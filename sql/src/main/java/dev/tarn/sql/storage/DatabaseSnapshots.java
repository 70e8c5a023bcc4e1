package dev.tarn.sql.storage;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.home.DurableFiles;
import dev.tarn.core.home.Home;
import dev.tarn.plan.engine.StoreSnapshot;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** All of a home's databases at one moment. None can be dropped until this is closed. */
public final class DatabaseSnapshots implements AutoCloseable {
  private record Taken(String name, StoreSnapshot rows, String counters, boolean paused) {}

  private final Databases databases;
  private final List<Database> pinned = new ArrayList<>();
  private final List<Registration> pins = new ArrayList<>();
  private final List<Taken> taken = new ArrayList<>();

  public DatabaseSnapshots(Databases databases) {
    this.databases = databases;
  }

  /** Opens each database, which may mean waiting for another process. */
  public void prepare(Cancellation cancellation) {
    close();
    for (String name : databases.names()) {
      databases
          .find(name, cancellation)
          .ifPresent(
              database -> {
                pins.add(databases.pin(database, cancellation));
                pinned.add(database);
              });
    }
  }

  /** Call it while nothing commits. False if a database has come or gone since {@link #prepare}. */
  public boolean take() {
    if (pinned.size() != databases.names().size()
        || pinned.stream().anyMatch(Database::isDropped)) {
      return false;
    }
    for (Database database : pinned) {
      taken.add(
          new Taken(
              database.name(),
              databases.engine().snapshot(database.store()),
              database.counters().lastValues(),
              database.isPaused()));
    }
    return true;
  }

  public void copyTo(Home other, Cancellation cancellation) {
    Path root = Databases.folderIn(other);
    for (Taken database : taken) {
      cancellation.throwIfCancelled();
      DatabaseFolder folder = DatabaseFolder.of(root, database.name());
      folder.clear();
      database.rows().copyTo(folder.data());
      DurableFiles.replace(folder.counters(), database.counters());
      folder.setPaused(database.paused());
      folder.writeManifest(database.name());
    }
  }

  @Override
  public void close() {
    try {
      taken.forEach(database -> database.rows().close());
    } finally {
      pins.forEach(Registration::close);
      taken.clear();
      pins.clear();
      pinned.clear();
    }
  }
}
