package dev.tarn.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Unpacks an archive of the {@link Layout}, and holds every byte and name to its manifest. */
final class ArchiveReader implements Closeable {
  private static final int LARGEST_HEADER = 1 << 16;

  private final Path archive;
  private final Cancellation cancellation;
  private final TarArchiveInputStream tar;
  private final byte[] buffer = new byte[Layout.BUFFER];
  private String headerLine = "";

  ArchiveReader(Path archive, Cancellation cancellation) {
    this.archive = archive;
    this.cancellation = cancellation;
    try {
      this.tar =
          new TarArchiveInputStream(
              new BufferedInputStream(Files.newInputStream(archive), Layout.BUFFER), UTF_8.name());
    } catch (IOException e) {
      throw TarnException.io("read " + archive, e);
    }
  }

  /** Comes first. The header is not known to be whole until the rest is unpacked. */
  Header header() throws IOException {
    TarArchiveEntry entry;
    try {
      entry = tar.getNextEntry();
    } catch (IOException | IllegalArgumentException notTar) {
      entry = null;
    }
    if (entry == null
        || !entry.getName().equals(Layout.HEADER)
        || entry.getSize() > LARGEST_HEADER) {
      throw TarnException.failed(archive + " is not a backup of Tarn's.")
          .withRemedy("Name a file that `tarn backup` wrote, and decompress it first if need be.");
    }
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    headerLine = Json.write(copy(entry, text));
    try {
      return Header.of(
          Json.tryParse(text.toString(UTF_8)).orElseThrow(() -> damaged("its header is not JSON")),
          archive);
    } catch (DateTimeException | InvalidPathException e) {
      throw damaged("its header cannot be read");
    }
  }

  /**
   * @param root an empty folder; with none, the archive is only checked
   * @param files gives names for files to work in
   */
  Summary unpack(Header header, Optional<Path> root, Supplier<Path> files) throws IOException {
    Path found = files.get();
    long count = 0;
    long bytes = 0;
    TarArchiveEntry entry;
    try (Writer lines = Files.newBufferedWriter(found)) {
      lines.write(headerLine + "\n");
      for (entry = next(); !entry.getName().equals(Layout.MANIFEST); entry = next()) {
        lines.write(Json.write(extract(entry, root)) + "\n");
        count += entry.isDirectory() ? 0 : 1;
        bytes += entry.getSize();
      }
    }
    Path manifest = files.get();
    readManifest(entry, manifest);
    compare(manifest, found, root);
    return new Summary(header, count, bytes);
  }

  private ObjectNode extract(TarArchiveEntry entry, Optional<Path> root) throws IOException {
    String name = nameInHome(entry.getName());
    if (entry.getLinkFlag() != TarConstants.LF_NORMAL
        && entry.getLinkFlag() != TarConstants.LF_DIR) {
      throw damaged(entry.getName() + " is neither a file nor a folder");
    }
    if (root.isEmpty()) {
      return copy(entry, OutputStream.nullOutputStream());
    }
    Path path = root.get().resolve(name);
    Files.createDirectories(entry.isDirectory() ? path : path.resolveSibling(""));
    try (OutputStream out =
        entry.isDirectory()
            ? OutputStream.nullOutputStream()
            : Files.newOutputStream(path, StandardOpenOption.CREATE_NEW)) {
      if (Contents.isKey(name)) {
        Restore.closeToOthers(path);
      }
      return copy(entry, out);
    }
  }

  private String nameInHome(String entry) {
    String name =
        entry.startsWith(Layout.HOME)
            ? entry.substring(Layout.HOME.length()).replaceFirst("/$", "")
            : "";
    try {
      Path path = Path.of(name);
      if (!name.isEmpty()
          && path.getRoot() == null
          && path.normalize().equals(path)
          && !path.startsWith("..")) {
        return name;
      }
    } catch (InvalidPathException e) {
      throw TarnException.failed(
          "This machine cannot have a file named " + name + ", which is in " + archive + ".");
    }
    throw damaged(entry + " lies outside the home");
  }

  private void readManifest(TarArchiveEntry entry, Path manifest) throws IOException {
    String sum;
    try (OutputStream out = Files.newOutputStream(manifest)) {
      sum = copy(entry, out).path("sha256").asText();
    }
    TarArchiveEntry seal = next();
    ByteArrayOutputStream stated = new ByteArrayOutputStream();
    if (seal.getName().equals(Layout.SEAL) && seal.getSize() == sum.length()) {
      copy(seal, stated);
    }
    if (!stated.toString(UTF_8).equals(sum)) {
      throw damaged("its manifest does not match its checksum");
    }
  }

  /** Also gives each file its time, which the tar entries have only to the second. */
  private void compare(Path manifest, Path found, Optional<Path> root) throws IOException {
    try (BufferedReader stated = Files.newBufferedReader(manifest);
        BufferedReader actual = Files.newBufferedReader(found)) {
      for (String line = stated.readLine(); line != null; line = stated.readLine()) {
        if (!(Json.tryParse(line).orElse(null) instanceof ObjectNode expected)) {
          throw damaged("its manifest is not JSON");
        }
        JsonNode modified = expected.remove("modified");
        String entry = expected.path("path").asText();
        if (!Json.write(expected).equals(actual.readLine())) {
          throw damaged(entry + " is missing, or does not match its checksum");
        }
        if (modified != null && root.isPresent()) {
          Files.setLastModifiedTime(
              root.get().resolve(nameInHome(entry)),
              FileTime.from(Instant.parse(modified.asText())));
        }
      }
      if (actual.readLine() != null) {
        throw damaged("it holds files that its manifest does not list");
      }
    }
  }

  private TarArchiveEntry next() {
    try {
      return Optional.ofNullable(tar.getNextEntry()).orElseThrow(() -> damaged("it is cut short"));
    } catch (IOException | IllegalArgumentException e) {
      throw damaged("it is cut short, or an entry cannot be read").causedBy(e);
    }
  }

  private ObjectNode copy(TarArchiveEntry entry, OutputStream out) throws IOException {
    MessageDigest sum = Layout.newSum();
    for (int count = read(); count >= 0; count = read()) {
      cancellation.throwIfCancelled();
      sum.update(buffer, 0, count);
      out.write(buffer, 0, count);
    }
    return Layout.line(entry.getName(), entry.getSize(), Layout.text(sum));
  }

  private int read() {
    try {
      return tar.read(buffer);
    } catch (IOException e) {
      throw damaged("it is cut short, or cannot be read").causedBy(e);
    }
  }

  private TarnException damaged(String how) {
    return TarnException.failed(archive + " is damaged: " + how + ".")
        .withRemedy("Nothing was changed. Use another copy, or an earlier backup.");
  }

  @Override
  public void close() throws IOException {
    tar.close();
  }
}
