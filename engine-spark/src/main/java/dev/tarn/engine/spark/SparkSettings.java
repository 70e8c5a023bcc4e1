package dev.tarn.engine.spark;

import dev.tarn.core.config.Config;
import dev.tarn.core.config.Credential;
import dev.tarn.core.config.Entry;
import dev.tarn.core.error.Suggestions;
import dev.tarn.core.error.TarnException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/**
 * What {@code tarn.yaml} says under {@code engine.spark}.
 *
 * @param settings Spark's own, by name
 * @param idle how long the driver stays with nothing to do
 */
public record SparkSettings(String master, Map<String, Credential> settings, Duration idle) {
  public static final SparkSettings LOCAL =
      new SparkSettings("local[*]", Map.of(), Duration.ofMinutes(5));

  private static final List<String> ENGINES = List.of("duckdb", "spark");
  private static final Pattern MASTER =
      Pattern.compile("local(\\[(\\*|[1-9]\\d*)(, *\\d+)?])?|yarn|(spark|k8s)://\\S+");
  private static final int SECONDS_IN_A_DAY = 86_400;

  /** What plans mean depends on these. */
  private static final Map<String, String> FIXED =
      Map.ofEntries(
          Map.entry("spark.sql.ansi.enabled", "true"),
          Map.entry("spark.sql.caseSensitive", "false"),
          Map.entry("spark.sql.session.timeZone", "UTC"),
          Map.entry("spark.sql.variable.substitute", "false"),
          Map.entry("spark.sql.decimalOperations.allowPrecisionLoss", "false"),
          Map.entry("spark.sql.lateralColumnAlias.enableImplicitResolution", "false"),
          // It would try conditions, which may fail, on rows that never meet them.
          Map.entry("spark.sql.constraintPropagation.enabled", "false"),
          Map.entry("spark.sql.unionOutputPartitioning", "false"),
          Map.entry("spark.sql.analyzer.maxIterations", "10000"),
          Map.entry("spark.sql.parquet.outputTimestampType", "TIMESTAMP_MICROS"),
          Map.entry("spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED"),
          Map.entry("spark.sql.parquet.datetimeRebaseModeInWrite", "CORRECTED"),
          Map.entry("spark.sql.parquet.int96RebaseModeInRead", "CORRECTED"),
          Map.entry("spark.hadoop.fs.file.impl", "dev.tarn.engine.spark.driver.PlainFiles"),
          Map.entry("spark.hadoop.fs.file.impl.disable.cache", "true"),
          Map.entry("spark.hadoop.mapreduce.fileoutputcommitter.algorithm.version", "1"));

  /**
   * Empty if the engine is DuckDB.
   *
   * @param chosen what {@code --engine} names, which comes before the file
   */
  public static Optional<SparkSettings> of(Config config, Optional<String> chosen) {
    Optional<SparkSettings> configured = config.section("engine").flatMap(SparkSettings::read);
    if (chosen.isEmpty()) {
      return configured;
    }
    return isSpark(chosen.get(), TarnException::configuration)
        ? configured.or(() -> Optional.of(LOCAL))
        : Optional.empty();
  }

  private static Optional<SparkSettings> read(Entry engine) {
    if (!engine.isMapping()) {
      return Optional.of(LOCAL).filter(unused -> isSpark(engine.text(), engine::fault));
    }
    Entry spark =
        engine.withKeys("spark").require("spark").withKeys("master", "settings", "idleSeconds");
    Map<String, Credential> settings = new TreeMap<>();
    for (Entry setting : spark.get("settings").map(Entry::entries).orElse(List.of())) {
      if (!setting.name().startsWith("spark.")) {
        throw setting.fault("'" + setting.name() + "' is not a setting of Spark's.");
      }
      if (FIXED.containsKey(setting.name()) || setting.name().equals("spark.master")) {
        throw setting
            .fault("Tarn sets '" + setting.name() + "' itself.")
            .withRemedy("Leave it out.");
      }
      settings.put(setting.name(), Credential.of(setting));
    }
    return Optional.of(
        new SparkSettings(
            spark.get("master").map(SparkSettings::master).orElse(LOCAL.master),
            settings,
            spark
                .get("idleSeconds")
                .map(it -> Duration.ofSeconds(it.wholeNumber(1, SECONDS_IN_A_DAY)))
                .orElse(LOCAL.idle)));
  }

  private static boolean isSpark(String name, Function<String, TarnException> fault) {
    if (!ENGINES.contains(name)) {
      throw fault
          .apply("'" + name + "' is not an engine.")
          .withRemedy(Suggestions.forName(name, ENGINES));
    }
    return name.equals("spark");
  }

  private static String master(Entry master) {
    if (!MASTER.matcher(master.text()).matches()) {
      throw master
          .fault("'" + master.text() + "' is not a Spark master.")
          .withRemedy("Write one such as local[*] or spark://HOST:7077.");
    }
    return master.text();
  }

  boolean isLocal() {
    return master.startsWith("local");
  }

  /** Whether nothing outside this machine needs to reach the driver. */
  boolean isOnLoopback() {
    return isLocal() || master.matches("spark://(localhost|127\\.0\\.0\\.1):\\d+");
  }

  /** All that the driver starts with. */
  Map<String, String> resolved(Function<String, String> secrets) {
    Map<String, String> all = new HashMap<>(FIXED);
    all.put("spark.master", master);
    all.put("spark.app.name", "Tarn");
    all.put("spark.ui.enabled", "false");
    all.put("spark.ui.showConsoleProgress", "false");
    if (isLocal()) {
      all.put("spark.authenticate", "true");
      all.put("spark.sql.shuffle.partitions", "" + 4 * Runtime.getRuntime().availableProcessors());
    }
    settings.forEach((name, value) -> all.put(name, value.resolve(secrets)));
    return all;
  }
}
