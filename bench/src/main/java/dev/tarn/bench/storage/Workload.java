package dev.tarn.bench.storage;

import com.azure.core.http.HttpHeaderName;
import com.azure.core.http.HttpMethod;
import com.azure.core.http.HttpRequest;
import com.azure.core.http.HttpResponse;
import com.azure.core.http.jdk.httpclient.JdkHttpClientBuilder;
import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.sas.BlobSasPermission;
import com.azure.storage.blob.sas.BlobServiceSasSignatureValues;
import com.azure.storage.blob.specialized.BlockBlobClient;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.URI;
import java.net.URLConnection;
import java.nio.charset.StandardCharsets;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * What Azure's Java client does to one container, four requests at a time. Each checks its answer.
 */
final class Workload {
  static final int BLOCK = 8 << 20;

  private static final int AT_ONCE = 4;
  private static final byte[] SMALL = noise(4096);
  private static final byte[] LARGE = noise(BLOCK);

  private final BlobContainerClient container;

  Workload(String connectionString, String name) {
    container =
        new BlobServiceClientBuilder()
            .connectionString(connectionString)
            .httpClient(new JdkHttpClientBuilder().build())
            .buildClient()
            .createBlobContainerIfNotExists(name);
  }

  void writeSmall(int count) {
    each(count, i -> blob("small/" + i).upload(BinaryData.fromBytes(SMALL), true));
  }

  void readSmall(int count) {
    each(count, i -> require(SMALL.length, blob("small/" + i).downloadContent().toBytes().length));
  }

  void upload(int blocks) {
    each(blocks, i -> blob("large").stageBlock(blockId(i), BinaryData.fromBytes(LARGE)));
    blob("large")
        .commitBlockList(IntStream.range(0, blocks).mapToObj(Workload::blockId).toList(), true);
    require((long) blocks * BLOCK, blob("large").getProperties().getBlobSize());
  }

  void download(int blocks) {
    each(blocks, i -> require(BLOCK, get("/large", range(i), Workload::length)));
  }

  /** The same ranges through Java's plainest client, which leaves more of the cores to a server. */
  void downloadPlainly(int blocks) {
    BlockBlobClient large = blob("large");
    String signature =
        large.generateSas(
            new BlobServiceSasSignatureValues(
                OffsetDateTime.now(ZoneOffset.UTC).plusHours(1),
                new BlobSasPermission().setReadPermission(true)));
    URI url = URI.create(large.getBlobUrl() + "?" + signature);
    each(blocks, i -> require(BLOCK, fetch(url, range(i))));
  }

  private static long fetch(URI url, String range) {
    try {
      URLConnection connection = url.toURL().openConnection(Proxy.NO_PROXY);
      connection.setRequestProperty("Range", range);
      try (InputStream body = connection.getInputStream()) {
        return length(body);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String range(int block) {
    return "bytes=" + (long) block * BLOCK + "-" + ((block + 1L) * BLOCK - 1);
  }

  void list(int expected) {
    require(expected, container.listBlobs().stream().count());
  }

  /** Pages through the listing without parsing it, so that the time is the server's. */
  void page(int expected) {
    long count = 0;
    String marker = "";
    do {
      String page =
          get(
              "?restype=container&comp=list&marker=" + marker,
              "",
              body -> new String(body.readAllBytes(), StandardCharsets.UTF_8));
      for (int at = page.indexOf("<Blob>"); at >= 0; at = page.indexOf("<Blob>", at + 1)) {
        count++;
      }
      marker =
          page.substring(
              page.lastIndexOf("<NextMarker>") + "<NextMarker>".length(),
              page.lastIndexOf("</NextMarker>"));
    } while (!marker.isEmpty());
    require(expected, count);
  }

  private interface BodyReader<T> {
    T read(InputStream body) throws IOException;
  }

  private <T> T get(String target, String range, BodyReader<T> reader) {
    HttpRequest request = new HttpRequest(HttpMethod.GET, container.getBlobContainerUrl() + target);
    request.setHeader(
        HttpHeaderName.fromString("x-ms-version"), container.getServiceVersion().getVersion());
    request.setHeader(HttpHeaderName.CONTENT_LENGTH, "0");
    if (!range.isEmpty()) {
      request.setHeader(HttpHeaderName.fromString("x-ms-range"), range);
    }
    try (HttpResponse response = container.getHttpPipeline().sendSync(request, Context.NONE);
        InputStream body = response.getBodyAsInputStreamSync()) {
      return reader.read(body);
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
  }

  private static long length(InputStream body) throws IOException {
    byte[] buffer = new byte[1 << 16];
    long total = 0;
    for (int count = body.read(buffer); count >= 0; count = body.read(buffer)) {
      total += count;
    }
    return total;
  }

  private BlockBlobClient blob(String name) {
    return container.getBlobClient(name).getBlockBlobClient();
  }

  private static void each(int count, IntConsumer request) {
    List<Callable<Object>> tasks = new ArrayList<>();
    IntStream.range(0, count).forEach(i -> tasks.add(Executors.callable(() -> request.accept(i))));
    ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
    try {
      for (Future<Object> task : threads.invokeAll(tasks)) {
        task.get();
      }
    } catch (ExecutionException | InterruptedException e) {
      throw new IllegalStateException(e);
    } finally {
      threads.shutdown();
    }
  }

  private static String blockId(int number) {
    return Base64.getEncoder()
        .encodeToString("%06d".formatted(number).getBytes(StandardCharsets.UTF_8));
  }

  private static void require(long expected, long found) {
    if (expected != found) {
      throw new IllegalStateException("Expected " + expected + ", and found " + found + ".");
    }
  }

  private static byte[] noise(int length) {
    byte[] bytes = new byte[length];
    new Random(length).nextBytes(bytes);
    return bytes;
  }
}
