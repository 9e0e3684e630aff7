package dev.millrace.hop.xml.write;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.dom4j.Document;
import org.dom4j.Element;
import org.dom4j.Namespace;
import org.dom4j.Node;

/** Prints a tree as Hop's XMLJoin does. */
final class TreeText {
  private TreeText() {}

  /** Returns the XML declaration that may come first. */
  static String declaration(String encoding) {
    return "<?xml version=\"1.0\" encoding=\"" + encoding + "\"?>";
  }

  static String of(Document document) {
    StringBuilder out = new StringBuilder();
    document.content().forEach(child -> write(child, Map.of(), out));
    return out.toString();
  }

  private static void write(Node node, Map<String, String> scope, StringBuilder out) {
    switch (node.getNodeType()) {
      case Node.ELEMENT_NODE -> element((Element) node, scope, out);
      case Node.TEXT_NODE, Node.CDATA_SECTION_NODE ->
          out.append(XmlSpelling.inTree(node.getText(), false));
      case Node.COMMENT_NODE, Node.PROCESSING_INSTRUCTION_NODE -> out.append(node.asXML());
      default -> {}
    }
  }

  private static void element(Element element, Map<String, String> outer, StringBuilder out) {
    Map<String, String> attributes = new TreeMap<>(ElementMarkup.TREE_ORDER);
    Map<String, String> scope = new HashMap<>(outer);
    List<Namespace> namespaces = new ArrayList<>(element.declaredNamespaces());
    namespaces.add(element.getNamespace());
    for (Namespace each : namespaces) {
      // An element in no namespace takes that of the place where it is put.
      if (!each.getURI().isEmpty()
          && !each.getURI().equals(scope.put(each.getPrefix(), each.getURI()))) {
        attributes.put(
            each.getPrefix().isEmpty() ? "xmlns" : "xmlns:" + each.getPrefix(), each.getURI());
      }
    }
    element.attributes().forEach(each -> attributes.put(each.getQualifiedName(), each.getValue()));
    out.append('<').append(element.getQualifiedName());
    attributes.forEach(
        (name, value) -> out.append(" %s=\"%s\"".formatted(name, XmlSpelling.inTree(value, true))));
    int start = out.append('>').length();
    element.content().forEach(child -> write(child, scope, out));
    if (out.length() == start) {
      out.insert(start - 1, '/');
    } else {
      out.append("</").append(element.getQualifiedName()).append('>');
    }
  }
}
