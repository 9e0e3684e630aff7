package dev.millrace.transforms.csvinput;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * How a file separates its values.
 *
 * @param separator one character, as UTF-8
 * @param padded whether the spaces around a value are no part of it
 */
record Dialect(byte[] separator, boolean padded) {
  Dialect(String separator, boolean padded) {
    this(separator.getBytes(UTF_8), padded && !separator.equals(" "));
  }

  static boolean canSeparate(String separator) {
    return separator.codePointCount(0, separator.length()) == 1
        && !"\"\r\n\ufeff".contains(separator);
  }

  boolean separatorAt(byte[] bytes, int at) {
    for (int i = 0; i < separator.length; i++) {
      if (bytes[at + i] != separator[i]) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether a quote that is outside quotes starts a value. Any other is text. */
  boolean startsValue(byte[] bytes, int rowsStart, int quote) {
    int at = quote;
    while (padded && at > rowsStart && bytes[at - 1] == ' ') {
      at--;
    }
    return at == rowsStart
        || Bytes.isLineEnd(bytes[at - 1])
        || (at - separator.length >= rowsStart && separatorAt(bytes, at - separator.length));
  }

  /** Returns whether a line holds nothing but spaces and tabs that separate nothing. */
  boolean isBlank(byte[] bytes, int start, int end) {
    for (int at = start; at < end; at++) {
      if ((bytes[at] != ' ' && bytes[at] != '\t') || bytes[at] == separator[0]) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether a line that is not blank holds nothing but separators. */
  boolean isBare(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end) {
      if (separatorAt(bytes, at)) {
        at += separator.length;
      } else if (padded && bytes[at] == ' ') {
        at++;
      } else {
        return false;
      }
    }
    return true;
  }
}
