package dev.tarn.pipelines.activity.copy;

import static dev.tarn.pipelines.activity.copy.CopyPipelines.HEADER;
import static dev.tarn.pipelines.activity.copy.CopyPipelines.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.pipelines.TestRun;
import dev.tarn.pipelines.TestWorkspace;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CopyFromSqlTest {
  private static final String EVERY_TYPE =
      """
      CREATE TABLE t (a datetime2(7), b datetimeoffset(7), c time(7), d datetime, e date, f money,
        g decimal(38,10), h varbinary(4), i uniqueidentifier, j char(3), k bit, l real)
      INSERT t VALUES ('9999-12-31 23:59:59.9999999', '2024-01-02 03:04:05.1234567 +05:30',
        '01:02:03.1234567', '2024-01-02 03:04:05.007', '0001-01-01', 922337203685477.5807,
        1234567890123456789012345678.0123456789, 0x00FF, '6F9619FF-8B86-D011-B42D-00C04FC964FF',
        'x', 1, 0.1)
      INSERT t DEFAULT VALUES
      """;

  @RegisterExtension final TestWorkspace workspace = new TestWorkspace();
  private final CopyPipelines pipelines = new CopyPipelines(workspace);

  private List<String> sql(String script) {
    return workspace.sql("db", script);
  }

  private CopyPipelines toCsv() {
    return pipelines.table("in", "dbo", "t").to("DelimitedText", "out.csv", HEADER);
  }

  @Test
  void aCopyBetweenTablesLosesNothing() {
    sql(EVERY_TYPE);

    pipelines
        .table("in", "dbo", "t")
        .table("out", "dbo", "u")
        .copy("", "`tableOption`: `autoCreate`", "")
        .succeeded();

    assertThat(sql("SELECT * FROM u")).hasSize(2).isEqualTo(sql("SELECT * FROM t"));
  }

  @Test
  void textAndJsonKeepAllSevenDigitsAndReadBackAlike() {
    sql(EVERY_TYPE);

    toCsv().copy("").succeeded();
    pipelines.to("Json", "out.json", "").copy("").succeeded();
    sql("SELECT TOP 0 * INTO u FROM t");
    pipelines
        .from("DelimitedText", "out.csv", HEADER)
        .table("out", "dbo", "u")
        .copy("")
        .succeeded();

    assertThat(pipelines.lines("out.csv").get(1))
        .isEqualTo(
            "9999-12-31 23:59:59.9999999,2024-01-02 03:04:05.1234567 +05:30,01:02:03.1234567,2024-01-02 03:04:05.0070000,0001-01-01 00:00:00.0000000,922337203685477.5807,1234567890123456789012345678.0123456789,AP8=,6f9619ff-8b86-d011-b42d-00c04fc964ff,`x  `,True,0.1");
    assertThat(pipelines.lines("out.json").get(0))
        .contains(
            "`9999-12-31T23:59:59.9999999`",
            "`2024-01-02T03:04:05.1234567+05:30`",
            "922337203685477.5807");
    assertThat(sql("SELECT * FROM u")).isEqualTo(sql("SELECT * FROM t"));
  }

  @Test
  void parquetGetsTypedColumns() throws SQLException {
    sql(EVERY_TYPE);

    pipelines.table("in", "dbo", "t").to("Parquet", "out.parquet", "").copy("").succeeded();

    assertThat(
            pipelines.sql(
                "SELECT concat_ws('|', a, d, typeof(f), j) FROM FILE WHERE k", "out.parquet"))
        .containsExactly("9999-12-31 23:59:59.999999|2024-01-02 03:04:05.007|DECIMAL(19,4)|x  ");

    pipelines
        .from("Parquet", "out.parquet", "")
        .to("DelimitedText", "out.csv", "")
        .copy("")
        .succeeded();
    assertThat(pipelines.lines("out.csv").get(0))
        .contains("9999-12-31 23:59:59.9999999", "2024-01-01 21:34:05.1234567", "01:02:03.1234567");
  }

  @Test
  void partitionBoundsFilterNothingAndColumnsCanBeAdded() {
    sql("CREATE TABLE t (n int, at datetime2); INSERT t VALUES (1, '2024-01-02'), (50, NULL)");

    toCsv()
        .copy(
            """
            `sqlReaderQuery`: `SELECT * FROM t WHERE ?AdfDynamicRangePartitionCondition ORDER BY n DESC`,
            `partitionOption`: `DynamicRange`, `isolationLevel`: `ReadUncommitted`,
            `partitionSettings`: {`partitionColumnName`: `n`, `partitionLowerBound`: 5, `partitionUpperBound`: 9},
            `additionalColumns`: [{`name`: `tag`, `value`: `x`}, {`name`: `again`, `value`: `$$COLUMN:at`}]
            """,
            "",
            "")
        .succeeded();

    assertThat(pipelines.lines("out.csv"))
        .containsExactly(
            "n,at,tag,again",
            "50,,`x`,",
            "1,2024-01-02 00:00:00.0000000,`x`,2024-01-02 00:00:00.0000000");
  }

  @Test
  void aProcedureRunsOnceThoughItsRowsAreReadAgain() {
    sql(
        """
        CREATE TABLE runs (n int); CREATE TABLE u (n smallint)
        GO
        CREATE PROC numbers @last int AS INSERT runs VALUES (1); SELECT value AS n FROM GENERATE_SERIES(1, @last)
        """);

    pipelines
        .table("in", "dbo", "t")
        .table("out", "dbo", "u")
        .copy(
            "`sqlReaderStoredProcedureName`: `numbers`, `storedProcedureParameters`: {`last`: {`type`: `Int32`, `value`: `32770`}}",
            "",
            "`enableSkipIncompatibleRow`: true")
        .succeeded();

    assertThat(sql("SELECT COUNT(*), MAX(n) FROM u; SELECT COUNT(*) FROM runs"))
        .containsExactly("32767|32767", "1");
  }

  @Test
  void aQueryMayCallTheDatabasesFunctions() {
    sql(
        """
        CREATE TABLE t (n int); INSERT t VALUES (3)
        GO
        CREATE FUNCTION dbo.total(@n int) RETURNS int AS BEGIN
          DECLARE @sum int = (SELECT COUNT(*) FROM t)
          WHILE @n > 0 SELECT @sum += @n, @n -= 1
          RETURN @sum
        END
        """);

    pipelines
        .table("in", "dbo", "t")
        .table("out", "dbo", "t")
        .copy("`sqlReaderQuery`: `SELECT dbo.total(n) AS n FROM t`", "", "")
        .succeeded();

    assertThat(sql("SELECT n FROM t")).containsExactly("3", "7");
  }

  @Test
  void aFailingQueryGivesSqlServersErrorAndNoFile() {
    sql("CREATE TABLE t (n int); INSERT t VALUES (2147483647)");

    assertThat(toCsv().copy("`sqlReaderQuery`: `SELECT n + n AS m FROM t`", "", "").error("copy"))
        .contains("SqlOperationFailed", "Arithmetic overflow", "Msg 8115");
    assertThat(pipelines.files("out")).isEmpty();
  }

  @Test
  void aCopyTakesTheFirstResultSetAndSaysSo() {
    TestRun run =
        toCsv().copy("`sqlReaderQuery`: `SELECT 1 AS a; SELECT 2 AS b`", "", "").succeeded();

    assertThat(pipelines.lines("out.csv")).containsExactly("a", "1");
    assertThat(run.warnings()).singleElement().asString().contains("several result sets");
  }

  @Test
  void aBatchTimesOut() {
    String source =
        "`queryTimeout`: `00:01:00`, `sqlReaderQuery`: `WAITFOR DELAY '00:02'; SELECT 1 AS a`";

    assertThat(toCsv().copy(source, "", "").error("copy")).contains("timed out");
  }

  @Test
  void lookupGivesTypedValues() {
    sql(EVERY_TYPE);

    TestRun run =
        pipelines
            .table("in", "dbo", "t")
            .lookUp("`sqlReaderQuery`: `SELECT a, b, c, d, e, f, i, j, k FROM t`", "")
            .succeeded();

    assertThat(run.output("lookup").get("firstRow").toString())
        .isEqualTo(
            json(
                "{`a`:`9999-12-31T23:59:59.9999999Z`,`b`:`2024-01-02T03:04:05.1234567+05:30`,`c`:`01:02:03.1234567`,`d`:`2024-01-02T03:04:05.007Z`,`e`:`0001-01-01T00:00:00Z`,`f`:922337203685477.5807,`i`:`6f9619ff-8b86-d011-b42d-00c04fc964ff`,`j`:`x  `,`k`:true}"));
  }

  @Test
  void lookupNeedsExactlyOneResultSet() {
    sql("CREATE TABLE t (n int)");
    pipelines.table("in", "dbo", "t");

    assertThat(pipelines.lookUp("", "").succeeded().output("lookup").has("firstRow")).isFalse();
    assertThat(
            pipelines
                .lookUp(
                    "`sqlReaderQuery`: `INSERT t VALUES (1); SELECT n FROM t`",
                    "`firstRowOnly`: false")
                .succeeded()
                .output("lookup")
                .get("value")
                .toString())
        .isEqualTo("[{\"n\":1}]");
    assertThat(pipelines.lookUp("`sqlReaderQuery`: `DELETE t`", "").error("lookup"))
        .contains("No result set");
    assertThat(pipelines.lookUp("`sqlReaderQuery`: `SELECT 1 a SELECT 2 b`", "").error("lookup"))
        .contains("exactly one result set");
  }

  @Test
  void getMetadataDescribesATable() {
    sql("CREATE TABLE t (n int, at date)");
    workspace.activities(
        "p",
        json(
            "{`name`: `m`, `type`: `GetMetadata`, `typeProperties`: {`dataset`: {`referenceName`: `in`}, `fieldList`: [`exists`, `structure`, `columnCount`]}}"));

    pipelines.table("in", "dbo", "t");
    JsonNode found = workspace.run("p").succeeded().output("m");
    pipelines.table("in", "dbo", "t; DROP TABLE t");
    JsonNode missing = workspace.run("p").succeeded().output("m");

    assertThat(found.get("exists").asBoolean()).isTrue();
    assertThat(found.get("columnCount").asInt()).isEqualTo(2);
    assertThat(found.get("structure").findValuesAsText("type"))
        .containsExactly("Int32", "DateTime");
    assertThat(missing.get("exists").asBoolean(true)).isFalse();
  }
}
