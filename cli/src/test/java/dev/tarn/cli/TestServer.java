package dev.tarn.cli;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.concurrent.Registration;
import dev.tarn.core.config.Config;
import dev.tarn.core.document.Json;
import dev.tarn.core.home.Home;
import dev.tarn.core.time.Clock;
import dev.tarn.engine.testing.ChildJvm;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** `tarn serve` on a free loopback port, in this process, and a client that trusts only it. */
final class TestServer implements Site, AutoCloseable {
  static final String FACTORY =
      "/subscriptions/s/resourceGroups/g/providers/Microsoft.DataFactory/factories/f";

  record Answer(int status, String body, HttpHeaders headers) {
    JsonNode json() {
      return Json.parse(body);
    }
  }

  final StringWriter log = new StringWriter();
  final JsonNode connection;
  final SSLContext tls;
  private final Cancellation stop = new Cancellation();
  private final FutureTask<Integer> serving;
  private final HttpClient client;

  TestServer(Shell shell, String... options) throws Exception {
    PrintWriter err = new PrintWriter(log);
    Invocation invocation =
        new Invocation(
            InputStream.nullInputStream(), err, err, Map.of(), Optional.empty(), Optional::empty);
    String[] line =
        Stream.concat(
                Stream.of(
                    "serve",
                    "--port",
                    "0",
                    "--sql-port",
                    "0",
                    "--storage-port",
                    "0",
                    "-w",
                    shell.workspace().toString()),
                Stream.of(options))
            .toArray(String[]::new);
    serving = new FutureTask<>(() -> Main.run(invocation, this, line));
    new Thread(serving).start();
    await(() -> serving.isDone() || log.toString().contains("Serving"));
    if (serving.isDone()) {
      throw new AssertionError(log);
    }
    connection = shell.tarn("connect", "--json").json();
    tls = trusting(certificate());
    client = HttpClient.newBuilder().sslContext(tls).build();
  }

  /** A server in a process of its own, for a test to kill. */
  static Process spawn(Path workspace, Path log) throws IOException {
    return ChildJvm.of(Main.class, "serve", "--sql-port", "0", "--port", "0")
        .directory(workspace.toFile())
        .redirectErrorStream(true)
        .redirectOutput(log.toFile())
        .start();
  }

  static void await(Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + Duration.ofSeconds(60).toNanos();
    while (!condition.call()) {
      if (System.nanoTime() > deadline) {
        throw new AssertionError("The condition never came true.");
      }
      Thread.sleep(20);
    }
  }

  String url() {
    return connection.at("/api/url").asText();
  }

  String token() {
    return connection.at("/api/token").asText();
  }

  Path certificate() {
    return Path.of(connection.path("certificate").asText());
  }

  /** Calls the factory's API. In the body, ' stands for ". */
  Answer call(String method, String path, String body) throws Exception {
    String versioned = path + (path.contains("?") ? "&" : "?") + "api-version=2018-06-01";
    return send(
        method, FACTORY + versioned, body.replace('\'', '"'), "Authorization", "Bearer " + token());
  }

  Answer send(String method, String path, String body, String... headers) throws Exception {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(url() + path))
            .method(method, HttpRequest.BodyPublishers.ofString(body));
    if (headers.length > 0) {
      request.headers(headers);
    }
    HttpResponse<String> response =
        client.send(request.build(), HttpResponse.BodyHandlers.ofString());
    return new Answer(response.statusCode(), response.body(), response.headers());
  }

  static SSLContext trusting(Path certificate) throws Exception {
    KeyStore trusted = KeyStore.getInstance("JKS");
    trusted.load(null, null);
    try (InputStream in = Files.newInputStream(certificate)) {
      trusted.setCertificateEntry(
          "server", CertificateFactory.getInstance("X.509").generateCertificate(in));
    }
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(trusted);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(null, trust.getTrustManagers(), null);
    return context;
  }

  @Override
  public Path directory() {
    return Path.of("");
  }

  @Override
  public Registration cancelOnInterrupt(Cancellation cancellation) {
    return stop.passOnTo(cancellation);
  }

  @Override
  public Wiring open(Config config, Home home, Optional<Clock> clock, Invocation invocation) {
    return new OwnProcess().open(config, home, clock, invocation);
  }

  @Override
  public void close() throws Exception {
    stop.cancel("The test is over.");
    if (serving.get() != 0) {
      throw new AssertionError(log);
    }
  }
}
