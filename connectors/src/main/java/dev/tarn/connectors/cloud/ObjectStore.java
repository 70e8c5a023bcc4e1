package dev.tarn.connectors.cloud;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.RemoteStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Files and folders over a store of named objects. The first name of a path is a bucket or
 * container, and a folder is there as long as something lies beneath it.
 */
abstract class ObjectStore implements RemoteStore {
  private static final long USUAL_PART = 16L << 20;

  /** S3's limit, which is the lower. */
  private static final int MOST_PARTS = 10_000;

  private static final int BUFFER = 256 << 10;
  private static final int MOST_DOWNLOADS = 3;

  /** An object's name, or a folder's with no slash at its end. */
  record Place(String bucket, String key) {
    static Place of(String path) {
      String[] names = path.split("/", 2);
      return new Place(names[0], names.length > 1 ? names[1] : "");
    }

    String prefix() {
      return key.isEmpty() ? "" : key + "/";
    }
  }

  /** A stretch of a local file, which can be read again for a retry. */
  record Part(Path file, long start, long length) {
    InputStream open() {
      try {
        InputStream in = Files.newInputStream(file);
        in.skipNBytes(start);
        return BoundedInputStream.builder().setInputStream(in).setMaxCount(length).get();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** An object whose parts are sent, but which no reader sees yet. */
  interface Upload {
    void send(Part part);

    void commit();

    /** Gives up what was sent, if the store would otherwise keep it. */
    default void abandon() {}
  }

  private final String name;

  /** {@code name} says, in messages, which linked service or lake this is. */
  ObjectStore(String name) {
    this.name = name;
  }

  abstract Stream<Entry> buckets();

  /** Read a page at a time; empty if the bucket is not there. */
  abstract Optional<Stream<Entry>> children(Place folder, int pageSize);

  abstract Optional<Entry> head(Place place);

  /** Gives one version whole, or is refused with status 412 once another has replaced it. */
  abstract InputStream open(Place place);

  abstract void makeBucketIfAbsent(String bucket);

  /** False if it must be new, and is not. */
  abstract boolean put(Place place, Part whole, boolean onlyIfAbsent);

  abstract Upload begin(Place place);

  abstract boolean remove(Place place, boolean isFolder);

  /** The status and error code of the service's refusal; empty if it did not answer. */
  abstract Optional<Refusal> refusalIn(RuntimeException failure);

  record Refusal(int status, String code) {}

  static Entry folder(String key) {
    return new Entry(lastName(key), true, 0, Instant.EPOCH);
  }

  /** Asks for the first page now, so that a missing bucket shows here. */
  static <T> Stream<T> started(Iterable<T> paged) {
    Iterator<T> items = paged.iterator();
    return items.hasNext()
        ? Stream.concat(
            Stream.of(items.next()),
            StreamSupport.stream(
                Spliterators.spliteratorUnknownSize(items, Spliterator.ORDERED), false))
        : Stream.empty();
  }

  static String lastName(String key) {
    return key.replaceFirst("/$", "").replaceFirst("(?s).*/", "");
  }

  @Override
  public Optional<Entry> stat(String path) {
    Place place = Place.of(path);
    if (path.isEmpty()) {
      return Optional.of(folder(""));
    }
    return attempt(
        "look at",
        path,
        () ->
            (place.key().isEmpty() ? Optional.<Entry>empty() : head(place))
                .or(
                    () ->
                        children(place, 1)
                            .filter(it -> place.key().isEmpty() || it.iterator().hasNext())
                            .map(it -> folder(path))));
  }

  @Override
  public List<Entry> list(String folder) {
    Stream<Entry> found =
        attempt(
            "list",
            folder,
            () ->
                folder.isEmpty()
                    ? buckets()
                    : children(Place.of(folder), 1_000).orElseGet(Stream::empty));
    // Hadoop marks a folder with an empty object of its name. An object with content stays.
    Map<String, Entry> byName = new LinkedHashMap<>();
    attempt("list", folder, found::toList)
        .forEach(entry -> byName.merge(entry.name(), entry, this::oneOf));
    return List.copyOf(byName.values());
  }

  private Entry oneOf(Entry first, Entry second) {
    if (first.size() > 0 || second.size() > 0) {
      throw TarnException.failed(
              "%s has both a file and a folder named '%s'.".formatted(address(), first.name()))
          .withRemedy("Rename one of them.");
    }
    return first.isFolder() ? first : second;
  }

  @Override
  public void read(String path, Path local, Cancellation cancellation) {
    attempt("read", path, () -> download(Place.of(path), local, cancellation, MOST_DOWNLOADS));
  }

  private Path download(Place place, Path local, Cancellation cancellation, int tries) {
    try (InputStream in = open(place);
        OutputStream out = Files.newOutputStream(local)) {
      byte[] buffer = new byte[BUFFER];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        cancellation.throwIfCancelled();
        out.write(buffer, 0, count);
      }
      return local;
    } catch (IOException | RuntimeException e) {
      RuntimeException failure =
          e instanceof IOException io ? new UncheckedIOException(io) : (RuntimeException) e;
      if (!isRefusal(failure, 412)) {
        throw failure;
      }
    }
    if (tries == 1) {
      throw TarnException.failed(
              "%s could not read %s/%s/%s: it kept changing while it was read."
                  .formatted(name, address(), place.bucket(), place.key()))
          .withRemedy("Try again when its writer has finished.");
    }
    return download(place, local, cancellation, tries - 1);
  }

  @Override
  public void publish(Map<String, Path> files, Cancellation cancellation) {
    files.keySet().stream()
        .map(path -> file(path).bucket())
        .distinct()
        .forEach(this::requireBucket);
    Map<String, Upload> uploads = new LinkedHashMap<>();
    List<String> shown = new ArrayList<>();
    try {
      files.forEach(
          (path, local) ->
              attempt(
                  "write",
                  path,
                  () -> send(path, parts(local), files.size() == 1, uploads, cancellation)));
      uploads.forEach((path, upload) -> attempt("write", path, () -> commit(upload, path, shown)));
    } catch (TarnException e) {
      shown.forEach(uploads::remove);
      uploads.values().forEach(ObjectStore::abandon);
      throw shown.isEmpty()
          ? e
          : e.withRemedy(
              "%d of the %d files were written, the last being %s."
                  .formatted(shown.size(), files.size(), shown.get(shown.size() - 1)));
    }
  }

  private boolean send(
      String path,
      List<Part> parts,
      boolean isAlone,
      Map<String, Upload> uploads,
      Cancellation cancellation) {
    if (isAlone && parts.size() == 1) {
      return put(file(path), parts.get(0), false);
    }
    Upload upload =
        parts.get(0).length() == 0 ? new Empty(file(path), parts.get(0)) : begin(file(path));
    uploads.put(path, upload);
    for (Part part : parts) {
      cancellation.throwIfCancelled();
      upload.send(part);
    }
    return true;
  }

  private static boolean commit(Upload upload, String path, List<String> shown) {
    upload.commit();
    return shown.add(path);
  }

  private static void abandon(Upload upload) {
    try {
      upload.abandon();
    } catch (RuntimeException ignored) {
      // The first failure is the one to report, and no reader sees the parts.
    }
  }

  private static List<Part> parts(Path file) {
    long size = file.toFile().length();
    long step = Math.max(USUAL_PART, size / MOST_PARTS + 1);
    List<Part> parts = new ArrayList<>();
    for (long start = 0; start < size || start == 0; start += step) {
      parts.add(new Part(file, start, Math.min(step, size - start)));
    }
    return parts;
  }

  // The answer to a write that worked can be lost, and the retry is then refused as a second
  // writer.
  @Override
  public boolean publishIfAbsent(String path, Path local) {
    requireBucket(file(path).bucket());
    Part whole = new Part(local, 0, local.toFile().length());
    return attempt("write", path, () -> put(file(path), whole, true) || holds(file(path), whole));
  }

  private boolean holds(Place place, Part content) {
    try (InputStream stored = open(place);
        InputStream ours = content.open()) {
      return IOUtils.contentEquals(stored, ours);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public boolean delete(String path) {
    Optional<Entry> found = Place.of(path).key().isEmpty() ? Optional.empty() : stat(path);
    if (found.isEmpty()
        || (found.get().isFolder() && list(path).stream().anyMatch(it -> !it.name().isEmpty()))) {
      return false;
    }
    return attempt("delete", path, () -> remove(Place.of(path), found.get().isFolder()));
  }

  private Place file(String path) {
    Place place = Place.of(path);
    if (place.key().isEmpty()) {
      throw TarnException.failed(
          address() + "/" + path + " is a container or bucket, and cannot be a file.");
    }
    return place;
  }

  private void requireBucket(String bucket) {
    attempt(
        "write to",
        bucket,
        () -> {
          makeBucketIfAbsent(bucket);
          return bucket;
        });
  }

  final TarnException cutShort(Place place, long missing) {
    return TarnException.failed(
            "%s could not read %s/%s/%s: the connection was lost %d bytes before its end."
                .formatted(name, address(), place.bucket(), place.key(), missing))
        .withRemedy("Try again.");
  }

  final boolean isRefusal(RuntimeException failure, int... statuses) {
    return refusalIn(failure)
        .filter(it -> IntStream.of(statuses).anyMatch(status -> status == it.status()))
        .isPresent();
  }

  /** Empty where the service answers that there is no such thing. */
  final <T> Optional<T> ifThere(Supplier<T> request) {
    try {
      return Optional.of(request.get());
    } catch (RuntimeException e) {
      if (isRefusal(e, 404)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  // The libraries' own messages can quote a URL with its signature, so none is passed on.
  private <T> T attempt(String action, String path, Supplier<T> work) {
    try {
      return work.get();
    } catch (TarnException e) {
      throw e;
    } catch (RuntimeException e) {
      String start = "%s could not %s %s/%s: ".formatted(name, action, address(), path);
      Refusal refusal = refusalIn(e).orElse(null);
      if (refusal == null) {
        throw TarnException.failed(
                start + ExceptionUtils.getRootCause(e).getClass().getSimpleName() + ".")
            .withRemedy("Check its address, and that this machine can reach it and sign in.");
      }
      throw TarnException.failed(
              (start + "status " + refusal.status() + " " + refusal.code()).strip() + ".")
          .withRemedy(isRefusal(e, 401, 403) ? "Check its key, signature or role." : "");
    }
  }

  private final class Empty implements Upload {
    private final Place place;
    private final Part nothing;

    Empty(Place place, Part nothing) {
      this.place = place;
      this.nothing = nothing;
    }

    @Override
    public void send(Part part) {}

    @Override
    public void commit() {
      put(place, nothing, false);
    }
  }
}
