package dev.tarn.pipelines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.testing.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CabsExampleTest {
  private static final Path EXAMPLE = Path.of("../examples/cabs");
  private static final String CHILD = "pipeline/IngestTripFile.json";

  @RegisterExtension final TestWorkspace workspace = new TestWorkspace();

  @BeforeEach
  void copyExample() throws IOException {
    Folders.copyOfCabs(workspace.root());
  }

  @Test
  void loadsTripsAndFleetAsTypedParquetAndLogsTheBadRows() throws SQLException {
    TestRun run = workspace.run("IngestLanding").succeeded();

    assertThat(run.warnings()).isEmpty();
    assertThat(workspace.lakeFiles("cabslake/raw"))
        .containsExactly(
            "fleet/vehicles.parquet",
            "trips/day=2025-03-01/trips.parquet",
            "trips/day=2025-03-02/trips.parquet",
            "trips/day=2025-03-03/trips.parquet");
    assertThat(
            query(
                "count(*), sum(fare), typeof(max(fare)), max(dropped_off_at), max(source_file)",
                "trips"))
        .isEqualTo("58 | 1977.27 | DECIMAL(9,2) | 2025-03-03 19:11:02 | trips_2025-03-03.csv");
    assertThat(query("count(*), sum(seats), count_if(electric), max(depot)", "fleet"))
        .isEqualTo("8 | 41 | 4 | Harbour");
    assertThat(logs()).contains("meter fault", "25:10:00");
    assertThat(run.activity("Tell dispatch").input().toString().replaceAll("[\\\\\" ]", ""))
        .contains("vehicles:8", "{file:trips_2025-03-02.csv,copied:19,skipped:1}");
  }

  @Test
  void theDataFlowKeepsTheLatestRevisionOfEachGoodTrip() {
    workspace.run("CleanTrips").succeeded();
    assertThat(workspace.run("CleanTrips").succeeded().warnings())
        .singleElement()
        .asString()
        .contains("25:10:00");

    String trips =
        "FROM OPENROWSET(BULK 'clean_trips', DATA_SOURCE = 'curated_zone', FORMAT = 'DELTA') t";
    assertThat(workspace.sql("lakehouse", "SELECT COUNT(*), COUNT(DISTINCT trip_id) " + trips))
        .containsExactly("57|57");
    assertThat(
            workspace.sql(
                "lakehouse",
                "SELECT vehicle_id, pickup_zone, fare " + trips + " WHERE trip_id IN (1001, 1005)"))
        .containsExactly("CAB-06|Terminal 1|35.50");
    assertThat(workspace.lakeText("cabslake/curated/rejected/trips.csv")).hasLineCount(3);
  }

  @Test
  void withoutSkippingABadRowStopsTheRun() throws IOException {
    String child = Files.readString(EXAMPLE.resolve(CHILD));
    workspace.file(CHILD, child.replace("\"enableSkipIncompatibleRow\": true,", ""));

    TestRun run = workspace.run("IngestTripFile", Map.of("file", "trips_2025-03-02.csv"));

    assertThat(run.error("Copy trips")).contains("trips_2025-03-02.csv:8", "fare", "meter fault");
  }

  @Test
  void theWarehouseLoadsEachDayOnceAndKeepsTheHistoryOfVehicles() throws IOException {
    workspace.run("IngestLanding").succeeded();
    TestRun first = workspace.run("LoadWarehouse").succeeded();

    assertThat(first.warnings()).isEmpty();
    assertThat(first.output("Sum up").at("/resultSets/0/rows").findValuesAsText("depot"))
        .containsExactly("Airport", "Harbour");
    assertThat(warehouse("SELECT COUNT(*), SUM(fare) FROM dw.trips")).containsExactly("58|1977.27");
    assertThat(workspace.run("LoadWarehouse").succeeded().executions("Stage trips")).isEmpty();

    String fleet = "data/fleet/depots.json";
    workspace.file(fleet, Files.readString(EXAMPLE.resolve(fleet)).replace("Harbour", "Docks"));
    String header = Files.readAllLines(EXAMPLE.resolve("data/trips/trips_2025-03-01.csv")).get(0);
    workspace.file(
        "data/trips/trips_2025-03-04.csv",
        header + "\n9001,CAB-06,2025-03-04 05:00:00,2025-03-04 05:30:00,A,B,1,9.5,20.00,true\n");
    workspace.run("IngestLanding").succeeded();

    assertThat(workspace.run("LoadWarehouse").succeeded().executions("Stage trips")).hasSize(1);
    assertThat(warehouse("SELECT COUNT(*), COUNT(valid_to) FROM dw.vehicles"))
        .containsExactly("11|3");
    assertThat(
            warehouse(
                "SELECT t.trip_id, v.depot FROM dw.trips t JOIN dw.vehicles v ON v.vehicle_key = t.vehicle_key WHERE t.trip_id IN (1001, 9001) ORDER BY 1"))
        .containsExactly("1001|Harbour", "9001|Docks");
    assertThat(warehouse("SELECT last_day FROM dw.watermarks")).containsExactly("2025-03-04");
  }

  @Test
  void theServingZoneHoldsEveryTripOnceHoweverOftenItIsBuilt() {
    workspace.run("IngestLanding").succeeded();
    workspace.run("BuildServing").succeeded();
    TestRun again = workspace.run("BuildServing").succeeded();

    assertThat(again.output("Fares by day").at("/resultSets/0/rows").findValuesAsText("weekday"))
        .containsExactly("Saturday", "Sunday", "Monday");
    assertThat(
            workspace.sql(
                "serving", "SELECT COUNT(*), SUM(trips), SUM(fares) FROM star.fares_by_depot"))
        .containsExactly("2|58|1977.27");
    assertThat(
            workspace.sql("lakehouse", "SELECT COUNT(*) FROM raw.trips WHERE day = '2025-03-02'"))
        .containsExactly("19");
  }

  private List<String> warehouse(String query) {
    return workspace.sql("warehouse", query);
  }

  private String logs() {
    return workspace.lakeFiles("cabslake/logs").stream()
        .map(name -> workspace.lakeText("cabslake/logs/" + name))
        .collect(Collectors.joining());
  }

  private String query(String columns, String folder) throws SQLException {
    String sql = "SELECT concat_ws(' | ', " + columns + ") FROM read_parquet(?)";
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        PreparedStatement statement = duckDb.prepareStatement(sql)) {
      statement.setString(1, workspace.lakePath("cabslake/raw/" + folder) + "/**/*.parquet");
      try (ResultSet row = statement.executeQuery()) {
        assertThat(row.next()).isTrue();
        return row.getString(1);
      }
    }
  }
}
