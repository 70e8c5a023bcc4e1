package dev.tarn.pipelines.files;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakePath;
import dev.tarn.lake.Preserved;
import dev.tarn.lake.Scratch;
import dev.tarn.lake.StagedWrite;
import dev.tarn.lake.compression.Archive;
import dev.tarn.lake.format.LocalOutput;
import dev.tarn.lake.format.OutputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.ObjectUtils;

/** The files of one Copy. Nothing shows until {@link #publish}; closing discards the rest. */
public final class SinkBatch implements AutoCloseable {
  /** A published file, with its size as stored. */
  public record Written(LakePath path, long size) {}

  private final LakePath folder;
  private final DatasetCompression compression;
  private final SinkMetadata metadata;
  private final Cancellation cancellation;
  private final StagedWrite write;
  private final Scratch scratch;
  private final Map<LakePath, Instant> sourceTimes = new HashMap<>();
  private final Map<LakePath, Path> staged = new LinkedHashMap<>();
  private final Map<LakePath, List<Archive.Member>> contents = new LinkedHashMap<>();

  SinkBatch(
      Lake lake,
      LakePath folder,
      DatasetCompression compression,
      SinkMetadata metadata,
      Cancellation cancellation) {
    this.metadata = metadata;
    this.folder = folder;
    this.compression = compression;
    this.cancellation = cancellation;
    this.write = lake.stage();
    this.scratch = lake.scratch();
  }

  /** A file named from the sink's folder. It is compressed as the dataset says. */
  public synchronized OutputFile add(String name) {
    LakePath target = folder.resolve(name);
    Path file = write.add(target);
    staged.put(target, file);
    if (compression.method().isEmpty()) {
      return new LocalOutput(file);
    }
    return addContent(target, withoutEnding(target.name()), Instant.now());
  }

  /** The same, for a file that is a copy of one other. */
  public synchronized OutputFile addCopy(String name, SourceFile source) {
    sourceTimes.put(folder.resolve(name), source.stored().modified());
    return add(name);
  }

  /** One more member of the archive called {@code name}; the sink must be an archive. */
  public synchronized OutputFile addMember(String name, SourceFile source) {
    LakePath target = folder.resolve(name);
    staged.computeIfAbsent(target, write::add);
    sourceTimes.merge(target, source.stored().modified(), ObjectUtils::max);
    return addContent(target, source.unpackedPath(), source.stored().modified());
  }

  /** See {@link StagedWrite#preserve}. */
  public void preserve(LakePath source, LakePath target, Set<Preserved> parts) {
    write.preserve(source, target, parts);
  }

  /** Takes back a file that was added. */
  public synchronized void discard(String name) {
    LakePath target = folder.resolve(name);
    staged.remove(target);
    contents.remove(target);
    write.discard(target);
  }

  private OutputFile addContent(LakePath target, String name, Instant modified) {
    Path plain = scratch.newFile();
    contents
        .computeIfAbsent(target, unused -> new ArrayList<>())
        .add(new Archive.Member(name, plain, modified));
    return new LocalOutput(plain);
  }

  private String withoutEnding(String name) {
    String ending = compression.extension();
    return name.length() > ending.length() && name.toLowerCase(Locale.ROOT).endsWith(ending)
        ? name.substring(0, name.length() - ending.length())
        : name;
  }

  public synchronized List<Written> publish() {
    List<Written> written = new ArrayList<>();
    staged.forEach(
        (target, file) -> {
          cancellation.throwIfCancelled();
          if (!metadata.written().isEmpty()) {
            write.setMetadata(target, metadata.of(Optional.ofNullable(sourceTimes.get(target))));
          }
          try {
            if (compression.method().isPresent()) {
              pack(contents.getOrDefault(target, List.of()), file);
            }
            written.add(new Written(target, Files.size(file)));
          } catch (IOException e) {
            throw TarnException.io("write " + target, e);
          }
        });
    cancellation.throwIfCancelled();
    write.publish(cancellation);
    return written;
  }

  private void pack(List<Archive.Member> members, Path packed) throws IOException {
    if (compression.archive().isPresent()) {
      compression.archive().get().write(members, packed, compression.level());
    } else {
      try (OutputStream out =
          compression
              .codec()
              .orElseThrow()
              .compress(Files.newOutputStream(packed), compression.level())) {
        Files.copy(members.get(0).content(), out);
      }
    }
    for (Archive.Member member : members) {
      Files.delete(member.content());
    }
  }

  @Override
  public void close() {
    write.close();
    scratch.close();
  }
}
