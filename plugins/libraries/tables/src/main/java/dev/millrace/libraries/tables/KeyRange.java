package dev.millrace.libraries.tables;

import dev.millrace.api.data.LongColumn;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The ids of integer or date keys that lie close together, in an array by value. That is far
 * smaller than the table, and needs no encoding or hashing.
 */
final class KeyRange {
  private static final int MOST_VALUES_PER_KEY = 4;

  private final long lowest;
  private final int[] ids;
  private int idOfNull = KeyTable.ABSENT;

  private KeyRange(long lowest, int values) {
    this.lowest = lowest;
    ids = new int[values];
    Arrays.fill(ids, KeyTable.ABSENT);
  }

  /**
   * Returns the range of a table's keys, or null if they lie far apart or memory is short.
   *
   * @param pages rows of all the keys
   * @param field the key, which is held in {@link LongColumn}s
   */
  static @Nullable KeyRange of(KeyTable table, List<KeyedBatch> pages, int field) {
    long lowest = Long.MAX_VALUE;
    long highest = Long.MIN_VALUE;
    for (KeyedBatch page : pages) {
      LongColumn keys = (LongColumn) page.rows().column(field);
      for (int row = 0; row < keys.size(); row++) {
        if (!keys.isNull(row)) {
          lowest = Math.min(lowest, keys.getLong(row));
          highest = Math.max(highest, keys.getLong(row));
        }
      }
    }
    long span = highest - lowest;
    long widest = Math.min(Integer.MAX_VALUE / 2, (long) MOST_VALUES_PER_KEY * table.size());
    if (span < 0 || span >= widest || !table.reserve(Integer.BYTES * (span + 1))) {
      return null;
    }
    KeyRange range = new KeyRange(lowest, (int) span + 1);
    pages.forEach(page -> range.add((LongColumn) page.rows().column(field), page.ids()));
    return range;
  }

  /** Returns what {@link KeyTable#find} would. */
  int[] find(LongColumn keys) {
    int[] found = new int[keys.size()];
    for (int row = 0; row < found.length; row++) {
      long offset = keys.getLong(row) - lowest;
      found[row] = offset >= 0 && offset < ids.length ? ids[(int) offset] : KeyTable.ABSENT;
    }
    for (int row = 0; keys.mayHaveNulls() && row < found.length; row++) {
      found[row] = keys.isNull(row) ? idOfNull : found[row];
    }
    return found;
  }

  private void add(LongColumn keys, int[] keyIds) {
    for (int row = 0; row < keyIds.length; row++) {
      if (keys.isNull(row)) {
        idOfNull = keyIds[row];
      } else {
        ids[(int) (keys.getLong(row) - lowest)] = keyIds[row];
      }
    }
  }
}
