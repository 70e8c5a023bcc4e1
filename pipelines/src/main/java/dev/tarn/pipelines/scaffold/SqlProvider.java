package dev.tarn.pipelines.scaffold;

import dev.tarn.core.config.Database;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.activity.sql.SqlDatabase;
import dev.tarn.pipelines.activity.sql.SqlErrors;
import dev.tarn.sql.SqlSession;
import dev.tarn.sql.catalog.Catalog;
import dev.tarn.sql.catalog.SchemaObject;
import dev.tarn.sql.parser.SqlNames;
import dev.tarn.sql.syntax.ObjectName;
import java.util.List;
import java.util.Optional;

/** Makes the tables and procedures that one database lacks. */
record SqlProvider(Round round, Services services, SqlDatabase database) {
  /** Provides what a batch reads or calls. {@code result} is what its reader expects of it. */
  void batch(String text, Columns result, int rows) {
    SqlMentions mentions = new SqlMentions(text);
    mentions
        .calls()
        .forEach(call -> procedure(call, mentions.selects() ? List.of() : result.fields()));
    List<SqlMentions.Table> tables = mentions.tables(this::declared, result);
    for (SqlMentions.Table table : tables) {
      Columns named = table.columns().refinedBy(result);
      boolean givesResult = table.isStarred() && table.equals(tables.get(0));
      table(
          table.name(), declared(table.name()).and(givesResult ? named.and(result) : named), rows);
    }
  }

  Columns declared(ObjectName table) {
    return new Schemas(services.factory()).ofTable(table);
  }

  void table(ObjectName name, Columns columns, int rows) {
    Draft draft = round.draft();
    String key = key(name);
    Draft.Table earlier = draft.tables.get(key);
    if (earlier != null) {
      Columns both = earlier.columns().and(columns);
      if (!both.equals(earlier.columns())) {
        keep(
            new Draft.Table(
                database.name(), earlier.name(), both, earlier.rows(), earlier.isView()));
        round.outdate();
      }
    } else if (!exists(name)) {
      boolean isView = catalog().properties().kind() == Database.Kind.SERVERLESS;
      Draft.Table table =
          new Draft.Table(database.name(), Ddl.twoPart(name), columns, rows, isView);
      schema(name);
      run(Ddl.table(table));
      if (table.isFilled()) {
        round.world().add(TestText.rowsOf(key, table, draft));
      }
      keep(table);
      round.added();
    }
  }

  private void keep(Draft.Table table) {
    round.draft().tables.put(key(table.name()), table);
    round.draft().noteColumns("table " + key(table.name()), table.columns());
  }

  void procedure(ObjectName name, Columns parameters, List<Field> result) {
    procedure(new SqlMentions.Call(name, parameters, Columns.NONE), result);
  }

  private void procedure(SqlMentions.Call call, List<Field> result) {
    ObjectName name = call.procedure();
    Draft draft = round.draft();
    String key = key(name);
    Draft.Procedure wanted =
        new Draft.Procedure(
            database.name(),
            Ddl.twoPart(name),
            call.parameters(),
            call.outputs(),
            new Columns(result));
    Draft.Procedure earlier = draft.procedures.get(key);
    Draft.Procedure procedure = earlier == null ? wanted : earlier.and(wanted);
    if (earlier == null ? !exists(name) : !procedure.equals(earlier)) {
      schema(name);
      run(Ddl.procedure(procedure));
      draft.procedures.put(key, procedure);
      draft.gap(
          "procedure " + key, "its body is not in the factory, so a stand-in takes its calls.");
      round.added();
    }
  }

  void schema(ObjectName of) {
    String schema = Ddl.schemaOf(of);
    if (catalog().findSchema(schema).isEmpty()) {
      run(Ddl.schema(schema));
      round.draft().addSchema(database.name(), schema);
      round.added();
    }
  }

  boolean exists(ObjectName name) {
    Catalog catalog = catalog();
    Optional<SchemaObject> found =
        catalog
            .findSchema(Ddl.schemaOf(name))
            .flatMap(schema -> catalog.find(schema, SchemaObject.NameSpace.OBJECTS, name.name()));
    return found.isPresent();
  }

  /** The name as a test writes it. */
  String key(ObjectName name) {
    return String.join(".", part(database.name()), part(Ddl.schemaOf(name)), part(name.name()));
  }

  private static String part(String name) {
    return name.matches("[A-Za-z_]\\w*") ? name : SqlNames.quoted(name);
  }

  private Catalog catalog() {
    try (SqlSession session = database.connect(services, round.cancellation())) {
      return session.catalog();
    }
  }

  private void run(String batch) {
    try (SqlSession session = database.connect(services, round.cancellation())) {
      SqlErrors.run(batch, session, round.cancellation());
    }
  }
}
