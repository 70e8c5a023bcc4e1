package dev.tarn.notebooks.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.addon.AddOn;
import dev.tarn.core.addon.AddOnJvm;
import dev.tarn.core.addon.AddOns;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.notebooks.job.Job;
import dev.tarn.notebooks.job.Wire;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One JVM with Spark in it. It ends when its standard input closes, however Tarn ends. */
final class SparkProcess {
  private static final String MAIN = "dev.tarn.notebooks.driver.DriverMain";
  private static final int INTERRUPTED = 130;

  private final Optional<String> memory;
  private final Process process;
  private final BufferedReader messages;
  private final Writer requests;

  SparkProcess(AddOns addOns, Map<String, String> environment, Optional<String> memory) {
    this.memory = memory;
    List<String> options = new ArrayList<>();
    memory.ifPresent(size -> options.add("-Xmx" + size));
    options.addAll(
        List.of(
            "-XX:+ExitOnOutOfMemoryError",
            "-Duser.timezone=UTC",
            "-Dio.netty.tryReflectionSetAccessible=true",
            "-Dlog4j2.configurationFile=classpath:dev/tarn/notebooks/driver/log4j2.properties"));
    ProcessBuilder builder =
        new ProcessBuilder(AddOnJvm.command(addOns, AddOn.SPARK, options, MAIN))
            .redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(environment);
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().put("SPARK_LOCAL_HOSTNAME", "localhost");
    builder.environment().put("SPARK_HOME", addOns.folder(AddOn.SPARK).toString());
    builder.environment().put("TZ", "UTC");
    try {
      process = builder.start();
    } catch (IOException e) {
      throw TarnException.io("start Spark", e);
    }
    messages = process.inputReader(UTF_8);
    requests = process.outputWriter(UTF_8);
  }

  Optional<String> memory() {
    return memory;
  }

  boolean isAlive() {
    return process.isAlive();
  }

  // The caller's own thread reads, so that a test's virtual clock sees it as working.
  Wire.Ending run(Job job, JobListener listener, Cancellation cancellation) {
    String lastWords = "";
    try (Registration unused = cancellation.onCancel(this::hangUp)) {
      send(Wire.JOB, job);
      for (String line = messages.readLine(); line != null; line = messages.readLine()) {
        JsonNode message = Json.tryParse(line).filter(JsonNode::isObject).orElse(null);
        if (message == null) {
          lastWords = line;
          listener.transcript().log(line);
        } else if (message.has(Wire.ENDING)) {
          return Wire.read(message.get(Wire.ENDING), Wire.Ending.class);
        } else if (message.has(Wire.QUESTION)) {
          send(
              Wire.ANSWER,
              answer(Wire.read(message.get(Wire.QUESTION), Wire.Question.class), listener));
        } else {
          listener.transcript().accept(message);
        }
      }
    } catch (IOException e) {
      listener.transcript().log(e.toString());
    }
    cancellation.throwIfCancelled();
    return afterExit(job, lastWords);
  }

  private Wire.Ending afterExit(Job job, String lastWords) {
    stop();
    int code = process.exitValue();
    if (code == INTERRUPTED) {
      throw TarnException.cancelled("Spark was interrupted.");
    }
    if (code == 0 && job.program() != null) {
      return new Wire.Ending(null, null);
    }
    String cause =
        lastWords.contains("OutOfMemoryError")
            ? "Spark ran out of memory. Raise spark.memory in tarn.yaml."
            : ("Spark's process ended with exit code " + code + ". " + lastWords).strip();
    return new Wire.Ending(null, new Wire.Fault("The job", cause, "", false));
  }

  private static Wire.Answer answer(Wire.Question question, JobListener listener) {
    try {
      return new Wire.Answer(
          question.id(), listener.answer(question.topic(), question.arguments()), null);
    } catch (TarnException e) {
      return new Wire.Answer(question.id(), Json.object(), e.getMessage());
    }
  }

  private void send(String kind, Object message) throws IOException {
    requests.write(Wire.line(kind, message));
    requests.flush();
  }

  // By their handles, which leaves the pipes open for the reader to drain.
  private void hangUp() {
    List<ProcessHandle> descendants = process.descendants().toList();
    process.toHandle().destroyForcibly();
    descendants.forEach(ProcessHandle::destroyForcibly);
  }

  void stop() {
    AddOnJvm.stop(process);
  }
}
