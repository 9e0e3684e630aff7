package dev.millrace.api.data;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A column of timestamps or instants, as seconds since 1970-01-01T00:00:00 and nanoseconds within
 * the second. A timestamp is counted as if it were in UTC.
 */
public final class TimeColumn extends Column {
  private final long[] seconds;
  private final int[] nanos;

  private TimeColumn(Type type, long[] seconds, int[] nanos, int size, boolean @Nullable [] nulls) {
    super(type, size, nulls);
    if (type != Type.TIMESTAMP && type != Type.INSTANT) {
      throw new IllegalArgumentException("a TimeColumn cannot hold " + type);
    }
    this.seconds = seconds;
    this.nanos = nanos;
  }

  /**
   * Returns a column that takes over the arrays; the caller must not change them afterwards.
   *
   * @param nulls which rows are null, or null if none is
   */
  public static TimeColumn wrap(
      Type type, long[] seconds, int[] nanos, int size, boolean @Nullable [] nulls) {
    return new TimeColumn(type, seconds, nanos, size, nulls);
  }

  /** Returns a row's whole seconds since 1970-01-01T00:00:00. */
  public long epochSecond(int row) {
    return seconds[row];
  }

  /** Returns a row's nanoseconds after its second, from 0 to 999,999,999. */
  public int nano(int row) {
    return nanos[row];
  }

  @Override
  Object box(int row) {
    return type() == Type.INSTANT
        ? Instant.ofEpochSecond(seconds[row], nanos[row])
        : LocalDateTime.ofEpochSecond(seconds[row], nanos[row], ZoneOffset.UTC);
  }

  @Override
  long valueBytes() {
    return 12L * seconds.length;
  }

  @Override
  Column take(int[] rows, int count, boolean @Nullable [] nulls) {
    return gather(new Column[] {this}, new int[count], rows, count, nulls);
  }

  @Override
  Column gather(Column[] sources, int[] picks, int[] rows, int count, boolean @Nullable [] nulls) {
    long[] takenSeconds = new long[count];
    int[] takenNanos = new int[count];
    for (int i = 0; i < count; i++) {
      TimeColumn source = (TimeColumn) sources[picks[i]];
      takenSeconds[i] = source.seconds[rows[i]];
      takenNanos[i] = source.nanos[rows[i]];
    }
    return new TimeColumn(type(), takenSeconds, takenNanos, count, nulls);
  }

  /** Builds a {@link TimeColumn}. */
  public static final class Builder extends Column.Builder {
    private long[] seconds;
    private int[] nanos;

    /** Makes an empty builder with room for some rows. */
    public Builder(Type type, int capacity) {
      super(type);
      seconds = new long[capacity];
      nanos = new int[capacity];
    }

    /** Adds a value, as {@link #epochSecond} and {@link #nano} will give it. */
    public void add(long epochSecond, int nano) {
      if (size == seconds.length) {
        seconds = Arrays.copyOf(seconds, grown(size));
        nanos = Arrays.copyOf(nanos, seconds.length);
      }
      nanos[size] = nano;
      seconds[size++] = epochSecond;
    }

    @Override
    void addZero() {
      add(0, 0);
    }

    @Override
    void unbox(Object value) {
      Instant instant =
          value instanceof LocalDateTime time ? time.toInstant(ZoneOffset.UTC) : (Instant) value;
      add(instant.getEpochSecond(), instant.getNano());
    }

    @Override
    public TimeColumn build() {
      return new TimeColumn(type, seconds, nanos, size, nulls());
    }
  }
}
