package dev.tarn.core.concurrent;

/** Threads that do not keep the process alive. */
public final class Daemons {
  private Daemons() {}

  public static Thread unstarted(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }

  public static void start(String name, Runnable work) {
    unstarted(name, work).start();
  }
}
