package dev.millrace.transforms.xmlinput;

import dev.millrace.libraries.xml.XmlFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Records what fields need of the elements around the rows, which may come after those rows. */
final class EnclosingElements {
  /** An element, or the document, as the anchor of the rows that it may turn out to hold. */
  static final class Anchor {
    final TreeBuilder tree = new TreeBuilder();
    private final int index;
    private final int depth;
    private final Recorder recorder;
    private boolean isComplete;
    private boolean hasRows;

    private Anchor(int index, int depth, PathIndex paths) {
      this.index = index;
      this.depth = depth;
      recorder = new Recorder(paths.top(index), tree);
    }

    /** Returns whether the rest of the file can add nothing to its tree. */
    boolean isComplete() {
      return isComplete;
    }

    private boolean isTooLarge() {
      return tree.size() > XmlFile.MOST_BYTES;
    }

    private boolean isRecording() {
      return !isComplete && !isTooLarge();
    }

    private void complete() {
      while (tree.isOpen()) {
        tree.close();
      }
      isComplete = true;
    }
  }

  private final List<Integer> ups;
  private final XmlFile xml;
  private final PathIndex paths;

  /** For each anchor, whether its fields need only its start tag. Rows then need not wait. */
  private final boolean[] needsOnlyTag;

  /** The outermost first. */
  private final List<Anchor> open = new ArrayList<>();

  EnclosingElements(Selection selection, XmlFile xml, PathIndex paths) {
    this.xml = xml;
    this.paths = paths;
    ups = selection.anchors();
    needsOnlyTag = new boolean[ups.size()];
    Arrays.fill(needsOnlyTag, true);
    for (XmlColumn column : selection.columns()) {
      needsOnlyTag[ups.indexOf(column.path().up())] &= column.path().isInFirstTag();
    }
    int index = ups.indexOf(XmlPath.DOCUMENT);
    if (index >= 0) {
      Anchor document = new Anchor(index, 0, paths);
      document.tree.open(paths.top(index).id);
      open.add(document);
    }
  }

  /** Takes an element outside the rows, before {@link #start} does. */
  void consider(RowMatcher rows) {
    for (int index = 1; index < ups.size(); index++) {
      if (ups.get(index) > 0 && rows.mayHaveRowsBelow(ups.get(index))) {
        open.add(new Anchor(index, xml.depth(), paths));
      }
    }
  }

  void start() {
    for (int at = 0; at < open.size(); at++) {
      Anchor anchor = open.get(at);
      if (anchor.isRecording()) {
        anchor.recorder.start(xml);
        if (needsOnlyTag[anchor.index]) {
          anchor.complete();
        }
      }
    }
  }

  void text() {
    for (int at = 0; at < open.size(); at++) {
      if (open.get(at).isRecording()) {
        open.get(at).recorder.text(xml);
      }
    }
  }

  /** Takes the end of an element, and returns whether that was the anchor of any rows. */
  boolean end() {
    boolean hadRows = false;
    for (int at = open.size() - 1; at >= 0; at--) {
      Anchor anchor = open.get(at);
      if (anchor.isRecording()) {
        anchor.recorder.end();
      }
      if (anchor.hasRows && anchor.isTooLarge()) {
        throw xml.failure(
            "what the fields take from around the rows is more than the limit of 16 MiB; give them a narrower `path`");
      } else if (Math.max(1, anchor.depth) == xml.depth()) {
        anchor.complete();
        open.remove(at);
        hadRows |= anchor.hasRows;
      }
    }
    return hadRows;
  }

  /** Gives the row that has just been added its anchors. */
  void enclose(PendingSplit split) {
    for (int at = 0; at < open.size(); at++) {
      Anchor anchor = open.get(at);
      if (anchor.depth == 0 || anchor.depth == xml.depth() - ups.get(anchor.index)) {
        anchor.hasRows = true;
        split.await(anchor, anchor.index);
      }
    }
  }
}
