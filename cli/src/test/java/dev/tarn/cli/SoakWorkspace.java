package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** The soak's factory, stream job, alert and tables. In the JSON, ' stands for " and ` for '. */
final class SoakWorkspace {
  static final Duration WINDOW = Duration.ofMinutes(5);

  private static final String TABLES =
      """
      CREATE TABLE orders (n int PRIMARY KEY, id int IDENTITY, note varchar(200));
      CREATE TABLE lines (n int, line int, amount decimal(9, 2));
      CREATE TABLE drafts (id int, body varchar(max));
      INSERT drafts VALUES (1, '');
      CREATE TABLE landed (n int, note varchar(20));
      CREATE TABLE notes (name varchar(40), orders int)""";

  private static final String LAND =
      """
      {'name': 'Load', 'type': 'Copy',
       'inputs': [{'referenceName': 'drop', 'parameters': {'name': '@pipeline().parameters.text'}}],
       'outputs': [{'referenceName': 'landed'}],
       'typeProperties': {'source': {'type': 'DelimitedTextSource'}, 'sink': {'type': 'AzureSqlSink',
         'preCopyScript': 'DELETE landed WHERE n = @{replace(pipeline().parameters.text, `.csv`, ``)}'}}}""";

  private static final String REPORT =
      """
      {'name': 'Export', 'type': 'Copy', 'inputs': [{'referenceName': 'landed'}],
       'outputs': [{'referenceName': 'export'}],
       'typeProperties': {'source': {'type': 'AzureSqlSource'}, 'sink': {'type': 'ParquetSink'}}},
      {'name': 'Note', 'type': 'Script', 'linkedServiceName': {'referenceName': 'db'},
       'dependsOn': [{'activity': 'Export', 'dependencyConditions': ['Succeeded']}],
       'typeProperties': {'scripts': [{'type': 'NonQuery', 'text':
         'DELETE notes WHERE name = `@{pipeline().parameters.text}`; INSERT notes SELECT `@{pipeline().parameters.text}`, COUNT(*) FROM orders'}]}}""";

  private SoakWorkspace() {}

  static Instant firstWindow(Instant start) {
    return start.truncatedTo(ChronoUnit.MINUTES).minus(WINDOW.multipliedBy(2));
  }

  static void define(Shell shell, Instant start) {
    shell.write(
        "tarn.yaml",
        """
        hubs:
          events: { partitions: 2, capture: { to: "abfss://archive@lake", seconds: 10, skipEmpty: true } }
        monitor:
          alerts:
            uploads: { query: StorageBlobLogs, every: 5s }
        """);
    shell.write(".tarn/lake/lake/data/readme.txt", "The container exists.");
    shell.pipeline("Land", LAND);
    shell.pipeline("Report", REPORT);
    triggers(datasets(shell), start);
    Outcome made = shell.tarn("sql", "-d", "db", "-Q", TABLES);
    assertThat(made.code()).as(made.toString()).isZero();
    job(shell)
        .query("SELECT n INTO copies FROM events", "")
        .hub("Input", "events")
        .port(
            "Output",
            "copies",
            "Blob Storage",
            "Json",
            "'BlobStorageProperties':{'AccountName':'lake','Container':'copies'}")
        .start("2024-01-01");
  }

  static HubJob job(Shell shell) {
    return new HubJob(shell, "job");
  }

  private static FactoryFiles datasets(Shell shell) {
    return new FactoryFiles(shell.workspace())
        .service("db", "AzureSqlDatabase", "'database': 'db'")
        .dataset("landed", "AzureSqlTable", "db", "'schema': 'dbo', 'table': 'landed'")
        .file("export", "Parquet")
        .resource(
            "dataset",
            "drop",
            """
            'type': 'DelimitedText', 'linkedServiceName': {'referenceName': 'lake'},
            'parameters': {'name': {'type': 'string'}},
            'typeProperties': {'firstRowAsHeader': true,
              'location': {'fileSystem': 'data', 'folderPath': 'drops', 'fileName': '@dataset().name'}}""");
  }

  private static void triggers(FactoryFiles files, Instant start) {
    files
        .resource(
            "trigger",
            "dropped",
            """
            'type': 'BlobEventsTrigger', 'runtimeState': 'Started',
            'typeProperties': {'blobPathBeginsWith': '/data/blobs/drops/', 'events': ['Microsoft.Storage.BlobCreated'],
              'scope': '/subscriptions/s/resourceGroups/g/providers/Microsoft.Storage/storageAccounts/lake'},
            'pipelines': [%s]"""
                .formatted(runs("Land", "@triggerBody().fileName")))
        .resource(
            "trigger",
            "minutely",
            """
            'type': 'ScheduleTrigger', 'runtimeState': 'Started',
            'typeProperties': {'recurrence': {'frequency': 'Minute', 'interval': 1, 'startTime': '%s'}},
            'pipelines': [%s]"""
                .formatted(firstWindow(start), runs("Report", named("minute", "scheduledTime"))))
        .resource(
            "trigger",
            "windows",
            """
            'type': 'TumblingWindowTrigger', 'runtimeState': 'Started',
            'typeProperties': {'frequency': 'Minute', 'interval': 5, 'maxConcurrency': 1, 'startTime': '%s'},
            'pipeline': %s"""
                .formatted(
                    firstWindow(start), runs("Report", named("window", "outputs.windowEndTime"))));
  }

  private static String named(String kind, String time) {
    return kind + " @{formatDateTime(trigger()." + time + ", `yyyy-MM-ddTHH:mm`)}";
  }

  private static String runs(String pipeline, String text) {
    return "{'pipelineReference': {'referenceName': '%s'}, 'parameters': {'text': '%s'}}"
        .formatted(pipeline, text);
  }
}
