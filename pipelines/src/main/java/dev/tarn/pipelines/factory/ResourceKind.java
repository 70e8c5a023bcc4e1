package dev.tarn.pipelines.factory;

import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Pattern;

/** The kinds of definition that a factory or Synapse workspace holds. */
public enum ResourceKind {
  PIPELINE("pipeline", "pipeline"),
  DATASET("dataset", "dataset"),
  LINKED_SERVICE("linkedService", "linked service"),
  DATA_FLOW("dataflow", "data flow"),
  TRIGGER("trigger", "trigger"),
  SQL_SCRIPT("sqlscript", "SQL script"),
  NOTEBOOK("notebook", "notebook"),
  SPARK_JOB("sparkJobDefinition", "Spark job definition"),
  SPARK_CONFIGURATION("sparkConfiguration", "Spark configuration"),
  /** This and the next move data by themselves. They are read only to be refused. */
  CHANGE_CAPTURE("adfcdc", "change data capture"),
  LINK_CONNECTION("linkConnection", "Synapse Link connection"),
  /** A Stream Analytics project, which lies outside any factory. */
  STREAM_JOB("streamingjob", "stream job"),
  /** An event hub in {@code tarn.yaml}, which also lies outside any factory. */
  HUB("eventhub", "hub"),
  /** An alert rule in {@code tarn.yaml}. */
  ALERT_RULE("alertrule", "alert rule"),
  /** A link in {@code tarn.yaml}. */
  LINK("link", "link"),
  /** The factory's own settings, which hold its global parameters. */
  FACTORY("factory", "factory");

  private static final Pattern SEPARATORS = Pattern.compile("[ _-]");

  private final String id;
  private final String label;

  ResourceKind(String id, String label) {
    this.id = id;
    this.label = label;
  }

  /** The name of its folder in git, and its name in JSON output. */
  public String id() {
    return id;
  }

  /** Its name in a sentence. */
  public String label() {
    return label;
  }

  public boolean isRefused() {
    return this == CHANGE_CAPTURE || this == LINK_CONNECTION;
  }

  /** The kind that a folder or the last part of an ARM type names, in the singular or plural. */
  static Optional<ResourceKind> named(String written) {
    String name = SEPARATORS.matcher(written).replaceAll("");
    return Arrays.stream(values())
        .filter(kind -> kind != STREAM_JOB && kind != HUB && kind != LINK)
        .filter(kind -> name.equalsIgnoreCase(kind.id) || name.equalsIgnoreCase(kind.id + "s"))
        .findFirst();
  }
}
