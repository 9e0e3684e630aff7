package dev.millrace.libraries.xmlfunctions;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.dom4j.Element;
import org.dom4j.Node;
import org.jspecify.annotations.Nullable;

/**
 * A path that only names elements, so that it can be tested on each by itself. That lets rows
 * stream, and spares the XPath library's sorting of siblings, which takes quadratic time.
 *
 * @param anchored whether the first step is the root, and not at any depth
 */
public record PlainPath(boolean anchored, List<Predicate<Element>> steps) {
  private static final Pattern STEP =
      Pattern.compile("([\\p{L}_][\\p{L}\\d_.-]*)|\\*(?:\\[(local-)?name\\(\\) ?= ?'([^']*)'])?");

  /** Returns the one that finds what an XPath does, if that is absolute and so simple. */
  static @Nullable PlainPath of(String xpath, boolean namespaceAware) {
    if (!xpath.startsWith("/")) {
      return null;
    }
    boolean anchored = !xpath.startsWith("//");
    List<Predicate<Element>> steps = new ArrayList<>();
    for (String text : xpath.substring(anchored ? 1 : 2).split("/", -1)) {
      Matcher step = STEP.matcher(text);
      if (!step.matches()) {
        return null;
      }
      String name = step.group(3);
      if (step.group(1) != null) {
        steps.add(
            element ->
                element.getQualifiedName().equals(text)
                    && (namespaceAware || element.getNamespaceURI().isEmpty()));
      } else if (step.group(2) != null) {
        steps.add(named(name));
      } else {
        steps.add(element -> name == null || element.getQualifiedName().equals(name));
      }
    }
    return new PlainPath(anchored, steps);
  }

  /** Returns one of names from the root, which it finds in any namespace. */
  public static PlainPath ofNames(String path) {
    return new PlainPath(
        true, Stream.of(path.substring(1).split("/", -1)).map(PlainPath::named).toList());
  }

  private static Predicate<Element> named(String name) {
    return element -> element.getName().equals(name);
  }

  /** Adds what it finds among an element and those in it, in the order of the document. */
  void collect(Element element, List<Node> found) {
    if (finds(element)) {
      found.add(element);
    }
    element.elements().forEach(child -> collect(child, found));
  }

  /** Returns whether an element is at this path. */
  public boolean finds(Element element) {
    Element at = element;
    for (int i = steps.size() - 1; i >= 0; i--) {
      if (at == null || !steps.get(i).test(at)) {
        return false;
      }
      at = at.getParent();
    }
    return !anchored || at == null;
  }
}
