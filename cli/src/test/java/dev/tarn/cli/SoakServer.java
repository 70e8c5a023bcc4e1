package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.core.http.jdk.httpclient.JdkHttpClientBuilder;
import com.azure.storage.blob.BlobServiceClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.common.policy.RequestRetryOptions;
import com.azure.storage.common.policy.RetryPolicyType;
import com.azure.storage.file.datalake.DataLakeServiceClient;
import com.azure.storage.file.datalake.DataLakeServiceClientBuilder;
import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.document.Json;
import dev.tarn.engine.testing.ChildJvm;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The soak's server process, and the ways into whichever one is running. */
final class SoakServer {
  // While this server is down, another on the machine could take a usual port.
  private static final String SERVE =
      "serve --port 0 --sql-port 0 --storage-port 0 --kafka-port 0 --studio-port 0";

  // A retry would hide a failure.
  private static final RequestRetryOptions ONCE =
      new RequestRetryOptions(RetryPolicyType.FIXED, 1, 60, 1L, 1L, null);

  final Shell shell;
  volatile JsonNode connection;
  volatile BlobServiceClient blobs;
  volatile DataLakeServiceClient lake;
  private final com.azure.core.http.HttpClient azure = new JdkHttpClientBuilder().build();
  private final Path outside;
  private final Path javaTemp;
  private volatile HttpClient http;
  private Process process;
  private int starts;

  /** {@code outside} is on another disk than the workspace. */
  SoakServer(Shell shell, Path outside) throws IOException {
    this.shell = shell;
    this.outside = outside;
    this.javaTemp = Files.createDirectories(outside.resolve("java-tmp"));
  }

  void start() throws Exception {
    starts++;
    process =
        ChildJvm.of(
                List.of(
                    "-XX:+UseSerialGC",
                    // Or a full collection leaves some dead objects in place, and they are counted.
                    "-XX:MarkSweepDeadRatio=0",
                    "-Djava.io.tmpdir=" + javaTemp),
                Main.class,
                SERVE.split(" "))
            .directory(shell.workspace().toFile())
            .redirectErrorStream(true)
            .redirectOutput(logFile().toFile())
            .start();
    SoakClient.await(() -> assertThat(!process.isAlive() || log().contains("Serving")).isTrue());
    assertThat(process.isAlive()).isTrue();
    JsonNode next = shell.tarn("connect", "--json").json();
    if (http == null) {
      Path certificate = Path.of(next.path("certificate").asText());
      http = HttpClient.newBuilder().sslContext(TestServer.trusting(certificate)).build();
    }
    String account = next.at("/storage/lake/connectionString").asText();
    blobs =
        new BlobServiceClientBuilder()
            .connectionString(account)
            .httpClient(azure)
            .retryOptions(ONCE)
            .buildClient();
    lake =
        new DataLakeServiceClientBuilder()
            .connectionString(account)
            .httpClient(azure)
            .retryOptions(ONCE)
            .buildClient();
    connection = next;
  }

  void kill() throws InterruptedException {
    assertThat(process.isAlive()).isTrue();
    process.destroyForcibly().waitFor();
  }

  Footprint footprint() throws Exception {
    return Footprint.of(process, home().resolve("tmp"), javaTemp, outside);
  }

  /** Its broker may take an event after its controller has failed, and only then be restarted. */
  void awaitKafka() throws Exception {
    SoakClient.await(
        () -> {
          String log = log();
          assertThat(log.lastIndexOf("Kafka has failed"))
              .isLessThanOrEqualTo(log.lastIndexOf("Kafka has started again"));
        });
  }

  void awaitNoTemporaryLibraries() throws Exception {
    SoakClient.await(() -> assertThat(javaTemp).isEmptyDirectory());
  }

  /** Neither this process nor those killed before it. */
  void assertLeavesNothingBehind() throws Exception {
    awaitNoTemporaryLibraries();
    process.destroy();
    process.waitFor();
    assertThat(Footprint.filesIn(home().resolve("tmp"))).isEmpty();
    for (int start = 1; start <= starts; start++) {
      assertThat(Files.readString(outside.resolve("serve-" + start + ".log")))
          .doesNotContain("\tat ", "fault of its own", "has a bug");
    }
  }

  Path home() {
    return shell.workspace().resolve(".tarn");
  }

  Path data() {
    return home().resolve("lake/lake/data");
  }

  String log() throws IOException {
    return Files.readString(logFile());
  }

  private Path logFile() {
    return outside.resolve("serve-" + starts + ".log");
  }

  Connection sql() throws SQLException {
    return DriverManager.getConnection(connection.at("/sql/jdbc").asText() + ";database=db");
  }

  List<Integer> numbers(String query) throws SQLException {
    List<Integer> numbers = new ArrayList<>();
    try (Connection sql = sql();
        ResultSet rows = sql.createStatement().executeQuery(query)) {
      while (rows.next()) {
        numbers.add(rows.getInt(1));
      }
    }
    return numbers;
  }

  /** Calls Synapse's API. In the body, ' stands for ". */
  JsonNode manage(String method, String path, String body) throws Exception {
    String versioned = path + (path.contains("?") ? "&" : "?") + "api-version=2020-12-01";
    return Json.parse(call(method, versioned, body.replace('\'', '"')));
  }

  String call(String method, String path, String body) throws Exception {
    return callAs(connection.at("/api/token").asText(), method, path, body);
  }

  String callAs(String token, String method, String path, String body) throws Exception {
    HttpResponse<String> response =
        http.send(
            HttpRequest.newBuilder(URI.create(connection.at("/api/url").asText() + path))
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .header("Authorization", "Bearer " + token)
                .timeout(Duration.ofMinutes(1))
                .build(),
            HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() >= 300) {
      throw new IOException(path + ": " + response.statusCode() + " " + response.body());
    }
    return response.body();
  }
}
