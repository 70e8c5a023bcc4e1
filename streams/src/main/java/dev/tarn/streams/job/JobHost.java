package dev.tarn.streams.job;

import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Keeps each of a home's jobs as its last request says, a thread a job. */
public final class JobHost implements AutoCloseable {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(200);
  private static final Duration LONGEST_STOP = Duration.ofSeconds(10);

  private final Home home;
  private final Jobs.Setting setting;
  private final Consumer<String> log;
  private final Map<JobFolder, JobThread> threads = new HashMap<>();
  private final Set<String> faultsLogged = new HashSet<>();
  private final CountDownLatch closing = new CountDownLatch(1);
  private final Thread watcher = Daemons.unstarted("stream jobs", this::watch);

  public JobHost(Home home, Jobs.Setting setting, Consumer<String> log) {
    this.home = home;
    this.setting = setting;
    this.log = log;
  }

  public void start() {
    watcher.start();
  }

  private void watch() {
    try {
      do {
        for (JobFolder folder : JobFolder.in(home)) {
          look(folder);
        }
      } while (!closing.await(BETWEEN_LOOKS.toMillis(), TimeUnit.MILLISECONDS));
      for (JobThread thread : threads.values()) {
        thread.stop(LONGEST_STOP);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void look(JobFolder folder) throws InterruptedException {
    try {
      Optional<Request> request = folder.request();
      if (request.isPresent()) {
        obey(folder, request.get());
      }
    } catch (TarnException e) {
      if (faultsLogged.add(e.getMessage())) {
        log.accept("error: " + e.getMessage());
      }
    }
  }

  private void obey(JobFolder folder, Request request) throws InterruptedException {
    JobThread current = threads.get(folder);
    if (current != null && (current.serial() == request.serial() || !current.stop(BETWEEN_LOOKS))) {
      return;
    }
    threads.remove(folder);
    if (request.started()) {
      JobThread thread = new JobThread(folder, request, setting, log);
      threads.put(folder, thread);
      thread.start();
      return;
    }
    Optional<JobFolder.Report> last = folder.report();
    if (last.isEmpty() || last.get().serial() != request.serial()) {
      JobStatus stopped =
          new JobStatus(
              request.name(),
              JobStatus.State.STOPPED,
              last.map(report -> report.status().error()).orElse(""),
              last.map(report -> report.status().metrics()).orElse(Map.of()));
      folder.report(stopped, request.serial());
    }
  }

  /** The jobs take a last checkpoint, and stay started for the next host. */
  @Override
  public void close() {
    closing.countDown();
    try {
      watcher.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
