package dev.millrace.transforms.csvinput;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.libraries.formats.Words;

/** Finds the values in rows, one row at a time. It neither copies nor changes the bytes. */
final class RowScanner {
  private final Dialect dialect;
  private final byte[] bytes;
  private final int length;
  private final byte separatorStart;
  private final long separatorPattern;
  private final int separatorLength;
  private final boolean padded;
  private final boolean plain;
  private int position;
  private int window = -Bytes.WINDOW;
  private long breaks;
  private int rowEnd;
  private boolean misquoted;
  private int valueStart;
  private int valueEnd;

  /** Starts at the first of some {@linkplain Bytes#terminated terminated} rows. */
  RowScanner(Dialect dialect, byte[] bytes, int length) {
    this.dialect = dialect;
    this.bytes = bytes;
    this.length = length;
    separatorStart = dialect.separator()[0];
    separatorPattern = Words.repeated(separatorStart);
    separatorLength = dialect.separator().length;
    padded = dialect.padded();
    plain = !padded && separatorLength == 1;
  }

  /** Returns whether a value stood in quotes, so that each quote within it is written twice. */
  static boolean isQuoted(byte[] bytes, int valueStart) {
    return valueStart > 0 && bytes[valueStart - 1] == '"';
  }

  /** Returns a value that {@link #scan} found. */
  static String text(byte[] bytes, int start, int end) {
    String text = new String(bytes, start, end - start, UTF_8);
    return isQuoted(bytes, start) ? text.replace("\"\"", "\"") : text;
  }

  boolean hasNext() {
    return position < length;
  }

  /** Returns where the next row starts. */
  int position() {
    return position;
  }

  /** Returns where the last row ended, before its line end. */
  int rowEnd() {
    return rowEnd;
  }

  /** Returns whether the last row had a quote that is not closed at the end of its value. */
  boolean wasMisquoted() {
    return misquoted;
  }

  /**
   * Scans a row and returns the number of its values.
   *
   * @param bounds gets the start and the end, less quotes, of each of the first {@code most}
   *     values: a pair at {@code offset}, and then at each {@code stride}
   */
  int scan(int[] bounds, int offset, int stride, int most) {
    misquoted = false;
    int count =
        plain ? scanPlain(bounds, offset, stride, most) : scanRest(bounds, offset, stride, most, 0);
    rowEnd = position;
    position += bytes[rowEnd] == '\r' && bytes[rowEnd + 1] == '\n' ? 2 : 1;
    return count;
  }

  /**
   * Does what {@link #scanRest} does, for as long as the values have no quotes. It takes their ends
   * from the bits of a window, so that finding one does not wait for the search for the one before.
   */
  private int scanPlain(int[] bounds, int offset, int stride, int most) {
    int start = position;
    int count = 0;
    long ahead =
        start - window < Bytes.WINDOW ? breaks & (-1L << (start - window)) : moveWindow(start);
    while (count < most && bytes[start] != '"') {
      while (ahead == 0) {
        ahead = moveWindow(window + Bytes.WINDOW);
      }
      int end = window + Long.numberOfTrailingZeros(ahead);
      ahead &= ahead - 1;
      bounds[offset + stride * count] = start;
      bounds[offset + stride * count + 1] = end;
      if (bytes[end] == separatorStart) {
        count++;
        start = end + 1;
      } else if (Bytes.isLineEnd(bytes[end])) {
        position = end;
        return count + 1;
      }
    }
    position = start;
    return scanRest(bounds, offset, stride, most, count);
  }

  private long moveWindow(int start) {
    window = start;
    breaks = Bytes.possibleBreaks(separatorPattern, bytes, start);
    return breaks;
  }

  private int scanRest(int[] bounds, int offset, int stride, int most, int found) {
    for (int count = found; ; count++) {
      position = scanValue(position);
      if (count < most) {
        bounds[offset + stride * count] = valueStart;
        bounds[offset + stride * count + 1] = valueEnd;
      }
      if (bytes[position] != separatorStart) {
        return count + 1;
      }
      position += separatorLength;
    }
  }

  /** Returns where the next separator or line end is. */
  private int nextBreak(int from) {
    int at = Bytes.lineEndOr(separatorPattern, bytes, from);
    while (separatorLength > 1 && bytes[at] == separatorStart && !dialect.separatorAt(bytes, at)) {
      at = Bytes.lineEndOr(separatorPattern, bytes, at + 1);
    }
    return at;
  }

  /** Scans a value, and returns the break after it. */
  private int scanValue(int from) {
    valueStart = padded ? skipSpaces(from) : from;
    if (bytes[valueStart] == '"') {
      return scanQuoted();
    }
    int next = nextBreak(valueStart);
    valueEnd = next;
    while (padded && valueEnd > valueStart && bytes[valueEnd - 1] == ' ') {
      valueEnd--;
    }
    return next;
  }

  private int scanQuoted() {
    valueStart++;
    valueEnd = Words.indexOf(bytes, (byte) '"', valueStart, length);
    while (valueEnd < length && bytes[valueEnd + 1] == '"') {
      valueEnd = Words.indexOf(bytes, (byte) '"', valueEnd + 2, length);
    }
    if (valueEnd == length) {
      misquoted = true;
      return length;
    }
    int next = nextBreak(valueEnd + 1);
    misquoted |= skipSpaces(valueEnd + 1) < next;
    return next;
  }

  private int skipSpaces(int from) {
    int at = from;
    while (bytes[at] == ' ' && separatorStart != ' ') {
      at++;
    }
    return at;
  }
}
