package dev.millrace.transforms.xmlinput;

import dev.millrace.api.run.Failure;
import dev.millrace.libraries.xml.XmlFile;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Makes sure that, in one file, a step whose namespace was left open stands for a single one. */
final class NamespaceCheck {
  /** For each step, the names that have stood where it looks and differ only in namespace. */
  private final IdentityHashMap<Step, List<XmlName>> met = new IdentityHashMap<>();

  private final XmlFile xml;

  NamespaceCheck(XmlFile xml) {
    this.xml = xml;
  }

  /**
   * Returns whether a step matches a name that stands where it looks.
   *
   * @throws Failure if it could be taken for an earlier one, or is one that is spelled otherwise
   */
  boolean matches(XmlPath path, Step step, XmlName name) {
    NameTest test = step.name();
    if (test.namespace() == null
        && test.attribute() == name.attribute()
        && test.local().equals(name.local())) {
      check(path, step, name);
    }
    return step.matches(name);
  }

  private void check(XmlPath path, Step step, XmlName name) {
    List<XmlName> earlier = met.computeIfAbsent(step, first -> new ArrayList<>());
    for (XmlName other : earlier) {
      if (other.means(name) && other.prefix().equals(name.prefix())) {
        return;
      } else if (other.means(name)
          ? step.matches(other) != step.matches(name)
          : step.matches(other) && step.matches(name)) {
        throw ambiguity(path, other, name);
      }
    }
    if (earlier.size() < PathIndex.MOST_PATHS) {
      earlier.add(name);
    }
  }

  private Failure ambiguity(XmlPath path, XmlName first, XmlName second) {
    XmlName example = new XmlName(first.namespace(), "a", first.local(), first.attribute());
    return xml.failure(
        "the path %s is ambiguous, since the file has both %s and %s; name the namespace, as in `namespaces: {a: \"%s\"}`, and write %s"
            .formatted(
                path.text(),
                describe(first),
                describe(second),
                first.namespace(),
                example.prefixed(Map.of())));
  }

  static String describe(XmlName name) {
    return name.prefixed(Map.of())
        + (name.namespace().isEmpty()
            ? " in no namespace"
            : " in " + Failure.quote(name.namespace()));
  }
}
