package dev.tarn.cli;

import static dev.tarn.cli.BackupTest.worked;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tarn.core.document.Json;
import dev.tarn.core.error.TarnException;
import dev.tarn.core.home.Home;
import dev.tarn.core.home.HomeFormat;
import dev.tarn.core.state.StateStore;
import dev.tarn.core.time.WallClock;
import dev.tarn.engine.testing.Folders;
import dev.tarn.flink.FlinkEngine;
import dev.tarn.flink.FlinkHost;
import dev.tarn.lake.Lake;
import dev.tarn.lake.access.DataRoles;
import dev.tarn.lake.catalog.SparkCatalog;
import dev.tarn.lake.queue.Queues;
import dev.tarn.lake.table.Tables;
import dev.tarn.monitor.alert.AlertStore;
import dev.tarn.notebooks.job.Job;
import dev.tarn.notebooks.job.Places;
import dev.tarn.notebooks.source.Platform;
import dev.tarn.streams.operator.Receiver;
import dev.tarn.streams.port.OperatorHost;
import dev.tarn.streams.port.Operators;
import dev.tarn.streams.project.Project;
import dev.tarn.streams.project.Projects;
import dev.tarn.streams.state.StateReader;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.platform.commons.util.ReflectionUtils;

class StoredFormatsIT {
  private static final String NEXT = "{\"version\": %d}";

  @TempDir Path workspace;
  private Shell shell;
  private Home home;
  private HomeFormat format;

  @BeforeEach
  void makeHome() {
    shell = new Shell(workspace);
    home = new Home(workspace.resolve(".tarn")).create();
    shell.pipeline("p", Shell.setNote("a", "b"));
  }

  @ParameterizedTest
  @EnumSource
  void theNextVersionIsRefusedAndLeftAsItIs(HomeFormat format) throws Exception {
    this.format = format;

    assertThat(refusal())
        .contains(
            "A newer Tarn stored the " + format.title(),
            "(format %d; this release reads up to %d)".formatted(next(), format.version()),
            "Upgrade Tarn");
    assertThat(Files.readString(Path.of("../docs/backup.md")))
        .contains("| %s | %d |".formatted(format.title(), format.version()));
  }

  private String refusal() throws Exception {
    return switch (format) {
      case HISTORY -> inTables("state.db", command("runs", "list"));
      case QUEUE -> inTables("state.db", this::backfill);
      case TRIGGERS -> inTables("state.db", this::backfill);
      case PRINCIPALS -> inTables("state.db", command("access", "list"));
      case SECRETS -> inTables("state.db", command("secret", "set", "a", "b"));
      case STORAGE_KEYS -> inTables("state.db", command("storage", "rotate", "raw", "key1"));
      case DATA_ROLES -> inTables("state.db", onState(state -> new DataRoles(state).all()));
      case ALERTS -> inTables("state.db", onState(state -> new AlertStore(state).latest(1)));
      case STUDIO ->
          inTables("state.db", served(server -> StudioClient.owner(server).get("queries").body()));
      case BLOBS -> inTables("blobs/state.db", command("lake", "rm", "raw/data/a"));
      case STORAGE_QUEUES -> inTables("queues.db", thrown(this::makeQueue));
      case STORAGE_TABLES -> inTables("tables.db", thrown(this::makeTable));
      case DOCUMENTS -> inTables("documents.db", command("container", "list"));
      case DATABASE ->
          inFile(
              "databases/db.db/database.json",
              "{\"format\": %d}",
              command("sql", "-d", "db", "-Q", "CREATE TABLE t (n int)"));
      case JOB ->
          inFile(
              "streams/job.job/request.json",
              NEXT,
              command("stream", "start", job().shell().workspace() + "/job", "--from", "now"));
      case CHECKPOINT -> inCheckpoint();
      case FLINK_STATE -> inFile("state", nextAsBytes(), thrown(this::resumeOnFlink));
      case CAPTURE -> inFile("hubs/capture/a.json", NEXT, thrown(this::readCaptureProgress));
      case LINK_STATUS ->
          inFile("links/carts.json", NEXT, linked(command("link", "drop", "carts")));
      case LINK_POSITION -> inLinkedTable();
      case SPARK_CATALOG ->
          inFile(
              "spark/catalog/db/t.json", NEXT, thrown(() -> new SparkCatalog(home).entries("db")));
      case MOUNT_POINTS -> inFile("spark/mounts.json", NEXT, thrown(this::mount));
      case LOG ->
          inFile("audit/command/2000-01-01-000001.v" + next() + ".jsonl", "?", command("audit"));
      case BACKUP -> inBackup();
    };
  }

  private String inTables(String file, Callable<String> use) throws Exception {
    shell.write(".tarn/lake/raw/data/a", "a");
    Files.createDirectories(home.root().resolve(file).getParent());
    try (Connection connection =
            DriverManager.getConnection("jdbc:sqlite:" + home.root().resolve(file));
        Statement sql = connection.createStatement()) {
      sql.executeUpdate(
          "CREATE TABLE schemas (name TEXT PRIMARY KEY, version INTEGER NOT NULL); INSERT INTO schemas VALUES ('%s', %d)"
              .formatted(format.title(), next()));
      String said = use.call();
      assertThat(storedVersion(sql)).isEqualTo(next());
      return said;
    }
  }

  private int storedVersion(Statement sql) throws SQLException {
    try (ResultSet row =
        sql.executeQuery("SELECT version FROM schemas WHERE name = '" + format.title() + "'")) {
      return row.getInt(1);
    }
  }

  private String inFile(String name, String pattern, Callable<String> use) throws Exception {
    return untouched(home.root().resolve(name), pattern.replace("%d", "" + next()), use);
  }

  private static String untouched(Path file, String text, Callable<String> use) throws Exception {
    Files.createDirectories(file.getParent());
    Files.writeString(file, text, ISO_8859_1);
    String said = use.call();
    assertThat(Files.readString(file, ISO_8859_1)).isEqualTo(text);
    return said;
  }

  private String inCheckpoint() throws Exception {
    shell.write(".tarn/lake/raw/data/a", "");
    HubJob job = job().start("now");
    String run =
        Json.parse(Files.readString(home.root().resolve("streams/job.job/request.json")))
            .path("run")
            .asText();
    return inFile(
        "streams/job.job/run-" + run + "/checkpoint",
        nextAsBytes(),
        served(
            server -> {
              TestServer.await(() -> job.status().path("state").asText().equals("Failed"));
              return job.status().path("error").asText();
            }));
  }

  private String inLinkedTable() throws Exception {
    Copies copies = new Copies(shell);
    shell.piping("{\"id\": \"a\"}", "container", "put", "shop/carts");
    linked(
            served(
                server -> {
                  copies.await("SELECT id FROM " + Copies.documents("shop", "carts", ""), "a");
                  return "";
                }))
        .call();
    Path commit =
        Folders.filesUnder(home.lake(), ".json").stream()
            .sorted()
            .reduce((first, last) -> last)
            .orElseThrow();
    String mark = "tarnLink\\\":";
    return untouched(
        commit,
        Files.readString(commit, ISO_8859_1).replace(mark + format.version(), mark + next()),
        served(server -> copies.awaitError("carts")));
  }

  private String inBackup() throws Exception {
    Path archive = workspace.resolve("home.tar");
    worked(shell, "backup", archive.toString());
    return untouched(
        archive,
        Files.readString(archive, ISO_8859_1).replaceFirst("(\"backup\" ?: ?)\\d", "$1" + next()),
        command("restore", archive.toString(), "--replace"));
  }

  private String backfill() throws Exception {
    shell.write(
        "trigger/t.json",
        """
        {"name": "t", "properties": {"type": "TumblingWindowTrigger",
         "pipeline": {"pipelineReference": {"referenceName": "p"}},
         "typeProperties": {"frequency": "Hour", "interval": 1, "startTime": "2024-01-01T00:00:00Z", "maxConcurrency": 1}}}""");
    return command(
            "triggers", "backfill", "t", "--from", "2024-01-01", "--to", "2024-01-01T01:00:00Z")
        .call();
  }

  private void makeQueue() {
    try (Queues queues = new Queues(home, new WallClock())) {
      queues.create("raw", "queue", Map.of());
    }
  }

  private void makeTable() {
    try (Tables tables = new Tables(home, new WallClock())) {
      tables.create("raw", "numbers");
    }
  }

  private void mount() {
    Job.Storage storage =
        new Job.Storage(home.root().toString(), List.of(), "abfss://data@raw", List.of(), Map.of());
    new Places(new Lake(home, List.of()), storage, Platform.DATABRICKS)
        .mount("abfss://data@raw.dfs.core.windows.net/", "/mnt/a");
  }

  // A capture reaches its file only through Kafka, which takes long to start.
  private void readCaptureProgress() throws ReflectiveOperationException {
    ReflectionUtils.newInstance(
        Class.forName("dev.tarn.streams.hub.capture.Progress").getDeclaredConstructor(Path.class),
        home.root().resolve("hubs/capture/a.json"));
  }

  private void resumeOnFlink() throws IOException {
    Project project =
        Projects.read(
            Files.writeString(workspace.resolve("q.asaql"), "SELECT * FROM i"), workspace);
    Receiver.OfRows ignored = (time, row) -> {};
    OperatorHost.Work work =
        new OperatorHost.Work(
            project, project.compile(), "run", home.root(), alias -> ignored, name -> null);
    try (Operators operators =
            new FlinkHost(FlinkEngine.local(), exchange -> null).operators(work);
        DataInputStream in =
            new DataInputStream(Files.newInputStream(home.root().resolve("state")))) {
      operators.restore(new StateReader(in));
    }
  }

  private HubJob job() {
    String place =
        "'BlobStorageProperties':{'AccountName':'raw','Container':'data','PathPattern':'%s'}";
    return new HubJob(shell, "job")
        .query("SELECT n INTO o FROM i", "")
        .port("Input", "i", "Blob Storage", "Json", place.formatted("in/"))
        .port("Output", "o", "Blob Storage", "Json", place.formatted("out"));
  }

  private int next() {
    return format.version() + 1;
  }

  private String nextAsBytes() {
    return new String(ByteBuffer.allocate(Integer.BYTES).putInt(next()).array(), ISO_8859_1);
  }

  private Callable<String> command(String... arguments) {
    return () -> {
      Outcome outcome = shell.tarn(arguments);
      assertThat(outcome.code()).as(outcome.toString()).isNotZero();
      return outcome.out() + outcome.err();
    };
  }

  private Callable<String> linked(Callable<String> use) {
    shell.write("tarn.yaml", "links: { carts: { container: shop/carts } }");
    return use;
  }

  private interface Client {
    String ask(TestServer server) throws Exception;
  }

  private Callable<String> served(Client client) {
    return () -> {
      try (TestServer server = new TestServer(shell)) {
        return client.ask(server);
      }
    };
  }

  private Callable<String> onState(Consumer<StateStore> use) {
    return thrown(
        () -> {
          try (StateStore state = new StateStore(home)) {
            use.accept(state);
          }
        });
  }

  private static Callable<String> thrown(ThrowingCallable use) {
    return () -> catchThrowableOfType(TarnException.class, use).getMessage();
  }
}
