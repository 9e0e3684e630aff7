package dev.millrace.transforms.xmlinput;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.libraries.xml.XmlFile;
import java.util.Map;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLStreamReader;

/** The name of an element or an attribute. No namespace, or no prefix, is empty text. */
record XmlName(String namespace, String prefix, String local, boolean attribute) {
  static final String XSI = XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI;

  /** Returns that of an attribute of the element that starts. */
  static XmlName ofAttribute(XmlFile xml, int index) {
    XMLStreamReader event = xml.event();
    return new XmlName(
        requireNonNullElse(event.getAttributeNamespace(index), ""),
        requireNonNullElse(event.getAttributePrefix(index), ""),
        event.getAttributeLocalName(index),
        true);
  }

  boolean is(String otherNamespace, String otherPrefix, String otherLocal, boolean isAttribute) {
    return attribute == isAttribute
        && local.equals(otherLocal)
        && namespace.equals(otherNamespace)
        && prefix.equals(otherPrefix);
  }

  /** Returns whether it is another, whatever their prefixes. */
  boolean means(XmlName other) {
    return attribute == other.attribute
        && local.equals(other.local)
        && namespace.equals(other.namespace);
  }

  /** Returns whether it is an attribute that says how to read the file, and so is no data. */
  boolean instructs() {
    return attribute
        && (namespace.equals(XSI)
            ? !local.equals("type")
            : namespace.equals(XMLConstants.XML_NS_URI) && local.equals("space"));
  }

  /** Returns it as a step with no prefix. */
  String bare() {
    return attribute ? "@" + local : local;
  }

  /** Returns it as a step with the user's prefix for its namespace, or else with the file's. */
  String prefixed(Map<String, String> namespaces) {
    String chosen = prefix;
    for (Map.Entry<String, String> each : namespaces.entrySet()) {
      if (each.getValue().equals(namespace)) {
        chosen = each.getKey();
        break;
      }
    }
    return chosen.isEmpty() ? bare() : (attribute ? "@" : "") + chosen + ":" + local;
  }
}
