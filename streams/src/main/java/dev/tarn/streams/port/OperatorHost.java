package dev.tarn.streams.port;

import dev.tarn.streams.compile.CompiledQuery;
import dev.tarn.streams.compile.RunningQuery;
import dev.tarn.streams.operator.Receiver;
import dev.tarn.streams.project.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Function;

/** Where a live job's operators run. */
public interface OperatorHost {
  /** Beside a run's folder: the path, ending in the run's id, of its state outside the home. */
  String OUTSIDE_FOLDER_NOTE = "flink-folder.txt";

  OperatorHost EMBEDDED =
      work -> new RunningQuery(work.query(), work.outputs(), work.references()::apply);

  /**
   * @param run names this run of the job, and lasts through stops and crashes
   * @param folder the run's own, in the home
   */
  record Work(
      Project project,
      CompiledQuery query,
      String run,
      Path folder,
      Function<String, Receiver> outputs,
      Function<String, Reference> references) {}

  Operators operators(Work work) throws IOException;

  /** Differs between hosts that cannot resume from each other's checkpoints. */
  default String stateFormat() {
    return "";
  }
}
