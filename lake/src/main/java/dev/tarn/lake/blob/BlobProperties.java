package dev.tarn.lake.blob;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * What clients set on a container, folder or blob.
 *
 * @param headers Content-Type, Content-MD5 and the like, by those names
 * @param system what a protocol keeps for itself, such as a container's stored access policies
 */
public record BlobProperties(
    Map<String, String> headers,
    Map<String, String> metadata,
    Map<String, String> tags,
    Map<String, String> system,
    Optional<Tiering> tiering,
    Optional<PathAccess> access) {
  public static final String MD5 = "Content-MD5";

  /** The system property of an append blob that takes no more data. */
  public static final String SEALED = "sealed";

  public static final BlobProperties NONE =
      new BlobProperties(
          Map.of(), Map.of(), Map.of(), Map.of(), Optional.empty(), Optional.empty());

  public BlobProperties {
    headers = frozen(headers);
    metadata = frozen(metadata);
    tags = frozen(tags);
    system = frozen(system);
  }

  public BlobProperties withHeaders(Map<String, String> all) {
    return new BlobProperties(all, metadata, tags, system, tiering, access);
  }

  /** Sets one header, or removes it. */
  public BlobProperties withHeader(String name, Optional<String> value) {
    return withHeaders(changed(headers, name, value));
  }

  public BlobProperties withMetadata(Map<String, String> all) {
    return new BlobProperties(headers, all, tags, system, tiering, access);
  }

  public BlobProperties withTags(Map<String, String> all) {
    return new BlobProperties(headers, metadata, all, system, tiering, access);
  }

  /** Sets one system value, or removes it. */
  public BlobProperties withSystem(String name, Optional<String> value) {
    return new BlobProperties(
        headers, metadata, tags, changed(system, name, value), tiering, access);
  }

  public BlobProperties withTiering(Optional<Tiering> other) {
    return new BlobProperties(headers, metadata, tags, system, other, access);
  }

  public BlobProperties withAccess(Optional<PathAccess> other) {
    return new BlobProperties(headers, metadata, tags, system, tiering, other);
  }

  public Optional<String> system(String name) {
    return Optional.ofNullable(system.get(name));
  }

  public Tier tier() {
    return tiering.map(Tiering::tier).orElse(Tier.HOT);
  }

  private static Map<String, String> changed(
      Map<String, String> map, String name, Optional<String> value) {
    Map<String, String> copy = new LinkedHashMap<>(map);
    copy.compute(name, (key, old) -> value.orElse(null));
    return copy;
  }

  private static Map<String, String> frozen(Map<String, String> map) {
    return map.isEmpty() ? Map.of() : Collections.unmodifiableMap(new LinkedHashMap<>(map));
  }
}
