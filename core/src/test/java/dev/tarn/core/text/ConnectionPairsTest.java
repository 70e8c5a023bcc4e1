package dev.tarn.core.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ConnectionPairsTest {
  @Test
  void whatIsInQuotesIsOneValue() {
    ConnectionPairs pairs =
        new ConnectionPairs(
            "stray; Password='it''s;Database=no'; initial_catalog = \"a;b\";Key= k== ;Server=;");

    assertThat(pairs.get("password")).contains("it's;Database=no");
    assertThat(pairs.get("Database", "Initial Catalog")).contains("a;b");
    assertThat(pairs.get("KEY")).contains("k==");
    assertThat(pairs.get("Server", "stray")).isEmpty();
  }
}
