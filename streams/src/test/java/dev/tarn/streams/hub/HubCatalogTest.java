package dev.tarn.streams.hub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.config.Config;
import dev.tarn.core.error.Position;
import dev.tarn.streams.project.Endpoint;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HubCatalogTest {
  @TempDir Path workspace;

  @Test
  void jobsShareAHubWhateverItsCase() throws IOException {
    HubCatalog catalog =
        catalog(
            "{ trips: { partitions: 2 } }",
            at("ns", "Trips"),
            at("NS", "trips"),
            at("ns", "Fares"),
            at("ns", "fares"),
            at("ns", ""));
    assertThat(catalog.all()).extracting(Hub::topic).containsExactly("trips", "fares");
    assertThat(catalog.namespaceOf(catalog.all().get(0))).isEqualTo("ns");
  }

  @Test
  void twoNamespacesHubsAreNotTakenForOne() throws IOException {
    HubCatalog.Mention raw = at("raw", "events");
    HubCatalog.Mention clean = at("clean", "events");
    assertThatThrownBy(() -> catalog("{}", raw, clean).hubOf(raw))
        .hasMessageContaining("raw/events: { topic: raw-events }");
    HubCatalog told = catalog("{ raw/events: { topic: raw-events } }", raw, clean);
    assertThat(told.hubOf(raw).topic()).isEqualTo("raw-events");
    assertThat(told.hubOf(clean).topic()).isEqualTo("events");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          { a b: {} } | cannot be the name of a hub
          { __consumer_offsets: {} } | cannot be the name of a hub
          { a: { partition: 2 } } | 'partition' is not a key
          { a: { partitions: 0 } } | from 1 to 1024
          { a: { kafka: localhost } } | HOST:PORT
          { a: { kafka: "h:1", partitions: 2 } } | 'partitions' is not a key
          { a: { kafka: "h:1", user: me } } | needs the key 'password'
          { a: { kafka: "h:1", user: me, password: p, mechanism: GSSAPI } } | must be one of
          { a: { capture: { to: "abfss://c@a", nameFormat: "{Namespace}" } } } | must hold {EventHub}
          """)
  void aFaultySettingIsRefusedWithItsPlace(String hubs, String message) {
    assertThatThrownBy(() -> catalog(hubs)).hasMessageContainingAll("tarn.yaml:1", message);
  }

  private HubCatalog catalog(String hubs, HubCatalog.Mention... mentions) throws IOException {
    Files.writeString(workspace.resolve("tarn.yaml"), "hubs: " + hubs);
    return new HubCatalog(HubSettings.read(Config.load(workspace, null)), List.of(mentions));
  }

  private static HubCatalog.Mention at(String namespace, String name) {
    return new HubCatalog.Mention(
        new Endpoint.Hub(namespace, name, false, "", List.of()), Position.of("input.json"));
  }
}
