package dev.millrace.libraries.aggregates;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.DecimalColumn;
import dev.millrace.api.data.DoubleColumn;
import dev.millrace.api.data.LongColumn;
import java.util.Arrays;

/** Variance and standard deviation, by Welford's method, which large means do not upset. */
final class Spread implements Accumulator {
  static final int BYTES = Long.BYTES + 2 * Double.BYTES;

  private final int field;
  private final boolean sample;
  private final boolean root;
  private long[] counts = {};
  private double[] means = {};

  /** The sum of the squared distances from the mean. */
  private double[] squares = {};

  Spread(int field, boolean sample, boolean root) {
    this.field = field;
    this.sample = sample;
    this.root = root;
  }

  @Override
  public void grow(int groups) {
    counts = Arrays.copyOf(counts, groups);
    means = Arrays.copyOf(means, groups);
    squares = Arrays.copyOf(squares, groups);
  }

  @Override
  public void add(int[] groups, Batch rows, int from, int to) {
    Column values = rows.column(field);
    for (int row = from; row < to; row++) {
      if (!values.isNull(row)) {
        int group = groups[row];
        double value = asDouble(values, row);
        double distance = value - means[group];
        counts[group]++;
        means[group] += distance / counts[group];
        squares[group] += distance * (value - means[group]);
      }
    }
  }

  static double asDouble(Column values, int row) {
    if (values instanceof DoubleColumn numbers) {
      return numbers.getDouble(row);
    }
    return values instanceof LongColumn integers
        ? (double) integers.getLong(row)
        : ((DecimalColumn) values).getDecimal(row).doubleValue();
  }

  @Override
  public int write(int group, Column.Builder into) {
    long divisor = sample ? counts[group] - 1 : counts[group];
    if (divisor < 1) {
      into.addNull();
    } else {
      double variance = squares[group] / divisor;
      ((DoubleColumn.Builder) into).add(root ? Math.sqrt(variance) : variance);
    }
    return 0;
  }
}
