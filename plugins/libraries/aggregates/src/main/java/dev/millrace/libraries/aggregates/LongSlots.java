package dev.millrace.libraries.aggregates;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.LongColumn;
import java.util.Arrays;

/** Slots for integers, booleans or dates. */
final class LongSlots extends Slots {
  private long[] longs = {};

  @Override
  void resize(int slots) {
    longs = Arrays.copyOf(longs, slots);
  }

  @Override
  void store(int slot, Column values, int row) {
    longs[slot] = ((LongColumn) values).getLong(row);
  }

  @Override
  int load(int slot, Column.Builder into) {
    ((LongColumn.Builder) into).add(longs[slot]);
    return 0;
  }

  @Override
  public int compare(int slot, Column values, int row) {
    return Long.compare(longs[slot], ((LongColumn) values).getLong(row));
  }
}
