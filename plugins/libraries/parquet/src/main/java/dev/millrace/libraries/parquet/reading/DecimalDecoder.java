package dev.millrace.libraries.parquet.reading;

import static java.util.Objects.requireNonNull;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;

import dev.millrace.api.data.Column;
import dev.millrace.api.data.DecimalColumn;
import dev.millrace.api.data.Field;
import dev.millrace.api.data.Type;
import dev.millrace.libraries.formats.Words;
import dev.millrace.libraries.parquet.PowersOfTen;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** Decodes one column of decimals. */
final class DecimalDecoder extends Decoder {
  private static final int WIDE_BYTES = 16;
  private static final int MOST_BYTES = DecimalColumn.MAX_DIGITS / 2;
  private static final String TOO_LONG =
      "the value is longer than the limit of %s digits for a decimal"
          .formatted(DecimalColumn.MAX_DIGITS);

  private final boolean areBytes;
  private final int scale;

  /** The zeros that parquet-output added to every value, and that are taken off again. */
  private final int padding;

  /** Multiplying by this divides by 5 to the power of the padding, where that leaves no rest. */
  private final long inverse;

  DecimalDecoder(Field.Hints hints, boolean areBytes, int scale, int padding) {
    super(Type.DECIMAL, hints);
    this.areBytes = areBytes;
    this.scale = scale;
    this.padding = padding;
    inverse =
        padding == 0
            ? 1
            : BigInteger.valueOf(5)
                .pow(padding)
                .modInverse(BigInteger.ONE.shiftLeft(Long.SIZE))
                .longValue();
  }

  /** Returns the decoder of a leaf, or null if its scale is out of range. */
  static @Nullable Decoder decoder(SchemaElement element, @Nullable String notedScale) {
    boolean logical = element.isSetLogicalType();
    int scale = logical ? element.getLogicalType().getDECIMAL().getScale() : element.getScale();
    int precision =
        logical ? element.getLogicalType().getDECIMAL().getPrecision() : element.getPrecision();
    if (scale < 0 || scale > DecimalColumn.MAX_DIGITS) {
      return null;
    }
    boolean noted =
        notedScale != null && notedScale.matches("[0-9]{1,2}") && scale <= PowersOfTen.MOST;
    return new DecimalDecoder(
        noted ? Field.Hints.NONE : new Field.Hints(null, precision, scale),
        element.getType() != INT32 && element.getType() != INT64,
        scale,
        noted ? Math.max(0, scale - Integer.parseInt(requireNonNull(notedScale))) : 0);
  }

  @Override
  @Nullable String add(StoredValues values, int row, Column.Builder into) {
    if (!areBytes) {
      return add(BigInteger.valueOf(values.numbers()[row]), into);
    }
    int start = values.offsets()[row];
    int length = values.offsets()[row + 1] - start;
    if (length == 0 || length > MOST_BYTES) {
      return length == 0 ? "the decimal has no digits" : TOO_LONG;
    }
    return add(new BigInteger(values.bytes(), start, length), into);
  }

  @Override
  @Nullable Column atOnce(StoredValues values) {
    if (scale > DecimalColumn.MAX_COMPACT_SCALE) {
      return null;
    }
    long[] digits = areBytes ? fromBytes(values) : unpadded(values.numbers(), values.size());
    return digits == null
        ? null
        : DecimalColumn.wrap(digits, scale - padding, values.size(), values.nulls());
  }

  private long @Nullable [] unpadded(long[] numbers, int size) {
    if (padding == 0) {
      return numbers;
    }
    long[] digits = new long[size];
    for (int row = 0; row < size; row++) {
      if (!setIfCompact(numbers[row] >> (Long.SIZE - 1), numbers[row], digits, row)) {
        return null;
      }
    }
    return digits;
  }

  /** Reads numbers that are written in two's complement, their highest bytes first. */
  private long @Nullable [] fromBytes(StoredValues values) {
    byte[] bytes = values.bytes();
    int[] offsets = values.offsets();
    long[] digits = new long[values.size()];
    for (int row = 0; row < digits.length; row++) {
      int length = offsets[row + 1] - offsets[row];
      if (length > 0 && length <= WIDE_BYTES) {
        // Shifts count modulo 64, so this is a short number whole, or the high half of a wide one.
        long first = Long.reverseBytes(Words.word(bytes, offsets[row])) >> (-length * Byte.SIZE);
        boolean isWide = length > Long.BYTES;
        long low =
            isWide ? Long.reverseBytes(Words.word(bytes, offsets[row + 1] - Long.BYTES)) : first;
        if (!setIfCompact(isWide ? first : first >> (Long.SIZE - 1), low, digits, row)) {
          return null;
        }
      } else if (!values.isNull(row)) {
        return null;
      }
    }
    return digits;
  }

  /** Sets a number of 128 bits, less its padding, and returns whether that fits in a long. */
  private boolean setIfCompact(long high, long low, long[] digits, int row) {
    if (padding == 0) {
      digits[row] = low;
      return high == low >> (Long.SIZE - 1);
    }
    long value = ((low >>> padding) | (high << (Long.SIZE - padding))) * inverse;
    long factor = PowersOfTen.of(padding);
    digits[row] = value;
    return value * factor == low && Math.multiplyHigh(value, factor) == high;
  }

  private @Nullable String add(BigInteger digits, Column.Builder into) {
    BigDecimal value = new BigDecimal(digits, scale);
    if (value.precision() > DecimalColumn.MAX_DIGITS) {
      return TOO_LONG;
    }
    // Another program may have changed the values and kept the note.
    BigDecimal unpadded = value.setScale(scale - padding, RoundingMode.DOWN);
    into.addValue(unpadded.compareTo(value) == 0 ? unpadded : value);
    return null;
  }
}
