package dev.millrace.transforms.xmlinput;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.profile.ColumnCandidate;
import dev.millrace.api.profile.ProfileFeed;
import dev.millrace.transforms.xmlinput.XmlInput.Settings;
import dev.millrace.transforms.xmlinput.XmlPath.Content;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives a profile the rows of a split whose paths have been found. A later row may repeat an
 * element, or mix elements into its text, so each is also read as it would be then.
 */
final class XmlFeeder {
  /** One way to read what is at a path. */
  private record Read(FoundNode found, String name, Content content, boolean isField) {}

  private final XmlSplit split;
  private final @Nullable FoundNode[] byId;
  private final Settings settings;
  private final NodeText text = new NodeText();
  private final JsonArrays arrays;
  private final List<Read> reads = new ArrayList<>();

  /** For each path that is read, pairs of a row and one of its nodes there. */
  private final Map<FoundNode, IntList> nodes = new HashMap<>();

  XmlFeeder(XmlSplit split, @Nullable FoundNode[] byId, Settings settings) {
    this.split = split;
    this.byId = byId;
    this.settings = settings;
    arrays = new JsonArrays(settings.namespaces());
  }

  void give(FoundNode top, ProfileFeed feed) {
    nodes.put(top, new IntList());
    reads.add(new Read(top, XmlPath.OWN_TEXT, Content.OWN, top.isValue()));
    top.children.values().forEach(child -> addReads(child, child.name.bare()));
    int most = ProfileFeed.rowsAtOnce(reads.size());
    for (int next = 0; next < split.rows(); next += most) {
      int first = next;
      int size = Math.min(most, split.rows() - first);
      nodes.values().forEach(IntList::clear);
      for (int row = 0; row < size; row++) {
        collect(row, split.node(first + row, Selection.ROW), top);
      }
      // No row is bad, since the fields are made to fit them all.
      feed.add(
          new ProfileFeed.Rows(
              split.file(), size, row -> split.line(first + row), Map.of(), row -> ""),
          reads.stream().map(read -> candidate(read, size)).toList());
    }
  }

  private void addReads(FoundNode found, String name) {
    nodes.put(found, new IntList());
    if (!found.name.attribute()) {
      reads.add(new Read(found, name, Content.VALUE, found.repeats));
      if (found.repeats) {
        return;
      }
      reads.add(new Read(found, name, Content.ALL, found.isMixed));
    }
    if (!found.isMixed) {
      reads.add(new Read(found, name, Content.OWN, found.isValue()));
    }
    for (FoundNode child : found.children.values()) {
      if (!found.isMixed || child.name.attribute()) {
        addReads(child, name + "/" + child.name.bare());
      }
    }
  }

  private void collect(int row, int node, @Nullable FoundNode found) {
    IntList pairs = nodes.get(found);
    if (pairs == null) {
      return;
    }
    pairs.add(row);
    pairs.add(node);
    Tree tree = split.tree();
    for (int child = tree.first(node); child < tree.after(node); child = tree.after(child)) {
      if (!tree.isText(child)) {
        collect(row, child, byId[tree.id(child)]);
      }
    }
  }

  private ColumnCandidate candidate(Read read, int rows) {
    boolean repeated = read.content() == Content.VALUE;
    List<Column> readings = new ArrayList<>();
    for (Type type :
        read.content() == Content.OWN ? read.found().guess.readings() : List.of(Type.TEXT)) {
      readings.add(repeated ? arrays(read, rows) : values(read, type, rows));
    }
    return new ColumnCandidate(
        read.found().key(read.content()),
        read.name(),
        readings,
        read.isField(),
        repeated ? "[]" : null);
  }

  private Column arrays(Read read, int rows) {
    IntList pairs = requireNonNull(nodes.get(read.found()));
    Column.Builder values = Column.builder(Type.TEXT, rows);
    IntList items = new IntList();
    for (int row = 0, at = 0; row < rows; row++) {
      items.clear();
      for (; at < pairs.size() && pairs.get(at) == row; at += 2) {
        items.add(pairs.get(at + 1));
      }
      values.addValue(arrays.write(split.tree(), items, Content.VALUE));
    }
    return values.build();
  }

  private Column values(Read read, Type type, int rows) {
    IntList pairs = requireNonNull(nodes.get(read.found()));
    XmlPath path = new XmlPath(read.name(), 0, List.of(), read.content());
    XmlColumn column = XmlColumn.found(new Field(read.name(), type), path, settings.values());
    Column.Builder values = Column.builder(type, rows);
    for (int row = 0, at = 0; row < rows; row++) {
      boolean present = at < pairs.size() && pairs.get(at) == row;
      if (present
          && text.read(split.tree(), pairs.get(at + 1), read.content()) == NodeText.Kind.TEXT) {
        column.add(text, values);
      } else {
        values.addNull();
      }
      at += present ? 2 : 0;
    }
    return values.build();
  }
}
