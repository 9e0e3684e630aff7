package dev.millrace.hop.xml.write;

import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.file.Options;
import dev.millrace.hop.transform.Rows;
import dev.millrace.hop.value.Format;
import dev.millrace.hop.value.HopType;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A node in the tree of Hop's advanced XML output. */
record OutputNode(
    String name,
    String namespace,
    Kind kind,
    String field,
    String fallback,
    Format format,
    Map<String, String> symbols,
    boolean forced,
    boolean loop,
    boolean groups,
    boolean unwraps,
    List<OutputNode> children) {

  /** What a node is. A fragment is a field that holds XML. */
  enum Kind {
    ELEMENT,
    ATTRIBUTE,
    FRAGMENT
  }

  /** Reads the whole tree. */
  static OutputNode readRoot(Options options) {
    OutputNode root = read(options);
    List<Kind> loops = root.all().filter(OutputNode::loop).map(OutputNode::kind).toList();
    if (!loops.equals(List.of(Kind.ELEMENT))) {
      throw new Refusal("mark exactly one element of the tree as the loop");
    }
    return root;
  }

  private static OutputNode read(Options options) {
    options.ignore("type");
    OutputNode node =
        new OutputNode(
            options.text("name"),
            options.text("namespace"),
            options.choice(
                "kind",
                Map.of(
                    "",
                    Kind.ELEMENT,
                    "Element",
                    Kind.ELEMENT,
                    "Attribute",
                    Kind.ATTRIBUTE,
                    "DocumentFragment",
                    Kind.FRAGMENT)),
            options.text("mapped_field"),
            options.text("default_value"),
            Format.read(options),
            Map.of(
                "decimal",
                options.text("decimal"),
                "group",
                options.text("group"),
                "currency",
                options.text("currency")),
            options.flag("force_create"),
            options.flag("loop"),
            options.flag("group_by"),
            options.flag("strip_outer_fragment_element"),
            options.all("children/node").stream().map(OutputNode::read).toList());
    if (node.groups && node.field.isEmpty()) {
      throw new Refusal(
          "the node " + Failure.quote(node.name) + " groups rows, and so needs a field");
    } else if (node.kind != Kind.ELEMENT && !node.children.isEmpty()) {
      throw new Refusal(
          "the node " + Failure.quote(node.name) + " is no element, and so can hold no others");
    }
    return node;
  }

  /** Returns it and all the nodes in it, in the order of the document. */
  Stream<OutputNode> all() {
    return Stream.concat(Stream.of(this), children.stream().flatMap(OutputNode::all));
  }

  /** Returns whether it is the loop, or around that. */
  boolean leadsToLoop() {
    return all().anyMatch(OutputNode::loop);
  }

  /** Returns the XML Schema that Hop derives from the tree of this root. */
  String schema(Rows input, String encoding) {
    String uri = XmlSpelling.inTree(namespace, true);
    return "<?xml version='1.0' encoding='%s'?>\n<xs:schema xmlns:xs=\"http://www.w3.org/2001/XMLSchema\"%s>%s</xs:schema>"
        .formatted(
            encoding,
            uri.isEmpty()
                ? ""
                : " targetNamespace=\"%s\" elementFormDefault=\"qualified\" xmlns=\"%s\""
                    .formatted(uri, uri),
            declaration(input, true));
  }

  private String declaration(Rows input, boolean isRoot) {
    String repeats = !isRoot && (loop || groups) ? " minOccurs=\"0\" maxOccurs=\"unbounded\"" : "";
    if (kind == Kind.ATTRIBUTE) {
      return "<xs:attribute name=\"%s\" type=\"xs:%s\" use=\"%s\"/>"
          .formatted(name, type(input), forced ? "required" : "optional");
    } else if (kind == Kind.FRAGMENT) {
      return "<xs:any processContents=\"skip\"" + (groups ? repeats : " minOccurs=\"0\"") + "/>";
    } else if (children.isEmpty()) {
      return "<xs:element name=\"%s\"%s type=\"xs:%s\"/>".formatted(name, repeats, type(input));
    }
    String inside = declarations(Kind.ELEMENT, input) + declarations(Kind.FRAGMENT, input);
    return "<xs:element name=\"%s\"%s><xs:complexType%s>%s%s</xs:complexType></xs:element>"
        .formatted(
            name,
            repeats,
            groups || (field + fallback).isEmpty() ? "" : " mixed=\"true\"",
            inside.isEmpty() ? "" : "<xs:sequence>" + inside + "</xs:sequence>",
            declarations(Kind.ATTRIBUTE, input));
  }

  private String declarations(Kind of, Rows input) {
    return String.join(
        "",
        children.stream()
            .filter(child -> child.kind == of)
            .map(child -> child.declaration(input, false))
            .toList());
  }

  private String type(Rows input) {
    return switch (field.isEmpty() ? HopType.STRING : input.field(field).type()) {
      case INTEGER -> "long";
      case NUMBER, BIGNUMBER -> "decimal";
      case DATE, TIMESTAMP -> "dateTime";
      case BOOLEAN -> "boolean";
      case BINARY -> "base64Binary";
      default -> "string";
    };
  }
}
