package dev.millrace.libraries.xmlfunctions;

import static java.util.Objects.requireNonNullElse;
import static javax.xml.stream.XMLStreamConstants.CDATA;
import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.COMMENT;
import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.END_ELEMENT;
import static javax.xml.stream.XMLStreamConstants.PROCESSING_INSTRUCTION;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import dev.millrace.libraries.xml.JoinedText;
import dev.millrace.libraries.xml.XmlFile;
import dev.millrace.libraries.xml.XmlInText;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import javax.xml.stream.XMLStreamReader;
import org.dom4j.Branch;
import org.dom4j.Document;
import org.dom4j.DocumentHelper;
import org.dom4j.Element;
import org.dom4j.Namespace;
import org.dom4j.Node;
import org.dom4j.QName;
import org.jspecify.annotations.Nullable;

/** A document in memory, which grows as it is read and from which finished parts can be cut. */
public final class DocumentTree {
  /** About what a node takes, without its text. */
  private static final int NODE_BYTES = 120;

  private final XmlFile file;
  private final JoinedText events;
  private final boolean comments;
  private final Document document = DocumentHelper.createDocument();
  private final Map<String, String> prefixes = new HashMap<>();
  private final Deque<Long> heldAtStart = new ArrayDeque<>();
  private final long mostHeld = Runtime.getRuntime().maxMemory() / 3;
  private Branch open = document;
  private long held;
  private long heldBeforeLast;

  /** Starts one that is empty. */
  public DocumentTree(XmlFile file, boolean comments) {
    this.file = file;
    this.comments = comments;
    events = new JoinedText(file);
  }

  /** Reads all of some text. Messages call it by a name. */
  public static DocumentTree of(String name, String text) throws IOException {
    try (XmlFile file = XmlInText.open(name, text)) {
      return new DocumentTree(file, true).readAll();
    }
  }

  /** Returns the name to use in messages. */
  public String name() {
    return file.name();
  }

  /** Returns how many elements are open. */
  public int depth() {
    return heldAtStart.size();
  }

  /** Returns what has been read and not cut. */
  public Document document() {
    return document;
  }

  /** Returns the latest namespace of each prefix so far. */
  Map<String, String> prefixes() {
    return prefixes;
  }

  /** Reads up to the next end tag and returns its element, or null at the end of the document. */
  public @Nullable Element next() throws IOException {
    XMLStreamReader event = file.event();
    while (true) {
      switch (events.next()) {
        case END_DOCUMENT -> {
          return null;
        }
        case END_ELEMENT -> {
          Element ended = (Element) open;
          open = ended.getParent() == null ? document : ended.getParent();
          heldBeforeLast = heldAtStart.pop();
          return ended;
        }
        case START_ELEMENT -> start(event);
        case CHARACTERS -> add(DocumentHelper.createText(events.text()));
        case CDATA -> add(DocumentHelper.createCDATA(events.text()));
        case COMMENT -> {
          if (comments) {
            add(DocumentHelper.createComment(event.getText()));
          }
        }
        case PROCESSING_INSTRUCTION ->
            add(
                DocumentHelper.createProcessingInstruction(
                    event.getPITarget(), requireNonNullElse(event.getPIData(), "")));
        default -> {}
      }
    }
  }

  /** Reads to the end, and returns itself. */
  public DocumentTree readAll() throws IOException {
    while (next() != null) {
      if (Thread.currentThread().isInterrupted()) {
        throw new InterruptedIOException();
      }
    }
    return this;
  }

  /** Moves the root of another tree to the end of one of this tree's elements. */
  public void graft(DocumentTree other, Element parent) {
    parent.add(other.document.getRootElement().detach());
    prefixes.putAll(other.prefixes);
    held += other.held;
    hold("");
  }

  private void start(XMLStreamReader event) {
    heldAtStart.push(held);
    Element element =
        open.addElement(name(event.getLocalName(), event.getPrefix(), event.getNamespaceURI()));
    open = element;
    hold("");
    for (int i = 0; i < event.getNamespaceCount(); i++) {
      Namespace declared = namespace(event.getNamespacePrefix(i), event.getNamespaceURI(i));
      prefixes.put(declared.getPrefix(), declared.getURI());
      if (!declared.equals(element.getNamespace())) {
        add(declared);
      }
    }
    for (int i = 0; i < event.getAttributeCount(); i++) {
      String value = event.getAttributeValue(i);
      element.addAttribute(
          name(
              event.getAttributeLocalName(i),
              event.getAttributePrefix(i),
              event.getAttributeNamespace(i)),
          value);
      hold(value);
    }
  }

  private static QName name(String local, @Nullable String prefix, @Nullable String uri) {
    return QName.get(local, namespace(prefix, uri));
  }

  private static Namespace namespace(@Nullable String prefix, @Nullable String uri) {
    return Namespace.get(requireNonNullElse(prefix, ""), requireNonNullElse(uri, ""));
  }

  private void add(Node node) {
    open.add(node);
    hold(node.getText());
  }

  private void hold(String text) {
    held += bytesOf(text);
    if (held > mostHeld) {
      throw file.failure(
          "the document is too large to search in a third of the heap; allow a larger heap, or read it in parts");
    }
  }

  private static long bytesOf(String text) {
    return NODE_BYTES + 2L * text.length();
  }

  /** Cuts the element that has just ended, with the indentation and comments before it. */
  public void cut(Element ended) {
    held = heldBeforeLast;
    ended.detach();
    while (open.nodeCount() > 0) {
      Node last = open.node(open.nodeCount() - 1);
      if (last.getNodeType() != Node.COMMENT_NODE
          && (last.getNodeType() != Node.TEXT_NODE || !last.getText().isBlank())) {
        return;
      }
      open.remove(last);
      held -= bytesOf(last.getText());
    }
  }
}
