package dev.tarn.streams.codec;

import dev.tarn.core.error.TarnException;
import dev.tarn.streams.value.Fields;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Predicate;
import java.util.zip.GZIPInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.jspecify.annotations.Nullable;

/** Turns one input's files or messages into events. Threads may share it. */
public final class EventDecoder {
  private static final int BUFFER = 1 << 16;

  private final Serialization serialization;
  private final Predicate<String> reads;
  private final JsonEvents json;

  /** Events hold only the top-level fields that {@code reads} accepts. */
  public EventDecoder(Serialization serialization, Predicate<String> reads) {
    this.serialization = serialization;
    this.reads = reads;
    this.json = new JsonEvents(reads);
  }

  /** Whether nothing but a line end in the file's own bytes shows that an event is whole. */
  public boolean endsEventsWithLines() {
    return serialization.format() == Serialization.Format.CSV
        && serialization.compression() == Serialization.Compression.NONE;
  }

  /** Decodes a message, which may hold many events. Every fault in it goes to the sink. */
  public void decode(byte[] message, EventSink sink) {
    if (serialization.format() == Serialization.Format.JSON
        && serialization.compression() == Serialization.Compression.NONE) {
      json.decode(message, message.length, sink);
      return;
    }
    try {
      decode(new ByteArrayInputStream(message), "message", sink);
    } catch (IOException e) {
      String reason = TarnException.io("read the message", e).problem();
      sink.bad(1, reason, new String(message, StandardCharsets.UTF_8));
    }
  }

  /**
   * Decodes a file and closes it. Faults in its events, header or quoting go to the sink; a file
   * that does not decompress, or a broken Avro file, throws.
   */
  public void decode(InputStream content, String name, EventSink sink) throws IOException {
    Shifted shifted = new Shifted(sink);
    try (Pieces pieces = open(content, name)) {
      for (Pieces.Piece piece = next(pieces, shifted); piece != null; ) {
        shifted.lines += piece.decodeTo(shifted);
        piece = next(pieces, shifted);
      }
    }
  }

  /** Closing the pieces closes the content. */
  public Pieces open(InputStream content, String name) throws IOException {
    try {
      InputStream plain = decompressed(content);
      return switch (serialization.format()) {
        case JSON -> new JsonPieces(plain, name, json);
        case CSV -> new CsvPieces(plain, name, serialization.delimiter(), reads);
        case AVRO -> new AvroPieces(plain, reads);
        case PARQUET, DELTA ->
            throw TarnException.invalid("An input cannot be " + serialization.format() + ".")
                .withRemedy("Use JSON, CSV or Avro.");
      };
    } catch (IOException | TarnException e) {
      content.close();
      throw e;
    }
  }

  private static Pieces.@Nullable Piece next(Pieces pieces, EventSink sink) throws IOException {
    try {
      return pieces.next();
    } catch (TarnException fault) {
      long line = fault.position().map(place -> Math.max(1, place.line())).orElse(1L);
      sink.bad(line, fault.problem() + " Nothing after it was read.", "");
      return null;
    }
  }

  private InputStream decompressed(InputStream content) throws IOException {
    return switch (serialization.compression()) {
      case NONE -> content;
      case GZIP -> new GZIPInputStream(content, BUFFER);
      // As .NET's DeflateStream, with no zlib header.
      case DEFLATE -> new InflaterInputStream(content, new Inflater(true), BUFFER);
    };
  }

  private static final class Shifted implements EventSink {
    private final EventSink sink;
    long lines;

    Shifted(EventSink sink) {
      this.sink = sink;
    }

    @Override
    public void event(Fields event, long line) {
      sink.event(event, lines + line);
    }

    @Override
    public void bad(long line, String reason, String text) {
      sink.bad(lines + line, reason, text);
    }
  }
}
