package dev.tarn.server.storage.blob;

import dev.tarn.core.text.Hashes;
import dev.tarn.lake.blob.StorageException;
import dev.tarn.server.storage.StorageReply;
import dev.tarn.server.storage.StorageRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Optional;
import java.util.stream.LongStream;

/** Content on its way in or out, with the MD5 and Azure's CRC-64 of what has passed, if wanted. */
final class Checksums extends InputStream {
  private static final long POLYNOMIAL = 0x9A6C9329AC4BC9B5L;
  private static final long[] TABLE = LongStream.range(0, 256).map(Checksums::remainder).toArray();

  private final InputStream content;
  private final Optional<MessageDigest> md5;
  private final boolean withCrc;
  private long crc = -1;

  Checksums(InputStream content, boolean withMd5, boolean withCrc) {
    this.content = content;
    this.withCrc = withCrc;
    this.md5 = withMd5 ? Optional.of(Hashes.named("MD5")) : Optional.empty();
  }

  /** The MD5 and the CRC-64 of all that has been read, in base 64. */
  record Sums(Optional<String> md5, Optional<String> crc64) {
    void require(Sums given) {
      if (given.md5.isPresent() && !given.md5.equals(md5)) {
        throw new StorageException(400, "Md5Mismatch", "The content does not have the MD5 given.");
      }
      if (given.crc64.isPresent() && !given.crc64.equals(crc64)) {
        throw new StorageException(
            400, "Crc64Mismatch", "The content does not have the CRC given.");
      }
    }

    StorageReply addTo(StorageReply reply) {
      return reply.headerIfPresent("Content-MD5", md5).headerIfPresent("x-ms-content-crc64", crc64);
    }
  }

  /** What the request says that its body, or its copy source, must have. */
  static Sums given(StorageRequest request) {
    boolean copies = request.header(BlobCopies.SOURCE).isPresent();
    return new Sums(
        md5Header(request, copies ? "x-ms-source-content-md5" : "Content-MD5"),
        request.header(copies ? "x-ms-source-content-crc64" : "x-ms-content-crc64"));
  }

  static Optional<String> md5Header(StorageRequest request, String name) {
    Optional<String> value = request.header(name);
    if (value.isPresent() && !value.get().matches("[A-Za-z0-9+/]{22}==")) {
      throw new StorageException(400, "InvalidMd5", name + " must be 128 bits in base 64.");
    }
    return value;
  }

  Sums finish() {
    Base64.Encoder base64 = Base64.getEncoder();
    byte[] crcBytes = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putLong(~crc).array();
    return new Sums(
        md5.map(digest -> base64.encodeToString(digest.digest())),
        withCrc ? Optional.of(base64.encodeToString(crcBytes)) : Optional.empty());
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int count = content.read(bytes, offset, length);
    if (count > 0 && md5.isPresent()) {
      md5.get().update(bytes, offset, count);
    }
    for (int i = 0; withCrc && i < count; i++) {
      crc = TABLE[(int) (crc ^ bytes[offset + i]) & 0xFF] ^ (crc >>> 8);
    }
    return count;
  }

  private static long remainder(long octet) {
    long value = octet;
    for (int bit = 0; bit < 8; bit++) {
      value = (value >>> 1) ^ ((value & 1) * POLYNOMIAL);
    }
    return value;
  }
}
