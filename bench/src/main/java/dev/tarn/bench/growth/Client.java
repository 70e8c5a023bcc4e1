package dev.tarn.bench.growth;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.bench.Bench;
import dev.tarn.cli.Invocation;
import dev.tarn.cli.relay.RunningServer;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.document.Json;
import dev.tarn.core.home.Home;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** Sends commands and requests to one warm server, so that no time includes the start of Java. */
final class Client {
  /** What a job printed or was answered. */
  record Answer(String text) {
    Answer has(Object part) {
      if (!text.contains(part.toString())) {
        String start = text.substring(0, Math.min(2000, text.length()));
        throw new IllegalStateException("Expected '" + part + "' in:\n" + start);
      }
      return this;
    }

    JsonNode json() {
      return Json.parse(text);
    }
  }

  static final String ACCOUNT = "bench";

  final Bench bench;
  final Path workspace;
  final JsonNode connection;
  private final Home home;
  private final HttpClient http;
  private final String studioKey;

  Client(Bench bench, Path workspace, JsonNode connection) throws Exception {
    this.bench = bench;
    this.workspace = workspace;
    this.connection = connection;
    this.home = new Home(workspace.resolve(".tarn"));
    this.http =
        HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .sslContext(trusting(Path.of(connection.path("certificate").asText())))
            .build();
    String password = Json.write(Json.object().set("password", connection.at("/api/token")));
    this.studioKey = api("POST", "/studio/api/sign-in", password).json().path("key").asText();
  }

  /** The folder of a container, or of a path in it. */
  Path lake(String path) {
    return home.lake().resolve(ACCOUNT).resolve(path);
  }

  Answer tarn(String... arguments) {
    return tarnIn(workspace, arguments);
  }

  /** Runs a command on other definitions, with the server's home. */
  Answer tarnIn(Path definitions, String... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    List<String> line = new ArrayList<>(List.of(arguments));
    line.addAll(List.of("-w", definitions.toString(), "--home", home.root().toString()));
    Invocation invocation =
        new Invocation(
            InputStream.nullInputStream(),
            new PrintWriter(out),
            new PrintWriter(err),
            Map.of(),
            Optional.empty(),
            Optional::empty);
    try (RunningServer server = RunningServer.find(home).orElseThrow()) {
      if (server.run(line, invocation, new Cancellation()) != 0) {
        throw new IllegalStateException(line + " failed:\n" + err + out);
      }
    }
    return new Answer(out.toString() + (out.getBuffer().isEmpty() ? err : ""));
  }

  /** For the commands that never go through a server. */
  Answer ownProcess(String... arguments) throws IOException, InterruptedException {
    bench.runOnce(bench.tarn(arguments), Map.of());
    return new Answer(bench.lastOutput());
  }

  Answer api(String method, String path, String body, String... headers)
      throws IOException, InterruptedException {
    return send(method, connection.at("/api/url").asText() + path, token(), body, headers);
  }

  Answer studio(String path) throws IOException, InterruptedException {
    return studio(path, "");
  }

  /** Posts the body, unless it is empty. */
  Answer studio(String path, String body) throws IOException, InterruptedException {
    String url = connection.at("/api/url").asText() + "/studio/api/" + path;
    return send(body.isEmpty() ? "GET" : "POST", url, studioKey, body);
  }

  /** {@code service} is Blob, Queue or Table. */
  Answer storage(String service, String method, String path, String body, String... headers)
      throws IOException, InterruptedException {
    String endpoint =
        connection
            .at("/storage/" + ACCOUNT + "/connectionString")
            .asText()
            .replaceFirst(".*" + service + "Endpoint=http:([^;]*).*", "https:$1");
    List<String> all = new ArrayList<>(List.of("x-ms-version", "2025-11-05"));
    all.addAll(List.of(headers));
    return send(method, endpoint + "/" + path, token(), body, all.toArray(String[]::new));
  }

  private String token() {
    return connection.at("/api/token").asText();
  }

  private Answer send(String method, String url, String bearer, String body, String... headers)
      throws IOException, InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url))
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .header("Authorization", "Bearer " + bearer)
            .header("Content-Type", "application/json");
    for (int i = 0; i < headers.length; i += 2) {
      request.setHeader(headers[i], headers[i + 1]);
    }
    HttpResponse<String> reply = http.send(request.build(), HttpResponse.BodyHandlers.ofString());
    if (reply.statusCode() >= 300) {
      throw new IOException(method + " " + url + ": " + reply.statusCode() + " " + reply.body());
    }
    return new Answer(reply.body());
  }

  private static SSLContext trusting(Path pem) throws IOException, GeneralSecurityException {
    KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
    trusted.load(null, null);
    try (InputStream in = Files.newInputStream(pem)) {
      trusted.setCertificateEntry(
          "tarn", CertificateFactory.getInstance("X.509").generateCertificate(in));
    }
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(trusted);
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(null, trust.getTrustManagers(), null);
    return tls;
  }
}
