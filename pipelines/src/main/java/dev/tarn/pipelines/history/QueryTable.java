package dev.tarn.pipelines.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.state.Transaction;
import dev.tarn.plan.dotnet.Culture;
import dev.tarn.plan.dotnet.LooseDateTimes;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Answers a {@link HistoryQuery} from a table that has a unique {@code number}. A page goes on from
 * the last row of the one before, so runs that arrive meanwhile shift nothing.
 *
 * @param updated the expression for a row's last change
 * @param columns the expression for each field that the table has
 */
public record QueryTable<T>(
    String table,
    String updated,
    Map<HistoryQuery.Field, String> columns,
    Transaction.RowReader<T> reader) {
  private static final int MOST_FILTERS = 100;

  private record Row<T>(T item, JsonNode place) {}

  private record Key(String column, boolean descending) {
    String order() {
      return column + (descending ? " DESC" : " ASC");
    }
  }

  public Page<T> page(Transaction transaction, HistoryQuery query) throws SQLException {
    List<Key> keys = keys(query.orders());
    List<Object> values =
        new ArrayList<>(List.of(query.after().toEpochMilli(), query.before().toEpochMilli()));
    StringBuilder where = new StringBuilder(updated + " BETWEEN ? AND ?");
    addFilters(query.filters(), where, values);
    if (query.continuation() != null) {
      values.add(place(query.continuation(), keys.size()));
      where.append(" AND ").append(isPast(keys, 0, "?" + values.size()));
    }
    values.add(query.limit() + 1L);
    List<Row<T>> rows =
        transaction.query(
            "SELECT *, json_array(%s) AS place FROM %s WHERE %s ORDER BY %s LIMIT ?"
                .formatted(
                    keys.stream().map(Key::column).collect(Collectors.joining(", ")),
                    table,
                    where,
                    keys.stream().map(Key::order).collect(Collectors.joining(", "))),
            row -> new Row<>(reader.read(row), Json.parse(row.getString("place"))),
            values.toArray());
    return new Page<>(
        rows.stream().limit(query.limit()).map(Row::item).toList(),
        rows.size() > query.limit() ? token(rows.get(query.limit() - 1).place()) : null);
  }

  /** Each column once, and last the number, which runs the way of the key before it. */
  private List<Key> keys(List<HistoryQuery.Order> orders) {
    Map<String, Key> keys = new LinkedHashMap<>();
    boolean descending = false;
    for (HistoryQuery.Order order : orders) {
      String column = order.field() == null ? "number" : column(order.field());
      descending = order.descending();
      keys.putIfAbsent(column, new Key(column, descending));
    }
    keys.putIfAbsent("number", new Key("number", descending));
    return List.copyOf(keys.values());
  }

  /** The condition that a row comes after a place, by the keys from this one on. */
  private static String isPast(List<Key> keys, int index, String place) {
    Key key = keys.get(index);
    String value = "(%s ->> %s)".formatted(place, index);
    String past = key.column() + (key.descending() ? " < " : " > ") + value;
    return index == keys.size() - 1
        ? past
        : "(%s OR (%s = %s AND %s))"
            .formatted(past, key.column(), value, isPast(keys, index + 1, place));
  }

  private void addFilters(
      List<HistoryQuery.Filter> filters, StringBuilder where, List<Object> values) {
    if (filters.size() > MOST_FILTERS) {
      throw TarnException.invalid("A query can have at most 100 filters.");
    }
    for (HistoryQuery.Filter filter : filters) {
      where.append(
          " AND %s COLLATE NOCASE %s (SELECT value FROM json_each(?))"
              .formatted(column(filter.field()), filter.negated() ? "NOT IN" : "IN"));
      values.add(Json.write(stored(filter)));
    }
  }

  private static JsonNode stored(HistoryQuery.Filter filter) {
    ArrayNode stored = Json.array();
    for (String value : filter.values()) {
      if (filter.field() == HistoryQuery.Field.LATEST_ONLY) {
        // "Not only the latest" is all of them.
        stored.add(1).add(Boolean.parseBoolean(value) ? 1 : 0);
      } else if (filter.field().isTime()) {
        stored.add(time(value).toEpochMilli());
      } else {
        stored.add(value);
      }
    }
    return stored;
  }

  private static Instant time(String text) {
    return LooseDateTimes.parse(text, Culture.INVARIANT)
        .orElseThrow(() -> TarnException.invalid("'" + text + "' is not a time."))
        .toInstant();
  }

  private String column(HistoryQuery.Field field) {
    String column = columns.get(field);
    if (column == null) {
      throw TarnException.invalid("These runs have no field '" + field.label() + "'.");
    }
    return column;
  }

  private static String token(JsonNode place) {
    return HexFormat.of().formatHex(Json.write(place).getBytes(StandardCharsets.UTF_8));
  }

  private static String place(String token, int keys) {
    return Optional.of(token)
        .filter(text -> text.length() % 2 == 0 && text.chars().allMatch(HexFormat::isHexDigit))
        .flatMap(
            text ->
                Json.tryParse(new String(HexFormat.of().parseHex(text), StandardCharsets.UTF_8)))
        .filter(place -> place.isArray() && place.size() == keys)
        .map(Json::write)
        .orElseThrow(
            () -> TarnException.invalid("The continuation token is not one that a page gave."));
  }
}
