package dev.millrace.transforms.csvinput;

import dev.millrace.libraries.formats.FileText;
import java.io.IOException;

/** The mark with which some programs start a file. */
final class ByteOrderMark {
  private ByteOrderMark() {}

  /** Takes that of UTF-8, and fails on one that shows another encoding. */
  static void skip(FileText text, RowBuffer buffer) throws IOException {
    if (startsWith(buffer, 0xef, 0xbb, 0xbf)) {
      buffer.skip(3);
    } else if (startsWith(buffer, 0xff, 0xfe) || startsWith(buffer, 0xfe, 0xff)) {
      throw text.failure(
          1, "the file starts with a UTF-16 byte-order mark; set `encoding: UTF-16`");
    }
  }

  private static boolean startsWith(RowBuffer buffer, int... mark) throws IOException {
    for (int i = 0; i < mark.length; i++) {
      if (buffer.peek(i) != mark[i]) {
        return false;
      }
    }
    return true;
  }
}
