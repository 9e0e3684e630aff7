package dev.millrace.libraries.aggregates;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.DoubleColumn;
import java.util.Arrays;

/** Slots for numbers. */
final class DoubleSlots extends Slots {
  private double[] doubles = {};

  @Override
  void resize(int slots) {
    doubles = Arrays.copyOf(doubles, slots);
  }

  @Override
  void store(int slot, Column values, int row) {
    doubles[slot] = ((DoubleColumn) values).getDouble(row);
  }

  @Override
  int load(int slot, Column.Builder into) {
    ((DoubleColumn.Builder) into).add(doubles[slot]);
    return 0;
  }

  @Override
  public int compare(int slot, Column values, int row) {
    // Adding zero turns -0.0 into 0.0, and Double.compare makes NaN the largest.
    return Double.compare(doubles[slot] + 0.0, ((DoubleColumn) values).getDouble(row) + 0.0);
  }
}
