package dev.tarn.cli;

import dev.tarn.connectors.cloud.ConfiguredLakes;
import dev.tarn.connectors.http.OwnApis;
import dev.tarn.core.access.Principals;
import dev.tarn.core.audit.AuditLog;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Lazy;
import dev.tarn.core.config.Config;
import dev.tarn.core.config.Database.Kind;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import dev.tarn.core.log.Logs;
import dev.tarn.core.secret.Vault;
import dev.tarn.core.state.StateStore;
import dev.tarn.core.time.Clock;
import dev.tarn.lake.Lake;
import dev.tarn.lake.Scratch;
import dev.tarn.lake.format.FormatContext;
import dev.tarn.pipelines.activity.Services;
import dev.tarn.pipelines.binding.DatabaseKinds;
import dev.tarn.pipelines.binding.Datasets;
import dev.tarn.pipelines.factory.Factory;
import dev.tarn.pipelines.factory.Workspace;
import dev.tarn.pipelines.history.RunHistory;
import dev.tarn.pipelines.trigger.Orchestrator;
import dev.tarn.plan.engine.Execution;
import dev.tarn.server.http.Apis;
import dev.tarn.server.management.Backend;
import dev.tarn.server.management.ManagementApi;
import dev.tarn.server.management.PoolsApi;
import dev.tarn.sql.SqlService;
import dev.tarn.sql.bind.Principal;
import dev.tarn.sql.catalog.Names;
import dev.tarn.sql.dedicated.Pools;
import dev.tarn.streams.hub.Hubs;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Puts a workspace's services together. Nothing starts until it is used. */
public final class Wiring implements AutoCloseable {
  private final Config config;
  private final Clock clock;
  private final Consumer<String> notices;
  private final Stores stores;
  private final boolean ownsStores;
  private final Vault vault;
  private final Lake lake;
  private final Supplier<Optional<Orchestrator>> hosted;
  private final Map<Factory, Orchestrator> ownOrchestrators = new ConcurrentHashMap<>();
  private final Lazy<SqlService> sql = new Lazy<>(this::openSql);

  private Wiring(
      Config config,
      Clock clock,
      Map<String, String> environment,
      Consumer<String> notices,
      Stores stores,
      boolean ownsStores,
      Supplier<Optional<Orchestrator>> hosted) {
    this.hosted = hosted;
    this.vault = stores.vault(environment, clock);
    this.config = config;
    this.clock = clock;
    this.notices = notices;
    this.stores = stores;
    this.ownsStores = ownsStores;
    this.lake =
        new Lake(stores.home(), config, clock)
            .reaching(ConfiguredLakes.of(config, vault))
            .knowing(stores.principals(), stores.dataRoles());
  }

  /**
   * @param environment the variables of the process, which may hold secrets
   * @param notices hears of waits for a database, and of set-ups that are applied
   */
  public static Wiring open(
      Config config,
      Home home,
      Clock clock,
      Map<String, String> environment,
      Consumer<String> notices) {
    Stores stores = new Stores(config, home, clock, environment, notices, Optional.empty());
    return new Wiring(config, clock, environment, notices, stores, true, Optional::empty);
  }

  /**
   * Another home, with its own lake, databases, history and vault, on this one's engine. Many may
   * be in use at once. Close them before this one.
   */
  public Wiring isolated(
      Config config,
      Home home,
      Clock clock,
      Map<String, String> environment,
      Consumer<String> notices) {
    Stores own = new Stores(config, home, clock, environment, notices, Optional.of(stores));
    return new Wiring(config, clock, environment, notices, own, true, Optional::empty);
  }

  /** This home as one of a server's commands sees it. Closing that leaves everything open. */
  Wiring shared(
      Config config,
      Clock clock,
      Map<String, String> environment,
      Consumer<String> notices,
      Supplier<Optional<Orchestrator>> hosted) {
    return new Wiring(config, clock, environment, notices, stores, false, hosted);
  }

  void requireEngine(Config wanted, Map<String, String> environment) {
    stores.engines().requireSuits(wanted, environment);
  }

  public Config config() {
    return config;
  }

  public Home home() {
    return stores.home();
  }

  public SqlService sql() {
    return sql.get();
  }

  /** The kind to make a database if it is new: the one that the factory's linked services imply. */
  public Kind kindOfNew(String database) {
    return exists(database) ? Kind.SQLDB : impliedKind(database).orElse(Kind.SQLDB);
  }

  /** Present if the database is there, or the workspace names it, so that a login may make it. */
  Optional<Kind> kindIfNamed(String database) {
    if (exists(database)) {
      return Optional.of(Kind.SQLDB);
    }
    boolean configured =
        config.databases().keySet().stream().anyMatch(name -> Names.same(name, database));
    return impliedKind(database).or(() -> Optional.of(Kind.SQLDB).filter(unused -> configured));
  }

  List<String> databaseNames() {
    return stores.databases().names();
  }

  boolean exists(String database) {
    return Names.same(database, "master")
        || stores.databases().names().stream().anyMatch(name -> Names.same(name, database));
  }

  private Optional<Kind> impliedKind(String database) {
    try {
      Factory factory = workspace().factory();
      return Optional.ofNullable(DatabaseKinds.of(services(factory).datasets()).get(database));
    } catch (TarnException noSoleFactory) {
      return Optional.empty();
    }
  }

  Stores stores() {
    return stores;
  }

  Scratch scratch() {
    return stores.scratch();
  }

  public Clock clock() {
    return clock;
  }

  public StateStore state() {
    return stores.state();
  }

  public Vault vault() {
    return vault;
  }

  public Principals principals() {
    return stores.principals();
  }

  public AuditLog audit() {
    return stores.audit();
  }

  public Logs logs() {
    return stores.logs();
  }

  /** As the workspace's files are now. Only a server has hubs of its own. */
  public Hubs hubs() {
    return new Hubs(config, vault, Optional.ofNullable(stores.broker().get()));
  }

  void host(Hubs.Own broker) {
    stores.broker().set(broker);
  }

  public Lake lake() {
    return lake;
  }

  public FormatContext formats() {
    return new FormatContext(stores.engine(), stores.scratch(), new Execution(new Cancellation()));
  }

  public RunHistory history() {
    return new RunHistory(home(), state());
  }

  public Workspace workspace() {
    return new Workspace(config);
  }

  public Services services(Factory factory) {
    Lazy<OwnApis> storage = new Lazy<>(() -> new StorageWiring(this).forPipelines(notices));
    Lazy<Apis> apis = new Lazy<>(() -> ownApis(factory));
    return new Services(
        config,
        factory,
        new Datasets(factory, config, vault),
        lake,
        stores.engine(),
        sql,
        vault,
        clock,
        home(),
        call -> (OwnApis.isStorage(call.url()) ? storage : apis).get().answer(call),
        audit(),
        stores.workers());
  }

  /** The server's queue and triggers, if this is in a server that has a factory. */
  Optional<Orchestrator> hosted() {
    return hosted.get();
  }

  /** The server's if it has the same configuration, or else this command's own. */
  Orchestrator orchestrator(Services services) {
    return hosted()
        .filter(server -> server.runs().canTake(services))
        .orElseGet(() -> ownOrchestrator(services));
  }

  /** One that fires no triggers and is closed with this. */
  Orchestrator ownOrchestrator(Services services) {
    return ownOrchestrators.computeIfAbsent(
        services.factory(), unused -> new Orchestrator(services, state(), notices));
  }

  /** Waits for the runs that this command queued with no server to take them. */
  void awaitOwnRuns(Cancellation cancellation) {
    ownOrchestrators.values().forEach(orchestrator -> orchestrator.runs().awaitIdle(cancellation));
  }

  /** The dedicated pools. One that only a linked service names is made when it is asked for. */
  Pools pools(Optional<String> wanted) {
    wanted
        .filter(name -> kindOfNew(name) == Kind.DEDICATED)
        .ifPresent(
            name ->
                sql()
                    .openSession(name, Kind.DEDICATED, Principal.OWNER, new Cancellation())
                    .close());
    return sql().pools();
  }

  private Apis ownApis(Factory factory) {
    Services services = services(factory);
    return new Apis(
        List.of(
            new ManagementApi(() -> new Backend(services, orchestrator(services))),
            new PoolsApi(this::pools)),
        vault.redactor());
  }

  private SqlService openSql() {
    return new SqlService(
        stores.databases(),
        lake,
        clock,
        this::principals,
        config.workspace(),
        config.databases(),
        notices);
  }

  @Override
  public void close() {
    try {
      ownOrchestrators.values().forEach(Orchestrator::close);
    } finally {
      if (ownsStores) {
        stores.close();
      }
    }
  }
}
