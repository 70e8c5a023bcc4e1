package dev.tarn.connectors.jdbc;

import dev.tarn.core.error.TarnException;
import dev.tarn.lake.format.text.Excerpt;
import dev.tarn.plan.dotnet.Culture;
import dev.tarn.plan.dotnet.LooseDateTimes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a table or query is divided among connections.
 *
 * @param column the one whose range is divided; by default the table's primary key
 * @param names the physical partitions to read; by default the whole table
 */
public record Partitioning(
    Option option,
    Optional<String> column,
    Optional<String> lower,
    Optional<String> upper,
    List<String> names,
    int connections) {
  public static final Partitioning NONE =
      new Partitioning(
          Option.NONE, Optional.empty(), Optional.empty(), Optional.empty(), List.of(), 1);

  private static final QueryHook CONDITION = new QueryHook("A?dfDynamicRangePartitionCondition");
  private static final QueryHook COLUMN = new QueryHook("AdfRangePartitionColumnName");
  private static final QueryHook LOWER = new QueryHook("AdfRangePartitionLowbound");
  private static final QueryHook UPPER = new QueryHook("AdfRangePartitionUpbound");
  private static final QueryHook NAME = new QueryHook("AdfTabularPartitionName");

  public enum Option {
    NONE,
    PHYSICAL_PARTITIONS_OF_TABLE,
    DYNAMIC_RANGE
  }

  /** The query as it reads all of its ranges at once. */
  public static String whole(String query) {
    return CONDITION.fill(query, "(1 = 1)");
  }

  /** Queries that between them give each row once. */
  List<String> ofTable(JdbcSession session, RemoteName table) {
    Dialect dialect = session.dialect();
    String all = "SELECT * FROM " + dialect.quote(table);
    if (option == Option.PHYSICAL_PARTITIONS_OF_TABLE && !names.isEmpty()) {
      return names.stream().map(name -> "SELECT * FROM " + dialect.partition(table, name)).toList();
    }
    if (option != Option.DYNAMIC_RANGE) {
      return List.of(all);
    }
    return column
        .or(() -> session.table(table).primaryKey().stream().findFirst())
        .map(by -> conditions(session, all, by).stream().map(it -> all + " WHERE " + it).toList())
        .orElse(List.of(all));
  }

  List<String> ofQuery(JdbcSession session, String query) {
    if (option == Option.PHYSICAL_PARTITIONS_OF_TABLE && NAME.isIn(query)) {
      if (names.isEmpty()) {
        throw TarnException.failed(
            "The query has ?AdfTabularPartitionName, and 'partitionNames' is empty.");
      }
      return names.stream().map(name -> NAME.fillWithName(query, name, session.dialect())).toList();
    }
    if (option == Option.DYNAMIC_RANGE && (LOWER.isIn(query) || UPPER.isIn(query))) {
      return between(query, session.dialect());
    }
    String whole = whole(query);
    if (option != Option.DYNAMIC_RANGE || column.isEmpty() || whole.equals(query)) {
      return List.of(whole);
    }
    return conditions(session, whole, column.get()).stream()
        .map(it -> CONDITION.fill(query, it))
        .toList();
  }

  // Here the query itself compares with both bounds, and includes them.
  private List<String> between(String query, Dialect dialect) {
    Optional<Object> least = lower.flatMap(ValueKind.INT64::parse);
    Optional<Object> greatest = upper.flatMap(ValueKind.INT64::parse);
    if (column.isEmpty() || least.isEmpty() || greatest.isEmpty()) {
      throw TarnException.failed(
          "A query with ?AdfRangePartition bounds needs a partition column, and whole numbers for both bounds.");
    }
    List<Long> starts = new ArrayList<>(List.of((Long) least.get()));
    starts.addAll(cuts((Long) least.get(), (Long) greatest.get()));
    List<String> queries = new ArrayList<>();
    for (int i = 0; i < starts.size(); i++) {
      long end = i + 1 < starts.size() ? starts.get(i + 1) - 1 : (Long) greatest.get();
      String bounded = UPPER.fill(LOWER.fill(query, starts.get(i).toString()), Long.toString(end));
      queries.add(COLUMN.fillWithName(bounded, column.get(), dialect));
    }
    return queries;
  }

  // The bounds only set the stride: the first and last conditions take all that lies outside them.
  private List<String> conditions(JdbcSession session, String all, String by) {
    String from = " FROM (" + all.stripTrailing().replaceFirst(";$", "") + "\n) q";
    String name =
        session
            .dialect()
            .quote(
                session.describe("SELECT *" + from + " WHERE 1 = 0").stream()
                    .map(RemoteColumn::name)
                    .filter(RemoteName.part(by)::equalsIgnoreCase)
                    .findFirst()
                    .orElse(RemoteName.part(by)));
    List<String> bounds =
        lower.isPresent() && upper.isPresent()
            ? List.of(lower.get(), upper.get())
            : extremes(session, "SELECT MIN(%1$s), MAX(%1$s)".formatted(name) + from);
    List<String> cuts =
        bounds.isEmpty()
            ? List.of()
            : cuts(session.dialect(), lower.orElse(bounds.get(0)), upper.orElse(bounds.get(1)), by);
    if (cuts.isEmpty()) {
      return List.of("(1 = 1)");
    }
    List<String> conditions =
        new ArrayList<>(List.of("(%1$s < %2$s OR %1$s IS NULL)".formatted(name, cuts.get(0))));
    for (int i = 0; i < cuts.size(); i++) {
      conditions.add(
          "("
              + name
              + " >= "
              + cuts.get(i)
              + (i + 1 < cuts.size() ? " AND " + name + " < " + cuts.get(i + 1) : "")
              + ")");
    }
    return conditions;
  }

  private static List<String> extremes(JdbcSession session, String sql) {
    List<String> found = new ArrayList<>();
    session.run(
        sql,
        List.of(),
        new RemoteResults() {
          @Override
          public long start(List<RemoteColumn> columns) {
            return 1;
          }

          @Override
          public void row(@Nullable String[] texts) {
            Arrays.stream(texts).filter(Objects::nonNull).forEach(found::add);
          }
        });
    return found;
  }

  private List<String> cuts(Dialect dialect, String least, String greatest, String by) {
    if (ValueKind.DECIMAL.parse(least.strip()).orElse(null) instanceof BigDecimal from
        && ValueKind.DECIMAL.parse(greatest.strip()).orElse(null) instanceof BigDecimal to) {
      return cuts(from.longValue(), to.longValue()).stream().map(String::valueOf).toList();
    }
    return cuts(second(least, by), second(greatest, by)).stream()
        .map(it -> dialect.literal(LocalDateTime.ofEpochSecond(it, 0, ZoneOffset.UTC)))
        .toList();
  }

  private static long second(String text, String by) {
    return LooseDateTimes.parse(text, Culture.INVARIANT)
        .orElseThrow(
            () ->
                TarnException.failed(
                    "The partition column '%s' has the bound %s, which is neither a number nor a time."
                        .formatted(by, Excerpt.of(text))))
        .toInstant()
        .getEpochSecond();
  }

  /** Where each part but the first begins, in rising order. */
  List<Long> cuts(long least, long greatest) {
    BigInteger start = BigInteger.valueOf(least);
    BigInteger span = BigInteger.valueOf(greatest).subtract(start).add(BigInteger.ONE);
    return IntStream.range(1, greatest > least ? connections : 1)
        .mapToObj(
            i ->
                start
                    .add(
                        span.multiply(BigInteger.valueOf(i))
                            .divide(BigInteger.valueOf(connections)))
                    .longValue())
        .filter(cut -> cut > least)
        .distinct()
        .toList();
  }
}
