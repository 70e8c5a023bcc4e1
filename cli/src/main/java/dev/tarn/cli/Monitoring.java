package dev.tarn.cli;

import dev.tarn.connectors.http.OutboundGate;
import dev.tarn.connectors.http.OwnApis;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.config.Config;
import dev.tarn.core.error.TarnException;
import dev.tarn.monitor.Monitor;
import dev.tarn.monitor.MonitorSettings;
import dev.tarn.monitor.alert.Alerting;
import dev.tarn.monitor.alert.Webhooks;
import dev.tarn.monitor.table.LogSources;
import dev.tarn.pipelines.check.Finding;
import dev.tarn.pipelines.check.ResourceReport;
import dev.tarn.pipelines.factory.ResourceKind;
import dev.tarn.server.monitor.MonitorHost;
import dev.tarn.streams.job.JobStatus;
import dev.tarn.streams.job.Jobs;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Puts a workspace's monitor together. */
final class Monitoring {
  private Monitoring() {}

  static Monitor monitor(Wiring wiring) {
    LogSources sources =
        new LogSources(
            String.valueOf(wiring.config().workspace().getFileName()),
            wiring.home(),
            wiring.state(),
            wiring.audit(),
            wiring.logs(),
            wiring.lake(),
            wiring.clock());
    return new Monitor(MonitorSettings.of(wiring.config()), sources, wiring.formats().engine());
  }

  static Alerting alerting(Wiring wiring) {
    OutboundGate gate =
        new OutboundGate(wiring.config(), wiring.vault(), wiring.clock(), OwnApis.ABSENT);
    return new Alerting(monitor(wiring), new Webhooks(gate, wiring.vault()));
  }

  /** Its parts are put together again only when {@code current} gives other settings. */
  static MonitorHost host(
      Supplier<Config> current, Function<Config, Wiring> wirings, Consumer<String> log) {
    Jobs jobs = new Jobs(wirings.apply(current.get()).home());
    IdentityHashMap<Config, Alerting> latest = new IdentityHashMap<>();
    Supplier<Alerting> alerting =
        () -> {
          synchronized (latest) {
            Config config = current.get();
            if (!latest.containsKey(config)) {
              latest.clear();
            }
            return latest.computeIfAbsent(config, wirings.andThen(Monitoring::alerting));
          }
        };
    return new MonitorHost(alerting, () -> figures(jobs), log);
  }

  private static Map<String, Map<String, Long>> figures(Jobs jobs) {
    return jobs.names().stream()
        .map(name -> jobs.status(name, true))
        .collect(Collectors.toMap(JobStatus::name, JobStatus::metrics));
  }

  /** Tries each rule's query, and fires nothing. */
  static List<ResourceReport> check(Wiring wiring) {
    if (wiring.config().section("monitor").isEmpty()) {
      return List.of();
    }
    Alerting alerting = alerting(wiring);
    return alerting.monitor().settings().alerts().stream()
        .map(
            rule -> {
              List<Finding> findings = new ArrayList<>();
              try {
                alerting.measure(rule, wiring.clock().now(), new Cancellation());
              } catch (TarnException fault) {
                findings.add(Finding.of(fault));
              }
              return new ResourceReport(
                  ResourceKind.ALERT_RULE, rule.name(), Config.FILE_NAME, findings);
            })
        .toList();
  }
}
