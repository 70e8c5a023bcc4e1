package dev.tarn.pipelines.activity.copy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.config.Binding;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.LakePath;
import dev.tarn.lake.Preserved;
import dev.tarn.pipelines.activity.copy.store.Endpoint;
import dev.tarn.pipelines.files.CopyBehavior;
import dev.tarn.pipelines.files.FileSink;
import dev.tarn.pipelines.files.FileSource;
import dev.tarn.pipelines.files.SinkBatch;
import dev.tarn.pipelines.files.SourceFile;
import dev.tarn.pipelines.settings.Settings;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import org.apache.commons.lang3.EnumUtils;

/** A Copy's {@code preserve}: what its files and folders take from the source's. */
final class Preserving {
  private final Settings copy;
  private final Set<Preserved> parts = EnumSet.noneOf(Preserved.class);
  private final Set<LakePath> doneFolders = new HashSet<>();

  Preserving(Settings copy) {
    this.copy = copy;
    for (JsonNode written : copy.json("preserve").orElseGet(Json::array)) {
      if (written.isTextual()) {
        Preserved part = EnumUtils.getEnumIgnoreCase(Preserved.class, written.asText());
        if (part == null) {
          throw TarnException.unsupported("Preserving '" + written.asText() + "' is not supported.")
              .at(copy.position("preserve"))
              .withRemedy("Use ACL, Owner, Group or Attributes.");
        }
        parts.add(part);
      }
    }
  }

  /** A copy that lacked its source's access rules could be open to more readers. */
  void requireForAccess(boolean isPossible, String remedy) {
    if (!isPossible && takesAccess()) {
      throw refusal("owners or ACLs", remedy);
    }
  }

  private TarnException refusal(String what, String remedy) {
    return TarnException.unsupported("This Copy cannot preserve " + what + ".")
        .at(copy.position("preserve"))
        .withRemedy(remedy);
  }

  void requireBetween(Endpoint from, FileSource source, Endpoint to, FileSink sink) {
    String remedy = "Both datasets must be in accounts of the local lake.";
    boolean isLocal = isInLake(from) && isInLake(to);
    requireForAccess(!from.isStandIn() && isLocal, remedy);
    // A file that stands in for the source has no attributes to lose.
    if (parts.contains(Preserved.ATTRIBUTES) && !from.isStandIn() && !isLocal) {
      throw refusal("attributes", remedy);
    }
    requireForAccess(
        !source.isCompressed() && !sink.isArchive(),
        "Copy the files as they are, without unpacking them or making an archive.");
  }

  private static boolean isInLake(Endpoint end) {
    return end.dataset().linkedService().binding() instanceof Binding.LakeAccount;
  }

  private boolean takesAccess() {
    return parts.stream().anyMatch(Preserved::isAccess);
  }

  /** For a file that was copied to {@code name}, and for the folders that came with it. */
  void apply(SourceFile file, String name, boolean isNamed, FileSink sink, SinkBatch batch) {
    if (parts.isEmpty() || sink.isArchive()) {
      return;
    }
    LakePath from = file.stored().path();
    LakePath to = sink.location().folder().resolve(name);
    batch.preserve(from, to, parts);
    if (isNamed || !takesAccess() || sink.behavior() != CopyBehavior.PRESERVE_HIERARCHY) {
      return;
    }
    for (String unused : name.split("/", -1)) {
      from = from.parent();
      to = to.parent();
      if (from.isAccount() || to.isAccount() || !doneFolders.add(to)) {
        return;
      }
      batch.preserve(from, to, parts);
    }
  }
}
