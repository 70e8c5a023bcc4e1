package dev.tarn.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class PerformancePageTest {
  private static final PerformancePage PAGE =
      new PerformancePage(
          """
          <!-- figures: summary -->
          <!-- end -->
          How copies are timed.
          <!-- figures: copy -->
          old figures
          <!-- end -->
          <!-- figures: sql -->
          | Measure | Figures | Ratio | Target |
          |---|---|--:|---|
          | queries | Tarn 2 s | 1.20 | at most 1.4 |
          <!-- end -->
          """);

  @Test
  void putsEachRatioBesideItsTargetAndListsTheMisses() {
    var results =
        List.of(
            Result.atLeast("text", 3.5, 3, "a | b"), Result.atMost("typed", 1.8, 1.7, "$1\n  9 s"));

    assertThat(PAGE.withResults("copy", results, "On two cores.").text())
        .isEqualTo(
            """
            <!-- figures: summary -->
            2 of 3 targets are met. These are missed:

            - typed
            <!-- end -->
            How copies are timed.
            <!-- figures: copy -->
            | Measure | Figures | Ratio | Target |
            |---|---|--:|---|
            | text | a \\| b | 3.50 | at least 3 |
            | typed | $1; 9 s | 1.80 | at most 1.7: **missed** |

            On two cores.
            <!-- end -->
            <!-- figures: sql -->
            | Measure | Figures | Ratio | Target |
            |---|---|--:|---|
            | queries | Tarn 2 s | 1.20 | at most 1.4 |
            <!-- end -->
            """);
  }

  @Test
  void aSuiteThatFailsLosesItsOldFigures() {
    assertThat(PAGE.withFailure("sql").text())
        .doesNotContain("1.20")
        .contains("0 of 0 targets are met. Those of a suite that failed are not counted.");
  }

  @Test
  void theManualHasAPlaceForEverySuite() throws Exception {
    var page = new PerformancePage(Files.readString(Path.of("../docs/performance.md")));

    assertThat(Benchmarks.SUITES.keySet()).allMatch(page::hasPlaceFor);
  }
}
