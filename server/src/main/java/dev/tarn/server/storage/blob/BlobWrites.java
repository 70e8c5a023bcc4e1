package dev.tarn.server.storage.blob;

import dev.tarn.lake.blob.Blob;
import dev.tarn.lake.blob.BlobContent;
import dev.tarn.lake.blob.BlobPath;
import dev.tarn.lake.blob.BlobProperties;
import dev.tarn.lake.blob.Creator;
import dev.tarn.lake.blob.Precondition;
import dev.tarn.lake.blob.StorageException;
import dev.tarn.lake.blob.Upload;
import dev.tarn.lake.blob.Uploads;
import dev.tarn.server.storage.BlobAction;
import dev.tarn.server.storage.Conditions;
import dev.tarn.server.storage.Parameters;
import dev.tarn.server.storage.StorageReply;
import dev.tarn.server.storage.StorageRequest;
import dev.tarn.server.storage.XmlElement;
import java.io.InputStream;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** Writes a blob's content, which is in the request or, if it names a source, in another blob. */
final class BlobWrites {
  private record Received(Upload upload, Checksums.Sums sums, Optional<Blob> source)
      implements AutoCloseable {
    @Override
    public void close() {
      upload.close();
    }
  }

  private static final long MIB = 1 << 20;
  private static final long LARGEST_PUT = 5000 * MIB;
  private static final long LARGEST_BLOCK = 4000 * MIB;
  private static final long LARGEST_APPEND = 100 * MIB;
  private static final int LONGEST_BLOCK_LIST = 8 << 20;
  private static final int LONGEST_BLOCK_ID = 64;

  private BlobWrites() {}

  static StorageReply put(BlobCall call) {
    StorageRequest request = call.request();
    BlobPath path = request.path();
    Precondition precondition = forReplacing(call);
    Blob.Type type = type(request);
    BlobProperties given = BlobHeaders.read(call, request.header(BlobCopies.SOURCE).isEmpty());
    Creator creator = call.caller().creator(path);
    boolean isBlock = type == Blob.Type.BLOCK;
    try (Received body =
        receive(
            call,
            isBlock ? LARGEST_PUT : 0,
            isBlock,
            content -> call.store().receive(path, content))) {
      if (isFolderMark(call, given, body.upload)) {
        return call.written(201, call.store().createFolder(path, given, precondition, creator));
      }
      Optional<String> md5 = Optional.ofNullable(given.headers().get(BlobProperties.MD5));
      if (isBlock) {
        body.sums.require(new Checksums.Sums(md5, Optional.empty()));
      }
      BlobProperties properties =
          body.source.map(source -> BlobCopies.withHeadersOf(source, given, request)).orElse(given);
      properties = properties.withHeader(BlobProperties.MD5, md5.or(body.sums::md5));
      Blob blob = call.store().put(path, body.upload, type, properties, precondition, creator);
      return body.sums.addTo(call.written(201, blob));
    }
  }

  static StorageReply putBlock(BlobCall call) {
    StorageRequest request = call.request();
    BlobPath path = request.path();
    Precondition precondition = forRight(call).and(Conditions.lease(request, true));
    String id = blockId(new Parameters(request).required("blockid"));
    Uploads uploads = call.store().uploads();
    try (Received body = receive(call, LARGEST_BLOCK, false, uploads::receive)) {
      requireContent(body.upload);
      uploads.stageBlock(path, id, body.upload, precondition);
      return body.sums.addTo(StorageReply.of(201).header("x-ms-request-server-encrypted", false));
    }
  }

  static StorageReply putBlockList(BlobCall call) {
    BlobPath path = call.request().path();
    Precondition precondition = forReplacing(call);
    BlobProperties properties = BlobHeaders.read(call, false);
    List<Uploads.Choice> choices =
        XmlElement.parse(call.request().bytes(LONGEST_BLOCK_LIST), "BlockList").children().stream()
            .map(BlobWrites::choice)
            .toList();
    Creator creator = call.caller().creator(path);
    return call.written(
        201, call.store().uploads().commit(path, choices, properties, precondition, creator));
  }

  static StorageReply appendBlock(BlobCall call) {
    BlobPath path = call.allowedOnCurrent(BlobAction.APPEND);
    Precondition conditions = call.forWrite();
    try (Received body =
        receive(call, LARGEST_APPEND, false, content -> call.store().receive(path, content))) {
      requireContent(body.upload);
      long length = body.upload.size();
      Blob blob =
          call.store()
              .uploads()
              .appendBlock(
                  path,
                  body.upload,
                  conditions.and(
                      current -> checkAppend(call.request(), current.orElseThrow(), length)));
      return body.sums.addTo(
          BlobCall.reply(201, blob)
              .header("x-ms-request-server-encrypted", false)
              .header("x-ms-blob-append-offset", blob.size() - length)
              .header("x-ms-blob-committed-block-count", blob.appendBlocks()));
    }
  }

  static void checkPosition(StorageRequest request, Blob blob) {
    if (request.numberHeader("x-ms-blob-condition-appendpos").orElse(blob.size()) != blob.size()) {
      throw new StorageException(
          412, "AppendPositionConditionNotMet", "The blob has another length.");
    }
  }

  private static void checkAppend(StorageRequest request, Blob blob, long length) {
    blob.requireUnsealed();
    checkPosition(request, blob);
    if (blob.size() + length
        > request.numberHeader("x-ms-blob-condition-maxsize").orElse(Long.MAX_VALUE)) {
      throw new StorageException(412, "MaxBlobSizeConditionNotMet", "The blob would be too long.");
    }
  }

  /** All that must hold for the request to make the blob, or to replace it. */
  static Precondition forReplacing(BlobCall call) {
    return forRight(call)
        .and(Conditions.of(call.request())::checkCreate)
        .and(call.tagCondition())
        .and(Conditions.lease(call.request(), true))
        .and(PropertyCalls.ONLINE);
  }

  // One who may only create must not replace a blob that appears while the upload is under way.
  private static Precondition forRight(BlobCall call) {
    BlobPath path = call.request().path();
    boolean exists = call.store().seemsPresent(path);
    call.allowedOnCurrent(exists ? BlobAction.WRITE : BlobAction.CREATE);
    return current -> {
      if (current.isPresent() && !exists) {
        call.caller().require(BlobAction.WRITE, path);
      }
    };
  }

  private static Received receive(
      BlobCall call, long limit, boolean withMd5, Function<InputStream, Upload> store) {
    StorageRequest request = call.request();
    if (request.header(BlobCopies.SOURCE).isEmpty()) {
      long length =
          request
              .numberHeader("Content-Length")
              .orElseThrow(
                  () ->
                      new StorageException(
                          411, "MissingContentLengthHeader", "Content-Length is needed."));
      requireAtMost(limit, length);
      return checked(request, request.body(), withMd5, store, Optional.empty());
    }
    try (BlobContent source = BlobCopies.openSource(call, false)) {
      long size = source.blob().size();
      ByteRange range =
          request
              .header("x-ms-source-range")
              .flatMap(text -> ByteRange.read(text, size))
              .orElse(new ByteRange(0, size));
      requireAtMost(limit, range.length());
      return checked(
          request,
          source.stream(range.offset(), range.length()),
          withMd5,
          store,
          Optional.of(source.blob()));
    }
  }

  private static Received checked(
      StorageRequest request,
      InputStream content,
      boolean withMd5,
      Function<InputStream, Upload> store,
      Optional<Blob> source) {
    Checksums.Sums given = Checksums.given(request);
    Checksums passing =
        new Checksums(content, withMd5 || given.md5().isPresent(), given.crc64().isPresent());
    Received received = new Received(store.apply(passing), passing.finish(), source);
    try {
      received.sums.require(given);
      return received;
    } catch (StorageException mismatch) {
      received.close();
      throw mismatch;
    }
  }

  private static void requireAtMost(long limit, long length) {
    if (length > limit) {
      throw limit == 0
          ? StorageException.badHeader("Content-Length", Long.toString(length))
          : new StorageException(
              413, "RequestBodyTooLarge", "This request can carry " + limit / MIB + " MiB.");
    }
  }

  private static void requireContent(Upload block) {
    if (block.size() == 0) {
      throw StorageException.badHeader("Content-Length", "0");
    }
  }

  // This is how Hadoop's WASB driver and AzCopy make a folder.
  private static boolean isFolderMark(BlobCall call, BlobProperties properties, Upload content) {
    Map<String, String> metadata = properties.metadata();
    return content.size() == 0
        && !call.settings().isFlat()
        && Boolean.parseBoolean(metadata.get(BlobHeaders.FOLDER_MARK));
  }

  private static Blob.Type type(StorageRequest request) {
    String type = request.requireHeader("x-ms-blob-type");
    return switch (type) {
      case "BlockBlob" -> Blob.Type.BLOCK;
      case "AppendBlob" -> Blob.Type.APPEND;
      case "PageBlob" -> throw StorageException.notSupported("page blobs");
      default -> throw StorageException.badHeader("x-ms-blob-type", type);
    };
  }

  private static String blockId(String id) {
    try {
      if (Base64.getDecoder().decode(id).length <= LONGEST_BLOCK_ID) {
        return id;
      }
      throw new StorageException(400, "OutOfRangeInput", "A block's id can have 64 bytes.");
    } catch (IllegalArgumentException notBase64) {
      throw StorageException.badParameter("blockid", id);
    }
  }

  private static Uploads.Choice choice(XmlElement block) {
    return new Uploads.Choice(
        switch (block.name()) {
          case "Committed" -> Uploads.Source.COMMITTED;
          case "Uncommitted" -> Uploads.Source.UNCOMMITTED;
          case "Latest" -> Uploads.Source.LATEST;
          default -> throw XmlElement.invalid("a block list cannot hold " + block.name());
        },
        block.text().strip());
  }
}
