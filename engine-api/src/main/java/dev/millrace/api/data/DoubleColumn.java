package dev.millrace.api.data;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A column of floating-point numbers. */
public final class DoubleColumn extends Column {
  private final double[] values;

  private DoubleColumn(double[] values, int size, boolean @Nullable [] nulls) {
    super(Type.NUMBER, size, nulls);
    this.values = values;
  }

  /**
   * Returns a column that takes over the arrays; the caller must not change them afterwards.
   *
   * @param nulls which rows are null, or null if none is
   */
  public static DoubleColumn wrap(double[] values, int size, boolean @Nullable [] nulls) {
    return new DoubleColumn(values, size, nulls);
  }

  /** Returns a row's value. */
  public double getDouble(int row) {
    return values[row];
  }

  @Override
  Object box(int row) {
    return values[row];
  }

  @Override
  long valueBytes() {
    return 8L * values.length;
  }

  @Override
  Column take(int[] rows, int count, boolean @Nullable [] nulls) {
    double[] taken = new double[count];
    for (int i = 0; i < count; i++) {
      taken[i] = values[rows[i]];
    }
    return new DoubleColumn(taken, count, nulls);
  }

  @Override
  Column gather(Column[] sources, int[] picks, int[] rows, int count, boolean @Nullable [] nulls) {
    double[] taken = new double[count];
    for (int i = 0; i < count; i++) {
      taken[i] = ((DoubleColumn) sources[picks[i]]).values[rows[i]];
    }
    return new DoubleColumn(taken, count, nulls);
  }

  /** Builds a {@link DoubleColumn}. */
  public static final class Builder extends Column.Builder {
    private double[] values;

    /** Makes an empty builder with room for some rows. */
    public Builder(int capacity) {
      super(Type.NUMBER);
      values = new double[capacity];
    }

    /** Adds a value. */
    public void add(double value) {
      if (size == values.length) {
        values = Arrays.copyOf(values, grown(size));
      }
      values[size++] = value;
    }

    @Override
    void addZero() {
      add(0);
    }

    @Override
    void unbox(Object value) {
      add((Double) value);
    }

    @Override
    public DoubleColumn build() {
      return new DoubleColumn(values, size, nulls());
    }
  }
}
