package dev.tarn.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.cli.display.Figures;
import dev.tarn.cli.display.Printable;
import dev.tarn.cli.relay.CommandListener;
import dev.tarn.core.access.Authenticator;
import dev.tarn.core.config.Config;
import dev.tarn.core.time.WallClock;
import dev.tarn.monitor.MonitorSettings;
import dev.tarn.server.Address;
import dev.tarn.server.Server;
import dev.tarn.server.ServerFolder;
import dev.tarn.server.Token;
import dev.tarn.server.events.EventGridApi;
import dev.tarn.server.http.Apis;
import dev.tarn.server.http.Dispatcher;
import dev.tarn.server.http.HttpApi;
import dev.tarn.server.http.HttpsListener;
import dev.tarn.server.management.HostedFactory;
import dev.tarn.server.management.ManagementApi;
import dev.tarn.server.management.PoolsApi;
import dev.tarn.server.monitor.MonitorApi;
import dev.tarn.server.monitor.MonitorHost;
import dev.tarn.server.reload.Edition;
import dev.tarn.server.reload.LiveWorkspace;
import dev.tarn.server.sql.SqlEndpoint;
import dev.tarn.server.sql.SqlHost;
import dev.tarn.server.sql.SqlLogins;
import dev.tarn.server.studio.Sessions;
import dev.tarn.server.studio.StudioApi;
import dev.tarn.server.studio.StudioListener;
import dev.tarn.server.tds.TdsServer;
import dev.tarn.server.tls.Identity;
import dev.tarn.server.tls.SelfSigned;
import dev.tarn.server.vault.KeyVaultApi;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a server's parts together. */
final class Hosting implements AutoCloseable {
  private static final List<Integer> USUAL_PORTS = List.of(8443, 0);

  private static final List<Integer> USUAL_SQL_PORTS = List.of(1433, 0);

  private static final List<Integer> USUAL_STUDIO_PORTS = List.of(8480, 0);

  private final Wiring wiring;
  private final Supplier<Config> configs;
  private final ServerOptions options;
  private final PrintWriter err;
  private final ServerFolder folder;
  private final HostedFactory factory;
  private final Server server;
  private @Nullable Edition sqlEdition;
  private @Nullable SqlHost sqlHost;

  /** {@code configs} reads {@code tarn.yaml} afresh. */
  Hosting(Wiring wiring, Supplier<Config> configs, ServerOptions options, PrintWriter err) {
    this.wiring = wiring;
    this.configs = configs;
    this.options = options;
    this.err = err;
    this.folder = new ServerFolder(wiring.home());
    this.factory = new HostedFactory(wiring.state(), this::log);
    this.server = new Server(folder);
  }

  void start() {
    Address address = Address.of(options.host(), options.name());
    Token token = options.newToken() ? Token.renew(folder) : Token.of(folder);
    LiveWorkspace workspace =
        new LiveWorkspace(wiring.config(), wiring.home(), this::readEdition, this::log);
    factory.take(workspace.current());
    workspace.onReload(factory::take);
    Authenticator authenticator = new Authenticator(wiring.principals(), token.text());
    Identity identity = identity(address);
    HostedHubs.Front front = new HostedHubs.Front(address, options.kafkaPort(), identity, token);
    HostedHubs hubs = new HostedHubs(wiring, front, server::announceAgain, this::log);
    workspace.onReload(edition -> hubs.take(wiringFor(edition.config())));
    MonitorHost monitor =
        Monitoring.host(() -> workspace.current().config(), this::wiringFor, this::log);
    Apis apis = apis(workspace, hubs, monitor);
    StudioApi studio =
        new StudioApi(
            address,
            new Sessions(authenticator, token, wiring.audit(), new WallClock()),
            HostedStudio.files(),
            new HostedStudio(
                this::wiringFor, workspace, factory, () -> sqlHost(workspace.current())),
            apis);
    HostedLinks links = new HostedLinks(() -> wiringFor(workspace.current().config()), this::log);
    workspace.onReload(edition -> links.take(wiringFor(edition.config())));
    JsonNode connection =
        server.start(
            List.of(
                new HttpsListener(
                    address,
                    options.port().map(List::of).orElse(USUAL_PORTS),
                    identity,
                    token,
                    dispatcher(
                        authenticator,
                        Stream.concat(Stream.of(studio), apis.all().stream()).toList())),
                new StudioListener(
                    address,
                    options.studioPort().map(List::of).orElse(USUAL_STUDIO_PORTS),
                    dispatcher(authenticator, List.of(studio))),
                hubs,
                factory,
                workspace,
                new SqlEndpoint(
                    address,
                    options.sqlPort().map(List::of).orElse(USUAL_SQL_PORTS),
                    identity,
                    token,
                    sqlSettings(identity, authenticator, workspace)),
                new HostedJobs(wiring, () -> wiringFor(workspace.current().config()), this::log),
                links,
                new HostedStorage(
                    address,
                    options.storagePort(),
                    identity,
                    workspace,
                    this::wiringFor,
                    this::log),
                monitor,
                new UnpackedLibraries(this::log),
                new CommandListener(
                    folder, token, caller -> new InServer(caller, wiring, factory).run())));
    log(
        "Serving %s at %s, and Studio at %s. `tarn connect` shows how to reach them."
            .formatted(
                wiring.config().workspace(),
                connection.at("/api/url").asText(),
                connection.at("/studio/url").asText()));
  }

  private Dispatcher dispatcher(Authenticator authenticator, List<HttpApi> apis) {
    return new Dispatcher(
        authenticator,
        wiring.audit(),
        server::isReady,
        new Apis(apis, wiring.vault().redactor()),
        this::log);
  }

  private TdsServer.Settings sqlSettings(
      Identity identity, Authenticator authenticator, LiveWorkspace workspace) {
    return new TdsServer.Settings(
        identity.context(),
        new SqlLogins(
            authenticator,
            wiring.principals().passwords(),
            wiring.audit(),
            () -> sqlHost(workspace.current())),
        wiring.scratch()::newFile,
        TdsServer.Limits.DEFAULT,
        fault -> log("error: a SQL connection ended: " + fault));
  }

  // One service serves every connection, until the workspace is reloaded.
  private synchronized SqlHost sqlHost(Edition edition) {
    SqlHost host = sqlHost;
    if (host == null || !edition.equals(sqlEdition)) {
      Wiring current = wiringFor(edition.config());
      host = new SqlHost(current.sql(), current::exists, current::kindIfNamed);
      sqlHost = host;
      sqlEdition = edition;
    }
    return host;
  }

  private Apis apis(LiveWorkspace workspace, HostedHubs hubs, MonitorHost monitor) {
    return new Apis(
        List.of(
            new ManagementApi(factory::backend),
            new PoolsApi(wanted -> wiringFor(workspace.current().config()).pools(wanted)),
            new KeyVaultApi(wiring.vault()),
            hubs.api(),
            new MonitorApi(monitor),
            new EventGridApi(factory::backend)),
        wiring.vault().redactor());
  }

  private Identity identity(Address address) {
    // Clients hold a certificate against the real time, whatever --now says.
    return options
        .certificate()
        .map(certificate -> Identity.read(certificate, options.key().orElseThrow()))
        .orElseGet(() -> SelfSigned.of(folder, address.name(), new WallClock().now()));
  }

  private Edition readEdition() {
    Wiring edition = wiringFor(configs.get());
    // A fault in the settings of hubs or links must refuse the edit before any part has taken it.
    edition.hubs().catalog();
    MonitorSettings.of(edition.config());
    HostedLinks.links(edition).all();
    return new Edition(edition.config(), edition.workspace().anyFactory().map(edition::services));
  }

  private Wiring wiringFor(Config config) {
    return wiring.shared(config, wiring.clock(), Map.of(), this::log, factory::orchestrator);
  }

  private void log(String text) {
    String safe = Printable.text(wiring.vault().redactor().redact(text));
    err.println(Figures.instant(wiring.clock().now()) + " " + safe);
  }

  @Override
  public void close() {
    server.close();
  }
}
