package dev.tarn.pipelines.activity.sql;

import dev.tarn.core.access.Actor;
import dev.tarn.core.audit.AuditEvent.Action;
import dev.tarn.core.audit.AuditEvent.Origin;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.config.Binding;
import dev.tarn.core.config.Database.Kind;
import dev.tarn.core.error.TarnException;
import dev.tarn.pipelines.activity.ActivityEnvironment;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.binding.Dataset;
import dev.tarn.pipelines.binding.Datasets;
import dev.tarn.pipelines.binding.DefaultBindings;
import dev.tarn.pipelines.binding.LinkedService;
import dev.tarn.pipelines.binding.YamlText;
import dev.tarn.pipelines.settings.Settings;
import dev.tarn.sql.SqlService;
import dev.tarn.sql.SqlSession;
import dev.tarn.sql.bind.Principal;
import dev.tarn.sql.security.StatementAudit;
import java.util.Optional;

/**
 * The local database that an activity works on.
 *
 * @param kind what it is made as, if it is not there yet and {@code tarn.yaml} does not say
 * @param storeType what an activity's output calls it
 * @param user whom its SQL runs as, if not the owner
 */
public record SqlDatabase(String name, Kind kind, String storeType, Optional<String> user) {
  public SqlDatabase(String name, Kind kind, String storeType) {
    this(name, kind, storeType, Optional.empty());
  }

  public static SqlDatabase of(LinkedService service) {
    Binding binding = service.binding();
    if (binding instanceof Binding.LocalDatabase local) {
      return new SqlDatabase(
          local.database(),
          DefaultBindings.kindOf(service.type(), service.settings()),
          service.type(),
          local.user());
    }
    throw TarnException.unsupported(
            "The linked service '%s' (%s) is not a database."
                .formatted(service.name(), service.type()))
        .at(service.position())
        .withRemedy(
            "To use one in its place, write in tarn.yaml:\n  linkedServices:\n    %s: { database: NAME }"
                .formatted(YamlText.of(service.name())));
  }

  public static SqlDatabase of(Dataset dataset) {
    return dataset.sqlPool().map(SqlDatabase::ofPool).orElseGet(() -> of(dataset.linkedService()));
  }

  /** That of an activity's {@code linkedServiceName} or {@code sqlPool}. */
  public static SqlDatabase of(ActivityEnvironment environment) {
    Optional<Settings> pool = environment.activity().object("sqlPool");
    if (pool.isPresent()) {
      return ofPool(pool.get());
    }
    Datasets datasets = environment.services().datasets();
    Settings reference = environment.activity().requiredObject("linkedServiceName");
    return datasets.isKnown(reference)
        ? of(datasets.linkedService(reference))
        : new SqlDatabase(Settings.PLACEHOLDER, Kind.SQLDB, Settings.PLACEHOLDER);
  }

  private static SqlDatabase ofPool(Settings reference) {
    return new SqlDatabase(reference.requiredText("referenceName"), Kind.DEDICATED, "AzureSqlDW");
  }

  public SqlSession connect(Services services, Cancellation cancellation) {
    SqlService sql = services.sql().get();
    SqlSession session =
        user.isPresent()
            ? sql.openSessionAs(user.get(), name, cancellation)
            : sql.openSession(name, kind, Principal.OWNER, cancellation);
    Origin origin = new Origin(user.orElse(Actor.HOME_OWNER.name()), "local", "pipeline");
    session.auditTo(new StatementAudit(services.audit(), origin, Action.PIPELINE));
    return session;
  }
}
