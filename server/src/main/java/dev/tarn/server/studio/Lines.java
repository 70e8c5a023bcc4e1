package dev.tarn.server.studio;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.secret.Redactor;
import dev.tarn.server.http.ApiReply;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Sends a long piece of work's results as they come, a JSON value a line. Blank lines go out
 * between them, which is how the work learns that its browser has gone, and is cancelled.
 */
public final class Lines {
  private static final Duration PULSE = Duration.ofMillis(200);

  private final Writer out;
  private final Redactor redactor;
  private final Cancellation cancellation = new Cancellation();
  private final CountDownLatch ended = new CountDownLatch(1);

  private Lines(OutputStream out, Redactor redactor) {
    this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    this.redactor = redactor;
  }

  /** A failure of the work is its last line, as {@code {"error": {"message"}}}. */
  public static ApiReply of(Redactor redactor, Consumer<Lines> work) {
    return ApiReply.streamed(
        "application/x-ndjson; charset=utf-8", out -> new Lines(out, redactor).run(work));
  }

  public Cancellation cancellation() {
    return cancellation;
  }

  public void send(JsonNode line) {
    write(Json.write(line), false);
  }

  public void message(String text) {
    send(Json.object().put("message", redactor.redact(text)));
  }

  private void run(Consumer<Lines> work) {
    Daemons.start("tarn-studio-pulse", this::pulse);
    try {
      work.accept(this);
    } catch (TarnException failure) {
      ObjectNode line = Json.object();
      line.putObject("error").put("message", redactor.redact(String.valueOf(failure.getMessage())));
      send(line);
    } finally {
      finish();
    }
  }

  private synchronized void finish() {
    write("", true);
    ended.countDown();
  }

  private void pulse() {
    try {
      while (!ended.await(PULSE.toMillis(), TimeUnit.MILLISECONDS)) {
        write("", true);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void write(String line, boolean flush) {
    if (ended.getCount() == 0) {
      return;
    }
    try {
      out.append(line).append('\n');
      if (flush) {
        out.flush();
      }
    } catch (IOException gone) {
      ended.countDown();
      cancellation.cancel("The request was cancelled.");
    }
  }
}
