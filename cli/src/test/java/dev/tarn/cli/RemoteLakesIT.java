package dev.tarn.cli;

import static dev.tarn.cli.FactoryFiles.error;
import static dev.tarn.cli.FactoryFiles.output;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.cli.outside.ServerProcess;
import dev.tarn.connectors.cloud.AzureAccount;
import dev.tarn.connectors.cloud.AzureStore;
import dev.tarn.connectors.cloud.S3Account;
import dev.tarn.connectors.cloud.S3Store;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.lake.RemoteStore;
import java.io.ByteArrayOutputStream;
import java.io.FileInputStream;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One suite for both kinds: a second Tarn as Azure Storage, and SeaweedFS as S3. */
class RemoteLakesIT {
  private static final String S3_KEY = "s3cret-of-the-bucket";

  private static TestAccount azure;
  private static String s3;

  @TempDir Path workspace;

  @BeforeAll
  static void start(@TempDir Path other) throws Exception {
    azure = new TestAccount(other);
    ServerProcess weed = new ServerProcess("s3");
    Files.writeString(
        weed.folder.resolve("s3.json"),
        "{'identities': [{'name': 'a', 'actions': ['Admin'], 'credentials': [{'accessKey': 'id', 'secretKey': '%s'}]}]}"
            .formatted(S3_KEY)
            .replace('\'', '"'));
    List<String> command =
        new ArrayList<>(
            List.of(
                ServerProcess.program("weed"),
                "server",
                "-dir=.",
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-master.volumeSizeLimitMB=200",
                "-volume.max=20",
                "-volume.minFreeSpace=0",
                "-master.raftHashicorp",
                "-s3",
                "-s3.config=s3.json",
                "-s3.port=" + weed.port,
                "-s3.port.iceberg=0",
                "-s3.localSocket=s3.sock",
                "-filer.localSocket=filer.sock"));
    for (String port :
        "master.port master.port.grpc volume.port volume.port.grpc filer.port filer.port.grpc s3.port.grpc"
            .split(" ")) {
      command.add("-" + port + "=" + ServerProcess.freePort());
    }
    weed.start(command);
    s3 = "http://127.0.0.1:" + weed.port;
    // This service makes a bucket when an administrator first writes to it.
    Path seed = Files.writeString(other.resolve("seed"), "x");
    store("s3").publish(Map.of("data/seed", seed), new Cancellation());
  }

  @AfterAll
  static void stop() throws Exception {
    azure.close();
  }

  private static RemoteStore store(String kind) {
    return kind.equals("s3")
        ? new S3Store(
            "S3",
            new S3Account(
                Optional.of(URI.create(s3)), S3Account.USUAL_REGION, true, "id", S3_KEY, ""))
        : new AzureStore(
            "Azure", AzureAccount.ofConnectionString(azure.connectionString(), () -> ""));
  }

  /** A factory whose linked service "far" is bound to the store. */
  private FactoryFiles bound(String kind, String secret) {
    FactoryFiles factory = new FactoryFiles(workspace);
    factory
        .shell()
        .piping(
            secret, "secret", "set", kind.equals("s3") ? "far-secretAccessKey" : "far-accountKey");
    return kind.equals("s3")
        ? factory.service("far", "AmazonS3", "'accessKeyId': 'id'").bind("far: {url: '" + s3 + "'}")
        : factory
            .service(
                "far",
                "AzureBlobFS",
                "'url': 'https://raw.dfs.core.windows.net', 'encryptedCredential': 'x'")
            .bind("far: {url: '" + azure.url("Blob") + "'}");
  }

  private FactoryFiles bound(String kind) {
    return bound(kind, kind.equals("s3") ? S3_KEY : azure.key("key1"));
  }

  /** A workspace whose account "far" is the store. */
  private Shell named(String kind) {
    Shell shell = new Shell(workspace);
    shell.write(
        "tarn.yaml",
        "databases: {lake: {kind: serverless}}\nremoteLakes:\n  far: "
            + (kind.equals("s3")
                ? "{buckets: data, url: '%s', accessKeyId: id, secretAccessKey: %s}"
                    .formatted(s3, S3_KEY)
                : "{connectionString: '" + azure.connectionString() + "'}"));
    return shell;
  }

  private static String worked(Shell shell, String... line) {
    Outcome outcome = shell.tarn(line);
    assertThat(outcome.code()).as(outcome.out() + outcome.err()).isZero();
    return outcome.out();
  }

  @ParameterizedTest
  @ValueSource(strings = {"azure", "s3"})
  void copyAndTheFileActivitiesWork(String kind) throws Exception {
    FactoryFiles factory =
        bound(kind).csv("in.csv", "id,name\n1,Åsa\n2,Bo\n").file("back.csv", "DelimitedText");
    factory.dataset(
        "there",
        "Parquet",
        "far",
        "'location': {'container': 'data', 'folderPath': 'copy/a b+é', 'fileName': '100%.parquet'}");
    factory.dataset(
        "folder", "Binary", "far", "'location': {'container': 'data', 'folderPath': 'copy'}");

    output(
        factory.copy("in.csv", "'type': 'DelimitedTextSource'", "there", "'type': 'ParquetSink'"));
    output(
        factory.copy(
            "there", "'type': 'ParquetSource'", "back.csv", "'type': 'DelimitedTextSink'"));

    assertThat(factory.text("back.csv")).contains("\"1\",\"Åsa\"", "\"2\",\"Bo\"");
    assertThat(
            output(factory.on("folder", "GetMetadata", "'fieldList': ['childItems']"))
                .path("childItems")
                .toString())
        .isEqualTo("[{\"name\":\"a b+é\",\"type\":\"Folder\"}]");
    output(
        factory.on(
            "folder", "Delete", "'enableLogging': false, 'storeSettings': {'recursive': true}"));
    assertThat(
            output(factory.on("there", "GetMetadata", "'fieldList': ['exists']"))
                .path("exists")
                .asBoolean())
        .isFalse();
    assertThat(worked(factory.shell(), "check", "--connect")).contains("far", "connected");
  }

  @ParameterizedTest
  @ValueSource(strings = {"azure", "s3"})
  void aDataFlowMergesIntoADeltaTableThatSqlReads(String kind) {
    FactoryFiles factory = bound(kind);
    factory.resource(
        "dataflow",
        "f",
        """
        'type': 'MappingDataFlow', 'typeProperties': {
          'sources': [{'name': 'a', 'dataset': {'referenceName': 'in.csv'}}], 'sinks': [{'name': 'c', 'linkedService': {'referenceName': 'far'}}],
          'scriptLines': ['source(output(id as integer, s as string)) ~> a', 'a alterRow(upsertIf(true())) ~> b',
            'b sink(format: `delta`, fileSystem: `data`, folderPath: `table`, insertable: false, upsertable: true, keys: [`id`]) ~> c']}""");
    // The eleventh commit reads the table through its checkpoint.
    for (int pass = 0; pass < 12; pass++) {
      factory.csv("in.csv", "id,s\n%d,v%d\n".formatted(pass % 2, pass));
      output(
          factory.run("ExecuteDataFlow", "'typeProperties': {'dataflow': {'referenceName': 'f'}}"));
    }

    Shell shell = named(kind);
    String url =
        kind.equals("s3") ? "s3://data/table" : "https://far.dfs.core.windows.net/data/table";
    String query = "SELECT s FROM OPENROWSET(BULK '" + url + "', FORMAT = 'DELTA') r ORDER BY id";
    assertThat(worked(shell, "sql", "-d", "lake", "--format", "csv", "-Q", query).lines())
        .containsExactly("s", "v10", "v11");
    assertThat(worked(shell, "delta", "history", "far/data/table")).contains("MERGE");
    assertThat(workspace.resolve(".tarn/lake/far")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(strings = {"azure", "s3"})
  void aQuerySeesAFileAsItNowIsAndAPrincipalNeedsARole(String kind) {
    Shell shell = named(kind);
    String query =
        "SELECT * FROM OPENROWSET(BULK 'abfss://data@far/q/*.csv', FORMAT = 'CSV', PARSER_VERSION = '2.0') r";
    for (String word : List.of("one", "two")) {
      shell.write("a.csv", word + "\n");
      worked(
          shell, "lake", "cp", workspace.resolve("a.csv").toString(), "abfss://data@far/q/a.csv");
      assertThat(worked(shell, "sql", "-d", "lake", "-Q", query)).contains(word);
    }

    worked(shell, "access", "add", "service", "ann");
    worked(
        shell,
        "sql",
        "-d",
        "lake",
        "-Q",
        "CREATE USER ann FROM EXTERNAL PROVIDER; ALTER ROLE db_owner ADD MEMBER ann");
    Shell ann =
        new Shell(workspace, Map.of("TARN_TOKEN", worked(shell, "access", "token", "ann").strip()));
    Outcome refused = ann.tarn("sql", "-d", "lake", "-Q", query);
    assertThat(refused.out() + refused.err()).contains("no data role").doesNotContain("two");
    worked(shell, "storage", "grant", "ann", "Storage Blob Data Reader", "far/data");
    assertThat(worked(ann, "sql", "-d", "lake", "-Q", query)).contains("two");
  }

  @ParameterizedTest
  @ValueSource(strings = {"azure", "s3"})
  void filesOfAnySizeArriveWholeAndOneWriterWinsAName(String kind) throws Exception {
    RemoteStore store = store(kind);
    Map<String, Path> files = new LinkedHashMap<>();
    for (int size : new int[] {0, 1, 17 << 20}) {
      byte[] bytes = new byte[size];
      new Random(size).nextBytes(bytes);
      files.put("data/sizes/" + size, Files.write(workspace.resolve("f" + size), bytes));
    }
    store.publish(files, new Cancellation());

    for (Map.Entry<String, Path> file : files.entrySet()) {
      Path back = Path.of(file.getValue() + ".back");
      store.read(file.getKey(), back, new Cancellation());
      assertThat(Files.mismatch(back, file.getValue())).isEqualTo(-1);
      assertThat(store.stat(file.getKey()).orElseThrow().isFolder()).isFalse();
    }
    List<Path> rivals = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      rivals.add(Files.writeString(workspace.resolve("r" + i), "writer " + i));
    }
    assertThat(rivals.stream().map(file -> store.publishIfAbsent("data/once", file)))
        .containsExactly(true, false, false);
    assertThat(store.stat("absent/a")).isEmpty();
    assertThat(store.delete("data/sizes")).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"azure", "s3"})
  void aFileReplacedWhileItIsReadArrivesAsOneVersion(String kind) throws Exception {
    RemoteStore store = store(kind);
    int size = 9 << 20;
    Path before = Files.writeString(workspace.resolve("before"), "a".repeat(size));
    Path after = Files.writeString(workspace.resolve("after"), "b".repeat(size));
    store.publish(Map.of("data/replaced", before), new Cancellation());
    // A pipe holds the download up. One that starts again finds a plain file in its place.
    Path local = workspace.resolve("local");
    assertThat(new ProcessBuilder("mkfifo", local.toString()).start().waitFor()).isZero();
    CompletableFuture<Void> download =
        CompletableFuture.runAsync(() -> store.read("data/replaced", local, new Cancellation()));
    byte[] arrived;
    try (InputStream pipe = new FileInputStream(local.toFile())) {
      Files.delete(local);
      store.publish(Map.of("data/replaced", after), new Cancellation());
      ByteArrayOutputStream piped = new ByteArrayOutputStream();
      IOUtils.copy(pipe, piped);
      download.get();
      arrived = Files.exists(local) ? Files.readAllBytes(local) : piped.toByteArray();
    }

    assertThat(arrived.length).isEqualTo(size);
    assertThat(IntStream.range(0, size).map(i -> arrived[i]).distinct()).hasSize(1);
  }

  @Test
  void aListingGoesPastOnePage() {
    IntStream.range(0, 1_100).forEach(i -> azure.shell.write(".tarn/lake/raw/many/f" + i, ""));

    assertThat(store("azure").list("many")).hasSize(1_100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"azure", "s3"})
  void aWrongKeyNamesTheServiceAndNotTheKey(String kind) {
    FactoryFiles factory = bound(kind, "d3Jvbmcta2V5").csv("in.csv", "id\n1\n");
    factory.dataset(
        "there", "Parquet", "far", "'location': {'container': 'data', 'fileName': 'a.parquet'}");

    assertThat(
            error(
                factory.copy(
                    "in.csv", "'type': 'DelimitedTextSource'", "there", "'type': 'ParquetSink'")))
        .contains("The linked service 'far'", "status 403", "Check its key")
        .doesNotContain("d3Jvbmcta2V5");
  }

  @Test
  void aSignatureAllowsWhatItSays() {
    Shell shell = new Shell(workspace);
    shell.piping(
        azure.tarn("storage", "sas", "raw/seed", "--permissions", "rl").replaceFirst(".*\\?", ""),
        "secret",
        "set",
        "sas");
    shell.write(
        "tarn.yaml", "remoteLakes: {far: {url: '" + azure.url("Blob") + "', sas: {secret: sas}}}");

    assertThat(worked(shell, "lake", "ls", "far/seed")).contains("hello.txt");
    assertThat(shell.tarn("lake", "rm", "far/seed/hello.txt").err())
        .contains("The remote lake 'far'", "status 403")
        .doesNotContain("sig=");
  }
}
