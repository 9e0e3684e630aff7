package dev.millrace.libraries.xmlfunctions;

import dev.millrace.api.run.Failure;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dom4j.Branch;
import org.dom4j.Document;
import org.dom4j.Element;
import org.dom4j.Namespace;
import org.dom4j.Node;
import org.jaxen.BaseXPath;
import org.jaxen.JaxenException;
import org.jaxen.JaxenRuntimeException;
import org.jaxen.XPathFunctionContext;
import org.jaxen.dom4j.DocumentNavigator;
import org.jaxen.function.NamespaceUriFunction;
import org.jaxen.function.ext.EndsWithFunction;
import org.jaxen.function.ext.LowerFunction;
import org.jaxen.function.ext.UpperFunction;
import org.jspecify.annotations.Nullable;

/** An XPath 1.0 expression, for one thread. None of its functions reads outside the document. */
public final class NodePath {
  private static final Pattern LITERAL = Pattern.compile("'[^']*'|\"[^\"]*\"");
  private static final Pattern CALL = Pattern.compile("(\\p{L}[\\p{L}\\d_.-]*+)\\s*+\\(");
  private static final Set<String> NO_FUNCTIONS =
      Set.of("text", "node", "comment", "processing-instruction", "and", "or", "div", "mod");
  private static final Pattern ENCLOSING_ATTRIBUTE =
      Pattern.compile("(?<![^\\s(,])(?:\\./)?(?:\\.\\./)++(?=@)");
  private static final Pattern OUTWARD =
      Pattern.compile("\\.\\.|::|(?<![^\\s(\\[,|=<>+*-])/|\\b(?:and|or|div|mod)/");

  private final String text;
  private final BaseXPath path;
  private final @Nullable PlainPath plain;
  private final boolean namespaceAware;

  /**
   * Compiles one.
   *
   * @param namespaceAware whether a name with no prefix finds elements in a default namespace, and
   *     a prefix may be declared anywhere
   * @param variables gives the value for a name
   * @throws Failure if it is malformed, or calls an unknown function
   */
  public NodePath(String text, boolean namespaceAware, Function<String, String> variables) {
    this.text = text;
    this.namespaceAware = namespaceAware;
    plain = PlainPath.of(text, namespaceAware);
    XPathFunctionContext functions = new XPathFunctionContext(false);
    functions.registerFunction(null, "lower-case", new LowerFunction());
    functions.registerFunction(null, "upper-case", new UpperFunction());
    functions.registerFunction(null, "ends-with", new EndsWithFunction());
    functions.registerFunction(
        null,
        "namespace-uri",
        (context, arguments) ->
            NamespaceUriFunction.evaluate(
                arguments.isEmpty() ? context.getNodeSet() : arguments,
                DocumentNavigator.getInstance()));
    try {
      path = new BaseXPath(text, namespaceAware ? new ByPrefix() : DocumentNavigator.getInstance());
      for (Matcher call = CALL.matcher(withoutLiterals()); call.find(); ) {
        if (!NO_FUNCTIONS.contains(call.group(1))) {
          functions.getFunction(null, null, call.group(1));
        }
      }
    } catch (JaxenException | JaxenRuntimeException e) {
      throw new Failure(Failure.quote(text) + " is no XPath that is supported: " + e.getMessage());
    }
    path.setFunctionContext(functions);
    path.setVariableContext((namespace, prefix, name) -> variables.apply(name));
  }

  private String withoutLiterals() {
    return LITERAL.matcher(text).replaceAll("''");
  }

  /**
   * Returns whether it plainly looks only into its element, and at the attributes of those around
   * it.
   */
  public boolean staysInside() {
    String steps = ENCLOSING_ATTRIBUTE.matcher(withoutLiterals()).replaceAll("");
    return !OUTWARD.matcher(steps).find() && !(namespaceAware && steps.contains(":"));
  }

  /** Returns it as a path of elements from the root, if it is no more than that. */
  public Optional<PlainPath> fromRoot() {
    return Optional.ofNullable(plain).filter(PlainPath::anchored);
  }

  /**
   * Returns the nodes that it finds, in the order of the document, or the value that it computes.
   */
  List<?> results(Node from, DocumentTree tree) {
    if (plain != null && from instanceof Document document) {
      List<Node> found = new ArrayList<>();
      plain.collect(document.getRootElement(), found);
      return found;
    }
    try {
      return at(from, tree).selectNodes(from);
    } catch (JaxenException | JaxenRuntimeException e) {
      throw failure(e);
    }
  }

  /** Like {@link #results}, for a path that must find nodes. */
  public List<Node> nodes(Node from, DocumentTree tree) {
    List<?> found = results(from, tree);
    if (!found.stream().allMatch(Node.class::isInstance)) {
      throw new Failure(
          "the XPath " + Failure.quote(text) + " gives a value, where nodes are needed");
    }
    return found.stream().map(Node.class::cast).toList();
  }

  /** Returns the text of its first result, or empty text if there is none. */
  public String value(Node from, DocumentTree tree) {
    try {
      return at(from, tree).stringValueOf(from);
    } catch (JaxenException | JaxenRuntimeException e) {
      throw failure(e);
    }
  }

  private Failure failure(Exception cause) {
    return new Failure("the XPath " + Failure.quote(text) + " fails: " + cause.getMessage(), cause);
  }

  private BaseXPath at(Node from, DocumentTree tree) {
    Element scope =
        from instanceof Element element
            ? element
            : from instanceof Document document ? document.getRootElement() : from.getParent();
    path.setNamespaceContext(prefix -> namespaceOf(prefix, scope, tree));
    return path;
  }

  private @Nullable String namespaceOf(String prefix, @Nullable Element scope, DocumentTree tree) {
    if (namespaceAware && tree.prefixes().containsKey(prefix)) {
      return tree.prefixes().get(prefix);
    }
    Namespace found = scope == null ? null : scope.getNamespaceForPrefix(prefix);
    return found == null ? null : found.getURI();
  }

  /** Takes an element that has no prefix for one in no namespace. */
  private static final class ByPrefix extends DocumentNavigator {
    private static final long serialVersionUID = 1;

    @Override
    public String getElementNamespaceUri(Object element) {
      return ((Element) element).getNamespacePrefix().isEmpty()
          ? ""
          : super.getElementNamespaceUri(element);
    }

    @Override
    public Iterator<?> getChildAxisIterator(
        Object parent, String local, @Nullable String prefix, @Nullable String uri) {
      if (uri != null || !(parent instanceof Branch branch)) {
        return super.getChildAxisIterator(parent, local, prefix, uri);
      }
      return branch.content().stream()
          .filter(
              child -> child instanceof Element element && element.getQualifiedName().equals(local))
          .iterator();
    }
  }
}
