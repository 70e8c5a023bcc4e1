package dev.tarn.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LakeCommandsTest {
  private static final String TABLE = "cabs/curated/fares";

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void open() {
    shell = new Shell(folder);
    shell.write("in/a.csv", "id,zone\n1,north\n2,\n");
    shell.write("in/more/b.csv", "zone,id\nsouth,2\nnorth,3\n");
  }

  @Test
  void filesGoInAndOutAndAway() throws Exception {
    assertThat(worked("lake", "cp", local("in"), "cabs/raw/trips")).isEqualTo("Copied 2 files.");
    worked("lake", "cp", "abfss://raw@cabs.dfs.core.windows.net/trips/a.csv", "cabs/raw/kept/");
    assertThat(worked("lake", "ls")).isEqualTo("cabs");
    assertThat(worked("lake", "ls", "-r", "cabs/raw")).contains("kept/a.csv", "trips/more/b.csv");
    worked("lake", "cp", "cabs/raw/kept/a.csv", local("out.csv"));
    assertThat(Files.mismatch(folder.resolve("out.csv"), folder.resolve("in/a.csv"))).isEqualTo(-1);

    assertThat(shell.tarn("lake", "rm", "cabs/raw/trips").err()).contains("Give -r");
    worked("lake", "rm", "-r", "cabs/raw/trips");
    assertThat(worked("lake", "ls", "--json", "cabs/raw"))
        .hasLineCount(1)
        .contains("\"name\":\"kept\"");
  }

  @Test
  void aReadOnlyMountAndThisMachinesFilesCannotBeDeleted() {
    shell.write("tarn.yaml", "mounts: { 'abfss://landing@cabs': ./in }");
    assertThat(worked("lake", "ls")).isEqualTo("cabs");
    assertThat(shell.tarn("lake", "rm", "-r", "cabs/landing").code()).isNotZero();
    assertThat(shell.tarn("lake", "rm", local("in/a.csv")).err()).contains("is not in the lake");
    assertThat(folder.resolve("in/a.csv")).exists();
  }

  @Test
  void headAndProfileReadAFolderAsOneTable() {
    assertThat(worked("lake", "head", "-n", "3", local("in")).lines())
        .containsExactly("id  zone", "1   north", "2   NULL", "2   south");
    assertThat(worked("lake", "profile", "--json", local("in")))
        .contains(
            "{\"column\":\"zone\",\"type\":\"text\",\"rows\":4,\"nulls\":1,\"distinct\":2,\"least\":\"north\",\"greatest\":\"south\"}");
    shell.write("notes.txt", "a;b\n1;2\n");
    assertThat(shell.tarn("lake", "head", local("notes.txt")).err()).contains("give --delimiter");
    assertThat(worked("lake", "head", "--json", "--delimiter", ";", local("notes.txt")))
        .isEqualTo("{\"a\":\"1\",\"b\":\"2\"}");
  }

  @Test
  void eachColumnOfAWideFileHasItsOwnProfile() {
    List<Integer> numbers = IntStream.range(10, 47).boxed().toList();
    Function<String, String> row =
        pattern -> numbers.stream().map(pattern::formatted).collect(joining(",", "", "\n"));
    shell.write("wide.csv", Stream.of("c%d", "z%d", "", "a%d", "z%d").map(row).collect(joining()));
    String profile =
        """
        {"column":"c%d","type":"text","rows":4,"nulls":1,"distinct":2,\
        "least":"a%1$d","greatest":"z%1$d"}""";
    assertThat(worked("lake", "profile", "--json", local("wide.csv")).lines())
        .containsExactlyElementsOf(numbers.stream().map(profile::formatted).toList());

    shell.write("empty.csv", row.apply("c%d"));
    assertThat(worked("lake", "profile", "--json", local("empty.csv")).lines())
        .hasSameSizeAs(numbers)
        .allMatch(line -> line.contains("\"rows\":0,\"nulls\":0,\"distinct\":0"));
  }

  @Test
  void aDeltaTableIsLoadedMergedRestoredCompactedAndVacuumed() {
    worked("delta", "load", TABLE, local("in/a.csv"), "--now", "2024-01-01");
    assertThat(worked("delta", "load", TABLE, local("in/more/b.csv"), "--key", "ID"))
        .contains("numTargetRowsInserted=1, numTargetRowsUpdated=1");
    assertThat(worked("delta", "optimize", TABLE)).startsWith("Version 2: 1 file added, 2 removed");
    assertThat(worked("lake", "head", TABLE).lines())
        .containsExactlyInAnyOrder("id  zone", "1   north", "2   south", "3   north");

    worked("delta", "restore", TABLE, "2024-06-01");
    assertThat(
            worked("delta", "history", TABLE)
                .lines()
                .map(line -> line.replaceAll(".*  ([A-Z]+)  .*", "$1")))
        .endsWith("RESTORE", "OPTIMIZE", "MERGE", "WRITE");
    assertThat(worked("delta", "vacuum", TABLE)).isEqualTo("Deleted 0 files.");
    assertThat(shell.tarn("delta", "vacuum", TABLE, "--retain", "0").err()).contains("--force");
    assertThat(worked("delta", "vacuum", TABLE, "--retain", "0", "--dry-run"))
        .endsWith("Would delete 3 files.");
    assertThat(worked("delta", "vacuum", TABLE, "--retain", "0", "--force"))
        .endsWith("Deleted 3 files.");
    assertThat(worked("lake", "head", TABLE).lines())
        .containsExactly("id  zone", "1   north", "2   NULL");
    assertThat(shell.tarn("delta", "restore", TABLE, "9").err())
        .contains("9")
        .doesNotContain("tarn://");
    assertThat(shell.tarn("delta", "history", "cabs/curated/none").err())
        .contains("There is no Delta table");
  }

  @Test
  void aTimeFinerThanDeltaHoldsIsShownAndNotLoaded() throws Exception {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckDb.createStatement()) {
      statement.execute(
          "COPY (SELECT '2024-01-02 03:04:05.1234567'::TIMESTAMP_NS AS t) TO '%s'"
              .formatted(local("fine.parquet")));
    }

    assertThat(worked("lake", "head", local("fine.parquet"))).contains("05.1234567");
    assertThat(shell.tarn("delta", "load", TABLE, local("fine.parquet")).err())
        .contains("'t' has times finer than a microsecond");
  }

  private String local(String path) {
    return folder.resolve(path).toString();
  }

  private String worked(String... arguments) {
    Outcome outcome = shell.tarn(arguments);
    assertThat(outcome.code()).as(outcome.err()).isZero();
    return outcome.out().strip();
  }
}
