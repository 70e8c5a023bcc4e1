package dev.tarn.connectors.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.secret.Redactor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class JdbcTextTest {
  @Property(seed = "1", tries = 300)
  void anyTextIsOneFieldThatReadsBack(
      @ForAll @Chars({'\\', '\t', '\n', '\r', 0, '0', 'N', 'n', '\b', 'å'}) String text) {
    StringBuilder line = new StringBuilder();
    CopyText.append(new Object[] {text}, line);
    String field = line.substring(0, line.length() - 1);

    assertThat(field).doesNotContain("\t", "\n", "\r", "\0").isNotEqualTo(CopyText.NULL);
    assertThat(CopyText.unescape(field)).isEqualTo(text);
  }

  @Property(seed = "2", tries = 300)
  void aQuotedNameReadsBack(@ForAll @Chars({'"', '`', ']', '[', '.', 'a', ' '}) String text) {
    RemoteName name = new RemoteName(List.of("s" + text, text + "t"));

    for (Dialect dialect : List.of(new Dialect(), new MySqlDialect(), new SqlServerDialect())) {
      assertThat(RemoteName.parse(dialect.quote(name))).isEqualTo(name);
    }
  }

  @Property(seed = "3", tries = 300)
  void partitionsRiseWithinTheirBounds(
      @ForAll long least,
      @ForAll long greatest,
      @ForAll @IntRange(min = 1, max = 50) int connections) {
    Partitioning range =
        new Partitioning(
            Partitioning.Option.DYNAMIC_RANGE,
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            List.of(),
            connections);

    assertThat(range.cuts(least, greatest))
        .isSorted()
        .doesNotHaveDuplicates()
        .hasSizeLessThan(connections)
        .allMatch(cut -> cut > least && cut <= greatest);
  }

  @Test
  void parametersAreFoundOutsideQuotesAndComments() {
    List<RemoteArgument> given =
        Stream.of("a", "date")
            .map(
                name ->
                    new RemoteArgument(
                        RemoteColumn.of(name, ValueKind.TEXT, "", 0, 0), name, false))
            .toList();

    Dialect.Call call =
        ScriptParameters.place("SELECT :date, '@a', $x$ $1 $x$, @A::date, @other, $2 -- @a", given);

    assertThat(call.sql()).isEqualTo("SELECT ?, '@a', $x$ $1 $x$, ?::date, @other, ? -- @a");
    assertThat(call.arguments())
        .extracting(RemoteArgument::value)
        .containsExactly("date", "a", "date");
  }

  @Test
  void aHooksValueIsOnlyEverAName() {
    QueryHook hook = new QueryHook("AdfName");
    String query = "?adfname \"?AdfName\" 'p_?AdfName' [?AdfName] -- it's ?AdfName\n?AdfName";

    assertThat(hook.fillWithName(query, "s.P1", new Dialect()))
        .isEqualTo("s.P1 \"s.P1\" 'p_s.P1' [s.P1] -- it's ?AdfName\ns.P1");
    assertThat(hook.fillWithName(query, "a \"$1'];", new MySqlDialect()))
        .isEqualTo(
            "`a \"$1'];` \"a \"\"$1'];\" 'p_a \"$1''];' [a \"$1']];] -- it's ?AdfName\n`a \"$1'];`");
    assertThatThrownBy(() -> hook.fillWithName(query, "a\\", new MySqlDialect()))
        .hasMessageContaining("backslash");
  }

  @Test
  void aPasswordInAUrlIsMasked() {
    for (String url :
        List.of(
            "jdbc:x://h/d?password=tiger-1&a=b",
            "jdbc:x://u:tiger-1@h",
            "jdbc:oracle:thin:u/tiger-1@h",
            "jdbc:x://h;PWD=tiger-1;")) {
      Redactor redactor = new Redactor();
      new JdbcAddress("db", url, Map.of()).mask(redactor);

      assertThat(redactor.redact(url)).doesNotContain("tiger");
    }
  }
}
