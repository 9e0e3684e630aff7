package dev.millrace.libraries.formats;

import dev.millrace.api.data.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * Converts between integers, numbers, decimals and booleans. A value that would change throws
 * IllegalArgumentException.
 */
final class Numbers {
  /** A decimal of up to this many digits survives a trip through a double. */
  private static final int SAFE_DIGITS = 15;

  private static final double TWO_TO_THE_63 = 0x1p63;

  private Numbers() {}

  /** A number gives the digits that it is printed with, so 0.1 stays 0.1. */
  static BigDecimal toDecimal(Object value) {
    if (value instanceof Double number) {
      return (BigDecimal) Type.DECIMAL.parse(Type.NUMBER.print(number));
    }
    return value instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(toInteger(value));
  }

  static long toInteger(Object value) {
    if (value instanceof Double number) {
      checkWhole(number == Math.rint(number));
      checkFits(number >= -TWO_TO_THE_63 && number < TWO_TO_THE_63);
      return number.longValue();
    }
    if (value instanceof BigDecimal decimal) {
      BigDecimal whole = decimal.setScale(0, RoundingMode.DOWN);
      checkWhole(whole.compareTo(decimal) == 0);
      checkFits(whole.unscaledValue().bitLength() < Long.SIZE);
      return whole.longValue();
    }
    return value instanceof Boolean flag ? (flag ? 1 : 0) : (Long) value;
  }

  static double toNumber(Object value) {
    BigDecimal decimal = toDecimal(value);
    double number = decimal.doubleValue();
    if (Double.isInfinite(number)) {
      throw new IllegalArgumentException("too large for a number");
    }
    boolean same =
        (decimal.precision() <= SAFE_DIGITS && Math.abs(number) >= Double.MIN_NORMAL)
            || new BigDecimal(number).compareTo(decimal) == 0
            || (value instanceof BigDecimal && toDecimal(number).compareTo(decimal) == 0);
    if (!same) {
      throw new IllegalArgumentException(
          "more precise than a number, which holds 15 digits; round it first, or use a decimal");
    }
    return number;
  }

  static boolean toBoolean(Object value) {
    BigDecimal decimal = toDecimal(value);
    if (decimal.signum() != 0 && decimal.compareTo(BigDecimal.ONE) != 0) {
      throw new IllegalArgumentException("not a boolean (1 or 0)");
    }
    return decimal.signum() != 0;
  }

  private static void checkWhole(boolean whole) {
    if (!whole) {
      throw new IllegalArgumentException("not a whole number; round it first");
    }
  }

  private static void checkFits(boolean fits) {
    if (!fits) {
      throw new IllegalArgumentException("too large for an integer");
    }
  }
}
