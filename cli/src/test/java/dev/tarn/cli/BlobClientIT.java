package dev.tarn.cli;

import static dev.tarn.cli.TestAccount.refused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.core.http.rest.Response;
import com.azure.core.util.BinaryData;
import com.azure.storage.blob.BlobClient;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobServiceClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.batch.BlobBatch;
import com.azure.storage.blob.batch.BlobBatchClient;
import com.azure.storage.blob.batch.BlobBatchClientBuilder;
import com.azure.storage.blob.models.AccessTier;
import com.azure.storage.blob.models.BlobContainerItem;
import com.azure.storage.blob.models.BlobContainerListDetails;
import com.azure.storage.blob.models.BlobHttpHeaders;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.BlobRange;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.BlobRetentionPolicy;
import com.azure.storage.blob.models.BlobServiceProperties;
import com.azure.storage.blob.models.BlockListType;
import com.azure.storage.blob.models.DeleteSnapshotsOptionType;
import com.azure.storage.blob.models.ListBlobContainersOptions;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.blob.models.ParallelTransferOptions;
import com.azure.storage.blob.models.TaggedBlobItem;
import com.azure.storage.blob.options.BlobParallelUploadOptions;
import com.azure.storage.blob.options.FindBlobsOptions;
import com.azure.storage.blob.sas.BlobSasPermission;
import com.azure.storage.blob.sas.BlobServiceSasSignatureValues;
import com.azure.storage.blob.specialized.AppendBlobClient;
import com.azure.storage.blob.specialized.BlobClientBase;
import com.azure.storage.blob.specialized.BlobLeaseClient;
import com.azure.storage.blob.specialized.BlobLeaseClientBuilder;
import dev.tarn.engine.testing.Folders;
import java.io.ByteArrayOutputStream;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Azure's Java SDK for blobs, against a server. */
class BlobClientIT {
  @TempDir static Path workspace;
  private static TestAccount account;
  private static BlobServiceClient service;
  private BlobContainerClient container;

  @BeforeAll
  static void serve() throws Exception {
    Shell shell = new Shell(workspace);
    shell.write(
        "tarn.yaml",
        """
        storage:
          raw: { rehydrationSeconds: 0, containerSoftDeleteDays: 3 }
          kept: { versioning: true }
          soft: {}
          real: { hierarchicalNamespace: true }
        """);
    shell.pipeline("OnFile", Shell.setNote("Note", "x"));
    shell.write(
        "trigger/Arrival.json",
        """
        {"name": "Arrival", "properties": {"type": "BlobEventsTrigger", "runtimeState": "Started",
          "pipelines": [{"pipelineReference": {"referenceName": "OnFile"}}],
          "typeProperties": {"blobPathBeginsWith": "/seed/blobs/in/", "events": ["Microsoft.Storage.BlobCreated"],
            "scope": "/subscriptions/s/resourceGroups/g/providers/Microsoft.Storage/storageAccounts/raw"}}}
        """);
    account = new TestAccount(workspace);
    service = serviceOf("raw");
  }

  private static BlobServiceClient serviceOf(String name) {
    return new BlobServiceClientBuilder()
        .connectionString(
            account.server.connection.at("/storage/" + name + "/connectionString").asText())
        .httpClient(account.http)
        .buildClient();
  }

  @AfterAll
  static void stop() throws Exception {
    account.close();
  }

  @BeforeEach
  void makeContainer() {
    container = service.createBlobContainer(account.fresh("box"));
  }

  @Test
  void uploadsInBlocksAndReadsRanges(@TempDir Path folder) throws Exception {
    byte[] content = new byte[3_500_000];
    new Random(1).nextBytes(content);
    BlobClient blob = container.getBlobClient("big/file.bin");
    blob.uploadWithResponse(
        new BlobParallelUploadOptions(BinaryData.fromBytes(content))
            .setComputeMd5(true)
            .setParallelTransferOptions(
                new ParallelTransferOptions()
                    .setBlockSizeLong(1L << 20)
                    .setMaxSingleUploadSizeLong(1L << 20))
            .setHeaders(new BlobHttpHeaders().setContentType("a/b; charset=utf-8"))
            .setMetadata(Map.of("MixedCase", "v")),
        null,
        null);
    assertThat(fileOf("big/file.bin")).hasBinaryContent(content);
    assertThat(blob.getBlockBlobClient().listBlocks(BlockListType.ALL).getCommittedBlocks())
        .hasSize(4);
    assertThat(blob.getProperties().getContentType()).isEqualTo("a/b; charset=utf-8");
    assertThat(
            container.listBlobs(
                new ListBlobsOptions().setDetails(new BlobListDetails().setRetrieveMetadata(true)),
                null))
        .extracting(BlobItem::getMetadata)
        .containsExactly(Map.of("MixedCase", "v"));
    blob.downloadToFile(folder.resolve("copy").toString());
    assertThat(folder.resolve("copy")).hasBinaryContent(content);
    ByteArrayOutputStream part = new ByteArrayOutputStream();
    blob.downloadStreamWithResponse(part, new BlobRange(5, 3L), null, null, true, null, null);
    assertThat(part.toByteArray()).containsExactly(content[5], content[6], content[7]);
    put("empty", "").downloadToFile(folder.resolve("empty").toString());
    assertThat(folder.resolve("empty")).isEmptyFile();
  }

  @Test
  void appendsAndSeals() {
    AppendBlobClient log = container.getBlobClient("log").getAppendBlobClient();
    log.create();
    log.appendBlock(BinaryData.fromString("ab").toStream(), 2);
    log.appendBlockFromUrl(signed(put("more", "cde")), new BlobRange(1));
    log.seal();
    refused("409 BlobIsSealed", () -> log.appendBlock(BinaryData.fromString("x").toStream(), 1));
    assertThat(fileOf("log")).hasContent("abde");
    assertThat(log.getProperties().getCommittedBlockCount()).isEqualTo(2);
  }

  @Test
  void listsPagesAndFolders() {
    List<String> names = List.of("a.txt", "a/1", "a/b/2", "a0", "é <&>");
    names.forEach(name -> put(name, "x"));
    assertThat(container.listBlobs(new ListBlobsOptions().setMaxResultsPerPage(2), null))
        .extracting(BlobItem::getName)
        .isEqualTo(names);
    assertThat(container.listBlobsByHierarchy("a/"))
        .extracting(BlobItem::getName)
        .containsExactlyInAnyOrder("a/1", "a/b/");
    container.getBlobClient("a/b/2").delete();
    assertThat(fileOf("a/b")).doesNotExist();
    BlobContainerClient real = serviceOf("real").createBlobContainer("tree");
    real.getBlobClient("d/f").upload(BinaryData.fromString("x"));
    real.getBlobClient("d/f").delete();
    assertThat(real.listBlobs()).extracting(BlobItem::getName).containsExactly("d");
    assertThat(real.getBlobClient("d").getProperties().getMetadata())
        .containsEntry("hdi_isfolder", "true");
  }

  @Test
  void holdsConditionsAndLeases() throws Exception {
    BlobClient blob = put("f", "one");
    refused("409 BlobAlreadyExists", () -> blob.upload(BinaryData.fromString("two")));
    String etag = blob.getProperties().getETag();
    Files.writeString(fileOf("f"), "by hand");
    refused(
        "412 ConditionNotMet",
        () ->
            blob.deleteWithResponse(
                null, new BlobRequestConditions().setIfMatch(etag), null, null));
    BlobLeaseClient lease = new BlobLeaseClientBuilder().blobClient(blob).buildClient();
    lease.acquireLease(-1);
    refused("412 LeaseIdMissing", blob::delete);
    assertThat(account.shell.tarn("lake", "rm", lakePath("f")).err()).contains("is leased");
    lease.releaseLease();
    blob.delete();
    assertThat(blob.exists()).isFalse();
  }

  @Test
  void findsByTags() {
    put("1", "x").setTags(Map.of("day", "2024-01-01", "kind", "a"));
    put("2", "x").setTags(Map.of("day", "2024-02-01"));
    put("3", "x").setTags(Map.of("day", "2024-03-01"));
    String where =
        "@container = '%s' AND \"day\" > '2024-01-15'".formatted(container.getBlobContainerName());
    assertThat(
            service.findBlobsByTags(
                new FindBlobsOptions(where).setMaxResultsPerPage(1), null, null))
        .extracting(TaggedBlobItem::getName)
        .containsExactly("2", "3");
    refused(
        "412 ConditionNotMet",
        () ->
            container
                .getBlobClient("1")
                .deleteWithResponse(
                    null,
                    new BlobRequestConditions().setTagsConditions("kind <> 'a' OR (day = 'x')"),
                    null,
                    null));
  }

  @Test
  void copiesOnlyWhatTheCallerMayRead() {
    BlobClient source = put("from", "text");
    BlobClient copy = container.getBlobClient("to");
    copy.beginCopy(source.getBlobUrl(), null).waitForCompletion();
    assertThat(copy.downloadContent().toString()).isEqualTo("text");
    BlobClient elsewhere = serviceOf("real").createBlobContainer("copies").getBlobClient("to");
    refused("401 CannotVerifyCopySource", () -> elsewhere.copyFromUrl(source.getBlobUrl()));
    elsewhere.copyFromUrl(signed(source));
    assertThat(elsewhere.getProperties().getCopySource()).doesNotContain("sig=");
    refused("400 FeatureNotSupported", () -> copy.copyFromUrl("http://127.0.0.1:1/raw/c/b"));
  }

  @Test
  void runsBatches() {
    BlobBatchClient client = new BlobBatchClientBuilder(service).buildClient();
    BlobBatch batch = client.getBlobBatch();
    Response<Void> there = batch.deleteBlob(put("x", "x").getBlobUrl());
    Response<Void> absent = batch.deleteBlob(container.getBlobClient("y").getBlobUrl());
    client.submitBatchWithResponse(batch, false, null, null);
    assertThat(there.getStatusCode()).isEqualTo(202);
    refused("404 BlobNotFound", absent::getStatusCode);
    assertThat(fileOf("x")).doesNotExist();
  }

  @Test
  void keepsSnapshotsAndVersions() {
    BlobClient blob = serviceOf("kept").createBlobContainer("box").getBlobClient("f");
    blob.upload(BinaryData.fromString("one"));
    String first = blob.getProperties().getVersionId();
    BlobClientBase snapshot = blob.createSnapshot();
    blob.upload(BinaryData.fromString("two"), true);
    refused("409 SnapshotsPresent", blob::delete);
    assertThat(snapshot.downloadContent().toString()).isEqualTo("one");
    blob.deleteWithResponse(DeleteSnapshotsOptionType.INCLUDE, null, null, null);
    assertThat(
            blob.getContainerClient()
                .listBlobs(
                    new ListBlobsOptions()
                        .setMaxResultsPerPage(1)
                        .setDetails(new BlobListDetails().setRetrieveVersions(true)),
                    null))
        .hasSize(2);
    blob.beginCopy(blob.getVersionClient(first).getBlobUrl(), null).waitForCompletion();
    assertThat(blob.downloadContent().toString()).isEqualTo("one");
  }

  @Test
  void undeletesBlobsAndContainers() {
    BlobServiceClient soft = serviceOf("soft");
    soft.setProperties(
        new BlobServiceProperties()
            .setDeleteRetentionPolicy(new BlobRetentionPolicy().setEnabled(true).setDays(2)));
    assertThat(soft.getProperties().getDeleteRetentionPolicy().getDays()).isEqualTo(2);
    BlobClient blob = soft.createBlobContainer("box").getBlobClient("d/f");
    blob.upload(BinaryData.fromString("one"));
    blob.delete();
    assertThat(
            blob.getContainerClient()
                .listBlobs(
                    new ListBlobsOptions()
                        .setDetails(new BlobListDetails().setRetrieveDeletedBlobs(true)),
                    null))
        .extracting(BlobItem::isDeleted)
        .containsExactly(true);
    blob.undelete();
    assertThat(blob.downloadContent().toString()).isEqualTo("one");

    put("f", "x").setMetadata(Map.of("k", "v"));
    container.delete();
    String name = container.getBlobContainerName();
    BlobContainerItem deleted =
        service
            .listBlobContainers(
                new ListBlobContainersOptions()
                    .setPrefix(name)
                    .setDetails(new BlobContainerListDetails().setRetrieveDeleted(true)),
                null)
            .iterator()
            .next();
    service.undeleteBlobContainer(name, deleted.getVersion());
    assertThat(container.getBlobClient("f").getProperties().getMetadata()).containsEntry("k", "v");
  }

  @Test
  void keepsAnArchivedBlobFromEveryReader() {
    BlobClient blob = put("t.csv", "a\n1\n");
    blob.setAccessTier(AccessTier.ARCHIVE);
    refused("409 BlobArchived", blob::downloadContent);
    String query =
        "SELECT * FROM OPENROWSET(BULK 'https://raw.dfs.core.windows.net/%s/t.csv', FORMAT = 'CSV', PARSER_VERSION = '2.0') r"
            .formatted(container.getBlobContainerName());
    Outcome sql = account.shell.tarn("sql", "-Q", query);
    assertThat(sql.out() + sql.err()).contains("archive tier");
    assertThat(account.shell.tarn("lake", "cp", lakePath("t.csv"), lakePath("u.csv")).err())
        .contains("archive tier");
    assertThat(
            blob.setAccessTierWithResponse(AccessTier.COOL, null, null, null, null).getStatusCode())
        .isEqualTo(202);
    assertThat(blob.getProperties().getAccessTier()).isEqualTo(AccessTier.COOL);
    account.tarn("lake", "cp", lakePath("t.csv"), lakePath("u.csv"));
  }

  @Test
  void overwritesAsTiersAndLeasesAllow() throws Exception {
    BlobClient blob = put("f", "one");
    String source = signed(put("source", "copied"));
    blob.setAccessTier(AccessTier.COOL);
    blob.upload(BinaryData.fromString("two"), true);
    assertThat(blob.getProperties().getAccessTier()).isEqualTo(AccessTier.COOL);
    blob.setAccessTier(AccessTier.ARCHIVE);
    refused("409 BlobArchived", () -> blob.upload(BinaryData.fromString("three"), true));
    refused("409 BlobArchived", () -> blob.copyFromUrl(source));
    assertThat(fileOf("f")).hasContent("two");

    String lease =
        new BlobLeaseClientBuilder().blobClient(put("g", "x")).buildClient().acquireLease(60);
    String box = "raw/" + container.getBlobContainerName();
    String target =
        container.getBlobContainerUrl()
            + "/g?"
            + account.tarn("storage", "sas", box, "--permissions", "w");
    assertThat(account.send("PUT", target, "", "x-ms-copy-source", source, "x-ms-lease-id", lease))
        .isEqualTo("412 InfiniteLeaseDurationRequired");
  }

  @Test
  void refusesNamesThatFilesCannotHold() throws Exception {
    put("a", "kept");
    put("d/f", "kept");
    for (String name :
        List.of(
            "%2e%2e%2fx",
            "d%2F..%2F..%2Fx",
            "..%5Cx",
            "d//f",
            "a/",
            "d/%2E/f",
            "%ff",
            "x".repeat(256),
            ".tarn-staging/x")) {
      assertThat(putRaw(name)).as(name).startsWith("400");
    }
    assertThat(putRaw("a/b")).isEqualTo("409 PathConflict");
    assertThat(putRaw("d")).isEqualTo("409 PathConflict");
    assertThat(putRaw("A")).isEqualTo("201");
    assertThat(putRaw("a.")).isEqualTo("201");
    assertThat(fileOf("a")).hasContent("kept");
    assertThat(fileOf("d/f")).hasContent("kept");
    assertThat(fileOf("../x")).doesNotExist();
  }

  @Test
  void takesNewerVersionsAndNamesWhatItLacks() throws Exception {
    String url = signed(put("f", "123456789"));
    assertThat(account.send("GET", url, "", "x-ms-version", "2099-01-01")).isEqualTo("200");
    assertThat(account.exchange("PUT", url + "&comp=page", "").body()).contains("PUT comp=page");
    assertThat(
            account
                .exchange(
                    "GET",
                    url,
                    "",
                    "x-ms-range",
                    "bytes=0-8",
                    "x-ms-range-get-content-crc64",
                    "true")
                .headers()
                .firstValue("x-ms-content-crc64"))
        .contains("iJh5CoYUi64=");
    assertThat(
            account.send(
                "PUT",
                url,
                "x",
                "x-ms-blob-type",
                "BlockBlob",
                "Content-MD5",
                "A".repeat(22) + "=="))
        .isEqualTo("400 Md5Mismatch");
  }

  @Test
  void showsNothingOfAnInterruptedUpload() throws Exception {
    URI url = URI.create(signed(put("f", "whole")));
    try (Socket socket = new Socket(url.getHost(), url.getPort())) {
      String request =
          "PUT %s?%s HTTP/1.1\r\nHost: %s\r\nx-ms-blob-type: BlockBlob\r\nContent-Length: 100\r\n\r\nhalf";
      socket
          .getOutputStream()
          .write(
              request
                  .formatted(url.getRawPath(), url.getRawQuery(), url.getAuthority())
                  .getBytes(UTF_8));
      socket.shutdownOutput();
      assertThat(new String(socket.getInputStream().readAllBytes(), UTF_8)).doesNotContain("201");
    }
    assertThat(fileOf("f")).hasContent("whole");
  }

  @Test
  void firesTriggersAndLogsWithoutSecrets() throws Exception {
    account.tarn("triggers", "start", "Arrival");
    BlobContainerClient seed = service.getBlobContainerClient("seed");
    TestServer.await(
        () -> {
          seed.getBlobClient(account.fresh("in/file")).upload(BinaryData.fromString("x"));
          return account.tarn("runs", "list", "OnFile").contains("Succeeded");
        });
    account.send("GET", signed(put("logged", "x")), "");
    Path logs = workspace.resolve(".tarn/logs/StorageBlobLogs");
    TestServer.await(
        () -> Files.exists(logs) && textBelow(logs).matches("(?s).*\"GetBlob\"[^\n]*/logged.*"));
    assertThat(textBelow(logs)).doesNotContain("sig=", account.key("key1"));
  }

  private static String textBelow(Path folder) throws Exception {
    StringBuilder text = new StringBuilder();
    for (Path file : Folders.filesUnder(folder)) {
      text.append(Files.readString(file));
    }

    return text.toString();
  }

  private String putRaw(String encoded) throws Exception {
    String url =
        container.getBlobContainerUrl() + "/" + encoded + "?" + container.generateSas(values());
    return account.send("PUT", url, "new", "x-ms-blob-type", "BlockBlob");
  }

  private BlobClient put(String name, String text) {
    BlobClient blob = container.getBlobClient(name);
    blob.upload(BinaryData.fromString(text), true);
    return blob;
  }

  private static String signed(BlobClient blob) {
    return blob.getBlobUrl() + "?" + blob.generateSas(values());
  }

  private static BlobServiceSasSignatureValues values() {
    return new BlobServiceSasSignatureValues(
        OffsetDateTime.now(ZoneOffset.UTC).plusHours(1), BlobSasPermission.parse("rcw"));
  }

  private String lakePath(String name) {
    return "raw/" + container.getBlobContainerName() + "/" + name;
  }

  private Path fileOf(String name) {
    return workspace.resolve(".tarn/lake").resolve(lakePath(name));
  }
}
