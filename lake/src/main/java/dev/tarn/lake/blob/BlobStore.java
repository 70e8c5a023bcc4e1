package dev.tarn.lake.blob;

import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import dev.tarn.core.time.Clock;
import dev.tarn.core.time.WallClock;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The lake's files as Azure Storage's blobs and folders. Each change is atomic, whatever other
 * threads and processes do and wherever they are killed. Refusals are {@link StorageException}s.
 */
public final class BlobStore {
  /** What becomes of a blob's snapshots when it is deleted. */
  public enum Snapshots {
    FORBID,
    INCLUDE,
    ONLY
  }

  private final Changes changes;

  /** Touches no file. */
  public BlobStore(Home home, Places places, Map<String, AccountSettings> accounts, Clock clock) {
    this.changes = new Changes(Ledger.of(home), places, accounts, clock);
  }

  /** Lets go of what this process holds open on the home. Later use opens it again. */
  public static void release(Home home) {
    Ledger.of(home).close();
  }

  public AccountSettings settings(String account) {
    return changes.settings(account);
  }

  public Instant now() {
    return changes.clock().now();
  }

  /** Whether {@code --now} names a time still to come, so that nothing may be ended as due. */
  public boolean isAheadOfTime() {
    return now().isAfter(new WallClock().now());
  }

  public Containers containers() {
    return new Containers(changes);
  }

  public Uploads uploads() {
    return new Uploads(changes);
  }

  public History history() {
    return new History(changes);
  }

  public Listings listings() {
    return new Listings(changes);
  }

  public Lifecycle lifecycle() {
    return new Lifecycle(this, changes);
  }

  /** Frees the room of expired versions and containers, and of blocks a week uncommitted. */
  public void sweep() {
    if (changes.ledger().exists() && !isAheadOfTime()) {
      changes.change("", change -> Sweeping.sweep(change, changes.ledger().kept()));
    }
  }

  /** For the lake's own readers and writers. */
  public PlainAccess plain() {
    return new PlainAccess(changes);
  }

  /** A container, folder or blob. */
  public Optional<Blob> find(BlobPath path) {
    return changes.look(view -> view.find(path).map(BlobRow::blob));
  }

  /** A glance that does not wait for others' changes to reach the disk, and so may be outdated. */
  public boolean seemsPresent(BlobPath path) {
    try {
      return changes.places().locate(path).toFile().exists();
    } catch (IOException e) {
      throw TarnException.io("use the lake", e);
    }
  }

  /** Fails with {@code BlobNotFound} or {@code ContainerNotFound}. */
  public Blob get(BlobPath path) {
    return changes.look(view -> view.get(path).blob());
  }

  /** Fails for a folder, and for an archived blob. */
  public BlobContent open(BlobPath path) {
    return changes.look(view -> open(view, view.get(path).blob()));
  }

  /** Opens even an archived blob, for a copy that will itself be archived for a while. */
  public BlobContent openForRehydration(BlobPath path) {
    return changes.look(view -> openInAnyTier(view, view.get(path).blob()));
  }

  static BlobContent open(View view, Blob blob) throws IOException {
    if (blob.isArchived()) {
      throw StorageException.archived(blob.path());
    }
    return openInAnyTier(view, blob);
  }

  private static BlobContent openInAnyTier(View view, Blob blob) throws IOException {
    if (blob.isFolder()) {
      throw StorageException.conflict(blob.path() + " is a folder.");
    }
    return new BlobContent(blob, FileChannel.open(view.places.locate(blob.path())));
  }

  /** Takes in content that is meant for the path, to the end of the stream. */
  public Upload receive(BlobPath path, InputStream content) {
    return Upload.write(changes.stagedFileFor(path), true, Upload.from(content));
  }

  /** Makes or replaces a blob, with any folders above it. Its container must be there. */
  public Blob put(
      BlobPath path,
      Upload content,
      Blob.Type type,
      BlobProperties properties,
      Precondition precondition,
      Creator creator) {
    return changes.replace(
        path,
        change -> {
          Optional<BlobRow> current = checked(change, path, precondition);
          Blob fresh = Blob.made(path, type, content.size(), change.now, properties);
          return change.place(fresh, current, content.file(), null, creator);
        });
  }

  /** As {@link #put}, with the content, type and blocks of another blob. */
  public Blob copy(
      BlobContent source,
      BlobPath path,
      BlobProperties properties,
      Precondition precondition,
      Creator creator) {
    Blob from = source.blob();
    try (Upload content =
        Upload.write(
            changes.stagedFileFor(path),
            true,
            file -> Upload.copy(source.file(), 0, from.size(), file))) {
      return changes.change(
          path,
          change -> {
            Optional<BlobRow> current = checked(change, path, precondition);
            Blob fresh =
                Blob.made(path, from.type(), from.size(), change.now, properties)
                    .changed(change.now, change.now, from.size(), from.appendBlocks());
            return change.place(fresh, current, content.file(), change.blocksOf(from), creator);
          });
    }
  }

  /** Makes a folder, with those above it. One that is there keeps its content and its ACL. */
  public Blob createFolder(
      BlobPath path, BlobProperties properties, Precondition precondition, Creator creator) {
    return changes.change(
        path,
        change -> {
          Optional<BlobRow> current = checked(change, path, precondition);
          if (current.isPresent()) {
            Blob old = current.get().blob();
            if (!old.isFolder() || path.isContainer()) {
              throw StorageException.conflict(path + " is there, and is not a folder.");
            }
            BlobProperties kept = properties.withAccess(properties.access().or(old::access));
            return change.amend(
                current.get(), old.with(kept).changed(change.now, old.since(), 0, 0));
          }
          Optional<PathAccess> above = change.makeFolder(path.parent(), creator);
          Optional<PathAccess> access =
              properties.access().or(() -> creator.accessOfNew(above, true));
          Blob folder =
              Blob.made(path, Blob.Type.FOLDER, 0, change.now, properties.withAccess(access));
          change.newFolder(folder);
          return folder;
        });
  }

  /** Changes properties, and with them the ETag. New metadata begins a new version. */
  public Blob update(BlobPath path, Precondition precondition, UnaryOperator<BlobProperties> edit) {
    return changes.change(
        path,
        change -> {
          BlobRow current = existing(change, path, precondition);
          Blob old = current.blob();
          BlobProperties properties = deliberate(edit.apply(old.properties()));
          boolean newVersion =
              change.settings.versioning()
                  && !old.isFolder()
                  && !properties.metadata().equals(old.properties().metadata());
          if (newVersion) {
            change.keeping().overwritten(current, false);
          }
          Instant since = newVersion ? change.now : old.since();
          return change.amend(
              current,
              old.with(properties).changed(change.now, since, old.size(), old.appendBlocks()));
        });
  }

  /** Changes what leaves the ETag as it is: tags, the tier, the owner and the ACL. */
  public Blob annotate(
      BlobPath path, Precondition precondition, UnaryOperator<BlobProperties> edit) {
    return changes.change(
        path.account(),
        change -> {
          BlobRow current = existing(change, path, precondition);
          Blob old = current.blob();
          return change.amend(current, old.with(deliberate(edit.apply(old.properties()))));
        });
  }

  /**
   * Runs work whose calls to {@link #annotate} share one commit. No other change is made meanwhile,
   * so keep it short.
   */
  public void annotateTogether(Runnable work) {
    changes.change(
        "",
        change -> {
          work.run();
          return true;
        });
  }

  public Blob lease(BlobPath path, Precondition precondition, UnaryOperator<Lease> action) {
    return changes.change(
        path.account(),
        change -> {
          BlobRow current = existing(change, path, precondition);
          return change.amend(current, current.blob().with(action.apply(current.blob().lease())));
        });
  }

  /**
   * Moves a file or a folder within an account, with all that is recorded of it and its past. It
   * may replace a file or an empty folder. The folder above {@code to} must be there.
   */
  public Blob rename(BlobPath from, BlobPath to, Precondition onSource, Precondition onTarget) {
    changes.requireWritable(from);
    return changes.change(
        to,
        change -> {
          BlobRow source = existing(change, from, onSource);
          Optional<BlobRow> target = checked(change, to, onTarget);
          return from.equals(to) ? source.blob() : new Removal(change).rename(source, to, target);
        });
  }

  /** Deletes a file with its snapshots, or a folder. The folders above it stay. */
  public void delete(BlobPath path, boolean recursive, Precondition precondition) {
    if (path.isContainer()) {
      throw StorageException.conflict(path + " is a container.");
    }
    changes.change(
        path,
        change -> {
          new Removal(change).delete(existing(change, path, precondition), recursive);
          return true;
        });
  }

  /** Deletes as the Blob API does: folders that were there only for this blob go with it. */
  public void deleteBlob(BlobPath path, Snapshots snapshots, Precondition precondition) {
    changes.change(
        path,
        change -> {
          if (change.find(path).isEmpty()
              && !Uploads.pieces(change, path, Uploads.BLOCK).isEmpty()) {
            precondition.check(Optional.empty());
            if (snapshots != Snapshots.ONLY) {
              change.dropPieces(path);
            }
            return true;
          }
          BlobRow current = existing(change, path, precondition);
          Removal removal = new Removal(change);
          if (snapshots == Snapshots.FORBID && !removal.snapshots(path).isEmpty()) {
            throw new StorageException(409, "SnapshotsPresent", "The blob has snapshots.");
          }
          if (snapshots == Snapshots.ONLY) {
            removal.deleteSnapshots(path);
          } else {
            removal.delete(current, false);
            removal.prune(path);
          }
          return true;
        });
  }

  static Optional<BlobRow> checked(View view, BlobPath path, Precondition precondition)
      throws IOException, SQLException {
    Optional<BlobRow> current = view.find(path);
    if (current.isEmpty()) {
      view.requireContainer(path);
    }
    precondition.check(current.map(BlobRow::blob));
    return current;
  }

  static BlobRow existing(View view, BlobPath path, Precondition precondition)
      throws IOException, SQLException {
    BlobRow current = view.get(path);
    precondition.check(Optional.of(current.blob()));
    return current;
  }

  private static BlobProperties deliberate(BlobProperties properties) {
    return properties.withSystem(Removal.IMPLIED, Optional.empty());
  }
}
