package dev.tarn.core.document;

import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Text whose encoding nobody states: UTF-8, or UTF-16 with a byte order mark. */
public final class PlainText {
  private PlainText() {}

  public static Reader reader(InputStream bytes) {
    return new UnicodeReader(bytes);
  }

  /** {@code name} is what errors show. */
  public static String read(Path file, String name) {
    return read(Documents.bytes(() -> Files.newInputStream(file), name), name);
  }

  public static String read(byte[] content, String name) {
    StringWriter text = new StringWriter();
    try {
      reader(new ByteArrayInputStream(content)).transferTo(text);
      return text.toString();
    } catch (IOException e) {
      throw fault(name, e);
    }
  }

  /** A failure of a {@link #reader}, in a user's words. */
  public static TarnException fault(String name, IOException cause) {
    TarnException fault =
        cause instanceof CharacterCodingException
            ? TarnException.invalid("The text is neither UTF-8 nor UTF-16 with a byte order mark.")
                .withRemedy("Save it as UTF-8.")
                .causedBy(cause)
            : TarnException.io("read the file", cause);
    return fault.at(Position.of(name));
  }
}
