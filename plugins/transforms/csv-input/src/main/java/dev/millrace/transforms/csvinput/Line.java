package dev.millrace.transforms.csvinput;

import java.util.ArrayList;
import java.util.List;

/**
 * A row near the top of a file, where the separator is not yet known.
 *
 * @param bytes {@linkplain Bytes#terminated terminated}, without the line end
 * @param start the offset in the buffer at which it starts
 * @param afterGap whether an empty row comes just before it
 */
record Line(byte[] bytes, int length, int start, boolean afterGap) {
  static final int MOST_COLUMNS = 100_000;

  /**
   * A line's values, as one separator divides it.
   *
   * @param values as written, less their quotes; at most one more than {@link #MOST_COLUMNS}
   * @param names the values, less the spaces around those that have no quotes
   * @param padded whether a space follows every separator
   */
  record Reading(
      Line line,
      String separator,
      List<String> values,
      List<String> names,
      boolean padded,
      boolean misquoted) {
    /** Returns the number of values, less the empty ones at the end. */
    int filled() {
      int count = names.size();
      while (count > 0 && names.get(count - 1).isEmpty()) {
        count--;
      }
      return count;
    }
  }

  int end() {
    return start + length;
  }

  Reading read(String separator) {
    Reading trimmed = read(separator, true);
    return trimmed.padded() ? trimmed : read(separator, false);
  }

  private Reading read(String separator, boolean trim) {
    int most = Math.min(length, MOST_COLUMNS) + 1;
    int[] bounds = new int[2 * most];
    RowScanner scanner = new RowScanner(new Dialect(separator, trim), bytes, length);
    int count = Math.min(most, scanner.scan(bounds, 0, 2, most));
    List<String> values = new ArrayList<>();
    List<String> names = new ArrayList<>();
    int spaced = 0;
    int unspaced = 0;
    for (int i = 0; i < count; i++) {
      int from = bounds[2 * i];
      boolean quoted = RowScanner.isQuoted(bytes, from);
      String value = RowScanner.text(bytes, from, bounds[2 * i + 1]);
      values.add(value);
      names.add(quoted ? value : value.strip());
      if (i > 0 && !value.isEmpty()) {
        if (bytes[from - (quoted ? 2 : 1)] == ' ') {
          spaced++;
        } else {
          unspaced++;
        }
      }
    }
    boolean padded = trim && spaced > 0 && unspaced == 0;
    return new Reading(this, separator, values, names, padded, scanner.wasMisquoted());
  }
}
