package dev.tarn.pipelines.activity.copy;

import static dev.tarn.pipelines.activity.copy.CopyPipelines.HEADER;
import static dev.tarn.pipelines.activity.copy.CopyPipelines.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tarn.pipelines.TestWorkspace;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CopyFilesTest {
  @RegisterExtension final TestWorkspace workspace = new TestWorkspace();
  private final CopyPipelines lake = new CopyPipelines(workspace);

  private static final String AS_CSV = "`formatSettings`: {`fileExtension`: `.csv`}";

  @BeforeEach
  void twoFolders() {
    lake.file("in/year=2023/a.txt", "id,name\n1,Ada\n")
        .file("in/year=2024/b.txt", "name,id\nGrace,2\n")
        .from("DelimitedText", "in/", HEADER)
        .to("DelimitedText", "out/", HEADER);
  }

  private static String behavior(String name) {
    return "`storeSettings`: {`copyBehavior`: `" + name + "`}, " + AS_CSV;
  }

  @Test
  void byDefaultEachFileKeepsItsFolderAndColumns() {
    lake.copy("", AS_CSV, "").succeeded();

    assertThat(lake.files("out")).containsExactly("out/year=2023/a.csv", "out/year=2024/b.csv");
    assertThat(lake.lines("out/year=2024/b.csv")).containsExactly("name,id", "`Grace`,`2`");
  }

  @Test
  void flatteningMakesUpAFileNameForEach() {
    lake.copy("", behavior("FlattenHierarchy"), "").succeeded();

    assertThat(lake.files("out")).hasSize(2).allMatch(name -> name.matches("out/data_[^/]+\\.csv"));
  }

  @Test
  void mergedFilesAreMatchedByColumnName() {
    lake.to("DelimitedText", "out/all.csv", HEADER)
        .copy("", behavior("MergeFiles"), "")
        .succeeded();

    assertThat(lake.lines("out/all.csv")).containsExactly("id,name", "`1`,`Ada`", "`2`,`Grace`");
  }

  @Test
  void aLoneBareColumnSavesTextWithCommasButTwoColumnsCannot() {
    String bare = "`quoteChar`: ``, `escapeChar`: ``";
    lake.file("one.csv", "body\n\"[1,2]\"\n").file("two.csv", "id,body\n1,\"[1,2]\"\n");
    lake.to("DelimitedText", "out/reply.json", bare);

    lake.from("DelimitedText", "one.csv", HEADER).copy("").succeeded();
    assertThat(lake.lines("out/reply.json")).containsExactly("[1,2]");

    lake.from("DelimitedText", "two.csv", HEADER);
    assertThatThrownBy(() -> lake.copy("").succeeded()).hasMessageContaining("holds a delimiter");
  }

  @Test
  void aLimitOnRowsSplitsTheOutput() {
    lake.file("in.csv", "id,n\n1,a\n2,b\n3,c\n").from("DelimitedText", "in.csv", HEADER);

    lake.copy("", "`formatSettings`: {`fileExtension`: `.csv`, `maxRowsPerFile`: 2}", "")
        .succeeded();

    assertThat(lake.files("out")).containsExactly("out/in_00000.csv", "out/in_00001.csv");
    assertThat(lake.lines("out/in_00001.csv")).containsExactly("id,n", "`3`,`c`");
  }

  @Test
  void partitionAndAdditionalColumnsFollowEachRowsFile() {
    String source =
        """
        `storeSettings`: {`enablePartitionDiscovery`: true},
        `additionalColumns`: [
          {`name`: `path`, `value`: `$$FILEPATH`}, {`name`: `file`, `value`: `$$FILENAME`},
          {`name`: `twin`, `value`: `$$COLUMN:id`}, {`name`: `fixed`, `value`: `it's`},
          {`name`: `by`, `value`: {`value`: `@pipeline().Pipeline`, `type`: `Expression`}}]
        """;
    lake.to("DelimitedText", "out/all.csv", HEADER);

    for (String second : List.of("name,id\nGrace,2\n", "id,name\n2,Grace\n")) {
      lake.file("in/year=2024/b.txt", second).copy(source, behavior("MergeFiles"), "").succeeded();

      assertThat(lake.lines("out/all.csv"))
          .containsExactly(
              "id,name,year,path,file,twin,fixed,by",
              "`1`,`Ada`,`2023`,`year=2023/a.txt`,`a.txt`,`1`,`it's`,`p`",
              "`2`,`Grace`,`2024`,`year=2024/b.txt`,`b.txt`,`2`,`it's`,`p`");
    }
  }

  @Test
  void anAdditionalColumnCannotHideOneOfTheFile() {
    assertThat(
            lake.copy("`additionalColumns`: [{`name`: `id`, `value`: `x`}]", "", "").error("copy"))
        .contains("already has a column 'id'");
  }

  @Test
  void theOutputHasAzuresShape() {
    JsonNode output =
        lake.copy(
                "`parallelCopies`: 8, `dataIntegrationUnits`: 16, `enableStaging`: false, `validateDataConsistency`: true")
            .succeeded()
            .output("copy");

    long written =
        lake.files("out").stream()
            .mapToLong(it -> workspace.lakeText("lake/data/" + it).length())
            .sum();
    assertThat(output.get("dataWritten").asLong()).isEqualTo(written);
    assertThat(output.toString())
        .contains(
            json("`dataRead`:30,"),
            json("`filesRead`:2,`filesWritten`:2,"),
            json("`rowsRead`:2,`rowsCopied`:2,`copyDuration`:"),
            json("`errors`:[]"),
            json("`usedDataIntegrationUnits`:16,`usedParallelCopies`:8"),
            json("`executionDetails`:[{`source`:{`type`:`AzureBlobFS`}"),
            json("`status`:`Succeeded`"),
            json("`VerificationResult`:`Verified`"));
  }

  @Test
  void aSettingThatWouldChangeTheResultIsRefusedByName() {
    assertThatThrownBy(() -> lake.copy("`datasetSettings`: {}", "", ""))
        .hasMessageContaining("Fabric's setting 'datasetSettings'");
    lake.copy("`preserve`: [`Attributes`]").succeeded();
    assertThatThrownBy(() -> lake.copy("`preserve`: [`ACL`]"))
        .hasMessageContaining("Only a binary copy can");
    assertThatThrownBy(() -> lake.copy("`sorted`: true", "", ""))
        .hasMessageContaining("'sorted' is not supported");
    assertThatThrownBy(() -> lake.to("DelimitedText", "out/", "`novel`: 1").copy(""))
        .hasMessageContaining("'novel' is not supported");
  }

  @Test
  void aBinaryDatasetCopiesOnlyToAnother() {
    lake.to("Binary", "out/", "");
    assertThatThrownBy(() -> lake.copy("")).hasMessageContaining("is binary");

    JsonNode output = lake.from("Binary", "in/", "").copy("").succeeded().output("copy");

    assertThat(lake.lines("out/year=2023/a.txt")).containsExactly("id,name", "1,Ada");
    assertThat(output.has("rowsCopied")).isFalse();
  }

  @Test
  void aConnectorThatTarnLacksIsRefusedUnlessAFileStandsIn() {
    workspace.linkedService("crm", json("{`type`: `Salesforce`, `typeProperties`: {}}"));
    workspace.dataset(
        "in",
        json(
            "{`type`: `SalesforceObject`, `linkedServiceName`: {`referenceName`: `crm`}, `typeProperties`: {`objectApiName`: `Account`}}"));
    String source = "`type`: `SalesforceSource`, `query`: `SELECT Id FROM Account`";
    lake.to("Json", "out.json", "");
    assertThatThrownBy(() -> lake.copy(source, "", ""))
        .hasMessageContainingAll("SalesforceObject", "datasets:");

    workspace.file("accounts.csv", "Id,Name\n7,Contoso\n");
    workspace.config("datasets:\n  in: { file: accounts.csv }\n");
    assertThat(lake.copy(source, "", "").succeeded().result().standIns())
        .containsExactly("dataset in");
    assertThat(lake.lines("out.json")).containsExactly("{`Id`:`7`,`Name`:`Contoso`}");
  }
}
