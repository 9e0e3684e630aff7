package dev.millrace.profile;

import dev.millrace.api.data.Type;
import dev.millrace.api.profile.ColumnProfile.ValueRange;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The least and the greatest of some values of one class. */
final class MinMax {
  private @Nullable Object min;
  private @Nullable Object max;

  /** Takes a value, and returns whether it is greater than all before it. */
  boolean add(Object value) {
    boolean greatest = max == null || compare(value, max) > 0;
    if (greatest) {
      max = value;
    }
    if (min == null || (!greatest && compare(value, min) < 0)) {
      min = value;
    }
    return greatest;
  }

  /** Like {@link #add(Object)}, for text or binary, of which it keeps only the start. */
  boolean add(byte[] data, int start, int whole) {
    int end = start + Math.min(whole - start, Labels.BYTES);
    boolean inside =
        max instanceof byte[] high
            && Arrays.compareUnsigned(data, start, end, high, 0, high.length) <= 0
            && min instanceof byte[] low
            && Arrays.compareUnsigned(data, start, end, low, 0, low.length) >= 0;
    return !inside && add(Arrays.copyOfRange(data, start, end));
  }

  /** Takes its integers for decimals from now on. */
  void widenToDecimal() {
    min = min instanceof Long whole ? BigDecimal.valueOf(whole) : min;
    max = max instanceof Long whole ? BigDecimal.valueOf(whole) : max;
  }

  void addAll(MinMax other) {
    if (other.min != null && other.max != null) {
      add(other.min);
      add(other.max);
    }
  }

  @SuppressWarnings("unchecked")
  private static int compare(Object one, Object other) {
    return one instanceof byte[] bytes
        ? Arrays.compareUnsigned(bytes, (byte[]) other)
        : ((Comparable<Object>) one).compareTo(other);
  }

  boolean hasSeveral() {
    return min != null && max != null && compare(min, max) != 0;
  }

  @Nullable ValueRange range(Type order) {
    return min == null || max == null
        ? null
        : new ValueRange(order, label(order, min), label(order, max));
  }

  private static String label(Type type, Object value) {
    return value instanceof byte[] bytes
        ? Labels.of(type, bytes, 0, bytes.length)
        : Labels.of(value instanceof BigDecimal ? Type.DECIMAL : type, value);
  }
}
