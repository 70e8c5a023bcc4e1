package dev.tarn.lake.blob;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Content that comes in pieces: a block blob's blocks, an append blob's, and Gen2's appends. Pieces
 * are joined with the lock free, and the result is used only if nothing has changed meanwhile.
 */
public final class Uploads {
  public record Block(String id, long size) {}

  /** Where Put Block List looks for a block. */
  public enum Source {
    COMMITTED,
    UNCOMMITTED,
    LATEST
  }

  public record Choice(Source source, String id) {}

  /** The blob is absent until its first commit. */
  public record BlockList(Optional<Blob> blob, List<Block> committed, List<Block> uncommitted) {}

  record Piece(String id, long size, String file) {}

  private record Span(Path file, long offset, long length) {}

  private record Plan(Optional<Stamp> basis, List<Span> spans, List<Piece> pieces) {}

  static final String BLOCK = "BLOCK";
  private static final String APPEND = "APPEND";
  private static final int MOST_BLOCKS = 50_000;

  private final Changes changes;

  Uploads(Changes changes) {
    this.changes = changes;
  }

  /**
   * Takes in a piece. It is not forced to disk, since what it becomes part of will be; a piece that
   * a power cut has shortened fails the commit.
   */
  public Upload receive(InputStream content) {
    Ledger ledger = changes.ledger();
    return Upload.write(ledger.newStagedFile(ledger.stagingArea()), false, Upload.from(content));
  }

  public void stageBlock(BlobPath path, String id, Upload content, Precondition precondition) {
    changes.change(
        path,
        change -> {
          Optional<BlobRow> current = BlobStore.checked(change, path, precondition);
          requireType(current, Blob.Type.BLOCK);
          if (current.isPresent() && current.get().blob().lease().isOver()) {
            change.amend(current.get(), current.get().blob().with(Lease.NONE));
          }
          List<Integer> lengths =
              change.sql.query(
                  "SELECT length(id) FROM pieces WHERE container = ? AND name = ? AND kind = ? LIMIT 1",
                  row -> row.getInt(1),
                  path.containerKey(),
                  path.name(),
                  BLOCK);
          if (!lengths.isEmpty() && lengths.get(0) != id.length()) {
            throw new StorageException(
                400, "InvalidBlobOrBlock", "All of a blob's block ids must have the same length.");
          }
          return stage(change, path, BLOCK, id, content);
        });
  }

  public BlockList blocks(BlobPath path, Optional<PastBlob.Id> past) {
    return changes.look(
        view -> {
          if (past.isPresent() && History.current(view, path, past.get()).isEmpty()) {
            PastBlob old = History.get(view, path, past.get());
            return new BlockList(Optional.of(old.blob()), parse(view.blocksOf(old)), List.of());
          }
          Optional<BlobRow> current = view.find(path).filter(row -> !row.blob().isFolder());
          List<Block> staged =
              pieces(view, path, BLOCK).stream()
                  .map(piece -> new Block(piece.id, piece.size))
                  .toList();
          if (current.isEmpty() && staged.isEmpty()) {
            throw view.missing(path);
          }
          requireType(current, Blob.Type.BLOCK);
          return new BlockList(current.map(BlobRow::blob), committed(view, current), staged);
        });
  }

  /** Put Block List. */
  public Blob commit(
      BlobPath path,
      List<Choice> choices,
      BlobProperties properties,
      Precondition precondition,
      Creator creator) {
    if (choices.size() > MOST_BLOCKS) {
      throw new StorageException(409, "BlockCountExceedsLimit", "A blob can have 50,000 blocks.");
    }
    Changes.Look<Plan> planning = view -> planCommit(view, path, choices, precondition);
    return assemble(
        path,
        planning,
        (change, plan, joined) -> {
          StringBuilder blocks = new StringBuilder();
          for (int i = 0; i < choices.size(); i++) {
            blocks
                .append(choices.get(i).id)
                .append(' ')
                .append(plan.spans.get(i).length)
                .append('\n');
          }
          Blob fresh = Blob.made(path, Blob.Type.BLOCK, joined.size(), change.now, properties);
          return change.place(fresh, change.find(path), joined.file(), blocks.toString(), creator);
        });
  }

  /** Append Block. The content must come from {@link BlobStore#receive}. */
  public Blob appendBlock(BlobPath path, Upload content, Precondition precondition) {
    return changes.change(
        path,
        change -> {
          BlobRow current = change.get(path);
          requireType(Optional.of(current), Blob.Type.APPEND);
          precondition.check(Optional.of(current.blob()));
          int blocks = current.blob().appendBlocks() + 1;
          if (blocks > MOST_BLOCKS) {
            throw new StorageException(
                409, "BlockCountExceedsLimit", "The blob has 50,000 blocks.");
          }
          return extend(change, current, current.blob(), content, blocks);
        });
  }

  /** Keeps Gen2's appended data, from {@link #receive}, out of sight until a flush. */
  public void stageAppend(BlobPath path, long position, Upload content, Precondition precondition) {
    changes.change(
        path,
        change -> {
          Blob file = appendable(BlobStore.existing(change, path, precondition));
          if (position < file.size()) {
            throw badPosition("Data cannot be appended before the end of the file.");
          }
          return stage(change, path, APPEND, Long.toString(position), content);
        });
  }

  /** Makes the file {@code position} bytes long, from data appended with no gaps. */
  public Blob flush(
      BlobPath path,
      long position,
      boolean retainRest,
      Precondition precondition,
      UnaryOperator<BlobProperties> edit) {
    return assemble(
        path,
        view -> planFlush(view, path, position, precondition),
        (change, plan, joined) -> {
          BlobRow current = change.get(path);
          for (Piece used : retainRest ? plan.pieces : pieces(change, path, APPEND)) {
            change.dropKept("pieces WHERE file = ?", used.file);
          }
          Blob old = current.blob();
          BlobProperties properties =
              old.properties().withHeader(BlobProperties.MD5, Optional.empty());
          return extend(
              change, current, old.with(edit.apply(properties)), joined, old.appendBlocks());
        });
  }

  private interface Completion {
    Blob complete(Change change, Plan plan, Upload joined) throws IOException, SQLException;
  }

  private Blob assemble(BlobPath path, Changes.Look<Plan> planning, Completion completion) {
    while (true) {
      Plan plan = changes.look(planning);
      AtomicBoolean whole = new AtomicBoolean();
      try (Upload joined =
          Upload.write(changes.stagedFileFor(path), true, file -> whole.set(join(plan, file)))) {
        Optional<Blob> done =
            changes.change(
                path,
                change -> {
                  if (!planning.run(change).equals(plan)) {
                    return Optional.empty();
                  }
                  if (!whole.get()) {
                    throw invalidBlocks(
                        "Some of the uploaded data has been lost; upload it again.");
                  }
                  return Optional.of(completion.complete(change, plan, joined));
                });
        if (done.isPresent()) {
          return done.get();
        }
      }
    }
  }

  private static boolean join(Plan plan, FileChannel target) throws IOException {
    for (Span span : plan.spans) {
      try (FileChannel source = FileChannel.open(span.file)) {
        if (source.size() < span.offset + span.length) {
          return false;
        }
        Upload.copy(source, span.offset, span.length, target);
      } catch (NoSuchFileException replacedMeanwhile) {
        return false;
      }
    }
    return true;
  }

  private Plan planCommit(View view, BlobPath path, List<Choice> choices, Precondition precondition)
      throws IOException, SQLException {
    Optional<BlobRow> current = BlobStore.checked(view, path, precondition);
    requireType(current, Blob.Type.BLOCK);
    Map<String, Span> committed = new HashMap<>();
    Path local = view.places.locate(path);
    long offset = 0;
    for (Block block : committed(view, current)) {
      committed.put(block.id, new Span(local, offset, block.size));
      offset += block.size;
    }
    Map<String, Span> staged =
        pieces(view, path, BLOCK).stream().collect(Collectors.toMap(Piece::id, this::spanOf));
    List<Span> spans = new ArrayList<>();
    for (Choice choice : choices) {
      Span span =
          switch (choice.source) {
            case COMMITTED -> committed.get(choice.id);
            case UNCOMMITTED -> staged.get(choice.id);
            case LATEST ->
                staged.containsKey(choice.id) ? staged.get(choice.id) : committed.get(choice.id);
          };
      if (span == null) {
        throw invalidBlocks("The blob has no such block: " + choice.id + ".");
      }
      spans.add(span);
    }
    boolean readsBlob = spans.stream().anyMatch(span -> span.file.equals(local));
    if (readsBlob && current.orElseThrow().blob().isArchived()) {
      throw StorageException.archived(path);
    }
    return new Plan(current.filter(unused -> readsBlob).map(BlobRow::stamp), spans, List.of());
  }

  private Plan planFlush(View view, BlobPath path, long position, Precondition precondition)
      throws IOException, SQLException {
    BlobRow current = BlobStore.existing(view, path, precondition);
    long end = appendable(current).size();
    List<Piece> staged = new ArrayList<>(pieces(view, path, APPEND));
    staged.sort(Comparator.comparingLong(piece -> Long.parseLong(piece.id)));
    List<Piece> used = new ArrayList<>();
    for (Piece piece : staged) {
      if (end < position && Long.parseLong(piece.id) == end) {
        used.add(piece);
        end += piece.size;
      }
    }
    if (end != position) {
      throw badPosition("The data has a gap, or does not end at the position of the flush.");
    }
    return new Plan(Optional.of(current.stamp()), used.stream().map(this::spanOf).toList(), used);
  }

  private static Blob extend(Change change, BlobRow current, Blob blob, Upload content, int blocks)
      throws IOException, SQLException {
    Path local = change.places.locate(blob.path());
    long size = blob.size() + content.size();
    Stamp stamp = current.stamp();
    if (content.size() > 0 && blob.size() == 0) {
      stamp = Stamp.of(content.file());
      change.move(content.file(), local, stamp);
    } else if (content.size() > 0) {
      long time = Files.getLastModifiedTime(content.file()).to(TimeUnit.MILLISECONDS) * 1_000_000;
      change.step(
          FileStep.Kind.APPEND,
          content.file(),
          local,
          new Stamp(blob.size(), time, stamp.identity()));
      stamp = new Stamp(size, time, stamp.identity());
    }
    Blob longer = blob.changed(change.now, blob.since(), size, blocks);
    change.record(new BlobRow(longer, stamp), null);
    change.effects.undo = sql -> View.store(sql, current, null);
    return longer;
  }

  private static boolean stage(Change change, BlobPath path, String kind, String id, Upload content)
      throws IOException, SQLException {
    change.dropKept(
        "pieces WHERE container = ? AND name = ? AND kind = ? AND id = ?",
        path.containerKey(),
        path.name(),
        kind,
        id);
    Path kept = change.newKeptFile();
    change.effects.links.add(Files.move(content.file(), kept));
    change.sql.update(
        "INSERT INTO pieces VALUES (?, ?, ?, ?, ?, ?, ?)",
        path.containerKey(),
        path.name(),
        kind,
        id,
        content.size(),
        BlobRow.micros(change.now),
        kept.getFileName().toString());
    return true;
  }

  static List<Piece> pieces(View view, BlobPath path, String kind) throws SQLException {
    return view.sql.query(
        "SELECT id, size, file FROM pieces WHERE container = ? AND name = ? AND kind = ? ORDER BY time",
        row -> new Piece(row.getString(1), row.getLong(2), row.getString(3)),
        path.containerKey(),
        path.name(),
        kind);
  }

  private Span spanOf(Piece piece) {
    return new Span(changes.ledger().kept().resolve(piece.file), 0, piece.size);
  }

  private static List<Block> committed(View view, Optional<BlobRow> current) throws SQLException {
    return current.isPresent() ? parse(view.blocksOf(current.get())) : List.of();
  }

  private static List<Block> parse(@Nullable String blocks) {
    return (blocks == null ? "" : blocks)
        .lines()
        .map(line -> line.split(" ", 2))
        .map(parts -> new Block(parts[0], Long.parseLong(parts[1])))
        .toList();
  }

  private static Blob appendable(BlobRow row) {
    if (row.blob().isFolder()) {
      throw StorageException.conflict(row.blob().path() + " is a folder.");
    }
    if (row.blob().isArchived()) {
      throw StorageException.archived(row.blob().path());
    }
    row.blob().requireUnsealed();
    return row.blob();
  }

  private static void requireType(Optional<BlobRow> current, Blob.Type type) {
    if (current.isPresent() && current.get().blob().isFolder()) {
      throw StorageException.conflict(current.get().blob().path() + " is a folder.");
    }
    if (current.isPresent() && current.get().blob().type() != type) {
      throw new StorageException(409, "InvalidBlobType", "The blob is of another type.");
    }
  }

  private static StorageException invalidBlocks(String message) {
    return new StorageException(400, "InvalidBlockList", message);
  }

  private static StorageException badPosition(String message) {
    return new StorageException(400, "InvalidFlushPosition", message);
  }
}
