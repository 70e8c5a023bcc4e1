package dev.tarn.server.storage.blob;

import dev.tarn.lake.blob.Blob;
import dev.tarn.lake.blob.BlobPath;
import dev.tarn.lake.blob.BlobProperties;
import dev.tarn.lake.blob.Precondition;
import dev.tarn.lake.blob.StorageException;
import dev.tarn.lake.blob.Tier;
import dev.tarn.lake.blob.Tiering;
import dev.tarn.server.storage.BlobAction;
import dev.tarn.server.storage.Conditions;
import dev.tarn.server.storage.LeaseCalls;
import dev.tarn.server.storage.Metadata;
import dev.tarn.server.storage.StorageReply;
import dev.tarn.server.storage.StorageRequest;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;

/** Changes what is known of a blob, and leaves its content. */
final class PropertyCalls {
  static final Precondition ONLINE =
      current -> {
        if (current.filter(Blob::isArchived).isPresent()) {
          throw StorageException.archived(current.get().path());
        }
      };

  private PropertyCalls() {}

  static StorageReply setHeaders(BlobCall call) {
    Map<String, String> headers = BlobHeaders.content(call.request(), false);
    return BlobCall.reply(
        200,
        update(call, Precondition.NONE, old -> BlobCopies.forgotten(old).withHeaders(headers)));
  }

  static StorageReply setMetadata(BlobCall call) {
    Map<String, String> metadata = Metadata.read(call.request());
    return call.written(200, update(call, Precondition.NONE, old -> old.withMetadata(metadata)));
  }

  static StorageReply seal(BlobCall call) {
    Precondition appendable =
        current -> {
          requireType(current, Blob.Type.APPEND, 409);
          BlobWrites.checkPosition(call.request(), current.orElseThrow());
        };
    Blob sealed =
        update(call, appendable, old -> old.withSystem(BlobProperties.SEALED, Optional.of("true")));
    return BlobCall.reply(200, sealed).header("x-ms-blob-sealed", true);
  }

  static StorageReply setTier(BlobCall call) {
    BlobPath path = call.allowed(BlobAction.WRITE);
    call.request().requireHeader("x-ms-access-tier");
    Tier target = BlobHeaders.tier(call.request()).orElseThrow();
    AtomicBoolean rehydrating = new AtomicBoolean();
    Precondition precondition =
        call.tagCondition()
            .and(Conditions.lease(call.request(), true))
            .and(current -> requireType(current, Blob.Type.BLOCK, 400));
    annotate(
        call,
        path,
        precondition,
        old -> {
          Tiering next = moved(call, old.tiering(), target);
          rehydrating.set(next.rehydration().isPresent());
          return old.withTiering(Optional.of(next));
        });
    return StorageReply.of(rehydrating.get() ? 202 : 200);
  }

  static Tiering moved(BlobCall call, Optional<Tiering> current, Tier target) {
    String priority = call.request().header("x-ms-rehydrate-priority").orElse("Standard");
    if (!priority.matches("High|Standard")) {
      throw StorageException.badHeader("x-ms-rehydrate-priority", priority);
    }
    Instant now = call.store().now();
    return Tiering.moved(
        current, target, priority.equals("High"), now, now.plus(call.settings().rehydration()));
  }

  static StorageReply lease(BlobCall call) {
    StorageRequest request = call.request();
    BlobPath path =
        call.allowedOnCurrent(
            request.path().isContainer() ? BlobAction.WRITE_CONTAINER : BlobAction.WRITE);
    Instant now = call.store().now();
    Precondition precondition =
        visible(call).and(call.tagCondition()).and(Conditions.of(request)::checkWrite);
    Blob blob = call.store().lease(path, precondition, LeaseCalls.action(request, now));
    StorageReply reply = LeaseCalls.reply(request, blob.lease(), now);
    BlobCall.reply(200, blob).headers().forEach(reply::header);
    return reply;
  }

  /** Changes the blob, or the snapshot or version that the request names, and not its ETag. */
  static void annotate(
      BlobCall call, BlobPath path, Precondition precondition, UnaryOperator<BlobProperties> edit) {
    call.past()
        .ifPresentOrElse(
            id -> call.store().history().annotate(path, id, precondition, edit),
            () -> call.store().annotate(path, visible(call).and(precondition), edit));
  }

  static Precondition visible(BlobCall call) {
    return current -> current.ifPresent(call::visible);
  }

  private static Blob update(BlobCall call, Precondition more, UnaryOperator<BlobProperties> edit) {
    BlobPath path = call.allowedOnCurrent(BlobAction.WRITE);
    return call.store()
        .update(path, visible(call).and(call.forWrite()).and(ONLINE).and(more), edit);
  }

  private static void requireType(Optional<Blob> current, Blob.Type type, int status) {
    if (current.orElseThrow().type() != type) {
      throw new StorageException(status, "InvalidBlobType", "The blob is of another type.");
    }
  }
}
