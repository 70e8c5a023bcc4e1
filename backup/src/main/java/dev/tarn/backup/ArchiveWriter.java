package dev.tarn.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** Streams items into an archive of the {@link Layout}. */
final class ArchiveWriter {
  private static final int OWNER_FILE = 0b1000_000_110_000_000;
  private static final int OWNER_FOLDER = 0b0100_000_111_000_000;

  private final TarArchiveOutputStream tar;
  private final Instant moment;
  private final Cancellation cancellation;
  private final byte[] buffer = new byte[Layout.BUFFER];

  private ArchiveWriter(TarArchiveOutputStream tar, Instant moment, Cancellation cancellation) {
    this.tar = tar;
    this.moment = moment;
    this.cancellation = cancellation;
    tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
    tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
    tar.setAddPaxHeadersForNonAsciiNames(true);
  }

  /** {@code manifest} is a file to gather that in. */
  static Summary write(
      Path archive, Header header, Inventory items, Path manifest, Cancellation cancellation)
      throws IOException {
    try (OutputStream out =
        new BufferedOutputStream(Files.newOutputStream(archive), Layout.BUFFER)) {
      // Closing it after a failure would only fail again.
      TarArchiveOutputStream tar = new TarArchiveOutputStream(out, UTF_8.name());
      Summary summary =
          new ArchiveWriter(tar, header.moment(), cancellation).write(header, items, manifest);
      tar.finish();
      return summary;
    }
  }

  private Summary write(Header header, Inventory items, Path manifest) throws IOException {
    long files = 0;
    long bytes = 0;
    try (Writer lines = Files.newBufferedWriter(manifest)) {
      lines.write(Json.write(text(Layout.HEADER, Json.pretty(header.toJson()))) + "\n");
      for (Item item : items) {
        lines.write(
            Json.write(item(item).put("modified", item.lastModifiedTime().toInstant().toString()))
                + "\n");
        files += item.isDirectory() ? 0 : 1;
        bytes += item.size();
      }
    }
    try (InputStream in = Files.newInputStream(manifest)) {
      text(
          Layout.SEAL,
          entry(Layout.MANIFEST, in, Files.size(manifest), moment).path("sha256").asText());
    }
    return new Summary(header, files, bytes);
  }

  private ObjectNode item(Item item) throws IOException {
    String name = Layout.HOME + item.name();
    Instant modified = item.lastModifiedTime().toInstant();
    if (item.isDirectory()) {
      return entry(name + "/", InputStream.nullInputStream(), 0, modified);
    }
    try (InputStream in = Files.newInputStream(item.content())) {
      ObjectNode line = entry(name, in, item.size(), modified);
      Item now = Item.of(item.name(), item.content());
      if (item.isLakeFile()
          && now.size() <= item.size()
          && !now.lastModifiedTime().equals(item.lastModifiedTime())) {
        throw changedInPlace(name);
      }
      return line;
    }
  }

  private ObjectNode text(String name, String text) throws IOException {
    byte[] bytes = text.getBytes(UTF_8);
    return entry(name, new ByteArrayInputStream(bytes), bytes.length, moment);
  }

  private ObjectNode entry(String name, InputStream content, long size, Instant modified)
      throws IOException {
    TarArchiveEntry entry = new TarArchiveEntry(name);
    entry.setMode(entry.isDirectory() ? OWNER_FOLDER : OWNER_FILE);
    entry.setSize(size);
    // A fraction would cost each entry another header, and the manifest has it.
    entry.setModTime(FileTime.from(modified.truncatedTo(ChronoUnit.SECONDS)));
    tar.putArchiveEntry(entry);
    MessageDigest sum = Layout.newSum();
    for (long left = size; left > 0; ) {
      cancellation.throwIfCancelled();
      int count = content.read(buffer, 0, (int) Math.min(left, buffer.length));
      if (count < 0) {
        throw changedInPlace(name);
      }
      sum.update(buffer, 0, count);
      tar.write(buffer, 0, count);
      left -= count;
    }
    tar.closeArchiveEntry();
    return Layout.line(name, size, Layout.text(sum));
  }

  private static TarnException changedInPlace(String entry) {
    return TarnException.failed(
            "Something rewrote "
                + entry.substring(Layout.HOME.length())
                + " in place during the backup.")
        .withRemedy("Run this again.");
  }
}
