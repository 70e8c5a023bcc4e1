package dev.tarn.streams.hub.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.access.AccessToken;
import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.DurableFiles;
import dev.tarn.core.home.FullDisk;
import dev.tarn.streams.hub.Cluster;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import kafka.server.BrokerServer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.commons.io.file.PathUtils;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.Exit;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.storage.internals.log.LogManager;
import org.apache.kafka.storage.internals.log.UnifiedLog;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** One Kafka node in this process, which is both broker and controller. It outlives a full disk. */
final class KafkaNode implements AutoCloseable {
  // An event is stamped before it is flushed, and only then can it be read.
  private static final Duration UNCERTAINTY = Duration.ofMillis(250);

  private static final Duration LONGEST_HAND_OVER = Duration.ofSeconds(20);

  private static final int MOST_ATTEMPTS = 4;
  private static final long ROOM_TO_START = 16 << 20;
  private static final long MILLIS_BETWEEN_LOOKS = 200;
  private static final long SECONDS_BETWEEN_STARTS = 5;

  private final NodeSettings settings;
  private final Cluster cluster;
  private final Consumer<String> log;
  private final CountDownLatch closing = new CountDownLatch(1);
  private final Thread keeper = Daemons.unstarted("tarn-kafka", this::restartAfterFailures);
  private @Nullable KafkaRaftServer server;
  private volatile boolean hasFailed;

  /** Kafka binds its ports a while after they were found free, so another program may win one. */
  static KafkaNode start(Broker.Setting setting, Consumer<String> log) {
    for (int attempt = 1; ; attempt++) {
      try {
        return new KafkaNode(setting, log);
      } catch (TarnException e) {
        if (attempt == MOST_ATTEMPTS || !(rootCause(e) instanceof BindException)) {
          throw e;
        }
      }
    }
  }

  private KafkaNode(Broker.Setting setting, Consumer<String> log) {
    this.log = log;
    // Kafka ends the process when its disk fails, and the rest of the server must go on.
    Exit.Procedure giveUp =
        (code, message) -> {
          hasFailed = true;
          // This thread goes on to close the failed folder's files, which nothing else would.
          if (!Thread.currentThread().getName().equals("LogDirFailureHandler")) {
            throw new IllegalStateException("Kafka has failed.");
          }
        };
    Exit.setHaltProcedure(giveUp);
    Exit.setExitProcedure(giveUp);
    try {
      settings = onFreePorts(setting);
      format(setting.folder());
    } catch (Exception e) {
      throw failure(setting, e);
    }
    cluster =
        new Cluster(settings.ownAddress(), UNCERTAINTY, host -> {})
            .signedIn("PLAIN", SignIn.OWN_USER, settings.ownPassword());
    startServer();

    keeper.start();
  }

  private void startServer() {
    hasFailed = false;
    try {
      KafkaRaftServer made =
          new KafkaRaftServer(new KafkaConfig(settings.all(), false), Time.SYSTEM);
      server = made;
      made.startup();
    } catch (IOException | RuntimeException | InternalError e) {
      hasFailed = true;
      stopServer();
      throw failure(settings.setting(), e);
    }
  }

  private void stopServer() {
    KafkaRaftServer running = server;
    server = null;
    if (running != null) {
      BrokerServer broker = brokerOf(running);
      boolean isSound = !hasFailed && hasRoom();
      LogManager logs = broker.logManager();
      List<UnifiedLog> open = isSound || logs == null ? List.of() : List.copyOf(logs.allLogs());
      broker.shutdown(isSound ? LONGEST_HAND_OVER : Duration.ZERO);
      running.shutdown();
      running.awaitShutdown();
      // Kafka leaves a log's files open if it cannot write the log's last snapshot.
      open.forEach(UnifiedLog::closeQuietly);
    }
  }

  // Stopped the public way, the broker waits five minutes for a controller that cannot write.
  private static BrokerServer brokerOf(KafkaRaftServer server) {
    try {
      Field broker = KafkaRaftServer.class.getDeclaredField("broker");
      broker.setAccessible(true);
      return (BrokerServer) ((Option<?>) broker.get(server)).get();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This is not the Kafka that Tarn was built with.", e);
    }
  }

  /** The ports and the password stay, so clients carry on as after any lost connection. */
  private void restartAfterFailures() {
    String told = "";
    try {
      while (!closing.await(MILLIS_BETWEEN_LOOKS, TimeUnit.MILLISECONDS)) {
        try {
          restartIfFailed();
          told = "";
        } catch (RuntimeException e) {
          String fault = "error: " + failure(settings.setting(), e).getMessage();
          if (!fault.equals(told)) {
            log.accept(fault);
          }
          told = fault;
          boolean unused = closing.await(SECONDS_BETWEEN_STARTS, TimeUnit.SECONDS);
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void restartIfFailed() {
    if (hasFailed && server != null) {
      log.accept(
          "error: Kafka has failed. Hubs go on once their disk has room and can be written.");
      stopServer();
    }
    if (server == null && hasRoom()) {
      startServer();
      log.accept("Kafka has started again.");
    }
  }

  private boolean hasRoom() {
    return FullDisk.hasRoom(settings.setting().folder(), ROOM_TO_START);
  }

  int port() {
    return settings.clientPort();
  }

  /** For the server's own clients. */
  Cluster cluster() {
    return cluster;
  }

  @Override
  public void close() {
    closing.countDown();
    try {
      keeper.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    stopServer();
  }

  private static NodeSettings onFreePorts(Broker.Setting setting) throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket clients = firstFree(setting);
        ServerSocket own = new ServerSocket(0, 1, loopback);
        ServerSocket controller = new ServerSocket(0, 1, loopback)) {
      return new NodeSettings(
          setting,
          clients.getLocalPort(),
          own.getLocalPort(),
          controller.getLocalPort(),
          AccessToken.newText());
    }
  }

  private static ServerSocket firstFree(Broker.Setting setting) {
    String problem = "";
    for (int port : setting.ports()) {
      try {
        return new ServerSocket(port, 1, setting.bound());
      } catch (IOException e) {
        problem = "Kafka cannot listen on port " + port + ": " + e.getMessage() + ".";
      }
    }
    throw TarnException.configuration(problem).withRemedy("Give another --kafka-port or --host.");
  }

  /** The folder appears only once it is whole. */
  private static void format(Path folder) throws Exception {
    if (Files.exists(folder)) {
      return;
    }
    Path staged = folder.resolveSibling(folder.getFileName() + ".new");
    if (Files.exists(staged)) {
      PathUtils.deleteDirectory(staged);
    }
    Files.createDirectories(staged);
    new Formatter()
        .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
        .setNodeId(NodeSettings.ID)
        .setClusterId(Uuid.randomUuid().toString())
        .addDirectory(staged.toString())
        .setMetadataLogDirectory(staged.toString())
        .setControllerListenerName("CONTROLLER")
        .run();
    Files.move(staged, folder, StandardCopyOption.ATOMIC_MOVE);
    DurableFiles.flushFolders(List.of(folder.resolveSibling("")));
  }

  private static TarnException failure(Broker.Setting setting, Throwable thrown) {
    if (thrown instanceof TarnException known) {
      return known;
    }
    return TarnException.failed(
            "Kafka cannot start in " + setting.folder() + ": " + rootCause(thrown).getMessage())
        .causedBy(thrown);
  }

  private static Throwable rootCause(Throwable thrown) {
    Throwable cause = thrown.getCause();
    return cause == null ? thrown : rootCause(cause);
  }
}
