package dev.tarn.core.document;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** Reads definition files into trees that know their lines. {@code name} is what errors show. */
public final class Documents {
  /** Azure takes templates of up to 4 MB. */
  private static final int MOST_MEGABYTES = 64;

  private static final JsonFactory JSON =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_JAVA_COMMENTS).build();

  /** Where a document's bytes come from. */
  public interface Source {
    InputStream open() throws IOException;
  }

  private Documents() {}

  public static Node readJson(Source source, String name) {
    return readJson(bytes(source, name), name);
  }

  public static Node readJson(byte[] content, String name) {
    try (JsonParser parser = JSON.createParser(content)) {
      return new TreeReader(parser, name)
          .document()
          .orElseThrow(
              () ->
                  TarnException.invalid("The file is empty.")
                      .at(Position.of(name))
                      .withRemedy("Restore its JSON or delete it."));
    } catch (JsonProcessingException e) {
      throw SyntaxFaults.inFile(name, e);
    } catch (IOException e) {
      throw TarnException.io("read the file", e).at(Position.of(name));
    }
  }

  /** A file with nothing but comments reads as an empty mapping. */
  public static Node readYaml(Path file, String name) {
    return parseYaml(PlainText.read(file, name), name);
  }

  public static Node parseYaml(String text, String name) {
    return YamlReader.read(text, name);
  }

  static byte[] bytes(Source source, String name) {
    try (InputStream in = source.open()) {
      byte[] content = in.readNBytes(MOST_MEGABYTES << 20);
      if (in.read() >= 0) {
        throw TarnException.invalid("The file is over " + MOST_MEGABYTES + " MB.")
            .at(Position.of(name))
            .withRemedy("Split it into smaller files.");
      }
      return content;
    } catch (IOException e) {
      throw TarnException.io("read the file", e).at(Position.of(name));
    }
  }
}
