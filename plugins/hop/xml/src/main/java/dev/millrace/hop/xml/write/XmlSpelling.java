package dev.millrace.hop.xml.write;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.regex.Pattern;

/** Names and characters, as XML and an encoding can hold them. */
public final class XmlSpelling {
  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}\\p{M}_:.·-]*");

  private XmlSpelling() {}

  /** Refuses a name with which the XML would be malformed. */
  static void checkName(String name, Charset encoding) {
    if (!NAME.matcher(name).matches() || !encoding.newEncoder().canEncode(name)) {
      throw new Refusal(
          Failure.quote(name) + " cannot be a name in XML; give the element or attribute another");
    }
  }

  /** Returns markup with a reference for each character that an encoding lacks. */
  static String within(Charset encoding, String markup) {
    if (encoding.name().startsWith("UTF-")) {
      return markup;
    }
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

  /** Returns text that can stand in an element, or between an attribute's quotes. */
  public static String escape(String text, boolean inAttribute) {
    StringBuilder out = new StringBuilder(text.length());
    for (int at = 0; at < text.length(); at++) {
      char letter = text.charAt(at);
      switch (letter) {
        case '<' -> out.append("&lt;");
        case '>' -> out.append("&gt;");
        case '&' -> out.append("&amp;");
        case '\r' -> out.append("&#xD;");
        case '"' -> out.append(inAttribute ? "&#34;" : "\"");
        case '\n' -> out.append(inAttribute ? "&#xA;" : "\n");
        case '\t' -> out.append(inAttribute ? "&#x9;" : "\t");
        default -> out.append(checked(letter));
      }
    }
    return out.toString();
  }

  /** Returns a value, unless it has a character that XML cannot hold. */
  static String checked(String value, String field) {
    try {
      value.chars().forEach(letter -> checked((char) letter));
      return value;
    } catch (Failure e) {
      throw new Failure("field " + Failure.quote(field) + ": " + e.getMessage(), e);
    }
  }

  private static char checked(char letter) {
    if ((letter < ' ' && letter != '\t' && letter != '\n' && letter != '\r') || letter >= 0xfffe) {
      throw new Failure(
          "XML cannot hold the character U+%04X; remove it first".formatted((int) letter));
    }
    return letter;
  }
}
