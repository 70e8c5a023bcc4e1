package dev.tarn.sql.external;

import dev.tarn.core.config.Database.Kind;
import dev.tarn.sql.bind.QueryErrors;
import dev.tarn.sql.catalog.Catalog;
import dev.tarn.sql.catalog.ExternalResource;
import dev.tarn.sql.catalog.ExternalTable;
import dev.tarn.sql.define.ExternalDefinitions;
import dev.tarn.sql.external.read.FileLocation;
import dev.tarn.sql.statement.StatementContext;
import dev.tarn.sql.storage.Changes;
import dev.tarn.sql.syntax.Option;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Creates, alters and drops data sources, file formats, credentials and master keys. */
record ExternalResources(StatementContext context) {
  static final String MASTER_KEY = "##MS_DatabaseMasterKey##";

  static ExternalResource require(Catalog catalog, ExternalResource.Kind kind, String name) {
    return kind.find(catalog, name).orElseThrow(() -> ExternalErrors.notFound(kind, name));
  }

  void create(ExternalResource.Kind kind, String name, List<Option> options) {
    change(
        changes -> {
          if (kind.find(catalog(), name).isPresent()) {
            throw ExternalErrors.exists(kind, name);
          }
          Map<String, String> kept = kept(kind, options, Map.of());
          changes.put(
              context.database(),
              new ExternalResource(
                  context.database().newId(), kind, name, kept, ExternalDefinitions.now(context)));
        });
  }

  void alter(ExternalResource.Kind kind, String name, List<Option> options) {
    if (kind == ExternalResource.Kind.EXTERNAL_FILE_FORMAT) {
      throw QueryErrors.misplaced("FILE");
    }
    change(
        changes -> {
          ExternalResource old =
              kind.find(catalog(), name)
                  .orElseThrow(() -> ExternalErrors.cannot("alter", kind, name));
          changes.put(
              context.database(),
              new ExternalResource(
                  old.id(), kind, old.name(), kept(kind, options, old.options()), old.created()));
        });
  }

  void drop(ExternalResource.Kind kind, String name, boolean ifExists) {
    change(
        changes -> {
          Optional<ExternalResource> found = kind.find(catalog(), name);
          if (found.isEmpty() && !ifExists) {
            throw ExternalErrors.cannot("drop", kind, name);
          }
          found.ifPresent(
              resource -> {
                Optional<String> user = usersOf(resource).findFirst();
                if (user.isPresent()) {
                  throw ExternalErrors.inUse(resource, user.get());
                }
                changes.remove(context.database(), resource.id());
              });
        });
  }

  private Stream<String> usersOf(ExternalResource resource) {
    return switch (resource.kind()) {
      case MASTER_KEY ->
          ExternalResource.Kind.DATABASE_SCOPED_CREDENTIAL
              .in(catalog())
              .map(ExternalResource::name);
      case CREDENTIAL -> Stream.empty();
      case DATABASE_SCOPED_CREDENTIAL ->
          ExternalResource.Kind.EXTERNAL_DATA_SOURCE
              .in(catalog())
              .filter(source -> resource.name().equals(source.options().get("CREDENTIAL")))
              .map(ExternalResource::name);
      case EXTERNAL_DATA_SOURCE, EXTERNAL_FILE_FORMAT ->
          catalog().all(ExternalTable.class).stream()
              .filter(
                  table ->
                      table.dataSource() == resource.id() || table.fileFormat() == resource.id())
              .map(ExternalTable::name);
    };
  }

  private Map<String, String> kept(
      ExternalResource.Kind kind, List<Option> options, Map<String, String> old) {
    return switch (kind) {
      case MASTER_KEY -> Map.of();
      case EXTERNAL_FILE_FORMAT -> ExternalFormats.checked(options);
      case EXTERNAL_DATA_SOURCE -> dataSource(options, old);
      case CREDENTIAL, DATABASE_SCOPED_CREDENTIAL -> credential(kind, options);
    };
  }

  // The lake asks for no credentials, so a secret has no use, and is dropped here.
  private Map<String, String> credential(ExternalResource.Kind kind, List<Option> options) {
    String identity =
        GivenOptions.of(options, Set.of("IDENTITY", "SECRET"), Set.of()).required("IDENTITY");
    if (kind == ExternalResource.Kind.DATABASE_SCOPED_CREDENTIAL
        && ExternalResource.Kind.MASTER_KEY.in(catalog()).findAny().isEmpty()) {
      throw ExternalErrors.needsMasterKey();
    }
    return Map.of("IDENTITY", identity);
  }

  private Map<String, String> dataSource(List<Option> written, Map<String, String> old) {
    GivenOptions options =
        GivenOptions.of(
            written,
            Set.of("LOCATION", "CREDENTIAL", "TYPE"),
            Set.of(
                "DATABASE_NAME",
                "SHARD_MAP_NAME",
                "CONNECTION_OPTIONS",
                "RESOURCE_MANAGER_LOCATION"));
    old.forEach(options.values()::putIfAbsent);
    Map<String, String> kept = new HashMap<>();
    FileLocation location = new FileLocation(options.required("LOCATION"), false);
    location.path(context.lake());
    kept.put("LOCATION", location.url());
    if (options.has("TYPE")) {
      if (catalog().properties().kind() == Kind.SERVERLESS) {
        throw ExternalErrors.notFor("TYPE", "in a serverless SQL pool");
      }
      kept.put("TYPE", options.choice("TYPE", "HADOOP", "BLOB_STORAGE"));
    }
    options
        .find("CREDENTIAL")
        .ifPresent(
            name ->
                kept.put(
                    "CREDENTIAL",
                    require(catalog(), ExternalResource.Kind.DATABASE_SCOPED_CREDENTIAL, name)
                        .name()));
    return kept;
  }

  private Catalog catalog() {
    return context.catalog(context.database());
  }

  private void change(Consumer<Changes> body) {
    context.change(
        context.database(),
        changes -> {
          body.accept(changes);
          return changes;
        });
  }
}
