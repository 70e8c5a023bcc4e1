package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.core.util.BinaryData;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.file.datalake.DataLakeFileClient;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** Uploads files through the Blob API, and through Gen2's by appending, flushing and renaming. */
final class SoakUploads extends SoakClient {
  private static final String CONTAINER = "uploads";

  SoakUploads(SoakServer server) {
    super(server, 300);
  }

  @Override
  void step(int number) throws Exception {
    if (number == 1) {
      server.blobs.createBlobContainer(CONTAINER);
    }
    BinaryData content = BinaryData.fromString(content(number));
    if (number % 2 == 0) {
      ledger.send(
          number,
          () ->
              server
                  .blobs
                  .getBlobContainerClient(CONTAINER)
                  .getBlobClient("done/" + number)
                  .getBlockBlobClient()
                  .upload(content));
      return;
    }
    DataLakeFileClient file =
        server.lake.getFileSystemClient(CONTAINER).createFile("done/" + number + ".part");
    file.append(content, 0);
    file.flush(content.getLength(), true);
    ledger.send(number, () -> file.rename(null, "done/" + number));
  }

  private static String content(int number) {
    return (number + " ").repeat(number % 50 == 0 ? 50_000 : 1_000);
  }

  @Override
  void check() throws Exception {
    ledger.verify("uploads", this::whole);
  }

  private List<Integer> whole() throws Exception {
    List<Integer> numbers = new ArrayList<>();
    for (BlobItem blob : server.blobs.getBlobContainerClient(CONTAINER).listBlobs()) {
      if (blob.getName().matches("done/\\d+")) {
        int number = Integer.parseInt(blob.getName().substring("done/".length()));
        String kept = Files.readString(server.data().resolveSibling(CONTAINER + "/done/" + number));
        assertThat(kept.equals(content(number))).as(blob.getName()).isTrue();
        assertThat(blob.getProperties().getContentLength()).isEqualTo(kept.length());
        numbers.add(number);
      }
    }
    return numbers;
  }
}
