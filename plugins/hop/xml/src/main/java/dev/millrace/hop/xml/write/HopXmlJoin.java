package dev.millrace.hop.xml.write;

import dev.millrace.api.Input;
import dev.millrace.api.Plan;
import dev.millrace.api.Planning;
import dev.millrace.api.Ports;
import dev.millrace.api.Transform;
import dev.millrace.api.TransformType;
import dev.millrace.api.data.Batch;
import dev.millrace.api.data.BatchBuilder;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import dev.millrace.libraries.xmlfunctions.DocumentTree;
import dev.millrace.libraries.xmlfunctions.NodePath;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.dom4j.Element;
import org.dom4j.Node;
import org.jspecify.annotations.Nullable;

/** Puts elements into a document, as Hop does. */
@TransformType("hop-xml-join")
@Doc(
    "For files from Apache Hop: gives the first row, with the XML of all the rows of `source` put into its own.")
@Ports(inputs = {"main", "source"})
public final class HopXmlJoin implements Transform<HopXmlJoin.Settings> {
  public record Settings(
      @Doc("The field with the document.") String target,
      @Doc("The field of `source` with an element to add.") String source,
      @Doc("The XPath of the element that gets it.") String path,
      @Doc("A text field of `source`, whose value stands for each `?` in the path.")
          @Nullable String by,
      @Default("false") @Doc("At the end, remove the elements that hold nothing.")
          boolean omitEmpty,
      @Doc("The field to add.") String into,
      @Default("") @Doc("What comes before the document.") String prolog,
      @Default("UTF-8") @Doc("Characters that this lacks become references.") Charset encoding) {}

  @Override
  public Plan plan(Settings settings, Planning planning) {
    Input targets = planning.input();
    Input sources = planning.input("source");
    int target = targets.indexOf(settings.target());
    int source = sources.indexOf(settings.source());
    int by = settings.by() == null ? -1 : sources.indexOf(settings.by());
    planning.output().add(new Field(settings.into(), Type.TEXT));
    List<Field> fields = List.copyOf(planning.output().fields());
    return Plan.of(
            context -> {
              Batch first = context.next(targets);
              context.close(targets);
              if (first == null) {
                context.close(sources);
                return;
              }
              List<@Nullable Object> row = new ArrayList<>(first.row(0));
              DocumentTree tree = parse(settings.target(), row.get(target));
              Element fixed = by < 0 ? find(settings.path(), "", tree) : null;
              for (Batch rows; (rows = context.next(sources)) != null; ) {
                for (int i = 0; i < rows.size(); i++) {
                  context.checkCancelled();
                  List<@Nullable Object> values = rows.row(i);
                  Element parent = fixed != null ? fixed : find(settings, values.get(by), tree);
                  tree.graft(parse(settings.source(), values.get(source)), parent);
                }
              }
              if (settings.omitEmpty()) {
                removeEmpty(tree.document().getRootElement());
              }
              row.add(
                  settings.prolog()
                      + XmlSpelling.within(settings.encoding(), TreeText.of(tree.document())));
              BatchBuilder joined = new BatchBuilder(fields);
              joined.add(row);
              context.emit(joined.build());
            })
        .closingEarly();
  }

  private static DocumentTree parse(String field, @Nullable Object text) throws IOException {
    return DocumentTree.of("field " + Failure.quote(field), Objects.toString(text, ""));
  }

  /** In quotes, the value stays text. Elsewhere it is meant as a piece of the path. */
  private static Element find(Settings settings, @Nullable Object by, DocumentTree tree) {
    if (by == null) {
      throw new Failure("the field to compare is null");
    }
    String path = settings.path().replace("'?'", "($value)").replace("\"?\"", "($value)");
    return find(path.replace("?", by.toString()), by.toString(), tree);
  }

  private static Element find(String path, String value, DocumentTree tree) {
    List<Node> found = new NodePath(path, true, name -> value).nodes(tree.document(), tree);
    if (found.isEmpty() || !(found.get(0) instanceof Element)) {
      throw new Failure(
          "the XPath "
              + Failure.quote(path.replace("($value)", "'" + value + "'"))
              + " finds no element in the target");
    }
    return (Element) found.get(0);
  }

  private static void removeEmpty(Element element) {
    List.copyOf(element.elements()).forEach(HopXmlJoin::removeEmpty);
    if (element.attributeCount() == 0 && element.nodeCount() == 0) {
      element.detach();
    }
  }
}
