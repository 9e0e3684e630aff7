package dev.millrace.transforms.xmlinput;

import dev.millrace.api.file.InputFile;
import dev.millrace.api.file.SpillFile;
import dev.millrace.api.run.Failure;
import dev.millrace.libraries.xml.XmlFile;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import javax.xml.stream.XMLStreamConstants;
import org.jspecify.annotations.Nullable;

/** Cuts one file into splits, in the order of its rows. */
final class RowScanner implements Closeable {
  /** Opens a temporary file. */
  interface Spills {
    SpillFile open() throws IOException;
  }

  private static final int OUTSIDE = 0;

  private final Selection selection;
  private final boolean keepsText;
  private final XmlFile xml;
  private final RowMatcher matcher;
  private final PathIndex paths;
  private final EnclosingElements enclosing;

  /** Null once there has been a row. */
  private @Nullable MissingRows missing;

  private @Nullable Outline outline;
  private PendingSplit pending;
  private Recorder recorder;

  /**
   * Full splits. Those that must wait, or stand behind one that must, are on disk but for the last.
   */
  private final Deque<PendingSplit> held = new ArrayDeque<>();

  private @Nullable SpillFile spill;
  private boolean ended;

  /** It is thrown once the rows before it have been taken. */
  private @Nullable Failure failure;

  // The row that is open.
  private int rowDepth = OUTSIDE;
  private int rowNode;
  private long rowLine;
  private long rowOffset;
  private long mostSize;

  /**
   * Opens a file.
   *
   * @param keepsText whether to keep each row as it stands in the file, for the errors
   */
  RowScanner(InputFile file, Selection selection, boolean keepsText) throws IOException {
    this.selection = selection;
    this.keepsText = keepsText;
    xml = new XmlFile(file, selection.settings().encoding(), keepsText);
    NamespaceCheck namespaces = new NamespaceCheck(xml);
    matcher = new RowMatcher(selection.rows(), xml, namespaces);
    paths = new PathIndex(selection, xml, namespaces);
    enclosing = new EnclosingElements(selection, xml, paths);
    missing = selection.settings().rowsOptional() ? null : new MissingRows(selection.rows(), xml);
    pending = new PendingSplit(selection.anchors().size(), new TreeBuilder());
    recorder = new Recorder(paths.top(Selection.ROW), pending.tree());
  }

  /** Shows an outline every element that it reads, in the rows or not. */
  void showTo(@Nullable Outline watching) {
    outline = watching;
  }

  PathIndex paths() {
    return paths;
  }

  long bytesRead() {
    return xml.bytesRead();
  }

  /** Returns the next split, which may have no rows, or null after the last. */
  @Nullable XmlSplit next(int mostRows, int mostBytes, Spills spills) throws IOException {
    while (!ended && (held.isEmpty() || !held.getFirst().isReady())) {
      try {
        ended = !gather(mostRows, mostBytes);
      } catch (Failure e) {
        failure = e;
        ended = true;
      }
      hold(mostBytes, spills);
    }
    PendingSplit first = held.poll();
    if (first == null && failure != null) {
      throw failure;
    } else if (first != null && !first.isReady()) {
      // The file has failed, so the rest would wait for ever.
      held.clear();
    }
    return first == null ? null : first.build(xml.name(), paths);
  }

  private void hold(int mostBytes, Spills spills) throws IOException {
    PendingSplit last = held.peekLast();
    if (last != null && !(last.isReady() && held.getFirst().isReady())) {
      spill = spill == null ? spills.open() : spill;
      last.spillTo(spill);
    }
    held.add(pending);
    pending =
        new PendingSplit(selection.anchors().size(), pending.tree().another(ended ? 0 : mostBytes));
    recorder = new Recorder(paths.top(Selection.ROW), pending.tree());
  }

  /** Reads until the pending split is full, and returns false at the end of the file. */
  private boolean gather(int mostRows, int mostBytes) throws IOException {
    while (true) {
      switch (xml.next()) {
        case XMLStreamConstants.START_ELEMENT -> start();
        case XMLStreamConstants.CHARACTERS -> text();
        case XMLStreamConstants.END_ELEMENT -> {
          end();
          if (rowDepth == OUTSIDE
              && (pending.rows() >= mostRows || pending.tree().size() >= mostBytes)) {
            return true;
          }
        }
        case XMLStreamConstants.END_DOCUMENT -> {
          if (missing != null) {
            missing.finish();
          }
          return false;
        }
        default -> {}
      }
    }
  }

  private void start() {
    if (outline != null) {
      outline.start(xml);
    }
    if (matcher.start()) {
      startRow();
    } else if (rowDepth == OUTSIDE) {
      enclosing.consider(matcher);
      if (missing != null) {
        missing.start(matcher.matched());
      }
    }
    enclosing.start();
    if (rowDepth != OUTSIDE) {
      recorder.start(xml);
      checkSize();
    }
  }

  private void startRow() {
    if (rowDepth != OUTSIDE) {
      throw xml.failure(
          "`rows`, %s, finds an element inside the row of line %s; give the whole path of those that are rows"
              .formatted(selection.rows().text(), rowLine));
    }
    missing = null;
    rowDepth = xml.depth();
    rowNode = pending.tree().count();
    rowLine = xml.line();
    rowOffset = xml.offset();
    mostSize = pending.tree().size() + XmlFile.MOST_BYTES;
  }

  private void text() {
    enclosing.text();
    if (rowDepth != OUTSIDE) {
      recorder.text(xml);
      checkSize();
    } else if (missing != null) {
      missing.text();
    }
  }

  private void end() throws IOException {
    if (outline != null) {
      outline.end();
    }
    if (rowDepth != OUTSIDE) {
      recorder.end();
    } else if (missing != null) {
      missing.end();
    }
    if (rowDepth == xml.depth()) {
      rowDepth = OUTSIDE;
      pending.add(rowNode, rowLine, keepsText ? xml.textSince(rowOffset) : null);
      enclosing.enclose(pending);
    }
    if (enclosing.end()) {
      pending.settle();
    }
  }

  private void checkSize() {
    if (pending.tree().size() > mostSize) {
      throw xml.failure(
          rowLine, "the row is larger than the limit of 16 MiB; set `rows` to elements inside it");
    }
  }

  @Override
  public void close() throws IOException {
    try (xml) {
      if (spill != null) {
        spill.close();
      }
    }
  }
}
