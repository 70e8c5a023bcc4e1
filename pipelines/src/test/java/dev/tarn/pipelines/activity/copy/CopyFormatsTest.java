package dev.tarn.pipelines.activity.copy;

import static dev.tarn.pipelines.activity.copy.CopyPipelines.HEADER;
import static dev.tarn.pipelines.activity.copy.CopyPipelines.json;
import static dev.tarn.pipelines.activity.copy.CopyPipelines.mappings;
import static dev.tarn.pipelines.activity.copy.CopyPipelines.translator;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.pipelines.TestRun;
import dev.tarn.pipelines.TestWorkspace;
import java.sql.SQLException;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CopyFormatsTest {
  private static final String XSD =
      "<schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='n' type='int'/></schema>";
  private static final String NAMES_XSD =
      "<n xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:noNamespaceSchemaLocation='%s'>%s</n>";

  @RegisterExtension final TestWorkspace workspace = new TestWorkspace();
  private final CopyPipelines lake = new CopyPipelines(workspace);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Avro | `avroCompressionCodec`: `deflate`, `avroCompressionLevel`: 9 | in.avro
      Orc  | `orcCompressionCodec`: `zlib`                                | in.orc
      """)
  void binaryFilesAreWrittenAndLookedUp(String type, String settings, String file) {
    lake.file("from/in.csv", "id,name\n7,x\n")
        .from("DelimitedText", "from/", HEADER)
        .to(type, "to/", settings);
    lake.copy(translator(mappings("id>`name`: `id`, `type`: `Int32`", "name>name"))).succeeded();

    TestRun run = lake.from(type, "to/" + file, "").lookUp("", "").succeeded();

    assertThat(run.output("lookup").get("firstRow")).hasToString(json("{`id`:7,`name`:`x`}"));
  }

  @ParameterizedTest
  @CsvSource({
    "none, UNCOMPRESSED",
    "snappy, SNAPPY",
    "gzip, GZIP",
    "zstd, ZSTD",
    "brotli, BROTLI",
    "lz4, LZ4_RAW"
  })
  void parquetIsWrittenWithEachCodec(String codec, String stored) throws SQLException {
    lake.file("in.csv", "n\n1\n")
        .from("DelimitedText", "in.csv", HEADER)
        .to("Parquet", "out.parquet", "`compressionCodec`: `" + codec + "`");

    lake.copy("").succeeded();

    assertThat(lake.sql("SELECT compression FROM parquet_metadata(FILE)", "out.parquet"))
        .containsExactly(stored);
  }

  @ParameterizedTest
  @CsvSource({"AvroFormat, Avro", "OrcFormat, Orc"})
  void theOlderBlocksWriteWhatGetMetadataDescribes(String block, String type) {
    lake.file("in.csv", "id\n7\n").from("DelimitedText", "in.csv", HEADER);
    workspace.dataset(
        "out",
        json(
            """
        {`type`: `AzureBlobFSFile`, `linkedServiceName`: %s,
         `typeProperties`: {`folderPath`: `data`, `fileName`: `out`, `format`: {`type`: `%s`}}}
        """
                .formatted(CopyPipelines.LAKE, block)));
    lake.copy("").succeeded();
    lake.from(type, "out", "");
    workspace.activities(
        "m",
        json(
            """
        {`name`: `m`, `type`: `GetMetadata`,
         `typeProperties`: {`dataset`: {`referenceName`: `in`}, `fieldList`: [`structure`]}}
        """));

    assertThat(workspace.run("m").succeeded().output("m").get("structure"))
        .hasToString(json("[{`name`:`id`,`type`:`String`}]"));
  }

  @Test
  void anExcelDatasetMustNameItsSheet() {
    lake.from("Excel", "in.xlsx", HEADER);

    assertThatThrownBy(() -> lake.lookUp("", "")).hasMessageContaining("sheetName or sheetIndex");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      <a id='1'><b>007</b><b>1.50</b><c/><d x='true'>t</d></a> | | {`a`:{`@id`:1,`b`:[`007`,1.50],`c`:null,`d`:{`@x`:true,`_value_`:`t`}}}
      <a id='1'><![CDATA[<2>]]></a> | `detectDataType`: false | {`a`:{`@id`:`1`,`_value_`:`<2>`}}
      <p:a xmlns:p='u' p:x='1'>t</p:a> | | {`p:a`:{`@p:x`:1,`_value_`:`t`}}
      <p:a xmlns:p='u' p:x='1'>t</p:a> | `namespacePrefixes`: {`u`: `q`} | {`q:a`:{`q:@x`:1,`q:_value_`:`t`}}
      <p:a xmlns:p='u'/> | `namespaces`: false | {`p:a`:{`@xmlns:p`:`u`}}
      <!DOCTYPE a SYSTEM 'absent.dtd' [<!ENTITY e 'text'>]><a>&e;</a> | | {`a`:`text`}
      """)
  void xmlBecomesADocument(String xml, String settings, String document) {
    copyXml(xml, Objects.toString(settings, "")).succeeded();

    assertThat(lake.lines("out.json")).containsExactly(document);
  }

  @Test
  void xmlIsUnrolledByACollectionReference() {
    lake.file("in.xml", "<o id='1'><line><sku>a</sku></line><line><sku>-</sku></line></o>")
        .from("Xml", "in.xml", "`nullValue`: `-`, `encodingName`: `UTF-8`")
        .to("DelimitedText", "out.csv", HEADER);

    lake.copy(
            translator(
                mappings("`path`: `$['o']['@id']`>id", "`path`: `['sku']`>sku")
                    + ", `collectionReference`: `$['o']['line']`"))
        .succeeded();

    assertThat(lake.lines("out.csv")).containsExactly("id,sku", "1,`a`", "1,");
  }

  @Test
  void xmlIsValidatedAgainstASchemaInTheLake() {
    lake.file("n.xsd", XSD).file("xml/n.dtd", "<!ELEMENT n EMPTY>");
    String xsd = "`validationMode`: `xsd`";
    String dtd = "`validationMode`: `dtd`";

    copyXml(NAMES_XSD.formatted("../n.xsd", "1"), xsd).succeeded();
    copyXml("<!DOCTYPE n SYSTEM 'n.dtd'><n/>", dtd).succeeded();
    assertThat(copyXml(NAMES_XSD.formatted("../n.xsd", "one"), xsd).error("copy"))
        .contains("in.xml:1", "'one'");
    assertThat(copyXml(NAMES_XSD.formatted("no.xsd", "1"), xsd).error("copy"))
        .contains("'no.xsd' was not found");
    assertThat(copyXml("<!DOCTYPE n SYSTEM 'n.dtd'><n>1</n>", dtd).error("copy")).contains("EMPTY");
  }

  @Test
  void badXmlIsRefusedAtItsPlace() {
    lake.file("xml/other.txt", "other");

    assertThat(copyXml("<a>\n<b></a>", "").error("copy")).contains("in.xml:2");
    assertThat(copyXml("<?xml version='1.0' encoding='utf-16'?><a/>", "").error("copy"))
        .contains("another encoding than it declares");
    assertThat(copyXml("<!DOCTYPE a [<!ENTITY e SYSTEM 'other.txt'>]><a>&e;</a>", "").error("copy"))
        .contains("'e' is external");
    assertThat(copyXml("<a>".repeat(501) + "</a>".repeat(501), "").error("copy"))
        .contains("500 deep");
  }

  private TestRun copyXml(String xml, String settings) {
    lake.file("xml/in.xml", xml).from("Xml", "xml/in.xml", "").to("Json", "out.json", "");
    return lake.copy("`formatSettings`: {" + settings + "}", "", "");
  }
}
