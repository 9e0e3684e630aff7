package dev.millrace.libraries.parquet.reading;

import static java.util.Objects.requireNonNull;

import dev.millrace.libraries.formats.Words;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Some entries of a leaf as the file stores them: as numbers, as bytes, or as keys of a dictionary.
 * Floats are held as their bits. Pages add only the values that are present, and {@link #finish}
 * then moves each to its row, and leaves a null row zero or empty.
 */
final class StoredValues {
  /** A word can be read from the start of any value, and a column copies two at a time. */
  private static final int SLACK = 2 * Words.SLACK;

  private static final byte[] NO_BYTES = new byte[SLACK];

  private final int capacity;
  private long @Nullable [] numbers;
  private int @Nullable [] offsets;
  private int @Nullable [] keys;
  private byte[] bytes = NO_BYTES;
  private boolean @Nullable [] nulls;
  private int count;
  private int size;
  private long length;

  StoredValues(int capacity) {
    this.capacity = capacity;
  }

  /** Makes one for keys, in an array that it only borrows. */
  StoredValues(int capacity, int[] keys) {
    this(capacity);
    this.keys = keys;
  }

  long[] numbers() {
    if (numbers == null) {
      numbers = new long[capacity];
    }
    return numbers;
  }

  int[] keys() {
    return requireNonNull(keys);
  }

  /** Returns where each value starts in {@link #bytes}, and then where the last one ends. */
  int[] offsets() {
    if (offsets == null) {
      offsets = new int[capacity + 1];
    }
    return offsets;
  }

  byte[] bytes() {
    return bytes;
  }

  /** Returns {@link #bytes} with room for so many in all. */
  byte[] bytesFor(long total) {
    if (total + SLACK > bytes.length) {
      bytes = Arrays.copyOf(bytes, Math.toIntExact(Math.max(total + SLACK, 3L * bytes.length / 2)));
    }
    return bytes;
  }

  ByteBuffer buffer(int row) {
    return ByteBuffer.wrap(bytes, offsets()[row], offsets()[row + 1] - offsets()[row]);
  }

  /** Returns which rows are null, or null if none is. */
  boolean @Nullable [] nulls() {
    return nulls;
  }

  boolean isNull(int row) {
    return nulls != null && nulls[row];
  }

  /** Returns {@link #nulls}, for a page to fill in. */
  boolean[] nullsToFill() {
    if (nulls == null) {
      nulls = new boolean[capacity];
    }
    return nulls;
  }

  /** Returns how many values have been added, which is where the next one goes. */
  int count() {
    return count;
  }

  /** Returns how many rows have been added. */
  int size() {
    return size;
  }

  /** Returns the bytes that the values take, or that their keys stand for. */
  long length() {
    return length;
  }

  void addedValues(int values, long theirLength) {
    count += values;
    length += theirLength;
  }

  void addedRows(int rows) {
    size += rows;
  }

  /** Returns whether all its numbers lie from one to another. */
  boolean liesWithin(long least, long greatest) {
    long[] values = numbers();
    for (int row = 0; row < size; row++) {
      if (values[row] < least || values[row] > greatest) {
        return false;
      }
    }
    return true;
  }

  StoredValues finish(int keyOfNull) {
    if (count == size) {
      nulls = null;
    } else if (keys != null) {
      spread(keys, nullsToFill(), keyOfNull);
    } else if (numbers != null) {
      spread(numbers, nullsToFill());
    } else {
      spreadEnds(offsets(), nullsToFill());
    }
    return this;
  }

  // These go from the end, so that no value is overwritten before it has moved.

  private void spread(int[] values, boolean[] absent, int filler) {
    for (int row = size - 1, next = count - 1; row > next; row--) {
      values[row] = absent[row] ? filler : values[next--];
    }
  }

  private void spread(long[] values, boolean[] absent) {
    for (int row = size - 1, next = count - 1; row > next; row--) {
      values[row] = absent[row] ? 0 : values[next--];
    }
  }

  private void spreadEnds(int[] ends, boolean[] absent) {
    for (int row = size, next = count; row > next; row--) {
      ends[row] = ends[next];
      next -= absent[row - 1] ? 0 : 1;
    }
  }
}
