package dev.tarn.core.document;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import java.io.IOException;
import java.util.Map;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Reads YAML without its surprises: {@code no} and {@code 010} stay the text they look like. */
final class YamlReader extends TreeReader {
  private static final Pattern JSON_NUMBER =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");
  private static final YAMLFactory YAML =
      YAMLFactory.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(YAMLParser.Feature.PARSE_BOOLEAN_LIKE_WORDS_AS_STRINGS)
          .enable(YAMLParser.Feature.EMPTY_STRING_AS_NULL)
          .build();

  private final YAMLParser parser;

  private YamlReader(YAMLParser parser, String file) {
    super(parser, file);
    this.parser = parser;
  }

  static Node read(String text, String file) {
    try (YAMLParser parser = YAML.createParser(text)) {
      return new YamlReader(parser, file)
          .document()
          .orElseGet(() -> new Node.Fields(Map.of(), Position.of(file)));
    } catch (JsonProcessingException e) {
      throw syntaxFault(file, e);
    } catch (IOException e) {
      throw TarnException.io("read the file", e).at(Position.of(file));
    }
  }

  @Override
  Node value(Position position) throws IOException {
    if (parser.isCurrentAlias()) {
      throw TarnException.invalid("YAML aliases such as *" + parser.getText() + " are not read.")
          .at(position)
          .withRemedy("Write the value out, in quotes if it starts with a star.");
    }
    JsonToken token = parser.currentToken();
    if (token.isNumeric() && !JSON_NUMBER.matcher(parser.getText()).matches()) {
      return new Node.Scalar(TextNode.valueOf(parser.getText()), position);
    }
    return super.value(position);
  }

  // The library's own message quotes the line, which may hold a password.
  private static TarnException syntaxFault(String file, JsonProcessingException fault) {
    Throwable cause = fault.getCause();
    if (cause instanceof MarkedYAMLException marked) {
      Mark mark = marked.getProblemMark();
      return TarnException.invalid("The file is not valid YAML: " + marked.getProblem() + ".")
          .at(new Position(file, mark.getLine() + 1L, mark.getColumn() + 1))
          .withRemedy("Indent with spaces, and put text that holds any of :*\\@#{} in 'quotes'.");
    }

    return TarnException.invalid("The file is not valid YAML: " + SyntaxFaults.problem(fault))
        .at(SyntaxFaults.position(file, fault));
  }
}
