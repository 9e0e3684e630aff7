package dev.millrace.libraries.aggregates;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.Type;
import dev.millrace.api.run.Context;
import java.util.Arrays;

/** Numbered places that each hold a value of one type, unboxed. They start as null. */
public abstract sealed class Slots implements AutoCloseable
    permits LongSlots, DoubleSlots, DecimalSlots, TimeSlots, BytesSlots {
  private boolean[] filled = {};

  Slots() {}

  /** Returns no slots yet. Long values reserve their own memory, and go to disk without it. */
  public static Slots of(Type type, Context context) {
    return switch (type) {
      case INTEGER, BOOLEAN, DATE -> new LongSlots();
      case NUMBER -> new DoubleSlots();
      case DECIMAL -> new DecimalSlots(context);
      case TIMESTAMP, INSTANT -> new TimeSlots();
      case TEXT, BINARY -> new BytesSlots(context);
    };
  }

  /** Returns the memory that the caller accounts for, for each slot. */
  public static int bytes(Type type) {
    return 1
        + switch (type) {
          case INTEGER, BOOLEAN, DATE, NUMBER -> Long.BYTES;
          case DECIMAL -> DecimalSlots.BYTES;
          case TIMESTAMP, INSTANT -> Long.BYTES + Integer.BYTES;
          case TEXT, BINARY -> ByteStrings.BYTES;
        };
  }

  /** Makes room for a number of slots in all. */
  public final void grow(int slots) {
    filled = Arrays.copyOf(filled, slots);
    resize(slots);
  }

  /** Returns whether a slot holds null. */
  public final boolean isNull(int slot) {
    return !filled[slot];
  }

  /** Puts a row's value, which may be null, in a slot. */
  public final void set(int slot, Column values, int row) {
    filled[slot] = !values.isNull(row);
    if (filled[slot]) {
      store(slot, values, row);
    }
  }

  /** Adds a slot's value to a column, and returns its length if it is text or binary, or else 0. */
  public final int write(int slot, Column.Builder into) {
    if (filled[slot]) {
      return load(slot, into);
    }
    into.addNull();
    return 0;
  }

  /** Compares a slot's value with a row's, in the order of a sort. Neither may be null. */
  public abstract int compare(int slot, Column values, int row);

  /** Gives back the memory and the file that long values took. */
  @Override
  public void close() {}

  abstract void resize(int slots);

  abstract void store(int slot, Column values, int row);

  abstract int load(int slot, Column.Builder into);
}
