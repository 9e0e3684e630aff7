package dev.millrace.libraries.aggregates;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.LongColumn;
import java.util.Arrays;

/** Counts rows, or the values of a field that are not null. */
final class Count implements Accumulator {
  static final int BYTES = Long.BYTES;
  static final int EVERY_ROW = -1;

  private final int field;
  private long[] counts = {};

  Count(int field) {
    this.field = field;
  }

  @Override
  public void grow(int groups) {
    counts = Arrays.copyOf(counts, groups);
  }

  @Override
  public void add(int[] groups, Batch rows, int from, int to) {
    Column values = field == EVERY_ROW ? null : rows.column(field);
    for (int row = from; row < to; row++) {
      counts[groups[row]] += values != null && values.isNull(row) ? 0 : 1;
    }
  }

  @Override
  public int write(int group, Column.Builder into) {
    ((LongColumn.Builder) into).add(counts[group]);
    return 0;
  }
}
