package dev.tarn.core.time;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.concurrent.Registration;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Real time, which may start from a chosen instant. */
public final class WallClock implements Clock {
  private static final Lazy<ScheduledThreadPoolExecutor> TIMER = new Lazy<>(WallClock::newTimer);

  private final Duration offset;

  public WallClock() {
    offset = Duration.ZERO;
  }

  public WallClock(Instant start) {
    offset = Duration.between(Instant.now(), start);
  }

  @Override
  public Instant now() {
    return Instant.now().plus(offset);
  }

  @Override
  public void sleep(Duration duration, Cancellation cancellation) {
    CountDownLatch cancelled = new CountDownLatch(1);
    try (Registration unused = cancellation.onCancel(cancelled::countDown)) {
      cancelled.await(TimeUnit.NANOSECONDS.convert(duration), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      cancellation.cancel("The wait was interrupted.");
    }
    cancellation.throwIfCancelled();
  }

  @Override
  public Registration after(Duration delay, Runnable action) {
    Future<?> pending =
        TIMER.get().schedule(action, TimeUnit.NANOSECONDS.convert(delay), TimeUnit.NANOSECONDS);
    return () -> pending.cancel(false);
  }

  private static ScheduledThreadPoolExecutor newTimer() {
    ScheduledThreadPoolExecutor timer =
        new ScheduledThreadPoolExecutor(1, task -> Daemons.unstarted("tarn-timer", task));
    // Most timeouts never fire; without this they would be held until they were due.
    timer.setRemoveOnCancelPolicy(true);
    return timer;
  }
}
