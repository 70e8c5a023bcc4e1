package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** What a Java process holds, just after a full collection. */
record Footprint(long heapKb, long residentKb, long threads, long handles, long tempFiles) {
  /** Leaves the heap's histogram in {@code reports}, to show what has grown. */
  static Footprint of(Process process, Path homeTemp, Path javaTemp, Path reports)
      throws Exception {
    Path histogram = reports.resolve("heap-" + System.currentTimeMillis() + ".txt");
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Process counting =
        new ProcessBuilder(jcmd, "" + process.pid(), "GC.class_histogram")
            .redirectOutput(histogram.toFile())
            .start();
    assertThat(counting.waitFor()).isZero();
    Path proc = Path.of("/proc/" + process.pid());
    return new Footprint(
        figure(histogram, "Total", 2) / 1024,
        figure(proc.resolve("status"), "VmRSS:", 1),
        figure(proc.resolve("status"), "Threads:", 1),
        proc.resolve("fd").toFile().list().length,
        filesIn(homeTemp).size() + filesIn(javaTemp).size());
  }

  /** Files come and go meanwhile, which {@link Files#walk} takes for a fault. */
  static List<File> filesIn(Path folder) {
    List<File> files = new ArrayList<>();
    File[] entries = folder.toFile().listFiles();
    for (File entry : entries == null ? new File[0] : entries) {
      files.addAll(entry.isFile() ? List.of(entry) : filesIn(entry.toPath()));
    }
    return files;
  }

  /**
   * Holds the last quarter of the samples to the second, since the first is warming up. The least
   * of each counts, as work in hand adds to a sample. Lone samples get more slack.
   */
  static void assertFlat(List<Footprint> samples) {
    long slack = samples.size() < 8 ? 4 : 1;
    assertGrowth("heap, in KB", samples, Footprint::heapKb, slack * 4_096);
    assertGrowth("resident memory, in KB", samples, Footprint::residentKb, slack * 49_152);
    assertGrowth("threads", samples, Footprint::threads, slack * 8);
    assertGrowth("handles", samples, Footprint::handles, slack * 8);
    assertGrowth("temporary files", samples, Footprint::tempFiles, slack * 2);
  }

  private static void assertGrowth(
      String what, List<Footprint> samples, ToLongFunction<Footprint> figure, long most) {
    int quarter = samples.size() / 4;
    long early = least(samples.subList(quarter, 2 * quarter), figure);
    long late = least(samples.subList(samples.size() - quarter, samples.size()), figure);
    assertThat(late - early).as("the growth of " + what).isLessThanOrEqualTo(most);
  }

  private static long least(List<Footprint> samples, ToLongFunction<Footprint> figure) {
    return samples.stream().mapToLong(figure).min().orElseThrow();
  }

  private static long figure(Path file, String label, int column) throws Exception {
    return Files.readAllLines(file).stream()
        .filter(line -> line.startsWith(label))
        .mapToLong(line -> Long.parseLong(line.split("\\s+", -1)[column]))
        .findFirst()
        .orElseThrow();
  }
}
