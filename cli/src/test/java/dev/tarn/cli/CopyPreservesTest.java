package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.home.Home;
import dev.tarn.lake.Lake;
import dev.tarn.lake.blob.BlobPath;
import dev.tarn.lake.blob.BlobProperties;
import dev.tarn.lake.blob.BlobStore;
import dev.tarn.lake.blob.Precondition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CopyPreservesTest {
  @TempDir Path workspace;
  private Shell shell;

  @BeforeEach
  void restrictTheSource() {
    shell = new Shell(workspace);
    shell.write(".tarn/lake/raw/data/in/sub/a.csv", "1\n");
    write(
        "linkedService/lake.json",
        "{'name': 'lake', 'properties': {'type': 'AzureBlobFS', 'typeProperties': {'url': 'https://raw.dfs.core.windows.net'}}}");
    dataset("in", "data");
    dataset("out", "backup");
    tarn("access", "add", "service", "ann");
    tarn("access", "add", "service", "bob");
    tarn("storage", "acl", "raw/data/in", "--modify", "default:user:ann:r-x");
    tarn("storage", "acl", "raw/data/in/sub", "--permissions", "0700", "--group", "bob");
    tarn("storage", "acl", "raw/data/in/sub/a.csv", "--modify", "user:ann:r--", "--owner", "bob");
  }

  @Test
  void filesAndTheirFoldersTakeTheirSourcesAccess() {
    assertThat(copy("'ACL', 'Owner', 'Group'").code()).isZero();

    for (String path : List.of("", "/sub", "/sub/a.csv")) {
      assertThat(tarn("storage", "acl", "raw/backup/out" + path))
          .isEqualTo(tarn("storage", "acl", "raw/data/in" + path));
    }
    assertThat(tarn("storage", "acl", "raw/backup")).doesNotContain("ann", "bob");
  }

  @Test
  void onlyWhatIsListedIsTaken() {
    Home home = new Home(workspace.resolve(".tarn"));
    Lake lake = new Lake(home, List.of());
    BlobPath from = lake.blobPath(lake.named("raw/data/in/sub/a.csv")).orElseThrow();
    BlobPath to = lake.blobPath(lake.named("raw/backup/out/sub/a.csv")).orElseThrow();
    lake.blobs()
        .update(
            from,
            Precondition.NONE,
            it ->
                it.withMetadata(Map.of("kind", "sales"))
                    .withHeaders(Map.of("Content-Type", "text/csv")));

    assertThat(copy("'ACL'").code()).isZero();
    assertThat(tarn("storage", "acl", "raw/backup/out/sub/a.csv"))
        .contains("user:ann:r--", "# owner: $superuser");
    assertThat(lake.blobs().get(to).properties().metadata()).isEmpty();

    assertThat(copy("'Attributes'").code()).isZero();
    BlobProperties copied = lake.blobs().get(to).properties();
    BlobStore.release(home);
    assertThat(copied.metadata()).containsEntry("kind", "sales");
    assertThat(copied.headers()).containsEntry("Content-Type", "text/csv");
  }

  @Test
  void aPrincipalThatMayNotGiveFilesAwayCopiesNothing() {
    shell.write("tarn.yaml", "linkedServices: { lake: { account: raw, user: ann } }");
    tarn("storage", "grant", "ann", "blob-contributor");

    assertThat(copy("'Owner'").out()).contains("cannot change the owner");
    assertThat(workspace.resolve(".tarn/lake/raw/backup/out")).doesNotExist();

    tarn("storage", "grant", "ann", "blob-owner");
    assertThat(copy("'Owner'").code()).isZero();
    assertThat(tarn("storage", "acl", "raw/backup/out/sub/a.csv")).contains("# owner: bob");
  }

  @Test
  void aSinkGivesItsFilesMetadata() throws IOException {
    Files.setLastModifiedTime(
        workspace.resolve(".tarn/lake/raw/data/in/sub/a.csv"),
        FileTime.from(Instant.parse("2020-02-03T04:05:06Z")));
    Home home = new Home(workspace.resolve(".tarn"));
    Lake lake = new Lake(home, List.of());
    BlobPath to = lake.blobPath(lake.named("raw/backup/out/sub/a.csv")).orElseThrow();

    assertThat(copy("", "{'name': 'a-b', 'value': 'x'}").err())
        .contains("'a-b' cannot be the name");
    Outcome run =
        copy(
            "'Attributes'",
            "{'name': 'seen', 'value': '$$LASTMODIFIED'}, {'name': 'by', 'value': '@pipeline().Pipeline'}");
    assertThat(run.code()).as(run.err()).isZero();

    Map<String, String> metadata = lake.blobs().get(to).properties().metadata();
    BlobStore.release(home);
    assertThat(metadata).isEqualTo(Map.of("seen", "2020-02-03T04:05:06Z", "by", "Copy"));
  }

  @Test
  void attributesThatCannotBeTakenAreRefused() {
    write(
        "linkedService/lake.json",
        "{'name': 'lake', 'properties': {'type': 'FileServer', 'typeProperties': {'host': 'share'}}}");

    Outcome run = copy("'Attributes'");

    assertThat(run.code()).isNotZero();
    assertThat(run.err()).contains("This Copy cannot preserve attributes.");
  }

  private Outcome copy(String preserved) {
    return copy(preserved, "");
  }

  private Outcome copy(String preserved, String metadata) {
    shell.pipeline(
        "Copy",
        """
        {'name': 'Copy', 'type': 'Copy', 'inputs': [{'referenceName': 'in'}], 'outputs': [{'referenceName': 'out'}],
         'typeProperties': {'source': {}, 'sink': {'storeSettings': {'metadata': [%s]}}, 'preserve': [%s]}}"""
            .formatted(metadata, preserved));
    return shell.tarn("run", "Copy");
  }

  private void dataset(String folder, String container) {
    write(
        "dataset/" + folder + ".json",
        """
        {'name': '%s', 'properties': {'type': 'Binary', 'linkedServiceName': {'referenceName': 'lake'},
         'typeProperties': {'location': {'fileSystem': '%s', 'folderPath': '%s'}}}}"""
            .formatted(folder, container, folder));
  }

  private String tarn(String... line) {
    Outcome outcome = shell.tarn(line);
    assertThat(outcome.code()).as(outcome.out() + outcome.err()).isZero();
    return outcome.out();
  }

  private void write(String file, String json) {
    shell.write(file, json.replace('\'', '"'));
  }
}
