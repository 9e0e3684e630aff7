package dev.millrace.transforms.xmlinput;

import dev.millrace.api.data.Field;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.ColumnGuess;
import dev.millrace.libraries.formats.TableGuess;
import dev.millrace.transforms.xmlinput.XmlPath.Content;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the rows have at one path, and the fields that follow from that. */
final class FoundNode {
  /** A field before it has a type. One with no guess is text, or if repeated, JSON. */
  record Leaf(FoundNode node, XmlPath path, @Nullable ColumnGuess guess, boolean repeated) {}

  final XmlName name;
  final ColumnGuess guess;

  /** By their namespace and bare name. */
  final Map<String, FoundNode> children = new LinkedHashMap<>();

  /** Whether an element holds two of these. */
  boolean repeats;

  /** Whether one has text beside elements. */
  boolean isMixed;

  boolean hasText;
  boolean hasNull;
  boolean holdsElements;

  // These find repeats: how many there have been, and in which of its parent's the last was.
  long occurrences;
  long lastSeenIn = -1;

  FoundNode(XmlName name, ColumnGuess guess) {
    this.name = name;
    this.guess = guess;
  }

  /** Makes the rows have a field of an earlier run, with no values if they lack it. */
  void expect(Field field, Map<String, String> namespaces, TableGuess table) {
    FoundNode node = this;
    for (String step : field.name().split("/", -1)) {
      node = step.equals(XmlPath.OWN_TEXT) ? node : node.child(step, namespaces, table);
    }
    node.repeats |= field.hints().json();
    node.hasText |= !field.hasNoValues() && !field.hints().json();
  }

  private FoundNode child(String step, Map<String, String> namespaces, TableGuess table) {
    for (FoundNode child : children.values()) {
      if (step.equals(child.name.bare()) || step.equals(child.name.prefixed(namespaces))) {
        return child;
      }
    }
    boolean attribute = step.startsWith("@");
    FoundNode absent =
        new FoundNode(
            new XmlName("", "", step.substring(attribute ? 1 : 0), attribute), table.column());
    children.put(step, absent);
    return absent;
  }

  /** Returns the fields of the rows that this stands for. */
  List<Leaf> leaves(Map<String, String> namespaces) {
    List<Leaf> leaves = new ArrayList<>();
    addChildren("", List.of(), true, namespaces, leaves);
    if (isValue()) {
      leaves.add(
          new Leaf(this, new XmlPath(XmlPath.OWN_TEXT, 0, List.of(), Content.OWN), guess, false));
    }
    return leaves;
  }

  /** Returns what stands, in a profile, for one way to read it. */
  Object key(Content content) {
    return List.of(this, content);
  }

  boolean isValue() {
    return hasText || children.isEmpty() || (hasNull && !holdsElements);
  }

  private void addChildren(
      String above,
      List<Step> steps,
      boolean withElements,
      Map<String, String> namespaces,
      List<Leaf> leaves) {
    Map<String, Integer> uses = new HashMap<>();
    children.values().forEach(child -> uses.merge(child.name.bare(), 1, Integer::sum));
    Map<String, XmlName> taken = new HashMap<>();
    for (FoundNode child : children.values()) {
      XmlName own = child.name;
      if (withElements || own.attribute()) {
        boolean needsPrefix =
            uses.getOrDefault(own.bare(), 0) > 1 || own.namespace().equals(XmlName.XSI);
        String step = needsPrefix ? own.prefixed(namespaces) : own.bare();
        XmlName other = taken.put(step, own);
        if (other != null) {
          throw new Failure(
              "%s and %s would both be the field %s; give each a prefix in `namespaces`"
                  .formatted(
                      NamespaceCheck.describe(other),
                      NamespaceCheck.describe(own),
                      Failure.quote(above + step)));
        }
        List<Step> longer = new ArrayList<>(steps);
        longer.add(Step.exactly(own));
        child.addLeaves(above + step, longer, namespaces, leaves);
      }
    }
  }

  private void addLeaves(
      String path, List<Step> steps, Map<String, String> namespaces, List<Leaf> leaves) {
    if (repeats) {
      leaves.add(new Leaf(this, new XmlPath(path, 0, steps, Content.VALUE), null, true));
      return;
    } else if (isMixed) {
      leaves.add(new Leaf(this, new XmlPath(path, 0, steps, Content.ALL), null, false));
    } else if (isValue()) {
      leaves.add(new Leaf(this, new XmlPath(path, 0, steps, Content.OWN), guess, false));
    }
    addChildren(path + "/", steps, !isMixed, namespaces, leaves);
  }
}
