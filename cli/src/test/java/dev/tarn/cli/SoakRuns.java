package dev.tarn.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** Asks the API for runs, and follows them and those of the schedule and the tumbling windows. */
final class SoakRuns extends SoakClient {
  private static final String ASKED = "asked ";
  private static final Duration MINUTE = Duration.ofMinutes(1);

  private final SoakHistory history;
  private final Instant firstWindow;
  private Instant firstServed;
  private int timed;

  SoakRuns(SoakServer server, Instant start) {
    super(server, Soak.MINUTES == 0 ? 1_000 : 4_000);
    history = new SoakHistory(server, "Report");
    firstWindow = SoakWorkspace.firstWindow(start);
  }

  @Override
  void step(int number) throws Exception {
    String body = "{'text': '" + ASKED + number + "'}";
    ledger.send(number, () -> server.manage("POST", "/pipelines/Report/createRun", body));
  }

  @Override
  boolean needsRoom() {
    return false;
  }

  @Override
  void check() throws Exception {
    firstServed = firstServed == null ? Instant.now() : firstServed;
    ledger.verifySoon(
        "runs",
        () ->
            history.ended().stream()
                .filter(text -> text.startsWith(ASKED))
                .map(text -> Integer.valueOf(text.substring(ASKED.length())))
                .toList());
    List<String> due = times("minute", firstServed.plus(MINUTE), MINUTE);
    due.addAll(times("window", firstWindow.plus(SoakWorkspace.WINDOW), SoakWorkspace.WINDOW));
    timed = due.size();
    await(() -> assertThat(history.ended()).doesNotHaveDuplicates().containsAll(due));
    String notes = "SELECT %s FROM notes WHERE name %s";
    ledger.verifySoon(
        "notes",
        () -> {
          history.ended();
          return server.numbers(notes.formatted("STUFF(name, 1, 6, '')", "LIKE 'asked %'"));
        });
    String named = "IN ('" + String.join("', '", due) + "')";
    await(() -> assertThat(server.numbers(notes.formatted("1", named))).hasSameSizeAs(due));
  }

  private static List<String> times(String kind, Instant first, Duration apart) {
    List<String> names = new ArrayList<>();
    for (Instant time = first; time.isBefore(Instant.now()); time = time.plus(apart)) {
      names.add(kind + " " + time.toString().substring(0, "2000-01-01T00:00".length()));
    }
    return names;
  }

  @Override
  public String toString() {
    return super.toString() + "; " + timed + " minutes and windows fired; " + history;
  }
}
