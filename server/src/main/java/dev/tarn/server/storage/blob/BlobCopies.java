package dev.tarn.server.storage.blob;

import dev.tarn.connectors.http.Headers;
import dev.tarn.lake.blob.Blob;
import dev.tarn.lake.blob.BlobContent;
import dev.tarn.lake.blob.BlobPath;
import dev.tarn.lake.blob.BlobProperties;
import dev.tarn.lake.blob.Lease;
import dev.tarn.lake.blob.Precondition;
import dev.tarn.lake.blob.StorageException;
import dev.tarn.lake.blob.Tier;
import dev.tarn.lake.blob.Tiering;
import dev.tarn.server.storage.BlobAction;
import dev.tarn.server.storage.Caller;
import dev.tarn.server.storage.Conditions;
import dev.tarn.server.storage.HttpDates;
import dev.tarn.server.storage.StorageReply;
import dev.tarn.server.storage.StorageRequest;
import java.io.InputStream;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Copies within this lake. A copy has finished when it is answered, and nothing is ever fetched.
 */
final class BlobCopies {
  static final String SOURCE = "x-ms-copy-source";

  private static final String ID = "copyId";
  private static final String FROM = "copySource";
  private static final String TIME = "copyTime";
  private static final String LENGTH = "copyLength";
  private static final Pattern LOCAL =
      Pattern.compile("(?i)https?://[^./]+\\.(blob|dfs)\\.core\\.windows\\.net(:443)?");

  private BlobCopies() {}

  /** With a blob type as well, it is Put Blob From URL. */
  static boolean isCopyBlob(StorageRequest request) {
    return request.header(SOURCE).isPresent() && request.header("x-ms-blob-type").isEmpty();
  }

  /** As against the operations named From URL. */
  private static boolean isPlainCopy(StorageRequest request) {
    return isCopyBlob(request)
        && request.query("comp").isEmpty()
        && !BlobReads.isSet(request, "x-ms-requires-sync");
  }

  static StorageReply copy(BlobCall call) {
    StorageRequest request = call.request();
    BlobPath path = request.path();
    Precondition allowed = BlobWrites.forReplacing(call);
    BlobProperties given = BlobHeaders.read(call, false);
    String id = UUID.randomUUID().toString();
    boolean rehydrates =
        given.tiering().isPresent() && !BlobReads.isSet(request, "x-ms-requires-sync");
    try (BlobContent source = openSource(call, rehydrates)) {
      Blob from = source.blob();
      if (request.header("x-ms-copy-source-tag-option").filter("COPY"::equals).isPresent()) {
        call.allowed(BlobAction.WRITE_TAGS);
        sourceCall(call).allowed(BlobAction.READ_TAGS);
        given = given.withTags(from.properties().tags());
      }
      Precondition sameType =
          current -> {
            if (current.filter(old -> old.type() != from.type() && !old.isFolder()).isPresent()) {
              throw new StorageException(409, "InvalidBlobType", "The blob is of another type.");
            }
          };
      Blob copy =
          call.store()
              .copy(
                  source,
                  path,
                  copied(call, from, given, id),
                  allowed
                      .and(sameType)
                      .and(current -> current.ifPresent(old -> requireEndlessLease(request, old))),
                  call.caller().creator(path));
      return call.written(202, copy)
          .header("x-ms-copy-id", id)
          .header("x-ms-copy-status", "success");
    }
  }

  private static void requireEndlessLease(StorageRequest request, Blob target) {
    if (isPlainCopy(request)
        && target.lease().isActive()
        && target.lease().seconds() != Lease.ENDLESS) {
      throw new StorageException(
          412,
          "InfiniteLeaseDurationRequired",
          "A copy's target can only have a lease with no end.");
    }
  }

  static StorageReply abort(BlobCall call) {
    call.blob(call.allowed(BlobAction.WRITE));
    throw new StorageException(409, "NoPendingCopyOperation", "No copy is under way.");
  }

  /** The blob that {@code x-ms-copy-source} names, if the request may read it. */
  static BlobContent openSource(BlobCall call, boolean evenArchived) {
    BlobCall source;
    BlobContent content;
    try {
      source = sourceCall(call);
      BlobPath path = source.allowed(BlobAction.READ);
      content =
          evenArchived && source.past().isEmpty()
              ? call.store().openForRehydration(path)
              : BlobReads.open(source, path);
    } catch (StorageException refusal) {
      throw refusal.status() == 401
              || refusal.status() == 403
              || (refusal.status() == 404 && !isPlainCopy(call.request()))
          ? new StorageException(refusal.status(), "CannotVerifyCopySource", refusal.getMessage())
          : refusal;
    }
    try {
      source
          .tagCondition(call.request().header("x-ms-source-if-tags"))
          .check(Optional.of(content.blob()));
      if (!Conditions.ofSource(call.request()).holdFor(content.blob())) {
        throw new StorageException(
            412, "SourceConditionNotMet", "The source's condition is not met.");
      }
      return content;
    } catch (RuntimeException e) {
      content.close();
      throw e;
    }
  }

  // Only Copy Blob lends the request's own credential to a source in the same account.
  private static BlobCall sourceCall(BlobCall call) {
    StorageRequest request = call.request();
    Optional<String> token = request.header("x-ms-copy-source-authorization");
    Headers headers =
        token.map(value -> new Headers(Map.of("Authorization", value))).orElse(Headers.NONE);
    StorageRequest source =
        request.inner("GET", request.requireHeader(SOURCE), headers, InputStream.nullInputStream());
    if (!LOCAL.matcher(source.origin()).matches() && !port(source).equals(port(request))) {
      throw StorageException.notSupported("a copy from another server, " + source.origin());
    }
    boolean lends =
        isPlainCopy(request)
            && token.isEmpty()
            && source.query("sig").isEmpty()
            && source.account().equals(request.account())
            && request.query("sig").isEmpty();
    Caller caller = lends ? call.caller() : call.service().authorizer().signIn(source);
    return new BlobCall(call.service(), source, caller);
  }

  /** The origin without its scheme or account, so that any way of naming this server matches. */
  private static String port(StorageRequest request) {
    return request
        .origin()
        .replaceFirst("(?i)^https?://([^./]+\\.(blob|dfs)\\.)?", "")
        .replaceFirst("^127\\.0\\.0\\.1(?=:)", "localhost");
  }

  private static BlobProperties copied(
      BlobCall call, Blob source, BlobProperties given, String id) {
    Instant now = call.store().now();
    BlobProperties from = source.properties();
    Optional<Tiering> tiering =
        source.isArchived() && given.tier() != Tier.ARCHIVE
            ? Optional.of(
                PropertyCalls.moved(call, Optional.of(Tiering.of(Tier.ARCHIVE, now)), given.tier()))
            : given.tiering();
    return given
        .withHeaders(from.headers())
        .withMetadata(given.metadata().isEmpty() ? from.metadata() : given.metadata())
        .withTiering(tiering)
        .withSystem(
            BlobProperties.SEALED,
            call.request().header("x-ms-seal-blob").filter(Boolean::parseBoolean))
        .withSystem(ID, Optional.of(id))
        .withSystem(FROM, Optional.of(withoutSignature(call.request().requireHeader(SOURCE))))
        .withSystem(TIME, Optional.of(HttpDates.format(now)))
        .withSystem(LENGTH, Optional.of(Long.toString(source.size())));
  }

  private static String withoutSignature(String url) {
    return url.matches("(?is)[^?]*(\\?(snapshot|versionid)=[^&]*)?")
        ? url
        : url.substring(0, url.indexOf('?'));
  }

  /** For Put Blob From URL, whose own headers outrank the source's. */
  static BlobProperties withHeadersOf(Blob source, BlobProperties given, StorageRequest request) {
    if (request
        .header("x-ms-copy-source-blob-properties")
        .filter("false"::equalsIgnoreCase)
        .isPresent()) {
      return given;
    }
    Map<String, String> headers = new LinkedHashMap<>(source.properties().headers());
    headers.putAll(given.headers());
    return given.withHeaders(headers);
  }

  static void facts(BlobProperties properties, BlobHeaders.Facts facts) {
    if (properties.system(ID).isPresent()) {
      String length = properties.system(LENGTH).orElseThrow();
      facts.add("x-ms-copy-id", "CopyId", properties.system(ID).get());
      facts.add("x-ms-copy-status", "CopyStatus", "success");
      facts.add(SOURCE, "CopySource", properties.system(FROM).orElseThrow());
      facts.add("x-ms-copy-progress", "CopyProgress", length + "/" + length);
      facts.add(
          "x-ms-copy-completion-time", "CopyCompletionTime", properties.system(TIME).orElseThrow());
    }
  }

  static BlobProperties forgotten(BlobProperties properties) {
    return properties.withSystem(ID, Optional.empty());
  }
}
