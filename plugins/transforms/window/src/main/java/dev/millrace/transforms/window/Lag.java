package dev.millrace.transforms.window;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.aggregates.Slots;
import java.util.Arrays;

/**
 * Gives the value that a key had some rows before. Each key has a ring of its latest values, which
 * gains a slot with each row until it is as long as the offset.
 */
final class Lag implements WindowFunction {
  static final int MOST_OFFSET = 10_000;
  static final int NO_DEFAULT = -1;

  /** The slot through which a value passes straight to the result. */
  private static final int SPARE = 0;

  private final int field;
  private final int offset;
  private final int fallback;
  private final Slots values;

  /** For each slot, the next newer one in its ring; after the newest comes the oldest. */
  private int[] successors = new int[1];

  private int slots = 1;
  private int[] newest = {};
  private int[] lengths = {};

  Lag(int field, int offset, int fallback, Slots values) {
    this.field = field;
    this.offset = offset;
    this.fallback = fallback;
    this.values = values;
    values.grow(slots);
  }

  /** Returns the most memory that a key can come to take. */
  static long bytes(Type type, int offset) {
    return 2L * Integer.BYTES + (long) offset * (Integer.BYTES + Slots.bytes(type));
  }

  @Override
  public void grow(int keys) {
    newest = Arrays.copyOf(newest, keys);
    lengths = Arrays.copyOf(lengths, keys);
  }

  @Override
  public int next(int[] keys, Batch rows, int row, Column.Builder into) {
    if (offset == 0) {
      return copy(rows.column(field), row, into);
    }
    int key = keys[row];
    int bytes = 0;
    if (lengths[key] == offset) {
      newest[key] = successors[newest[key]];
      bytes = values.write(newest[key], into);
    } else {
      lengthen(key);
      if (fallback == NO_DEFAULT) {
        into.addNull();
      } else {
        bytes = copy(rows.column(fallback), row, into);
      }
    }
    values.set(newest[key], rows.column(field), row);
    return bytes;
  }

  private int copy(Column column, int row, Column.Builder into) {
    values.set(SPARE, column, row);
    return values.write(SPARE, into);
  }

  private void lengthen(int key) {
    if (slots == successors.length) {
      int room = Math.toIntExact(Math.min(2L * slots, 1 + (long) offset * newest.length));
      successors = Arrays.copyOf(successors, room);
      values.grow(room);
    }
    int slot = slots++;
    if (lengths[key] == 0) {
      successors[slot] = slot;
    } else {
      successors[slot] = successors[newest[key]];
      successors[newest[key]] = slot;
    }
    newest[key] = slot;
    lengths[key]++;
  }

  @Override
  public void close() {
    values.close();
  }
}
