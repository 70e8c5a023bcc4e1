package dev.tarn.cli;

import static dev.tarn.cli.TestAccount.put;
import static dev.tarn.cli.TestAccount.read;
import static dev.tarn.cli.TestAccount.refused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.specialized.AppendBlobClient;
import com.azure.storage.common.ParallelTransferOptions;
import com.azure.storage.file.datalake.DataLakeDirectoryClient;
import com.azure.storage.file.datalake.DataLakeFileClient;
import com.azure.storage.file.datalake.DataLakeFileSystemClient;
import com.azure.storage.file.datalake.DataLakeServiceClient;
import com.azure.storage.file.datalake.models.AccessControlChangeResult;
import com.azure.storage.file.datalake.models.DataLakeRequestConditions;
import com.azure.storage.file.datalake.models.FileRange;
import com.azure.storage.file.datalake.models.FileSystemItem;
import com.azure.storage.file.datalake.models.LeaseAction;
import com.azure.storage.file.datalake.models.LeaseStateType;
import com.azure.storage.file.datalake.models.ListPathsOptions;
import com.azure.storage.file.datalake.models.PathAccessControlEntry;
import com.azure.storage.file.datalake.models.PathHttpHeaders;
import com.azure.storage.file.datalake.models.PathItem;
import com.azure.storage.file.datalake.models.PathProperties;
import com.azure.storage.file.datalake.models.PathRemoveAccessControlEntry;
import com.azure.storage.file.datalake.options.DataLakeFileAppendOptions;
import com.azure.storage.file.datalake.options.DataLakeFileFlushOptions;
import com.azure.storage.file.datalake.options.DataLakePathCreateOptions;
import com.azure.storage.file.datalake.options.FileParallelUploadOptions;
import com.azure.storage.file.datalake.options.PathUpdateAccessControlRecursiveOptions;
import com.azure.storage.file.datalake.specialized.DataLakeLeaseClient;
import com.azure.storage.file.datalake.specialized.DataLakeLeaseClientBuilder;
import dev.tarn.core.addon.AddOn;
import dev.tarn.core.addon.AddOnJvm;
import dev.tarn.core.addon.AddOns;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Data Lake Gen2 as Azure's SDKs, Hadoop and Spark use it. */
class Gen2ClientsIT {
  @TempDir static Path workspace;
  private static TestAccount account;

  @AfterAll
  static void stop() throws Exception {
    account.close();
  }

  private static DataLakeServiceClient lake;

  @BeforeAll
  static void start() throws Exception {
    account = new TestAccount(workspace);
    lake = account.lakeWithKey(account.key("key1"));
  }

  private static DataLakeFileSystemClient filesystem() {
    return lake.createFileSystem(account.fresh("files"));
  }

  private static List<String> names(DataLakeFileSystemClient files, ListPathsOptions options) {
    return files.listPaths(options, null).stream().map(PathItem::getName).toList();
  }

  @Test
  void aSealedBlobTakesNoMoreData() {
    DataLakeFileClient file = lake.createFileSystem("sealed").getFileClient("log");
    AppendBlobClient blob =
        new BlobServiceClientBuilder()
            .connectionString(account.connectionString())
            .httpClient(account.http)
            .buildClient()
            .getBlobContainerClient("sealed")
            .getBlobClient("log")
            .getAppendBlobClient();
    blob.create();
    file.append(BinaryData.fromString("a"), 0);
    blob.seal();

    TestAccount.refused("409 BlobIsSealed", () -> file.flush(1, true));
    TestAccount.refused("409 BlobIsSealed", () -> file.append(BinaryData.fromString("b"), 1));
    assertThat(blob.getProperties().getBlobSize()).isZero();
  }

  @Test
  void appendsShowOnlyOnceFlushedAndLandInThePlainFile() throws Exception {
    DataLakeFileSystemClient files = filesystem();
    DataLakeFileClient file = files.createFile("a/b/é +%.txt");
    file.append(BinaryData.fromString("world"), 6);
    assertThat(file.getProperties().getFileSize()).isZero();
    refused("400 InvalidFlushPosition", () -> file.flush(11, true));
    file.append(BinaryData.fromString("hello "), 0);
    file.flush(11, true);
    file.append(BinaryData.fromString("!"), 11);
    file.flush(12, true);

    assertThat(read(files, "a/b/é +%.txt")).isEqualTo("hello world!");
    assertThat(workspace.resolve(".tarn/lake/raw/" + files.getFileSystemName() + "/a/b/é +%.txt"))
        .hasContent("hello world!");
    ByteArrayOutputStream part = new ByteArrayOutputStream();
    file.readWithResponse(part, new FileRange(6, 5L), null, null, false, null, Context.NONE);
    assertThat(part).hasToString("world");
    assertThat(files.getDirectoryClient("a/b").getProperties().isDirectory()).isTrue();
    assertThat(read(lake.getFileSystemClient("seed"), "hello.txt")).isEqualTo("hello");
  }

  @Test
  void aLargeFileGoesUpInParallelPieces() {
    byte[] content = new byte[3_000_001];
    new Random(1).nextBytes(content);
    DataLakeFileClient file = filesystem().getFileClient("large.bin");
    file.uploadWithResponse(
        new FileParallelUploadOptions(BinaryData.fromBytes(content))
            .setParallelTransferOptions(
                new ParallelTransferOptions()
                    .setBlockSizeLong(250_000L)
                    .setMaxSingleUploadSizeLong(1L)),
        null,
        Context.NONE);
    ByteArrayOutputStream back = new ByteArrayOutputStream();
    file.read(back);
    assertThat(back.toByteArray()).isEqualTo(content);
  }

  @Test
  void propertiesAndConditions() {
    DataLakeFileSystemClient files = filesystem();
    DataLakeFileClient file = files.getFileClient("data.csv");
    file.createWithResponse(
        new DataLakePathCreateOptions()
            .setMetadata(Map.of("a_b", "1", "a1", "2"))
            .setPathHttpHeaders(new PathHttpHeaders().setContentType("text/csv")),
        null,
        Context.NONE);
    PathProperties before = file.getProperties();
    assertThat(before.getMetadata()).isEqualTo(Map.of("a_b", "1", "a1", "2"));
    assertThat(before.getOwner() + " " + before.getPermissions()).isEqualTo("$superuser rw-r-----");
    assertThat(before.getContentType()).isEqualTo("text/csv");
    file.setMetadata(Map.of("a_b", "3", "a1", "4", "ab", "5"));

    refused("409 PathAlreadyExists", () -> files.createFile("data.csv"));
    refused("409 PathConflict", () -> files.createDirectory("data.csv/inner"));
    refused("404 PathNotFound", () -> files.deleteFile("absent"));
    refused("404 FilesystemNotFound", () -> lake.getFileSystemClient("absent").createFile("x"));
    refused(
        "412 ConditionNotMet",
        () ->
            file.deleteWithResponse(
                new DataLakeRequestConditions().setIfMatch(before.getETag()), null, Context.NONE));
    assertThat(lake.listFileSystems().stream().map(FileSystemItem::getName))
        .contains(files.getFileSystemName());
    files.delete();
    assertThat(files.exists()).isFalse();
  }

  @Test
  void listsInPagesWithFolders() {
    DataLakeFileSystemClient files = filesystem();
    List.of("d/1", "d/2", "d/e/3", "d-x", "z").forEach(name -> put(files, name, name));
    files.createDirectory("empty");

    for (int size : List.of(1, 2, 100)) {
      assertThat(names(files, new ListPathsOptions().setMaxResults(size)))
          .containsExactlyInAnyOrder("d", "d-x", "empty", "z");
      assertThat(names(files, new ListPathsOptions().setRecursive(true).setMaxResults(size)))
          .containsExactlyInAnyOrder("d", "d/1", "d/2", "d/e", "d/e/3", "d-x", "empty", "z");
    }
    assertThat(names(files, new ListPathsOptions().setPath("d")))
        .containsExactly("d/1", "d/2", "d/e");
    PathItem item = files.listPaths(new ListPathsOptions().setPath("d/e"), null).iterator().next();
    assertThat(item.getContentLength()).isEqualTo(5);
    assertThat(item.getPermissions()).isEqualTo("rw-r-----");
    assertThat(item.getCreationTime()).isAfter(OffsetDateTime.now(ZoneOffset.UTC).minusHours(1));
    refused("404 PathNotFound", () -> names(files, new ListPathsOptions().setPath("absent")));
  }

  @Test
  void renamesAndDeletesWholeFolders() {
    DataLakeFileSystemClient files = filesystem();
    DataLakeFileSystemClient other = filesystem();
    put(files, "in/a b/1.txt", "one").setMetadata(Map.of("kept", "yes"));
    DataLakeDirectoryClient folder = files.getDirectoryClient("in/a b");

    refused("404 RenameDestinationParentPathNotFound", () -> folder.rename(null, "no/such"));
    refused("409 InvalidRenameSourcePath", () -> folder.rename(null, "in/a b/inner"));
    DataLakeDirectoryClient moved = folder.rename(other.getFileSystemName(), "out é");
    refused("404 SourcePathNotFound", () -> folder.rename(null, "again"));

    assertThat(read(other, "out é/1.txt")).isEqualTo("one");
    assertThat(moved.getFileClient("1.txt").getProperties().getMetadata()).containsKey("kept");
    assertThat(names(files, new ListPathsOptions().setRecursive(true))).containsExactly("in");
    refused("409 DirectoryNotEmpty", moved::delete);
    moved.deleteRecursively();
    assertThat(names(other, new ListPathsOptions())).isEmpty();
  }

  @Test
  void aLeaseKeepsOtherWritersOut() {
    DataLakeFileSystemClient files = filesystem();
    DataLakeFileClient file = files.createFile("locked");
    DataLakeLeaseClient lease = new DataLakeLeaseClientBuilder().fileClient(file).buildClient();
    lease.acquireLease(-1);
    refused("412 LeaseIdMissing", () -> file.append(BinaryData.fromString("x"), 0));
    refused("412 LeaseIdMissing", () -> file.rename(null, "moved"));
    refused("412 LeaseIdMissing", file::delete);
    lease.releaseLease();

    String id = UUID.randomUUID().toString();
    file.appendWithResponse(
        BinaryData.fromString("x"),
        0,
        new DataLakeFileAppendOptions()
            .setLeaseAction(LeaseAction.ACQUIRE)
            .setProposedLeaseId(id)
            .setLeaseDuration(60),
        null,
        Context.NONE);
    assertThat(file.getProperties().getLeaseState()).isEqualTo(LeaseStateType.LEASED);
    file.flushWithResponse(
        1,
        new DataLakeFileFlushOptions()
            .setLeaseAction(LeaseAction.RELEASE)
            .setRequestConditions(new DataLakeRequestConditions().setLeaseId(id)),
        null,
        Context.NONE);
    assertThat(file.getProperties().getLeaseState()).isEqualTo(LeaseStateType.AVAILABLE);
    assertThat(read(files, "locked")).isEqualTo("x");
  }

  @Test
  void changesAclsRecursivelyInBatches() {
    DataLakeFileSystemClient files = filesystem();
    List.of("top/1", "top/a/2", "top/a/3", "top/b/4", "other")
        .forEach(name -> put(files, name, "x"));
    DataLakeDirectoryClient top = files.getDirectoryClient("top");
    String user = "user:" + UUID.randomUUID();
    List<Long> batches = new ArrayList<>();

    AccessControlChangeResult result =
        top.updateAccessControlRecursiveWithResponse(
                new PathUpdateAccessControlRecursiveOptions(
                        PathAccessControlEntry.parseList(user + ":r-x,default:" + user + ":r-x"))
                    .setBatchSize(2)
                    .setProgressHandler(
                        it -> batches.add(it.getValue().getBatchCounters().getChangedFilesCount())),
                null,
                Context.NONE)
            .getValue();

    assertThat(batches).hasSize(4);
    assertThat(result.getCounters().getChangedDirectoriesCount()).isEqualTo(3);
    assertThat(result.getCounters().getChangedFilesCount()).isEqualTo(4);
    assertThat(acl(files, "top/b/4"))
        .isEqualTo("user::rw-," + user + ":r-x,group::r--,mask::r-x,other::---");
    assertThat(acl(files, "top/a")).contains("default:" + user);
    assertThat(acl(files, "other")).doesNotContain(user);
    top.removeAccessControlRecursive(
        PathRemoveAccessControlEntry.parseList(user + ",default:" + user));
    assertThat(acl(files, "top/a") + acl(files, "top/a/3")).doesNotContain(user);
  }

  private static String acl(DataLakeFileSystemClient files, String path) {
    return PathAccessControlEntry.serializeList(
        files.getFileClient(path).getAccessControl().getAccessControlList());
  }

  @Test
  void badRequestsGetAzuresCodes() throws Exception {
    String seed = account.url("Blob") + "/seed";
    String[] owner = {"Authorization", "Bearer " + account.server.token()};
    Map.of(
            "/hello.txt?action=frobnicate", "400 FeatureNotSupported",
            "/hello.txt?action=append", "400 MissingRequiredQueryParameter",
            "/hello.txt?action=flush&position=x", "400 InvalidQueryParameterValue",
            "/%2e%2e/%2e%2e/state.db?action=append&position=0", "400 InvalidResourceName",
            "/absent?action=append&position=0", "404 PathNotFound")
        .forEach(
            (target, expected) ->
                assertThat(
                        assertDoesNotThrow(() -> account.send("PATCH", seed + target, "", owner)))
                    .as(target)
                    .isEqualTo(expected));
    assertThat(account.exchange("PATCH", seed + "/x?action=frobnicate", "", owner).body())
        .contains("action=frobnicate");
    assertThat(account.send("DELETE", seed + "/?recursive=true", "", owner))
        .isEqualTo("400 InvalidUri");
    assertThat(
            account.send(
                "PUT",
                seed + "/x",
                "",
                owner[0],
                owner[1],
                "x-ms-rename-source",
                "/seed/../../state.db"))
        .isEqualTo("400 InvalidResourceName");
    assertThat(
            account.send(
                "PATCH",
                seed + "/hello.txt?action=append&position=5",
                "x",
                owner[0],
                owner[1],
                "Content-MD5",
                "AAAAAAAAAAAAAAAAAAAAAA=="))
        .isEqualTo("400 Md5Mismatch");
    assertThat(
            account
                .exchange("GET", account.url("Blob") + "?resource=account&prefix=se", "", owner)
                .body())
        .contains("\"name\":\"seed\"");
  }

  @Test
  void theJavaScriptSdkWorks(@TempDir Path clients) throws Exception {
    OutsidePrograms programs = new OutsidePrograms(clients);
    programs.installNodePackage("src/test/datalake-client");
    String report =
        programs.run(
            Map.of(
                "TARN_URL", account.secureUrl("Blob"),
                "TARN_KEY", account.key("key2"),
                "TARN_TOKEN", account.server.token(),
                "NODE_EXTRA_CA_CERTS", account.server.certificate().toString(),
                "NO_PROXY", "127.0.0.1"),
            "node",
            "--test-reporter=tap",
            "datalake.js");
    assertThat(report).contains("# pass 5");
  }

  @Test
  void hadoopAndSparkWorkThroughAbfss(@TempDir Path folder) throws Exception {
    lake.createFileSystem("spark");
    AddOns.standard().install(AddOn.SPARK);
    List<String> options =
        List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Djavax.net.ssl.trustStore=" + trustStore(folder),
            "-Dspark.hadoop.fs.azure.abfs.endpoint="
                + URI.create(account.url("Blob")).getAuthority());
    String[] command =
        AddOnJvm.command(AddOns.standard(), AddOn.SPARK, options, AbfsSession.class.getName())
            .toArray(String[]::new);

    String output =
        new OutsidePrograms(folder).run(Map.of("TARN_KEY", account.key("key1")), command);

    assertThat(output).contains("Hadoop is done.", "Spark read [8,1035]");
    assertThat(
            account.tarn(
                "sql",
                "--format",
                "csv",
                "-Q",
                "SELECT COUNT(*) n, SUM(fare) s FROM OPENROWSET(BULK '"
                    + AbfsSession.ROOT
                    + "trips', FORMAT = 'DELTA') t"))
        .contains("8,1035");
  }

  private static Path trustStore(Path folder) throws Exception {
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    Path file = folder.resolve("trust.jks");
    try (InputStream in = Files.newInputStream(account.server.certificate());
        OutputStream out = Files.newOutputStream(file)) {
      store.setCertificateEntry(
          "tarn", CertificateFactory.getInstance("X.509").generateCertificate(in));
      store.store(out, "public".toCharArray());
    }
    return file;
  }
}
