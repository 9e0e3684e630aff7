package dev.millrace.transforms.csvinput;

import dev.millrace.libraries.formats.Headings;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How the rows of one file are laid out. The three counts differ where lines end in separators.
 *
 * @param columns for each field, the index of its value in a row, or {@link Headings#ABSENT}
 * @param names those of the header, if there is one
 * @param least the fewest values that a row may have
 * @param filled how many values may hold something; any after them must be empty
 * @param most the most values that a row may have
 * @param positional whether the file has no header
 * @param ragged whether a row may have any number of values all the same
 */
record CsvLayout(
    CsvDialect dialect,
    int[] columns,
    List<String> names,
    int least,
    int filled,
    int most,
    boolean positional,
    boolean ragged) {
  /** Returns that of a file whose columns go by position, about which nothing is guessed. */
  static CsvLayout positional(CsvDialect dialect, int width, boolean ragged) {
    return new CsvLayout(
        dialect, IntStream.range(0, width).toArray(), List.of(), width, width, width, true, ragged);
  }

  /** Returns it with another number of values that may hold something. */
  CsvLayout filledTo(int count) {
    return new CsvLayout(dialect, columns, names, least, count, most, positional, ragged);
  }

  /** In such a file a blank line is a null, not an empty row. */
  boolean isOneColumn() {
    return most == 1 && !ragged;
  }
}
