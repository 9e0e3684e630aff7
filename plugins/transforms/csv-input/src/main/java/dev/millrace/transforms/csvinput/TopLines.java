package dev.millrace.transforms.csvinput;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks ahead at the first rows of a file that are not empty, reading no more than is asked. */
final class TopLines {
  static final int MOST_BYTES = 4 << 20;

  private final RowBuffer buffer;
  private final byte[] separators;
  private final List<Line> lines = new ArrayList<>();
  private int offset;

  /** Starts at the start of a buffer. A quote opens a value after any of the separators. */
  TopLines(RowBuffer buffer, List<String> separators) {
    this.buffer = buffer;
    this.separators = String.join("", separators).getBytes(UTF_8);
  }

  /** Returns a line, or null if it does not end within the file's first {@link #MOST_BYTES}. */
  @Nullable Line get(int index) throws IOException {
    return get(index, true);
  }

  /** Like {@link #get(int)}, but without {@code wait} it is null too if it has not arrived. */
  @Nullable Line get(int index, boolean wait) throws IOException {
    while (lines.size() <= index) {
      Line next = next(wait);
      if (next == null) {
        return null;
      }
      lines.add(next);
      offset = next.end() + 1;
    }
    return lines.get(index);
  }

  private @Nullable Line next(boolean wait) throws IOException {
    int start = offset;
    boolean afterGap = false;
    boolean empty = true;
    boolean inQuotes = false;
    boolean mayOpen = true;
    for (int at = offset; at < MOST_BYTES && (wait || buffer.has(at)); at++) {
      int value = buffer.peek(at);
      if (value < 0 || (Bytes.isLineEnd(value) && !inQuotes)) {
        if (!empty) {
          return new Line(buffer.copy(start, at), at - start, start, afterGap);
        }
        if (value < 0) {
          return null;
        }
        afterGap |= value == '\r' || at == 0 || buffer.peek(at - 1) != '\r';
        start = at + 1;
      } else if (value == '"') {
        mayOpen |= inQuotes;
        inQuotes = !inQuotes && mayOpen;
        empty = false;
      } else if (!inQuotes && (value != ' ' || separates(value))) {
        mayOpen = separates(value);
        empty &= mayOpen || value == '\t';
      }
    }
    return null;
  }

  private boolean separates(int value) {
    for (byte separator : separators) {
      if (separator == (byte) value) {
        return true;
      }
    }
    return false;
  }
}
