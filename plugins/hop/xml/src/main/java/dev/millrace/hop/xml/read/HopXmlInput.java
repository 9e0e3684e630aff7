package dev.millrace.hop.xml.read;

import dev.millrace.api.Input;
import dev.millrace.api.Output;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Ports;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.api.settings.Inline;
import dev.millrace.api.settings.Shorthand;
import dev.millrace.hop.value.HopType;
import dev.millrace.hop.value.Trim;
import java.util.List;
import java.util.Map;

/** Searches XML with XPath, as Hop does. */
@TransformType("hop-xml-input")
@Doc(
    "For files from Apache Hop: gives a row for each node that an XPath finds in each input row's XML.")
@Ports(outputs = "rejected")
public final class HopXmlInput implements Transform<HopXmlInput.Settings> {
  /** The fields of a rejected row that say what is wrong. */
  public static final List<String> PROBLEM =
      List.of("hop xml cause", "hop xml field", "hop xml code");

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
      @Inline XmlSource source,
      @Doc("The XPath of the nodes that are rows.") String rows,
      @Doc("The fields to add.") Map<String, PathField> fields,
      @Default("")
          @Doc(
              "The path of elements at whose end the document so far is searched, and which are then forgotten.")
          String prune,
      @Default("false") @Doc("Whether a name with no prefix finds elements in a default namespace.")
          boolean namespaceAware,
      @Default("true") @Doc("Whether comments are nodes.") boolean comments,
      @Default("false") @Doc("Send bad documents and values to `rejected`, and go on.")
          boolean reject,
      @Default("0") @Doc("The most rows to give; 0 for all.") long limit) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Input input = planning.input();
    XmlSource.Documents documents = settings.source().new Documents(planning);
    Output main = planning.output();
    Output rejected = planning.output("rejected");
    settings
        .fields()
        .forEach(
            (name, field) -> {
              main.add(new Field(name, field.type().type()));
              rejected.add(new Field(name, field.type().type()));
            });
    PROBLEM.forEach(name -> rejected.add(new Field(name, Type.TEXT)));
    NodeRows.check(settings);
    Plan plan =
        Plan.of(
            context -> {
              NodeRows out = new NodeRows(settings, context, main, rejected);
              for (Batch rows; !out.isFull() && (rows = context.next(input)) != null; ) {
                for (int row = 0; row < rows.size() && !out.isFull(); row++) {
                  out.read(documents, rows.row(row));
                }
                out.flush();
              }
              if (out.isFull()) {
                documents.stoppedEarly();
              }
            });
    return settings.limit() > 0 ? plan.closingEarly() : plan;
  }
}
