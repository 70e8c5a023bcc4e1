package dev.tarn.pipelines.activity.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakeEntry;
import dev.tarn.lake.LakePath;
import dev.tarn.pipelines.activity.ActivityEnvironment;
import dev.tarn.pipelines.activity.ActivityRun;
import dev.tarn.pipelines.activity.IntegrationRuntime;
import dev.tarn.pipelines.activity.Step;
import dev.tarn.pipelines.binding.Dataset;
import dev.tarn.pipelines.files.FileSource;
import dev.tarn.pipelines.settings.Settings;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** Delete: removes the files that a dataset selects, and a whole folder if nothing filters them. */
final class DeleteActivity implements DatasetActivity {
  @Override
  public Set<String> names() {
    return Set.of("Delete");
  }

  @Override
  public Step read(Dataset dataset, Settings settings, ActivityEnvironment environment) {
    long connections = settings.integer("maxConcurrentConnections", 1);
    return new Deletion(
        dataset,
        FileSource.readShallow(dataset, settings, environment.services().lake()),
        settings.objectOrEmpty("storeSettings").integer("maxConcurrentConnections", connections),
        DeleteLog.read(settings, environment.services()),
        environment);
  }

  private record Deletion(
      Dataset dataset,
      FileSource source,
      long connections,
      Optional<DeleteLog.Place> logPlace,
      ActivityEnvironment environment)
      implements Step {

    @Override
    public JsonNode run(ActivityRun run) {
      Instant start = environment.services().clock().now();
      Lake lake = environment.services().lake();
      List<LakeEntry> doomed = source.location().isPresent() ? select(lake) : List.of();
      doomed.forEach(entry -> lake.requireWritable(entry.path()));
      ObjectNode output = Json.object().put("datasetName", dataset.name());
      try (DeleteLog log = new DeleteLog(logPlace, run.activityRunId(), lake)) {
        describe(output).put("filesDeleted", delete(doomed, lake, log, run.cancellation()));
        log.describeIn(output);
      }
      return IntegrationRuntime.describeIn(
          output, Duration.between(start, environment.services().clock().now()));
    }

    /** Gives the number of files that were deleted. */
    private static long delete(
        List<LakeEntry> doomed, Lake lake, DeleteLog log, Cancellation cancellation) {
      Map<LakePath, LakeEntry> left = new LinkedHashMap<>();
      doomed.forEach(entry -> left.put(entry.path(), entry));
      AtomicLong files = new AtomicLong();
      try {
        lake.deleteAll(
            List.copyOf(left.keySet()),
            path -> {
              cancellation.throwIfCancelled();
              return true;
            },
            (path, deleted) -> {
              LakeEntry entry = Objects.requireNonNull(left.remove(path));
              if (deleted) {
                log.deleted(entry);
                files.addAndGet(entry.isFolder() ? 0 : 1);
              }
            });
      } catch (TarnException e) {
        cancellation.throwIfCancelled();
        left.values().stream().findFirst().ifPresent(entry -> log.failed(entry, e));
        throw e;
      }
      return files.get();
    }

    private List<LakeEntry> select(Lake lake) {
      LakePath base = source.selection().base();
      if (base.isAccount()) {
        throw TarnException.failed("The dataset '" + dataset.name() + "' names no container.")
            .withRemedy("Delete works inside one container; check the dataset's parameters.");
      }
      if (source.isFiltered()) {
        return source.existingFiles();
      }
      Optional<LakeEntry> folder = lake.stat(source.path()).filter(LakeEntry::isFolder);
      if (folder.isEmpty() || !source.isRecursive()) {
        return source.existingFiles();
      }
      List<LakeEntry> everything = new ArrayList<>(List.of(folder.get()));
      everything.addAll(lake.walk(base, subfolder -> true));
      Collections.reverse(everything);
      return everything;
    }

    private ObjectNode describe(ObjectNode output) {
      return output
          .put("type", dataset.type())
          .put("recursive", source.isRecursive())
          .put("isWildcardUsed", source.usesWildcards())
          .put("maxConcurrentConnections", connections);
    }
  }
}
