package dev.tarn.link;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.tarn.core.document.Json;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DocumentLayoutTest {
  @Test
  void aPropertyAfterTheThousandthIsOnlyInTheDocument() {
    ObjectNode document = Json.object();
    IntStream.rangeClosed(1, 1001).forEach(n -> document.put("p" + n, n));
    String json = Json.write(document);
    DocumentLayout layout = new DocumentLayout(List.of());

    assertThat(layout.row("k", json)).hasSize(1002).startsWith("k", json, 1L).endsWith(1000L);
    assertThat(layout.columns().get(1001).name()).isEqualTo("p1000");
  }
}
