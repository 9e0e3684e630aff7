package dev.millrace.hop.xml.write;

import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.ctc.wstx.stax.WstxOutputFactory;
import dev.millrace.api.ExtensionOf;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.value.HopFunction;
import dev.millrace.libraries.expressions.Arguments;
import dev.millrace.libraries.expressions.ExpressionFunction;
import dev.millrace.libraries.xml.JoinedText;
import dev.millrace.libraries.xml.XmlFile;
import dev.millrace.libraries.xml.XmlInText;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/**
 * The functions that spell XML as Hop does. Its outputs stream through one library, and AddXML and
 * XMLJoin print a tree with another, which escapes other characters.
 */
public final class XmlSpelling {
  private static final XMLOutputFactory WRITERS = new WstxOutputFactory();
  private static final Pattern DECLARATION =
      Pattern.compile("^[\\s\\uFEFF]*(<\\?xml.*?\\?>\\s*)?", Pattern.DOTALL);

  private XmlSpelling() {}

  /** Returns markup with a reference for each character that an encoding lacks. */
  static String within(Charset encoding, String markup) {
    CharsetEncoder encoder = encoding.newEncoder();
    StringBuilder out = new StringBuilder(markup.length());
    markup
        .codePoints()
        .forEach(
            point -> {
              if (point < 0x7f || encoder.canEncode(Character.toString(point))) {
                out.appendCodePoint(point);
              } else {
                out.append("&#x").append(Integer.toHexString(point)).append(';');
              }
            });
    return out.toString();
  }

  /** Returns text as a printed tree has it in an element, or between an attribute's quotes. */
  static String inTree(String text, boolean inAttribute) {
    String escaped =
        checked(text)
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;")
            .replace("\r", "&#xD;");
    return inAttribute
        ? escaped.replace("\"", "&#34;").replace("\n", "&#xA;").replace("\t", "&#x9;")
        : escaped;
  }

  /** Likewise for a stream. */
  private static String inStream(String text, boolean inAttribute) {
    if (text.chars()
        .allMatch(letter -> letter >= ' ' && letter < 0x7f && "<>&\"".indexOf(letter) < 0)) {
      return text;
    } else if (!inAttribute) {
      return streamed(xml -> xml.writeCharacters(checked(text))).substring("<_>".length());
    }
    String tag = streamed(xml -> xml.writeAttribute("a", checked(text)));
    return tag.substring(tag.indexOf('"') + 1, tag.lastIndexOf('"'));
  }

  private static String checked(String text) {
    for (int at = 0; at < text.length(); at++) {
      char letter = text.charAt(at);
      if ((letter < ' ' && "\t\n\r".indexOf(letter) < 0) || letter >= 0xfffe) {
        throw new Failure(
            "XML cannot hold the character U+%04X; remove it first".formatted((int) letter));
      }
    }
    return text;
  }

  private interface Writing {
    void to(XMLStreamWriter xml) throws IOException, XMLStreamException;
  }

  /** Returns the start tag of an element named _, with what is then written. */
  private static String streamed(Writing writing) {
    StringWriter text = new StringWriter();
    try {
      XMLStreamWriter xml = WRITERS.createXMLStreamWriter(text);
      xml.writeStartElement("_");
      writing.to(xml);
      xml.writeCharacters("");
      xml.flush();
      String written = text.toString();
      // This gives the writer's buffers to the next one.
      xml.close();
      return written;
    } catch (IOException | XMLStreamException e) {
      throw new Failure("cannot write XML: " + e.getMessage(), e);
    }
  }

  /** Escapes text for a stream. The second argument says whether it is an attribute's. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_xml_escape")
  public static final class StreamEscape extends HopFunction {
    public StreamEscape() {
      super(
          "text, boolean -> text",
          arguments -> inStream(arguments.text(0), arguments.get(1).equals(true)));
    }
  }

  /** Likewise for a tree. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_xml_tree_escape")
  public static final class TreeEscape extends HopFunction {
    public TreeEscape() {
      super(
          "text, boolean -> text",
          arguments -> inTree(arguments.text(0), arguments.get(1).equals(true)));
    }
  }

  /** See {@link #within}. */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_xml_within")
  public static final class WithinEncoding extends HopFunction {
    public WithinEncoding() {
      super(
          "text, text -> text",
          arguments -> within(Charset.forName(arguments.text(1)), arguments.text(0)));
    }
  }

  /**
   * Gives an element from its name, the markup of its attributes, and that of its content. If all
   * the content is null, it is one tag.
   */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_xml_element")
  public static final class WholeElement extends HopFunction {
    public WholeElement() {
      super("text, text... -> text", WholeElement::of);
    }

    @Override
    public boolean takesNulls() {
      return true;
    }

    private static String of(Arguments arguments) {
      String name = arguments.isNull(0) ? "" : arguments.text(0);
      String start =
          "<" + name + (arguments.size() < 2 || arguments.isNull(1) ? "" : arguments.text(1));
      StringJoiner element = new StringJoiner("", start + ">", "</" + name + ">");
      for (int i = 2; i < arguments.size(); i++) {
        if (!arguments.isNull(i)) {
          element.add(arguments.text(i));
        }
      }
      return element.setEmptyValue(start + "/>").toString();
    }
  }

  /**
   * Gives the elements of some XML, with their attributes and text and without prefixes, or null if
   * it has none. The second argument says whether the first element loses its tags.
   */
  @ExtensionOf(point = ExpressionFunction.class, name = "hop_xml_fragment")
  public static final class Fragment extends HopFunction {
    public Fragment() {
      super("text, boolean -> text", Fragment::of);
    }

    private static @Nullable String of(Arguments arguments) {
      String wrapped = "<_>" + DECLARATION.matcher(arguments.text(0)).replaceFirst("") + "</_>";
      String copied =
          streamed(xml -> copy(wrapped, arguments.get(1).equals(true), xml))
              .substring("<_>".length());
      return copied.isEmpty() ? null : copied;
    }

    private static void copy(String wrapped, boolean unwraps, XMLStreamWriter xml)
        throws IOException, XMLStreamException {
      try (XmlFile file = XmlInText.open("the fragment", wrapped)) {
        JoinedText events = new JoinedText(file);
        XMLStreamReader event = file.event();
        int hidden = unwraps ? 2 : 1;
        int depth = 0;
        for (int kind; (kind = events.next()) != END_DOCUMENT; ) {
          if (kind == START_ELEMENT && ++depth > hidden) {
            xml.writeStartElement(event.getLocalName());
            for (int i = 0; i < event.getAttributeCount(); i++) {
              xml.writeAttribute(event.getAttributeLocalName(i), event.getAttributeValue(i));
            }
          } else if (kind == END_ELEMENT) {
            if (depth-- > hidden) {
              xml.writeEndElement();
            } else {
              hidden = 1;
            }
          } else if ((kind == CHARACTERS || kind == CDATA) && depth > 1) {
            xml.writeCharacters(events.text());
          }
        }
      }
    }
  }
}
