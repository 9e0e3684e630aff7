package dev.millrace.libraries.parquet.reading;

import dev.millrace.libraries.parquet.PowersOfTen;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Turns a float into the number that it prints as, so that 0.1 does not become 0.10000000149. */
final class Floats {
  /** No two decimals of up to this many digits give the same normal float. */
  private static final int SAFE_DIGITS = 6;

  /** Up to this power of ten, a float times it is exact in a double. */
  private static final int MOST_EXACT = 12;

  private Floats() {}

  /**
   * Returns the float of equal value to one of 16 bits: a sign, 5 of exponent and 10 of fraction.
   */
  static float ofHalf(short bits) {
    int exponent = (bits >> 10) & 0x1f;
    int fraction = bits & 0x3ff;
    float size =
        switch (exponent) {
          case 0 -> Math.scalb((float) fraction, -24);
          case 0x1f -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
          default -> Math.scalb((float) (0x400 | fraction), exponent - 25);
        };
    return bits < 0 ? -size : size;
  }

  static double widen(float value) {
    if (value == 0 || !Float.isFinite(value)) {
      return value;
    }
    int first = SAFE_DIGITS - 1 - (int) Math.floor(Math.log10(Math.abs(value)));
    for (int decimals = first; decimals >= 0 && decimals <= MOST_EXACT; decimals++) {
      double power = (double) PowersOfTen.of(decimals);
      double rounded = Math.rint(value * power) / power;
      if ((float) rounded == value) {
        return rounded;
      }
    }
    return shortest(value, Math.abs(value) < Float.MIN_NORMAL ? 1 : SAFE_DIGITS);
  }

  /** Float.toString is no help: the digits that it gives vary with the JDK. */
  static double shortest(float value, int fewestDigits) {
    BigDecimal exact = new BigDecimal(value);
    for (int digits = fewestDigits; ; digits++) {
      double rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN)).doubleValue();
      if ((float) rounded == value) {
        return rounded;
      }
    }
  }
}
