package dev.millrace.libraries.aggregates;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.TimeColumn;
import java.util.Arrays;

/** Slots for timestamps or instants. */
final class TimeSlots extends Slots {
  private long[] seconds = {};
  private int[] nanos = {};

  @Override
  void resize(int slots) {
    seconds = Arrays.copyOf(seconds, slots);
    nanos = Arrays.copyOf(nanos, slots);
  }

  @Override
  void store(int slot, Column values, int row) {
    TimeColumn times = (TimeColumn) values;
    seconds[slot] = times.epochSecond(row);
    nanos[slot] = times.nano(row);
  }

  @Override
  int load(int slot, Column.Builder into) {
    ((TimeColumn.Builder) into).add(seconds[slot], nanos[slot]);
    return 0;
  }

  @Override
  public int compare(int slot, Column values, int row) {
    TimeColumn times = (TimeColumn) values;
    int order = Long.compare(seconds[slot], times.epochSecond(row));
    return order != 0 ? order : Integer.compare(nanos[slot], times.nano(row));
  }
}
