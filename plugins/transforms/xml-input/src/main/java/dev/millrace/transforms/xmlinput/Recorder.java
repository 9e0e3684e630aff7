package dev.millrace.transforms.xmlinput;

import static java.util.Objects.requireNonNull;

import dev.millrace.libraries.xml.XmlFile;
import javax.xml.stream.XMLStreamReader;

/**
 * Copies the events of one anchor into a tree: all of a row, and of others what the fields need.
 */
final class Recorder {
  private final TreeBuilder tree;
  private PathIndex.Entry at;

  /** How deep it is in an element that is not needed. */
  private int skipped;

  Recorder(PathIndex.Entry top, TreeBuilder tree) {
    this.tree = tree;
    at = top;
  }

  void start(XmlFile xml) {
    PathIndex.Entry element =
        skipped > 0 ? null : at.child(xml.namespace(), xml.prefix(), xml.local(), false);
    if (element == null || !element.isNeeded()) {
      skipped++;
      return;
    }
    at = element;
    tree.open(element.id);
    for (int index = 0; index < xml.attributes(); index++) {
      addAttribute(XmlName.ofAttribute(xml, index), xml.attributeValue(index));
    }
  }

  private void addAttribute(XmlName name, String value) {
    tree.addAttribute(at.child(name.namespace(), name.prefix(), name.local(), true).id, value);
    if (name.local().equals("nil")
        && name.namespace().equals(XmlName.XSI)
        && (value.strip().equals("true") || value.strip().equals("1"))) {
      tree.markNil();
    }
  }

  void text(XmlFile xml) {
    if (skipped == 0 && at.isWhole) {
      XMLStreamReader event = xml.event();
      int start = event.getTextStart();
      tree.addText(
          event.getTextCharacters(), start, start + event.getTextLength(), xml.isLiteral());
    }
  }

  void end() {
    if (skipped > 0) {
      skipped--;
    } else {
      tree.close();
      at = requireNonNull(at.parent);
    }
  }
}
