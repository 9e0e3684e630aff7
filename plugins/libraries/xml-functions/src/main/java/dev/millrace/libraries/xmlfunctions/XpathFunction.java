package dev.millrace.libraries.xmlfunctions;

import dev.millrace.api.ExtensionOf;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.expressions.Arguments;
import dev.millrace.libraries.expressions.ExpressionFunction;
import dev.millrace.libraries.json.writing.JsonWriter;
import dev.millrace.libraries.xml.XmlFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import javax.xml.XMLConstants;
import org.dom4j.DocumentHelper;
import org.dom4j.Element;
import org.dom4j.Node;
import org.dom4j.QName;
import org.jaxen.dom4j.DocumentNavigator;
import org.jaxen.function.StringFunction;
import org.jspecify.annotations.Nullable;

/** A function of what an XPath finds in some XML. */
public abstract class XpathFunction implements ExpressionFunction {
  /** Each thread's compiled paths, by their text. */
  private static final ThreadLocal<Map<String, NodePath>> PATHS =
      ThreadLocal.withInitial(HashMap::new);

  private static final int MOST_PATHS = 256;

  private final String result;

  XpathFunction(String result) {
    this.result = result;
  }

  /** Returns the result for some nodes, or for one computed value. */
  abstract @Nullable String of(List<?> found);

  @Override
  public String signatures() {
    return "text, text -> " + result;
  }

  @Override
  public boolean isPure() {
    return true;
  }

  @Override
  public ExpressionFunction forCall(Arguments constants) {
    if (!constants.isNull(1)) {
      NodePath unused = compiled(constants.text(1));
    }
    return this;
  }

  @Override
  public @Nullable Object apply(Arguments arguments) {
    try {
      DocumentTree tree = DocumentTree.of("the XML", arguments.text(0));
      if (arguments.text(1).contains("text()") && arguments.text(0).contains("<![CDATA[")) {
        joinTexts(tree.document().getRootElement());
      }
      return of(compiled(arguments.text(1)).results(tree.document(), tree));
    } catch (IOException interrupted) {
      throw new CancellationException();
    }
  }

  /** To XPath, CDATA and the text around it are one node, and to dom4j they are several. */
  private static void joinTexts(Element element) {
    List<Node> joined = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    List<Node> nodes = List.copyOf(element.content());
    for (int i = 0; i < nodes.size(); i++) {
      Node node = nodes.get(i);
      if (!isText(node)) {
        joined.add(node);
      } else if (i + 1 < nodes.size() && isText(nodes.get(i + 1))) {
        text.append(node.getText());
      } else {
        joined.add(DocumentHelper.createText(text + node.getText()));
        text.setLength(0);
      }
    }
    element.setContent(joined);
    element.elements().forEach(XpathFunction::joinTexts);
  }

  private static boolean isText(Node node) {
    return node.getNodeType() == Node.TEXT_NODE || node.getNodeType() == Node.CDATA_SECTION_NODE;
  }

  private static NodePath compiled(String path) {
    Map<String, NodePath> paths = PATHS.get();
    if (paths.size() > MOST_PATHS) {
      paths.clear();
    }
    return paths.computeIfAbsent(
        path,
        absent ->
            new NodePath(
                path,
                true,
                name -> {
                  throw new Failure("a path cannot have a variable, such as $" + name);
                }));
  }

  private static String textOf(Object found) {
    return StringFunction.evaluate(found, DocumentNavigator.getInstance());
  }

  /** Gives the text of the one result. */
  @ExtensionOf(point = ExpressionFunction.class, name = "xpath_string")
  public static final class OneValue extends XpathFunction {
    private static final QName NIL = QName.get("nil", XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI);

    public OneValue() {
      super("text");
    }

    @Override
    @Nullable String of(List<?> found) {
      if (found.size() > 1) {
        throw new Failure(
            "the path finds %s values; take the first with (path)[1], or all with xpath()"
                .formatted(found.size()));
      }
      return found.isEmpty() || isNil(found.get(0)) ? null : textOf(found.get(0));
    }

    private static boolean isNil(Object found) {
      return found instanceof Element element
          && List.of("true", "1").contains(element.attributeValue(NIL, "").strip());
    }
  }

  /** Gives an array of all the results: each element as XML, and anything else as its text. */
  @ExtensionOf(point = ExpressionFunction.class, name = "xpath")
  public static final class AllValues extends XpathFunction {
    public AllValues() {
      super("json");
    }

    @Override
    String of(List<?> found) {
      JsonWriter array = new JsonWriter(128).startArray();
      for (Object each : found) {
        array.value(each instanceof Element element ? element.asXML() : textOf(each));
        // Elements inside one another are repeated, so the result can far outgrow the document.
        if (array.size() > XmlFile.MOST_BYTES) {
          throw new Failure("a value longer than the limit of 16 MiB");
        }
      }
      return array.endArray().toString();
    }
  }
}
