package dev.millrace.hop.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.api.Refusal;
import dev.millrace.api.foreign.Untranslatable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UnsupportedEncodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.jspecify.annotations.Nullable;
import org.xml.sax.Attributes;
import org.xml.sax.Locator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** The bytes of a pipeline or workflow. A DOCTYPE is refused, so no entity is ever resolved. */
public final class XmlFile {
  private static final int MOST_MEGABYTES = 32;
  private static final int DEEPEST = 200;

  private final byte[] bytes;
  private final String root;

  private XmlFile(byte[] bytes, String root) {
    this.bytes = bytes;
    this.root = root;
  }

  /** Reads a file whose outermost element must have a name. */
  public static XmlFile read(Path file, String root) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes((MOST_MEGABYTES << 20) + 1);
      if (bytes.length > MOST_MEGABYTES << 20) {
        throw new Untranslatable(
            0, "the file is larger than the limit of " + MOST_MEGABYTES + " MiB");
      }
      return new XmlFile(bytes, root);
    }
  }

  /** Takes some XML that is no file, and whose outermost element must have a name. */
  public static XmlFile of(String xml, String root) {
    return new XmlFile(xml.getBytes(UTF_8), root);
  }

  /**
   * Returns the bytes of a file that has some elements.
   *
   * @throws Refusal if a value has a character that XML cannot hold
   */
  public static byte[] write(Options top) {
    StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    write(top, "", xml);
    return xml.toString().getBytes(UTF_8);
  }

  private static void write(Options element, String indent, StringBuilder xml) {
    xml.append(indent).append('<').append(element.tag());
    if (!element.children.isEmpty()) {
      xml.append(">\n");
      element.children.forEach(child -> write(child, indent + "  ", xml));
      xml.append(indent);
    } else if (element.text.isEmpty()) {
      xml.append("/>\n");
      return;
    } else {
      xml.append('>');
      element.text.codePoints().forEach(character -> xml.append(escaped(character, element)));
    }
    xml.append("</").append(element.tag()).append(">\n");
  }

  private static String escaped(int character, Options element) {
    if ((character < ' ' && "\t\n\r".indexOf(character) < 0) || (character | 1) == 0xFFFF) {
      throw new Refusal(
          "the option %s has the character U+%04X, which XML cannot hold"
              .formatted(element.tag(), character));
    }
    return switch (character) {
      case '&' -> "&amp;";
      case '<' -> "&lt;";
      case '>' -> "&gt;";
      case '\r' -> "&#13;";
      default -> Character.toString(character);
    };
  }

  /** Returns its elements, of which none has been read yet. */
  public Options parse() {
    Builder builder = new Builder();
    try {
      SAXParserFactory factory = SAXParserFactory.newDefaultInstance();
      factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
      factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
      factory.newSAXParser().parse(new ByteArrayInputStream(bytes), builder);
    } catch (SAXParseException e) {
      String message = String.valueOf(e.getMessage());
      throw new Untranslatable(
          Math.max(1, e.getLineNumber()),
          message.contains("DOCTYPE")
              ? "a DOCTYPE is not supported, since its entities could read other files"
              : "not valid XML: " + message);
    } catch (UnsupportedEncodingException e) {
      throw new Untranslatable(1, "the encoding " + e.getMessage() + " is unknown");
    } catch (SAXException | ParserConfigurationException | IOException e) {
      throw new Untranslatable(1, "not valid XML: " + e.getMessage());
    }
    Options top = builder.open.element().children.get(0);
    if (!top.tag().equals(root)) {
      throw new Untranslatable(
          top.line(), "this is no Hop " + root + ", since it starts with <" + top.tag() + ">");
    }
    return top;
  }

  private static final class Builder extends DefaultHandler {
    final Deque<Options> open = new ArrayDeque<>(List.of(new Options("", 0)));
    private @Nullable Locator place;

    @Override
    public void setDocumentLocator(Locator locator) {
      place = locator;
    }

    @Override
    public void startElement(String namespace, String local, String name, Attributes attributes) {
      Options element = new Options(name, place == null ? 0 : place.getLineNumber());
      if (open.size() > DEEPEST) {
        throw new Untranslatable(element.line(), "nested deeper than the limit of " + DEEPEST);
      }
      open.element().children.add(element);
      open.push(element);
    }

    @Override
    public void characters(char[] characters, int start, int length) {
      open.element().text.append(characters, start, length);
    }

    @Override
    public void endElement(String namespace, String local, String name) {
      open.pop();
    }
  }
}
