package dev.millrace.libraries.databases.query;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** Makes decimals of the numbers that SQLite stores for them: 12.5 in a decimal(8, 2) is 12.50. */
final class Decimals {
  /** A decimal of up to this many digits survives a trip through a double. */
  private static final int SAFE_DIGITS = 15;

  private static final double SAFE_LIMIT = 1e15;

  private Decimals() {}

  /** Returns the decimal that a number is printed as, if it has no more than a scale's digits. */
  static @Nullable BigDecimal atScale(double number, int scale) {
    if (scale > SAFE_DIGITS) {
      return null;
    }
    double unit = Math.pow(10, scale);
    double digits = Math.rint(number * unit);
    return Math.abs(digits) < SAFE_LIMIT && digits / unit == number
        ? BigDecimal.valueOf((long) digits, scale)
        : null;
  }
}
