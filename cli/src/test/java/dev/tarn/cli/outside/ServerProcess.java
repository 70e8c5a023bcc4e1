package dev.tarn.cli.outside;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** An outside server on a free loopback port, with a folder of its own. It ends with the JVM. */
public final class ServerProcess {
  private static final boolean IS_ROOT = System.getProperty("user.name").equals("root");

  public final Path folder;
  public final int port;

  public ServerProcess(String name) throws IOException {
    folder = Files.createTempDirectory("tarn-" + name);
    Files.setPosixFilePermissions(
        folder, java.nio.file.attribute.PosixFilePermissions.fromString("rwxrwxrwx"));
    port = freePort();
  }

  public static int freePort() {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Databases refuse to run as root. */
  public static List<String> unprivileged(String... command) {
    List<String> line =
        new ArrayList<>(
            IS_ROOT
                ? List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups")
                : List.of());
    line.addAll(List.of(command));
    return line;
  }

  /** Looks on the PATH, and then where Debian keeps servers. */
  public static String program(String name) {
    File[] versions =
        Objects.requireNonNullElse(new File("/usr/lib/postgresql").listFiles(), new File[0]);
    return Stream.concat(
            Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":")),
            Stream.of(versions).map(it -> it + "/bin"))
        .map(folder -> Path.of(folder, name))
        .filter(Files::isExecutable)
        .findFirst()
        .orElseThrow(() -> new AssertionError(name + " is not installed; see .ci/run."))
        .toString();
  }

  public void run(List<String> command) throws Exception {
    assertThat(launch(command).waitFor()).as(this::log).isZero();
  }

  /** Starts the server, and returns once {@code isUp} does without throwing. */
  public void start(List<String> command, Callable<?> isUp) throws Exception {
    Process server = launch(command);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  server.descendants().forEach(ProcessHandle::destroyForcibly);
                  server.destroyForcibly().onExit().join();
                  org.apache.commons.io.FileUtils.deleteQuietly(folder.toFile());
                }));
    for (long deadline = System.nanoTime() + Duration.ofMinutes(2).toNanos(); ; Thread.sleep(50)) {
      try {
        isUp.call();
        return;
      } catch (IOException | SQLException notYet) {
        assertThat(server.isAlive() && System.nanoTime() < deadline)
            .as(() -> notYet + "\n" + log())
            .isTrue();
      }
    }
  }

  public void start(List<String> command) throws Exception {
    start(
        command,
        () -> {
          new Socket(InetAddress.getLoopbackAddress(), port).close();
          return true;
        });
  }

  private Process launch(List<String> command) throws IOException {
    return new ProcessBuilder(command)
        .directory(folder.toFile())
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve("log").toFile())
        .start();
  }

  public String log() {
    try {
      return Files.readString(folder.resolve("log"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
