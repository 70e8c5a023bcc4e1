package dev.tarn.core.addon;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.DurableFiles;
import dev.tarn.core.home.FolderEntries;
import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The folder that add-ons are installed in, which all of a user's workspaces share. */
public record AddOns(Path root) {
  public static final String VARIABLE = "TARN_ADDONS";

  private static final String COPY_JARS =
      "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies";

  public AddOns {
    root = root.toAbsolutePath().normalize();
  }

  public static AddOns of(Map<String, String> environment) {
    String cache =
        environment.getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache");
    return new AddOns(Path.of(environment.getOrDefault(VARIABLE, cache + "/tarn/addons")));
  }

  /** As this process's environment has it. */
  public static AddOns standard() {
    return of(System.getenv());
  }

  public boolean has(AddOn addOn) {
    return Files.isDirectory(place(addOn).resolve("jars"));
  }

  /**
   * The add-on's folder. Its jars are in {@code jars}, so Spark's serves as a {@code SPARK_HOME}.
   *
   * @throws TarnException with the command that installs it, if it is missing
   */
  public Path folder(AddOn addOn) {
    if (!has(addOn)) {
      throw TarnException.configuration(addOn.title() + " is not installed.")
          .withRemedy("Add it with `tarn install " + addOn.word() + "`.");
    }
    return place(addOn);
  }

  /** One class path entry that stands for all of its jars. */
  public String classPath(AddOn addOn) {
    return folder(addOn).resolve("jars") + File.separator + "*";
  }

  /** Has Maven fetch the jars, unless they are here. They appear all together or not at all. */
  public Path install(AddOn addOn) {
    Path place = place(addOn);
    try {
      if (!has(addOn)) {
        Files.createDirectories(place);
        try (FileChannel lock =
            FileChannel.open(
                place.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
          lock.lock();
          if (!has(addOn)) {
            fetch(addOn, place);
          }
        }
      }
      return place;
    } catch (IOException e) {
      throw TarnException.io("install " + addOn.title() + " in " + place, e)
          .withRemedy("Set " + VARIABLE + " to a writable folder.");
    }
  }

  // Named after the list of jars, so that a Tarn that needs other jars never takes these.
  private Path place(AddOn addOn) {
    String digest = UUID.nameUUIDFromBytes(addOn.pom()).toString();
    return root.resolve(addOn.word() + "-" + digest.substring(0, 8));
  }

  private static void fetch(AddOn addOn, Path place) throws IOException {
    Path staged = Files.createDirectories(place.resolve("fetching"));
    for (Path leftOver : FolderEntries.of(staged)) {
      Files.delete(leftOver);
    }
    Files.write(place.resolve("pom.xml"), addOn.pom());
    Path log = place.resolve("install.log");
    if (runMaven(place, log) != 0) {
      throw TarnException.failed(
              "Maven could not fetch " + addOn.title() + ". " + firstError(log).orElse(""))
          .withRemedy("Its log is " + log + ". Proxies and mirrors go in ~/.m2/settings.xml.");
    }
    // Spark's launcher takes a folder with this file for a distribution.
    Files.writeString(place.resolve("RELEASE"), addOn.title() + ", fetched by Tarn\n");
    DurableFiles.flushFiles(FolderEntries.of(staged));
    Files.move(staged, place.resolve("jars"), StandardCopyOption.ATOMIC_MOVE);
  }

  private static int runMaven(Path place, Path log) {
    Process maven;
    try {
      maven =
          new ProcessBuilder(
                  "mvn",
                  "--batch-mode",
                  "--no-transfer-progress",
                  COPY_JARS,
                  "-DincludeScope=runtime",
                  "-DincludeTypes=jar",
                  "-DoutputDirectory=fetching")
              .directory(place.toFile())
              .redirectErrorStream(true)
              .redirectOutput(log.toFile())
              .start();
    } catch (IOException e) {
      throw TarnException.configuration("`tarn install` needs Maven, and `mvn` did not start.")
          .withRemedy("Install Maven 3.6.3 or later, and put it on the PATH.")
          .causedBy(e);
    }
    try {
      return maven.waitFor();
    } catch (InterruptedException e) {
      maven.destroy();
      Thread.currentThread().interrupt();
      throw TarnException.cancelled("The installation was interrupted.");
    }
  }

  private static Optional<String> firstError(Path log) throws IOException {
    return new String(Files.readAllBytes(log), UTF_8)
        .lines()
        .filter(line -> line.startsWith("[ERROR] "))
        .map(line -> line.substring("[ERROR] ".length()))
        .findFirst();
  }
}
