package dev.tarn.streams.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.streams.codec.Serialization;
import dev.tarn.streams.codec.Serialization.Compression;
import dev.tarn.streams.codec.Serialization.Format;
import dev.tarn.streams.javascript.JavaScript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProjectsTest {
  @TempDir Path folder;

  @Test
  void readsAVisualStudioProjectWrittenOnWindows() throws IOException {
    write(
        "Tolls.asaproj",
        """
        \uFEFF<Project xmlns='http://schemas.microsoft.com/developer/msbuild/2003'><ItemGroup>
          <Script Include='Script.asaql' />
          <Configure Include='jobconfig.json'><SubType>JobConfig</SubType></Configure>
          <Configure Include='Inputs\\Cars.json'><SubType>Input</SubType></Configure>
          <Configure Include='Inputs\\Local_Gone.json'><SubType>InputMock</SubType></Configure>
          <Configure Include='Functions\\f.js.json'><SubType>JSFunctionConfig</SubType></Configure>
        </ItemGroup></Project>""");
    write("script.asaql", "SELECT udf.twice(n) AS n INTO lake FROM cars");
    write(
        "JobConfig.json",
        "{'EventsOutOfOrderMaxDelayInSeconds': 3, 'EventsOutOfOrderPolicy': 'drop'}");
    write(
        "Inputs/Cars.json",
        """
        {'Name': 'Cars', 'Type': 'Data Stream', 'DataSourceType': 'Event Hub',
         'BlobStorageProperties': null, 'CompresssionType': 'GZip',
         'EventHubProperties': {'ServiceBusNamespace': 'ns', 'EventHubName': 'cars'},
         'Serialization': {'Type': 'CSV', 'FieldDelimiter': '\\t', 'Format': null}}""");
    write(
        "Outputs/Unlisted.json",
        """
        {'Name': 'Lake', 'ScriptType': 'Output', 'DataSourceType': 'Blob Storage',
         'BlobStorageProperties': {'StorageAccounts': [{'AccountName': 'raw'}], 'Container': 'c',
          'PathPattern': '{date}'}, 'Serialization': {'Type': 'Json', 'Format': 'array'}}""");
    write("Functions/f.js", "function main(n) { return 2 * n; }");
    write("Functions/f.js.json", "{'Name': 'twice', 'FunctionInputs': [{'DataType': 'bigint'}]}");

    Project project = Projects.read(folder, folder);

    assertThat(project.name()).isEqualTo("Tolls");
    assertThat(project.config().lateTolerance()).isEmpty();
    assertThat(project.config().outOfOrderTolerance()).isEqualTo(Duration.ofSeconds(3));
    assertThat(project.config().dropsDisordered()).isTrue();
    Input cars = project.input("cars").orElseThrow();
    assertThat(cars.endpoint()).hasFieldOrPropertyWithValue("name", "cars");
    assertThat(cars.serialization())
        .isEqualTo(new Serialization(Format.CSV, "\t", false, Compression.GZIP));
    Output lake = project.output("lake").orElseThrow();
    assertThat(lake.endpoint()).hasFieldOrPropertyWithValue("account", "raw");
    assertThat(lake.serialization().array()).isTrue();
    assertThat(project.functions())
        .map(JavaScript.Source::argumentTypes)
        .containsExactly(List.of("bigint"));
    assertThat(
            ProjectCheck.of(project.file(), new ProjectFiles(folder), (hub, place) -> {}).faults())
        .isEmpty();
  }

  @Test
  void readsTheRefreshOfSqlReferenceDataAndTheBatchesOfAFunction() throws IOException {
    write("asaproj.json", "{'startFile': 'q.asaql'}");
    write("q.asaql", "SELECT * INTO alert FROM zones");
    write(
        "Inputs/Zones.json",
        """
        {'Name': 'Zones', 'ScriptType': 'Input', 'Type': 'Reference data', 'DataSourceType': 'SQL Database',
         'SqlReferenceProperties': {'Server': 's', 'Database': 'd', 'FullSnapshotPath': 'Zones.sql',
          'RefreshType': 'Refresh Periodically', 'RefreshRate': '24:30:05'}}""");
    write("Inputs/Zones.sql", "SELECT 1");
    write(
        "Outputs/Alert.json",
        """
        {'Name': 'Alert', 'ScriptType': 'Output', 'DataSourceType': 'Azure Function',
         'AzureFunctionProperties': {'FunctionAppName': 'app', 'FunctionName': 'alert',
          'MaxBatchCount': 7, 'MaxBatchSize': 900}}""");

    Project project = Projects.read(folder, folder);

    assertThat(project.input("zones").orElseThrow().endpoint())
        .isEqualTo(
            new Endpoint.SqlQuery("s", "d", "SELECT 1", Optional.of(Duration.parse("PT24H30M5S"))));
    assertThat(project.output("alert").orElseThrow().endpoint())
        .isEqualTo(new Endpoint.Http("https://app.azurewebsites.net/api/alert", 7, 900));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          JobConfig | {'DataLocale': 'de-DE'} | part.json:1:2: The DataLocale 'de-DE' is not supported
          JobConfig | {'EventsOutOfOrderPolicy': 'Dorp'} | Did you mean 'Drop'?
          JobConfig | {'EventsLateArrivalMaxDelayInSeconds': -2} | from -1 to 1814399
          Input | {'Name': 'i'} | 'DataSourceType' is missing
          Input | {'Name': 'i', 'DataSourceType': 'Event Grid'} | A live job cannot use 'Event Grid'
          Input | {'Name': 'i', 'DataSourceType': 'IoT Hub', 'Serialization': {'Type': 'CustomClr'}} | The format 'CustomClr' is not supported
          CSharpFunction | {'Name': 'f'} | q.asaql:1:8: The function 'f' is in C#
          """)
  void namesWhatItCannotRun(String kind, String json, String message) throws IOException {
    write(
        "asaproj.json",
        "{'startFile': 'q.asaql', 'configurations': [{'filePath': 'part.json', 'subType': '%s'}]}"
            .formatted(kind));
    write("q.asaql", kind.endsWith("Function") ? "SELECT udf.f(1) AS x FROM i" : "SELECT * FROM i");
    write("part.json", json);

    assertThat(
            ProjectCheck.of(
                    folder.resolve("asaproj.json"), new ProjectFiles(folder), (hub, place) -> {})
                .faults()
                .get(0))
        .hasMessageContaining(message);
  }

  private void write(String file, String text) throws IOException {
    Files.createDirectories(folder.resolve(file).getParent());
    Files.writeString(folder.resolve(file), text.replace('\'', '"'));
  }
}
