package dev.tarn.streams.job;

import dev.tarn.core.error.TarnException;
import dev.tarn.streams.codec.EventSink;
import dev.tarn.streams.codec.JsonValues;
import dev.tarn.streams.compile.StreamInput;
import dev.tarn.streams.operator.Receiver;
import dev.tarn.streams.order.EventOrder;
import dev.tarn.streams.port.Feed;
import dev.tarn.streams.port.Source;
import dev.tarn.streams.value.Fields;
import dev.tarn.streams.value.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Takes one source's events through the ordering policies, and counts them. */
final class LiveInput implements Feed {
  private final StreamInput input;
  private final Source source;
  private final EventOrder order;
  private final Run run;
  private final boolean[] caughtUp;
  private final Map<List<Shape>, Shape> widened = new HashMap<>();
  private boolean fed;

  LiveInput(StreamInput input, Source source, Receiver next, Run run) {
    this.input = input;
    this.source = source;
    this.caughtUp = new boolean[source.partitions()];
    this.order = new EventOrder(input, run.config(), caughtUp.length, next);
    this.run = run;
  }

  EventOrder order() {
    return order;
  }

  /** The least watermark among the partitions that have more to read. */
  long furthestBehind() {
    return IntStream.range(0, caughtUp.length)
        .filter(partition -> !caughtUp[partition])
        .mapToLong(order::watermark)
        .min()
        .orElse(Long.MAX_VALUE);
  }

  /** Leaves alone the busy partitions that are past the horizon. Says whether anything came. */
  boolean poll(long horizon) {
    fed = false;
    widened.clear();
    source.poll(this, partition -> caughtUp[partition] || order.watermark(partition) <= horizon);
    return fed;
  }

  @Override
  public void caughtUp(int partition, long arrival) {
    caughtUp[partition] = true;
    order.idle(partition, arrival);
  }

  @Override
  public EventSink from(int partition, long arrival, String place, Fields system, Fields metadata) {
    caughtUp[partition] = false;
    fed = true;
    return new EventSink() {
      @Override
      public void event(Fields decoded, long line) {
        run.metrics().add(Metrics.Count.INPUT, 1);
        try {
          count(order.add(partition, arrival, run.adapt(whole(decoded, system, metadata), input)));
        } catch (TarnException e) {
          run.metrics().add(Metrics.Count.UNCONVERTED, 1);
          run.setAside().add(input.name(), place, line, e.problem(), JsonValues.text(decoded));
        }
      }

      @Override
      public void bad(long line, String reason, String text) {
        run.metrics().add(Metrics.Count.UNDECODED, 1);
        run.setAside().add(input.name(), place, line, reason, text);
      }
    };
  }

  private void count(EventOrder.Verdict verdict) {
    switch (verdict) {
      case EARLY -> run.metrics().add(Metrics.Count.EARLY, 1);
      case LATE -> run.metrics().add(Metrics.Count.LATE, 1);
      case OUT_OF_ORDER -> run.metrics().add(Metrics.Count.OUT_OF_ORDER, 1);
      case IN_ORDER -> {}
    }
  }

  /** Adds the system's fields that the query reads and the payload lacks. */
  private Fields whole(Fields event, Fields system, Fields metadata) {
    Shape shape = widened.computeIfAbsent(List.of(event.shape(), system.shape()), this::joined);
    @Nullable Object[] values = event.values();
    if (shape.names().size() > values.length) {
      values = Arrays.copyOf(values, shape.names().size());
      for (int i = event.values().length; i < values.length; i++) {
        values[i] = system.get(shape.names().get(i));
      }
    }
    return new Fields(shape, values, metadata);
  }

  private Shape joined(List<Shape> payloadAndSystem) {
    Shape payload = payloadAndSystem.get(0);
    List<String> names = new ArrayList<>(payload.names());
    payloadAndSystem.get(1).names().stream()
        .filter(name -> input.reads(name) && payload.indexOf(name) < 0)
        .forEach(names::add);
    return names.size() == payload.names().size() ? payload : new Shape(names);
  }
}
