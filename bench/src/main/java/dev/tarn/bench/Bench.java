package dev.tarn.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.file.PathUtils;

/** What suites work with: commands, their timing, and folders. */
public final class Bench implements AutoCloseable {
  /**
   * One process, from start to exit.
   *
   * @param peakBytes its most resident memory, or 0 where the system does not tell
   */
  public record Usage(double seconds, long peakBytes) {}

  private static final long POLL_MILLIS = 50;

  private final Path root;
  private final int runs;
  private final List<String> parts;
  private final Path scratch;

  Bench(Path root, int runs, List<String> parts) throws IOException {
    this.root = root;
    this.runs = runs;
    this.parts = parts;
    this.scratch = Files.createTempDirectory("tarn-bench");
  }

  /** Whether this part of the suite was asked for. */
  public boolean wants(String part) {
    return parts.isEmpty() || parts.contains(part);
  }

  Path root() {
    return root;
  }

  /** A new folder, which is removed when the suite ends. */
  public Path newFolder() throws IOException {
    return Files.createTempDirectory(scratch, "");
  }

  /** Where generated data stays between runs. */
  public Path cache() {
    String chosen = System.getenv("TARN_BENCH_CACHE");
    return chosen == null
        ? Path.of(System.getProperty("user.home"), ".cache", "tarn-bench")
        : Path.of(chosen).toAbsolutePath();
  }

  /** The command that a user would type. */
  public List<String> tarn(String... arguments) {
    return command(List.of(root.resolve("tarn").toString()), arguments);
  }

  /** A command that runs a class of the benchmarks in a process of its own. */
  public static List<String> java(Class<?> main, String... arguments) {
    String classPath = System.getProperty("java.class.path");
    return command(List.of(javaProgram(), "-cp", classPath, main.getName()), arguments);
  }

  static String javaProgram() {
    return Path.of(System.getProperty("java.home"), "bin", "java").toString();
  }

  static List<String> command(List<String> start, String... arguments) {
    List<String> command = new ArrayList<>(start);
    command.addAll(List.of(arguments));
    return command;
  }

  /** The seconds that the command takes, at best. */
  public double time(List<String> command) throws IOException, InterruptedException {
    double best = Double.MAX_VALUE;
    for (int run = 0; run < runs; run++) {
      best = Math.min(best, runOnce(command, Map.of()).seconds());
    }
    return best;
  }

  /** Fails, with all that the process printed, unless it exits with 0. */
  public Usage runOnce(List<String> command, Map<String, String> environment)
      throws IOException, InterruptedException {
    Path log = scratch.resolve("process.log");
    ProcessBuilder builder = new ProcessBuilder(command).directory(scratch.toFile());
    builder
        .redirectErrorStream(true)
        .redirectOutput(log.toFile())
        .environment()
        .putAll(environment);
    long start = System.nanoTime();
    Process process = builder.start();
    long peak = 0;
    while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
      peak = Math.max(peak, peakBytes(process));
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    if (process.exitValue() != 0) {
      throw new IOException(command.get(0) + " failed:\n" + Files.readString(log));
    }
    return new Usage(seconds, peak);
  }

  /** All that the last process printed. */
  public String lastOutput() throws IOException {
    return Files.readString(scratch.resolve("process.log"));
  }

  private static long peakBytes(Process process) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024)
          .sum();
    } catch (IOException e) {
      // The process has just ended, or this is not Linux.
      return 0;
    }
  }

  @Override
  public void close() throws IOException {
    PathUtils.deleteDirectory(scratch);
  }
}
