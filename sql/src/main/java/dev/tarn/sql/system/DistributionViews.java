package dev.tarn.sql.system;

import dev.tarn.sql.catalog.Routine;
import dev.tarn.sql.catalog.TableColumn;
import dev.tarn.sql.system.IndexViews.Member;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The views of how a dedicated pool would distribute its tables and materialized views. */
final class DistributionViews {
  private static final Map<String, Integer> POLICIES =
      Map.of("HASH", 2, "REPLICATE", 3, "ROUND_ROBIN", 4);

  private record Distributed(Item item, String policy, List<Integer> hashed) {}

  private record Shard(Distributed of, int distribution) {
    String name() {
      return "Table_%08x_%s".formatted(of.item().id(), distribution);
    }
  }

  private DistributionViews() {}

  static List<SystemView<?>> all() {
    return List.of(
        policies("pdw_table_distribution_properties", DistributionViews::tables),
        columns("pdw_column_distribution_properties", DistributionViews::tables),
        mappings("pdw_table_mappings", DistributionViews::tables),
        mappings("pdw_permanent_table_mappings", DistributionViews::tables),
        policies("pdw_materialized_view_distribution_properties", DistributionViews::views),
        columns("pdw_materialized_view_column_distribution_properties", DistributionViews::views),
        mappings("pdw_materialized_view_mappings", DistributionViews::views),
        SystemView.<Shard>sys("pdw_nodes_tables", subject -> shards(tables(subject)))
            .column("name sysname", Shard::name)
            .column("object_id int", row -> row.of().item().id())
            .fixed("pdw_node_id int = " + Spread.NODE)
            .column("distribution_id int", Shard::distribution),
        SystemView.<Integer>sys("pdw_distributions", unused -> distributions())
            .column("distribution_id int", id -> id)
            .fixed("pdw_node_id int = " + Spread.NODE)
            .column("name nvarchar(32)", id -> id)
            .column("position int", id -> id),
        SystemView.<Integer>sys("dm_pdw_nodes", unused -> Stream.of(Spread.NODE, Spread.NODE + 1))
            .column("pdw_node_id int", id -> id)
            .column("type nvarchar(32)", id -> id == Spread.NODE ? "COMPUTE" : "CONTROL")
            .column("name nvarchar(32)", id -> "DB." + id)
            .fixed("address nvarchar(32), is_passive int = 0, region nvarchar(32) = PDW"));
  }

  static Stream<Integer> distributions() {
    return IntStream.rangeClosed(1, Spread.DISTRIBUTIONS).boxed();
  }

  private static SystemView<Distributed> policies(
      String name, Function<Subject, Stream<Distributed>> rows) {
    return SystemView.sys(name, rows)
        .column("object_id int", row -> row.item().id())
        .column("distribution_policy tinyint", row -> POLICIES.get(row.policy()))
        .column("distribution_policy_desc nvarchar(60)", Distributed::policy);
  }

  private static SystemView<Member<Distributed>> columns(
      String name, Function<Subject, Stream<Distributed>> rows) {
    return SystemView.<Member<Distributed>>sys(
            name,
            subject ->
                Member.all(
                    rows.apply(subject),
                    row -> row.item().object().columns().stream().map(TableColumn::id).toList()))
        .column("object_id int", row -> row.of().item().id())
        .column("column_id int", Member::column)
        .column("distribution_ordinal tinyint", row -> row.of().hashed().indexOf(row.column()) + 1);
  }

  private static SystemView<Shard> mappings(
      String name, Function<Subject, Stream<Distributed>> rows) {
    return SystemView.<Shard>sys(name, subject -> shards(rows.apply(subject)))
        .column("object_id int", row -> row.of().item().id())
        .column("physical_name nvarchar(36)", Shard::name);
  }

  private static Stream<Shard> shards(Stream<Distributed> objects) {
    return objects.flatMap(object -> distributions().map(each -> new Shard(object, each)));
  }

  private static Stream<Distributed> tables(Subject subject) {
    return subject
        .storedTables()
        .flatMap(
            item ->
                item
                    .table()
                    .distribution()
                    .map(
                        policy -> new Distributed(item, policy, item.table().distributionColumns()))
                    .stream());
  }

  private static Stream<Distributed> views(Subject subject) {
    return subject
        .items(ObjectType.VIEW)
        .flatMap(
            item ->
                Stream.ofNullable(item.as(Routine.class).materialization())
                    .map(Routine.Materialization::hashedColumns)
                    .map(
                        hashed ->
                            new Distributed(
                                item, hashed.isEmpty() ? "ROUND_ROBIN" : "HASH", hashed)));
  }
}
