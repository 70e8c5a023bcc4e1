package dev.tarn.streams.job;

import java.nio.file.Path;
import java.time.Instant;
import java.util.UUID;

/**
 * What was last asked of a job.
 *
 * @param run changes with each fresh start
 * @param serial grows with each request, so that a status can say which one it answers
 */
record Request(String name, Path project, String run, Instant from, boolean started, long serial) {
  Request next(Path file, boolean start) {
    return new Request(name, file, run, from, start, serial + 1);
  }

  static String newRun() {
    return UUID.randomUUID().toString().substring(24);
  }
}
