package dev.tarn.link;

import io.debezium.DebeziumException;
import io.debezium.processors.reselect.ReselectColumnsPostProcessor;
import java.util.Map;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaBuilder;
import org.apache.kafka.connect.data.Struct;

/**
 * Asks the table whether a null is a large value left alone. Debezium's modes take a failed query
 * and a missing row alike, but only the first would leave a wrong value in the copy.
 */
public final class Reselect extends ReselectColumnsPostProcessor {
  /** The argument is a list of patterns, with commas between. */
  static Map<String, String> settings(String columns) {
    return Map.ofEntries(
        Map.entry("post.processors", "reselect"),
        Map.entry("reselect.type", Reselect.class.getName()),
        Map.entry("reselect.reselect.columns.include.list", columns),
        Map.entry("reselect.reselect.error.handling.mode", "fail"),
        Map.entry("reselect.reselect.use.event.key", "true"),
        Map.entry("database.stringtype", "unspecified"));
  }

  @Override
  public void apply(Object key, Struct change) {
    try {
      super.apply(key instanceof Struct parts ? asText(parts) : key, change);
    } catch (DebeziumException e) {
      // A row that is gone has its deletion later in the log.
      if (!String.valueOf(e.getMessage()).startsWith("Failed to find row")) {
        throw e;
      }
    }
  }

  /** Left alone, Debezium would look for a date by its number of days. */
  private static Struct asText(Struct key) {
    SchemaBuilder texts = SchemaBuilder.struct();
    key.schema().fields().forEach(field -> texts.field(field.name(), Schema.STRING_SCHEMA));
    Struct converted = new Struct(texts.build());
    for (Field field : key.schema().fields()) {
      converted.put(field.name(), PostgresValues.literal(key.get(field), field.schema()));
    }
    return converted;
  }
}
