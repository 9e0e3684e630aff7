package dev.millrace.transforms.window;

import dev.millrace.api.data.Batch;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.LongColumn;
import java.util.Arrays;

/** Numbers or ranks each key's rows. For a rank, the last column says which rows tie. */
final class Numbering implements WindowFunction {
  static final int BYTES = 2 * Long.BYTES;

  enum Kind {
    ROW_NUMBER,
    RANK,
    DENSE_RANK
  }

  private final Kind kind;
  private long[] counts = {};
  private long[] numbers = {};

  Numbering(Kind kind) {
    this.kind = kind;
  }

  @Override
  public void grow(int keys) {
    counts = Arrays.copyOf(counts, keys);
    numbers = Arrays.copyOf(numbers, keys);
  }

  @Override
  public int next(int[] keys, Batch rows, int row, Column.Builder into) {
    int key = keys[row];
    counts[key]++;
    if (kind == Kind.ROW_NUMBER || !ties(rows, row)) {
      numbers[key] = kind == Kind.DENSE_RANK ? numbers[key] + 1 : counts[key];
    }
    ((LongColumn.Builder) into).add(numbers[key]);
    return 0;
  }

  private static boolean ties(Batch rows, int row) {
    return ((LongColumn) rows.column(rows.columns().size() - 1)).getLong(row) != 0;
  }
}
