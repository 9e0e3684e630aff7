package dev.millrace.transforms.xmlinput;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.libraries.xml.XmlFile;
import dev.millrace.transforms.xmlinput.Step.AttributeTest;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows the path of the rows through a file. */
final class RowMatcher {
  private final XmlPath path;
  private final List<Step> steps;
  private final XmlFile xml;
  private final NamespaceCheck namespaces;

  /** For the open element at each depth, a bit for each step that its children may match. */
  private final long[] expected = new long[XmlFile.MOST_DEPTH + 2];

  /** For each depth and step, how many children of the open element have passed its tests. */
  private final long[] passed;

  /** For each step the name that last matched it, which need not be checked again. */
  private final @Nullable XmlName[] lastMatches;

  private int matched;

  RowMatcher(XmlPath path, XmlFile xml, NamespaceCheck namespaces) {
    this.path = path;
    this.xml = xml;
    this.namespaces = namespaces;
    steps = path.steps();
    passed = new long[expected.length * steps.size()];
    lastMatches = new XmlName[steps.size()];
    expected[0] = 1;
  }

  /** Takes an element that starts, and returns whether it is a row. */
  boolean start() {
    int depth = xml.depth();
    long next = 0;
    matched = 0;
    for (long bits = expected[depth - 1]; bits != 0; bits &= bits - 1) {
      int index = Long.numberOfTrailingZeros(bits);
      Step step = steps.get(index);
      next |= step.atAnyDepth() ? 1L << index : 0;
      if (step.name().fits(xml.local()) && accepts(step, index)) {
        matched = index + 1;
        next |= matched < steps.size() ? 1L << matched : 0;
      }
    }
    expected[depth] = next;
    if (next != 0) {
      Arrays.fill(passed, depth * steps.size(), (depth + 1) * steps.size(), 0);
    }
    return matched == steps.size();
  }

  /** Returns how many steps lead to the element that has just started, or 0 if none does. */
  int matched() {
    return matched;
  }

  /** Returns whether a row could lie so many levels below the element that has just started. */
  boolean mayHaveRowsBelow(int levels) {
    for (long bits = expected[xml.depth()]; bits != 0; bits &= bits - 1) {
      int index = Long.numberOfTrailingZeros(bits);
      boolean stretches = false;
      for (int later = index; later < steps.size(); later++) {
        stretches |= steps.get(later).atAnyDepth();
      }
      if (stretches ? steps.size() - index <= levels : steps.size() - index == levels) {
        return true;
      }
    }
    return false;
  }

  private boolean accepts(Step step, int index) {
    XmlName last = lastMatches[index];
    if (last == null || !last.is(xml.namespace(), xml.prefix(), xml.local(), false)) {
      XmlName name = new XmlName(xml.namespace(), xml.prefix(), xml.local(), false);
      if (!namespaces.matches(path, step, name)) {
        return false;
      }
      lastMatches[index] = name;
    }
    for (int at = 0; at < step.tests().size(); at++) {
      if (!passes(step.tests().get(at))) {
        return false;
      }
    }
    int counter = (xml.depth() - 1) * steps.size() + index;
    return step.position() == 0 || ++passed[counter] == step.position();
  }

  private boolean passes(AttributeTest test) {
    for (int index = 0; index < xml.attributes(); index++) {
      if (test.name().matches(XmlName.ofAttribute(xml, index))) {
        byte[] value = xml.attributeValue(index).getBytes(UTF_8);
        if (test.accepts(value, 0, value.length)) {
          return true;
        }
      }
    }
    return false;
  }
}
