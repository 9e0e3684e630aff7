package dev.millrace.libraries.parquet.reading;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.formats.Conversion;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The distinct values of a leaf in one row group, each decoded once. */
final class Dictionary {
  /** Values up to this long are counted as if all were the longest, which spares a look at each. */
  private static final int SHORT = 32;

  private final Column values;
  private final Map<Integer, String> faults = new HashMap<>();
  private final int longest;

  /** With one more value, for the key of a null row. It is made on first use. */
  private @Nullable Column extended;

  Dictionary(StoredValues stored, Decoder decoder) {
    values = decoder.decode(stored, faults::put);
    longest = values instanceof BytesColumn bytes ? longest(bytes) : 0;
  }

  private static int longest(BytesColumn values) {
    int longest = 0;
    for (int key = 0; key < values.size(); key++) {
      longest = Math.max(longest, values.length(key));
    }
    return longest;
  }

  Type type() {
    return values.type();
  }

  int keyOfNull() {
    return values.size();
  }

  /** Returns the value of each key, and reports the bad ones. */
  Column values(Conversion.Faults listener) {
    faults.forEach(listener::add);
    return values;
  }

  /**
   * Returns for how many of some keys, at least one, the values surely take about so many bytes.
   */
  int fitting(int count, long bytes) {
    return (int) Math.min(count, 1 + bytes / Math.max(1, longest));
  }

  /** Throws unless it has some keys, and returns about the bytes of their values. */
  long check(int[] keys, int from, int to) {
    int last = values.size() - 1;
    int signs = 0;
    for (int at = from; at < to; at++) {
      signs |= keys[at] | (last - keys[at]);
    }
    if (signs < 0) {
      throw new IllegalArgumentException("a key is not in the dictionary");
    }
    return longest <= SHORT ? (long) longest * (to - from) : length(keys, from, to);
  }

  private long length(int[] keys, int from, int to) {
    long length = 0;
    for (int at = from; at < to; at++) {
      length += ((BytesColumn) values).length(keys[at]);
    }
    return length;
  }

  /** Returns the values of some rows, and reports the bad ones. */
  Column lookUp(StoredValues rows, Conversion.Faults listener) {
    int[] keys = rows.keys();
    for (int row = 0; !faults.isEmpty() && row < rows.size(); row++) {
      String fault = faults.get(keys[row]);
      if (fault != null) {
        listener.add(row, fault);
      }
    }
    if (rows.nulls() != null && extended == null) {
      extended = extend();
    }
    // Batches share one dictionary where they can, since their readers remember it.
    Column all = extended == null || (rows.nulls() == null && !isCoded()) ? values : extended;
    return isCoded()
        ? BytesColumn.coded(
            (BytesColumn) all, Arrays.copyOf(keys, rows.size()), rows.size(), rows.nulls())
        : all.take(keys, rows.size());
  }

  private boolean isCoded() {
    return values instanceof BytesColumn && faults.isEmpty();
  }

  /** A coded column has an empty value for its null rows. */
  private Column extend() {
    if (!isCoded()) {
      return Columns.join(List.of(values, Column.nulls(values.type(), 1)));
    }
    BytesColumn bytes = (BytesColumn) values;
    int[] offsets = new int[bytes.size() + 2];
    for (int key = 0; key < offsets.length; key++) {
      offsets[key] = bytes.start(Math.min(key, bytes.size()));
    }
    return BytesColumn.wrap(bytes.type(), bytes.data(), offsets, bytes.size() + 1, null);
  }
}
