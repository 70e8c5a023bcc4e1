package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretInputTest {
  private final StringWriter told = new StringWriter();

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aByteOrderMarkAndALineEndAreNoPartOfTheValue(String encoding) {
    assertThat(piped("\uFEFFpäss\r\n", encoding)).isEqualTo("päss");
    assertThat(told.toString()).isEmpty();
  }

  @Test
  void aBlankAtAnEndIsKeptWithAWarning() {
    assertThat(piped("abc \r\n", "UTF-8")).isEqualTo("abc ");
    assertThat(told.toString()).contains("ends with a blank").doesNotContain("abc");
  }

  private String piped(String text, String encoding) {
    PrintWriter out = new PrintWriter(told);
    return new SecretInput(
            new Invocation(
                new ByteArrayInputStream(text.getBytes(Charset.forName(encoding))),
                out,
                out,
                Map.of(),
                Optional.empty(),
                Optional::empty))
        .ask("");
  }
}
