package dev.millrace.libraries.parquet.writing;

import static org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.DecimalColumn;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.LongColumn;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.parquet.PowersOfTen;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Objects;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** A field of decimals, stored as whole numbers of 32, 64 or 128 bits at one scale. */
final class DecimalStorage implements PhysicalColumn {
  private static final int INT32_DIGITS = 9;
  private static final int WIDE_BYTES = 16;

  /** The significant digits that a rounded quotient keeps. A cent's share of 100 million does. */
  private static final int FEWEST_KEPT = 9;

  private final Field field;
  private final boolean declared;
  private final int precision;
  private final int scale;

  DecimalStorage(Field field, @Nullable DecimalSize chosen) {
    this.field = field;
    DecimalSize known = chosen != null ? chosen : DecimalSize.of(field.hints());
    declared = known != null;
    DecimalSize size = Objects.requireNonNullElse(known, DecimalSize.DEFAULT);
    precision = size.precision();
    scale = size.scale();
  }

  @Override
  public Field field() {
    return field;
  }

  @Override
  public SchemaElement element() {
    SchemaElement element =
        new SchemaElement(field.name())
            .setLogicalType(LogicalType.DECIMAL(new DecimalType(scale, precision)))
            .setConverted_type(ConvertedType.DECIMAL)
            .setPrecision(precision)
            .setScale(scale);
    return precision > PowersOfTen.MOST
        ? element.setType(FIXED_LEN_BYTE_ARRAY).setType_length(WIDE_BYTES)
        : element.setType(precision > INT32_DIGITS ? INT64 : INT32);
  }

  @Override
  public Column store(Column values, Faults faults) {
    DecimalColumn decimals = (DecimalColumn) values;
    int size = values.size();
    boolean wide = precision > PowersOfTen.MOST;
    boolean[] nulls = PhysicalColumn.nullsOf(values);
    if (!wide && decimals.commonScale() == scale && fit(decimals, 0, size, precision)) {
      return LongColumn.wrap(Type.INTEGER, decimals.unscaledValues(), size, nulls);
    }
    Digits digits = new Digits(size, wide);
    if (!putCompact(decimals, 0, size, decimals.commonScale(), digits)) {
      for (int row = 0; row < size; row++) {
        int own = decimals.isCompact(row) ? decimals.scale(row) : DecimalColumn.MIXED;
        if (!values.isNull(row) && !putCompact(decimals, row, row + 1, own, digits)) {
          put(decimals, row, digits, faults);
        }
      }
    }
    return digits.column(nulls);
  }

  /** Puts compact rows of one scale, and returns whether they were that and all fit. */
  private boolean putCompact(DecimalColumn decimals, int from, int to, int own, Digits digits) {
    int padding = scale - own;
    if (own == DecimalColumn.MIXED
        || padding < 0
        || padding > PowersOfTen.MOST
        || !fit(decimals, from, to, precision - padding)) {
      return false;
    }
    long factor = PowersOfTen.of(padding);
    for (int row = from; row < to; row++) {
      long value = decimals.unscaled(row);
      digits.set(row, Math.multiplyHigh(value, factor), value * factor);
    }
    return true;
  }

  /** Returns whether some compact rows have at most so many digits. */
  private static boolean fit(DecimalColumn decimals, int from, int to, int digits) {
    long most = digits > PowersOfTen.MOST ? Long.MAX_VALUE : PowersOfTen.of(digits) - 1;
    for (int row = from; row < to; row++) {
      if (decimals.unscaled(row) > most || decimals.unscaled(row) < -most) {
        return false;
      }
    }
    return true;
  }

  private void put(DecimalColumn decimals, int row, Digits digits, Faults faults) {
    BigDecimal value = decimals.getDecimal(row);
    BigDecimal scaled = value.setScale(scale, RoundingMode.HALF_UP);
    boolean mayRound = !declared && field.hints().rounded() && scaled.precision() >= FEWEST_KEPT;
    if (!mayRound && scaled.compareTo(value) != 0) {
      faults.add(
          row,
          "has more than the column's %s digits after the point; round it, or give the field a larger scale in `decimals`"
              .formatted(scale));
      return;
    }
    if (scaled.precision() > precision) {
      faults.add(
          row,
          "has more than the column's %s digits before the point; give the field another precision or scale in `decimals`"
              .formatted(precision - scale));
      return;
    }
    BigInteger whole = scaled.unscaledValue();
    digits.set(row, whole.shiftRight(Long.SIZE).longValue(), whole.longValue());
  }

  @Override
  public int notedScale(Column values) {
    if (declared) {
      return -1;
    }
    DecimalColumn decimals = (DecimalColumn) values;
    int most = 0;
    // With a common scale, the first value speaks for all.
    for (int row = 0; row < values.size() && most != decimals.commonScale(); row++) {
      if (!values.isNull(row)) {
        most =
            Math.max(
                most,
                decimals.isCompact(row) ? decimals.scale(row) : decimals.getDecimal(row).scale());
      }
    }
    return Math.min(most, scale);
  }

  /** Whole numbers of 64 or 128 bits, one for each row. */
  private static final class Digits {
    private final long[] lows;
    private final long @Nullable [] highs;

    Digits(int size, boolean wide) {
      lows = new long[size];
      highs = wide ? new long[size] : null;
    }

    void set(int row, long high, long low) {
      lows[row] = low;
      if (highs != null) {
        highs[row] = high;
      }
    }

    Column column(boolean @Nullable [] nulls) {
      int size = lows.length;
      if (highs == null) {
        return LongColumn.wrap(Type.INTEGER, lows, size, nulls);
      }
      byte[] data = new byte[WIDE_BYTES * size];
      int[] offsets = new int[size + 1];
      int at = 0;
      for (int row = 0; row < size; row++) {
        if (nulls == null || !nulls[row]) {
          at = LittleEndian.put(Long.reverseBytes(highs[row]), Long.BYTES, data, at);
          at = LittleEndian.put(Long.reverseBytes(lows[row]), Long.BYTES, data, at);
        }
        offsets[row + 1] = at;
      }
      return BytesColumn.wrap(Type.BINARY, data, offsets, size, nulls);
    }
  }
}
