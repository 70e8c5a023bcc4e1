package dev.tarn.pipelines.queue;

import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.error.TarnException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A thread that repeats some work: when nudged, and in any case every so often. */
public final class Pulse implements AutoCloseable {
  private final Semaphore nudges = new Semaphore(0);
  private final Thread thread;
  private volatile boolean isClosed;

  /** A fault in the work is told once, however often it recurs, and ends nothing. */
  public Pulse(String name, Duration period, Runnable work, Consumer<String> notices) {
    thread = Daemons.unstarted(name, () -> repeat(period, work, notices));
  }

  public synchronized void start() {
    if (!isClosed && thread.getState() == Thread.State.NEW) {
      thread.start();
    }
  }

  public void nudge() {
    nudges.release();
  }

  /** Waits for the work in hand. */
  @Override
  public void close() {
    isClosed = true;
    nudge();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void repeat(Duration period, Runnable work, Consumer<String> notices) {
    String lastFault = "";
    while (!isClosed) {
      String fault = attempt(work);
      if (!fault.isEmpty() && !fault.equals(lastFault)) {
        notices.accept(fault);
      }
      lastFault = fault;
      try {
        if (nudges.tryAcquire(period.toMillis(), TimeUnit.MILLISECONDS)) {
          nudges.drainPermits();
        }
      } catch (InterruptedException e) {
        return;
      }
    }
  }

  private static String attempt(Runnable work) {
    try {
      work.run();
      return "";
    } catch (TarnException e) {
      return String.valueOf(e.getMessage());
    } catch (RuntimeException e) {
      return "Tarn met a fault of its own: " + e;
    }
  }
}
