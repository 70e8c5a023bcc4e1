package dev.tarn.streams.job;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Documents;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.DurableFiles;
import dev.tarn.core.home.FolderEntries;
import dev.tarn.core.home.Home;
import dev.tarn.core.home.HomeFormat;
import dev.tarn.streams.port.OperatorHost;
import dev.tarn.streams.value.Shape;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.commons.io.file.PathUtils;

/** What a home keeps of one job. Commands write its request, and the server writes the rest. */
record JobFolder(Path path) {
  private static final String WORK = "run-";

  /** A status, and the serial of the request that it answers. */
  record Report(JobStatus status, long serial) {}

  static JobFolder of(Home home, String name) {
    String safe = URLEncoder.encode(Shape.key(name), StandardCharsets.UTF_8);
    return new JobFolder(all(home).resolve(safe + ".job"));
  }

  static List<JobFolder> in(Home home) {
    return FolderEntries.of(all(home)).stream().map(JobFolder::new).toList();
  }

  Optional<Request> request() {
    return read("request.json")
        .map(
            json ->
                new Request(
                    json.path("name").asText(),
                    path.resolve(json.path("project").asText()).normalize(),
                    json.path("run").asText(),
                    Instant.parse(json.path("from").asText()),
                    json.path("started").asBoolean(),
                    json.path("serial").asLong()));
  }

  void ask(Request request) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("name", request.name());
    // Relative, so that a workspace can move with its home.
    json.put("project", path.relativize(request.project()).toString());
    json.put("run", request.run()).put("from", request.from().toString());
    write("request.json", json.put("started", request.started()), request.serial());
  }

  void relocate(Home from, Home to, UnaryOperator<Path> moved) {
    Optional<JsonNode> stored = read("request.json");
    if (stored.isPresent() && stored.get() instanceof ObjectNode json) {
      Path name = path.resolveSibling("").relativize(path);
      Path project = all(from).resolve(name).resolve(json.path("project").asText()).normalize();
      json.put("project", all(to).resolve(name).relativize(moved.apply(project)).toString());
      write("request.json", json, json.path("serial").asLong());
    }
  }

  /** A run of another name finds no state there. Gives the job's name if its run had any. */
  Optional<String> disownOutsideState() {
    Path note = path.resolve(OperatorHost.OUTSIDE_FOLDER_NOTE);
    if (Files.notExists(note)) {
      return Optional.empty();
    }
    try {
      String outside = Files.readString(note);
      Files.delete(note);
      Optional<Request> found = request().filter(it -> outside.endsWith(it.run()));
      if (found.isPresent()) {
        Request old = found.get();
        String run = Request.newRun();
        Files.move(workOf(old), path.resolve(WORK + run));
        ask(new Request(old.name(), old.project(), run, old.from(), false, old.serial() + 1));
      }
      return found.map(Request::name);
    } catch (IOException e) {
      throw TarnException.io("change " + path, e);
    }
  }

  Optional<Report> report() {
    return read("status.json").map(json -> new Report(status(json), json.path("serial").asLong()));
  }

  void report(JobStatus status, long serial) {
    write("status.json", status.toJson(), serial);
  }

  Path setAside() {
    return path.resolve("set-aside.jsonl");
  }

  /** Makes the folder for a run's checkpoint and rows, and deletes those of earlier runs. */
  Path workOf(Request request) throws IOException {
    Path work = path.resolve(WORK + request.run());
    for (Path other : FolderEntries.of(path)) {
      if (!other.equals(work) && String.valueOf(other.getFileName()).startsWith(WORK)) {
        PathUtils.deleteDirectory(other);
      }
    }
    Files.createDirectories(work);
    DurableFiles.flushFolders(List.of(path, path.resolveSibling("")));
    return work;
  }

  private static JobStatus status(JsonNode json) {
    Map<String, Long> metrics = new LinkedHashMap<>();
    json.path("metrics")
        .properties()
        .forEach(it -> metrics.put(it.getKey(), it.getValue().asLong()));
    return new JobStatus(
        json.path("name").asText(),
        JobStatus.State.valueOf(json.path("state").asText().toUpperCase(Locale.ROOT)),
        json.path("error").asText(),
        metrics);
  }

  private Optional<JsonNode> read(String name) {
    Path file = path.resolve(name);
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    JsonNode json = Documents.readJson(() -> Files.newInputStream(file), file.toString()).toJson();
    HomeFormat.JOB.require(json.path("version").asInt(), file);
    return Optional.of(json);
  }

  private void write(String name, ObjectNode json, long serial) {
    try {
      Files.createDirectories(path);
    } catch (IOException e) {
      throw TarnException.io("make " + path, e);
    }
    json.put("serial", serial).put("version", HomeFormat.JOB.version());
    DurableFiles.replace(path.resolve(name), json.toString());
  }

  private static Path all(Home home) {
    return home.root().resolve("streams");
  }
}
