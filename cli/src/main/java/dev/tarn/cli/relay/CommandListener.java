package dev.tarn.cli.relay;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cli.relay.Line.Kind;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.error.TarnException;
import dev.tarn.server.HostedPart;
import dev.tarn.server.ServerFolder;
import dev.tarn.server.Token;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs the commands that are given on a home while its server is up. They read and write any file,
 * so they come over a socket in a private folder, and never over the network.
 */
public final class CommandListener implements HostedPart {
  static final String SOCKET = "commandSocket";

  private static final int MOST_COMMANDS = 100;
  private static final Duration LONGEST_WAIT_TO_STOP = Duration.ofSeconds(10);
  private static final Duration PAUSE_AFTER_FAULT = Duration.ofMillis(100);

  private final Token token;
  private final ToIntFunction<Caller> commands;
  private final Path usualSocket;
  private final Cancellation stopping = new Cancellation();
  private final Semaphore places = new Semaphore(MOST_COMMANDS);
  private Path socket;
  private @Nullable ServerSocketChannel listener;

  /** {@code commands} runs one, and gives its exit code. */
  public CommandListener(ServerFolder folder, Token token, ToIntFunction<Caller> commands) {
    this.token = token;
    this.commands = commands;
    this.usualSocket = folder.file("socket");
    this.socket = usualSocket;
  }

  @Override
  public void start() {
    try {
      ServerSocketChannel channel = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
      listener = channel;
      bind(channel);
      Daemons.start("tarn-commands", () -> accept(channel));
    } catch (IOException e) {
      throw TarnException.io("listen for commands at " + socket, e);
    }
  }

  @Override
  public void describe(ObjectNode connection) {
    connection.put(SOCKET, socket.toString());
  }

  // A socket's path can have only about 100 bytes, and some file systems hold no sockets.
  private void bind(ServerSocketChannel channel) throws IOException {
    Files.deleteIfExists(socket);
    try {
      channel.bind(UnixDomainSocketAddress.of(socket), MOST_COMMANDS);
    } catch (IOException notInTheHome) {
      socket = Files.createTempDirectory("tarn-").resolve("socket");
      channel.bind(UnixDomainSocketAddress.of(socket), MOST_COMMANDS);
    }
  }

  private void accept(ServerSocketChannel channel) {
    while (channel.isOpen()) {
      try {
        Line line = new Line(channel.accept());
        Daemons.start("tarn-command", () -> serve(line));
      } catch (IOException closedOrOutOfFiles) {
        LockSupport.parkNanos(PAUSE_AFTER_FAULT.toNanos());
      }
    }
  }

  private void serve(Line line) {
    try (line) {
      CommandStart start = CommandStart.from(line.receive().json());
      if (!token.matches(start.token())) {
        refuse("The token is not this server's.", line);
      } else if (!places.tryAcquire()) {
        refuse("The server is stopping, or at its limit of 100 commands. Try again.", line);
      } else {
        run(start, line);
      }
    } catch (IOException | TarnException ignored) {
      // The caller only looked whether the server is up, has gone, or is not Tarn.
    }
  }

  private void run(CommandStart start, Line line) throws IOException {
    try (Cancellation interruption = stopping.child()) {
      Caller caller = new Caller(line, start, interruption);
      Daemons.start("tarn-caller", caller::listen);
      line.send(Kind.EXIT, Integer.toString(commands.applyAsInt(caller)));
    } finally {
      places.release();
    }
  }

  private static void refuse(String reason, Line line) throws IOException {
    line.send(Kind.ERR, "error: " + reason + System.lineSeparator());
    line.send(Kind.EXIT, "1");
  }

  @Override
  public void close() {
    try {
      if (listener != null) {
        listener.close();
      }
      Files.deleteIfExists(socket);
      if (!socket.equals(usualSocket)) {
        Files.delete(socket.resolveSibling(""));
      }
    } catch (IOException e) {
      throw TarnException.io("remove " + socket, e);
    } finally {
      stopCommands();
    }
  }

  private void stopCommands() {
    stopping.cancel("The work was cancelled because the server is stopping.");
    try {
      places.tryAcquire(MOST_COMMANDS, LONGEST_WAIT_TO_STOP.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
