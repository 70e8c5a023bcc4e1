package dev.tarn.lake.format;

import static dev.tarn.lake.format.Workbench.names;
import static dev.tarn.lake.format.Workbench.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.lake.format.Workbench.TestFile;
import dev.tarn.lake.format.delimited.DelimitedFormat;
import dev.tarn.lake.format.delimited.DelimitedOptions;
import dev.tarn.lake.format.delimited.Dialect;
import dev.tarn.lake.format.text.TextEncoding;
import dev.tarn.plan.Plan;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DelimitedReadingTest {
  private static final DelimitedFormat CSV = format(Dialect.DEFAULT, true);

  @AutoClose private final Workbench bench = new Workbench();

  static DelimitedFormat format(Dialect dialect, boolean header) {
    return new DelimitedFormat(DelimitedOptions.of(dialect, header), 0);
  }

  private static DelimitedFormat with(String encoding, String nullValue, int skipLines) {
    return new DelimitedFormat(
        new DelimitedOptions(
            Dialect.DEFAULT,
            TextEncoding.named(encoding),
            true,
            List.of(nullValue),
            skipLines,
            true,
            false));
  }

  private List<List<Object>> read(FileFormat format, String text) {
    return bench.read(format, bench.file("in.csv", text));
  }

  @Test
  void backslashEscapesOnlyQuotesAndItself() {
    assertThat(read(CSV, "a,b\n\"x\\\"y\"\"z\",\"C:\\dir\\\\f\"\nc:\\d,5\" nail\n"))
        .containsExactly(row("x\"y\"z", "C:\\dir\\f"), row("c:\\d", "5\" nail"));
  }

  @Test
  void emptyAndMissingValuesAreNullUnlessNullHasAnotherText() {
    assertThat(read(CSV, "a,b,c\n,\"\",1\n2\n"))
        .containsExactly(row(null, null, "1"), row("2", null, null));
    assertThat(read(with("", "NA", 0), "a,b\nNA,\n")).containsExactly(row(null, ""));
  }

  @Test
  void takesMixedLineEndsBlankLinesAndAByteOrderMark() {
    Scan scan = bench.scan(CSV, bench.file("in.csv", "\uFEFF\na,b\r1,2\r\n\n \n3,\"x\r\ny\"\n5,6"));

    assertThat(names(scan)).containsExactly("a", "b");
    assertThat(bench.rows(scan)).containsExactly(row("1", "2"), row("3", "x\r\ny"), row("5", "6"));
  }

  @Test
  void skipsLinesThatAreNotEmptyBeforeTheHeader() {
    assertThat(read(with("", "", 2), "\"title\n\nsecond\na,b\n1,2\n"))
        .containsExactly(row("1", "2"));
  }

  @Test
  void namesColumnsWhereTheHeaderDoesNot() {
    assertThat(names(bench.scan(format(Dialect.DEFAULT, false), bench.file("in.csv", "1,2\n"))))
        .containsExactly("Prop_0", "Prop_1");
    assertThat(names(bench.scan(CSV, bench.file("in.csv", "a,b,a\n"))))
        .containsExactly("a0", "b", "a2");
    assertThatThrownBy(() -> read(CSV, "a,,c\n1,2,3\n")).hasMessageContaining("column 2 is empty");
  }

  @Test
  void takesLongAndEmptyMarks() {
    assertThat(read(format(new Dialect("~|~", "§", "'", "'"), false), "a~|~'b§'''§~|~|"))
        .containsExactly(row("a", "b§'"), row(null, "|"));
    assertThat(read(format(new Dialect(",", null, "", "\\"), false), "a\\,b,\"c\\\\\n"))
        .containsExactly(row("a,b", "\"c\\"));
    assertThat(read(format(new Dialect("", null, "", ""), false), "a,b\nc\n"))
        .containsExactly(row("a,b"), row("c"));
    assertThat(read(format(new Dialect("", "", "\"", "\\"), false), "\"a\",b\nc\n"))
        .containsExactly(row("\"a\",b\nc\n"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"WINDOWS-1252", "UTF-16BE", "UTF-32BE", "IBM01140", "ISO-8859-15"})
  void readsEncodings(String name) {
    TestFile file = bench.file("in.csv", "a,b\né,€\n".getBytes(Charset.forName(name)));

    assertThat(bench.read(with(name, "", 0), file)).containsExactly(row("é", "€"));
  }

  @Test
  void namesThePlaceOfAnUndecodableByte() {
    String text = "a,b\n" + "1,2\n".repeat(9000) + "3,café\n";
    TestFile file = bench.file("in.csv", text.getBytes(StandardCharsets.ISO_8859_1));

    assertThatThrownBy(() -> bench.read(CSV, file))
        .hasMessageContainingAll("in.csv:9002:6", "0xE9", "encodingName");
  }

  @Test
  void aBadRowFailsWithItsPlaceAndValue() {
    assertThatThrownBy(() -> read(CSV, "a,b\n\"1\n\",2\n3,4,extra\n"))
        .hasMessageContainingAll("in.csv:4", "column 3 is 'extra'");
    assertThatThrownBy(() -> read(CSV, "a,b\n1,\"x\"y\n"))
        .hasMessageContainingAll("in.csv:2", "column 2", "\"x\"y");
    assertThatThrownBy(() -> read(CSV, "a,b\n1,\"C:\\dir\\\"\n"))
        .hasMessageContainingAll("in.csv:2", "never closed", "escapeChar");
  }

  @Test
  void badRowsCanBeSkippedAndGoodOnesLocated() {
    List<BadRow> skipped = new ArrayList<>();
    ScanOptions options = ScanOptions.DEFAULT.withFileName().withLines().skipping(skipped::add);
    Scan scan =
        CSV.scan(List.of(bench.file("in.csv", "a,b\n1,2,3\n\n4,5\n")), options, bench.context);

    assertThat(bench.rows(scan)).containsExactly(row("4", "5", "in.csv", 4L));
    assertThat(skipped)
        .extracting(bad -> row(bad.line(), bad.text()))
        .containsExactly(row(2L, "1,2,3"));
  }

  @Test
  void namesSettingsThatDoNotFitTheFile() {
    assertThatThrownBy(() -> read(CSV, "a;b\n1,5;2\n"))
        .hasMessageContainingAll("semicolons", "';'");
    assertThatThrownBy(() -> read(CSV, "\"a\"\t\"b\"\n1\t2\n")).hasMessageContaining("tabs");
    assertThatThrownBy(() -> read(CSV, "a|b\n1|2\n")).hasMessageContaining("pipes");
    assertThatThrownBy(() -> read(CSV, "Sales\nMarch\n\na,b\n1,2\n"))
        .hasMessageContainingAll("title", "skipLineCount to 2");
    assertThatThrownBy(() -> read(CSV, "Sales,,\na,b,c\n1,2,3\n")).hasMessageContaining("title");
    assertThatThrownBy(() -> read(CSV, "a\0,\0b\0\n\0")).hasMessageContaining("UTF-16");
    assertThatThrownBy(() -> read(format(new Dialect(",", "\r\n", "\"", "\\"), true), "a,b\n1,2\n"))
        .hasMessageContaining("rowDelimiter");
  }

  @Test
  void oneColumnMayHoldOtherDelimiters() {
    assertThat(read(CSV, "to\nx;y\nz\n")).containsExactly(row("x;y"), row("z"));
  }

  @Test
  void refusesRowsBeyondTheLimits() {
    assertThatThrownBy(() -> read(CSV, "a,b\n1,\"" + "x".repeat(33 << 20)))
        .hasMessageContaining("32 Mi");
    assertThatThrownBy(() -> read(CSV, "a,".repeat(20_001))).hasMessageContaining("20000 columns");
  }

  @Test
  void matchesTheColumnsOfSeveralFilesByName() {
    Scan scan =
        bench.scan(
            CSV,
            bench.file("1", "a,b\n1,2\n"),
            bench.file("2", ""),
            bench.file("3", "c,B,a\n3,4,5\n"));

    assertThat(names(scan)).containsExactly("a", "b", "c");
    assertThat(bench.rows(scan)).containsExactly(row("1", "2", null), row("5", "4", "3"));
  }

  @Test
  void theEngineTakesFileNamesLiterallyAndKeepsTheirOrder() {
    bench.file("a=9/x1y.csv", "a,b\nnot,asked\n");
    List<InputFile> files =
        List.of(bench.file("a=9/z's.gz", "a,b\n1,2\n"), bench.file("a=9/x[1]*.csv", "a,b\n3,4\n"));
    Scan scan = CSV.scan(files, ScanOptions.DEFAULT.withFileName(), bench.context);

    assertThat(scan.plan()).isInstanceOf(Plan.FileScan.class);
    assertThat(bench.rows(scan))
        .containsExactly(row("1", "2", "a=9/z's.gz"), row("3", "4", "a=9/x[1]*.csv"));
  }

  @Test
  void controlZAfterTheLastLineIsNoRow() {
    assertThat(read(CSV, "a,b\r\n1,2\r\n\032")).containsExactly(row("1", "2"));
  }

  @Test
  void messagesSpellWhatCannotBeSeen() {
    assertThatThrownBy(() -> read(CSV, "a,b\n1,2,\uFEFFx y\u00A0\n"))
        .hasMessageContaining("'<U+FEFF>x y<U+00A0>'");
  }

  @ParameterizedTest
  @ValueSource(strings = {",", ";", "\t", "|"})
  void textThatNothingDescribesIsReadWithTheDelimiterThatFits(String mark) {
    FileFormat guessed = CSV.guessed();
    assertThat(read(guessed, "a~b\n1~\"2,5\"\n".replace("~", mark)))
        .containsExactly(row("1", "2,5"));
    assertThatThrownBy(() -> read(guessed, "Title\na~b~c\n1~2~3\n4~5~6\n".replace("~", mark)))
        .hasMessageContaining("title")
        .hasMessageNotContaining("skipLineCount");
  }

  @Test
  void theProofCoversTheWholeOfALongFile() {
    StringBuilder text = new StringBuilder("a,b\r\n");
    for (int i = 0; i < 40_000; i++) {
      text.append(i)
          .append(",\"é,\"\"")
          .append("x".repeat(i == 9 ? 300_000 : i % 223))
          .append("\"\r\n");
    }
    TestFile plain = bench.file("plain.csv", text.toString());

    assertThat(bench.scan(CSV, plain).plan()).isInstanceOf(Plan.FileScan.class);
    assertThat(bench.read(CSV, plain)).hasSize(40_000).isEqualTo(bench.read(CSV, plain.streamed()));
    assertThatThrownBy(() -> read(CSV, text + "1,2,\r\n")).hasMessageContaining("in.csv:40002");
  }
}
