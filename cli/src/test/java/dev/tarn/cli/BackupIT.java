package dev.tarn.cli;

import static dev.tarn.cli.BackupTest.worked;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.core.credential.AzureNamedKeyCredential;
import com.azure.core.util.BinaryData;
import com.azure.data.tables.TableClient;
import com.azure.data.tables.models.TableEntity;
import com.azure.storage.blob.BlobClient;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobServiceClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.models.BlobContainerItem;
import com.azure.storage.blob.models.BlobContainerListDetails;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.BlobProperties;
import com.azure.storage.blob.models.ListBlobContainersOptions;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.blob.specialized.AppendBlobClient;
import com.azure.storage.common.StorageSharedKeyCredential;
import com.azure.storage.queue.QueueClient;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.engine.testing.ChildJvm;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * One client writes each number to every store in turn, so at any one moment the stores' counts
 * fall along that order, by one at most. {@code -Dtarn.backups=N} takes more backups.
 */
class BackupIT {
  private static final int BACKUPS = Integer.getInteger("tarn.backups", 1);
  private static final String YAML =
      """
      storage: { raw: { versioning: true, containerSoftDeleteDays: 3 } }
      hubs:
        trips: { partitions: 2, capture: { to: "abfss://archive@raw", seconds: 1, skipEmpty: true } }
        copies: { partitions: 1 }
      links: { carts: { container: shop/carts } }
      """;

  /** The numbers that had been acknowledged when it began, and when it ended. */
  private record Taken(Path archive, int least, int most) {}

  @TempDir Path folder;
  private final AtomicInteger written = new AtomicInteger();
  private final AtomicBoolean stop = new AtomicBoolean();
  private String key;
  private String token;
  private List<String> blobs;

  @Test
  void aBackupOfABusyServerIsOneMoment() throws Exception {
    Shell shell = workspace("original");
    job(shell).start("2024-01-01");
    worked(
        shell,
        "sql",
        "-d",
        "db",
        "-Q",
        "CREATE TABLE debits (n int PRIMARY KEY); CREATE TABLE credits (n int); CREATE TABLE sums (n bigint)");
    worked(
        shell,
        "sql",
        "-d",
        "later",
        "-Q",
        "CREATE TABLE t (id int IDENTITY PRIMARY KEY, n int); CREATE TABLE pairs (n int)");
    // These make the backup slow enough for writers to get ahead, if they could.
    IntStream.range(0, 5000).forEach(n -> shell.write(".tarn/lake/raw/bulk/" + n, ""));
    List<Taken> taken = new ArrayList<>();
    try (TestAccount account = new TestAccount(shell.workspace())) {
      prepare(account);
      List<FutureTask<?>> clients =
          List.of(
              start(() -> write(account)),
              start(() -> writePairs(account)),
              start(() -> run(shell)));
      try {
        TestServer.await(() -> clients.get(0).isDone() || job(shell, "outputEvents") >= 15);
        for (int i = 0; i < BACKUPS; i++) {
          Path archive = folder.resolve(i + ".tar");
          int least = written.get();
          worked(shell, "backup", archive.toString());
          int most = written.get();
          taken.add(new Taken(archive, least, most));
          TestServer.await(() -> clients.get(0).isDone() || written.get() > most + 3);
        }
      } finally {
        stop.set(true);
        for (FutureTask<?> client : clients) {
          client.get();
        }
      }
      assertThat(shell.tarn("restore", taken.get(0).archive().toString(), "--replace").err())
          .contains("A server is running");
      String archived = Files.readString(taken.get(0).archive(), ISO_8859_1);
      assertThat(
              List.of(
                  key,
                  token,
                  account.server.token(),
                  new HubClients(account.server.connection)
                      .kafka("connectionString")
                      .replaceFirst(".*SharedAccessKey=", ""),
                  "PRIVATE KEY"))
          .noneMatch(archived::contains);
    }
    for (Taken backup : taken) {
      Shell copy = workspace("copy of " + backup.archive().getFileName());
      job(copy);
      worked(
          copy,
          "restore",
          backup.archive().toString(),
          "--key",
          shell.workspace() + "/.tarn/vault.key");
      try (TestAccount account = new TestAccount(copy.workspace())) {
        verify(account, backup);
      }
    }
  }

  @Test
  void aHomeThatAnotherCommandUsesIsNotReplaced() throws Exception {
    Shell shell = workspace("busy");
    shell.pipeline("slow", Shell.WAIT_AN_HOUR);
    worked(shell, "run", "p");
    String archive = folder.resolve("home.tar").toString();
    Process run =
        ChildJvm.of(Main.class, "-w", shell.workspace().toString(), "run", "slow").start();
    try {
      shell.awaitActivity("slow", "Pause");
      worked(shell, "backup", archive, "--with-keys");
      assertThat(shell.tarn("restore", archive, "--replace").err())
          .contains("Another Tarn command is using");
    } finally {
      run.destroyForcibly().waitFor();
    }
    worked(shell, "restore", archive, "--replace");
    assertThat(worked(shell, "runs", "list").out()).contains("slow");
  }

  private void prepare(TestAccount account) {
    key = account.key("key1");
    account.tarn("access", "add", "service", "app", "--role", "reader");
    token = account.tarn("access", "token", "app");
    BlobContainerClient kept = service(account).createBlobContainer("kept");
    BlobClient blob = kept.getBlobClient("versioned");
    blob.upload(BinaryData.fromString("one"));
    blob.upload(BinaryData.fromString("two"), true);
    blob.setMetadata(Map.of("k", "v"));
    blob.setTags(Map.of("t", "1"));
    account.shell.write(".tarn/lake/raw/kept/by-hand", "dropped in");
    blobs = describe(kept);
    BlobContainerClient gone = service(account).createBlobContainer("gone");
    gone.getBlobClient("notes.tmp").upload(BinaryData.fromString("deleted"));
    gone.delete();
    service(account).createBlobContainer("data");
    log(account).create();
    queue(account).create();
    table(account).createTable();
  }

  private Object write(TestAccount account) throws Exception {
    BlobContainerClient data = service(account).getBlobContainerClient("data");
    AppendBlobClient log = log(account);
    QueueClient queue = queue(account);
    TableClient table = table(account);
    try (Connection first = connect(account, "db");
        Connection later = connect(account, "later");
        Statement transfers = first.createStatement();
        Statement inserts = later.createStatement();
        KafkaProducer<String, String> producer =
            new HubClients(account.server.connection).producer(Map.of("linger.ms", 0))) {
      first.setAutoCommit(false);
      for (int n = 1; !stop.get(); n++) {
        transfers.execute("INSERT debits VALUES (" + n + ")");
        transfers.execute("INSERT credits VALUES (" + n + ")");
        first.commit();
        data.getBlobClient("each/" + n).upload(BinaryData.fromString("n" + n));
        producer.send(new ProducerRecord<>("trips", n % 2, null, "{\"n\":" + n + "}")).get();
        byte[] line = (n + "\n").getBytes(UTF_8);
        log.appendBlock(new ByteArrayInputStream(line), line.length);
        queue.sendMessage("n" + n);
        table.createEntity(new TableEntity("p", "n" + n));
        assertThat(
                account
                    .shell
                    .piping("{\"id\":\"" + n + "\"}", "container", "put", "shop/carts")
                    .code())
            .isZero();
        inserts.execute("INSERT t (n) VALUES (" + n + ")");
        written.set(n);
      }
    }
    return true;
  }

  /** The first client stops at the hub, which is held up in a way of its own. This one has none. */
  private Object writePairs(TestAccount account) throws SQLException {
    BlobContainerClient data = service(account).getBlobContainerClient("data");
    try (Connection connection = connect(account, "later");
        Statement inserts = connection.createStatement()) {
      for (int n = 1; !stop.get(); n++) {
        inserts.execute("INSERT pairs VALUES (" + n + ")");
        data.getBlobClient("pairs/" + n).upload(BinaryData.fromString("n"));
      }
    }
    return true;
  }

  private Object run(Shell shell) throws InterruptedException {
    while (!stop.get()) {
      worked(shell, "run", "p");
      Thread.sleep(100);
    }
    return true;
  }

  private void verify(TestAccount account, Taken backup) throws Exception {
    Shell shell = account.shell;
    Copies sql = new Copies(shell);
    HubClients hubs = new HubClients(account.server.connection);
    BlobContainerClient data = service(account).getBlobContainerClient("data");
    List<String> lines = data.getBlobClient("log").downloadContent().toString().lines().toList();
    List<String> events = hubs.bodies("trips");
    int documents = (int) account.tarn("container", "query", "shop/carts").lines().count();
    List<Integer> counts =
        List.of(
            count(sql, "db", "debits"),
            count(data, "each/"),
            events.size(),
            lines.size(),
            queue(account).getProperties().getApproximateMessagesCount(),
            (int) table(account).listEntities().stream().count(),
            documents,
            count(sql, "later", "t"));
    int last = counts.get(counts.size() - 1);
    assertThat(counts).isSortedAccordingTo((a, b) -> b - a);
    assertThat(counts.get(0))
        .as(counts.toString())
        .isBetween(last, last + 1)
        .isEqualTo(count(sql, "db", "credits"));
    assertThat(last).isBetween(backup.least(), backup.most() + 1);
    assertThat(count(sql, "later", "pairs") - count(data, "pairs/")).isBetween(0, 1);
    assertThat(lines).isEqualTo(numbers(lines.size()));
    assertThat(data.getBlobClient("each/" + last).downloadContent()).hasToString("n" + last);
    assertThat(sql.sql("later", "INSERT t (n) VALUES (0); SELECT COUNT(DISTINCT id) FROM t"))
        .containsExactly("" + (last + 1));

    // The job, the capture and the link go on, and have each event once.
    List<String> each = numbers(events.size());
    sql.await(() -> sql.sql("db", "SELECT n FROM sums ORDER BY n"), each);
    sql.await(
        () ->
            sql.sql(
                "master",
                "SELECT n FROM OPENROWSET(BULK 'abfss://data@raw.dfs.core.windows.net/delta', FORMAT = 'DELTA') AS t ORDER BY n"),
        each);
    sql.await(
        () -> hubs.bodies("copies").stream().sorted().toList(), events.stream().sorted().toList());
    Path archive = shell.workspace().resolve(".tarn/lake/raw/archive");
    TestServer.await(() -> KilledHubIT.captured(archive).size() >= events.size());
    assertThat(KilledHubIT.captured(archive)).hasSameSizeAs(events).doesNotHaveDuplicates();
    sql.await("SELECT COUNT(*) FROM " + Copies.documents("shop", "carts", ""), "" + documents);
    try (KafkaProducer<String, String> producer = hubs.producer(Map.of())) {
      producer.send(new ProducerRecord<>("trips", "{\"n\":" + (events.size() + 1) + "}")).get();
    }
    sql.await(() -> sql.sql("db", "SELECT n FROM sums ORDER BY n"), numbers(events.size() + 1));

    assertThat(describe(service(account).getBlobContainerClient("kept")))
        .hasSizeGreaterThan(2)
        .isEqualTo(blobs);
    BlobContainerItem gone =
        service(account)
            .listBlobContainers(
                new ListBlobContainersOptions()
                    .setPrefix("gone")
                    .setDetails(new BlobContainerListDetails().setRetrieveDeleted(true)),
                null)
            .iterator()
            .next();
    assertThat(
            service(account)
                .undeleteBlobContainer("gone", gone.getVersion())
                .getBlobClient("notes.tmp")
                .downloadContent())
        .hasToString("deleted");

    Shell reader = new Shell(shell.workspace(), Map.of("TARN_TOKEN", token));
    sql.await(
        () ->
            worked(reader, "runs", "list", "--limit", "1000", "--json")
                .json()
                .path("runs")
                .valueStream()
                .map(run -> run.path("status").asText())
                .distinct()
                .toList(),
        List.of("Succeeded"));
    assertThat(reader.tarn("backup", folder + "/refused.tar", "--with-keys").err())
        .contains("Owner");
    assertThat(
            account.tarn(
                "kql",
                "StorageBlobLogs | where Uri has 'notes.tmp' and OperationName == 'PutBlob' | count",
                "--format",
                "csv"))
        .endsWith("\n1");
  }

  private static List<String> describe(BlobContainerClient container) {
    List<String> all = new ArrayList<>();
    BlobListDetails details =
        new BlobListDetails()
            .setRetrieveVersions(true)
            .setRetrieveMetadata(true)
            .setRetrieveTags(true);
    for (BlobItem item : container.listBlobs(new ListBlobsOptions().setDetails(details), null)) {
      BlobClient blob = container.getBlobVersionClient(item.getName(), item.getVersionId());
      BlobProperties has = blob.getProperties();
      all.add(
          Stream.of(
                  item.getName(),
                  item.getVersionId(),
                  item.getMetadata(),
                  item.getTags(),
                  has.getETag(),
                  has.getCreationTime(),
                  has.getLastModified(),
                  blob.downloadContent())
              .map(String::valueOf)
              .collect(Collectors.joining(" ")));
    }
    return all;
  }

  private static int count(Copies sql, String database, String table) {
    return Integer.parseInt(sql.sql(database, "SELECT COUNT(*) FROM " + table).get(0));
  }

  private static int count(BlobContainerClient container, String prefix) {
    return (int)
        container.listBlobs(new ListBlobsOptions().setPrefix(prefix), null).stream().count();
  }

  private static List<String> numbers(int last) {
    return IntStream.rangeClosed(1, last).mapToObj(Integer::toString).toList();
  }

  private Shell workspace(String name) {
    Shell shell = new Shell(folder.resolve(name));
    shell.write("tarn.yaml", YAML);
    shell.pipeline("p", Shell.loop(5, Shell.setNote("a", "b")));
    return shell;
  }

  private static HubJob job(Shell shell) {
    return new HubJob(shell, "job")
        .query(
            "SELECT n INTO copies FROM trips SELECT n INTO sums FROM trips SELECT n INTO delta FROM trips",
            "")
        .hub("Input", "trips")
        .hub("Output", "copies")
        .port(
            "Output",
            "sums",
            "SQL Database",
            "Json",
            "'SqlDatabaseProperties':{'Database':'db','Table':'sums'}")
        .port(
            "Output",
            "delta",
            "Blob Storage",
            "Delta",
            "'BlobStorageProperties':{'AccountName':'raw','Container':'data','PathPattern':'delta'}");
  }

  private static long job(Shell shell, String metric) {
    return new HubJob(shell, "job").metric(metric);
  }

  private static FutureTask<?> start(Callable<Object> work) {
    FutureTask<Object> task = new FutureTask<>(work);
    new Thread(task).start();
    return task;
  }

  private static Connection connect(TestAccount account, String database) throws SQLException {
    JsonNode sql = account.server.connection.path("sql");
    return DriverManager.getConnection(
        "jdbc:sqlserver://127.0.0.1:%s;trustServerCertificate=true;databaseName=%s"
            .formatted(sql.get("port"), database),
        sql.get("user").asText(),
        sql.get("password").asText());
  }

  private BlobServiceClient service(TestAccount account) {
    return new BlobServiceClientBuilder()
        .endpoint(account.secureUrl("Blob"))
        .httpClient(account.http)
        .credential(new StorageSharedKeyCredential("raw", key))
        .buildClient();
  }

  private AppendBlobClient log(TestAccount account) {
    return service(account)
        .getBlobContainerClient("data")
        .getBlobClient("log")
        .getAppendBlobClient();
  }

  private QueueClient queue(TestAccount account) {
    return account
        .queues()
        .credential(new StorageSharedKeyCredential("raw", key))
        .buildClient()
        .getQueueClient("numbers");
  }

  private TableClient table(TestAccount account) {
    return account
        .tables()
        .credential(new AzureNamedKeyCredential("raw", key))
        .buildClient()
        .getTableClient("numbers");
  }
}
