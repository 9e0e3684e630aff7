package dev.millrace.libraries.parquet.reading;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some places, in ascending order: rows of a row group, or values of a page. Each is {@code base}
 * plus an offset.
 *
 * @param offsets null if they count up from 0
 * @param from where its offsets start in the array
 */
record Selection(long base, int @Nullable [] offsets, int from, int size) {
  static Selection consecutive(long first, int size) {
    return new Selection(first, null, 0, size);
  }

  long get(int index) {
    return base + (offsets == null ? index : offsets[from + index]);
  }

  /** Returns the place after its last. */
  long end() {
    return get(size - 1) + 1;
  }

  /** Returns so many of its places, from an index on. */
  Selection slice(int index, int count) {
    return offsets == null
        ? consecutive(base + index, count)
        : new Selection(base, offsets, from + index, count);
  }

  /** Returns its places that lie before another. */
  Selection before(long end) {
    if (end() <= end) {
      return this;
    } else if (offsets == null) {
      return slice(0, (int) (end - base));
    }
    int found = Arrays.binarySearch(offsets, from, from + size, (int) (end - base));
    return slice(0, (found < 0 ? -found - 1 : found) - from);
  }

  /** Returns the same places, counted from another. */
  Selection relativeTo(long origin) {
    return new Selection(base - origin, offsets, from, size);
  }

  /** Returns its places at some ascending indexes. It may keep the array. */
  Selection keep(int[] indexes) {
    if (offsets == null) {
      return new Selection(base, indexes, 0, indexes.length);
    }
    int[] kept = new int[indexes.length];
    for (int i = 0; i < kept.length; i++) {
      kept[i] = offsets[from + indexes[i]];
    }
    return new Selection(base, kept, 0, kept.length);
  }
}
