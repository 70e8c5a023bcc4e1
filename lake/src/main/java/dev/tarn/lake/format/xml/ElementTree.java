package dev.tarn.lake.format.xml;

import dev.tarn.lake.format.json.JsonNumber;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.ext.DefaultHandler2;

/** Builds a JSON document from the parser's events, by Azure's rules. */
final class ElementTree extends DefaultHandler2 {
  private static final int DEEPEST = 500;
  private static final long LONGEST = 128 << 20;
  private static final Pattern NUMBER =
      Pattern.compile("-?(?:0|[1-9][0-9]*)((?:\\.[0-9]+)?(?:[eE][+-]?[0-9]+)?)");

  private record Element(Map<String, @Nullable Object> members, StringBuilder text) {
    Element() {
      this(new LinkedHashMap<>(2), new StringBuilder(0));
    }
  }

  private final XmlOptions options;
  private final Map<String, String> names = new HashMap<>();
  private final Element root = new Element();
  private final Deque<Element> open = new ArrayDeque<>(List.of(root));
  private @Nullable Locator place;
  private long length;

  ElementTree(XmlOptions options) {
    this.options = options;
  }

  boolean hasBegun() {
    return length > 0;
  }

  Map<String, @Nullable Object> document() {
    return root.members();
  }

  @Override
  public void setDocumentLocator(Locator locator) {
    place = locator;
  }

  @Override
  public void startElement(String uri, String local, String written, Attributes attributes)
      throws SAXException {
    if (open.size() > DEEPEST) {
      throw new SAXParseException(
          "elements are nested more than " + DEEPEST + " deep, the limit.", place);
    }
    count(2 * written.length());
    Element element = new Element();
    for (int at = 0; at < attributes.getLength(); at++) {
      String name =
          fieldName(
              attributes.getURI(at),
              "@" + attributes.getLocalName(at),
              "@" + attributes.getQName(at));
      count(name.length() + attributes.getValue(at).length());
      element.members().put(name, value(attributes.getValue(at)));
    }
    open.push(element);
  }

  @Override
  public void characters(char[] text, int start, int count) throws SAXException {
    count(count);
    open.element().text().append(text, start, count);
  }

  @Override
  public void endElement(String uri, String local, String written) {
    Element element = open.pop();
    String text = element.text().toString();
    Object value = element.members();
    if (element.members().isEmpty()) {
      value = value(text);
    } else if (!text.isBlank()) {
      element.members().put(fieldName(uri, "_value_", "_value_"), value(text));
    }
    add(open.element().members(), fieldName(uri, local, written), value);
  }

  @Override
  public void skippedEntity(String name) throws SAXException {
    throw new SAXParseException(
        "the entity '" + name + "' is external, and those are not read.", place);
  }

  private static void add(
      Map<String, @Nullable Object> members, String name, @Nullable Object value) {
    if (!members.containsKey(name)) {
      members.put(name, value);
    } else if (members.get(name) instanceof Repeated earlier) {
      earlier.add(value);
    } else {
      Repeated both = new Repeated();
      both.add(members.put(name, both));
      both.add(value);
    }
  }

  // One copy of each name is kept, since a large document repeats a few of them very often.
  private String fieldName(String uri, String local, String written) {
    String prefix = options.namespaces() ? options.prefixes().get(uri) : null;
    return names.computeIfAbsent(prefix == null ? written : prefix + ":" + local, name -> name);
  }

  private @Nullable Object value(String text) {
    if (text.equals(options.nullValue())) {
      return null;
    }
    if (!options.detectsTypes()) {
      return text;
    }
    if (text.equals("true") || text.equals("false")) {
      return Boolean.valueOf(text);
    }
    Matcher number = NUMBER.matcher(text);
    return number.matches() ? new JsonNumber(text, number.group(1).isEmpty()) : text;
  }

  private void count(int characters) throws SAXException {
    length += characters;
    if (length > LONGEST) {
      throw new SAXParseException(
          "the document is longer than 128 Mi characters, the limit.", place);
    }
  }

  /** The values of elements that share a name. */
  private static final class Repeated extends ArrayList<@Nullable Object> {
    private static final long serialVersionUID = 1;
  }
}
