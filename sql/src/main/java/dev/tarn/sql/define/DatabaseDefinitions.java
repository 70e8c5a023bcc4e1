package dev.tarn.sql.define;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.config.Database.Kind;
import dev.tarn.sql.catalog.Constraint;
import dev.tarn.sql.catalog.DatabaseProperties;
import dev.tarn.sql.catalog.Names;
import dev.tarn.sql.catalog.Routine;
import dev.tarn.sql.catalog.SchemaObject;
import dev.tarn.sql.catalog.Table;
import dev.tarn.sql.security.SecurityErrors;
import dev.tarn.sql.statement.StatementContext;
import dev.tarn.sql.storage.Database;
import dev.tarn.sql.storage.StorageErrors;
import dev.tarn.sql.syntax.Definition;
import dev.tarn.sql.syntax.Option;
import dev.tarn.sql.type.collation.Collation;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Creates, alters and drops databases. */
final class DatabaseDefinitions {
  // Recording these would promise what Tarn does not do.
  private static final Set<String> REFUSED_OPTIONS =
      Set.of(
          "READ_ONLY",
          "OFFLINE",
          "EMERGENCY",
          "RESTRICTED_USER",
          "ENCRYPTION",
          "LEDGER",
          "NAME",
          "TRUSTWORTHY",
          "DB_CHAINING");

  private DatabaseDefinitions() {}

  static void create(StatementContext context, Definition.CreateDatabase statement) {
    if (context.inTransaction()) {
      throw ObjectErrors.inTransaction("CREATE DATABASE");
    }
    if (isSystem(statement.name())) {
      throw StorageErrors.databaseExists(statement.name());
    }
    DatabaseProperties properties =
        new DatabaseProperties(
            statement.name(),
            asksForPool(statement) ? Kind.DEDICATED : Site.current(context).kind(),
            statement.collation() == null
                ? Collation.DEFAULT
                : Collation.named(statement.collation()),
            Map.of());
    context
        .databases()
        .create(withOptions(properties, statement.options()), context.execution().cancellation());
  }

  private static boolean asksForPool(Definition.CreateDatabase statement) {
    return Option.named(statement.options(), "EDITION")
        .filter(edition -> edition.text().equalsIgnoreCase("DataWarehouse"))
        .isPresent();
  }

  static void alter(StatementContext context, Definition.AlterDatabase statement) {
    if (context.inTransaction()) {
      throw ObjectErrors.inTransaction("ALTER DATABASE");
    }
    String name = statement.name();
    Site site =
        name == null
            ? Site.current(context)
            : new Site(
                context,
                context
                    .findDatabase(name)
                    .orElseThrow(() -> ObjectErrors.cannotAlterDatabase(name)));
    site.change(
        changes -> {
          DatabaseProperties old = site.catalog().properties();
          changes.put(
              site.database(),
              statement.action().equals("COLLATE")
                  ? withCollation(site, old, Collation.named(statement.options().get(0).text()))
                  : withOptions(old, statement.options()));
        });
  }

  static void drop(StatementContext context, String name, boolean ifExists) {
    if (context.inTransaction()) {
      throw ObjectErrors.dropInTransaction();
    }
    if (isSystem(name)) {
      throw ObjectErrors.systemDatabase(name);
    }
    Cancellation cancellation = context.execution().cancellation();
    Optional<Database> database = context.databases().find(name, cancellation);
    if (database.equals(Optional.of(context.database()))) {
      throw ObjectErrors.databaseInUse(name);
    }
    if (database.isPresent()) {
      context.databases().drop(database.get(), cancellation);
    } else if (!ifExists) {
      throw ObjectErrors.cannotDrop("database", name);
    }
  }

  private static DatabaseProperties withCollation(
      Site site, DatabaseProperties old, Collation collation) {
    for (SchemaObject object : site.catalog().all(SchemaObject.class)) {
      if (!collation.equals(old.collation()) && dependsOnCollation(object)) {
        throw ObjectErrors.collationInUse(object.name());
      }
    }
    return new DatabaseProperties(old.name(), old.kind(), collation, old.options());
  }

  private static boolean dependsOnCollation(SchemaObject object) {
    if (object instanceof Table table) {
      return !table.constraintsOf(Constraint.Check.class).isEmpty()
          || table.storedColumns().size() < table.columns().size();
    }
    return object instanceof Routine routine && routine.boundTo() != null;
  }

  private static DatabaseProperties withOptions(DatabaseProperties old, List<Option> options) {
    DatabaseProperties properties = old;
    for (Option option : options) {
      if (REFUSED_OPTIONS.contains(option.name()) && !option.text().equalsIgnoreCase("OFF")) {
        throw SecurityErrors.unsupported("the database option " + option.name());
      }
      properties =
          option.name().endsWith("_USER")
              ? properties.withOption("USER_ACCESS", option.name())
              : properties.withOption(option.name(), option.text());
    }
    return properties;
  }

  private static boolean isSystem(String name) {
    return Names.same(name, "master") || Names.same(name, "tempdb");
  }
}
