package dev.millrace.studio.picture;

import java.io.StringWriter;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes elements. Whatever it is given stays text. */
final class Svg {
  private static final Pattern NOT_IN_XML = Pattern.compile("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]");

  private final StringWriter text = new StringWriter();
  private final XMLStreamWriter xml;

  private interface Step {
    void run() throws XMLStreamException;
  }

  Svg() {
    try {
      xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Starts an element, with the names and values of its attributes in turn. */
  Svg start(String element, Object... attributes) {
    return write(
        () -> {
          xml.writeStartElement(element);
          for (int i = 0; i < attributes.length; i += 2) {
            xml.writeAttribute(
                attributes[i].toString(),
                attributes[i + 1].toString().replaceFirst("^(-?\\d+)\\.0$", "$1"));
          }
        });
  }

  Svg text(String content) {
    return write(() -> xml.writeCharacters(NOT_IN_XML.matcher(content).replaceAll(" ")));
  }

  Svg end() {
    return write(
        () -> {
          xml.writeEndElement();
          xml.writeCharacters("\n");
          xml.flush();
        });
  }

  private Svg write(Step step) {
    try {
      step.run();
      return this;
    } catch (XMLStreamException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
