package dev.millrace.transforms.tableoutput;

import dev.millrace.api.data.BytesColumn;
import dev.millrace.api.data.Column;
import dev.millrace.api.data.DecimalColumn;
import dev.millrace.api.data.Type;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * PostgreSQL's binary form of a numeric, in words of 16 bits: the count of digits, the weight of
 * the first, the sign, the scale, and the digits, which are in base 10,000 and meet at the point.
 */
final class Numerics {
  private static final int BASE = 10_000;
  private static final int PLACES = 4;
  private static final int NEGATIVE = 0x4000;
  private static final int HEADER_WORDS = 4;
  private static final int[] FILLERS = {1, 1000, 100, 10};
  private static final long LARGEST_SMALL = Long.MAX_VALUE / BASE;

  /** Filled from the end, the last digit first. */
  private final byte[] bytes = new byte[2 * (HEADER_WORDS + DecimalColumn.MAX_DIGITS / PLACES + 2)];

  private int start;

  private Numerics() {}

  static Column encode(DecimalColumn values) {
    BytesColumn.Builder encoded =
        new BytesColumn.Builder(Type.BINARY, values.size(), 12 * values.size());
    Numerics numeric = new Numerics();
    for (int row = 0; row < values.size(); row++) {
      if (values.isNull(row)) {
        encoded.addNull();
        continue;
      }
      numeric.start = numeric.bytes.length;
      long unscaled = values.unscaled(row);
      if (values.isCompact(row) && unscaled < LARGEST_SMALL && unscaled > -LARGEST_SMALL) {
        numeric.small(unscaled, values.scale(row));
      } else {
        numeric.large(values.getDecimal(row));
      }
      encoded.add(numeric.bytes, numeric.start, numeric.bytes.length);
    }
    return encoded.build();
  }

  private void small(long unscaled, int scale) {
    for (long rest = Math.abs(unscaled) * FILLERS[scale % PLACES]; rest != 0; rest /= BASE) {
      prepend((int) (rest % BASE));
    }
    header(unscaled < 0, scale);
  }

  private void large(BigDecimal value) {
    BigInteger rest =
        value.unscaledValue().abs().multiply(BigInteger.valueOf(FILLERS[value.scale() % PLACES]));
    while (rest.signum() != 0) {
      BigInteger[] parts = rest.divideAndRemainder(BigInteger.valueOf(BASE));
      prepend(parts[1].intValue());
      rest = parts[0];
    }
    header(value.signum() < 0, value.scale());
  }

  private void header(boolean negative, int scale) {
    int digits = (bytes.length - start) / 2;
    prepend(scale);
    prepend(negative ? NEGATIVE : 0);
    prepend(digits - 1 - (scale + PLACES - 1) / PLACES);
    prepend(digits);
  }

  private void prepend(int word) {
    bytes[--start] = (byte) word;
    bytes[--start] = (byte) (word >> Byte.SIZE);
  }
}
