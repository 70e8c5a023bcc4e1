package dev.tarn.bench.growth;

import dev.tarn.bench.Bench;
import dev.tarn.bench.Result;
import dev.tarn.bench.Served;
import dev.tarn.bench.Suite;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Each command and endpoint on ten times its usual input, against its own time on the usual. */
public final class GrowthSuite implements Suite {
  private interface Jobs {
    void measure(Growth growth, Client client) throws Exception;
  }

  private record Part(String name, Jobs jobs) {}

  // The history is timed before other parts add to it, and a large factory slows all that follow.
  private static final List<Part> PARTS =
      List.of(
          new Part("history", HistoryJobs::measure),
          new Part("triggers", TriggerJobs::measure),
          new Part("formats", FormatJobs::measure),
          new Part("flows", FlowJobs::measure),
          new Part("files", FileJobs::measure),
          new Part("control", ControlJobs::measure),
          new Part("delta", DeltaJobs::measure),
          new Part("past", PastJobs::measure),
          new Part("storage", StorageJobs::measure),
          new Part("events", EventJobs::measure),
          new Part("access", AccessJobs::measure),
          new Part("backup", BackupJobs::measure),
          new Part("factory", FactoryJobs::measure),
          new Part("sql", SqlJobs::measure));

  @Override
  public List<Result> run(Bench bench) throws Exception {
    Path workspace = bench.newFolder();
    Inputs.write(
        workspace.resolve("tarn.yaml"),
        """
        storage: { %s: {}, %s: { versioning: true, lifecycle: %s } }
        databases: { %s: { kind: dedicated } }
        """
                .formatted(Client.ACCOUNT, PastJobs.ACCOUNT, PastJobs.POLICY, PastJobs.POOL)
            + (bench.wants("events") ? "hubs: { trips: {} }\n" : ""));
    HistoryJobs.define(Factory.in(workspace));
    TriggerJobs.define(Factory.in(workspace));
    PastJobs.define(workspace);
    Growth growth = new Growth();
    try (Served served = new Served(bench, workspace, Map.of())) {
      Client client = new Client(bench, workspace, served.connection());
      for (Part part : PARTS) {
        if (bench.wants(part.name)) {
          part.jobs.measure(growth, client);
        }
      }
    }
    return growth.results();
  }
}
