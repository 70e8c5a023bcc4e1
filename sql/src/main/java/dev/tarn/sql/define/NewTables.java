package dev.tarn.sql.define;

import dev.tarn.core.config.Database.Kind;
import dev.tarn.sql.catalog.Schema;
import dev.tarn.sql.catalog.SchemaObject.Header;
import dev.tarn.sql.catalog.SchemaObject.NameSpace;
import dev.tarn.sql.catalog.Table;
import dev.tarn.sql.catalog.TableColumn;
import dev.tarn.sql.dedicated.DedicatedErrors;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.statement.StatementContext;
import dev.tarn.sql.storage.Changes;
import dev.tarn.sql.storage.StoredTable;
import dev.tarn.sql.syntax.Definition;
import dev.tarn.sql.syntax.ObjectName;
import dev.tarn.sql.syntax.Option;
import dev.tarn.sql.syntax.TableDesign;
import dev.tarn.sql.syntax.TableElement;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Creates tables: from CREATE TABLE, for a query's columns, and for table variables. */
public final class NewTables {
  // These only tune storage.
  private static final Set<String> RECORDED_OPTIONS =
      Set.of(
          "DATA_COMPRESSION",
          "XML_COMPRESSION",
          "MEMORY_OPTIMIZED",
          "DURABILITY",
          "LOCK_ESCALATION",
          "LOCATION");

  private static final int MOST_HASHED_COLUMNS = 8;

  private NewTables() {}

  /**
   * Creates a table, temporary or not, and lets {@code fill} change it in the same statement.
   *
   * @param columns numbered from 1; an identity is given its counter here
   */
  public static <T> T create(
      StatementContext context,
      ObjectName name,
      List<TableColumn> columns,
      BiFunction<Changes, StoredTable, T> fill) {
    return create(context, name, columns, new TableDesign(null, null, null, List.of()), fill);
  }

  /** The same, with the choices of a WITH clause. */
  public static <T> T create(
      StatementContext context,
      ObjectName name,
      List<TableColumn> columns,
      TableDesign design,
      BiFunction<Changes, StoredTable, T> fill) {
    Site site = place(context, name);
    return context.change(
        site.database(),
        changes -> {
          Table table = withNewCounter(site, new Table(header(site, name), columns));
          TableShapes.checkColumns(table);
          table
              .identityColumn()
              .ifPresent(column -> ColumnDefinitions.requireIdentityType(site, column));
          StoredTable created =
              site.stored(setOptions(site, changes, design(site, table, design), design.options()));
          changes.createTable(created);
          return fill.apply(changes, created);
        });
  }

  static void create(StatementContext context, Definition.CreateTable statement) {
    Site site = place(context, statement.name());
    site.change(
        changes -> {
          Table table =
              TableShapes.create(site, header(site, statement.name()), statement.elements());
          table = design(site, table, statement.design());
          changes.createTable(
              site.stored(setOptions(site, changes, table, statement.design().options())));
        });
  }

  /** The shape of a table variable or table type. */
  static Table variableShape(Site site, Header header, List<TableElement> elements) {
    if (!TableShapes.of(elements, TableElement.ForeignKey.class).isEmpty()) {
      throw ColumnErrors.misplacedKeyword("FOREIGN");
    }
    if (!TableShapes.of(elements, TableElement.Period.class).isEmpty()) {
      throw TemporalErrors.periodInVariable();
    }
    return TableShapes.create(site, header, elements);
  }

  static Table setOptions(Site site, Changes changes, Table original, List<Option> options) {
    Table table = original;
    for (Option option : options) {
      if (option.name().equals("SYSTEM_VERSIONING")) {
        table =
            option.isOn()
                ? Versioning.start(site, changes, table, option.nested())
                : Versioning.stop(site, table);
      } else if (RECORDED_OPTIONS.contains(option.name())) {
        table = table.withOption(option.name(), option.text().toUpperCase(Locale.ROOT));
      } else if (!option.text().equalsIgnoreCase("OFF")) {
        throw SqlException.unsupported("the table option " + option.name());
      }
    }
    return table;
  }

  /** Gives the identity column, if there is one, a counter that has not been used. */
  static Table withNewCounter(Site site, Table table) {
    for (TableColumn column : table.columns()) {
      TableColumn.Identity old = column.identity();
      if (old != null) {
        return table.with(
            column.withIdentity(
                new TableColumn.Identity(old.seed(), old.increment(), site.database().newId())));
      }
    }
    return table;
  }

  private static Site place(StatementContext context, ObjectName name) {
    if (context.inTransaction()) {
      Site.current(context).require(Feature.TABLE_IN_TRANSACTION);
    }
    if (name.isTemporary()) {
      return new Site(context, context.placeTemporaryTable(name.name()));
    }
    Site site =
        Site.find(context, name)
            .orElseThrow(() -> ObjectErrors.noDatabase(String.valueOf(name.database())));
    if (site.isTemporary()) {
      throw SqlException.unsupported("tables in tempdb whose names do not start with #");
    }
    site.require(Feature.TABLE);
    return site;
  }

  private static Header header(Site site, ObjectName name) {
    return name.isTemporary()
        ? site.header(Schema.DBO, name.name())
        : site.newHeader(name, NameSpace.OBJECTS);
  }

  static List<Integer> hashedColumns(Table table, TableDesign.Distribution distribution) {
    List<TableColumn> columns =
        distribution.columns().stream().map(name -> IndexDefinitions.column(table, name)).toList();
    if (columns.size() > MOST_HASHED_COLUMNS || Set.copyOf(columns).size() < columns.size()) {
      throw DedicatedErrors.hashedColumns(MOST_HASHED_COLUMNS);
    }
    for (TableColumn column : columns) {
      if (column.identity() != null || column.type().isMax()) {
        throw DedicatedErrors.cannotHash(column.name());
      }
    }
    return columns.stream().map(TableColumn::id).toList();
  }

  /** A dedicated pool's table is a round-robin clustered columnstore unless it says otherwise. */
  private static Table design(Site site, Table table, TableDesign design) {
    if (design.distribution() != null
        || design.structure() != null
        || design.partitioning() != null) {
      site.require(Feature.TABLE_DESIGN);
    }

    if (site.kind() != Kind.DEDICATED) {
      return table;
    }
    TableDesign.Distribution distribution = design.distribution();
    Table distributed =
        table.withOption(
            "DISTRIBUTION", distribution == null ? "ROUND_ROBIN" : distribution.kind().name());
    if (distribution != null && !distribution.columns().isEmpty()) {
      distributed =
          distributed.withOption(
              Table.HASHED_COLUMNS,
              hashedColumns(table, distribution).stream()
                  .map(String::valueOf)
                  .collect(Collectors.joining(",")));
    }
    if (design.partitioning() != null) {
      distributed = Partitions.define(site, distributed, design.partitioning());
    }
    TableDesign.Structure structure = design.structure();
    if (structure != null && structure.kind() == TableDesign.Structure.Kind.HEAP) {
      return distributed;
    }
    return IndexDefinitions.add(
        site,
        distributed,
        new TableElement.Index(
            "ClusteredIndex_%08x".formatted(table.id()),
            false,
            true,
            structure == null
                || structure.kind() == TableDesign.Structure.Kind.CLUSTERED_COLUMNSTORE,
            structure == null ? List.of() : structure.columns(),
            List.of(),
            null,
            List.of()));
  }
}
