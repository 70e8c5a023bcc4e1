package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.tarn.core.config.Config;
import dev.tarn.core.document.Json;
import dev.tarn.core.error.Position;
import dev.tarn.core.home.Home;
import dev.tarn.core.time.WallClock;
import dev.tarn.streams.codec.Serialization;
import dev.tarn.streams.codec.Serialization.Format;
import dev.tarn.streams.port.Batch;
import dev.tarn.streams.port.Reference;
import dev.tarn.streams.port.Sink;
import dev.tarn.streams.project.Endpoint;
import dev.tarn.streams.project.Input;
import dev.tarn.streams.project.Output;
import dev.tarn.streams.value.DateTime;
import dev.tarn.streams.value.Fields;
import dev.tarn.streams.value.Shape;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ObjLongConsumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each batch is given twice, as after a crash. */
class StreamOutputsTest {
  private static final DateTime NOON = DateTime.parse("2024-03-01T12:00:00.5Z");
  private static final Shape TRIP = new Shape(List.of("id", "fare", "at"));
  private static final Position PLACE = Position.of("o.json");

  @TempDir Path workspace;
  private final List<String> refused = new ArrayList<>();

  private final class Given implements Batch {
    private final long number;
    private final Object[][] rows;

    Given(long number, Object[]... rows) {
      this.number = number;
      this.rows = rows;
    }

    @Override
    public String writer() {
      return "w-0";
    }

    @Override
    public long number() {
      return number;
    }

    @Override
    public void forEach(ObjLongConsumer<Fields> action) {
      Stream.of(rows).forEach(row -> action.accept(new Fields(TRIP, row), NOON.ticks()));
    }

    @Override
    public void refuse(Fields row, String reason) {
      refused.add(row.get("id") + ": " + reason);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"AVRO", "PARQUET"})
  void writesTypedFilesOnce(Format format) throws IOException {
    commit(blob(), format, new Given(1, trip(1L, 2L), trip(2L, 2.5), trip(3L, null)));

    try (Stream<Path> files = Files.list(workspace.resolve(".tarn/lake/acct/data/out"))) {
      List<Path> written = files.toList();
      assertThat(written).hasSize(1);
      Outcome shown =
          new Shell(workspace)
              .tarn("lake", "head", "acct/data/out/" + written.get(0).getFileName());
      assertThat(shown.out() + shown.err())
          .containsPattern("1\\W+2(\\.0)?\\W+2024-03-01.12:00:00.5")
          .containsPattern("2\\W+2.5");
    }
  }

  @Test
  void appendsToDeltaOnceAndKeepsItsTypes() {
    List<Given> batches = new ArrayList<>(List.of(new Given(1, trip(0L, null))));
    // Enough to reach past a checkpoint of the log.
    LongStream.rangeClosed(2, 11).forEach(n -> batches.add(new Given(n, trip(n, 1.5))));
    batches.add(new Given(12, trip(1.5, 1L), trip(100.0, 1L)));
    commit(blob(), Format.DELTA, batches.toArray(Given[]::new));

    assertThat(refused)
        .isNotEmpty()
        .allMatch(it -> it.startsWith("1.5: The column 'id' is bigint"));
    assertThat(
            sql(
                "SELECT COUNT(*), SUM(id), SUM(fare) FROM OPENROWSET("
                    + "BULK 'abfss://data@acct.dfs.core.windows.net/out', FORMAT = 'DELTA') AS t",
                "master"))
        .contains("12,165,16");
  }

  @Test
  void insertsIntoSqlOnceAndFindsTheRowsAtFault() {
    Endpoint table = new Endpoint.SqlTable("s", "sales", "dbo.[all trips]");
    assertThatThrownBy(() -> commit(table, Format.JSON, new Given(1, trip(1L, 1L))))
        .hasMessageContaining("all trips");
    sql(
        "CREATE TABLE [all trips] (id int UNIQUE, fare decimal(9,2) NOT NULL, [at] datetime2(1))",
        "sales");
    commit(
        table,
        Format.JSON,
        new Given(1, trip(1L, 2.5), trip(2L, null), trip("x", 1L), trip(1L, 9L), trip(3L, 4L)),
        new Given(2, trip(4L, 1L)));

    assertThat(refused).extracting(it -> it.charAt(0)).containsExactly('2', 'x', '1');
    assertThat(sql("SELECT * FROM [all trips] ORDER BY id", "sales").lines().skip(1))
        .containsExactly(
            "1,2.50,2024-03-01 12:00:00.5",
            "3,4.00,2024-03-01 12:00:00.5",
            "4,1.00,2024-03-01 12:00:00.5");
  }

  @Test
  void keepsAStoresRowsAsDocumentsByKey() {
    Given[] batches = {
      new Given(1, trip("a", 1L), trip("a", 2L), trip("b", 3L), trip(null, 4L)),
      new Given(2, trip("A", 5L), trip("b", 6L))
    };
    commit(new Endpoint.Store("Table Storage", "latest", List.of("id")), Format.JSON, batches);
    String fares = "SELECT JSON_VALUE(document, '$.fare') AS fare FROM %s ORDER BY 1";

    assertThat(refused).containsOnly("null: The key 'id' is null.");
    assertThat(sql(fares.formatted("latest"), "streams").lines())
        .containsExactly("fare", "2", "5", "6");

    commit(
        new Endpoint.Store("Service Bus", "queue", List.of()),
        Format.JSON,
        new Given(3, trip("a", 1L), trip("a", 1L)));
    assertThat(sql(fares.formatted("queue"), "streams").lines()).containsExactly("fare", "1", "1");
  }

  @Test
  void refreshesReferenceDataFromSql() {
    sql(
        "CREATE TABLE zones (id int, rate money, since datetime); INSERT zones VALUES (1, 1.5, '20240301')",
        "sales");
    Endpoint query =
        new Endpoint.SqlQuery(
            "s",
            "sales",
            "SELECT * FROM zones WHERE since < @snapshotTime; UPDATE zones SET rate = 2",
            Optional.of(Duration.ZERO));
    try (Wiring wiring = open()) {
      Reference zones =
          HostedJobs.ports(wiring)
              .reference(new Input("z", true, query, Serialization.JSON, PLACE), null, row -> row);
      zones.refresh();
      zones.refresh();

      assertThat(zones.at(0).get(0).values())
          .containsExactly(1L, 1.5, DateTime.parse("2024-03-01"));
      assertThat(zones.at(DateTime.GREATEST).get(0).get("rate")).isEqualTo(2.0);
    }
  }

  @Test
  void postsToAFunctionWithinItsLimitsAndGoesOnAfterAFailure() throws IOException {
    Endpoint function = new Endpoint.Http("https://app.azurewebsites.net/api/alert", 3, 10_000);
    List<String> posts = new CopyOnWriteArrayList<>();
    Iterator<Integer> statuses = List.of(413, 200, 200, 503, 200).iterator();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/api/alert",
        exchange -> {
          String body =
              new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
          posts.add(Json.parse(body).findValuesAsText("id").toString());
          exchange.sendResponseHeaders(statuses.next(), -1);
          exchange.close();
        });
    server.start();
    Files.writeString(
        workspace.resolve("tarn.yaml"),
        "linkedServices: {o: {url: 'http://127.0.0.1:%d'}}"
            .formatted(server.getAddress().getPort()));
    try (Wiring wiring = open()) {
      Sink sink =
          HostedJobs.ports(wiring).sink(new Output("o", function, Serialization.JSON, PLACE));
      Batch batch = new Given(1, trip(1L, 1L), trip(2L, 1L), trip(3L, 1L), trip(4L, 1L));
      assertThatThrownBy(() -> sink.commit(batch)).hasMessageContaining("503");
      sink.commit(batch);

      assertThat(posts).containsExactly("[1, 2, 3]", "[1]", "[2, 3]", "[4]", "[4]");
      // Binding sends nothing.
      assertThatThrownBy(
              () ->
                  HostedJobs.ports(wiring)
                      .sink(new Output("unbound", function, Serialization.JSON, PLACE)))
          .hasMessageContaining("allowHosts");
    } finally {
      server.stop(0);
    }
  }

  private void commit(Endpoint endpoint, Format format, Given... batches) {
    try (Wiring wiring = open()) {
      Output output = new Output("o", endpoint, Serialization.of(format), PLACE);
      for (Given batch : batches) {
        HostedJobs.ports(wiring).sink(output).commit(batch);
        HostedJobs.ports(wiring).sink(output).commit(batch);
      }
    }
  }

  private Wiring open() {
    return Wiring.open(
        Config.load(workspace, null),
        new Home(workspace.resolve(".tarn")),
        new WallClock(),
        Map.of(),
        notice -> {});
  }

  private String sql(String text, String database) {
    Outcome outcome =
        new Shell(workspace).tarn("sql", "-d", database, "--format", "csv", "-Q", text);
    assertThat(outcome.code()).as(outcome.toString()).isZero();
    return outcome.out();
  }

  private static Endpoint blob() {
    return new Endpoint.Blob("acct", "data", "out", "yyyy", "HH", List.of());
  }

  private static Object[] trip(Object id, Object fare) {
    return new Object[] {id, fare, NOON};
  }
}
