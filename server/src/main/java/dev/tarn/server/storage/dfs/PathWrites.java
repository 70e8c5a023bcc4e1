package dev.tarn.server.storage.dfs;

import dev.tarn.core.text.Hashes;
import dev.tarn.lake.access.DataRights;
import dev.tarn.lake.access.Mode;
import dev.tarn.lake.access.Permissions;
import dev.tarn.lake.blob.Blob;
import dev.tarn.lake.blob.BlobPath;
import dev.tarn.lake.blob.BlobProperties;
import dev.tarn.lake.blob.Creator;
import dev.tarn.lake.blob.Lease;
import dev.tarn.lake.blob.PathAccess;
import dev.tarn.lake.blob.Precondition;
import dev.tarn.lake.blob.StorageException;
import dev.tarn.lake.blob.Upload;
import dev.tarn.server.storage.Conditions;
import dev.tarn.server.storage.HttpDates;
import dev.tarn.server.storage.LeaseCalls;
import dev.tarn.server.storage.StorageReply;
import dev.tarn.server.storage.StorageRequest;
import java.io.InputStream;
import java.security.DigestInputStream;
import java.time.Instant;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Making paths, and changing their content, properties and leases. */
record PathWrites(DfsCall call) {
  private static final String LEASE_ID = "x-ms-lease-id";
  private static final String PROPOSED = "x-ms-proposed-lease-id";

  StorageReply create(boolean folder) {
    while (true) {
      try {
        return tryToCreate(folder);
      } catch (Overtaken ignored) {
        // The path is there now, and is looked at again.
      }
    }
  }

  private StorageReply tryToCreate(boolean folder) {
    StorageRequest request = call.request();
    BlobPath path = call.allowed("cw", DataRights::requireCreate);
    refuseWhatIsLeft(path);
    Optional<Blob> before = call.blobs().find(path);
    if (before.isPresent()) {
      call.allowed("w", DataRights::requireCreate);
    }
    BlobProperties properties =
        PathProperties.withContentHeaders(BlobProperties.NONE, request)
            .withMetadata(PathProperties.metadata(request))
            .withAccess(accessOf(path, folder, before));
    Optional<UnaryOperator<Lease>> lease = request.header(PROPOSED).map(unused -> acquisition());
    Precondition conditions = Conditions.of(request)::checkCreate;
    Precondition precondition =
        conditions.and(Conditions.lease(request, true)).and(now -> requireStill(before, now));
    Creator creator = call.caller().creator(path);
    Blob made;
    if (folder) {
      made = call.blobs().createFolder(path, properties, precondition, creator);
    } else {
      try (Upload empty = call.blobs().receive(path, InputStream.nullInputStream())) {
        made = call.blobs().put(path, empty, Blob.Type.BLOCK, properties, precondition, creator);
      }
    }
    lease.ifPresent(action -> call.blobs().lease(path, Precondition.NONE, action));
    return DfsCall.reply(201, made);
  }

  // What was allowed and worked out for a new path must not land on one that appeared meanwhile.
  private static void requireStill(Optional<Blob> before, Optional<Blob> now) {
    if (before.isEmpty() && now.isPresent()) {
      throw new Overtaken();
    }
  }

  private static final class Overtaken extends RuntimeException {}

  private void refuseWhatIsLeft(BlobPath path) {
    if (path.isContainer()) {
      throw new StorageException(400, "InvalidUri", "The root directory cannot be made.");
    }
    if (call.request()
        .header("x-ms-expiry-option")
        .filter(it -> !it.equalsIgnoreCase("NeverExpire"))
        .isPresent()) {
      throw StorageException.notSupported("files that expire");
    }
    if (call.request().query("blobType").isPresent()) {
      throw StorageException.notSupported("making append blobs through the Data Lake API");
    }
  }

  /** Making a folder that is there must not be a way to take it over. */
  private Optional<PathAccess> accessOf(BlobPath path, boolean folder, Optional<Blob> before) {
    if (before.filter(Blob::isFolder).isPresent()) {
      return Optional.empty();
    }
    Permissions inherited =
        call.access()
            .tree()
            .ofNew(
                path,
                call.caller().rights().map(DataRights::owner).orElse(Permissions.SUPERUSER),
                folder,
                mode(AccessControl.PERMISSIONS).orElse(Mode.requestedFor(folder)),
                mode("x-ms-umask").orElse(Mode.DEFAULT_UMASK));
    return Optional.of(new AccessControl(call).ofNew(inherited, folder).stored());
  }

  private Optional<Mode> mode(String header) {
    return call.request().header(header).map(Mode::parse);
  }

  StorageReply append() {
    BlobPath path = call.allowed("aw", DataRights::requireAppend);
    long position = position();
    Precondition precondition = leased(path, Precondition.NONE);
    boolean flushes = call.parameters().flag("flush");
    long end;
    Optional<String> md5 = call.request().header("Content-MD5");
    DigestInputStream body = new DigestInputStream(call.request().body(), Hashes.named("MD5"));
    body.on(md5.isPresent());
    try (Upload content = call.blobs().uploads().receive(body)) {
      String found = Base64.getEncoder().encodeToString(body.getMessageDigest().digest());
      if (!md5.orElse(found).equals(found)) {
        throw new StorageException(400, "Md5Mismatch", "The content does not have that MD5.");
      }
      end = position + content.size();
      call.blobs().uploads().stageAppend(path, position, content, precondition);
    }
    StorageReply reply =
        flushes ? DfsCall.reply(202, flush(path, end, true, precondition)) : StorageReply.of(202);
    return reply.headerIfPresent("Content-MD5", md5);
  }

  StorageReply flush() {
    BlobPath path = call.allowed("aw", DataRights::requireAppend);
    if (call.request().numberHeader("Content-Length").orElse(0L) > 0) {
      throw new StorageException(400, "ContentLengthMustBeZero", "A flush has no content.");
    }
    long position = position();
    boolean retain = call.parameters().flag("retainUncommittedData");
    Precondition precondition = leased(path, Conditions.of(call.request())::checkWrite);
    return DfsCall.reply(200, flush(path, position, retain, precondition));
  }

  private Blob flush(BlobPath path, long position, boolean retain, Precondition precondition) {
    Blob flushed =
        call.blobs()
            .uploads()
            .flush(
                path,
                position,
                retain,
                precondition,
                before -> PathProperties.withContentHeaders(before, call.request()));
    if (leaseAction().endsWith("release")) {
      call.blobs().lease(path, Precondition.NONE, lease -> lease.release(heldId()));
    }
    return flushed;
  }

  /** Takes or renews the lease if the write asks for that, and gives what the write must meet. */
  private Precondition leased(BlobPath path, Precondition conditions) {
    switch (leaseAction()) {
      case "acquire", "acquire-release" -> call.blobs().lease(path, conditions, acquisition());
      case "auto-renew" ->
          call.blobs().lease(path, conditions, lease -> lease.renew(heldId(), now()));
      case "release" -> {}
      case "" -> {
        return conditions.and(Conditions.lease(call.request(), true));
      }
      default -> throw StorageException.badHeader("x-ms-lease-action", leaseAction());
    }
    Optional<String> id = Optional.of(heldId());
    return conditions.and(now -> now.ifPresent(blob -> blob.lease().admit(id, true, path)));
  }

  private UnaryOperator<Lease> acquisition() {
    call.request().requireHeader(PROPOSED);
    return LeaseCalls.acquisition(call.request(), now());
  }

  private String heldId() {
    String header = leaseAction().startsWith("acquire") ? PROPOSED : LEASE_ID;
    call.request().requireHeader(header);
    return LeaseCalls.id(call.request(), header).orElseThrow();
  }

  private String leaseAction() {
    return call.request().header("x-ms-lease-action").orElse("");
  }

  StorageReply setProperties() {
    BlobPath path = call.allowed("w", DataRights::requireChange);
    StorageRequest request = call.request();
    Map<String, String> metadata = PathProperties.metadata(request);
    Blob changed =
        call.blobs()
            .update(
                path,
                Conditions.forWrite(request),
                before ->
                    PathProperties.withContentHeaders(before, request).withMetadata(metadata));
    return DfsCall.reply(200, changed)
        .header(PathProperties.HEADER, PathProperties.encoded(changed.properties()));
  }

  StorageReply lease() {
    StorageRequest request = call.request();
    BlobPath path =
        call.allowed(leaseAction().equals("break") ? "wd" : "w", DataRights::requireChange);
    Instant now = now();
    Blob leased =
        call.blobs()
            .lease(path, Conditions.of(request)::checkWrite, LeaseCalls.action(request, now));
    return LeaseCalls.reply(request, leased.lease(), now)
        .header("ETag", '"' + leased.etag() + '"')
        .header("Last-Modified", HttpDates.format(leased.modified()));
  }

  private long position() {
    return call.parameters().requiredNumber("position", 0, Long.MAX_VALUE);
  }

  private Instant now() {
    return call.blobs().now();
  }
}
