package dev.tarn.server.monitor;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Daemons;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.time.WallClock;
import dev.tarn.monitor.Monitor;
import dev.tarn.monitor.alert.Alert;
import dev.tarn.monitor.alert.AlertRule;
import dev.tarn.monitor.alert.Alerting;
import dev.tarn.monitor.metric.JobMetrics;
import dev.tarn.monitor.metric.Prometheus;
import dev.tarn.monitor.table.LogSources;
import dev.tarn.server.HostedPart;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A server's monitor: it evaluates alert rules, logs stream jobs' metrics and deletes old logs. */
public final class MonitorHost implements HostedPart {
  private static final Duration TICK = Duration.ofSeconds(1);
  private static final Duration BETWEEN_SAMPLES = Duration.ofMinutes(1);
  private static final Duration BETWEEN_SWEEPS = Duration.ofHours(1);
  private static final int MOST_ALERTS_SHOWN = 500;

  private record Reading(Instant time, OptionalDouble value, String error) {}

  private final Supplier<Alerting> current;
  private final Supplier<Map<String, Map<String, Long>>> jobs;
  private final Consumer<String> log;
  private final LogSources sources;
  private final Prometheus prometheus;
  private final Cancellation stop = new Cancellation();
  private final Thread thread = Daemons.unstarted("monitor", this::watch);
  private final Map<String, Reading> readings = new ConcurrentHashMap<>();
  private final Map<String, Instant> lastDone = new HashMap<>();

  /**
   * @param current has the workspace's settings as they now are
   * @param jobs gives each running stream job's figures
   */
  public MonitorHost(
      Supplier<Alerting> current,
      Supplier<Map<String, Map<String, Long>>> jobs,
      Consumer<String> log) {
    this.current = current;
    this.jobs = jobs;
    this.log = log;
    this.sources = current.get().monitor().sources();
    this.prometheus = new Prometheus(sources.history(), sources.clock().now());
  }

  Monitor monitor() {
    return current.get().monitor();
  }

  String prometheusText() {
    List<Alert> alerts = current.get().store().latest(MOST_ALERTS_SHOWN);
    return prometheus.text(
        jobs.get(), alerts.stream().filter(alert -> alert.resolved() == null).count());
  }

  ObjectNode alerts() {
    Alerting alerting = current.get();
    List<Alert> alerts = alerting.store().latest(MOST_ALERTS_SHOWN);
    ObjectNode json = Json.object();
    ArrayNode rules = json.putArray("rules");
    for (AlertRule rule : alerting.monitor().settings().alerts()) {
      ObjectNode shown =
          rules
              .addObject()
              .put("name", rule.name())
              .put("description", rule.description())
              .put("severity", rule.severity())
              .put("query", rule.query())
              .put("when", rule.threshold().toString())
              .put("window", rule.window().toString())
              .put("every", rule.every().toString())
              .put(
                  "firing",
                  alerts.stream()
                      .anyMatch(it -> it.rule().equals(rule.name()) && it.resolved() == null));
      Reading reading = readings.get(rule.name());
      if (reading != null) {
        shown.put("evaluated", reading.time().toString()).put("error", reading.error());
        reading.value().ifPresent(value -> shown.put("value", value));
      }
    }
    json.putArray("alerts").addAll(alerts.stream().map(Alert::toJson).toList());
    return json;
  }

  @Override
  public void start() {
    thread.start();
  }

  private void watch() {
    JobMetrics metrics = new JobMetrics(sources.logs(), jobs.get());
    try {
      while (true) {
        new WallClock().sleep(TICK, stop);
        every("sample jobs", BETWEEN_SAMPLES, () -> metrics.sample(jobs.get()));
        every("delete old logs", BETWEEN_SWEEPS, this::sweep);
        every("evaluate alerts", Duration.ZERO, this::evaluateDue);
      }
    } catch (TarnException stopped) {
      // The server is closing.
    }
  }

  private void every(String work, Duration pause, Runnable action) {
    Instant now = sources.clock().now();
    if (now.isBefore(lastDone.getOrDefault(work, Instant.MIN).plus(pause))) {
      return;
    }
    lastDone.put(work, now);
    try {
      action.run();
    } catch (RuntimeException e) {
      stop.throwIfCancelled();
      log.accept("error: the monitor could not " + work + ": " + e.getMessage());
    }
  }

  private void sweep() {
    Alerting alerting = current.get();
    Monitor monitor = alerting.monitor();
    Instant now = sources.clock().now();
    monitor.forgetOld();
    alerting
        .store()
        .forgetResolvedBefore(
            now.minus(monitor.settings().retention()), monitor.settings().alerts(), now);
  }

  private void evaluateDue() {
    Alerting alerting = current.get();
    for (AlertRule rule : alerting.monitor().settings().alerts()) {
      every("evaluate " + rule.name(), rule.every(), () -> evaluate(alerting, rule));
    }
  }

  // A fault that lasts is logged once.
  private void evaluate(Alerting alerting, AlertRule rule) {
    Instant now = sources.clock().now();
    try {
      readings.put(rule.name(), new Reading(now, alerting.evaluate(rule, stop), ""));
    } catch (TarnException e) {
      Reading before =
          readings.put(rule.name(), new Reading(now, OptionalDouble.empty(), e.getMessage()));
      if (before == null || before.error().isEmpty()) {
        throw e;
      }
    }
  }

  @Override
  public void close() {
    stop.cancel("The server is stopping.");
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
