package dev.tarn.notebooks.driver;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.addon.AddOnJvm;
import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.notebooks.job.Job;
import dev.tarn.notebooks.source.Cell;
import dev.tarn.notebooks.source.Notebook;
import dev.tarn.notebooks.source.Platform;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import py4j.ClientServer;

/** A Python process of one notebook's own, which reaches Spark through Py4J. */
final class PythonCells {
  private static final String VARIABLE = "spark.executorEnv.";
  private static final String SET_UP =
      "Install it with `python3 -m pip install 'pyspark==%s.*'`, or name a Python that has it as spark.python in tarn.yaml.";

  private final Utilities utilities;
  private final Display display;
  // Python's prints and replies share a pipe, which keeps their order. This starts each reply.
  private final String mark = UUID.randomUUID().toString();
  private final BlockingQueue<JsonNode> replies = new LinkedBlockingQueue<>();
  private final ClientServer gateway;
  private final Path folder;
  private final Path workspace;
  private final Process process;
  private final Writer requests;

  PythonCells(JobRun job, Utilities utilities, Display display) {
    this.utilities = utilities;
    this.display = display;
    this.folder = Path.of(job.job().folder(), "work");
    this.workspace = Path.of(job.job().workspace());
    String secret = UUID.randomUUID().toString();
    gateway =
        new ClientServer.ClientServerBuilder(utilities)
            .authToken(secret)
            .javaPort(0)
            .javaAddress(InetAddress.getLoopbackAddress())
            .build();
    String version =
        org.apache.spark.package$.MODULE$.SPARK_VERSION_SHORT().replaceFirst("\\.\\d+$", "");
    String python = job.job().python();
    ProcessBuilder builder =
        new ProcessBuilder(python, "-u", "-m", "tarn_notebook").redirectErrorStream(true);
    job.job()
        .settings()
        .forEach(
            (name, value) -> {
              if (name.startsWith(VARIABLE)) {
                builder.environment().put(name.substring(VARIABLE.length()), value);
              }
            });
    builder
        .environment()
        .putAll(
            Map.of(
                "PYTHONPATH",
                job.libraries().pythonPath(),
                "PYTHONIOENCODING",
                "utf-8",
                "MPLBACKEND",
                "agg",
                "PYSPARK_GATEWAY_PORT",
                Integer.toString(gateway.getJavaServer().getListeningPort()),
                "PYSPARK_GATEWAY_SECRET",
                secret,
                "TARN_MARK",
                mark,
                "TARN_ALLOW_HOSTS",
                String.join(" ", job.job().allowHosts())));
    try {
      process = builder.directory(Files.createDirectories(folder).toFile()).start();
    } catch (IOException e) {
      gateway.shutdown();
      throw new CellFailure(
          "Python ("
              + python
              + ") did not start, and PySpark is needed. "
              + SET_UP.formatted(version),
          e.toString(),
          true);
    }
    requests = process.outputWriter(UTF_8);
    Daemons.start("python output", this::read);
    boolean hasSession =
        job.job().notebook() != null || job.job().platform() == Platform.DATABRICKS;
    try {
      call(
          Json.object()
              .put("do", "start")
              .put("version", version)
              .put("remedy", SET_UP.formatted(version))
              .put("session", hasSession));
    } catch (RuntimeException e) {
      close(false);
      throw e;
    }
  }

  void run(Cell cell, Notebook notebook) {
    ObjectNode request = Json.object().put("do", cell.kind().word()).put("code", cell.code());
    request.put("name", "<cell " + cell.number() + " of " + notebook.name() + ">");
    // On Databricks, a notebook can import the modules beside it.
    if (notebook.platform() == Platform.DATABRICKS) {
      request.put("beside", workspace.resolve(notebook.file()).resolveSibling("").toString());
    }
    call(request);
  }

  void assign(Map<String, JsonNode> values) {
    call(Json.object().put("do", "assign").set("values", Json.object().setAll(values)));
  }

  void runProgram(Job.Program program) {
    for (String file : program.files()) {
      try {
        Files.copy(
            Path.of(file),
            folder.resolve(Path.of(file).getFileName()),
            StandardCopyOption.REPLACE_EXISTING);
      } catch (IOException e) {
        throw TarnException.io("copy " + file + " for the program", e);
      }
    }
    ObjectNode request = Json.object().put("do", "program").put("file", program.file());
    program.arguments().forEach(request.putArray("arguments")::add);
    call(request);
  }

  void close(boolean atOnce) {
    // Given time, it ends by itself, and so flushes the files that the notebook left open.
    AddOnJvm.stop(process, atOnce ? 0 : 5);
    gateway.shutdown();
  }

  private void call(JsonNode request) {
    JsonNode reply;
    try {
      try {
        requests.write(Json.write(request) + "\n");
        requests.flush();
      } catch (IOException ignored) {
        // The reader reports how the process ended.
      }
      reply = replies.take();
    } catch (InterruptedException e) {
      throw TarnException.cancelled("The cell was stopped.").causedBy(e);
    }
    if (reply.has("error")) {
      throw new CellFailure(
          reply.get("error").asText(), reply.path("traceback").asText(), reply.has("setUp"));
    }
    if (reply.has("exit")) {
      utilities.exited(reply.get("exit").asText());
    }
  }

  private void read() {
    try (BufferedReader lines = process.inputReader(UTF_8)) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        int at = line.indexOf(mark);
        if (at != 0) {
          display.print((at < 0 ? line : line.substring(0, at)) + "\n");
        }
        if (at >= 0) {
          JsonNode message = Json.parse(line.substring(at + mark.length()));
          if (message.has("show")) {
            display.show(message.get("show"));
          } else {
            replies.add(message);
          }
        }
      }
    } catch (IOException ignored) {
      // The pipe was closed with the process.
    } finally {
      replies.add(Json.object().put("error", "Python ended in the middle of the cell."));
    }
  }
}
