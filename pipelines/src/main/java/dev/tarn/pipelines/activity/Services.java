package dev.tarn.pipelines.activity;

import dev.tarn.connectors.http.OwnApis;
import dev.tarn.core.audit.AuditLog;
import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.config.Config;
import dev.tarn.core.home.Home;
import dev.tarn.core.secret.Vault;
import dev.tarn.core.time.Clock;
import dev.tarn.lake.Lake;
import dev.tarn.notebooks.host.Workers;
import dev.tarn.pipelines.binding.Datasets;
import dev.tarn.pipelines.connector.Connectors;
import dev.tarn.pipelines.factory.Factory;
import dev.tarn.plan.engine.Engine;
import dev.tarn.sql.SqlService;
import java.util.function.Supplier;

/** Everything of a workspace that activities work with. */
public record Services(
    Config config,
    Factory factory,
    Datasets datasets,
    Lake lake,
    Lazy<Engine> engine,
    Supplier<SqlService> sql,
    Vault vault,
    Clock clock,
    Home home,
    OwnApis ownApis,
    AuditLog audit,
    Workers workers) {

  public Services on(Factory other) {
    return new Services(
        config,
        other,
        new Datasets(other, config, vault),
        lake,
        engine,
        sql,
        vault,
        clock,
        home,
        ownApis,
        audit,
        workers);
  }

  /** For a check alone, to read what lies beyond a missing binding or secret. */
  public Services asIfConfigured() {
    Datasets assumed = datasets.assuming(Connectors::possibleBinding);
    return new Services(
        config, factory, assumed, lake, engine, sql, vault, clock, home, ownApis, audit, workers);
  }
}
