package dev.millrace.libraries.aggregates;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.DoubleColumn;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.expressions.Expression;
import dev.millrace.libraries.tables.Pass;
import java.io.IOException;
import java.util.Arrays;

/**
 * Finds the value at a rank without sorting, so that the values can stay on disk. Each sweep over
 * them settles a few more bits of every group's answer.
 */
final class Percentile implements Accumulator {
  private static final int BITS = 4;
  private static final int DIGITS = 1 << BITS;
  static final int BYTES = (DIGITS + 4) * Long.BYTES;

  /** Where a percentile lies among sorted values. */
  enum Method {
    LINEAR,
    WEIBULL,
    NEAREST_RANK;

    static Method of(Expression name) {
      return switch (String.valueOf(name.as(Type.TEXT).constant())) {
        case "linear" -> LINEAR;
        case "weibull" -> WEIBULL;
        case "nearest-rank" -> NEAREST_RANK;
        default -> throw name.refusal("the method must be 'linear', 'weibull' or 'nearest-rank'");
      };
    }

    /** Returns a place from 1 to the count, which may lie between two values. */
    double place(double fraction, long count) {
      double place =
          switch (this) {
            case LINEAR -> 1 + fraction * (count - 1);
            case WEIBULL -> fraction * (count + 1);
            case NEAREST_RANK -> Math.ceil(fraction * count);
          };
      return Math.max(1, Math.min((double) count, place));
    }
  }

  private final int field;
  private final double fraction;
  private final Method method;
  private final GroupedValues values;
  private long[] counts = {};

  // The values on both sides of each group's place, as bits that order like them when unsigned.
  private long[] lower = {};
  private long[] upper = {};

  Percentile(int field, double percent, Method method, Pass pass) {
    this.field = field;
    this.fraction = percent / 100;
    this.method = method;
    this.values = new GroupedValues(pass);
  }

  @Override
  public void grow(int groups) {
    counts = Arrays.copyOf(counts, groups);
  }

  @Override
  public void add(int[] groups, Batch rows, int from, int to) throws IOException {
    Column column = rows.column(field);
    for (int row = from; row < to; row++) {
      if (!column.isNull(row)) {
        counts[groups[row]]++;
        values.add(groups[row], ordered(Spread.asDouble(column, row)));
      }
    }
  }

  @Override
  public void finish() throws IOException {
    lower = new long[counts.length];
    long[] ranks = new long[counts.length];
    Arrays.setAll(ranks, this::rank);
    long[] tallies = new long[Math.multiplyExact(counts.length, DIGITS)];
    for (int shift = Long.SIZE - BITS; shift >= 0; shift -= BITS) {
      settle(shift, ranks, tallies);
    }
    findUpper();
    values.close();
  }

  private long rank(int group) {
    return (long) method.place(fraction, counts[group]);
  }

  /** Settles one digit, and leaves each rank as that among the values that agree so far. */
  private void settle(int shift, long[] ranks, long[] tallies) throws IOException {
    Arrays.fill(tallies, 0);
    values.forEach(
        (group, value) -> {
          long digit = (value ^ lower[group]) >>> shift;
          if (digit >>> BITS == 0) {
            tallies[group * DIGITS + (int) digit]++;
          }
        });
    for (int group = 0; group < counts.length; group++) {
      int digit = 0;
      while (counts[group] > 0 && ranks[group] > tallies[group * DIGITS + digit]) {
        ranks[group] -= tallies[group * DIGITS + digit++];
      }
      lower[group] |= (long) digit << shift;
    }
  }

  private void findUpper() throws IOException {
    upper = new long[counts.length];
    Arrays.fill(upper, -1);
    long[] notAbove = new long[counts.length];
    values.forEach(
        (group, value) -> {
          if (Long.compareUnsigned(value, lower[group]) <= 0) {
            notAbove[group]++;
          } else if (Long.compareUnsigned(value, upper[group]) < 0) {
            upper[group] = value;
          }
        });
    for (int group = 0; group < counts.length; group++) {
      if (notAbove[group] > rank(group)) {
        upper[group] = lower[group];
      }
    }
  }

  @Override
  public int write(int group, Column.Builder into) {
    if (counts[group] == 0) {
      into.addNull();
      return 0;
    }
    double beyond = method.place(fraction, counts[group]) % 1;
    double low = number(lower[group]);
    boolean between = beyond > 0 && upper[group] != lower[group] && Double.isFinite(low);
    ((DoubleColumn.Builder) into).add(between ? low + beyond * (number(upper[group]) - low) : low);
    return 0;
  }

  private static long ordered(double number) {
    long bits = Double.doubleToLongBits(number + 0.0);
    return bits < 0 ? ~bits : bits ^ Long.MIN_VALUE;
  }

  private static double number(long ordered) {
    return Double.longBitsToDouble(ordered < 0 ? ordered ^ Long.MIN_VALUE : ~ordered);
  }

  @Override
  public void close() {
    values.close();
  }
}
