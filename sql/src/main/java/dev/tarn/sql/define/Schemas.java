package dev.tarn.sql.define;

import dev.tarn.sql.catalog.Constraint;
import dev.tarn.sql.catalog.Schema;
import dev.tarn.sql.catalog.SchemaObject;
import dev.tarn.sql.catalog.SchemaObject.NameSpace;
import dev.tarn.sql.catalog.Table;
import dev.tarn.sql.error.SqlException;
import dev.tarn.sql.security.SecurityErrors;
import dev.tarn.sql.statement.StatementContext;
import dev.tarn.sql.syntax.Definition;
import dev.tarn.sql.syntax.ObjectName;
import dev.tarn.sql.syntax.Statement;
import java.util.List;

/** Creates and drops schemas, and moves objects between them. */
final class Schemas {
  private Schemas() {}

  static void create(StatementContext context, Definition.CreateSchema statement) {
    Site site = Site.current(context);

    site.change(
        changes -> {
          if (site.catalog().findSchema(statement.name()).isPresent()) {
            throw ObjectErrors.exists(statement.name());
          }
          Schema schema = new Schema(site.database().newId(), statement.name());
          changes.put(site.database(), schema);
          new Owners(site, changes).ofNew(schema, statement.owner());
          for (Statement element : statement.elements()) {
            if (!(element instanceof Definition.CreateTable table)) {
              throw SqlException.unsupported("anything but tables inside CREATE SCHEMA")
                  .withRemedy("Put GO after the schema's name.");
            }
            ObjectName name =
                table.name().isQualified()
                    ? table.name()
                    : ObjectName.of(statement.name(), table.name().name());
            NewTables.create(
                site.context(),
                new Definition.CreateTable(table.line(), name, table.elements(), table.design()));
          }
        });
  }

  static void drop(Site site, String name, boolean ifExists) {
    site.change(
        changes -> {
          Schema schema = site.catalog().findSchema(name).orElse(null);
          if (schema == null) {
            if (ifExists) {
              return;
            }
            throw SecurityErrors.cannot("drop", "schema", name);
          }
          if (Schema.BUILT_IN.contains(schema)) {
            throw ObjectErrors.systemSchema(name);
          }
          for (SchemaObject object : site.catalog().all(SchemaObject.class)) {
            if (object.header().schemaId() == schema.id()) {
              throw ObjectErrors.referenced("drop schema", name, object.name());
            }
          }
          Drops.dropPropertiesOf(site, changes, schema.id());
          changes.remove(site.database(), schema.id());
        });
  }

  static void transfer(StatementContext context, Definition.Transfer statement) {
    ObjectName name = statement.object();
    Site site = Site.local(context, name, "ALTER SCHEMA");
    if (name.isTemporary()) {
      throw ObjectErrors.transferOfTemporary();
    }
    String kind = statement.type() ? "type" : "object";
    site.change(
        changes -> {
          Schema schema =
              site.catalog()
                  .findSchema(statement.schema())
                  .filter(found -> !found.isSystem())
                  .orElseThrow(() -> SecurityErrors.cannot("alter", "schema", statement.schema()));
          SchemaObject object =
              site.find(name, statement.type() ? NameSpace.TYPES : NameSpace.OBJECTS)
                  .orElseThrow(() -> SecurityErrors.cannot("find", kind, name.name()));
          if (object.header().schemaId() == schema.id()) {
            return;
          }
          if (Drops.findDependent(site, object).isPresent()) {
            throw ObjectErrors.transferOfBoundObject();
          }
          if (statement.type()
              ? site.catalog().find(schema, NameSpace.TYPES, object.name()).isPresent()
              : site.isTaken(schema, object.name())) {
            throw ObjectErrors.nameTaken(kind, object.name());
          }
          for (Constraint constraint :
              object instanceof Table table ? table.constraints() : List.<Constraint>of()) {
            if (site.isTaken(schema, constraint.name())) {
              throw ObjectErrors.nameTaken(kind, constraint.name());
            }
          }
          site.update(
              changes, object.withHeader(object.header().placed(schema.id(), object.name())));
          new Owners(site, changes).transferred(object);
        });
  }
}
