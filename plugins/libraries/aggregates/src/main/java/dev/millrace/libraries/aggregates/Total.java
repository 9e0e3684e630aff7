package dev.millrace.libraries.aggregates;

import dev.millrace.api.data.Column;
import java.util.Arrays;

/** A sum with the count of its values, which gives {@code sum} or {@code avg}. */
abstract class Total implements Accumulator {
  /** For each group, the values that are not null. */
  long[] counts = {};

  private final boolean average;

  Total(boolean average) {
    this.average = average;
  }

  @Override
  public void grow(int groups) {
    counts = Arrays.copyOf(counts, groups);
  }

  @Override
  public final int write(int group, Column.Builder into) {
    if (counts[group] == 0) {
      into.addNull();
    } else if (average) {
      writeAverage(group, into);
    } else {
      writeSum(group, into);
    }
    return 0;
  }

  abstract void writeSum(int group, Column.Builder into);

  abstract void writeAverage(int group, Column.Builder into);
}
