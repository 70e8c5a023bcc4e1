package dev.tarn.monitor.table;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.Lake;
import dev.tarn.lake.LakeEntry;
import dev.tarn.lake.LakePath;
import dev.tarn.lake.format.text.TextEncoding;
import dev.tarn.lake.inspect.LakeFile;
import dev.tarn.monitor.kql.bind.Relation;
import dev.tarn.monitor.kql.bind.Unions;
import dev.tarn.monitor.kql.value.KqlColumn;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/**
 * Text logs, a row a line. A line's time is the one that it starts with, or else that of the line
 * before, or else the file's.
 */
final class TextLines {
  private static final List<KqlColumn> COLUMNS =
      KqlColumn.list("TimeGenerated:datetime RawData FilePath");
  private static final Pattern STAMP =
      Pattern.compile(
          "\\W?(\\d{4}-\\d\\d-\\d\\d[ T]\\d\\d:\\d\\d:\\d\\d([.,]\\d{1,7})?)\\d*(Z|[-+]\\d\\d:?\\d\\d)?");

  private TextLines() {}

  static Relation under(LakePath path, TextEncoding encoding, Lake lake) {
    LakeEntry top =
        lake.stat(path)
            .orElseThrow(() -> TarnException.failed("There is nothing at " + path + "."));
    List<Relation> files =
        (top.isFolder() ? lake.walk(path, folder -> true) : List.of(top))
            .stream()
                .filter(entry -> !entry.isFolder())
                .map(
                    entry -> JsonRows.relation(COLUMNS, () -> lines(new LakeFile(entry), encoding)))
                .toList();
    return files.isEmpty() ? JsonRows.relation(COLUMNS, Stream::empty) : Unions.of(files, false);
  }

  private static Stream<JsonNode> lines(LakeFile file, TextEncoding encoding) {
    AtomicReference<String> time = new AtomicReference<>(file.entry().modified().toString());
    try {
      BufferedReader reader = new BufferedReader(encoding.lenientReader(file.open()));
      return Stream.iterate(
              nextLine(reader, file), Optional::isPresent, last -> nextLine(reader, file))
          .map(Optional::orElseThrow)
          .onClose(() -> IOUtils.closeQuietly(reader))
          .filter(line -> !line.isBlank())
          .map(
              line -> {
                Matcher stamp = STAMP.matcher(line);
                if (stamp.lookingAt()) {
                  time.set(
                      stamp.group(1).replace(',', '.')
                          + (stamp.group(3) == null ? "" : stamp.group(3)));
                }
                return Json.object()
                    .put("TimeGenerated", time.get())
                    .put("RawData", line)
                    .put("FilePath", file.name());
              });
    } catch (NoSuchFileException rotatedAway) {
      return Stream.empty();
    } catch (IOException e) {
      throw TarnException.io("read " + file.name(), e);
    }
  }

  private static Optional<String> nextLine(BufferedReader reader, LakeFile file) {
    try {
      return Optional.ofNullable(reader.readLine());
    } catch (IOException e) {
      IOUtils.closeQuietly(reader);
      throw e instanceof EOFException
          ? TarnException.failed("The compressed log " + file.name() + " is cut short.")
              .withRemedy("If it is still being written, try again.")
          : TarnException.io("read " + file.name(), e);
    }
  }
}
