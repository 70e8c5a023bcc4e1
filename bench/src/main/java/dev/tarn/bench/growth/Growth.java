package dev.tarn.bench.growth;

import dev.tarn.bench.Result;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times jobs at a usual size and at ten times it. */
final class Growth {
  /** Makes inputs of the round's size, and times jobs on them. */
  interface Trial {
    void run(Round round) throws Exception;
  }

  interface Job {
    void run() throws Exception;
  }

  private record Timing(double seconds, double ceiling) {}

  private static final double LINEAR = 15;
  private static final double FLAT = 2;
  private static final int MOST_REPEATS = 30;
  private static final int FEWEST_REPEATS = 3;
  private static final double MOST_SECONDS = 0.5;
  private static final double ENOUGH_SECONDS = 0.15;

  private final List<Result> results = new ArrayList<>();
  private int rounds;

  /** One pass of a trial. */
  static final class Round {
    final int size;

    /** A name that no other round has, fit for a folder, container, table or database. */
    final String name;

    private final Map<String, Timing> timings;

    private Round(int size, String name, Map<String, Timing> timings) {
      this.size = size;
      this.name = name;
      this.timings = timings;
    }

    /** A job that grows with the size, and can be done only once. */
    void once(String what, Job job) throws Exception {
      time(what, LINEAR, 1, job);
    }

    /** A job that grows with the size. */
    void linear(String what, Job job) throws Exception {
      time(what, LINEAR, MOST_REPEATS, job);
    }

    /** A job that stays the same, whatever lies around it. */
    void flat(String what, Job job) throws Exception {
      time(what, FLAT, MOST_REPEATS, job);
    }

    private void time(String what, double ceiling, int repeats, Job job) throws Exception {
      double spent = 0;
      for (int done = 0;
          done < repeats && spent < (done < FEWEST_REPEATS ? MOST_SECONDS : ENOUGH_SECONDS);
          done++) {
        long start = System.nanoTime();
        job.run();
        double seconds = (System.nanoTime() - start) / 1e9;
        spent += seconds;
        timings.merge(
            what, new Timing(seconds, ceiling), (one, next) -> one.seconds <= seconds ? one : next);
      }
    }
  }

  /** The usual size goes twice, so that Java's compiling does not flatter the ratio. */
  void compare(int usual, String things, Trial trial) throws Exception {
    compare(usual, things, 2, trial);
  }

  /** For jobs that are whole processes, which nothing warms. */
  void compareCold(int usual, String things, Trial trial) throws Exception {
    compare(usual, things, 1, trial);
  }

  private void compare(int usual, String things, int usualRounds, Trial trial) throws Exception {
    Map<String, Timing> small = new LinkedHashMap<>();
    Map<String, Timing> large = new LinkedHashMap<>();
    for (int i = 0; i < usualRounds; i++) {
      trial.run(new Round(usual, "round" + ++rounds, small));
    }
    trial.run(new Round(usual * 10, "round" + ++rounds, large));
    large.forEach(
        (what, tenfold) -> {
          double seconds = small.getOrDefault(what, tenfold).seconds;
          results.add(
              Result.atMost(
                  String.format(
                      Locale.ROOT, "%s, %,d %s over %,d", what, usual * 10, things, usual),
                  tenfold.seconds / seconds,
                  tenfold.ceiling,
                  String.format(
                      Locale.ROOT, "%,.1f ms, %,.1f ms", tenfold.seconds * 1e3, seconds * 1e3)));
        });
  }

  List<Result> results() {
    return List.copyOf(results);
  }
}
