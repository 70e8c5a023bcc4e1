package dev.tarn.sql.external;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.concurrent.Cancellation;
import dev.tarn.core.config.Database.Kind;
import dev.tarn.core.time.WallClock;
import dev.tarn.engine.testing.TestEngines;
import dev.tarn.lake.Scratch;
import dev.tarn.lake.delta.log.DeltaLog;
import dev.tarn.lake.delta.write.DeltaWriter;
import dev.tarn.lake.delta.write.WriteOptions;
import dev.tarn.lake.format.FormatContext;
import dev.tarn.plan.Column;
import dev.tarn.plan.Expr;
import dev.tarn.plan.Plan;
import dev.tarn.plan.Symbol;
import dev.tarn.plan.Type;
import dev.tarn.plan.engine.Engine;
import dev.tarn.plan.engine.Execution;
import dev.tarn.sql.SqlSession;
import dev.tarn.sql.TestServer;
import dev.tarn.sql.Transcript;
import dev.tarn.sql.catalog.CatalogFormat;
import dev.tarn.sql.catalog.CatalogObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LakeQueriesTest {
  private static final String TOP = "abfss://data@shop.dfs.core.windows.net/";
  private static final Engine ENGINE = TestEngines.open(PathUtils.getTempDirectory());

  @AutoClose private final TestServer server = new TestServer();
  @AutoClose private final SqlSession session = server.connect(Kind.SERVERLESS);
  @AutoClose private final Scratch scratch = server.lake().scratch();

  @BeforeEach
  void defineSourceAndFormat() {
    rows(
        "CREATE EXTERNAL DATA SOURCE s WITH (LOCATION = '"
            + TOP
            + "'); CREATE EXTERNAL FILE FORMAT p WITH (FORMAT_TYPE = PARQUET)");
  }

  @Test
  void filtersKeepFilesUnopened() throws IOException {
    export("t/y=2024", "SELECT 1 AS n");
    write("t/y=2023/old.parquet", "not Parquet");
    write("t/y=2024/draft.parquet", "not Parquet");
    rows(
        "CREATE VIEW v AS SELECT CAST(r.filepath(1) AS int) AS y, r.filename() AS f, n FROM "
            + files("t/y=*/*.parquet", "PARQUET")
            + " WITH (n int) r");

    assertThat(rows("DECLARE @y int = 2023; SELECT n FROM v WHERE y > @y AND f NOT LIKE 'draft%'"))
        .containsExactly(List.of("1"));
    assertThat(error("SELECT n FROM v WHERE y = 2024")).contains("draft.parquet", "not Parquet");
  }

  @Test
  void partitionsOfADeltaTableKeepFilesUnopened() throws IOException {
    delta(
        List.of("day"),
        List.of(Expr.int64(1), Expr.text("mon")),
        List.of(Expr.int64(2), Expr.text("tue")));
    rows(
        "CREATE EXTERNAL FILE FORMAT d WITH (FORMAT_TYPE = DELTA); CREATE EXTERNAL TABLE t (n int, day char(3)) WITH (LOCATION = 'd', DATA_SOURCE = s, FILE_FORMAT = d)");
    assertThat(rows("SELECT SUM(n) FROM t")).containsExactly(List.of("3"));
    delta(List.of(), List.of(Expr.int64(4), Expr.text("tue")));
    PathUtils.deleteDirectory(local("d/day=mon"));

    assertThat(rows("SELECT SUM(n) FROM t WHERE day = 'TUE'")).containsExactly(List.of("6"));
    assertThat(error("SELECT n FROM t")).contains("day=mon", "gone");
  }

  @Test
  void nestedValuesAreJsonAndPathsReachIntoThem() {
    Type address =
        new Type.Struct(
            List.of(
                new Column("city", Type.Scalar.TEXT),
                new Column("codes", new Type.ListOf(Type.Scalar.INT64))));
    delta(
        List.of(),
        List.of(Expr.int64(1), new Expr.Constant(List.of("Oslo", List.of(7L, 8L)), address)));

    assertThat(rows("SELECT * FROM " + files("d", "DELTA") + " r"))
        .containsExactly(List.of("1", "{\"city\":\"Oslo\",\"codes\":[7,8]}"));
    assertThat(
            rows(
                "SELECT * FROM "
                    + files("d/*.parquet", "PARQUET")
                    + " WITH (c char(4) '$.day.city', k int '$.day.codes[1]', a varchar(9) '$.day.codes') r"))
        .containsExactly(List.of("Oslo", "8", "[7,8]"));
  }

  @Test
  void aMisfitNamesFileRowColumnAndBothTypesHoweverOftenItIsRead() {
    export(
        "t",
        "SELECT 'k' AS k, CAST(value AS bigint) * 100 AS n, CONCAT('v', value) AS s FROM GENERATE_SERIES(1, 10)");

    for (int reading = 0; reading < 5; reading++) {
      assertThat(error("SELECT n FROM " + files("t", "PARQUET") + " WITH (n tinyint) r"))
          .contains(TOP + "t/", "row 3, column 2 (n)", "'300'", "bigint", "tinyint");
      assertThat(error("SELECT s FROM " + files("t", "PARQUET") + " WITH (s varchar(2)) r"))
          .contains("row 10, column 3 (s)", "'v10'", "string", "varchar(2)");
    }
  }

  @Test
  void aFileThatHasChangedIsCheckedAgain() throws IOException {
    String query = "SELECT * FROM " + files("t.parquet", "PARQUET") + " WITH (s varchar(2)) r";
    Files.move(export("a", "SELECT 'ab' AS s"), local("t.parquet"));
    assertThat(rows(query)).containsExactly(List.of("ab"));
    Files.move(
        export("b", "SELECT 'abc' AS s"), local("t.parquet"), StandardCopyOption.REPLACE_EXISTING);

    assertThat(error(query)).contains("'abc'");
  }

  @Test
  void aFilterOnTextFollowsItsTypeAndCollation() throws IOException {
    Files.move(
        export("a", "SELECT * FROM (VALUES (1, 'ab'), (2, 'AB   '), (3, 'c'), (4, NULL)) v(n, s)"),
        local("t.parquet"));
    String from = " FROM " + files("t.parquet", "PARQUET") + " WITH (n int, s %s) r WHERE %s";

    for (String type : List.of("varchar(2)", "char(2)", "nvarchar(2)", "varchar(max)")) {
      for (String condition : List.of("s = 'Ab'", "s LIKE 'a%'", "s NOT IN ('c', 'd')")) {
        assertThat(rows("SELECT n" + from.formatted(type, condition)))
            .containsExactly(List.of("1"), List.of("2"));
      }
    }
    assertThat(error("SELECT n" + from.formatted("varchar(1)", "s = 'c'"))).contains("'ab'");
  }

  @Test
  void aColumnThatOnlyASubqueryReadsIsKept() throws IOException {
    Files.move(export("a", "SELECT 1 AS n, 'x' AS s"), local("t.parquet"));
    String file = files("t.parquet", "PARQUET");

    assertThat(
            rows(
                "SELECT (SELECT MAX(q.n) FROM %s q WHERE q.s = r.s) FROM %s r"
                    .formatted(file, file)))
        .containsExactly(List.of("1"));
  }

  @Test
  void aSeventhDigitSurvivesParquet() throws IOException {
    String query =
        """
        SELECT CAST(t AS datetime2) AS a, CAST(t AS time) AS b, CAST(t + ' +01:00' AS datetimeoffset) AS c
        FROM (VALUES ('2024-01-02 03:04:05'), ('2024-01-02 03:04:05.1234567')) v(t)""";
    Files.move(export("a", query), local("t.parquet"));

    assertThat(rows("SELECT * FROM " + files("t.parquet", "PARQUET") + " r"))
        .containsExactly(
            List.of(
                "2024-01-02 03:04:05.0000000", "03:04:05.0000000", "2024-01-02 02:04:05.0000000"),
            List.of(
                "2024-01-02 03:04:05.1234567", "03:04:05.1234567", "2024-01-02 02:04:05.1234567"));
  }

  @Test
  void aSeventhDigitSurvivesInAnyYearAmongManyRowsAndNulls() throws IOException {
    String rows =
        """
        SELECT value AS n, CAST(value % 7 AS varchar) AS s,
          IIF(value % 3 = 0, NULL, DATEADD(day, -value, CAST('9999-12-31 23:59:59.9999999' AS datetime2))) AS t
        FROM GENERATE_SERIES(1, 130000)""";
    Files.move(export("a", rows), local("t.parquet"));
    String read = "SELECT * FROM " + files("t.parquet", "PARQUET") + " r";

    assertThat(rows("SELECT COUNT(*) FROM (" + read + " INTERSECT " + rows + ") same"))
        .containsExactly(List.of("130000"));
  }

  @Test
  void constantTimesAreExportedAsShown() throws IOException {
    String time = "'2024-01-02 03:04:05.1234567'";
    Files.move(
        export(
            "a",
            "SELECT CAST(%1$s AS datetime2) a, CAST(CAST(%1$s AS datetime2) AS datetime) b"
                .formatted(time)),
        local("t.parquet"));

    assertThat(rows("SELECT * FROM " + files("t.parquet", "PARQUET") + " r"))
        .containsExactly(List.of("2024-01-02 03:04:05.1234567", "2024-01-02 03:04:05.1230000"));
  }

  @Test
  void aWholeFileIsOneValue() throws IOException {
    write("a.json", "{\"a\":\n\"é\"}");
    String file = "OPENROWSET(BULK 'a.json', DATA_SOURCE = 's', %s) r";

    assertThat(rows("SELECT JSON_VALUE(BulkColumn, '$.a') FROM " + file.formatted("SINGLE_CLOB")))
        .containsExactly(List.of("é"));
    assertThat(rows("SELECT DATALENGTH(BulkColumn) FROM " + file.formatted("SINGLE_BLOB")))
        .containsExactly(List.of("11"));
    assertThat(error("SELECT * FROM " + file.formatted("SINGLE_CLOB, FIRSTROW = 2")))
        .contains("FIRSTROW");
  }

  @Test
  void parserTwoNamesTheOneSpellingOfDatesThatItReads() throws IOException {
    String query =
        "SELECT * FROM OPENROWSET(BULK 't.csv', DATA_SOURCE = 's', FORMAT = 'CSV', PARSER_VERSION = '2.0') WITH (n int, d date) r";
    rows("EXEC sys.sp_create_openrowset_statistics N'" + query.replace("'", "''") + "'");
    write("t.csv", "1, 2024-02-13\n");
    assertThat(rows(query)).containsExactly(List.of("1", "2024-02-13"));
    write("t.csv", "1,2024-02-13\n2,02/13/2024\n");

    assertThat(error(query)).contains("'02/13/2024'", "yyyy-MM-dd");
  }

  @Test
  void inferenceFollowsTheFile() throws IOException {
    rows(
        "CREATE PROCEDURE q AS SELECT * FROM OPENROWSET(BULK 't.csv', DATA_SOURCE = 's', FORMAT = 'CSV', PARSER_VERSION = '2.0') r");
    write("t.csv", "1");
    assertThat(rows("EXEC q")).containsExactly(List.of("1"));
    write("t.csv", "x,y");

    assertThat(rows("EXEC q")).containsExactly(List.of("x", "y"));
  }

  @Test
  void largeTextReadsAsSmallTextDoes() throws IOException {
    write("t.csv", "n,s\n" + "1,\"\"\n2,\n".repeat(10_000) + "x,a\n");
    String from =
        " FROM OPENROWSET(BULK 't.csv', DATA_SOURCE = 's', FORMAT = 'CSV', PARSER_VERSION = '2.0', HEADER_ROW = TRUE) WITH (n int, s varchar(1)) r";

    assertThat(rows("SELECT COUNT(*), COUNT(s), MAX(r.filename())" + from))
        .containsExactly(List.of("20001", "10001", "t.csv"));
    assertThat(error("SELECT SUM(n)" + from))
        .contains("t.csv", "row 20002, column 1 (n)", "'x'", "delimited text", "int");
  }

  @Test
  void aFailedExportLeavesNothingBehind() {
    assertThat(
            error(
                "CREATE EXTERNAL TABLE o WITH (LOCATION = 'o', DATA_SOURCE = s, FILE_FORMAT = p) AS SELECT 1 / (9000 - value) AS n FROM GENERATE_SERIES(1, 9000)"))
        .contains("Divide by zero");

    assertThat(local("o")).doesNotExist();
    assertThat(rows("SELECT name FROM sys.external_tables")).isEmpty();
  }

  @Test
  void aSpreadsheetsTitleIsNotTakenForTheHeader() throws IOException {
    write("t.csv", "Sales,,\n,,\nid,name,n\n1,a,2\n");
    String query =
        "SELECT * FROM OPENROWSET(BULK '"
            + TOP
            + "t.csv', FORMAT = 'CSV', PARSER_VERSION = '2.0', HEADER_ROW = TRUE%s) r";

    assertThat(error(query.formatted(""))).contains("looks like a title", "FIRSTROW to 3");
    assertThat(rows(query.formatted(", FIRSTROW = 3"))).containsExactly(List.of("1", "a", "2"));
  }

  @Test
  void aDecimalCommaIsNotDroppedFromMoney() throws IOException {
    String query =
        "SELECT SUM(m) FROM OPENROWSET(BULK '"
            + TOP
            + "m.csv', FORMAT = 'CSV', FIELDTERMINATOR = ';') WITH (n int, m money) r";
    String many = "1;1\n".repeat(10_000);
    write("m.csv", many + "2;$1,234.50\n3;\n");
    assertThat(rows(query)).containsExactly(List.of("11234.5000"));

    write("m.csv", many + "2;1,5\n");
    assertThat(error(query)).contains("'1,5'", "money");
  }

  @Test
  void secretsAreNeitherKeptNorShown() {
    rows(
        """
        CREATE MASTER KEY ENCRYPTION BY PASSWORD = 'hush-1';
        CREATE DATABASE SCOPED CREDENTIAL c WITH IDENTITY = 'SHARED ACCESS SIGNATURE', SECRET = 'hush-2';
        CREATE EXTERNAL DATA SOURCE signed WITH (LOCATION = 'https://shop.blob.core.windows.net/data?sv=1&sig=hush-3', CREDENTIAL = c)
        """);
    String stored =
        session.asStatement(
            context ->
                context.catalog(context.database()).all(CatalogObject.class).stream()
                    .map(CatalogFormat::write)
                    .toList()
                    .toString(),
            new Cancellation());

    assertThat(stored).contains("SHARED ACCESS SIGNATURE", "signed").doesNotContain("hush");
    assertThat(
            error(
                "SELECT * FROM OPENROWSET(BULK 'https://shop.blob.core.windows.net/data/x?sig=hush-4', FORMAT = 'PARQUET') r"))
        .doesNotContain("hush");
  }

  @SafeVarargs
  private void delta(List<String> partitions, List<Expr>... values) {
    List<Symbol> columns =
        List.of(
            new Symbol("n", values[0].get(0).type()), new Symbol("day", values[0].get(1).type()));
    new DeltaWriter(
            new DeltaLog(server.lake(), server.lake().locate(TOP + "d"), new WallClock()),
            new FormatContext(() -> ENGINE, scratch, new Execution(new Cancellation())))
        .write(
            new Plan.Values(List.of(values), columns),
            new WriteOptions(false, WriteOptions.SchemaChange.REFUSE, partitions));
  }

  private Path export(String folder, String query) {
    rows(
        "CREATE EXTERNAL TABLE o WITH (LOCATION = '"
            + folder
            + "', DATA_SOURCE = s, FILE_FORMAT = p) AS "
            + query
            + "; DROP EXTERNAL TABLE o");
    return server.lake().list(server.lake().locate(TOP + folder)).get(0).local();
  }

  private static String files(String path, String format) {
    return "OPENROWSET(BULK '" + path + "', DATA_SOURCE = 's', FORMAT = '" + format + "')";
  }

  private Path local(String path) {
    return server.lake().whereIs(server.lake().locate(TOP + path));
  }

  private void write(String path, String text) throws IOException {
    Files.createDirectories(local(path).getParent());
    Files.writeString(local(path), text);
  }

  private List<List<String>> rows(String script) {
    return Transcript.of(session, script).succeeded().rows;
  }

  private String error(String script) {
    return Transcript.of(session, script).errors.get(0).getMessage();
  }
}
