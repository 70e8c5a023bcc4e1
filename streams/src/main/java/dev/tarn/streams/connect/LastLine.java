package dev.tarn.streams.connect;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;

/** The end of a file of lines, which its writer may not have finished. */
final class LastLine {
  private static final int BLOCK = 8192;

  private LastLine() {}

  /** Where the last line end among the first {@code size} bytes stops; 0 if there is none. */
  static long start(Path file, long size) throws IOException {
    byte[] block = new byte[BLOCK];
    try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "r")) {
      for (long end = Math.min(size, bytes.length()); end > 0; end -= BLOCK) {
        int length = (int) Math.min(BLOCK, end);
        bytes.seek(end - length);
        bytes.readFully(block, 0, length);
        for (int at = length - 1; at >= 0; at--) {
          if (endsLine(block[at])) {
            // In little-endian UTF-16 a zero byte is the other half of the line end.
            boolean wide = at + 1 < length && block[at + 1] == 0;
            return end - length + at + (wide ? 2 : 1);
          }
        }
      }
    }
    return 0;
  }

  /** Whether the file's first {@code size} bytes stop within a line that goes on after them. */
  static boolean isCut(Path file, long size) throws IOException {
    try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "r")) {
      bytes.seek(size);
      int next = bytes.read();
      return next >= 0 && !endsLine(next) && start(file, size) < size;
    }
  }

  private static boolean endsLine(int value) {
    return value == '\n' || value == '\r';
  }
}
