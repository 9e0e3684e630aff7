package dev.millrace.hop.xml.write;

import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.dom4j.Document;
import org.dom4j.Element;
import org.dom4j.Namespace;
import org.dom4j.Node;

/** The settings by which a tree in memory becomes the text of a field. */
public record TreeText(
    @Doc("The field to add.") String into,
    @Default("false") @Doc("Start with an XML declaration.") boolean declaration,
    @Default("UTF-8") @Doc("The one to declare. Characters that it lacks become references.")
        Charset encoding) {

  /** Returns the text of a document or an element. As in Hop, attributes are in name order. */
  String of(Node node) {
    StringBuilder out = new StringBuilder();
    if (declaration) {
      out.append("<?xml version=\"1.0\" encoding=\"").append(encoding.name()).append("\"?>");
    }
    write(node, Map.of(), out);
    return XmlSpelling.within(encoding, out.toString());
  }

  private static void write(Node node, Map<String, String> scope, StringBuilder out) {
    switch (node.getNodeType()) {
      case Node.DOCUMENT_NODE ->
          ((Document) node).content().forEach(child -> write(child, scope, out));
      case Node.ELEMENT_NODE -> element((Element) node, scope, out);
      case Node.TEXT_NODE, Node.CDATA_SECTION_NODE ->
          out.append(XmlSpelling.escape(node.getText(), false));
      case Node.COMMENT_NODE, Node.PROCESSING_INSTRUCTION_NODE -> out.append(node.asXML());
      default -> {}
    }
  }

  private static void element(Element element, Map<String, String> outer, StringBuilder out) {
    Map<String, String> attributes = new TreeMap<>();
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
    for (boolean declares : List.of(true, false)) {
      attributes.forEach(
          (name, value) -> {
            if (name.startsWith("xmlns") == declares) {
              out.append(' ')
                  .append(name)
                  .append("=\"")
                  .append(XmlSpelling.escape(value, true))
                  .append('"');
            }
          });
    }
    int start = out.append('>').length();
    element.content().forEach(child -> write(child, scope, out));
    if (out.length() == start) {
      out.insert(start - 1, '/');
    } else {
      out.append("</").append(element.getQualifiedName()).append('>');
    }
  }
}
