package dev.tarn.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tarn.pipelines.queue.Pulse;
import dev.tarn.server.HostedPart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Deletes the native libraries that this process has unpacked to Java's temporary folder and
 * loaded. They would go when it exits, but each kill would leave a set behind.
 */
final class UnpackedLibraries implements HostedPart {
  private static final Path MAPPED_FILES = Path.of("/proc/self/maps");

  // Each has a random part, which an installed copy lacks.
  private static final Pattern UNPACKED =
      Pattern.compile(
          "/((?:libduckdb_java|liblz4-java-|libzstd-jni-|sqlite-|snappy-)\\d[\\w.-]*\\.so)$");

  private final Pulse pulse;

  UnpackedLibraries(Consumer<String> log) {
    pulse = new Pulse("tarn-libraries", Duration.ofSeconds(2), UnpackedLibraries::delete, log);
  }

  @Override
  public void start() {
    if (Files.exists(MAPPED_FILES)) {
      pulse.start();
    }
  }

  private static void delete() {
    Path folder = Path.of(System.getProperty("java.io.tmpdir"));
    try {
      for (String line : Files.readAllLines(MAPPED_FILES, ISO_8859_1)) {
        Matcher library = UNPACKED.matcher(line);
        if (line.endsWith(".so") && library.find()) {
          Files.deleteIfExists(folder.resolve(library.group(1)));
          Files.deleteIfExists(folder.resolve(library.group(1) + ".lck"));
        }
      }
    } catch (IOException ignored) {
      // They still go at a clean exit.
    }
  }

  @Override
  public void close() {
    pulse.close();
  }
}
