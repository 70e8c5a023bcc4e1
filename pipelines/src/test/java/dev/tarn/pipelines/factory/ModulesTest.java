package dev.tarn.pipelines.factory;

import static dev.tarn.pipelines.factory.Repository.pipeline;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.error.Position;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ModulesTest {
  private static final String SERVICE = "{\"name\": \"lake\", \"properties\": {}}";

  private Repository repository;

  @BeforeEach
  void writeAModuleAndItsFramework(@TempDir Path folder) throws IOException {
    repository = new Repository(folder);
    repository.write("modules/sales/pipeline/main.json", pipeline("main", ""));
    repository.write("base/pipeline/land.json", pipeline("land", ""));
    repository.write("base/linkedService/lake.json", SERVICE);
  }

  private Resource fromMain(ResourceKind kind, String name) {
    return repository.workspace().factoryOf("main").require(kind, name, Position.of("main.json"));
  }

  @Test
  void aModuleTakesWhatItLacksFromTheOneFolderThatHasIt() throws IOException {
    assertThat(fromMain(ResourceKind.PIPELINE, "land").assumption())
        .contains("The factory has no pipeline 'land'. It is taken from base/pipeline/land.json.");
    assertThat(fromMain(ResourceKind.PIPELINE, "main").assumption()).isEmpty();

    repository.write("tarn.yaml", "factory: modules/sales");

    assertThat(fromMain(ResourceKind.LINKED_SERVICE, "lake").file()).startsWith("base/");
    assertThat(repository.factory().resources()).extracting(Resource::name).containsExactly("main");
  }

  @Test
  void aFrameworkCountsBeforeAnotherModuleButNotBeforeAnotherFramework() throws IOException {
    repository.write("modules/stock/pipeline/land.json", pipeline("land", ""));
    assertThat(fromMain(ResourceKind.PIPELINE, "land").file()).startsWith("base/");

    repository.write("modules/stock/linkedService/lake.json", SERVICE);
    assertThatThrownBy(() -> fromMain(ResourceKind.PIPELINE, "land"))
        .hasMessageContaining("Several folders have one: base, modules/stock.");
  }

  @Test
  void aWholeFactoryTakesNothing() throws IOException {
    repository.write("modules/sales/factory/sales.json", "{\"name\": \"sales\"}");

    assertThatThrownBy(() -> fromMain(ResourceKind.PIPELINE, "land"))
        .hasMessageContaining("There is no pipeline named 'land'");
  }

  @Test
  void nothingIsTakenFromAnOlderCopy() throws IOException {
    repository.write("archive/pipeline/main.json", pipeline("main", ""));
    repository.write("archive/pipeline/dropped.json", pipeline("dropped", ""));
    repository.write("tarn.yaml", "factory: modules/sales");

    assertThatThrownBy(() -> fromMain(ResourceKind.PIPELINE, "dropped"))
        .hasMessageContaining("There is no pipeline named 'dropped'");
  }

  @Test
  void aDatasetImpliesItsStoreOnlyWhereAllLinkedServicesAreLeftOut() throws IOException {
    repository.write(
        "modules/sales/dataset/orders.json",
        """
        {"name": "orders", "properties": {"type": "AzureSqlTable", "linkedServiceName": {"referenceName": "db"}}}""");

    Resource implied = fromMain(ResourceKind.LINKED_SERVICE, "db");
    assertThat(implied.properties().text("type")).contains("AzureSqlDatabase");
    assertThat(implied.assumption()).isPresent();

    repository.write("modules/sales/linkedService/lake.json", SERVICE);
    assertThatThrownBy(() -> fromMain(ResourceKind.LINKED_SERVICE, "db"))
        .hasMessageContaining("There is no linked service named 'db'");
  }

  @Test
  void anExportedNotebookCountsUnlessSynapseSavedOneOfItsName() throws IOException {
    repository.write("base/notebook/Tidy.ipynb", "{\"cells\": [], \"nbformat\": 4}");
    repository.write("base/notebook/Both.ipynb", "{\"cells\": []}");
    repository.write("base/notebook/Both.json", "{\"name\": \"Both\", \"properties\": {}}");

    assertThat(fromMain(ResourceKind.NOTEBOOK, "tidy").properties().get("cells")).isPresent();
    assertThat(repository.workspace().factoryOf("land").resources(ResourceKind.NOTEBOOK))
        .extracting(Resource::file)
        .containsExactly("base/notebook/Both.json", "base/notebook/Tidy.ipynb");
  }
}
