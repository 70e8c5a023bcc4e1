package dev.tarn.streams.hub.capture;

import dev.tarn.core.error.TarnException;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakePath;
import dev.tarn.lake.Scratch;
import dev.tarn.lake.StagedWrite;
import dev.tarn.streams.hub.Hub;
import dev.tarn.streams.hub.HubCatalog;
import dev.tarn.streams.hub.HubReader;
import dev.tarn.streams.hub.Received;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;

/** Copies one hub to the lake, each partition in files of its own. */
public record Capture(Hub hub, Hub.CaptureRule rule, String namespace, Lake lake) {
  private static final Duration WAIT = Duration.ofMillis(200);
  private static final Map<String, String> TIME_PARTS =
      Map.of(
          "{Year}",
          "yyyy",
          "{Month}",
          "MM",
          "{Day}",
          "dd",
          "{Hour}",
          "HH",
          "{Minute}",
          "mm",
          "{Second}",
          "ss");

  public static List<Capture> allOf(HubCatalog catalog, Lake lake) {
    List<Capture> all = new ArrayList<>();
    for (Hub hub : catalog.configured()) {
      hub.capture()
          .ifPresent(rule -> all.add(new Capture(hub, rule, catalog.namespaceOf(hub), lake)));
    }
    return all;
  }

  /** Throws if the files could not be written where the rule says. */
  public void check() {
    try {
      lake.requireWritable(target(name(0, Instant.EPOCH)));
    } catch (TarnException e) {
      throw TarnException.configuration("Capture cannot write there. " + e.problem())
          .withRemedy(e.remedy())
          .at(hub.position());
    }
  }

  /**
   * Goes on until it is stopped, or the hub gains partitions or is made anew. Unpublished events
   * are read again.
   */
  void run(HubReader reader, Path progressFile, BooleanSupplier stopped, Consumer<String> log)
      throws IOException {
    Progress progress = new Progress(progressFile);
    long[] offsets = reader.starts();
    for (int i = 0; i < offsets.length; i++) {
      offsets[i] = progress.settle(i, offsets[i], this::exists);
    }
    reader.seek(offsets);
    try (Windows windows = new Windows(offsets, progress)) {
      while (!stopped.getAsBoolean()) {
        List<Received> events = new ArrayList<>();
        boolean isSameHub = false;
        try {
          reader.poll(
              WAIT,
              partition -> true,
              events::add,
              (partition, gap) -> log.accept("partition " + partition + ": " + gap));
          // Kafka's consumer goes on into a new hub of the same name, which has a capture of its
          // own.
          isSameHub = (events.isEmpty() && !windows.isAnyDue()) || !reader.isOutgrown();
        } finally {
          if (!isSameHub) {
            // If the hub is gone, these events are nowhere else.
            windows.publishAll();
          }
        }
        if (!isSameHub) {
          return;
        }
        windows.add(events);
        windows.publishDue();
      }
    }
  }

  private String name(int partition, Instant time) {
    String name = rule.nameFormat().replace("{PartitionId}", Integer.toString(partition));
    for (Map.Entry<String, String> part : TIME_PARTS.entrySet()) {
      DateTimeFormatter format = DateTimeFormatter.ofPattern(part.getValue(), Locale.ROOT);
      name = name.replace(part.getKey(), format.format(time.atOffset(ZoneOffset.UTC)));
    }
    return name.replace("{Namespace}", namespace).replace("{EventHub}", hub.name()) + ".avro";
  }

  private LakePath target(String name) {
    return lake.locate(rule.location()).resolve(name);
  }

  private boolean exists(String name) {
    return lake.stat(target(name)).isPresent();
  }

  /** The file that each partition is filling. */
  private final class Windows implements AutoCloseable {
    private final Scratch scratch = lake.scratch();

    private final Progress progress;
    private final CaptureFile[] files;
    private final long[] openedAt;
    private final long[] ends;

    Windows(long[] starts, Progress progress) {
      this.progress = progress;
      this.files = new CaptureFile[starts.length];
      this.openedAt = new long[starts.length];
      this.ends = starts.clone();
      Arrays.fill(openedAt, System.nanoTime());
    }

    void add(List<Received> events) throws IOException {
      for (Received event : events) {
        fileOf(event.partition()).add(event);
        ends[event.partition()] = event.offset() + 1;
      }
    }

    boolean isAnyDue() {
      return IntStream.range(0, files.length).anyMatch(this::isDue);
    }

    void publishDue() throws IOException {
      for (int partition = 0; partition < files.length; partition++) {
        CaptureFile file = fileOf(partition);
        if (!isDue(partition)) {
          continue;
        }
        if (file.bytes() == 0 && rule.skipEmpty()) {
          openedAt[partition] = System.nanoTime();
        } else {
          publish(partition, file);
          open(partition, file.path());
        }
      }
    }

    /** Ends the windows that have events. None can take more. */
    void publishAll() throws IOException {
      for (int partition = 0; partition < files.length; partition++) {
        if (fileOf(partition).bytes() > 0) {
          publish(partition, files[partition]);
        }
      }
    }

    private boolean isDue(int partition) {
      return (files[partition] != null && files[partition].bytes() >= rule.bytes())
          || System.nanoTime() - openedAt[partition] >= rule.interval().toNanos();
    }

    private void publish(int partition, CaptureFile file) throws IOException {
      file.close();
      Instant time = Instant.now();
      while (exists(name(partition, time))) {
        time = time.plusSeconds(1);
      }
      String name = name(partition, time);
      long end = ends[partition];
      try (StagedWrite staged = lake.stage()) {
        Files.move(file.path(), staged.add(target(name)), StandardCopyOption.REPLACE_EXISTING);
        progress.publishing(partition, name, end);
        staged.publish();
      }
      progress.reached(partition, end);
    }

    private CaptureFile fileOf(int partition) throws IOException {
      if (files[partition] == null) {
        open(partition, scratch.newFile());
      }
      return files[partition];
    }

    private void open(int partition, Path path) throws IOException {
      files[partition] = new CaptureFile(path);
      openedAt[partition] = System.nanoTime();
    }

    @Override
    public void close() {
      IOUtils.closeQuietly(files);
      scratch.close();
    }
  }
}
