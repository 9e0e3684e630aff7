package dev.millrace.transforms.xmlinput;

import dev.millrace.api.Refusal;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.xml.XmlFile;
import dev.millrace.transforms.xmlinput.Outline.Node;
import dev.millrace.transforms.xmlinput.XmlInput.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.xml.stream.XMLStreamConstants;
import org.jspecify.annotations.Nullable;

/** Finds the rows of files for which {@code rows} is not set. */
final class RowSurvey {
  private static final Set<String> ROW_NAMES = Set.of("row", "record", "item", "entry");

  private static final String ROWS = "rows";

  /** For files that hold nothing. */
  private static final String ANY = "/*/*";

  private RowSurvey() {}

  /**
   * Reads the files to their ends. Rows that an earlier run has noted stay the rows.
   *
   * @throws Refusal unless there is exactly one reading
   */
  static XmlPath rows(List<InputFile> files, Map<String, String> notes, Settings settings)
      throws IOException {
    Outline outline = new Outline();
    read(files, settings, outline);
    return rows(outline, files, notes);
  }

  /** Does the same for files whose whole outline is known. */
  static XmlPath rows(Outline outline, List<InputFile> files, Map<String, String> notes) {
    if (files.isEmpty()) {
      return XmlPath.ofRows(notes.getOrDefault(ROWS, ANY), Map.of());
    }
    String name = files.get(0).name() + (files.size() > 1 ? " and the other files" : "");
    String noted = notes.get(ROWS);
    String rows = noted != null ? noted : choose(outline, name);
    List<Node> alike = outline.nodes().stream().filter(node -> isLikeRows(node, rows)).toList();
    if (alike.stream().anyMatch(node -> !node.path().equals(rows))) {
      throw notPlain(noted == null ? name : name + ", where earlier runs read " + noted, alike);
    }
    if (!rows.equals(ANY)) {
      notes.put(ROWS, rows);
    }
    return XmlPath.ofRows(rows, Map.of());
  }

  /** Returns the rows that the starts of files suggest, or null if that is not plain. */
  static @Nullable XmlPath guess(
      List<InputFile> starts, Map<String, String> notes, Settings settings) throws IOException {
    Outline outline = new Outline();
    try {
      read(starts, settings, outline);
    } catch (Failure cutOff) {
      // Any real fault is met again when the whole file is read.
    }
    try {
      return rows(outline, starts, new HashMap<>(notes));
    } catch (Refusal notPlain) {
      return null;
    }
  }

  private static void read(List<InputFile> files, Settings settings, Outline outline)
      throws IOException {
    for (InputFile file : files) {
      try (XmlFile xml = new XmlFile(file, settings.encoding(), false)) {
        for (int event; (event = xml.next()) != XMLStreamConstants.END_DOCUMENT; ) {
          if (event == XMLStreamConstants.START_ELEMENT) {
            outline.start(xml);
          } else if (event == XMLStreamConstants.END_ELEMENT) {
            outline.end();
          }
        }
      }
    }
  }

  private static String choose(Outline outline, String files) {
    Collection<Node> roots = outline.document.children.values();
    if (roots.stream().allMatch(root -> root.children.isEmpty())) {
      return ANY;
    }
    List<Node> candidates = new ArrayList<>();
    roots.forEach(root -> addListed(root, candidates));
    if (candidates.isEmpty()) {
      roots.forEach(root -> addWrapped(root, candidates));
    } else if (candidates.size() == 1) {
      addRecordsAround(candidates.get(0), candidates);
    }
    if (candidates.size() == 1 && !outline.isFull()) {
      return candidates.get(0).path();
    }
    throw notPlain(files, candidates.size() > 1 ? candidates : outline.nodes());
  }

  /** Returns whether an element has the rows' name, and neither is in one nor only wraps them. */
  private static boolean isLikeRows(Node node, String rows) {
    if (!rows.endsWith("/" + node.name)) {
      return false;
    }
    String path = node.path();
    boolean wraps = rows.startsWith(path + "/") && !node.hasAttributes && node.children.size() <= 1;
    return !wraps && !path.startsWith(rows + "/");
  }

  private static Refusal notPlain(String files, List<Node> candidates) {
    return new Refusal(
        "file",
        "%s: it is not plain which elements are the rows; set `rows` to one of %s"
            .formatted(files, Outline.list(candidates)));
  }

  /** Adds the outermost elements that repeat, or whose name says that they would on another day. */
  private static void addListed(Node parent, List<Node> candidates) {
    for (Node child : parent.children.values()) {
      if (child.repeats || isNamedAsItem(child, parent)) {
        candidates.add(child);
      } else {
        addListed(child, candidates);
      }
    }
  }

  /** As in orders/order, categories/category, ArrayOfOrder/Order or data/row. */
  private static boolean isNamedAsItem(Node child, Node parent) {
    String item = child.name.toLowerCase(Locale.ROOT);
    String list = parent.name.toLowerCase(Locale.ROOT);
    return isPluralOf(list, item)
        || (parent.children.size() == 1
            && isRecord(child)
            && (ROW_NAMES.contains(item) || (list.contains(item) && !list.equals(item))));
  }

  /** Returns whether one name ends in the plural of another. */
  static boolean isPluralOf(String list, String item) {
    String plural = list.toLowerCase(Locale.ROOT);
    String one = item.toLowerCase(Locale.ROOT);
    return plural.endsWith(one + "s")
        || plural.endsWith(one + "es")
        || (one.endsWith("y") && plural.endsWith(one.substring(0, one.length() - 1) + "ies"));
  }

  /**
   * A list may be the lines of the only invoice of the day, unless it is called rows or the like.
   */
  private static void addRecordsAround(Node listed, List<Node> candidates) {
    if (ROW_NAMES.contains(listed.name.toLowerCase(Locale.ROOT))) {
      return;
    }
    for (Node outer = listed.parent; outer != null; outer = outer.parent) {
      Node holder = outer.parent;
      boolean isOnlyChild = holder != null && holder.parent != null && holder.children.size() == 1;
      if (isOnlyChild && (outer.hasAttributes || outer.children.size() > 1)) {
        candidates.add(0, outer);
      }
    }
  }

  /** Adds the elements that have parts and are all that their parent holds. */
  private static void addWrapped(Node parent, List<Node> candidates) {
    for (Node child : parent.children.values()) {
      if (parent.children.size() == 1 && isRecord(child)) {
        candidates.add(child);
        addWrapped(child, candidates);
      }
    }
  }

  private static boolean isRecord(Node node) {
    return node.hasAttributes || !node.children.isEmpty();
  }
}
