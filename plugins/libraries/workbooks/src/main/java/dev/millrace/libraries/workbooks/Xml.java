package dev.millrace.libraries.workbooks;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;

/**
 * Walks down one part of a workbook. Names are compared without their namespace, in which alone
 * strict and transitional files differ.
 */
final class Xml implements Closeable {
  /** Excel's own limit is 32,767 characters. */
  private static final int LONGEST_TEXT = 1 << 20;

  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
  private static final Pattern HALF_PAIR = Pattern.compile("\\p{Cs}");
  private static final XMLInputFactory FACTORY = factory();

  private final InputStream in;
  private final XMLStreamReader reader;
  private int depth;

  /** Stands on the root element. */
  Xml(InputStream in) throws IOException {
    this.in = in;
    try {
      reader = FACTORY.createXMLStreamReader(in);
    } catch (XMLStreamException e) {
      in.close();
      throw new IOException(e.getMessage(), e);
    }
    while (depth == 0) {
      step();
    }
  }

  private static XMLInputFactory factory() {
    XMLInputFactory factory = new WstxInputFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
    factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, LONGEST_TEXT);
    return factory;
  }

  /** Returns the depth of the current element, at which the root is 1. */
  int depth() {
    return depth;
  }

  /** Moves to the next child of the element at a depth, or past its end and returns false. */
  boolean nextChild(int parent) throws IOException {
    while (depth >= parent) {
      if (step() == XMLStreamConstants.START_ELEMENT && depth == parent + 1) {
        return true;
      }
    }
    return false;
  }

  /** Like {@link #nextChild(int)}, passing over the children with another name. */
  boolean nextChild(int parent, String name) throws IOException {
    while (nextChild(parent)) {
      if (name().equals(name)) {
        return true;
      }
    }
    return false;
  }

  /** Moves to the next element at any depth below the one at a depth, or past its end. */
  boolean nextInside(int ancestor) throws IOException {
    while (depth >= ancestor) {
      if (step() == XMLStreamConstants.START_ELEMENT) {
        return true;
      }
    }
    return false;
  }

  String name() {
    return reader.getLocalName();
  }

  /** Returns an attribute of the current element, or empty text. */
  String attribute(String name) {
    return Objects.requireNonNullElse(reader.getAttributeValue(null, name), "");
  }

  /** Like {@link #attribute(String)}, where two namespaces use one name. */
  String attribute(String namespace, String name) {
    return Objects.requireNonNullElse(reader.getAttributeValue(namespace, name), "");
  }

  /** Adds a paragraph of OpenDocument, in which runs of white space are elements. */
  void paragraph(StringBuilder text) throws IOException {
    for (int own = depth; depth >= own; ) {
      int event = step();
      if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        append(text, reader.getText());
      } else if (event == XMLStreamConstants.START_ELEMENT) {
        append(
            text,
            switch (name()) {
              case "s" -> " ".repeat(Math.min(LONGEST_TEXT + 1, count("c")));
              case "tab" -> "\t";
              case "line-break" -> "\n";
              default -> "";
            });
      }
    }
  }

  /** Returns an attribute that says how often something is repeated. */
  int count(String attribute) {
    String given = attribute(attribute);
    return given.isEmpty() ? 1 : Math.max(1, Integer.parseInt(given));
  }

  /** Returns the text in the current element, and moves past its end. */
  String text() throws IOException {
    String text = "";
    StringBuilder longer = null;
    for (int own = depth; depth >= own; ) {
      int event = step();
      if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        if (text.isEmpty()) {
          text = reader.getText();
        } else {
          longer = append(longer == null ? new StringBuilder(text) : longer, reader.getText());
        }
      }
    }
    return longer == null ? text : longer.toString();
  }

  /** Returns a string that may be made of formatted runs, less its phonetic hints. */
  String richText() throws IOException {
    StringBuilder text = new StringBuilder();
    for (int own = depth; nextChild(own); ) {
      if (name().equals("t") || (name().equals("r") && nextChild(own + 1, "t"))) {
        append(text, unescaped(text()));
      }
    }
    return text.toString();
  }

  /** Replaces each _xHHHH_, which stands for a character that XML cannot hold. */
  static String unescaped(String text) {
    if (!text.contains("_x")) {
      return text;
    }
    String plain =
        ESCAPE
            .matcher(text)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        String.valueOf((char) Integer.parseInt(escape.group(1), 16))));
    // Half of a surrogate pair is no character; Excel too shows a placeholder for it.
    return HALF_PAIR.matcher(plain).replaceAll("\ufffd");
  }

  /** Reads to the end of the part, where its checksum is checked. */
  void finish() throws IOException {
    in.transferTo(OutputStream.nullOutputStream());
  }

  private static StringBuilder append(StringBuilder text, String more) throws IOException {
    if (text.append(more).length() > LONGEST_TEXT) {
      throw new IOException("a cell holds more than the limit of a million characters");
    }
    return text;
  }

  private int step() throws IOException {
    try {
      int event = reader.next();
      switch (event) {
        case XMLStreamConstants.START_ELEMENT -> depth++;
        case XMLStreamConstants.END_ELEMENT -> depth--;
        case XMLStreamConstants.DTD ->
            throw new IOException("it has a DOCTYPE, which could declare XML entities");
        default -> {}
      }
      return event;
    } catch (XMLStreamException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
