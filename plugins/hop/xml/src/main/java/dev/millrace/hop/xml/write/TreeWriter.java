package dev.millrace.hop.xml.write;

import static java.util.Objects.requireNonNull;

import com.ctc.wstx.stax.WstxOutputFactory;
import dev.millrace.api.Input;
import dev.millrace.api.Refusal;
import dev.millrace.api.run.Failure;
import dev.millrace.hop.xml.read.JoinedText;
import dev.millrace.hop.xml.read.XmlSource;
import dev.millrace.hop.xml.write.TreeNode.Kind;
import dev.millrace.libraries.xml.XmlFile;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import javax.xml.stream.XMLStreamWriter;
import org.jspecify.annotations.Nullable;

/** Writes one document, with the library that Hop uses, so that the bytes are the same. */
final class TreeWriter {
  private static final Pattern DECLARATION =
      Pattern.compile("^[\\s\\uFEFF]*(<\\?xml.*?\\?>\\s*)?", Pattern.DOTALL);

  /**
   * A node with those in it.
   *
   * @param column that of its value, or -1, as is the key's
   */
  record Branching(TreeNode node, int column, int key, List<Branching> children) {
    @Nullable Branching towardsLoop() {
      return children.stream()
          .filter(child -> child.node.loop() || child.towardsLoop() != null)
          .findFirst()
          .orElse(null);
    }
  }

  private final StringWriter text = new StringWriter();
  private final XMLStreamWriter xml;
  private final boolean compact;
  private final List<Branching> around = new ArrayList<>();
  private final Branching loop;
  private List<@Nullable Object> before = List.of();
  private int open;

  TreeWriter(HopXmlDocuments.Settings settings, Branching root) throws XMLStreamException {
    compact = settings.compact();
    Branching at = root;
    for (; !at.node().loop(); at = requireNonNull(at.towardsLoop())) {
      around.add(at);
    }
    loop = at;
    text.write("<?xml version='1.0' encoding='" + settings.encoding() + "'?>" + settings.prolog());
    xml = new WstxOutputFactory().createXMLStreamWriter(text);
  }

  /** Returns the root of the listed nodes. */
  static Branching tree(List<TreeNode> nodes, Input input, Charset encoding) {
    List<Branching> path = new ArrayList<>();
    for (TreeNode node : nodes) {
      if (node.depth() < (path.isEmpty() ? 0 : 1)
          || node.depth() > path.size()
          || (node.depth() == 0 ? node : path.get(node.depth() - 1).node()).kind()
              != Kind.ELEMENT) {
        throw new Refusal(
            "the node "
                + Failure.quote(node.name())
                + " is not in an element, and is not the root element");
      } else if (node.kind() == Kind.ELEMENT || node.kind() == Kind.ATTRIBUTE) {
        XmlSpelling.checkName(node.name(), encoding);
      }
      Branching added =
          new Branching(
              node,
              columnOf(node.field(), input),
              columnOf(node.groupBy(), input),
              new ArrayList<>());
      path.subList(node.depth(), path.size()).clear();
      if (!path.isEmpty()) {
        path.get(path.size() - 1).children().add(added);
      }
      path.add(added);
    }
    if (!nodes.stream()
        .filter(TreeNode::loop)
        .map(TreeNode::kind)
        .toList()
        .equals(List.of(Kind.ELEMENT))) {
      throw new Refusal("mark exactly one element of the tree as the loop");
    }
    return path.get(0);
  }

  private static int columnOf(@Nullable String field, Input input) {
    return field == null ? -1 : input.indexOf(field);
  }

  void write(List<@Nullable Object> row) throws IOException, XMLStreamException {
    int same = 0;
    while (same < open
        && (around.get(same).key() < 0
            || Objects.equals(
                row.get(around.get(same).key()), before.get(around.get(same).key())))) {
      same++;
    }
    if (same == 0 && !before.isEmpty()) {
      throw new Failure(
          "a row needs a second root element; put an element around the root, or split the output there");
    }
    closeTo(same);
    for (; open < around.size(); open++) {
      start(around.get(open), row, open + 1 < around.size() ? around.get(open + 1) : loop);
      endLine();
    }
    write(loop, row);
    endLine();
    before = row;
  }

  private void write(Branching branch, List<@Nullable Object> row)
      throws IOException, XMLStreamException {
    TreeNode node = branch.node();
    String value = valueOf(branch, row);
    if (node.kind() == Kind.ELEMENT && (value != null || !node.optional())) {
      start(branch, row, null);
      xml.writeEndElement();
    } else if (node.kind() == Kind.TEXT && value != null) {
      xml.writeCharacters(value);
    } else if (node.kind() == Kind.FRAGMENT && value != null) {
      copy(value, node);
    }
  }

  /** Writes an element without its end, and without the child that leads to the loop. */
  @SuppressWarnings("ReferenceEquality")
  private void start(Branching element, List<@Nullable Object> row, @Nullable Branching later)
      throws IOException, XMLStreamException {
    startTag(element.node());
    for (Branching child : element.children()) {
      String value = child.node().kind() == Kind.ATTRIBUTE ? valueOf(child, row) : null;
      if (value != null) {
        xml.writeAttribute(child.node().name(), value);
      }
    }
    String value = valueOf(element, row);
    if (value != null) {
      xml.writeCharacters(value);
    }
    for (Branching child : element.children()) {
      if (child != later) {
        write(child, row);
      }
    }
  }

  private void startTag(TreeNode node) throws XMLStreamException {
    xml.writeStartElement(node.name());
    if (!node.namespace().isEmpty()) {
      xml.writeDefaultNamespace(node.namespace());
    }
  }

  private static @Nullable String valueOf(Branching branch, List<@Nullable Object> row) {
    Object value = branch.column() < 0 ? null : row.get(branch.column());
    String text = value == null ? branch.node().text() : value.toString();
    return text == null ? null : XmlSpelling.checked(text, branch.node().name());
  }

  /** As in Hop, only elements, attributes and the text in elements are kept, with no prefixes. */
  private void copy(String fragment, TreeNode node) throws IOException, XMLStreamException {
    try (XmlFile file =
        XmlSource.inField(
            node.name(), "<_>" + DECLARATION.matcher(fragment).replaceFirst("") + "</_>")) {
      JoinedText events = new JoinedText(file);
      XMLStreamReader event = file.event();
      boolean unwraps = node.unwrap();
      int depth = 0;
      for (int kind; (kind = events.next()) != XMLStreamConstants.END_DOCUMENT; ) {
        if (kind == XMLStreamConstants.START_ELEMENT && ++depth > (unwraps ? 2 : 1)) {
          xml.writeStartElement(event.getLocalName());
          for (int i = 0; i < event.getAttributeCount(); i++) {
            xml.writeAttribute(event.getAttributeLocalName(i), event.getAttributeValue(i));
          }
        } else if (kind == XMLStreamConstants.END_ELEMENT) {
          if (depth-- > (unwraps ? 2 : 1)) {
            xml.writeEndElement();
          } else {
            unwraps = false;
          }
        } else if ((kind == XMLStreamConstants.CHARACTERS || kind == XMLStreamConstants.CDATA)
            && depth > 1) {
          xml.writeCharacters(events.text());
        }
      }
    }
  }

  void writeEmptyRoot() throws XMLStreamException {
    startTag((around.isEmpty() ? loop : around.get(0)).node());
    endLine();
    open = 1;
    closeTo(0);
  }

  /** Ends the elements around the loop until so many are open. */
  void closeTo(int depth) throws XMLStreamException {
    for (; open > depth; open--) {
      xml.writeEndElement();
      endLine();
    }
  }

  private void endLine() throws XMLStreamException {
    if (!compact) {
      xml.writeCharacters("\n");
    }
  }

  /** Returns about how many characters have not been taken. */
  int waiting() {
    return text.getBuffer().length();
  }

  /** Returns what has been written since the last call. */
  String take() throws XMLStreamException {
    xml.flush();
    String taken = text.toString();
    text.getBuffer().setLength(0);
    return taken;
  }
}
