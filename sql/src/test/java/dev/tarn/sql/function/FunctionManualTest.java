package dev.tarn.sql.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.sql.function.library.Functions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class FunctionManualTest {
  private static final Pattern NAME = Pattern.compile("`(\\w+)`");

  @Test
  void listsExactlyTheFunctionsInTheCatalogue() throws IOException {
    String page = Files.readString(Path.of("../docs/sql/functions.md"));
    String table = page.substring(page.indexOf("| Family |")).split("\n\n", -1)[0];

    assertThat(NAME.matcher(table).results().map(found -> found.group(1)))
        .containsExactlyInAnyOrderElementsOf(Functions.names());
  }
}
