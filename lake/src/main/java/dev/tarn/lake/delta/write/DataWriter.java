package dev.tarn.lake.delta.write;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.text.UrlText;
import dev.tarn.lake.StagedWrite;
import dev.tarn.lake.delta.log.DataFile;
import dev.tarn.lake.delta.log.DeltaLog;
import dev.tarn.lake.delta.log.DeltaSchema.Field;
import dev.tarn.lake.delta.log.LoggedValues;
import dev.tarn.lake.delta.log.TableFeatures;
import dev.tarn.lake.delta.log.TableMetadata;
import dev.tarn.lake.format.FormatContext;
import dev.tarn.plan.Column;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Plan.Assignment;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.Type;
import dev.tarn.plan.Type.Scalar;
import dev.tarn.plan.engine.Session;
import dev.tarn.plan.file.WrittenPart;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/**
 * Writes rows as a table's Parquet files. They are no part of the table until a commit adds them.
 */
final class DataWriter {
  private static final String NULL_FOLDER = "__HIVE_DEFAULT_PARTITION__";
  private static final int LONGEST_FOLDER_NAME = 200;

  private final DeltaLog log;
  private final FormatContext context;
  private final List<Field> fields;
  private final List<Field> data;
  private final List<Field> partitions;
  private long rowsWritten;

  DataWriter(DeltaLog log, TableMetadata metadata, FormatContext context) {
    this.log = log;
    this.context = context;
    this.fields = metadata.schema().fields();
    this.data = metadata.dataFields();
    this.partitions = metadata.partitionFields();
    TableFeatures.refuseIf(
        data.stream().anyMatch(field -> !field.type().equals(field.stored().type())),
        "columnMapping of nested fields",
        log.table());
  }

  long rowsWritten() {
    return rowsWritten;
  }

  /** The plan's outputs are the table's columns. */
  List<DataFile> write(Plan rows) {
    List<Symbol> columns = rows.outputs();
    List<Assignment> outputs = new ArrayList<>();
    data.forEach(field -> outputs.add(Assignment.keep(columns.get(fields.indexOf(field)))));
    partitions.forEach(
        field -> outputs.add(Assignment.named("", spelled(columns.get(fields.indexOf(field))))));
    List<String> names = data.stream().map(field -> field.stored().name()).toList();
    List<DataFile> files = new ArrayList<>();
    try (Session session = context.openSession();
        StagedWrite staged = log.lake().stage()) {
      for (WrittenPart part :
          session.writeParts(
              rows.project(outputs), names, context.scratch().newFile(), context.execution())) {
        files.add(stage(part, files.size(), staged));
        rowsWritten += part.rows();
      }
      if (!files.isEmpty()) {
        staged.publish();
      }
    } catch (IOException e) {
      throw TarnException.io("write to " + log.table(), e);
    }
    return files;
  }

  private static Expr spelled(Symbol column) {
    if (column.type() == Scalar.BINARY
        || !(column.type() instanceof Scalar || column.type() instanceof Type.Decimal)) {
      throw TarnException.failed(
          "A Delta table cannot be partitioned by '"
              + column.name()
              + "', which holds bytes or nested values.");
    }
    return new Expr.Cast(
        column.type() == Scalar.INSTANT ? new Expr.Cast(column, Scalar.TIMESTAMP) : column,
        Scalar.TEXT);
  }

  private DataFile stage(WrittenPart part, int number, StagedWrite staged) throws IOException {
    for (Field field : data) {
      WrittenPart.Statistics found = part.statistics().get(field.stored().name());
      requireValue(field, found == null || found.nulls() == 0);
    }
    ObjectNode values = Json.object();
    StringBuilder path = new StringBuilder();
    for (Field field : partitions) {
      Optional<String> value = partitionValue(field, part.partition().get(values.size()));
      values.put(field.stored().name(), value.orElse(null));
      String folder =
          escaped(field.stored().name()) + "=" + value.map(DataWriter::escaped).orElse(NULL_FOLDER);
      // Only the log says what a file's partition is, so a long folder name can be cut.
      path.append(folder, 0, Math.min(folder.length(), LONGEST_FOLDER_NAME)).append('/');
    }
    path.append(
        String.format(Locale.ROOT, "part-%05d-%s.snappy.parquet", number, UUID.randomUUID()));
    long size =
        Files.size(Files.move(part.path(), staged.add(log.table().resolve(path.toString()))));
    List<Column> stored = data.stream().map(Field::stored).toList();
    return new DataFile(
        path.toString().replace("%", "%25"),
        values,
        size,
        log.now().toEpochMilli(),
        Optional.of(LoggedValues.statistics(part, stored)),
        Optional.empty());
  }

  private Optional<String> partitionValue(Field field, Optional<String> text) {
    requireValue(field, text.isPresent());
    if (text.equals(Optional.of(""))) {
      throw TarnException.failed(
              "The partition column '"
                  + field.name()
                  + "' has an empty string, which Delta would read back as null.")
          .withRemedy("Replace it with null or with some text.");
    }
    return field.type() == Scalar.INSTANT ? text.map(local -> local.replace(' ', 'T') + "Z") : text;
  }

  private void requireValue(Field field, boolean hasNoNull) {
    if (!field.nullable() && !hasNoNull) {
      throw TarnException.failed(
          "The column '"
              + field.name()
              + "' of the Delta table "
              + log.table()
              + " is NOT NULL, and a row has no value for it.");
    }
  }

  private static String escaped(String text) {
    return UrlText.escape(text).replace("*", "%2A");
  }
}
