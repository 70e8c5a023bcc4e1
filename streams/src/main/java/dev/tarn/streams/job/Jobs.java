package dev.tarn.streams.job;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.error.Suggestions;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import dev.tarn.core.time.Clock;
import dev.tarn.core.time.WallClock;
import dev.tarn.streams.port.OperatorHost;
import dev.tarn.streams.port.Ports;
import dev.tarn.streams.project.Project;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Starts, stops and describes a home's jobs. A {@link JobHost} does what is asked here. */
public record Jobs(Home home) {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(50);

  /**
   * What jobs run with.
   *
   * @param ports is asked at each start
   * @param hosts is asked at each start, with the job's name
   * @param stateLimit the most events, groups, keys and kept values that a job may hold
   */
  public record Setting(
      Path workspace,
      Clock clock,
      Supplier<Ports> ports,
      Function<String, OperatorHost> hosts,
      long stateLimit) {
    private static final int HEAP_BYTES_AN_ITEM = 512;

    public static long limitOfThisHeap() {
      return Runtime.getRuntime().maxMemory() / HEAP_BYTES_AN_ITEM;
    }
  }

  /** With {@code from}, or the first time, it starts afresh; otherwise it resumes. */
  public void start(Project project, Optional<Instant> from, Instant now) {
    JobFolder folder = JobFolder.of(home.create(), project.name());
    Optional<Request> last = folder.request();
    Path file = project.file();
    if (last.isPresent()
        && !last.get().project().equals(file)
        && Files.exists(last.get().project())) {
      throw TarnException.configuration(
              "The name '%s' is taken by the job in %s."
                  .formatted(project.name(), last.get().project()))
          .withRemedy("Give one of them another name.");
    }
    if (last.isPresent() && from.isEmpty()) {
      folder.ask(last.get().next(file, true));
      return;
    }
    String run = Request.newRun();
    long serial = last.map(Request::serial).orElse(0L) + 1;
    folder.ask(new Request(project.name(), file, run, from.orElse(now), true, serial));
  }

  public void stop(String name) {
    Request last = request(name);
    JobFolder.of(home, name).ask(last.next(last.project(), false));
  }

  /** Of the jobs that have ever been started. */
  public List<String> names() {
    return JobFolder.in(home).stream()
        .flatMap(folder -> folder.request().stream())
        .map(Request::name)
        .toList();
  }

  /** With no host, a job that is started is waiting for one. */
  public JobStatus status(String name, boolean hosted) {
    Request request = request(name);
    JobFolder.Report report =
        JobFolder.of(home, name)
            .report()
            .orElse(
                new JobFolder.Report(
                    new JobStatus(request.name(), JobStatus.State.STOPPED, "", Map.of()), 0));
    JobStatus last = report.status();
    if (report.serial() == request.serial() && (hosted || last.state() == JobStatus.State.FAILED)) {
      return last;
    }
    if (request.started()) {
      return last.in(JobStatus.State.STARTING);
    }
    return last.in(hosted ? JobStatus.State.STOPPING : JobStatus.State.STOPPED);
  }

  /** Waits until the host has done what was asked. */
  public JobStatus settled(String name, Cancellation cancellation) {
    while (true) {
      JobStatus status = status(name, true);
      if (status.state() != JobStatus.State.STARTING
          && status.state() != JobStatus.State.STOPPING) {
        return status;
      }
      new WallClock().sleep(BETWEEN_LOOKS, cancellation);
    }
  }

  private Request request(String name) {
    return JobFolder.of(home, name)
        .request()
        .orElseThrow(
            () ->
                TarnException.configuration("No job named '" + name + "' has been started.")
                    .withRemedy(Suggestions.forName(name, names())));
  }

  /**
   * Keeps each job with its project, in a copy of a home that is about to be put at {@code to}.
   *
   * @param moved gives the place that a project has now
   */
  public void relocate(Home from, Home to, UnaryOperator<Path> moved) {
    for (JobFolder folder : JobFolder.in(home)) {
      folder.relocate(from, to, moved);
    }
  }

  /**
   * For a restored home: state outside it has moved on, and may still be the original's.
   *
   * @return the jobs that now refuse to go on from their checkpoints
   */
  public List<String> disownOutsideState() {
    List<String> names = new ArrayList<>();
    for (JobFolder folder : JobFolder.in(home)) {
      folder.disownOutsideState().ifPresent(names::add);
    }
    return names;
  }
}
