package dev.tarn.streams.hub;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.tarn.core.document.Json;
import dev.tarn.core.document.PlainText;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import dev.tarn.streams.codec.Serialization;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * Cuts a file into the bodies of events.
 *
 * @param whole whether every file is one event, as CSV, Avro and compressed ones must be
 */
public record Bodies(boolean whole) {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .build();

  public void of(Path file, Consumer<byte[]> bodies) {
    try (InputStream content = Files.newInputStream(file)) {
      of(content, file.toString(), bodies);
    } catch (IOException e) {
      throw TarnException.io("read " + file, e);
    }
  }

  public void of(InputStream content, String name, Consumer<byte[]> bodies) {
    try {
      if (whole || !Serialization.ofFile(name).equals(Serialization.JSON)) {
        bodies.accept(content.readNBytes(Message.LARGEST + 1));
      } else if (name.toLowerCase(Locale.ROOT).endsWith(".json")) {
        values(content, bodies);
      } else {
        lines(PlainText.reader(content), bodies);
      }
    } catch (JsonProcessingException e) {
      throw Json.syntaxError(name, e);
    } catch (CharacterCodingException e) {
      throw PlainText.fault(name, e)
          .withRemedy("Save it as UTF-8, or send its bytes with --whole.");
    } catch (IOException e) {
      throw TarnException.io("read " + name, e);
    } catch (TarnException e) {
      throw e.at(Position.of(name));
    }
  }

  private static void values(InputStream content, Consumer<byte[]> bodies) throws IOException {
    try (JsonParser parser = JSON.createParser(content)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
          ByteArrayOutputStream body = new ByteArrayOutputStream();
          try (JsonGenerator out = JSON.createGenerator(body)) {
            copyValue(parser, out);
          }
          bodies.accept(body.toByteArray());
        }
      }
    }
  }

  // Numbers keep their spelling, which decides their type in a job.
  private static void copyValue(JsonParser parser, JsonGenerator out) throws IOException {
    do {
      if (parser.currentToken().isNumeric()) {
        out.writeNumber(parser.getText());
      } else {
        out.copyCurrentEvent(parser);
      }
    } while (!out.getOutputContext().inRoot() && parser.nextToken() != null);
  }

  // Each line goes as soon as it is read, so that a pipe can feed a hub for ever.
  private static void lines(Reader text, Consumer<byte[]> bodies) throws IOException {
    StringBuilder line = new StringBuilder();
    char[] block = new char[1 << 16];
    for (int filled = text.read(block); filled >= 0; filled = text.read(block)) {
      int start = 0;
      for (int i = 0; i < filled; i++) {
        if (block[i] == '\n' || block[i] == '\r') {
          line.append(block, start, i - start);
          start = i + 1;
          end(line, bodies);
        }
      }
      line.append(block, start, filled - start);
      if (line.length() > Message.LARGEST) {
        throw TarnException.failed(Message.TOO_LARGE);
      }
    }
    end(line, bodies);
  }

  private static void end(StringBuilder line, Consumer<byte[]> bodies) {
    String body = line.toString();
    if (!body.isBlank()) {
      bodies.accept(body.getBytes(UTF_8));
    }
    line.setLength(0);
  }
}
