package dev.tarn.pipelines.activity.files;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.text.Hashes;
import dev.tarn.lake.LakeEntry;
import dev.tarn.lake.Scratch;
import dev.tarn.lake.format.FileFormat;
import dev.tarn.lake.format.FormatContext;
import dev.tarn.lake.select.ModifiedWindow;
import dev.tarn.pipelines.activity.ActivityRun;
import dev.tarn.pipelines.activity.IntegrationRuntime;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.activity.Step;
import dev.tarn.pipelines.activity.copy.convert.InterimType;
import dev.tarn.pipelines.files.FileSource;
import dev.tarn.pipelines.files.SourceFiles;
import dev.tarn.plan.Column;
import dev.tarn.plan.engine.Execution;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.Optional;

/** One run of Get Metadata. The format is there if a field needs the file's columns. */
record MetadataQuery(
    FileSource source, List<MetadataField> fields, Optional<FileFormat> format, Services services)
    implements Step {
  private static final int MOST_OUTPUT_BYTES = 4 << 20;

  @Override
  public JsonNode run(ActivityRun run) {
    Instant start = services.clock().now();
    ObjectNode output = Json.object();
    Optional<LakeEntry> found = services.lake().stat(source.path());
    if (found.isPresent()) {
      Lazy<List<Column>> columns = new Lazy<>(() -> columns(run));
      fields.forEach(field -> output.set(field.key(), value(field, found.get(), columns)));
    } else if (fields.contains(MetadataField.EXISTS)) {
      output.put(MetadataField.EXISTS.key(), false);
    } else {
      throw source.missing(source.path());
    }
    if (Json.write(output).getBytes(StandardCharsets.UTF_8).length > MOST_OUTPUT_BYTES) {
      throw TarnException.failed("The metadata of " + source.path() + " is over Azure's 4 MB.")
          .withRemedy("List a smaller folder, or set a modified-time window.");
    }
    return IntegrationRuntime.describeIn(output, Duration.between(start, services.clock().now()));
  }

  private JsonNode value(MetadataField field, LakeEntry entry, Lazy<List<Column>> columns) {
    boolean needsFile = field.needsColumns() || field == MetadataField.CONTENT_MD5;
    if (entry.isFolder() ? needsFile : field == MetadataField.CHILD_ITEMS) {
      throw TarnException.failed(
          "The field '%s' does not apply to %s, which is a %s."
              .formatted(field.key(), entry.path(), entry.isFolder() ? "folder" : "file"));
    }
    return switch (field) {
      case EXISTS -> BooleanNode.TRUE;
      case ITEM_NAME -> text(entry.path().name());
      case ITEM_TYPE -> text(typeOf(entry));
      case SIZE -> LongNode.valueOf(entry.size());
      case CREATED -> time(entry.created());
      case LAST_MODIFIED -> time(entry.modified());
      case CHILD_ITEMS -> children(entry);
      case CONTENT_MD5 -> text(md5(entry));
      case STRUCTURE -> structure(columns.get());
      case COLUMN_COUNT -> LongNode.valueOf(columns.get().size());
    };
  }

  private ArrayNode children(LakeEntry folder) {
    ModifiedWindow window = source.window();
    ArrayNode children = Json.array();
    for (LakeEntry child : services.lake().list(folder.path())) {
      if (child.isFolder() ? window.equals(ModifiedWindow.ALWAYS) : window.holds(child)) {
        children.addObject().put("name", child.path().name()).put("type", typeOf(child));
      }
    }
    return children;
  }

  private List<Column> columns(ActivityRun run) {
    try (SourceFiles found = source.openNamedFile(run.cancellation());
        Scratch scratch = services.lake().scratch()) {
      FormatContext context =
          new FormatContext(services.engine(), scratch, new Execution(run.cancellation()));
      return found.files().isEmpty()
          ? List.of()
          : format.orElseThrow().columns(found.files().get(0), context);
    }
  }

  private static ArrayNode structure(List<Column> columns) {
    ArrayNode structure = Json.array();
    for (Column column : columns) {
      String type = InterimType.of(column.type()).map(InterimType::toString).orElse("Object");
      structure.addObject().put("name", column.name()).put("type", type);
    }
    return structure;
  }

  private static String md5(LakeEntry file) {
    try (InputStream in = Files.newInputStream(file.local())) {
      MessageDigest digest = Hashes.named("MD5");
      in.transferTo(new DigestOutputStream(OutputStream.nullOutputStream(), digest));
      return Base64.getEncoder().encodeToString(digest.digest());
    } catch (IOException e) {
      throw TarnException.io("read " + file.path(), e);
    }
  }

  private static String typeOf(LakeEntry entry) {
    return entry.isFolder() ? "Folder" : "File";
  }

  private static JsonNode time(Instant instant) {
    return text(instant.truncatedTo(ChronoUnit.SECONDS).toString());
  }

  private static JsonNode text(String text) {
    return TextNode.valueOf(text);
  }
}
