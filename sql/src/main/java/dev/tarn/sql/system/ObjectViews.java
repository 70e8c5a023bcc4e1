package dev.tarn.sql.system;

import dev.tarn.sql.bind.Modules;
import dev.tarn.sql.catalog.Attachment;
import dev.tarn.sql.catalog.Constraint;
import dev.tarn.sql.catalog.Constraint.ForeignKey;
import dev.tarn.sql.catalog.ExternalTable;
import dev.tarn.sql.catalog.Index;
import dev.tarn.sql.catalog.Routine;
import dev.tarn.sql.catalog.Securable;
import dev.tarn.sql.catalog.Sequence;
import dev.tarn.sql.catalog.Synonym;
import dev.tarn.sql.catalog.Table;
import dev.tarn.sql.catalog.TableColumn;
import dev.tarn.sql.catalog.TableType;
import dev.tarn.sql.parser.SqlNames;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** sys.objects, and the views that add to its columns. */
final class ObjectViews {
  private static final int AS_OWNER = -2;
  private static final List<String> TEMPORAL_TYPES =
      List.of("NON_TEMPORAL_TABLE", "HISTORY_TABLE", "SYSTEM_VERSIONED_TEMPORAL_TABLE");

  static final SystemView<Item> OBJECTS =
      SystemView.<Item>sys("objects", Subject::items)
          .column("name sysname", Item::name)
          .column("object_id int", Item::id)
          .column(
              "principal_id int",
              item -> item.catalog().security().statedOwner(Securable.of(item.object())))
          .column("schema_id int", item -> item.schema().id())
          .column("parent_object_id int", ObjectViews::parent)
          .column("type char(2)", item -> item.type().code())
          .column("type_desc nvarchar(60)", Item::type)
          .column("create_date datetime", item -> item.object().header().created())
          .column("modify_date datetime", item -> item.object().header().modified())
          .column(
              "is_ms_shipped bit",
              item -> item.schema().isSystem() || item.object() instanceof TableType)
          .fixed("is_published bit = 0, is_schema_published bit = 0");

  private ObjectViews() {}

  static List<SystemView<?>> all() {
    SystemView<Item> views =
        of("views", ObjectType.VIEW)
            .fixed(
                "is_replicated bit = 0, has_opaque_metadata bit = 0, is_date_correlation_view bit = 0");
    SystemView<Item> modules = modules();
    return List.of(
        OBJECTS,
        OBJECTS.over("all_objects", Subject::allItems),
        tables(),
        OBJECTS.over("system_objects", Subject::systemItems),
        views,
        views.over(
            "all_views", subject -> subject.allItems().filter(item -> item.is(ObjectType.VIEW))),
        views.over("system_views", Subject::systemItems),
        of("procedures", ObjectType.SQL_STORED_PROCEDURE)
            .fixed("is_auto_executed bit = 0, is_execution_replicated bit = 0"),
        of("synonyms", ObjectType.SYNONYM)
            .column(
                "base_object_name nvarchar(1035)",
                item -> SqlNames.quoted(item.as(Synonym.class).target())),
        sequences(),
        of("key_constraints", ObjectType.PRIMARY_KEY_CONSTRAINT, ObjectType.UNIQUE_CONSTRAINT)
            .column(
                "unique_index_id int", item -> item.table().findIndex(item.name()).map(Index::id))
            .column("is_system_named bit", ObjectViews::isSystemNamed)
            .column("is_enforced bit", item -> item.as(Constraint.Key.class).enforced()),
        foreignKeys(),
        of("check_constraints", ObjectType.CHECK_CONSTRAINT)
            .column("is_disabled bit", item -> !item.as(Constraint.Check.class).enforced())
            .fixed("is_not_for_replication bit = 0")
            .column("is_not_trusted bit", item -> !item.as(Constraint.Check.class).trusted())
            .column(
                "parent_column_id int",
                item -> Objects.requireNonNullElse(item.as(Constraint.Check.class).column(), 0))
            .column("definition nvarchar(max)", Item::definition)
            .fixed("uses_database_collation bit = 1")
            .column("is_system_named bit", ObjectViews::isSystemNamed),
        of("default_constraints", ObjectType.DEFAULT_CONSTRAINT)
            .column("parent_column_id int", item -> item.as(Constraint.Default.class).column())
            .column("definition nvarchar(max)", Item::definition)
            .column("is_system_named bit", ObjectViews::isSystemNamed),
        OBJECTS
            .over("triggers", subject -> Stream.empty())
            .fixed("parent_id int, parent_class tinyint, is_disabled bit"),
        modules,
        modules.where("all_sql_modules", item -> true),
        periods(),
        compatibilityView());
  }

  /** The unique index that a foreign key relies on. */
  static Optional<Index> keyIndex(Item foreignKey) {
    ForeignKey key = foreignKey.as(ForeignKey.class);
    return foreignKey.catalog().table(key.referencedTable()).indexes().stream()
        .filter(index -> index.makesUnique(key.referencedColumns()))
        .findFirst();
  }

  private static SystemView<Item> of(String name, ObjectType... types) {
    return OBJECTS.where(name, item -> item.is(types));
  }

  private static SystemView<Item> tables() {
    return of("tables", ObjectType.USER_TABLE)
        .fixed("lob_data_space_id int = 0, filestream_data_space_id int")
        .column(
            "max_column_id_used int",
            item -> item.table().columns().stream().map(TableColumn::id).max(Integer::compare))
        .fixed("lock_on_bulk_load bit = 0, uses_ansi_nulls bit = 1, is_replicated bit = 0")
        .fixed("is_merge_published bit = 0, is_tracked_by_cdc bit = 0, is_filetable bit = 0")
        .column(
            "is_memory_optimized bit",
            item -> "ON".equals(item.table().options().get("MEMORY_OPTIMIZED")))
        .column("temporal_type tinyint", Item::temporalType)
        .column("temporal_type_desc nvarchar(60)", item -> TEMPORAL_TYPES.get(item.temporalType()))
        .column("history_table_id int", item -> item.table().historyTable())
        .column("is_external bit", item -> item.object() instanceof ExternalTable)
        .fixed("is_node bit = 0, is_edge bit = 0, ledger_type tinyint = 0");
  }

  private static SystemView<Item> sequences() {
    return of("sequences", ObjectType.SEQUENCE_OBJECT)
        .column("start_value bigint", item -> sequence(item).start())
        .column("increment bigint", item -> sequence(item).increment())
        .column("minimum_value bigint", item -> sequence(item).minimum())
        .column("maximum_value bigint", item -> sequence(item).maximum())
        .column("is_cycling bit", item -> sequence(item).cycles())
        .column("is_cached bit", item -> !Objects.equals(sequence(item).cache(), 0))
        .column(
            "cache_size int",
            item -> Optional.ofNullable(sequence(item).cache()).filter(size -> size > 0))
        .column("system_type_id tinyint", item -> TypeFacts.id(sequence(item).type()))
        .column("user_type_id int", item -> TypeFacts.id(sequence(item).type()))
        .column("precision tinyint", item -> sequence(item).type().size())
        .fixed("scale tinyint = 0")
        .column("current_value bigint", item -> lastUsed(item).orElse(sequence(item).start()))
        .column(
            "is_exhausted bit",
            item ->
                !sequence(item).cycles()
                    && lastUsed(item).filter(sequence(item)::endsAt).isPresent())
        .column("last_used_value bigint", ObjectViews::lastUsed);
  }

  private static SystemView<Item> foreignKeys() {
    return of("foreign_keys", ObjectType.FOREIGN_KEY_CONSTRAINT)
        .column("referenced_object_id int", item -> item.as(ForeignKey.class).referencedTable())
        .column("key_index_id int", item -> keyIndex(item).map(Index::id))
        .column("is_disabled bit", item -> !item.as(ForeignKey.class).enforced())
        .fixed("is_not_for_replication bit = 0")
        .column("is_not_trusted bit", item -> !item.as(ForeignKey.class).trusted())
        .column(
            "delete_referential_action tinyint", item -> code(item.as(ForeignKey.class).onDelete()))
        .column(
            "delete_referential_action_desc nvarchar(60)",
            item -> item.as(ForeignKey.class).onDelete())
        .column(
            "update_referential_action tinyint", item -> code(item.as(ForeignKey.class).onUpdate()))
        .column(
            "update_referential_action_desc nvarchar(60)",
            item -> item.as(ForeignKey.class).onUpdate())
        .column("is_system_named bit", ObjectViews::isSystemNamed);
  }

  private static SystemView<Item> modules() {
    return SystemView.<Item>sys(
            "sql_modules",
            subject -> subject.items().filter(item -> item.object() instanceof Routine))
        .column("object_id int", Item::id)
        .column("definition nvarchar(max)", Item::definition)
        .fixed("uses_ansi_nulls bit = 1, uses_quoted_identifier bit = 1")
        .column("is_schema_bound bit", Item::isSchemaBound)
        .column("uses_database_collation bit", Item::isSchemaBound)
        .column("execute_as_principal_id int", ObjectViews::moduleUser)
        .fixed("uses_native_compilation bit = 0");
  }

  private static SystemView<Item> periods() {
    return SystemView.<Item>sys(
            "periods",
            subject ->
                subject.items(ObjectType.USER_TABLE).filter(item -> item.table().period() != null))
        .fixed("name sysname = SYSTEM_TIME, period_type tinyint = 1")
        .fixed("period_type_desc nvarchar(60) = SYSTEM_TIME_PERIOD")
        .column("object_id int", Item::id)
        .column(
            "start_column_id int",
            item -> item.findTable().map(Table::period).map(Table.Period::start))
        .column(
            "end_column_id int",
            item -> item.findTable().map(Table::period).map(Table.Period::end));
  }

  private static SystemView<Item> compatibilityView() {
    return SystemView.<Item>sys("sysobjects", Subject::allItems)
        .column("name sysname", Item::name)
        .column("id int", Item::id)
        .column("xtype char(2)", item -> item.type().code())
        .column(
            "uid smallint",
            item -> item.schema().id() <= Short.MAX_VALUE ? item.schema().id() : null)
        .column("parent_obj int", ObjectViews::parent)
        .column("crdate datetime", item -> item.object().header().created())
        .column(
            "type char(2)",
            item -> item.constraint() instanceof Constraint.Key ? "K" : item.type().code())
        .column("refdate datetime", item -> item.object().header().created())
        .column("category int", item -> item.schema().isSystem() ? 2 : 0);
  }

  private static int code(ForeignKey.Action action) {
    return switch (action) {
      case NO_ACTION -> 0;
      case CASCADE -> 1;
      case SET_NULL -> 2;
      case SET_DEFAULT -> 3;
    };
  }

  private static int parent(Item item) {
    return item.constraint() == null ? 0 : item.ownerId();
  }

  private static boolean isSystemNamed(Item item) {
    return item.name().endsWith("__%08X".formatted(Math.abs(item.id())));
  }

  private static Sequence sequence(Item item) {
    return item.as(Sequence.class);
  }

  private static Optional<Long> lastUsed(Item item) {
    return item.part().database().counters().last(sequence(item).counter()).stream()
        .boxed()
        .findFirst();
  }

  private static Optional<Integer> moduleUser(Item item) {
    return Modules.parse(item.as(Routine.class)).switchesUser()
        ? Optional.of(
            item.catalog()
                .security()
                .on(Securable.of(item.object()), Attachment.ModuleUser.class)
                .map(Attachment.ModuleUser::user)
                .findFirst()
                .orElse(AS_OWNER))
        : Optional.empty();
  }
}
