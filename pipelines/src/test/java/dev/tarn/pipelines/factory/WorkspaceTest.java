package dev.tarn.pipelines.factory;

import static dev.tarn.pipelines.factory.Repository.pipeline;
import static dev.tarn.pipelines.factory.Repository.resource;
import static dev.tarn.pipelines.factory.Repository.template;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.error.Position;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceTest {
  private Repository repository;

  @BeforeEach
  void open(@TempDir Path folder) {
    repository = new Repository(folder);
  }

  @Test
  void loadsEveryKindFromASynapseSubFolder() throws IOException {
    repository.write("src/ws/pipeline/p.json", pipeline("p", ""));
    for (String folder : new String[] {"dataset", "dataflow", "trigger", "sqlscript", "notebook"}) {
      repository.write("src/ws/" + folder + "/x.json", "{\"name\": \"x\", \"properties\": {}}");
    }
    repository.write(
        "src/ws/linkedService/sales-WorkspaceDefaultStorage.json",
        "{\"name\": \"sales-WorkspaceDefaultStorage\", \"properties\": {}}");

    Factory factory = repository.factory();

    assertThat(factory.resources()).extracting(Resource::kind).doesNotHaveDuplicates().hasSize(7);
    assertThat(factory.location()).isEqualTo("src/ws");
    assertThat(factory.name()).isEqualTo("sales");
  }

  @Test
  void sharedFoldersAnswerWhatTheFactoryLacksInOrder() throws IOException {
    repository.write("pipeline/main.json", pipeline("main", "own"));
    repository.write("base/pipeline/main.json", pipeline("main", "hidden"));
    repository.write("base/pipeline/land.json", pipeline("land", "base"));
    repository.write("base/trigger/nightly.json", "{\"name\": \"nightly\", \"properties\": {}}");
    repository.write("older/pipeline/land.json", pipeline("land", "hidden"));
    repository.write("data/dataset/files.json", "{\"name\": \"files\", \"properties\": {}}");
    Position place = Position.of("p.json");
    assertThatThrownBy(() -> repository.factory().require(ResourceKind.DATASET, "files", place))
        .hasMessageContaining("list that under 'shared:'");

    repository.write("tarn.yaml", "shared: [base, older, data]");
    Factory factory = repository.factory();

    assertThat(factory.require(ResourceKind.PIPELINE, "main", place).file())
        .isEqualTo("pipeline/main.json");
    assertThat(factory.require(ResourceKind.PIPELINE, "LAND", place).file())
        .isEqualTo("base/pipeline/land.json");
    assertThat(factory.find(ResourceKind.DATASET, "files")).isPresent();
    assertThat(factory.resources()).extracting(Resource::name).containsExactly("main");
  }

  @Test
  void aSharedFolderWithoutDefinitionsIsRefused() throws IOException {
    repository.write("pipeline/main.json", pipeline("main", ""));
    repository.write("tarn.yaml", "shared: [bsae]");

    assertThatThrownBy(repository::factory)
        .hasMessageContaining("no definitions in the shared folder 'bsae'");
  }

  @Test
  void whatAFileSaysOutranksItsNameAndFolder() throws IOException {
    repository.write("pipeline/old name.json", pipeline("Load (daily) #2", "renamed"));
    repository.write("dataset/stray.json", pipeline("stray", "misfiled"));
    repository.write("pipeline/new.json", "{\"name\": \"new\"}");
    repository.write("pipeline/settings.json", "{\"indent\": 2}");
    repository.write("pipeline/list.json", "[1]");

    assertThat(repository.descriptionOf("load (DAILY) #2")).isEqualTo("renamed");
    assertThat(repository.descriptionOf("stray")).isEqualTo("misfiled");
    assertThat(repository.factory().resources())
        .extracting(Resource::name)
        .containsExactly("Load (daily) #2", "new", "stray");
  }

  @Test
  void ofTwoFilesWithOneNameOnlyOneNamedAfterItCounts() throws IOException {
    repository.write("pipeline/a copy.json", pipeline("a", "copy"));
    repository.write("pipeline/a.json", pipeline("a", "original"));
    repository.write("pipeline/b1.json", pipeline("b", ""));
    repository.write("pipeline/b2.json", pipeline("b", ""));

    assertThat(repository.descriptionOf("a")).isEqualTo("original");
    assertThatThrownBy(() -> repository.descriptionOf("b"))
        .hasMessageContaining("also defined in pipeline/b2.json");
  }

  @Test
  void aBrokenFileFailsOnlyThoseWhoReadIt() throws IOException {
    repository.write("pipeline/good.json", pipeline("good", "fine"));
    repository.write("pipeline/file.json", "{\"name\": \"bad\",\n \"properties\": {},\n}");
    repository.write("pipeline/typo.json", "{\"name\": \"typo\", \"propertise\": {}}");
    repository.write("pipeline/reads.json", pipeline("reads", "@pipeline().globalParameters.a"));
    repository.write("factory/f.json", "{\"name\": ");

    assertThat(repository.descriptionOf("good")).isEqualTo("fine");
    assertThatThrownBy(() -> repository.descriptionOf("bad"))
        .hasMessageStartingWith("pipeline/file.json:3:1")
        .hasMessageContaining("Remove the comma");
    assertThatThrownBy(() -> repository.descriptionOf("typo")).hasMessageContaining("'properties'");
    assertThatThrownBy(() -> repository.descriptionOf("reads"))
        .hasMessageStartingWith("factory/f.json:1");
  }

  @Test
  void wrongNamesGetASuggestion() throws IOException {
    repository.write("pipeline/ingest.json", pipeline("ingest", ""));
    Position reference = new Position("p.json", 4, 2);

    assertThatThrownBy(() -> repository.descriptionOf("injest"))
        .hasMessageContaining("Did you mean 'ingest'?");
    assertThatThrownBy(
            () -> repository.factory().require(ResourceKind.PIPELINE, "inges", reference))
        .hasMessage("p.json:4:2: There is no pipeline named 'inges'. Did you mean 'ingest'?");
  }

  @Test
  void aMisspeltBindingIsRefusedAndAnUnrelatedOneIsNot() throws IOException {
    repository.write("pipeline/p.json", pipeline("p", "runs"));
    repository.write("linkedService/ls_raw.json", "{\"name\": \"ls_raw\"}");

    repository.write("tarn.yaml", "linkedServices: { ls_warehouse: { account: a } }");
    assertThat(repository.descriptionOf("p")).isEqualTo("runs");
    repository.write("tarn.yaml", "linkedServices: { ls_rwa: { account: a } }");
    assertThatThrownBy(repository::factory).hasMessageContaining("Did you mean 'ls_raw'?");
  }

  @Test
  void severalFactoriesNeedAChoiceUnlessOnlyOneHasThePipeline() throws IOException {
    repository.write("east/pipeline/p.json", pipeline("p", "east"));
    repository.write("west/pipeline/p.json", pipeline("p", "west"));
    repository.write("west/pipeline/q.json", pipeline("q", "only west"));

    assertThat(repository.descriptionOf("q")).isEqualTo("only west");
    assertThatThrownBy(repository::factory).hasMessageEndingWith("tarn.yaml:\n  east\n  west");
    assertThatThrownBy(() -> repository.descriptionOf("p")).hasMessageContaining("Several");
    repository.write("tarn.yaml", "factory: east/");
    assertThat(repository.descriptionOf("p")).isEqualTo("east");
    repository.write("tarn.yaml", "factory: north");
    assertThatThrownBy(repository::factory).hasMessageContaining("'north'");
    repository.write("tarn.yaml", "factory: far/north");
    assertThatThrownBy(() -> repository.workspace().factories())
        .hasMessageContaining("'far/north'");
  }

  @Test
  void gitFoldersWinOverPublishedCopies() throws IOException {
    repository.write("adf/pipeline/p.json", pipeline("p", "git"));
    repository.write(
        "publish/ARMTemplateForFactory.json",
        template("", resource("pipelines", "p", "") + "," + resource("pipelines", "deleted", "")));

    assertThat(repository.descriptionOf("p")).isEqualTo("git");
    assertThat(repository.factory().location()).isEqualTo("adf");
    assertThatThrownBy(() -> repository.descriptionOf("deleted"))
        .hasMessageContaining("no pipeline");
  }

  @Test
  void looseFilesAreOneFactory() throws IOException {
    repository.write("json/load.json", pipeline("load", ""));
    repository.write("in.json", "{\"name\": \"in\", \"properties\": {\"linkedServiceName\": {}}}");
    repository.write("conn/a.json", "{\"name\": \"ls\", \"properties\": {\"typeProperties\": {}}}");
    repository.write(
        "Tidy.DataPipeline/pipeline-content.json", "{\"properties\":{\"activities\":[]}}");
    repository.write("package.json", "{\"name\": \"tool\"}");

    assertThat(repository.factory().resources())
        .extracting(resource -> resource.kind().id() + " " + resource.name())
        .containsExactly("pipeline load", "pipeline Tidy", "dataset in", "linkedService ls");
  }

  @Test
  void readsAGitLayoutFromAZipArchive() throws IOException {
    repository.zip("support.zip", Map.of("pipeline\\p.json", pipeline("p", "zipped")));
    repository.write("data.zip", "not an archive");

    assertThat(repository.descriptionOf("p")).isEqualTo("zipped");
    assertThat(repository.factory().location()).isEqualTo("support.zip");
  }

  @Test
  void toolsDataAndMountsAreNotSearched() throws IOException {
    for (String folder : new String[] {"node_modules/x", ".tarn", "data/year=2024", "samples"}) {
      repository.write(folder + "/pipeline/p.json", pipeline("p", ""));
    }
    repository.write("crowded/pipeline/p.json", pipeline("p", ""));
    for (int i = 0; i < 2_000; i++) {
      repository.write("crowded/" + i, "");
    }
    repository.write("tarn.yaml", "mounts: { 'C:\\in': samples }");

    assertThatThrownBy(repository::factory).hasMessageContaining("no factory definitions");
  }

  @Test
  void globalParametersHaveTheirTypesAndTarnYamlOverridesThem() throws IOException {
    repository.write("pipeline/p.json", pipeline("p", ""));
    repository.write(
        "factory/adf-dev.json",
        """
        {"name": "adf-dev", "properties": {"globalParameters": {
          "Stage": {"type": "string", "value": "prod"}, "days": {"type": "int", "value": "7"}}}}""");
    repository.write("tarn.yaml", "globalParameters: { stage: dev }");

    assertThat(repository.factory().name()).isEqualTo("adf-dev");
    assertThat(repository.factory().globalParameters())
        .hasToString("{\"days\":7,\"stage\":\"dev\"}");
  }

  @Test
  void refusesFirstVersionPipelinesByName() throws IOException {
    repository.write(
        "p.json",
        "{\"name\":\"p\", \"properties\": {\"activities\": [], \"pipelineMode\": \"x\"}}");

    assertThatThrownBy(() -> repository.descriptionOf("p")).hasMessageContaining("version 1");
  }
}
