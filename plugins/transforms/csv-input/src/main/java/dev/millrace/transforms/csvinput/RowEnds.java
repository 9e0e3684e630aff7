package dev.millrace.transforms.csvinput;

import dev.millrace.libraries.formats.Words;

/**
 * Finds where whole rows end, in bytes that arrive bit by bit. It goes from quote to quote, since
 * every line end outside quotes ends a row. Offsets count from the start of the first row.
 */
final class RowEnds {
  private final Dialect dialect;
  private int scanned;
  private int whole;
  private boolean inQuotes;

  /** A quote here is the second of a pair, and so opens again what the first one closed. */
  private int afterClosingQuote = -1;

  RowEnds(Dialect dialect) {
    this.dialect = dialect;
  }

  int scanned() {
    return scanned;
  }

  /** Returns the length of the whole rows among the scanned bytes. */
  int whole() {
    return whole;
  }

  boolean isInQuotes() {
    return inQuotes;
  }

  /** Scans on, up to an offset. */
  void scan(byte[] bytes, int start, int offset) {
    while (scanned < offset) {
      passQuote(bytes, start, start + offset);
    }
  }

  private void passQuote(byte[] bytes, int start, int end) {
    int from = start + scanned;
    int quote = Words.indexOf(bytes, (byte) '"', from, end);
    if (!inQuotes) {
      int lineEnd = Bytes.lastLineEnd(bytes, from, quote);
      whole = lineEnd < from ? whole : lineEnd + 1 - start;
    }
    scanned = Math.min(quote + 1, end) - start;
    if (quote == end) {
      return;
    }
    if (inQuotes) {
      inQuotes = false;
      afterClosingQuote = scanned;
    } else {
      inQuotes = quote - start == afterClosingQuote || dialect.startsValue(bytes, start, quote);
    }
  }
}
