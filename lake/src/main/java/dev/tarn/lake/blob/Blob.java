package dev.tarn.lake.blob;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Optional;

/**
 * A container, folder or blob as it was when it was looked at.
 *
 * @param etag without quotes
 * @param since when this version of it began
 * @param appendBlocks how many blocks an append blob has
 * @param lease its state is that of the time of looking
 */
public record Blob(
    BlobPath path,
    Type type,
    long size,
    String etag,
    Instant created,
    Instant modified,
    Instant since,
    int appendBlocks,
    BlobProperties properties,
    Lease lease) {
  public enum Type {
    FOLDER,
    BLOCK,
    APPEND
  }

  private static final DateTimeFormatter ID =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSS'Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  /** How Azure writes the id of a snapshot or version. */
  public static String id(Instant time) {
    return ID.format(time);
  }

  public boolean isFolder() {
    return type == Type.FOLDER;
  }

  public boolean isArchived() {
    return properties.tier() == Tier.ARCHIVE;
  }

  public String versionId() {
    return id(since);
  }

  public Optional<PathAccess> access() {
    return properties.access();
  }

  Blob with(BlobProperties other) {
    return new Blob(path, type, size, etag, created, modified, since, appendBlocks, other, lease);
  }

  Blob with(Lease other) {
    return new Blob(
        path, type, size, etag, created, modified, since, appendBlocks, properties, other);
  }

  /** An overwrite keeps the time of creation, and a lease that is held. */
  Blob replacing(Blob old) {
    Lease kept = old.lease.isActive() ? old.lease : Lease.NONE;
    return new Blob(
        path, type, size, etag, old.created, modified, since, appendBlocks, properties, kept);
  }

  /** With a new ETag. A lease that has run out cannot be renewed after a change. */
  Blob changed(Instant now, Instant newSince, long newSize, int blocks) {
    Lease kept = lease.isActive() ? lease : Lease.NONE;
    return new Blob(
        path, type, newSize, etagAt(now), created, now, newSince, blocks, properties, kept);
  }

  static Blob made(BlobPath path, Type type, long size, Instant now, BlobProperties properties) {
    return new Blob(path, type, size, etagAt(now), now, now, now, 0, properties, Lease.NONE);
  }

  // As in Azure, it is a time in .NET ticks. No two changes in a home have the same time.
  private static String etagAt(Instant now) {
    long ticks = (now.getEpochSecond() + 62_135_596_800L) * 10_000_000 + now.getNano() / 100;
    return etagOf(ticks);
  }

  static String etagOf(long number) {
    return "0x" + Long.toHexString(number).toUpperCase(Locale.ROOT);
  }

  public void requireUnsealed() {
    if (properties.system(BlobProperties.SEALED).isPresent()) {
      throw new StorageException(409, "BlobIsSealed", "The blob is sealed.");
    }
  }
}
