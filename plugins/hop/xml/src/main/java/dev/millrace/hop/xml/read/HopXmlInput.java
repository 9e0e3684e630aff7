package dev.millrace.hop.xml.read;

import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.api.settings.Shorthand;
import dev.millrace.hop.input.FileSearch;
import dev.millrace.hop.input.FileSource;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Trim;
import java.util.List;
import java.util.Map;

/** Searches XML with XPath, as Hop does. */
@TransformType("hop-xml-input")
@Doc(
    "For files from Apache Hop: gives a row for each node that an XPath finds in files or in a field.")
public final class HopXmlInput implements Transform<HopXmlInput.Settings> {
  /** The fields of `problems`. */
  static final List<String> PROBLEM = List.of("hop_xml_cause", "hop_xml_field", "hop_xml_code");

  /** One field, and Hop's conversion to its type. */
  public record PathField(
      @Shorthand @Doc("The XPath from the row's node. `$field1` is the value of the first field.")
          String path,
      @Default("string") @Doc("Hop's type.") HopType type,
      @Default("false") @Doc("Take the first node as XML, and not its text.") boolean markup,
      @Default("") @Doc("Hop's mask.") String format,
      @Default("") @Doc("The mask's symbols, such as `decimal=,|group=.`.") String symbols,
      @Default("none") @Doc("The ends of text that lose their spaces.") Trim trim,
      @Default("false") @Doc("Whether empty text takes the value of the row before.")
          boolean repeat) {}

  public record Settings(
      @Inline FileSource source,
      @Inline XmlSource xml,
      @Doc("The XPath of the nodes that are rows.") String rows,
      @Doc("The fields to add.") Map<String, PathField> fields,
      @Default("")
          @Doc(
              "The path of elements at whose end the document so far is searched, and which are then forgotten.")
          String prune,
      @Default("false") @Doc("Whether a name with no prefix finds elements in a default namespace.")
          boolean namespaceAware,
      @Default("true") @Doc("Whether comments are nodes.") boolean comments,
      @Default("false")
          @Doc(
              "Give a row for a bad document or value too, with three more fields that say what is wrong.")
          boolean problems) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    NodeRows.check(settings);
    return settings
        .source()
        .plan(
            planning,
            FileSearch.Use.READ,
            output -> {
              settings
                  .fields()
                  .forEach((name, field) -> output.add(new Field(name, field.type().type())));
              if (settings.problems()) {
                PROBLEM.forEach(name -> output.add(new Field(name, Type.TEXT)));
              }
            },
            (out, context) ->
                settings
                    .xml()
                    .forEach(settings.source(), out, new NodeRows(settings, out, context)::read));
  }
}
