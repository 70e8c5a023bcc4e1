package dev.tarn.streams.job;

import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.FullDisk;
import dev.tarn.streams.project.Project;
import dev.tarn.streams.project.Projects;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Carries out one request: runs the job until it is told to stop, and reports how it goes. */
final class JobThread implements Runnable {
  private static final long IDLE_MILLIS = 20;
  private static final long LONGEST_RETRY_MILLIS = 10_000;
  private static final Duration BETWEEN_REPORTS = Duration.ofSeconds(1);

  private final JobFolder folder;
  private final Request request;
  private final Jobs.Setting setting;
  private final Consumer<String> log;
  private final CountDownLatch stop = new CountDownLatch(1);
  private final Thread thread;
  private JobStatus status;
  private long reportedAt;
  private boolean isReported;

  JobThread(JobFolder folder, Request request, Jobs.Setting setting, Consumer<String> log) {
    this.folder = folder;
    this.request = request;
    this.setting = setting;
    this.log = log;
    this.status = new JobStatus(request.name(), JobStatus.State.STARTING, "", Map.of());
    this.thread = Daemons.unstarted("stream job " + request.name(), this);
  }

  void start() {
    thread.start();
  }

  long serial() {
    return request.serial();
  }

  /** Says whether it has ended within the wait. */
  boolean stop(Duration wait) throws InterruptedException {
    stop.countDown();
    thread.join(wait.toMillis());
    return !thread.isAlive();
  }

  @Override
  public void run() {
    try {
      report(JobStatus.State.STARTING, "", status.metrics());
      Project project = Projects.read(request.project(), setting.workspace());
      long pause = 0;
      do {
        try (Job job = new Job(project, folder, request, setting)) {
          keepGoing(job);
          if (stop.getCount() == 0) {
            finish(job);
            return;
          }
          job.commit();
        } catch (IOException | RuntimeException e) {
          if (!(e instanceof Job.Unavailable) && !FullDisk.caused(e)) {
            throw e;
          }
          pause = longer(pause);
          report(JobStatus.State.DEGRADED, describe(e), status.metrics());
        }
      } while (!stop.await(pause, TimeUnit.MILLISECONDS));
      report(JobStatus.State.STOPPED, status.error(), status.metrics());
    } catch (IOException
        | InterruptedException
        | RuntimeException
        | OutOfMemoryError
        | StackOverflowError e) {
      report(JobStatus.State.FAILED, describe(e), status.metrics());
    }
    awaitLastReport();
  }

  // Or a job that failed while the disk was full would show as running.
  private void awaitLastReport() {
    try {
      while (!isReported && !stop.await(BETWEEN_REPORTS.toMillis(), TimeUnit.MILLISECONDS)) {
        report(status.state(), status.error(), status.metrics());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static String describe(Throwable fault) {
    Throwable plain =
        fault instanceof UncheckedIOException unchecked ? unchecked.getCause() : fault;
    if (plain instanceof IOException io) {
      return String.valueOf(TarnException.io("keep the job's checkpoint", io).getMessage());
    }
    boolean isWorded = fault instanceof TarnException || fault instanceof Job.Unavailable;
    return isWorded ? String.valueOf(fault.getMessage()) : fault.toString();
  }

  private void keepGoing(Job job) throws IOException, InterruptedException {
    long pause = 0;
    while (!job.isOutgrown() && !stop.await(pause, TimeUnit.MILLISECONDS)) {
      try {
        pause = job.step() ? 0 : IDLE_MILLIS;
        if (status.state() != JobStatus.State.RUNNING
            || System.nanoTime() - reportedAt > BETWEEN_REPORTS.toNanos()) {
          report(JobStatus.State.RUNNING, "", job.metrics());
        }
      } catch (Job.Unavailable e) {
        pause = longer(pause);
        report(JobStatus.State.DEGRADED, String.valueOf(e.getMessage()), job.metrics());
      }
    }
  }

  private static long longer(long pause) {
    return Math.min(LONGEST_RETRY_MILLIS, 2 * pause + 200);
  }

  private void finish(Job job) throws IOException {
    try {
      job.commit();
      report(JobStatus.State.STOPPED, "", job.metrics());
    } catch (Job.Unavailable e) {
      String error = "Some rows wait for the next start. " + e.getMessage();
      report(JobStatus.State.STOPPED, error, job.metrics());
    }
  }

  private void report(JobStatus.State state, String error, Map<String, Long> metrics) {
    if (state != status.state()) {
      log.accept(("Job " + request.name() + ": " + state + ". " + error).strip());
    }
    status = new JobStatus(request.name(), state, error, metrics);
    reportedAt = System.nanoTime();
    isReported = false;
    try {
      folder.report(status, request.serial());
      isReported = true;
    } catch (TarnException e) {
      // The log has the state, and the file catches up at the next report.
      if (!FullDisk.caused(e)) {
        throw e;
      }
    }
  }
}
