package dev.tarn.bench.storage;

import dev.tarn.bench.Bench;
import dev.tarn.bench.Result;
import dev.tarn.bench.Served;
import dev.tarn.bench.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The Blob API against Azurite, and at sizes that must not slow it. The server has a 256 MB heap.
 */
public final class StorageSuite implements Suite {
  private static final int SMALL_BLOBS = 3000;
  private static final int LARGE_BLOCKS = 64;
  private static final int HUGE_BLOCKS = 1280;
  private static final int MANY_BLOBS = 1_000_000;
  private static final int RUNS = 3;

  @Override
  public List<Result> run(Bench bench) throws Exception {
    // With its usual 16 KiB, the JDK's client is slower than either server at a download.
    System.setProperty("jdk.httpclient.bufsize", Integer.toString(256 * 1024));
    Path workspace = bench.newFolder();
    Files.writeString(workspace.resolve("tarn.yaml"), "storage: { bench: {} }");
    List<Result> results = new ArrayList<>();
    try (Served served = new Served(bench, workspace, Map.of("JAVA_TOOL_OPTIONS", "-Xmx256m"))) {
      String tarn = served.connection().at("/storage/bench/connectionString").asText();
      if (bench.wants("azurite")) {
        Path source = Path.of(System.getProperty("tarn.root", "."), "cli/src/test/azurite");
        try (Azurite azurite = new Azurite(bench, source)) {
          compare(tarn, azurite.connectionString(), results);
        }
      }
      if (bench.wants("huge")) {
        results.add(huge(new Workload(tarn, "huge")));
      }
      if (bench.wants("paging")) {
        results.add(paging(tarn, workspace.resolve(".tarn/lake/bench")));
      }
    }
    return results;
  }

  private static void compare(String tarn, String azurite, List<Result> results) {
    List<Workload> small = List.of(new Workload(tarn, "small"), new Workload(azurite, "small"));
    List<Workload> large = List.of(new Workload(tarn, "large"), new Workload(azurite, "large"));
    results.add(race("3,000 writes of 4 KiB", small, one -> one.writeSmall(SMALL_BLOBS)));
    results.add(race("3,000 reads of 4 KiB", small, one -> one.readSmall(SMALL_BLOBS)));
    results.add(race("Listing 3,000 blobs", small, one -> one.list(SMALL_BLOBS)));
    results.add(race("Uploading 512 MiB", large, one -> one.upload(LARGE_BLOCKS)));
    results.add(race("Downloading 512 MiB", large, one -> one.download(LARGE_BLOCKS)));
    results.add(
        race(
            "Downloading 512 MiB with a plain HTTP client",
            large,
            one -> one.downloadPlainly(LARGE_BLOCKS)));
  }

  // The two take turns, so that the client is as warm for one as for the other.
  private static Result race(String name, List<Workload> both, Consumer<Workload> work) {
    double tarn = Double.MAX_VALUE;
    double azurite = Double.MAX_VALUE;
    for (int run = 0; run < RUNS; run++) {
      azurite = Math.min(azurite, seconds(() -> work.accept(both.get(1))));
      tarn = Math.min(tarn, seconds(() -> work.accept(both.get(0))));
    }
    return Result.atLeast(
        name + ", Azurite's time over Tarn's",
        azurite / tarn,
        2,
        figures("Tarn", tarn, "Azurite", azurite));
  }

  private static Result huge(Workload workload) {
    double tenth = seconds(() -> workload.upload(HUGE_BLOCKS / 10));
    double whole = seconds(() -> workload.upload(HUGE_BLOCKS));
    return Result.atMost(
        "Uploading 10 GiB with a 256 MB heap, time over that of 1 GiB",
        whole / tenth,
        15,
        figures("10 GiB", whole, "1 GiB", tenth));
  }

  private static Result paging(String tarn, Path account) throws IOException {
    Workload few = filled(tarn, account.resolve("few"), MANY_BLOBS / 10);
    Workload many = filled(tarn, account.resolve("many"), MANY_BLOBS);
    few.page(MANY_BLOBS / 10);
    double whole = seconds(() -> many.page(MANY_BLOBS));
    double tenth = seconds(() -> few.page(MANY_BLOBS / 10));
    return Result.atMost(
        "Paging through 1,000,000 blobs in one folder, time over that of 100,000",
        whole / tenth,
        15,
        figures("1,000,000", whole, "100,000", tenth));
  }

  private static Workload filled(String tarn, Path container, int count) throws IOException {
    Workload workload = new Workload(tarn, container.getFileName().toString());
    for (int i = 0; i < count; i++) {
      Files.createFile(container.resolve("part-" + i + ".parquet"));
    }
    return workload;
  }

  private static double seconds(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  private static String figures(String one, double first, String other, double second) {
    return String.format(Locale.ROOT, "%s %.2f s, %s %.2f s", one, first, other, second);
  }
}
