package dev.tarn.streams.hub.capture;

import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.error.TarnException;
import dev.tarn.streams.hub.HubReader;
import dev.tarn.streams.hub.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Keeps a capture going. After a failure it starts again from what the lake has. */
public final class CaptureThread implements AutoCloseable {
  private static final long SECONDS_BETWEEN_TRIES = 5;

  private final Capture capture;
  private final Supplier<Topic> topic;
  private final Path folder;
  private final Consumer<String> log;
  private final CountDownLatch stop = new CountDownLatch(1);
  private final Thread thread;
  private String lastFault = "";

  /** {@code folder} keeps the progress of all of a home's captures. */
  public CaptureThread(Capture capture, Supplier<Topic> topic, Path folder, Consumer<String> log) {
    this.capture = capture;
    this.topic = topic;
    this.folder = folder;
    this.log = text -> log.accept("Capture of " + capture.hub().name() + ": " + text);
    this.thread = Daemons.unstarted("capture " + capture.hub().name(), this::keepGoing);
    thread.start();
  }

  private void keepGoing() {
    try {
      do {
        attempt();
      } while (!stop.await(SECONDS_BETWEEN_TRIES, TimeUnit.SECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void attempt() {
    try (HubReader reader = new HubReader(topic.get())) {
      // Offsets mean nothing in another topic.
      Path progress = Files.createDirectories(folder).resolve(reader.identity() + ".json");
      capture.run(reader, progress, () -> stop.getCount() == 0, log);
    } catch (IOException e) {
      report(TarnException.io("write its file", e));
    } catch (RuntimeException e) {
      report(e);
    }
  }

  private void report(RuntimeException fault) {
    String text = fault instanceof TarnException ? fault.getMessage() + "" : fault.toString();
    if (!text.equals(lastFault)) {
      log.accept("error: " + text);
    }
    lastFault = text;
  }

  @Override
  public void close() {
    stop.countDown();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
