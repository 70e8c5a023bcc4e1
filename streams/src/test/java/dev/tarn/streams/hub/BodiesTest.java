package dev.tarn.streams.hub;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BodiesTest {
  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void linesAreSentAsUtf8(String encoding) {
    assertThat(bodies("\uFEFFZoë\r\n\r\nAl".getBytes(Charset.forName(encoding))))
        .containsExactly("Zoë", "Al");
  }

  @Test
  void linesOfAnotherEncodingAreRefused() {
    assertThatThrownBy(() -> bodies("Zoë\n".getBytes(ISO_8859_1)))
        .hasMessageContaining("a.jsonl")
        .hasMessageContaining("--whole");
  }

  private static List<String> bodies(byte[] content) {
    List<String> sent = new ArrayList<>();
    new Bodies(false)
        .of(
            new ByteArrayInputStream(content),
            "a.jsonl",
            body -> sent.add(new String(body, UTF_8)));
    return sent;
  }
}
