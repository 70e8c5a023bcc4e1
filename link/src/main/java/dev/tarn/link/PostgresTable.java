package dev.tarn.link;

import dev.tarn.connectors.jdbc.RemoteName;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.delta.write.KeyedWriter;
import dev.tarn.plan.Column;
import dev.tarn.plan.Type;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * A linked table as PostgreSQL's catalog has it.
 *
 * @param signature changes with any definition that could alter rows without logging them
 */
record PostgresTable(String schema, String name, String signature, List<Field> fields)
    implements Replica.Layout {
  private static final int TYPE_MODIFIER_HEADER = 4;

  record Field(String name, Column column, boolean isKey, boolean hasPlaceholder) {}

  static PostgresTable read(PostgresServer server, String written) {
    List<String> parts = RemoteName.parse(written).parts();
    List<String> table =
        server
            .rows(
                """
        SELECT c.oid, nspname, relname,
          relreplident IN ('d', 'f') AND relpersistence = 'p' AND NOT (relkind = 'r' AND relhassubclass)
            AND EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND indisprimary AND indimmediate),
          concat_ws(' ', c.oid, relfilenode,
            (SELECT string_agg(pg_relation_filenode(relid)::text, ',' ORDER BY relid) FROM pg_partition_tree(c.oid)))
        FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
        WHERE c.oid = to_regclass(?) AND relkind IN ('r', 'p')""",
                parts.stream().map(PostgresTable::quoted).collect(Collectors.joining(".")))
            .stream()
            .findFirst()
            .orElseThrow(
                () ->
                    TarnException.failed(
                            "The " + server.address() + " has no table " + written + ".")
                        .withRemedy("Letter case counts in its name."));
    if (!table.get(3).equals("true")) {
      throw TarnException.failed("The table " + written + " cannot be linked.")
          .withRemedy(
              "It needs a primary key that is not deferrable and a replica identity of DEFAULT or FULL, and must be logged and not inherited from.");
    }
    List<List<String>> columns =
        server.rows(
            """
        SELECT attname, typname, atttypmod, attnum = ANY (indkey[0:indnkeyatts - 1]), attnum, typcategory
        FROM pg_attribute JOIN pg_type t ON t.oid = atttypid JOIN pg_index ON indrelid = attrelid AND indisprimary
        WHERE attrelid = ?::oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum""",
            table.get(0));
    for (List<String> column : columns) {
      // Debezium does not say how long each value is, so its leading zeros would be lost.
      if (column.get(1).matches("_?varbit")) {
        throw TarnException.unsupported(
            "A link cannot copy the column '" + column.get(0) + "', whose type is bit varying.");
      }
    }
    List<Field> fields =
        columns.stream()
            .map(
                it ->
                    new Field(
                        it.get(0),
                        new Column(
                            KeyedWriter.nameFor(it.get(0)),
                            typeOf(it.get(1), Integer.parseInt(it.get(2)))),
                        it.get(3).equals("true"),
                        Placeholder.existsFor(it.get(1), it.get(5), Integer.parseInt(it.get(2)))))
            .toList();
    if (fields.stream().noneMatch(Field::isKey)) {
      throw TarnException.failed(
          "The primary key of "
              + written
              + " is a generated column, which PostgreSQL does not publish.");
    }
    String all = table + " " + columns;
    return new PostgresTable(
        table.get(1),
        table.get(2),
        UUID.nameUUIDFromBytes(all.getBytes(StandardCharsets.UTF_8)).toString(),
        fields);
  }

  String quotedName() {
    return quoted(schema) + "." + quoted(name);
  }

  @Override
  public List<Column> columns() {
    return fields.stream().map(Field::column).toList();
  }

  @Override
  public List<Column> keys() {
    return fields.stream().filter(Field::isKey).map(Field::column).toList();
  }

  private static String quoted(String part) {
    return '"' + part.replace("\"", "\"\"") + '"';
  }

  private static Type typeOf(String name, int modifier) {
    return switch (name) {
      case "bool" -> Type.Scalar.BOOLEAN;
      case "int2" -> Type.Scalar.INT16;
      case "int4" -> Type.Scalar.INT32;
      case "int8" -> Type.Scalar.INT64;
      case "float4" -> Type.Scalar.FLOAT32;
      case "float8" -> Type.Scalar.FLOAT64;
      case "bytea" -> Type.Scalar.BINARY;
      case "date" -> Type.Scalar.DATE;
      case "timestamp" -> Type.Scalar.TIMESTAMP;
      case "timestamptz" -> Type.Scalar.INSTANT;
      case "numeric" ->
          decimalOrText(
              (modifier - TYPE_MODIFIER_HEADER) >> 16, (modifier - TYPE_MODIFIER_HEADER) & 0xffff);
      default -> Type.Scalar.TEXT;
    };
  }

  private static Type decimalOrText(int precision, int scale) {
    return precision >= 1 && precision <= Type.Decimal.MAX_PRECISION && scale <= precision
        ? new Type.Decimal(precision, scale)
        : Type.Scalar.TEXT;
  }
}
