package dev.tarn.sql.script;

import java.io.IOException;
import java.io.Reader;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Reads a script's lines. */
final class ScriptText {
  private static final int CHUNK = 8192;

  private ScriptText() {}

  /** Gives each line with its own ending, which a string that spans lines must keep. */
  static void forEachLine(Reader text, BooleanSupplier stopped, Consumer<String> consumer)
      throws IOException {
    StringBuilder line = new StringBuilder();
    char[] chunk = new char[CHUNK];
    int size;
    while (!stopped.getAsBoolean() && (size = text.read(chunk)) >= 0) {
      for (int i = 0; i < size; i++) {
        if (chunk[i] != '\n' && !line.isEmpty() && line.charAt(line.length() - 1) == '\r') {
          consumer.accept(take(line));
        }
        line.append(chunk[i]);
        if (chunk[i] == '\n') {
          consumer.accept(take(line));
        }
      }
      BatchBuffer.checkSize(line);
    }
    if (!line.isEmpty()) {
      consumer.accept(take(line));
    }
  }

  private static String take(StringBuilder line) {
    String text = line.toString();
    line.setLength(0);
    return text;
  }
}
