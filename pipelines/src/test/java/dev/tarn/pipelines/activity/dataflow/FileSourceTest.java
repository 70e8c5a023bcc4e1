package dev.tarn.pipelines.activity.dataflow;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.pipelines.TestWorkspace;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FileSourceTest {
  @RegisterExtension final TestWorkspace workspace = new TestWorkspace();
  private final Flows flows = new Flows(workspace);

  @Test
  void projectionFindsColumnsByNameAndTheRestDrift() {
    flows.file("in.csv", "extra,DAY,n\nx,31/01/2024,7\ny,never,seven\n");
    String source =
        "source(output(n as integer, day as date 'dd/MM/yyyy', gone as string), CSV, fileName: 'in.csv', %s) ~> S";

    assertThat(flows.rows(source.formatted("allowSchemaDrift: true")))
        .isEqualTo("n,day,gone,extra\n7,2024-01-31,,x\n,,,y\n");
    assertThat(flows.rows(source.formatted("allowSchemaDrift: false, limit: 1")))
        .isEqualTo("n,day,gone\n7,2024-01-31,\n");
    assertThat(flows.runWith("", "").warnings())
        .containsExactly("The source 'S' has no column 'gone', so null is read instead.");
    flows.rows(source.formatted("allowSchemaDrift: false"));
    assertThat(flows.runWith("", "").warnings())
        .anyMatch(it -> it.contains("'never' in the column 'DAY' is not a valid date"));
    assertThat(flows.error(source.formatted("validateSchema: true")))
        .contains("step 'S'", "no column 'gone'", "'extra', 'DAY', 'n'");
  }

  @Test
  void columnsWithoutHeaderAreNamedByPosition() {
    flows.file("in.csv", "title\n1;a;b\n");

    assertThat(
            flows.rows(
                "source(output(id as short), format: 'delimited', fileSystem: 'data', fileName: 'in.csv', columnDelimiter: ';', skipLines: 1) ~> S"))
        .isEqualTo("id,_col1_,_col2_\n1,a,b\n");
  }

  @Test
  void strayQuotesAreKeptButASurplusColumnFails() {
    String source = "source(CSV, fileName: 'in.csv') ~> In\nIn derive(a = length(a)) ~> S";

    assertThat(flows.file("in.csv", "a,b\n\"12\" vinyl,x\n").rows(source)).isEqualTo("a,b\n10,x\n");
    assertThat(flows.runWith("", "").warnings())
        .singleElement()
        .asString()
        .contains("in.csv:2", "as it is written");
    assertThat(flows.file("in.csv", "a,b\n1,2\n1,2,3\n").error(source + "\nS sink(CSV) ~> Out"))
        .contains("in.csv:3", "more columns");
  }

  @Test
  void aBlankNameIsFilledInAndATitleIsPointedOut() {
    String source = "source(CSV, fileName: 'in.csv') ~> S";

    assertThat(flows.file("in.csv", ",a\n0,x\n").rows(source)).isEqualTo("_c0,a\n0,x\n");
    assertThat(flows.file("in.csv", "Report\na,b,c\n1,2,3\n4,5,6\n").error(source))
        .contains("Set skipLines to 1");
  }

  @Test
  void driftedTypesAreInferredFromEveryRow() {
    flows.file("in.csv", "a,b,c,d,e,f\n1,1,007,true,01/02/2024,1\n3000000000,1.5,1,FALSE,,x\n");

    assertThat(
            flows.rows(
                """
                source(CSV, fileName: 'in.csv', inferDriftedColumnTypes: true, dateFormats: ['dd/MM/yyyy']) ~> In
                In select(mapColumn(each(match(type == 'long'), 'long' = $$), each(match(type == 'double'), 'double' = $$),
                  each(match(type == 'boolean'), 'boolean' = $$), each(match(type == 'date'), 'date' = $$),
                  each(match(type == 'string')))) ~> S"""))
        .startsWith("long,double,boolean,date,c,f\n1,1.0,true,2024-02-01,007,1\n");
  }

  @Test
  void driftedColumnsTakeThePreferredTypes() {
    flows.file("in.csv", "a,b\n1,1.5\n");

    assertThat(
            flows.rows(
                """
                source(CSV, fileName: 'in.csv', modifiedAfter: (toTimestamp('2001-01-01 00:00:00')), inferDriftedColumnTypes: true,
                  preferredIntegralType: 'short', preferredFractionalType: 'float') ~> In
                In select(mapColumn(each(match(type == 'float'), 'f' + $$ = $$), each(match(type == 'short'), 's' + $$ = $$))) ~> S"""))
        .isEqualTo("fb,sa\n1.5,1\n");
  }

  @Test
  void wildcardsPartitionFoldersAndFileNames() {
    flows
        .file("t/y=2023/a.csv", "n\n1\n")
        .file("t/y=a%2Fb/deep/b.csv", "n\n2\n")
        .file("t/y=2023/c.txt", "n\n3\n")
        .file("t/y=2023/_d.csv", "n\n4\n");

    assertThat(
            flows.rows(
                "source(CSV, wildcardPaths: ['t/**/[a-c_]*.{csv,tsv}'], partitionRootPath: 't', rowUrlColumn: 'file') ~> S"))
        .isEqualTo("n,y,file\n1,2023,/t/y=2023/a.csv\n2,a/b,/t/y=a%2Fb/deep/b.csv\n");
  }

  @Test
  void listsAndModifiedTimesChooseFiles() {
    flows.file("a.csv", "n\n1\n").file("b.csv", "n\n2\n").file("list.txt", "b.csv\n");

    assertThat(flows.rows("source(CSV, fileName: 'list.txt', fileList: true) ~> S"))
        .isEqualTo("n\n2\n");
    assertThat(
            flows.rows(
                "source(output(n as string), CSV, fileName: 'a.csv', ignoreNoFilesFound: true, modifiedBefore: (toTimestamp('2001-01-01 00:00:00'))) ~> S"))
        .isEqualTo("n\n");
  }

  @Test
  void noFilesIsAnErrorUnlessAllowed() {
    flows.file("other.csv", "n\n1\n");

    assertThat(flows.error("source(CSV, wildcardPaths: ['*.tsv']) ~> S"))
        .contains("No file was found", "ignoreNoFilesFound");
    assertThat(
            flows.rows(
                "source(output(n as long), CSV, folderPath: 'none', ignoreNoFilesFound: true) ~> S"))
        .isEqualTo("n\n");
  }

  @Test
  void filesMoveOrGoOnlyAfterSuccess() {
    flows.file("in/x/a.csv", "n,f\n1,\n").file("old/b.csv", "n\n2\n");
    String source = "source(CSV, wildcardPaths: ['in/*/*'], moveFiles: ['in', 'done']) ~> S";

    assertThat(flows.error(source + "\nS sink(CSV, rowUrlColumn: 'f') ~> Out"))
        .contains("no value in 'f'");
    assertThat(flows.files("in")).containsExactly("x/a.csv");
    flows.rows(source);
    flows.rows("source(CSV, folderPath: 'old', purgeFiles: true) ~> S");
    assertThat(flows.files("")).containsExactly("done/x/a.csv", "shown/rows.csv");
  }

  @Test
  void jsonKeepsItsNestingAndLosesItsNulls() {
    flows.file(
        "in.json", "[{\"id\":1,\"a\":{\"b\":[1,2],\"c\":null},\"t\":[{\"k\":\"x\"}]},{\"id\":2}]");

    flows.run(
        """
        source(output(a as (b as integer[], c as string)), format: 'json', fileSystem: 'data', fileName: 'in.json') ~> In
        In derive(second = a.b[2], k = size(byName('t'))) ~> D
        D sink(format: 'json', fileSystem: 'data', folderPath: 'out') ~> Out""");

    assertThat(flows.part("out"))
        .isEqualTo(
            "{\"a\":{\"b\":[1,2]},\"id\":1,\"t\":[{\"k\":\"x\"}],\"second\":2,\"k\":1}\n{\"id\":2}\n");
  }

  @Test
  void xmlIsReadAsNestedColumns() {
    flows.file("in.xml", "<r><i>1</i><i>2</i></r>");

    assertThat(
            flows.rows(
                "source(format: 'xml', fileSystem: 'data', fileName: 'in.xml') ~> In\nIn aggregate(n = sum(r.i[2])) ~> S"))
        .isEqualTo("n\n2\n");
  }

  @Test
  void typedFormatsReadBackWhatWasWritten() {
    flows.file("in.csv", "n,at,price\n1,2024-03-01 06:30:00,1.50\n2,,\n");
    for (String format : List.of("parquet", "avro", "orc")) {
      String place = "format: '%s', fileSystem: 'data', folderPath: '%s'".formatted(format, format);
      flows.run(
          "source(output(n as long, at as timestamp, price as decimal(5,2)), CSV, fileName: 'in.csv') ~> In\nIn sink("
              + place
              + ") ~> Out");

      assertThat(flows.rows("source(" + place + ") ~> S")).isEqualTo(flows.text("in.csv"));
    }
  }

  @Test
  void rowsReadAreCountedInFilesThatTheEngineReads() {
    flows
        .file("in/a.csv", "a,b\r\n" + "1,2\r\n".repeat(500_000) + "\r\n3,4")
        .file("in/b.csv", "a,b\r\n5,6\r\n");

    JsonNode sink =
        flows
            .run("source(CSV, folderPath: 'in') ~> S\nS sink(CSV, folderPath: 'out') ~> Out")
            .output("Flow")
            .at("/runStatus/metrics/Out");

    assertThat(sink.at("/sources/S/rowsRead").asLong())
        .isEqualTo(sink.path("rowsWritten").asLong())
        .isEqualTo(500_002);
  }

  @Test
  void anotherConnectorIsRefusedUnlessAFileStandsIn() {
    String source = "source(output(n as integer), format: 'odata', httpMethod: 'GET') ~> S";

    assertThat(flows.findings(source))
        .singleElement()
        .asString()
        .contains("type odata", "F.S: { file: FILE }");
    workspace.file("sample.csv", "n\n5\n").config("datasets: { F.S: { file: sample.csv } }");
    assertThat(flows.rows(source)).isEqualTo("n\n5\n");
  }

  @Test
  void unknownOptionsAreRefusedByName() {
    assertThat(flows.findings("source(CSV, enableCdc: true) ~> A\nsource(CSV, sparkle: 1) ~> B"))
        .satisfiesExactly(
            it -> assertThat(it).contains("enableCdc"),
            it -> assertThat(it).contains("step 'B'", "'sparkle' is not supported"));
  }

  @Test
  void jsonMayHaveCommentsSingleQuotesBareNamesAndNeedlessEscapes() {
    String source = "source(format: 'json', fileSystem: 'data', fileName: 'in.json', %s) ~> S";
    flows.file("in.json", "/* one */ {price: '\\$5'}");

    assertThat(
            flows.rows(
                source.formatted(
                    "hasComments: true, singleQuoted: true, unquotedColumnNames: true, backslashEscape: true")))
        .isEqualTo("price\n$5\n");
    assertThat(flows.error(source.formatted("backslashEscape: false") + "\nS sink(CSV) ~> Out"))
        .contains("in.json");
  }

  @Test
  void aFileThatASinkHasReplacedIsNotMoved() {
    flows.file("in/a.csv", "n\n1\n").file("in/b.csv", "n\n2\n");

    flows.run(
        """
        source(CSV, folderPath: 'in', moveFiles: ['in', 'done']) ~> In
        In sink(CSV, folderPath: 'in', partitionFileNames: ['a.csv']) ~> Out""");

    assertThat(flows.files("in")).containsExactly("a.csv");
    assertThat(flows.files("done")).containsExactly("b.csv");
  }
}
