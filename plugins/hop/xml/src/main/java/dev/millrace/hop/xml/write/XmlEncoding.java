package dev.millrace.hop.xml.write;

import static dev.millrace.hop.value.Sql.call;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.value.Sql;
import java.nio.charset.Charset;
import java.util.regex.Pattern;

/** The encoding that some XML declares, under the name that the Hop file gives it. */
record XmlEncoding(String name, Charset charset) {
  private static final Pattern XML_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}\\p{M}_:.·-]*");

  static XmlEncoding read(Options options) {
    String name = options.text("encoding", "UTF-8");
    try {
      return new XmlEncoding(name, Charset.forName(name));
    } catch (IllegalArgumentException e) {
      throw new Refusal("the encoding " + Failure.quote(name) + " is unknown");
    }
  }

  /** Returns the name of an element or an attribute, unless the XML would be malformed with it. */
  String checked(String tag) {
    if (!XML_NAME.matcher(tag).matches() || !charset.newEncoder().canEncode(tag)) {
      throw new Refusal(
          Failure.quote(tag) + " cannot be a name in XML; give the element or attribute another");
    }
    return tag;
  }

  /** Returns the expression for some markup, with references for the characters that it lacks. */
  String within(String markup) {
    return charset.name().startsWith("UTF-")
        ? markup
        : call("hop_xml_within", markup, Sql.text(name));
  }
}
