package dev.tarn.core.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.home.Home;
import dev.tarn.core.home.HomeFormat;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder of lines in files named {@code DAY-NUMBER.v1.jsonl}, the oldest of which make way for
 * new ones. Several processes may append to it.
 */
public final class Trail implements AutoCloseable {
  /** How long lines are kept, how much of them, and the size at which a new file is begun. */
  public record Retention(int days, long totalBytes, long fileBytes) {}

  private static final String SUFFIX = ".v" + HomeFormat.LOG.version() + ".jsonl";
  private static final Pattern NAME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d-\\d{6}\\.v(\\d{1,9})\\.jsonl");
  private static final int MOST_UNWRITTEN = 1_000;

  private final Home home;
  private final Path folder;
  private final Retention retention;
  private final Queue<byte[]> unwritten = new ArrayDeque<>();
  private @Nullable FileOutputStream out;
  private LocalDate day = LocalDate.MIN;
  private long size;

  public Trail(Home home, Path folder, Retention retention) {
    this.home = home;
    this.folder = folder;
    this.retention = retention;
  }

  public synchronized void append(Instant time, String line) throws IOException {
    if (unwritten.size() < MOST_UNWRITTEN) {
      unwritten.add((line + "\n").getBytes(UTF_8));
    }
    catchUp(time);
  }

  /** One write a line, so that processes do not interleave, and a killed one loses nothing. */
  public synchronized void catchUp(Instant time) throws IOException {
    LocalDate today = LocalDate.ofInstant(time, ZoneOffset.UTC);
    FileOutputStream file = out;
    if (file == null || today.isAfter(day) || size >= retention.fileBytes()) {
      file = open(today);
    }
    try {
      while (!unwritten.isEmpty()) {
        file.write(unwritten.element());
        size += unwritten.remove().length;
      }
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  synchronized void forgetUnwritten() {
    unwritten.clear();
  }

  /** Newest first. */
  public List<Path> files() throws IOException {
    if (Files.notExists(folder)) {
      return List.of();
    }
    try (Stream<Path> all = Files.list(folder)) {
      return all.filter(Trail::isOfTrail).sorted(Comparator.reverseOrder()).toList();
    }
  }

  private static boolean isOfTrail(Path file) {
    Matcher name = NAME.matcher(name(file));
    if (!name.matches()) {
      return false;
    }
    HomeFormat.LOG.require(Integer.parseInt(name.group(1)), file);
    return true;
  }

  private FileOutputStream open(LocalDate today) throws IOException {
    close();
    home.create();
    Files.createDirectories(folder);
    List<Path> files = files();
    int number =
        files.stream()
            .filter(file -> dayOf(file).equals(today))
            .findFirst()
            .map(file -> numberOf(file) + (takesMore(file) ? 0 : 1))
            .orElse(1);
    Path file = folder.resolve(String.format(Locale.ROOT, "%s-%06d%s", today, number, SUFFIX));
    FileOutputStream opened = new FileOutputStream(file.toFile(), true);
    out = opened;
    day = today;
    size = Files.size(file);
    if (endsMidLine(file)) {
      opened.write('\n');
    }
    dropOld(today);
    return opened;
  }

  private boolean takesMore(Path file) {
    return file.toFile().length() < retention.fileBytes();
  }

  private static boolean endsMidLine(Path file) throws IOException {
    try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
      in.seek(Math.max(0, in.length() - 1));
      int last = in.read();
      return last >= 0 && last != '\n';
    }
  }

  private void dropOld(LocalDate today) throws IOException {
    long kept = 0;
    for (Path file : files()) {
      kept += file.toFile().length();
      if (kept > retention.totalBytes() || dayOf(file).plusDays(retention.days()).isBefore(today)) {
        Files.deleteIfExists(file);
      }
    }
  }

  public static LocalDate dayOf(Path file) {
    return LocalDate.parse(name(file).substring(0, "2000-01-01".length()));
  }

  private static int numberOf(Path file) {
    return Integer.parseInt(name(file).substring("2000-01-01-".length()).replace(SUFFIX, ""));
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName());
  }

  @Override
  public synchronized void close() throws IOException {
    FileOutputStream file = out;
    out = null;
    if (file != null) {
      file.close();
    }
  }
}
