package dev.tarn.streams.job;

import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.DurableFiles;
import dev.tarn.core.home.HomeFormat;
import dev.tarn.streams.port.OperatorHost;
import dev.tarn.streams.project.Endpoint;
import dev.tarn.streams.project.Input;
import dev.tarn.streams.project.Project;
import dev.tarn.streams.state.StateReader;
import dev.tarn.streams.state.StateWriter;
import dev.tarn.streams.state.Stateful;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.apache.commons.io.IOUtils;

/** A version, the job's fingerprint, a snapshot, and a checksum of them all. */
record CheckpointFile(Path file, String fingerprint) {
  private static final int BUFFER = 1 << 16;
  private static final String AFRESH = "Start the job afresh with --from.";

  static CheckpointFile of(Path file, Project project, OperatorHost host) {
    StringBuilder shaping = new StringBuilder(project.query().text().replace("\r", ""));
    project.functions().stream()
        .map(code -> code.text().replace("\r", ""))
        .sorted()
        .forEach(shaping::append);
    for (Input input : project.inputs()) {
      if (input.endpoint() instanceof Endpoint.Hub hub) {
        shaping.append(hub.namespace()).append('/').append(hub.name());
      }
    }
    shaping.append(host.stateFormat());
    byte[] bytes = shaping.toString().getBytes(StandardCharsets.UTF_8);
    return new CheckpointFile(file, UUID.nameUUIDFromBytes(bytes).toString());
  }

  void write(List<Stateful> parts) throws IOException {
    Path staged = file.resolveSibling(file.getFileName() + ".new");
    CRC32 sum = new CRC32();
    try (DataOutputStream out =
        new DataOutputStream(
            new BufferedOutputStream(
                new CheckedOutputStream(Files.newOutputStream(staged), sum), BUFFER))) {
      out.writeInt(HomeFormat.CHECKPOINT.version());
      out.writeUTF(fingerprint);
      StateWriter writer = new StateWriter(out);
      for (Stateful part : parts) {
        part.save(writer);
      }
      out.flush();
      out.writeLong(sum.getValue());
    }
    DurableFiles.publish(staged, file);
  }

  /** Does nothing if there is no checkpoint. */
  void restore(List<Stateful> parts) throws IOException {
    if (Files.notExists(file)) {
      return;
    }
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Files.newInputStream(file), BUFFER))) {
      // A newer format may be summed in another way, so its version is looked at first.
      int version = Files.size(file) < Integer.BYTES ? 0 : in.readInt();
      if (version > 0 && version <= Short.MAX_VALUE) {
        HomeFormat.CHECKPOINT.require(version, file);
      }
      if (!isWhole()) {
        throw TarnException.failed("The checkpoint " + file + " is damaged.").withRemedy(AFRESH);
      }
      if (!in.readUTF().equals(fingerprint)) {
        throw TarnException.configuration(
                "The job's query, functions, hubs or engine have changed since its checkpoint.")
            .withRemedy(AFRESH);
      }
      StateReader reader = new StateReader(in);
      for (Stateful part : parts) {
        part.restore(reader);
      }
    }
  }

  private boolean isWhole() throws IOException {
    long size = Files.size(file) - Long.BYTES;
    try (DataInputStream in = new DataInputStream(Files.newInputStream(file))) {
      CRC32 sum = new CRC32();
      return size > 0
          && IOUtils.skip(new CheckedInputStream(in, sum), size) == size
          && sum.getValue() == in.readLong();
    }
  }
}
