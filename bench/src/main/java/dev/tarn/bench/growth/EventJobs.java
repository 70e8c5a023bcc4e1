package dev.tarn.bench.growth;

import java.nio.file.Files;
import java.nio.file.Path;

/** Sends and replays events. */
final class EventJobs {
  private EventJobs() {}

  static void measure(Growth growth, Client client) throws Exception {
    growth.compareCold(50_000, "events", round -> replay(round, client));
    growth.compare(1000, "events", round -> hub(round, client));
  }

  private static void replay(Growth.Round round, Client client) throws Exception {
    Path folder = client.bench.newFolder();
    Path events = Inputs.write(folder.resolve("events.csv"), Inputs.csv(round.size));
    Path query =
        Inputs.write(
            folder.resolve("job.asaql"),
            """
            SELECT city, SUM(CAST(total AS float)) AS total INTO sums FROM events TIMESTAMP BY at
            GROUP BY city, TumblingWindow(minute, 1)""");
    Path out = folder.resolve("out");
    round.once(
        "stream run on CSV",
        () ->
            client.ownProcess(
                "stream",
                "run",
                query.toString(),
                "--input",
                "events=" + events,
                "--out",
                out.toString(),
                "-w",
                folder.toString()));
    new Client.Answer(Files.readString(out.resolve("sums.json"))).has("city 7");
  }

  private static void hub(Growth.Round round, Client client) throws Exception {
    String batch = "[" + Inputs.each(round.size, ",", "{\"Body\":\"event #\"}") + "]";
    round.linear(
        "An HTTP batch to a hub",
        () ->
            client.api(
                "POST",
                "/trips/messages",
                batch,
                "Content-Type",
                "application/vnd.microsoft.servicebus.json"));
    Path file =
        Inputs.write(client.bench.newFolder().resolve("all.json"), Inputs.documents(round.size));
    round.linear("hub send", () -> client.tarn("hub", "send", "trips", file.toString()));
    String count = Integer.toString(round.size);
    round.linear(
        "hub tail",
        () ->
            client.tarn("hub", "tail", "trips", "--from", "start", "--count", count).has("event"));
  }
}
