package dev.millrace.transforms.xmlinput;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.libraries.xml.XmlFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The different paths that one file has below the anchors, each with an id. Names are compared with
 * those of the fields only when a path is first met.
 */
final class PathIndex {
  static final int MOST_PATHS = 100_000;

  /** In {@link #ends}, for a column that nothing so far can match. */
  static final int NOWHERE = -1;

  /** In {@link #ends}, for a column whose path must be followed step by step. */
  static final int VARIOUS = -2;

  private final Selection selection;
  private final XmlFile xml;
  private final NamespaceCheck namespaces;
  private final List<Entry> entries = new ArrayList<>();
  private final List<Entry> tops = new ArrayList<>();
  private final int[] ends;
  private List<XmlName> names = List.of();

  PathIndex(Selection selection, XmlFile xml, NamespaceCheck namespaces) {
    this.selection = selection;
    this.xml = xml;
    this.namespaces = namespaces;
    ends = new int[selection.columns().size()];
    Arrays.fill(ends, NOWHERE);
    for (int anchor = 0; anchor < selection.anchors().size(); anchor++) {
      boolean isDocument = selection.anchors().get(anchor) == XmlPath.DOCUMENT;
      XmlName none = new XmlName("", "", "", false);
      tops.add(new Entry(none, null, anchor, isDocument ? 0 : -1, selection.columnsAt(anchor)));
    }
  }

  /** Returns the document, or what stands for the parent of any other anchor. */
  Entry top(int anchor) {
    return tops.get(anchor);
  }

  List<XmlName> names() {
    if (names.size() < entries.size()) {
      names = entries.stream().map(entry -> entry.name).toList();
    }
    return names;
  }

  /** Returns for each column the one id that its values have, if it asks only for names. */
  int[] ends() {
    return ends.clone();
  }

  /** Returns the paths that start at an anchor, for a suggestion. */
  List<String> paths(int anchor) {
    int up = selection.anchors().get(anchor);
    String start = up == XmlPath.DOCUMENT ? "/" : "../".repeat(up);
    return entries.stream()
        .filter(entry -> entry.anchor == anchor && entry.steps > 0 && !entry.name.instructs())
        .map(entry -> start + entry.path())
        .distinct()
        .toList();
  }

  /** One path. */
  final class Entry {
    final int id = entries.size();
    final XmlName name;
    final @Nullable Entry parent;

    /** Whether its text and all that it holds are needed. */
    final boolean isWhole;

    private final int anchor;
    private final int steps;

    /** Those whose paths have led here, as far as names tell. */
    private final List<Integer> columns;

    private final Map<String, Entry> children = new HashMap<>();

    /** The next child of its parent that has the same local name. */
    private @Nullable Entry namesake;

    private @Nullable Entry lastChild;
    private @Nullable Entry follower;

    private Entry(
        XmlName name, @Nullable Entry parent, int anchor, int steps, List<Integer> columns) {
      this.name = name;
      this.parent = parent;
      this.anchor = anchor;
      this.steps = steps;
      this.columns = columns;
      boolean whole = parent == null ? anchor == Selection.ROW : parent.isWhole;
      for (int column : columns) {
        List<Step> path = pathOf(column).steps();
        if (path.size() == steps) {
          whole = true;
          boolean isOnly =
              ends[column] == NOWHERE && path.stream().allMatch(Step::asksOnlyForAName);
          ends[column] = isOnly ? id : VARIOUS;
        }
      }
      isWhole = whole;
      entries.add(this);
    }

    boolean isNeeded() {
      return isWhole || !columns.isEmpty();
    }

    /** Rows are mostly alike, so it first tries the child that followed the last one before. */
    Entry child(String namespace, String prefix, String local, boolean attribute) {
      Entry child = lastChild == null ? null : lastChild.follower;
      if (child == null || !child.name.is(namespace, prefix, local, attribute)) {
        child = lookUp(new XmlName(namespace, prefix, local, attribute));
        requireNonNullElse(lastChild, child).follower = child;
      }
      lastChild = child;
      return child;
    }

    private Entry lookUp(XmlName sought) {
      for (Entry child = children.get(sought.local()); child != null; child = child.namesake) {
        if (child.name.means(sought) && child.name.prefix().equals(sought.prefix())) {
          return child;
        }
      }
      return add(sought);
    }

    private Entry add(XmlName child) {
      if (entries.size() >= MOST_PATHS) {
        throw xml.failure(
            "the rows have more than the limit of 100,000 different paths; choose smaller ones with `rows`");
      }
      List<Integer> leading = new ArrayList<>();
      for (int column : columns) {
        XmlPath path = pathOf(column);
        if (steps < 0
            || (steps < path.steps().size()
                && namespaces.matches(path, path.steps().get(steps), child))) {
          leading.add(column);
        }
      }
      Entry entry = new Entry(child, this, anchor, steps + 1, leading);
      entry.namesake = children.put(child.local(), entry);
      return entry;
    }

    private XmlPath pathOf(int column) {
      return selection.columns().get(column).path();
    }

    private String path() {
      String step = name.prefixed(selection.settings().namespaces());
      return steps > 1 ? requireNonNull(parent).path() + "/" + step : step;
    }
  }
}
