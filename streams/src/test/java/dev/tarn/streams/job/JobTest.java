package dev.tarn.streams.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobTest {
  private static final String COPY = "SELECT n INTO o FROM trips";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3})
  void crashesAndStopsChangeNothing(long seed) throws IOException {
    Rig calm = busy("calm", seed);
    Map<String, Long> counts = calm.run();
    Rig rough = busy("rough", seed);
    Random random = new Random(seed);
    rough.sinks =
        sink ->
            batch -> {
              crashSometimes(random);
              sink.commit(batch);
              crashSometimes(random);
            };
    int crashes = 0;
    for (int round = 0; round < 30; round++) {
      try (Job job = rough.open()) {
        rough.step(job, 1 + random.nextInt(6));
        if (random.nextBoolean()) {
          job.commit();
        }
      } catch (CancellationException crash) {
        crashes++;
      }
    }
    rough.sinks = sink -> sink;

    assertThat(rough.run()).isEqualTo(counts);
    assertThat(crashes).isPositive();
    assertThat(counts.get("lateInputEvents")).isPositive();
    assertThat(rough.lines("each")).hasSize(6000).isEqualTo(calm.lines("each"));
    assertThat(rows(rough)).hasSizeGreaterThan(50).isEqualTo(rows(calm));
  }

  private static void crashSometimes(Random random) {
    if (random.nextInt(5) == 0) {
      throw new CancellationException();
    }
  }

  private static List<String> rows(Rig rig) throws IOException {
    return rig.lines("sums").stream().filter(line -> !line.contains("total")).sorted().toList();
  }

  private Rig busy(String name, long seed) throws IOException {
    Rig rig =
        new Rig(
            folder.resolve(name),
            """
            SELECT n, System.Timestamp() AS at INTO everyone FROM trips TIMESTAMP BY t
            SELECT k, SUM(n) AS total, System.Timestamp() AS at INTO sums FROM trips TIMESTAMP BY t
            GROUP BY k, HoppingWindow(second, 10, 2)
            """);
    rig.write(
        "JobConfig.json",
        "{'EventsLateArrivalMaxDelayInSeconds':5,'EventsOutOfOrderMaxDelayInSeconds':3}");
    rig.blob("Output", "everyone", "", "each", "Json");
    rig.blob("Output", "sums", "", "sums/{k}", "Csv");
    Random random = new Random(seed);
    for (int file = 0; file < 6; file++) {
      StringBuilder events = new StringBuilder();
      for (int n = 0; n < 1000; n++) {
        Instant time = Rig.START.plusSeconds(20 + 5 * file - random.nextInt(8));
        events.append(
            "{'n':%d,'k':%d,'t':'%s','pad':'%s'}\n"
                .formatted(file * 1000 + n, random.nextInt(5), time, "x".repeat(600)));
      }
      rig.arrive("in/" + file, 20 + 5 * file, events.toString());
    }
    rig.pass(Duration.ofHours(1));
    return rig;
  }

  @Test
  void countsAndSetsAsideWhatItCannotUse() throws IOException {
    Rig rig = rig("SELECT n, System.Timestamp() AS at INTO o FROM trips TIMESTAMP BY t");
    rig.arrive(
        "in/a.json",
        10,
        """
        {'n':1,'t':'2024-03-01T10:00:01Z'}
        {'n':2,'t':'2024-03-01T10:00:09Z'}
        {'n':3,'t':'2024-03-01T10:00:08Z'}
        {'n':4,'t':'2024-03-01T11:00:00Z'}
        {'n':5,'t':'noon'}
        {'n':oops}
        """);

    assertThat(rig.run())
        .containsAllEntriesOf(
            Map.of(
                "inputEvents",
                5L,
                "outputEvents",
                3L,
                "lateInputEvents",
                1L,
                "earlyInputEvents",
                1L,
                "outOfOrderEvents",
                1L,
                "dataConversionErrors",
                1L,
                "inputDeserializationErrors",
                1L,
                "backloggedInputEvents",
                0L,
                "watermarkDelaySeconds",
                6L));
    assertThat(rig.lines("out"))
        .containsExactly(
            "{'n':1,'at':'2024-03-01T10:00:05.0000000Z'}",
            "{'n':2,'at':'2024-03-01T10:00:09.0000000Z'}",
            "{'n':3,'at':'2024-03-01T10:00:09.0000000Z'}");
    assertThat(JobFolder.of(rig.home, "fares").setAside())
        .content()
        .contains("\"place\":\"in/a.json\",\"line\":5", "not a time", "\"line\":6", "oops");
  }

  @Test
  void readsOnlyTheNewEventsOfAFileThatGrowsAndAllOfOneReplaced() throws IOException {
    Rig rig = rig(COPY);
    rig.arrive("in/a", 1, "{'n':1}\n{'n'");
    rig.arrive("elsewhere/a", 1, "{'n':9}");
    rig.run();
    rig.arrive("in/a", 71, "{'n':1}\n{'n':2}\n");
    rig.run();
    rig.arrive("in/a", 81, "{'n':3}\n{'n':4}\n{'n':5}\n");
    rig.run();

    assertThat(rig.lines("out"))
        .containsExactly("{'n':1}", "{'n':2}", "{'n':3}", "{'n':4}", "{'n':5}");
  }

  @Test
  void readsAnOldFileThatIsMovedInAfterTheStart() throws IOException {
    Rig rig = rig(COPY);
    rig.arrive("in/before", -9000, "{'n':1}");
    rig.run();
    rig.arrive("in/moved", -9000, "{'n':2}");
    rig.run();

    assertThat(rig.lines("out")).containsExactly("{'n':2}");
  }

  @Test
  void theFirstWindowHoldsEventsFromBeforeTheStart() throws IOException {
    Rig rig = rig("SELECT COUNT(*) AS n INTO o FROM trips GROUP BY TumblingWindow(hour, 1)");
    rig.arrive("in/old", -7000, "{}");
    rig.arrive("in/recent", -3000, "{}{}");
    rig.run();

    assertThat(rig.lines("out")).containsExactly("{'n':2}");
  }

  @Test
  void anEventMeetsTheReferenceDataOfItsTime() throws IOException {
    Rig rig = rig("SELECT t.BlobName, z.rate INTO o FROM trips t JOIN zones z ON t.id = z.id");
    rig.blob("Input", "zones", "'Type':'Reference data',", "zones/{date}/{time}/z.json", "Json");
    assertThatThrownBy(rig::run)
        .isInstanceOf(Job.Unavailable.class)
        .hasMessageContaining("No file");
    rig.arrive("zones/2024-02-29/23-00/z.json", 0, "{'id':1,'rate':1}");
    rig.arrive("in/a", 59, "{'id':1}");
    try (Job job = rig.open()) {
      rig.step(job, 8);
      rig.arrive("zones/2024-03-01/10-01/z.json", 0, "{'id':1,'rate':2}");
      rig.step(job, 20);
      rig.arrive("in/b", 69, "{'id':1}");
      rig.step(job, 50);
      job.commit();
    }

    assertThat(rig.lines("out"))
        .containsExactly("{'BlobName':'in/a','rate':1}", "{'BlobName':'in/b','rate':2}");
  }

  @Test
  void aRowThatAnOutputCannotTakeIsRetriedOrDropped() throws IOException {
    Rig rig = rig(COPY);
    rig.blob("Output", "o", "", "out/{date}/{datetime:HH}/{n}", "Csv");
    rig.arrive("in/a", 1, "{'n':'a/../b'}{'n':null}{'n':'..'}");
    assertThatThrownBy(rig::run).isInstanceOf(Job.Unavailable.class).hasMessageContaining("null");
    assertThat(rig.lines("out")).isEmpty();

    rig.write("JobConfig.json", "{'OutputErrorPolicy':'Drop'}");
    assertThat(rig.run())
        .containsEntry("outputEvents", 1L)
        .containsEntry("dataConversionErrors", 2L);
    assertThat(rig.lines("out"))
        .containsExactly("2024-03-01/10/a%2F..%2Fb n", "2024-03-01/10/a%2F..%2Fb a/../b");
  }

  @Test
  void failsPastItsStateLimit() throws IOException {
    Rig rig = rig("SELECT n, COUNT(*) AS c INTO o FROM trips GROUP BY n, TumblingWindow(day, 1)");
    rig.stateLimit = 2;
    rig.arrive("in/a", 1, "{'n':1}{'n':2}{'n':3}");

    assertThatThrownBy(rig::run).hasMessageContaining("its limit of 2");
  }

  @Test
  void refusesACheckpointThatDoesNotFit() throws IOException {
    Rig rig = rig(COPY);
    rig.run();
    Files.writeString(folder.resolve("q.asaql"), COPY + " WHERE n > 1");
    assertThatThrownBy(rig::run).hasMessageContaining("changed since its checkpoint");

    Files.writeString(
        rig.home.root().resolve("streams/fares.job/run-r/checkpoint"), "not a checkpoint");
    assertThatThrownBy(rig::run).hasMessageContaining("is damaged");
  }

  @Test
  void refusesAServiceByName() throws IOException {
    Rig rig = rig(COPY);
    rig.write("Outputs/o.json", "{'ScriptType':'Output','Name':'o','DataSourceType':'Kusto'}");

    assertThatThrownBy(rig::run).hasMessageContaining("o.json").hasMessageContaining("'Kusto'");
  }

  @Test
  void waitsForTheEndOfACsvRowThatIsHalfWritten() throws IOException {
    Rig rig = csvRig();
    rig.arrive("in/a", 58, "k,n\na,10\nb,2");
    rig.run();
    assertThat(rig.lines("out")).containsExactly("{'n':'10'}");

    rig.arrive("in/a", 69, "k,n\na,10\nb,25\nc");
    assertThat(rig.run()).containsEntry("inputDeserializationErrors", 0L);
    assertThat(rig.lines("out")).containsExactly("{'n':'10'}", "{'n':'25'}");
  }

  @Test
  void takesALastCsvRowWithNoLineEndAfterAMinuteAndKeepsTheOrder() throws IOException {
    Rig rig = csvRig();
    rig.arrive("in/a", 57, "k,n\na,1\nb,2");
    rig.arrive("in/b", 58, "k,n\nc,3\n");
    rig.run();
    assertThat(rig.lines("out")).containsExactly("{'n':'1'}");

    rig.pass(Duration.ofMinutes(1));
    assertThat(rig.run()).containsEntry("outOfOrderEvents", 0L);
    assertThat(rig.lines("out")).containsExactly("{'n':'1'}", "{'n':'2'}", "{'n':'3'}");

    rig.arrive("in/a", 139, "k,n\na,1\nb,25\nd,4\n");
    assertThat(rig.run()).containsEntry("inputDeserializationErrors", 1L);
    assertThat(rig.lines("out")).hasSize(4).endsWith("{'n':'4'}");
    assertThat(JobFolder.of(rig.home, "fares").setAside())
        .content()
        .contains("\"line\":3", "after a pause", "25");
  }

  private Rig csvRig() throws IOException {
    Rig rig = rig(COPY);
    rig.blob("Input", "trips", "'Type':'Data Stream',", "in", "Csv");
    return rig;
  }

  private Rig rig(String query) throws IOException {
    Rig rig = new Rig(folder, query);
    rig.blob("Output", "o", "", "out", "Json");
    rig.pass(Duration.ofMinutes(1));
    return rig;
  }
}
