package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.cli.SoakClient.Excuse;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Keeps a server busy at every door, kills it and fills its disk. Kills come in the first 40% of
 * the time and at the end; in between, one process must stay flat, though its disk still fills.
 */
final class Soak {
  static final int MINUTES = Integer.getInteger("tarn.soak.minutes", 0);

  private static final Duration LENGTH = Duration.ofMinutes(MINUTES);
  private static final Duration FULL_FOR = Duration.ofSeconds(Math.max(2, Math.min(MINUTES, 25)));
  private static final int SAMPLES = Math.max(4, MINUTES);

  private final Instant start = Instant.now();
  private final Random random = new Random(Long.getLong("tarn.seed", 13));
  private final SmallDisk disk;
  private final SoakServer server;
  private final List<SoakClient> clients;
  private int kills;
  private int fills;

  private Soak(SmallDisk disk) throws Exception {
    this.disk = disk;
    Shell shell = new Shell(disk.root().resolve("workspace"));
    SoakWorkspace.define(shell, start);
    server = new SoakServer(shell, disk.root().getParent());
    clients =
        List.of(
            new SoakSql(server),
            new SoakUploads(server),
            new SoakEvents(server),
            new SoakDrops(server),
            new SoakRuns(server, start),
            new SoakOnlooker(server));
  }

  public static void main(String[] arguments) {
    int code = 0;
    try {
      new Soak(new SmallDisk(Path.of(arguments[0]))).run();
    } catch (Throwable failure) {
      code = 1;
      failure.printStackTrace();
    } finally {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      System.exit(code);
    }
  }

  private void run() throws Exception {
    try {
      server.start();
      clients.forEach(SoakClient::start);
      settle("started");
      int rounds = MINUTES / 5;
      for (int round = 0; round < rounds; round++) {
        waitUntil(0.4 * (round + 0.3) / rounds);
        fillDisk(round % 3 == 0);
        waitUntil(0.4 * (round + 0.8) / rounds);
        kill();
      }
      List<Footprint> samples = new ArrayList<>();
      for (int sample = 0; sample < SAMPLES; sample++) {
        waitUntil(0.42 + 0.56 * sample / (SAMPLES - 1));
        // The first fill comes first, since it loads code that nothing else does.
        if (sample % 10 == 0) {
          fillDisk(false);
        }
        samples.add(server.footprint());
        say(samples.get(sample).toString());
      }
      waitUntil(1);
      kill();
      for (SoakClient client : clients) {
        client.stop();
      }
      settleAndCount();
      Footprint.assertFlat(samples);
      server.assertLeavesNothingBehind();
    } catch (Exception | AssertionError failure) {
      System.out.println(server.log());
      throw failure;
    }
  }

  private void fillDisk(boolean alsoKill) throws Exception {
    clients.forEach(client -> client.excuse(Excuse.FULL_DISK));
    Instant until = Instant.now().plus(FULL_FOR);
    TestServer.await(
        () -> {
          disk.fill();
          Thread.sleep(random.nextInt(200));
          return Instant.now().isAfter(until) && clients.stream().allMatch(SoakClient::metTheFault);
        });
    fills++;
    assertThat(server.call("GET", "/health", "")).contains("alive");
    if (alsoKill) {
      clients.forEach(client -> client.excuse(Excuse.KILL));
      server.kill();
      disk.makeRoom();
      restart();
    } else {
      disk.makeRoom();
      settle("had room again");
      server.awaitKafka();
    }
  }

  private void kill() throws Exception {
    server.awaitNoTemporaryLibraries();
    clients.forEach(client -> client.excuse(Excuse.KILL));
    Thread.sleep(random.nextInt(500));
    server.kill();
    restart();
  }

  private void restart() throws Exception {
    kills++;
    server.start();
    settle("restarted");
  }

  /** Waits until every client gets on again, and holds each to its ledger. */
  private void settle(String event) throws Exception {
    Instant began = Instant.now();
    clients.forEach(SoakClient::expectProgress);
    for (SoakClient client : clients) {
      client.awaitProgress();
    }
    Duration took = Duration.between(began, Instant.now());
    for (SoakClient client : clients) {
      client.verify();
    }
    say("The server " + event + ", and all clients went on within " + took.toMillis() + " ms.");
  }

  private void settleAndCount() throws Exception {
    for (SoakClient client : clients) {
      client.verify();
      say(client.toString());
    }
    say(kills + " kills, " + fills + " full disks.");
  }

  private void waitUntil(double share) throws InterruptedException {
    Instant then = start.plusMillis((long) (LENGTH.toMillis() * share));
    while (Instant.now().isBefore(then)) {
      clients.forEach(SoakClient::assertUndisturbed);
      Thread.sleep(200);
    }
  }

  private void say(String text) {
    System.out.printf("%4d s  %s%n", Duration.between(start, Instant.now()).toSeconds(), text);
  }
}
