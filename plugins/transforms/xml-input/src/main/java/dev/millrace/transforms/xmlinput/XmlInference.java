package dev.millrace.transforms.xmlinput;

import static java.util.Objects.requireNonNull;

import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.InputFiles;
import dev.millrace.api.profile.ProfileFeed;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.formats.ColumnGuess;
import dev.millrace.libraries.formats.OrderedScan;
import dev.millrace.libraries.formats.TableGuess;
import dev.millrace.transforms.xmlinput.FoundNode.Leaf;
import dev.millrace.transforms.xmlinput.XmlInput.Settings;
import dev.millrace.transforms.xmlinput.XmlPath.Content;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the fields of files, and their types, from all of their rows. */
final class XmlInference {
  private static final int MOST_PATHS = 10_000;
  private static final int SPLIT_BYTES = 256 << 10;

  private final XmlPath rows;
  private final Settings settings;
  private final @Nullable ProfileFeed feed;
  private final TableGuess table;
  private final FoundNode row;
  private final NodeText text = new NodeText();
  private int paths;
  private boolean hasRows;

  /** By the ids of the current file. */
  private @Nullable FoundNode[] known = {};

  private XmlInference(XmlPath rows, Settings settings, @Nullable ProfileFeed feed) {
    this.rows = rows;
    this.settings = settings;
    this.feed = feed;
    table = new TableGuess(settings.values(), List.of(Type.values()));
    row = new FoundNode(new XmlName("", "", "", false), table.column());
  }

  /**
   * Reads the files to their ends.
   *
   * @param rows null to find them too, in files that can be opened again
   * @throws Failure if they are malformed, or have too many paths
   */
  static XmlInference of(
      List<InputFile> files,
      @Nullable XmlPath rows,
      Map<String, String> notes,
      Settings settings,
      @Nullable ProfileFeed feed)
      throws IOException {
    return rows == null
        ? findingRows(files, notes, settings, feed)
        : new XmlInference(rows, settings, feed).read(files, null);
  }

  /**
   * Reads the rows that the start suggests, while it outlines the whole. The last element can still
   * make others the rows, and only then are the files read again.
   */
  private static XmlInference findingRows(
      List<InputFile> files,
      Map<String, String> notes,
      Settings settings,
      @Nullable ProfileFeed feed)
      throws IOException {
    XmlInference guessed = null;
    Failure failure = null;
    Outline outline = new Outline();
    try (HeldStarts held = new HeldStarts(files)) {
      XmlPath likely = RowSurvey.guess(held.readStarts(), notes, settings);
      if (likely != null) {
        guessed = new XmlInference(likely, settings, feed);
        guessed.read(held.files(), outline);
      }
    } catch (Failure perhapsOfTheGuess) {
      failure = perhapsOfTheGuess;
    }
    XmlPath rows =
        guessed != null && failure == null
            ? RowSurvey.rows(outline, files, notes)
            : RowSurvey.rows(files, notes, settings);
    if (guessed == null || !guessed.rows.text().equals(rows.text())) {
      return new XmlInference(rows, settings, feed).read(files, null);
    } else if (failure != null) {
      throw failure;
    }
    return guessed;
  }

  private XmlInference read(List<InputFile> files, @Nullable Outline outline) throws IOException {
    if (feed != null && settings.rows() == null) {
      feed.startPart(rows.text());
    }
    Selection selection = Selection.of(rows, List.of(), settings);
    for (InputFile file : files) {
      try (RowScanner scanner = new RowScanner(file, selection, false)) {
        scanner.showTo(outline);
        known = new FoundNode[0];
        OrderedScan.run(() -> new Worker(scanner));
      }
    }
    return this;
  }

  XmlPath rows() {
    return rows;
  }

  /**
   * Returns the fields of the rows that it has read.
   *
   * @throws Failure if there are no rows
   */
  List<XmlColumn> columns(InputFiles found) {
    if (!hasRows && found.earlierFields().isEmpty()) {
      throw new Failure(
          found.files().get(0).name() + ": there is no row to find the fields in; set `fields`");
    }
    for (Field field : found.earlierFields()) {
      row.expect(field, settings.namespaces(), table);
    }
    List<Leaf> leaves = row.leaves(settings.namespaces());
    Map<String, ColumnGuess> guesses = new LinkedHashMap<>();
    for (Leaf leaf : leaves) {
      if (leaf.guess() != null) {
        guesses.put(leaf.path().text(), leaf.guess());
      }
    }
    Iterator<Field> guessed = table.fields(guesses).iterator();
    List<Field> fields = new ArrayList<>();
    Map<String, XmlPath> byName = new HashMap<>();
    for (Leaf leaf : leaves) {
      String name = leaf.path().text();
      byName.put(name, leaf.path());
      fields.add(
          leaf.guess() != null
              ? guessed.next()
              : leaf.repeated() ? XmlColumn.repeated(name) : new Field(name, Type.TEXT));
    }
    List<XmlColumn> columns = new ArrayList<>();
    for (Field field : found.guessed(fields)) {
      XmlPath path = requireNonNull(byName.get(field.name()));
      columns.add(XmlColumn.found(field, path, settings.values()));
    }
    if (feed != null) {
      feed.end(leaves.stream().map(leaf -> leaf.node().key(leaf.path().content())).toList());
    }
    return columns;
  }

  /** One thread's part. While one looks at a split, another parses the next. */
  private final class Worker implements OrderedScan.Worker {
    private final RowScanner scanner;
    private final Supplier<String> place = this::place;
    private @Nullable XmlSplit split;
    private int current;

    Worker(RowScanner scanner) {
      this.scanner = scanner;
    }

    @Override
    public int take() throws IOException {
      split =
          scanner.next(
              Integer.MAX_VALUE,
              SPLIT_BYTES,
              () -> {
                throw new IllegalStateException("rows with no anchors wait for nothing");
              });
      return split == null
          ? OrderedScan.END
          : split.tree().bytes().length + Integer.BYTES * split.tree().nodes().length;
    }

    @Override
    public void prepare() {}

    @Override
    public boolean finish() {
      XmlSplit rows = requireNonNull(split);
      Tree tree = rows.tree();
      if (known.length < tree.names().size()) {
        known = Arrays.copyOf(known, tree.names().size());
      }
      hasRows |= rows.rows() > 0;
      for (current = 0; current < rows.rows(); current++) {
        add(tree, rows.node(current, Selection.ROW), row);
      }
      if (feed != null) {
        new XmlFeeder(rows, known, settings).give(row, feed);
      }
      return true;
    }

    private void add(Tree tree, int node, FoundNode found) {
      found.occurrences++;
      boolean holdsElements = false;
      for (int child = tree.first(node); child < tree.after(node); child = tree.after(child)) {
        if (!tree.isText(child) && !tree.name(child).instructs()) {
          FoundNode inner = childOf(found, tree, child);
          holdsElements |= !inner.name.attribute();
          inner.repeats |= inner.lastSeenIn == found.occurrences;
          inner.lastSeenIn = found.occurrences;
          if (!inner.repeats) {
            add(tree, child, inner);
          }
        }
      }
      found.holdsElements |= holdsElements;
      if (text.read(tree, node, Content.OWN) == NodeText.Kind.TEXT) {
        found.hasText |= text.start < text.end;
        found.isMixed |= holdsElements;
        if (!found.guess.isSettled()) {
          found.guess.addText(text.bytes, text.start, text.end, place);
        }
      } else {
        found.hasNull = true;
      }
    }

    private FoundNode childOf(FoundNode parent, Tree tree, int node) {
      FoundNode child = known[tree.id(node)];
      if (child == null) {
        XmlName name = tree.name(node);
        child =
            parent.children.computeIfAbsent(
                name.bare() + " " + name.namespace(), key -> discover(name));
        known[tree.id(node)] = child;
      }
      return child;
    }

    private FoundNode discover(XmlName name) {
      if (++paths > MOST_PATHS) {
        throw new Failure(
            place()
                + ": the rows have more than the limit of 10,000 different paths; name those to read in `fields`");
      }
      return new FoundNode(name, table.column());
    }

    private String place() {
      return requireNonNull(split).place(current);
    }
  }
}
