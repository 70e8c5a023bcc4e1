package dev.tarn.cli;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.h2.Driver;

/** A JDBC driver that Tarn does not ship. */
final class H2Driver {
  private H2Driver() {}

  static void copyInto(Path folder) throws IOException, URISyntaxException {
    Path jar = Path.of(Driver.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Files.copy(jar, Files.createDirectories(folder).resolve("h2.jar"));
  }
}
