package dev.tarn.cli;

import dev.tarn.core.document.Json;
import java.io.File;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.errors.RetriableException;

/** Sends events to a hub, from which a live job copies them to the lake. */
final class SoakEvents extends SoakClient {
  // The server unpacks a native library for it.
  private static final String CODEC = "snappy";

  private KafkaProducer<String, String> producer;

  SoakEvents(SoakServer server) {
    super(server, 100);
  }

  @Override
  void step(int number) throws Exception {
    if (producer == null) {
      producer =
          new HubClients(server.connection)
              .producer(
                  Map.of("compression.type", CODEC, "max.block.ms", isExcused() ? 2_000 : 60_000));
    }
    ProducerRecord<String, String> event =
        new ProducerRecord<>("events", number % 2, null, "{\"n\":" + number + "}");
    ledger.send(number, () -> send(event));
  }

  // Kafka's client tries again without a word, so only a fault is a reason to stop waiting for it.
  private void send(ProducerRecord<String, String> event) throws Exception {
    Future<RecordMetadata> answer = producer.send(event);
    while (true) {
      try {
        answer.get(1, TimeUnit.SECONDS);
        return;
      } catch (TimeoutException slow) {
        if (isExcused()) {
          throw slow;
        }
      }
    }
  }

  @Override
  boolean tellsOfFullDisk(Throwable failure) {
    return failure instanceof TimeoutException || failure.getCause() instanceof RetriableException;
  }

  @Override
  void disconnect() {
    if (producer != null) {
      producer.close(Duration.ZERO);
      producer = null;
    }
  }

  @Override
  void check() throws Exception {
    ledger.verifySoon("events", this::copied);
  }

  private List<Integer> copied() throws Exception {
    List<Integer> numbers = new ArrayList<>();
    for (File file : Footprint.filesIn(server.data().resolveSibling("copies"))) {
      for (String line : Files.readAllLines(file.toPath())) {
        numbers.add(Json.parse(line).required("n").asInt());
      }
    }
    return numbers;
  }
}
