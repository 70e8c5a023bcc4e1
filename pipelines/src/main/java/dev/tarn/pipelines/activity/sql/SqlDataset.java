package dev.tarn.pipelines.activity.sql;

import dev.tarn.core.config.Binding;
import dev.tarn.pipelines.binding.Dataset;
import dev.tarn.pipelines.connector.OutsideTable;
import dev.tarn.pipelines.expression.Values;
import dev.tarn.pipelines.files.FileLocation;
import dev.tarn.pipelines.settings.Settings;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.parser.SqlNames;
import dev.tarn.sql.syntax.ObjectName;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** A dataset of a SQL Server, Azure SQL or Synapse table. */
public final class SqlDataset {
  private static final int INVALID_OBJECT_NAME = 208;
  private static final Set<String> TYPES =
      Set.of(
          "azuresqltable",
          "azuresqldwtable",
          "azuresqlmitable",
          "sqlservertable",
          "sqlpooltable",
          "amazonrdsforsqlservertable");

  private final Dataset dataset;
  private final SqlDatabase database;
  private final Optional<ObjectName> table;

  public SqlDataset(Dataset dataset) {
    this(dataset, SqlDatabase.of(dataset));
  }

  public SqlDataset(Dataset dataset, SqlDatabase database) {
    this.dataset = dataset;
    this.database = database;
    this.table = readTable(dataset.settings());
  }

  /** Whether it is such a table of a local database, or any other that is bound to one. */
  public static boolean is(Dataset dataset) {
    if (TYPES.contains(dataset.type().toLowerCase(Locale.ROOT))) {
      return !OutsideTable.is(dataset);
    }
    return !FileLocation.isFileDataset(dataset)
        && dataset.hasLinkedService()
        && dataset.linkedService().binding() instanceof Binding.LocalDatabase;
  }

  public static boolean isMissingTable(SqlException error) {
    return error.number() == INVALID_OBJECT_NAME;
  }

  private static Optional<ObjectName> readTable(Settings settings) {
    Optional<String> schema = part(settings, "schema");
    Optional<String> whole = part(settings, "tableName");
    // Salesforce and Dynamics have their own words, and may be bound to a local database.
    return part(settings, "table")
        .or(() -> part(settings, "objectApiName"))
        .or(() -> part(settings, "entityName"))
        .map(
            name ->
                new ObjectName(
                    null, null, schema.map(SqlNames::part).orElse(null), SqlNames.part(name)))
        .or(() -> whole.map(SqlNames::parse));
  }

  private static Optional<String> part(Settings settings, String name) {
    return settings.has(name) && settings.value(name).filter(Values::holdsUnknown).isPresent()
        ? Optional.of(Settings.PLACEHOLDER)
        : settings.text(name).filter(text -> !text.isBlank());
  }

  public SqlDatabase database() {
    return database;
  }

  public Optional<ObjectName> namedTable() {
    return table;
  }

  public ObjectName table() {
    return table.orElseThrow(dataset::namesNoTable);
  }

  public String selectAll() {
    return "SELECT * FROM " + SqlNames.quoted(table());
  }
}
