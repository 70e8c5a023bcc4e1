package dev.tarn.cli;

import static dev.tarn.cli.Registries.azure;
import static dev.tarn.cli.Registries.each;
import static dev.tarn.cli.Verdicts.RECORDED;
import static dev.tarn.cli.Verdicts.REFUSED;
import static dev.tarn.cli.Verdicts.RUNS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.streams.project.Endpoint;
import dev.tarn.streams.project.Project;
import dev.tarn.streams.project.Projects;
import java.nio.file.Path;
import java.util.List;

/** What the server's APIs answer, and what a live job can connect to. */
record ServiceVerdicts(Path folder) {
  Verdicts streamEndpoints() {
    Shell shell = new Shell(folder.resolve("job"));
    shell.write("asaproj.json", "{\"name\": \"job\", \"startFile\": \"job.asaql\"}");
    shell.write("job.asaql", "SELECT * INTO o FROM i");
    shell.write("reference.sql", "SELECT 1");
    List<String> lines = azure("stream-endpoints.txt");
    for (int i = 0; i < lines.size(); i++) {
      String[] parts = lines.get(i).split(" ", 2);
      shell.write(
          "%ss/e%d.json".formatted(parts[0], i),
          """
          {"Name": "e%d", "ScriptType": "%s", "DataSourceType": "%s",
           "SqlReferenceProperties": {"FullSnapshotPath": "../reference.sql"}}"""
              .formatted(i, parts[0], parts[1]));
    }
    Project project = Projects.read(shell.workspace(), shell.workspace());
    Verdicts table = new Verdicts("Verdict", "As", "Services");
    for (int i = 0; i < lines.size(); i++) {
      String[] parts = lines.get(i).split(" ", 2);
      boolean isInput = parts[0].equals("Input");
      Endpoint endpoint =
          isInput
              ? project.input("e" + i).orElseThrow().endpoint()
              : project.output("e" + i).orElseThrow().endpoint();
      table.add(
          parts[1],
          endpoint instanceof Endpoint.Other
              ? REFUSED
              : endpoint instanceof Endpoint.Store ? RECORDED : RUNS,
          isInput ? "an input" : "an output");
    }
    return table;
  }

  static Verdicts storage() {
    String blob =
        Registries.source("server/src/main/java/dev/tarn/server/storage/blob/BlobOperation.java");
    return new Verdicts("Verdict", "API", "Operations")
        .addAll(
            each(Registries.of("server.storage.blob.BlobOperation", "ALL"), "name"), RUNS, "Blob")
        .addAll(Registries.matches(blob, "new BlobOperation\\(\"(\\w+)\""), RUNS, "Blob")
        .addAll(titles("dfs.DfsOperation"), RUNS, "Data Lake Gen2")
        .addAll(titles("queue.QueueOperation"), RUNS, "Queue")
        .addAll(titles("table.TableOperation"), RUNS, "Table");
  }

  private static List<String> titles(String operations) {
    return each(Registries.of("server.storage." + operations, "values()"), "title");
  }

  /** An operation that runs gets past its route, to the resource that the request makes up. */
  Verdicts management() throws Exception {
    Shell shell = new Shell(folder.resolve("served"));
    shell.pipeline("p", Shell.setNote("Set", "x"));
    Verdicts table = new Verdicts("Verdict", "Operations");
    try (TestServer server = new TestServer(shell)) {
      for (String line : azure("management.txt")) {
        String[] parts = line.split(" ", -1);
        TestServer.Answer answer = server.call(parts[1], parts[2].replaceFirst("^/$", ""), "{}");
        assertThat(answer.status()).as(line + answer.body()).isIn(200, 400, 404, 405, 501);
        table.add(
            parts[0],
            switch (answer.status()) {
              case 405 -> REFUSED + " (405). Edit the definition's file.";
              case 501 -> REFUSED + " (501)";
              default -> RUNS;
            });
      }
    }
    return table;
  }
}
