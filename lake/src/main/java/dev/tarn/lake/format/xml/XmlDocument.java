package dev.tarn.lake.format.xml;

import dev.tarn.core.error.Position;
import dev.tarn.core.error.TarnException;
import dev.tarn.lake.format.InputFile;
import dev.tarn.lake.format.json.Documents;
import dev.tarn.lake.format.text.TextEncoding;
import dev.tarn.lake.format.text.UndecodableText;
import dev.tarn.lake.format.xml.XmlOptions.Validation;
import java.io.CharConversionException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParser;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.XMLReader;
import org.xml.sax.ext.DefaultHandler2;

/** Parses an XML file, which is one document. Nothing is fetched but the schema beside it. */
final class XmlDocument extends DefaultHandler2 implements Documents {
  private static final String SCHEMA_LANGUAGE =
      "http://java.sun.com/xml/jaxp/properties/schemaLanguage";

  // The parser makes references absolute, so it is given a made-up address that they can be taken
  // from
  // again.
  private static final String SCHEME = "file";
  private static final String FOLDER = "/~".repeat(16);
  private static final String ADDRESS = SCHEME + ":" + FOLDER + "/document";

  private final InputFile file;
  private final XmlOptions options;
  private final Map<String, InputFile> schemas = new HashMap<>();
  private boolean isRead;

  XmlDocument(InputFile file, XmlOptions options) {
    this.file = file;
    this.options = options;
  }

  @Override
  public @Nullable Map<String, @Nullable Object> next() throws IOException {
    if (isRead) {
      return null;
    }
    isRead = true;
    ElementTree tree = new ElementTree(options);
    try (InputStream bytes = file.open()) {
      XMLReader parser = newParser();
      parser.setContentHandler(tree);
      parser.setErrorHandler(this);
      parser.setEntityResolver(this);
      TextEncoding encoding = options.encoding();
      InputSource content =
          encoding == null ? new InputSource(bytes) : new InputSource(encoding.reader(bytes));
      content.setSystemId(ADDRESS);
      parser.parse(content);
      return tree.document();
    } catch (UndecodableText bad) {
      throw bad.at(Position.of(file.name()));
    } catch (SAXParseException fault) {
      InputFile faulty = schemas.getOrDefault(fault.getSystemId(), file);
      throw TarnException.failed("The XML is not valid: " + fault.getMessage())
          .at(
              new Position(
                  faulty.name(),
                  Math.max(0, fault.getLineNumber()),
                  Math.max(0, fault.getColumnNumber())))
          .withRemedy(
              !tree.hasBegun() || fault.getException() instanceof CharConversionException
                  ? "If the file is XML in another encoding than it declares, set encodingName to that."
                  : "")
          .causedBy(fault);
    } catch (SAXException | ParserConfigurationException | IllegalArgumentException fault) {
      throw TarnException.failed("The XML cannot be read: " + fault.getMessage())
          .at(Position.of(file.name()))
          .causedBy(fault);
    }
  }

  private XMLReader newParser() throws SAXException, ParserConfigurationException {
    Validation validation = options.validation();
    SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
    factory.setNamespaceAware(options.namespaces() || validation == Validation.XSD);
    factory.setValidating(validation != Validation.NONE);
    factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
    factory.setFeature("http://xml.org/sax/features/namespace-prefixes", !options.namespaces());
    factory.setFeature("http://xml.org/sax/features/external-general-entities", false);
    factory.setFeature("http://xml.org/sax/features/external-parameter-entities", false);
    factory.setFeature(
        "http://apache.org/xml/features/nonvalidating/load-external-dtd",
        validation == Validation.DTD);
    SAXParser parser = factory.newSAXParser();
    if (validation == Validation.XSD) {
      // The parser checks this even though resolveEntity supplies every schema.
      parser.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, SCHEME);
      parser.setProperty(SCHEMA_LANGUAGE, XMLConstants.W3C_XML_SCHEMA_NS_URI);
    }
    return parser.getXMLReader();
  }

  /** Gives a schema's content, by its path from the file that names it. */
  @Override
  public @Nullable InputSource resolveEntity(
      @Nullable String name,
      @Nullable String publicId,
      @Nullable String base,
      @Nullable String reference)
      throws IOException {
    if (reference == null) {
      // An import that names only a namespace loads nothing.
      return null;
    }
    URI address =
        URI.create(base == null ? ADDRESS : base)
            .resolve(reference.replace(" ", "%20").replace('\\', '/'));
    boolean isRelative =
        SCHEME.equals(address.getScheme())
            && !address.isOpaque()
            && address.getPath().startsWith("/~/");
    String path =
        isRelative ? Path.of(FOLDER).relativize(Path.of(address.getPath())).toString() : reference;
    InputFile schema =
        (isRelative ? file.neighbour(path) : Optional.<InputFile>empty())
            .orElseThrow(
                () ->
                    TarnException.failed("The schema '" + path + "' was not found.")
                        .at(Position.of(file.name()))
                        .withRemedy("Keep it in the same store, and name it by a relative path."));
    InputSource content = new InputSource(schema.open());
    content.setSystemId(address.toString());
    schemas.put(content.getSystemId(), schema);
    return content;
  }

  // A schema that cannot be loaded is only a warning to the parser.
  @Override
  public void warning(SAXParseException fault) throws SAXParseException {
    if (options.validation() == Validation.XSD) {
      throw fault;
    }
  }

  @Override
  public void error(SAXParseException fault) throws SAXParseException {
    throw fault;
  }

  @Override
  public long line() {
    return 1;
  }

  @Override
  public void close() {}
}
