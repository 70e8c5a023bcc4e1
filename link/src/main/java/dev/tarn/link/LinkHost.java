package dev.tarn.link;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.error.TarnException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Keeps each link going on a thread of its own, and tries again after any failure. */
public final class LinkHost implements AutoCloseable {
  private static final Duration FIRST_WAIT = Duration.ofSeconds(1);
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(30);

  private record Running(Thread thread, Cancellation cancellation) {}

  private final Consumer<String> log;
  private final Map<Link, Running> running = new HashMap<>();
  private volatile LinkServices services;
  private boolean closed;

  public LinkHost(LinkServices services, Consumer<String> log) {
    this.services = services;
    this.log = log;
  }

  /** Stops the links that these settings lack or change, and starts the new ones. */
  public synchronized void take(LinkServices current) {
    services = current;
    List<Link> wanted = closed ? List.of() : new Links(current).all();
    List<Link> gone = running.keySet().stream().filter(link -> !wanted.contains(link)).toList();
    List<Running> ending = gone.stream().map(running::remove).toList();
    ending.forEach(it -> it.cancellation().cancel("The link is stopping."));
    try {
      for (Running each : ending) {
        each.thread().join();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return;
    }
    for (Link link : wanted) {
      running.computeIfAbsent(link, this::start);
    }
  }

  private Running start(Link link) {
    Cancellation cancellation = new Cancellation();
    Thread thread = Daemons.unstarted("link " + link.name(), () -> keepGoing(link, cancellation));
    thread.setUncaughtExceptionHandler(
        (unused, fault) -> log.accept("error: the link '" + link.name() + "' ended: " + fault));
    thread.start();
    return new Running(thread, cancellation);
  }

  private void keepGoing(Link link, Cancellation cancellation) {
    StatusFile status = new StatusFile(services.home().create(), link.name());
    status.starting();
    String told = "";
    for (Duration wait = Duration.ZERO; !cancellation.isCancelled(); ) {
      long began = System.nanoTime();
      try {
        Feed.pause(wait, cancellation);
        began = System.nanoTime();
        LinkServices current = services;
        dropStaleSlot(link, current, status, cancellation);
        try (Replica replica = new Replica(link, current, status, cancellation)) {
          feed(link, current, status).follow(replica, cancellation);
        }
        wait = Duration.ZERO;
      } catch (RuntimeException | VirtualMachineError | LinkageError e) {
        if (!cancellation.isCancelled()) {
          String error =
              services
                  .vault()
                  .redactor()
                  .redact(
                      e instanceof TarnException ? String.valueOf(e.getMessage()) : e.toString());
          if (!error.equals(told)) {
            log.accept(
                "error: the link '" + link.name() + "' failed, and will try again: " + error);
          }
          told = error;
          report(status, error);
          boolean hadWorked = System.nanoTime() - began > LONGEST_WAIT.toNanos();
          wait =
              wait.isZero() || hadWorked
                  ? FIRST_WAIT
                  : Collections.min(List.of(wait.multipliedBy(2), LONGEST_WAIT));
        }
      }
    }
    status.stopped();
  }

  /** A link that now follows something else would leave its old server keeping its log. */
  private static void dropStaleSlot(
      Link link, LinkServices services, StatusFile status, Cancellation cancellation) {
    String service = link.origin() instanceof Link.Postgres postgres ? postgres.service() : "";
    status
        .slot()
        .filter(slot -> !slot.service().equalsIgnoreCase(service))
        .ifPresent(
            slot -> {
              PostgresServer.dropSlot(slot, services, cancellation);
              status.forgetSlot();
            });
  }

  private static void report(StatusFile status, String error) {
    try {
      status.failed(error);
    } catch (TarnException ignored) {
      // The log has the error, and a full disk must not end the link.
    }
  }

  private static Feed feed(Link link, LinkServices services, StatusFile status) {
    if (link.origin() instanceof Link.Postgres postgres) {
      return new PostgresFeed(link.name(), postgres, services, status);
    }
    if (link.origin() instanceof Link.Mongo mongo) {
      return new MongoFeed(mongo, services);
    }
    return link.origin() instanceof Link.Container container
        ? new ContainerFeed(container.name(), services)
        : new LocalTableFeed((Link.LocalTable) link.origin(), services);
  }

  @Override
  public synchronized void close() {
    closed = true;
    take(services);
  }
}
