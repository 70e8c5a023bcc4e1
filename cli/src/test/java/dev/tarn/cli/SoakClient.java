package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/**
 * Takes numbered steps at a bounded rate. A step may fail only during a fault, and must say why.
 */
abstract class SoakClient {
  enum Excuse {
    NONE,
    FULL_DISK,
    KILL
  }

  private static final Pattern FULL_DISK =
      Pattern.compile("(?i)no space left|disk is full|being recovered");

  final SoakServer server;
  final SoakLedger ledger = new SoakLedger();
  private final long pauseMillis;
  private final Thread thread = new Thread(this::work, getClass().getSimpleName());
  private final List<Throwable> unexcused = new CopyOnWriteArrayList<>();
  private volatile Excuse excuse = Excuse.NONE;
  private volatile Throwable lastFailure;
  private volatile boolean refused;
  private volatile boolean stopped;
  private final AtomicInteger failures = new AtomicInteger();
  private final AtomicInteger steps = new AtomicInteger();
  private volatile int lastGood;
  private volatile int firstAfterFault;

  SoakClient(SoakServer server, long pauseMillis) {
    this.server = server;
    this.pauseMillis = pauseMillis;
  }

  abstract void step(int number) throws Exception;

  /** Holds what the server has to what it acknowledged. Steps go on meanwhile. */
  abstract void check() throws Exception;

  /** Drops its connections after a failure. */
  void disconnect() throws Exception {}

  /** False if its steps may fit in room that the server's files already have. */
  boolean needsRoom() {
    return true;
  }

  boolean tellsOfFullDisk(Throwable failure) {
    return FULL_DISK.matcher(String.valueOf(failure.getMessage())).find();
  }

  static void assertFullDisk(String message) {
    if (!FULL_DISK.matcher(message).find()) {
      throw new IllegalStateException("Only a full disk may cause this: " + message);
    }
  }

  /** Repeats assertions until they hold. Any other failure is final. */
  static void await(SoakLedger.Write assertions) throws Exception {
    Instant limit = Instant.now().plus(Duration.ofMinutes(2));
    while (true) {
      try {
        assertions.run();
        return;
      } catch (AssertionError notYet) {
        if (Instant.now().isAfter(limit)) {
          throw notYet;
        }
        Thread.sleep(300);
      }
    }
  }

  final void start() {
    thread.start();
  }

  final void stop() throws InterruptedException {
    stopped = true;
    thread.join();
  }

  final void excuse(Excuse fault) {
    refused = false;
    excuse = fault;
  }

  final boolean isExcused() {
    return excuse != Excuse.NONE;
  }

  final boolean metTheFault() {
    return refused || !needsRoom();
  }

  final void expectProgress() {
    firstAfterFault = steps.get() + 1;
  }

  final void awaitProgress() throws Exception {
    await(
        () ->
            assertThat(lastGood)
                .as("%s, after %s", this, lastFailure)
                .isGreaterThanOrEqualTo(firstAfterFault));
  }

  final void verify() throws Exception {
    check();
    excuse = Excuse.NONE;
    assertUndisturbed();
  }

  final void assertUndisturbed() {
    if (!unexcused.isEmpty()) {
      throw new AssertionError(this + " failed with no good reason", unexcused.get(0));
    }
  }

  private void work() {
    try {
      while (!stopped) {
        attempt(steps.incrementAndGet());
        Thread.sleep(excuse == Excuse.FULL_DISK ? Math.min(pauseMillis, 500) : pauseMillis);
      }
      disconnect();
    } catch (Exception e) {
      unexcused.add(e);
    }
  }

  private void attempt(int number) throws Exception {
    Excuse before = excuse;
    try {
      step(number);
      lastGood = number;
    } catch (Exception | AssertionError failure) {
      List<Excuse> excuses = List.of(before, excuse);
      if (!excuses.contains(Excuse.KILL)
          && !(excuses.contains(Excuse.FULL_DISK) && tellsOfFullDisk(failure))) {
        unexcused.add(failure);
      }
      lastFailure = failure;
      refused = true;
      lastGood = 0;
      failures.incrementAndGet();
      disconnect();
    }
  }

  @Override
  public String toString() {
    return "%s: %d steps, %d failed, %d writes acknowledged"
        .formatted(thread.getName(), steps.get(), failures.get(), ledger.count());
  }
}
