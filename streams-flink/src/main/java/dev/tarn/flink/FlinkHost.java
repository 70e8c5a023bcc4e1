package dev.tarn.flink;

import dev.tarn.core.home.DurableFiles;
import dev.tarn.flink.exchange.Exchange;
import dev.tarn.streams.port.OperatorHost;
import dev.tarn.streams.port.Operators;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;

/** Runs live jobs' operators on Flink. */
public record FlinkHost(FlinkEngine engine, Launcher launcher) implements OperatorHost {

  @Override
  public Operators operators(Work work) throws IOException {
    Path folder =
        engine
            .folder()
            .map(shared -> shared.resolve("tarn-" + work.run()))
            .orElse(work.folder().resolve("flink"));
    if (engine.folder().isPresent()) {
      deleteLastRun(work.folder().resolveSibling(OUTSIDE_FOLDER_NOTE), work.run(), folder);
    }
    return new FlinkOperators(work, new Exchange(folder), engine, launcher);
  }

  @Override
  public String stateFormat() {
    return "flink";
  }

  /** Several homes may share the folder, so each job notes which part of it is its own. */
  private static void deleteLastRun(Path note, String run, Path folder) throws IOException {
    if (Files.exists(note)) {
      Path last = Path.of(Files.readString(note));
      if (!last.endsWith("tarn-" + run) && new Exchange(last).isPrepared()) {
        PathUtils.deleteDirectory(last);
      }
    }
    DurableFiles.replace(note, folder.toAbsolutePath().toString());
  }
}
