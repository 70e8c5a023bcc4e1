package dev.tarn.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.tarn.cli.outside.ServerProcess;
import dev.tarn.core.addon.AddOn;
import dev.tarn.core.addon.AddOnJvm;
import dev.tarn.core.addon.AddOns;
import dev.tarn.engine.testing.ChildJvm;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A job manager and task managers of one slot, each a process with none of Tarn's classes. */
final class FlinkCluster implements AutoCloseable {
  private final Path folder;
  private final int port = ServerProcess.freePort();
  private final Process jobManager;
  private final Deque<Process> taskManagers = new ArrayDeque<>();
  private final HttpClient http = HttpClient.newHttpClient();
  private int started;

  FlinkCluster(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
    AddOns.standard().install(AddOn.FLINK);
    Files.writeString(
        folder.resolve("config.yaml"),
        """
        jobmanager.rpc.address: 127.0.0.1
        jobmanager.rpc.port: %d
        jobmanager.bind-host: 127.0.0.1
        jobmanager.scheduler: adaptive
        jobmanager.adaptive-scheduler.submission.resource-stabilization-timeout: 1s
        jobmanager.adaptive-scheduler.executing.cooldown-after-rescaling: 1s
        rest.address: 127.0.0.1
        rest.bind-address: 127.0.0.1
        rest.port: %d
        heartbeat.interval: 500ms
        io.tmp.dirs: "%s"
        taskmanager.host: 127.0.0.1
        taskmanager.bind-host: 127.0.0.1
        taskmanager.numberOfTaskSlots: 1
        taskmanager.cpu.cores: 1
        taskmanager.memory.task.heap.size: 512m
        taskmanager.memory.task.off-heap.size: 0m
        taskmanager.memory.framework.heap.size: 128m
        taskmanager.memory.framework.off-heap.size: 128m
        taskmanager.memory.managed.size: 0m
        taskmanager.memory.network.min: 64m
        taskmanager.memory.network.max: 64m
        taskmanager.memory.jvm-metaspace.size: 256m
        taskmanager.memory.jvm-overhead.min: 192m
        taskmanager.memory.jvm-overhead.max: 192m
        """
            .formatted(ServerProcess.freePort(), port, folder));
    jobManager = start("entrypoint.StandaloneSessionClusterEntrypoint");
  }

  String url() {
    return "http://127.0.0.1:" + port;
  }

  void haveTwoTaskManagers() throws Exception {
    // One that was killed stays listed until the job manager notices.
    TestServer.await(() -> get("/overview").path("taskmanagers").asInt() <= taskManagers.size());
    while (taskManagers.size() < 2) {
      taskManagers.add(start("taskexecutor.TaskManagerRunner"));
    }
    TestServer.await(() -> get("/overview").path("taskmanagers").asInt() == 2);
  }

  void killATaskManager() throws InterruptedException {
    taskManagers.remove().destroyForcibly().waitFor();
  }

  /** The ids of the jobs that have not ended. */
  List<String> activeJobs() throws Exception {
    List<String> ids = new ArrayList<>();
    for (JsonNode job : get("/jobs").required("jobs")) {
      if (!job.path("status").asText().matches("FINISHED|CANCELED|FAILED")) {
        ids.add(job.path("id").asText());
      }
    }
    return ids;
  }

  /** {@code kind} is completed or restored. */
  int checkpoints(String job, String kind) throws Exception {
    return get("/jobs/" + job + "/checkpoints").path("counts").path(kind).asInt();
  }

  private JsonNode get(String path) throws Exception {
    HttpRequest request = HttpRequest.newBuilder(URI.create(url() + path)).build();
    try {
      return new ObjectMapper()
          .readTree(http.send(request, HttpResponse.BodyHandlers.ofString()).body());
    } catch (ConnectException starting) {
      return new ObjectMapper().nullNode();
    }
  }

  private Process start(String main) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(ChildJvm.JAVA);
    command.addAll(AddOnJvm.OPENS);
    command.addAll(List.of("-Xmx700m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"));
    command.add("-Djava.io.tmpdir=" + folder);
    command.addAll(List.of("-cp", AddOns.standard().classPath(AddOn.FLINK)));
    command.addAll(List.of("org.apache.flink.runtime." + main, "--configDir", folder.toString()));
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve(started++ + ".log").toFile())
        .start();
  }

  @Override
  public void close() {
    taskManagers.add(jobManager);
    taskManagers.forEach(process -> process.destroyForcibly().onExit().join());
  }
}
