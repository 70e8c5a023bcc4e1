package dev.tarn.server.storage.blob;

import dev.tarn.lake.blob.Blob;
import dev.tarn.lake.blob.BlobProperties;
import dev.tarn.lake.blob.StorageException;
import dev.tarn.lake.blob.Tier;
import dev.tarn.lake.blob.Tiering;
import dev.tarn.server.storage.BlobAction;
import dev.tarn.server.storage.HttpDates;
import dev.tarn.server.storage.Metadata;
import dev.tarn.server.storage.StorageRequest;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** A blob's properties as requests give them and replies show them. */
final class BlobHeaders {
  /** Takes a property by its names as a header and in a listing. */
  interface Facts {
    void add(String header, String element, Object value);
  }

  static final String FOLDER_MARK = "hdi_isfolder";

  private static final List<String> CONTENT =
      List.of("Content-Type", "Content-Encoding", "Content-Language", "Cache-Control");

  private BlobHeaders() {}

  /**
   * What a write sets.
   *
   * @param describeBody whether the request's own Content-Type and the like are the blob's
   */
  static BlobProperties read(BlobCall call, boolean describeBody) {
    StorageRequest request = call.request();
    Map<String, String> tags =
        request.header("x-ms-tags").map(TagCalls::fromHeader).orElse(Map.of());
    if (!tags.isEmpty()) {
      call.allowed(BlobAction.WRITE_TAGS);
    }
    return BlobProperties.NONE
        .withHeaders(content(request, describeBody))
        .withMetadata(Metadata.read(request))
        .withTags(tags)
        .withTiering(tier(request).map(tier -> Tiering.of(tier, call.store().now())));
  }

  static Map<String, String> content(StorageRequest request, boolean describeBody) {
    Map<String, String> headers = new LinkedHashMap<>();
    for (String name : CONTENT) {
      request
          .header("x-ms-blob-" + name)
          .or(() -> describeBody ? request.header(name) : Optional.empty())
          .ifPresent(value -> headers.put(name, value));
    }
    request
        .header("x-ms-blob-content-disposition")
        .ifPresent(value -> headers.put("Content-Disposition", value));
    Checksums.md5Header(request, "x-ms-blob-content-md5")
        .ifPresent(value -> headers.put(BlobProperties.MD5, value));
    return headers;
  }

  static Optional<Tier> tier(StorageRequest request) {
    return request
        .header("x-ms-access-tier")
        .map(
            name ->
                Tier.named(name)
                    .orElseThrow(() -> StorageException.badHeader("x-ms-access-tier", name)));
  }

  static Map<String, String> content(Blob blob) {
    Map<String, String> headers = new LinkedHashMap<>();
    headers.put("Content-Type", "application/octet-stream");
    headers.putAll(blob.properties().headers());
    return headers;
  }

  static Map<String, String> metadata(Blob blob) {
    if (!blob.isFolder()) {
      return blob.properties().metadata();
    }
    Map<String, String> metadata = new LinkedHashMap<>(blob.properties().metadata());
    metadata.put(FOLDER_MARK, "true");
    return metadata;
  }

  static String type(Blob blob) {
    return blob.type() == Blob.Type.APPEND ? "AppendBlob" : "BlockBlob";
  }

  static void facts(Blob blob, boolean withCopy, Facts facts) {
    BlobProperties properties = blob.properties();
    if (blob.type() == Blob.Type.APPEND) {
      facts.add("x-ms-blob-sealed", "Sealed", properties.system(BlobProperties.SEALED).isPresent());
    } else {
      facts.add("x-ms-access-tier", "AccessTier", properties.tier().label());
      properties
          .tiering()
          .ifPresentOrElse(
              tiering -> tierFacts(tiering, facts),
              () -> facts.add("x-ms-access-tier-inferred", "AccessTierInferred", true));
    }
    if (!properties.tags().isEmpty()) {
      facts.add("x-ms-tag-count", "TagCount", properties.tags().size());
    }
    if (withCopy) {
      BlobCopies.facts(properties, facts);
    }
  }

  private static void tierFacts(Tiering tiering, Facts facts) {
    facts.add(
        "x-ms-access-tier-change-time",
        "AccessTierChangeTime",
        HttpDates.format(tiering.changed()));
    tiering
        .rehydration()
        .ifPresent(
            way -> {
              String target = way.target().label().toLowerCase(Locale.ROOT);
              facts.add("x-ms-archive-status", "ArchiveStatus", "rehydrate-pending-to-" + target);
              facts.add(
                  "x-ms-rehydrate-priority",
                  "RehydratePriority",
                  way.highPriority() ? "High" : "Standard");
            });
  }
}
