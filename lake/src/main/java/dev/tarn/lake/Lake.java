package dev.tarn.lake;

import dev.tarn.core.access.Actor;
import dev.tarn.core.access.Principals;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.config.Config;
import dev.tarn.core.config.Mount;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import dev.tarn.core.home.WriteGate;
import dev.tarn.core.time.Clock;
import dev.tarn.core.time.WallClock;
import dev.tarn.lake.access.DataRights;
import dev.tarn.lake.access.DataRole.Right;
import dev.tarn.lake.access.DataRoles;
import dev.tarn.lake.access.LakeAccess;
import dev.tarn.lake.blob.AccountSettings;
import dev.tarn.lake.blob.BlobPath;
import dev.tarn.lake.blob.BlobStore;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The storage accounts and mounts of a workspace. Every access is authorised here: nothing leaves
 * its container or mount, and read-only mounts do not change.
 */
public final class Lake {
  private final Home home;
  private final Roots roots;
  private final Listing listing;
  private final RemoteFiles remote;
  private final RemoteLakes remoteLakes;
  private final Clock clock;
  private final BlobStore blobs;
  private final Optional<LakeAccess> access;
  private final Optional<DataRights> rights;
  private volatile boolean settled;

  public Lake(Home home, List<Mount> mounts) {
    this(home, mounts, new WallClock());
  }

  /** Under a virtual clock, what is written has that clock's time. */
  public Lake(Home home, List<Mount> mounts, Clock clock) {
    this(home, mounts, Map.of(), clock);
  }

  /** With the mounts and storage settings of {@code tarn.yaml}. */
  public Lake(Home home, Config config, Clock clock) {
    this(home, config.mounts(), AccountSettings.of(config), clock);
  }

  public Lake(Home home, List<Mount> mounts, Map<String, AccountSettings> accounts, Clock clock) {
    this.clock = clock;
    this.home = home;
    this.roots = new Roots(home.lake(), mounts);
    this.listing = new Listing(roots);
    this.remote = new RemoteFiles(home.temp());
    this.remoteLakes = RemoteLakes.NONE;
    this.blobs = new BlobStore(home, new BlobPlaces(home, roots, this::list), accounts, clock);
    this.access = Optional.empty();
    this.rights = Optional.empty();
  }

  private Lake(
      Lake base,
      Optional<LakeAccess> access,
      Optional<DataRights> rights,
      RemoteLakes remoteLakes) {
    this.remoteLakes = remoteLakes;
    this.clock = base.clock;
    this.home = base.home;
    this.roots = base.roots;
    this.listing = base.listing;
    this.remote = base.remote;
    this.blobs = base.blobs;
    this.access = access;
    this.rights = rights;
  }

  /** The same lake, which knows the principals that it may be used for. */
  public Lake knowing(Principals principals, DataRoles roles) {
    return new Lake(
        this, Optional.of(new LakeAccess(principals, roles, blobs)), rights, remoteLakes);
  }

  /** The same lake, in which these accounts are on other machines. */
  public Lake reaching(RemoteLakes others) {
    return new Lake(this, access, rights, others);
  }

  public LakeAccess access() {
    return access.orElseThrow(
        () -> TarnException.unsupported("The lake can only be used as the home's owner here."));
  }

  /** The paths that this gives, and all that are reached from them, obey its roles and ACLs. */
  public Lake actingAs(Actor actor) {
    return new Lake(this, access, Optional.of(access().rightsOf(actor)), remoteLakes);
  }

  /** The same files, with all that Azure Storage knows of them. */
  public BlobStore blobs() {
    return blobs;
  }

  /** Empty unless the path is a container or lies in one. */
  public Optional<BlobPath> blobPath(LakePath path) {
    return BlobPlaces.blobPath(path);
  }

  /** The accounts that hold anything or have a mount, in order of name. */
  public List<String> accounts() {
    SortedSet<String> names = new TreeSet<>(roots.mountedAccounts());
    if (Files.isDirectory(home.lake())) {
      list(local(home.lake())).stream()
          .filter(LakeEntry::isFolder)
          .forEach(folder -> names.add(folder.path().name()));
    }
    return List.copyOf(names);
  }

  /** The top of an account. The first name resolved against it is the container. */
  public LakePath account(String name) {
    return placed(Locations.account(name));
  }

  /** Reads an abfss, wasbs, s3 or https storage URL, or another machine's Windows or Unix path. */
  public LakePath locate(String location) {
    return placed(Locations.parse(location, remoteLakes.buckets()));
  }

  private LakePath placed(LakePath path) {
    if (path.volume() instanceof Volume.Account account) {
      Supplier<RemoteStore> store = remoteLakes.accounts().get(account.name());
      if (store != null) {
        return new LakePath(
            new Volume.Remote(store.get(), account.name()), path.namesBelow(path.first(0)), rights);
      }
    }
    return path.usedWith(rights);
  }

  /** Reads what {@link #locate} does, or else ACCOUNT/CONTAINER/PATH. */
  public LakePath named(String written) {
    if (written.matches("(?s).*://.*|([A-Za-z]:|[/\\\\]).*")) {
      return locate(written);
    }
    String[] parts = written.split("/", 2);
    return account(parts[0]).resolve(parts.length > 1 ? parts[1] : "");
  }

  /** A file or folder on this machine that the user named in configuration. It is read-only. */
  public LakePath local(Path path) {
    Path full = path.toAbsolutePath().normalize();
    if (Files.isDirectory(full)) {
      return new LakePath(new Volume.LocalFolder(full), List.of());
    }
    Volume folder = new Volume.LocalFolder(Objects.requireNonNull(full.getParent()));
    return new LakePath(folder, List.of(full.getFileName().toString()));
  }

  /** The top of a store on another machine. Its files are read and written through local copies. */
  public LakePath remote(RemoteStore store) {
    return new LakePath(new Volume.Remote(store, ""), List.of());
  }

  /** A file that came from that path of a web site. */
  public LakeEntry fetched(String origin, String path, Path file) {
    LakePath named = new LakePath(new Volume.Site(origin), List.of()).resolve(path);
    return new LakeEntry(named, false, file.toFile().length(), clock.now(), clock.now(), file);
  }

  public Optional<LakeEntry> stat(LakePath path) {
    if (path.volume() instanceof Volume.Remote far) {
      return remote.stat(far.store(), path);
    }
    if (path.volume() instanceof Volume.Site) {
      return Optional.empty();
    }
    try {
      settle();
      path.require(DataRights::requireStat);
      return withTiers(listing.stat(path).stream().toList()).stream()
          .findFirst()
          .map(entry -> entry.foundFrom(path));
    } catch (IOException e) {
      throw TarnException.io("look at " + path, e);
    }
  }

  /** What a folder holds, in order of name; nothing if there is no such folder. */
  public List<LakeEntry> list(LakePath folder) {
    if (folder.volume() instanceof Volume.Remote far) {
      return remote.list(far.store(), folder);
    }
    try {
      settle();
      folder.require((own, path) -> own.requireList(path, false));
      List<LakeEntry> entries = withTiers(listing.children(folder));
      return folder.rights().isEmpty()
          ? entries
          : entries.stream().map(entry -> entry.foundFrom(folder)).toList();
    } catch (IOException e) {
      throw TarnException.io("list " + folder, e);
    }
  }

  private void settle() {
    if (!settled) {
      blobs.plain().settle();
      settled = true;
    }
  }

  private List<LakeEntry> withTiers(List<LakeEntry> entries) {
    if (!blobs.plain().mayHaveArchived()) {
      return entries;
    }
    Set<LakePath> archived =
        blobs
            .plain()
            .archived(entries.stream().flatMap(entry -> blobPath(entry.path()).stream()).toList())
            .stream()
            .map(BlobPlaces::lakePath)
            .collect(Collectors.toSet());
    return entries.stream()
        .map(entry -> archived.contains(entry.path()) ? entry.inArchive() : entry)
        .toList();
  }

  /**
   * Everything beneath a folder, each folder before its content. Opens those that pass the test.
   */
  public List<LakeEntry> walk(LakePath folder, Predicate<LakePath> enter) {
    List<LakeEntry> found = new ArrayList<>();
    collect(folder, enter, found);
    return found;
  }

  private void collect(LakePath folder, Predicate<LakePath> enter, List<LakeEntry> found) {
    for (LakeEntry entry : list(folder)) {
      found.add(entry);
      if (entry.isFolder() && enter.test(entry.path())) {
        collect(entry.path(), enter, found);
      }
    }
  }

  /** Where a path is, or would be, on this machine; for messages. */
  public Path whereIs(LakePath path) {
    if (path.remoteStore().isPresent()) {
      throw TarnException.unsupported(
          path + " is on another machine, and this needs a folder on this one.");
    }
    try {
      return roots.of(path).locate(path);
    } catch (IOException e) {
      throw TarnException.io("look at " + path, e);
    }
  }

  /** Whether the path is an account, or a mount with nothing reachable above it. */
  public boolean isTop(LakePath path) {
    return (path.volume() instanceof Volume.Account || path.volume() instanceof Volume.Remote)
        ? path.depth() == 0
        : path.equals(roots.of(path).top());
  }

  /** Fails unless the path may be written or deleted. */
  public void requireWritable(LakePath path) {
    path.requireRole(Right.BLOB_WRITE);
    path.remoteStore().ifPresentOrElse(RemoteStore::requireWritable, () -> roots.forWriting(path));
    path.require(DataRights::requireCreate);
  }

  /**
   * Deletes a file, or a folder if it is empty. The folder of a container or mount stays.
   *
   * @return whether anything was deleted
   */
  public boolean delete(LakePath path) {
    if (path.volume() instanceof Volume.Remote far) {
      requireWritable(path);
      return far.store().delete(RemoteFiles.key(path));
    }
    Root root = roots.forWriting(path);
    path.require(DataRights::requireRemove);
    try (Registration unusedGate = WriteGate.pass(home)) {
      Path local = root.locate(path);
      boolean isTop = path.equals(root.top()) && Files.isDirectory(local);
      Optional<BlobPath> recorded = blobPath(path).filter(unused -> blobs.plain().isInUse());
      return !isTop
          && (recorded.isPresent()
              ? !blobs.plain().delete(List.of(recorded.get()), any -> true).isEmpty()
              : Files.deleteIfExists(local));
    } catch (DirectoryNotEmptyException e) {
      return false;
    } catch (IOException e) {
      throw TarnException.io("delete " + path, e);
    }
  }

  /** Deletes each in turn, as {@link #delete} does, but with a commit for many files. */
  public void deleteAll(List<LakePath> paths) {
    deleteAll(paths, path -> true, (path, deleted) -> {});
  }

  /**
   * @param stillWanted is asked at the last moment, perhaps twice, and may throw to stop the rest
   * @param outcomes hears in order, up to a failure, whether each path was deleted
   */
  public void deleteAll(
      List<LakePath> paths,
      Predicate<LakePath> stillWanted,
      BiConsumer<LakePath, Boolean> outcomes) {
    new Deletions(this, roots, stillWanted, outcomes).run(paths);
  }

  /** Deletes those of the files that pass the test at the last moment. */
  public void deleteEachIf(Collection<LakeEntry> files, Predicate<LakeEntry> stillWanted) {
    Map<LakePath, LakeEntry> byPath = new LinkedHashMap<>();
    files.forEach(file -> byPath.put(file.path(), file));
    deleteAll(
        List.copyOf(byPath.keySet()),
        path -> stillWanted.test(Objects.requireNonNull(byPath.get(path))),
        (path, deleted) -> {});
  }

  /** Deletes a file, or a folder with all in it. Nothing goes unless all of it is writable. */
  public void deleteTree(LakeEntry top) {
    List<LakeEntry> below = top.isFolder() ? walk(top.path(), folder -> true) : List.of();
    List<LakePath> paths = new ArrayList<>(List.of(top.path()));
    below.forEach(entry -> paths.add(entry.path()));
    paths.forEach(this::requireWritable);
    Collections.reverse(paths);
    deleteAll(paths);
  }

  /** Starts a write of any number of files, none of which shows until it is published. */
  public StagedWrite stage() {
    return new StagedWrite(home, roots, clock, blobs);
  }

  /** A private folder for intermediate files. */
  public Scratch scratch() {
    return new Scratch(home.temp());
  }
}
