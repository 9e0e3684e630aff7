package dev.millrace.transforms.csvoutput;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.libraries.outputs.Words;
import java.util.Arrays;

/** The character between values, and what it means for the quoting of one column. */
final class Separator {
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private final byte[] bytes;
  private final long word;
  private final long firstByteRepeated;
  private final byte quote;
  private final long quoteRepeated;
  private final Quoting quoting;

  Separator(String character, char quote, Quoting quoting) {
    this.quote = (byte) quote;
    this.quoting = quoting;
    quoteRepeated = quote * ONES;
    bytes = character.getBytes(UTF_8);
    word = Words.get(Arrays.copyOf(bytes, Long.BYTES), 0);
    firstByteRepeated = (word & 0xff) * ONES;
  }

  /** Returns the bytes as a word, the first one lowest. */
  long word() {
    return word;
  }

  byte quote() {
    return quote;
  }

  boolean quotesAll() {
    return quoting == Quoting.TEXT;
  }

  int length() {
    return bytes.length;
  }

  /** Returns whether a value that is not text could hold it. */
  boolean occursInFigures() {
    return bytes[0] > 0 && (Character.isLetterOrDigit(bytes[0]) || "+-.:".indexOf(bytes[0]) >= 0);
  }

  /**
   * Returns 0 if none of eight bytes can call for quotes. Otherwise the lowest bit that is set lies
   * in the first that can.
   */
  long suspects(long eight) {
    long separators = eight ^ firstByteRepeated;
    long quotes = eight ^ quoteRepeated;
    return (((separators - ONES) & ~separators)
            | ((quotes - ONES) & ~quotes)
            | ((eight - ('\r' + 1) * ONES) & ~eight))
        & HIGH_BITS;
  }

  /** Returns whether text is to stand in quotes. */
  boolean needsQuotes(byte[] text, int start, int end) {
    if (quoting == Quoting.NEVER || quoting == Quoting.TEXT) {
      return quotesAll();
    }
    boolean readsBack = quoting == Quoting.NEEDED;
    if (readsBack && (start == end || text[start] == ' ' || text[end - 1] == ' ')) {
      return true;
    }
    for (int at = start; at < end; at++) {
      byte value = text[at];
      if (value == quote
          || (readsBack && (value == '\n' || value == '\r'))
          || (value == bytes[0] && isAt(text, at))) {
        return true;
      }
    }
    return false;
  }

  private boolean isAt(byte[] text, int at) {
    return bytes.length == 1 || Arrays.equals(text, at, at + bytes.length, bytes, 0, bytes.length);
  }
}
