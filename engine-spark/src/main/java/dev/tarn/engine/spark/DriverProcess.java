package dev.tarn.engine.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.addon.AddOn;
import dev.tarn.core.addon.AddOnJvm;
import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.secret.Redactor;
import dev.tarn.engine.spark.wire.Pipe;
import dev.tarn.engine.spark.wire.Reply;
import dev.tarn.engine.spark.wire.Request;
import dev.tarn.plan.engine.Execution;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** One life of the driver's JVM, which takes requests from any number of threads. */
final class DriverProcess implements AutoCloseable {
  private static final String MAIN = "dev.tarn.engine.spark.driver.Driver";
  private static final String LOGGING = "classpath:dev/tarn/engine/spark/log4j2.properties";
  private static final int POLL_MILLISECONDS = 100;
  private static final Duration TIME_TO_CANCEL = Duration.ofSeconds(15);

  private record Waiting(CompletableFuture<Reply> reply, @Nullable DoubleConsumer progress) {}

  private final Process process;
  private final Pipe pipe;
  private final Path log;
  private final Map<Long, Waiting> waiting = new ConcurrentHashMap<>();
  private final AtomicLong requests = new AtomicLong();
  private volatile boolean hasEnded;

  DriverProcess(
      Cluster.Host host, Map<String, String> settings, boolean onLoopback, Path folder, Path log)
      throws IOException {
    List<String> options =
        new ArrayList<>(
            List.of(
                // Standard output carries the replies.
                "-Xlog:disable",
                "-XX:+DisplayVMOutputToStderr",
                "-Dlog4j2.configurationFile=" + LOGGING,
                "-Djava.io.tmpdir=" + folder));
    Optional.ofNullable(settings.get("spark.driver.memory"))
        .ifPresent(it -> options.add("-Xmx" + it.replaceFirst("(?i)(?<=[kmgt])b$", "")));
    Optional.ofNullable(settings.get("spark.driver.extraJavaOptions"))
        .ifPresent(it -> options.addAll(List.of(it.strip().split("\\s+"))));
    List<String> command = AddOnJvm.command(host.addOns(), AddOn.SPARK, options, MAIN);
    Optional.ofNullable(settings.get("spark.driver.extraClassPath"))
        .ifPresent(
            extra -> {
              int place = command.lastIndexOf("-cp") + 1;
              command.set(place, command.get(place) + File.pathSeparator + extra);
            });
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    if (onLoopback) {
      builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    }
    this.log = log;
    this.process = builder.start();
    this.pipe = new Pipe(process.getInputStream(), process.getOutputStream());
    Daemons.start("spark replies", () -> listen(host.notices()));
    Daemons.start("spark log", () -> copyLog(host.redactor()));
  }

  // Spark's errors quote plans, whose constants may be secrets.
  private void copyLog(Redactor redactor) {
    try (BufferedReader lines = process.errorReader(UTF_8);
        Writer file =
            Files.newBufferedWriter(log, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        file.write(redactor.redact(line) + "\n");
        file.flush();
      }
    } catch (IOException ignored) {
      // The driver goes on without a log.
    }
  }

  boolean isAlive() {
    return !hasEnded;
  }

  /** Throws what the driver reports. Once cancelled, it waits for the work to have stopped. */
  Reply ask(Request request, Execution execution) {
    long id = requests.incrementAndGet();
    CompletableFuture<Reply> answer = new CompletableFuture<>();
    waiting.put(id, new Waiting(answer, execution.progress()));
    try {
      send(id, request);
      Optional<Reply> reply = await(answer, execution.cancellation()::isCancelled);
      if (reply.isEmpty() && request instanceof Request.Write) {
        send(id, new Request.Cancel());
        long start = System.nanoTime();
        await(answer, () -> System.nanoTime() - start > TIME_TO_CANCEL.toNanos());
      }
      execution.cancellation().throwIfCancelled();
      if (reply.isPresent() && reply.get() instanceof Reply.Failed failed) {
        throw failed.failure();
      }
      return reply.orElseThrow(
          () -> TarnException.failed("Spark's driver has stopped.").withRemedy("See " + log + "."));
    } finally {
      waiting.remove(id);
    }
  }

  private Optional<Reply> await(CompletableFuture<Reply> answer, BooleanSupplier givesUp) {
    while (answer.isDone() || (!hasEnded && !givesUp.getAsBoolean())) {
      try {
        return Optional.of(answer.get(POLL_MILLISECONDS, TimeUnit.MILLISECONDS));
      } catch (TimeoutException ignored) {
        // Time to look again.
      } catch (ExecutionException e) {
        throw new IllegalStateException(e);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw TarnException.cancelled("The wait for Spark was interrupted.");
      }
    }
    return Optional.empty();
  }

  private void send(long id, Request request) {
    try {
      pipe.send(id, request);
    } catch (NotSerializableException e) {
      throw new IllegalArgumentException(e);
    } catch (IOException e) {
      hasEnded = true;
    }
  }

  private void listen(Consumer<String> notices) {
    try {
      while (true) {
        Pipe.Message message = pipe.receive();
        Waiting asker = waiting.get(message.id());
        if (asker == null) {
          continue;
        }
        if (message.content() instanceof Reply.Notice notice) {
          notices.accept(notice.text());
        } else if (!(message.content() instanceof Reply.Progress progress)) {
          asker.reply().complete((Reply) message.content());
        } else if (asker.progress() != null) {
          asker.progress().accept(progress.fraction());
        }
      }
    } catch (IOException ignored) {
      // The driver has gone, which those who wait will see.
    } finally {
      hasEnded = true;
    }
  }

  @Override
  public void close() {
    hasEnded = true;
    AddOnJvm.stop(process);
  }
}
