package dev.tarn.streams.connect;

import dev.tarn.core.error.TarnException;
import dev.tarn.core.time.Clock;
import dev.tarn.lake.LakeEntry;
import dev.tarn.lake.format.text.TextEncoding;
import dev.tarn.streams.codec.EventDecoder;
import dev.tarn.streams.codec.EventSink;
import dev.tarn.streams.codec.Pieces;
import dev.tarn.streams.port.Feed;
import dev.tarn.streams.port.Source;
import dev.tarn.streams.state.StateReader;
import dev.tarn.streams.state.StateWriter;
import dev.tarn.streams.value.DateTime;
import dev.tarn.streams.value.Fields;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads files as they appear, oldest first, as one partition. An event arrives when its file was
 * last changed. Of a file that has grown, only the new events are read.
 */
final class LakeSource implements Source {
  // A file that changed more lately than this may be in the middle of being copied in.
  private static final Duration SETTLING = Duration.ofSeconds(1);
  // A CSV row with no line end may be half written, or just the last. Only time can tell.
  private static final Duration SETTLING_OF_OPEN_ROW = Duration.ofMinutes(1);
  private static final Duration BETWEEN_LISTINGS = Duration.ofMillis(500);

  /** How many events of a file were fed, and what the part that was read was like. */
  private record Progress(long size, long modified, long checksum, long events, boolean whole) {}

  private static final Progress NOTHING = new Progress(0, 0, 0, 0, false);

  private final LakeFiles files;
  private final EventDecoder decoder;
  private final Clock clock;
  private final Map<String, Progress> progress = new HashMap<>();
  private final Deque<Map.Entry<String, LakeEntry>> waiting = new ArrayDeque<>();
  private @Nullable Reading reading;
  private Instant listed = Instant.EPOCH;
  private Instant settled = Instant.EPOCH;
  private long earliest;
  private boolean surveyed;

  LakeSource(LakeFiles files, EventDecoder decoder, Clock clock) {
    this.files = files;
    this.decoder = decoder;
    this.clock = clock;
  }

  @Override
  public int partitions() {
    return 1;
  }

  @Override
  public void open(long earliest) {
    this.earliest = earliest;
  }

  @Override
  public void poll(Feed feed, IntPredicate wanted) {
    if (!wanted.test(0)) {
      return;
    }
    if (backlog() == 0
        && Duration.between(listed, clock.now()).abs().compareTo(BETWEEN_LISTINGS) >= 0) {
      list();
      if (waiting.isEmpty()) {
        feed.caughtUp(0, DateTime.of(settled).ticks());
      }
    }
    try {
      if (reading == null && !waiting.isEmpty()) {
        Map.Entry<String, LakeEntry> next = waiting.remove();
        reading = new Reading(next.getKey(), next.getValue());
      }
      if (reading != null && !reading.feedPiece(feed)) {
        if (reading.size < reading.file.size()) {
          waiting.clear();
        }
        close();
      }
    } catch (IOException e) {
      close();
      waiting.clear();
      throw TarnException.io("read a file in " + files.container(), e);
    }
  }

  @Override
  public long backlog() {
    return waiting.size() + (reading == null ? 0L : 1L);
  }

  private void list() {
    Instant now = clock.now();
    Map<String, LakeEntry> found = files.list();
    listed = now;
    progress.keySet().retainAll(found.keySet());
    if (!surveyed) {
      found.forEach(this::passOverIfOld);
      surveyed = true;
    }
    settled = now.minus(SETTLING);
    List<Map.Entry<String, LakeEntry>> due =
        found.entrySet().stream()
            .filter(file -> isNew(file.getKey(), file.getValue()))
            .filter(file -> isStill(file.getValue(), SETTLING))
            .sorted(Comparator.comparing(file -> file.getValue().modified()))
            .toList();
    for (Map.Entry<String, LakeEntry> file : due) {
      if (lacksOnlyOpenRow(file.getKey(), file.getValue())) {
        // Time and later files wait too, or the row would come out of order.
        settled = file.getValue().modified();
        return;
      }
      waiting.add(file);
    }
  }

  private boolean isStill(LakeEntry file, Duration time) {
    return Duration.between(file.modified(), listed).abs().compareTo(time) >= 0;
  }

  private boolean mayEndInOpenRow(LakeEntry file) {
    return decoder.endsEventsWithLines() && !isStill(file, SETTLING_OF_OPEN_ROW);
  }

  private boolean lacksOnlyOpenRow(String name, LakeEntry file) {
    Progress known = progress.get(name);
    return known != null
        && known.whole()
        && known.modified() == DateTime.of(file.modified()).ticks()
        && mayEndInOpenRow(file);
  }

  /** Only at the start: a file that is moved in later keeps its old time, and is still new. */
  private void passOverIfOld(String name, LakeEntry file) {
    long modified = DateTime.of(file.modified()).ticks();
    if (modified < earliest) {
      progress.put(name, new Progress(file.size(), modified, 0, 0, true));
    }
  }

  private boolean isNew(String name, LakeEntry file) {
    Progress known = progress.get(name);
    long modified = DateTime.of(file.modified()).ticks();
    return known == null
        || !known.whole()
        || known.size() != file.size()
        || known.modified() != modified;
  }

  @Override
  public void save(StateWriter out) throws IOException {
    out.count(surveyed ? 1 : 0);
    out.count(progress.size());
    for (Map.Entry<String, Progress> file : progress.entrySet()) {
      Progress read = file.getValue();
      out.value(file.getKey());
      out.number(read.size());
      out.number(read.modified());
      out.number(read.checksum());
      out.number(read.events());
      out.count(read.whole() ? 1 : 0);
    }
  }

  @Override
  public void restore(StateReader in) throws IOException {
    surveyed = in.count() == 1;
    for (int left = in.count(); left > 0; left--) {
      progress.put(
          String.valueOf(in.value()),
          new Progress(in.number(), in.number(), in.number(), in.number(), in.count() == 1));
    }
  }

  @Override
  public void close() {
    if (reading != null) {
      IOUtils.closeQuietly(reading.content);
      reading = null;
    }
  }

  private static InputStream start(LakeEntry file, long size) throws IOException {
    return BoundedInputStream.builder().setPath(file.local()).setMaxCount(size).get();
  }

  private static long checksum(LakeEntry file, long size) throws IOException {
    try (CheckedInputStream bytes = new CheckedInputStream(start(file, size), new CRC32())) {
      IOUtils.consume(bytes);
      return bytes.getChecksum().getValue();
    }
  }

  private static long linesIn(LakeEntry file, long size) throws IOException {
    try (BufferedReader text =
        new BufferedReader(TextEncoding.DEFAULT.lenientReader(start(file, size)))) {
      return text.lines().count();
    }
  }

  private final class Reading {
    private final String name;
    private final LakeEntry file;
    private final long size;
    private final long checksum;
    private final long fedBefore;
    private final long cutLine;
    private final InputStream content;
    private @Nullable Pieces pieces;
    private long events;
    private long lines;

    Reading(String name, LakeEntry file) throws IOException {
      this.name = name;
      this.file = file;
      Progress known = progress.get(name);
      Progress before =
          known != null && known.checksum() == checksum(file, known.size()) ? known : NOTHING;
      this.size =
          mayEndInOpenRow(file)
              ? Math.max(before.size(), LastLine.start(file.local(), file.size()))
              : file.size();
      this.checksum = checksum(file, size);
      this.fedBefore = before.events();
      this.cutLine =
          decoder.endsEventsWithLines()
                  && size > before.size()
                  && LastLine.isCut(file.local(), before.size())
              ? linesIn(file, before.size())
              : 0;
      this.content = start(file, size);
    }

    /** Says whether there may be more. */
    boolean feedPiece(Feed feed) {
      DateTime modified = DateTime.of(file.modified());
      Map<String, Object> facts = new LinkedHashMap<>();
      facts.put("BlobName", name);
      facts.put("BlobLastModifiedUtcTime", modified);
      facts.put("PartitionId", 0L);
      Fields metadata = Fields.of(facts);
      facts.put("EventProcessedUtcTime", DateTime.of(clock.now()));
      EventSink sink = feed.from(0, modified.ticks(), name, Fields.of(facts), metadata);
      Pieces.Piece piece = next(sink);
      if (piece != null) {
        long added = piece.decodeTo(unfed(sink));
        lines += added;
      }
      progress.put(
          name,
          new Progress(
              size, modified.ticks(), checksum, Math.max(events, fedBefore), piece == null));
      return piece != null;
    }

    private Pieces.@Nullable Piece next(EventSink sink) {
      TarnException fault;
      try {
        if (pieces == null) {
          pieces = decoder.open(content, name);
        }
        return pieces.next();
      } catch (IOException e) {
        fault = TarnException.io("decode the file", e);
      } catch (TarnException e) {
        fault = e;
      }
      sink.bad(lines + 1, fault.problem() + " Nothing after it was read.", "");
      return null;
    }

    /** Bad events are not counted, since the last one may only be an event half written. */
    private EventSink unfed(EventSink sink) {
      return new EventSink() {
        @Override
        public void event(Fields event, long line) {
          if (events++ >= fedBefore) {
            sink.event(event, lines + line);
          } else if (lines + line == cutLine) {
            sink.bad(
                cutLine,
                "The row went on after a pause of over a minute, and its start had been read as a whole row. Write whole rows.",
                event.toString());
          }
        }

        @Override
        public void bad(long line, String reason, String text) {
          if (events >= fedBefore) {
            sink.bad(lines + line, reason, text);
          }
        }
      };
    }
  }
}
