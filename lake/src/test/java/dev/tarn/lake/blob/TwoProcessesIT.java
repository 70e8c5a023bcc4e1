package dev.tarn.lake.blob;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.home.Home;
import dev.tarn.engine.testing.ChildJvm;
import dev.tarn.lake.Lake;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two live processes count up in one blob, by conditional writes, and append to another. */
class TwoProcessesIT {
  private static final BlobPath BOX = BlobPath.of("raw", "box", "");
  private static final BlobPath COUNTER = BOX.named("counter");
  private static final BlobPath LOG = BOX.named("log");
  private static final int EACH = 100;

  @Test
  void loseNoneOfEachOthersChanges(@TempDir Path folder) throws Exception {
    Home home = new Home(folder);
    BlobStore store = new Lake(home, List.of()).blobs();
    store.containers().create(BOX, BlobProperties.NONE, Creator.NOBODY);
    put(store, COUNTER, Blob.Type.BLOCK, "0", Precondition.NONE);
    put(store, LOG, Blob.Type.APPEND, "", Precondition.NONE);
    Process other =
        ChildJvm.of(TwoProcessesIT.class, folder.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try (BufferedReader output = other.inputReader(UTF_8)) {
      assertThat(output.readLine()).isEqualTo("ready");
      count(store);
      assertThat(other.waitFor()).isZero();
      assertThat(home.lake().resolve("raw/box/counter")).hasContent("" + 2 * EACH);
      assertThat(home.lake().resolve("raw/box/log")).hasContent("x".repeat(2 * EACH));
      assertThat(store.get(LOG).appendBlocks()).isEqualTo(2 * EACH);
    } finally {
      other.destroyForcibly().waitFor();
      BlobStore.release(home);
    }
  }

  public static void main(String[] arguments) throws IOException {
    BlobStore store = new Lake(new Home(Path.of(arguments[0])), List.of()).blobs();
    store.get(COUNTER);
    System.out.println("ready");
    count(store);
  }

  private static void count(BlobStore store) throws IOException {
    for (int done = 0; done < EACH; ) {
      try (BlobContent seen = store.open(COUNTER);
          Upload mark = store.receive(LOG, new ByteArrayInputStream(new byte[] {'x'}))) {
        String text = new String(seen.stream(0, seen.blob().size()).readAllBytes(), UTF_8);
        assertThat(seen.blob().properties().metadata()).containsEntry("text", text);
        Precondition unchanged =
            current -> {
              if (!current.orElseThrow().etag().equals(seen.blob().etag())) {
                throw new StorageException(412, "ConditionNotMet", "The other came first.");
              }
            };
        put(store, COUNTER, Blob.Type.BLOCK, "" + (Integer.parseInt(text) + 1), unchanged);
        store.uploads().appendBlock(LOG, mark, Precondition.NONE);
        store.sweep();
        done++;
      } catch (StorageException refusal) {
        assertThat(refusal.status()).isEqualTo(412);
      }
    }
  }

  private static void put(
      BlobStore store, BlobPath path, Blob.Type type, String text, Precondition precondition) {
    try (Upload upload = store.receive(path, new ByteArrayInputStream(text.getBytes(UTF_8)))) {
      BlobProperties properties = BlobProperties.NONE.withMetadata(Map.of("text", text));
      store.put(path, upload, type, properties, precondition, Creator.NOBODY);
    }
  }
}
