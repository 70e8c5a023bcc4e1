package dev.tarn.cli;

import dev.tarn.cli.outside.ServerProcess;
import dev.tarn.core.addon.AddOn;
import dev.tarn.core.addon.AddOns;
import dev.tarn.engine.testing.ChildJvm;
import dev.tarn.engine.testing.TestEngines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A Spark master and two workers, each a process on loopback, started as docs/scaling.md says. */
final class StandaloneCluster implements AutoCloseable {
  final String url;
  final List<Process> workers = new ArrayList<>();
  private final Process master;
  private final Path folder;

  StandaloneCluster(Path folder) throws Exception {
    this.folder = folder;
    String port = String.valueOf(ServerProcess.freePort());
    url = "spark://127.0.0.1:" + port;
    master = start("master", "master.Master", "--port", port);
    try {
      TestServer.await(() -> log("master").contains("ALIVE"));
      for (String name : List.of("one", "two")) {
        String work = folder.resolve(name).toString();
        workers.add(
            start(
                name, "worker.Worker", "--cores", "1", "--memory", "1g", "--work-dir", work, url));
      }
      TestServer.await(() -> log("master").split("Registering worker").length == 3);
    } catch (Exception | AssertionError e) {
      close();
      throw e;
    }
  }

  private Process start(String name, String main, String... arguments) throws IOException {
    Path spark = AddOns.standard().install(AddOn.SPARK);
    List<String> command = new ArrayList<>();
    command.add(ChildJvm.JAVA);
    command.addAll(List.of(TestEngines.QUICK_JVM.split(" ")));
    command.addAll(List.of("-Dspark.master.rest.enabled=false", "-Djava.io.tmpdir=" + folder));
    command.addAll(List.of("-cp", spark + "/jars/*", "org.apache.spark.deploy." + main));
    command.addAll(List.of("--host", "127.0.0.1", "--webui-port", "0"));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME", spark.toString(),
                "SPARK_SCALA_VERSION", "2.13",
                "SPARK_LOCAL_IP", "127.0.0.1"));
    return builder
        .redirectErrorStream(true)
        .redirectOutput(folder.resolve(name + ".log").toFile())
        .start();
  }

  private String log(String name) throws IOException {
    return Files.readString(folder.resolve(name + ".log"));
  }

  /** As when its machine fails: the worker and its executors get no chance to say goodbye. */
  static void kill(Process process) {
    List<ProcessHandle> executors = process.descendants().toList();
    process.destroyForcibly().onExit().join();
    executors.forEach(ProcessHandle::destroyForcibly);
  }

  @Override
  public void close() {
    kill(master);
    workers.forEach(StandaloneCluster::kill);
  }
}
