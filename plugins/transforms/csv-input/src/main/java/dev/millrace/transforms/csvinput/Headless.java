package dev.millrace.transforms.csvinput;

import dev.millrace.libraries.formats.FileText;
import dev.millrace.transforms.csvinput.CsvInput.Settings;
import java.io.IOException;
import java.util.Objects;
import java.util.stream.IntStream;

/** A file whose columns go by position, about which nothing is guessed. */
final class Headless {
  private Headless() {}

  static Layout layout(Settings settings, int width) {
    Dialect dialect =
        new Dialect(
            Objects.requireNonNullElse(settings.separator(), ","),
            Objects.requireNonNullElse(settings.trim(), false));
    return new Layout(
        dialect, IntStream.range(0, width).toArray(), width, width, width, true, settings.ragged());
  }

  /** Leaves the buffer after some rows that are not empty. */
  static void skipTop(FileText text, RowBuffer buffer, Dialect dialect, int rows)
      throws IOException {
    ByteOrderMark.skip(text, buffer);
    int left = rows;
    RowBuffer.Piece row;
    while (left > 0 && (row = buffer.cut(1, dialect)) != null) {
      left -= Bytes.isLineEnd(row.bytes()[0]) ? 0 : 1;
    }
  }
}
