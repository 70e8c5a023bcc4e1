package dev.tarn.cli.relay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.cli.Invocation;
import dev.tarn.cli.relay.Line.Kind;
import dev.tarn.cli.relay.Line.Message;
import dev.tarn.cli.sql.Keyboard;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import dev.tarn.server.ServerFolder;
import java.io.IOException;
import java.io.InputStream;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A connection to a home's server, over which one command can run. */
public final class RunningServer implements AutoCloseable {
  private static final int INPUT_CHUNK = 64 * 1024;

  private final JsonNode connection;
  private final Line line;
  // Input is awaited apart, so that an interrupted command can end while nobody types.
  private final ExecutorService answers =
      Executors.newSingleThreadExecutor(work -> Daemons.unstarted("tarn-input", work));

  private RunningServer(JsonNode connection, Line line) {
    this.connection = connection;
    this.line = line;
  }

  public static Optional<RunningServer> find(Home home) {
    Optional<JsonNode> announced = new ServerFolder(home).announced();
    if (announced.isEmpty()) {
      return Optional.empty();
    }
    try {
      String socket = announced.get().path(CommandListener.SOCKET).asText();
      SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket));
      return Optional.of(new RunningServer(announced.get(), new Line(channel)));
    } catch (IOException serverWasKilled) {
      return Optional.empty();
    }
  }

  /** How its other clients reach it. */
  public JsonNode connection() {
    ObjectNode shown = connection.deepCopy();
    return shown.without(CommandListener.SOCKET);
  }

  /** Runs the command there on this process's streams, and gives its exit code. */
  public int run(List<String> arguments, Invocation invocation, Cancellation interruption) {
    Map<String, String> ownVariables = new HashMap<>(invocation.environment());
    ownVariables.keySet().removeIf(name -> !name.startsWith("TARN_"));
    Optional<Keyboard> keyboard = invocation.keyboard().get();
    CommandStart start =
        new CommandStart(
            connection.at("/api/token").asText(),
            arguments,
            Path.of("").toAbsolutePath(),
            ownVariables,
            invocation.screen(),
            keyboard.isPresent());
    line.sendOrClose(Kind.START, Json.write(start.toJson()));
    try (Registration unused = interruption.onCancel(() -> line.sendOrClose(Kind.INTERRUPT, ""))) {
      Message message = line.receive();
      for (; message.kind() != Kind.EXIT; message = line.receive()) {
        obey(message, invocation, keyboard);
        // Nobody reads the rest once a pipe has closed.
        if (invocation.out().checkError()) {
          return 1;
        }
      }
      return Integer.parseInt(message.text());
    } catch (IOException e) {
      throw TarnException.failed("The server stopped before the command ended.")
          .withRemedy("Look at what it had done before you run it again.")
          .causedBy(e);
    }
  }

  private void obey(Message message, Invocation invocation, Optional<Keyboard> keyboard)
      throws IOException {
    switch (message.kind()) {
      case OUT -> invocation.out().write(message.text());
      case ERR -> invocation.err().append(message.text()).flush();
      case READ -> answers.execute(() -> sendInput(invocation.in()));
      case READ_SECRET ->
          answer(() -> Optional.of(keyboard.orElseThrow().readSecret(message.text())));
      case READ_BATCH -> answer(() -> readBatch(keyboard.orElseThrow(), message.json()));
      case CATCH_BREAKS -> keyboard.orElseThrow().onBreak(() -> line.sendOrClose(Kind.BREAK, ""));
      case START, INTERRUPT, BREAK, ANSWER, END_OF_INPUT, EXIT ->
          throw new IOException("a message came out of turn");
    }
  }

  private static Optional<String> readBatch(Keyboard keyboard, JsonNode asked) {
    Set<String> words =
        asked.path("words").valueStream().map(JsonNode::asText).collect(Collectors.toSet());
    return keyboard.readBatch(
        asked.path("prompt").asText(), words, Path.of(asked.path("history").asText()));
  }

  // Input that fails must not pass for input that ended, so the line is dropped.
  private void sendInput(InputStream in) {
    try {
      byte[] chunk = new byte[INPUT_CHUNK];
      int count = in.read(chunk);
      line.send(
          count < 0 ? Kind.END_OF_INPUT : Kind.ANSWER,
          ByteBuffer.wrap(chunk, 0, Math.max(count, 0)));
    } catch (IOException e) {
      line.close();
    }
  }

  private void answer(Supplier<Optional<String>> typing) {
    answers.execute(
        () -> {
          try {
            Optional<String> typed = typing.get();
            line.send(typed.isPresent() ? Kind.ANSWER : Kind.END_OF_INPUT, typed.orElse(""));
          } catch (IOException | RuntimeException e) {
            line.close();
          }
        });
  }

  @Override
  public void close() {
    answers.shutdown();
    line.close();
  }
}
