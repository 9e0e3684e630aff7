package dev.millrace.libraries.parquet;

import java.util.stream.LongStream;

/** The powers of ten that fit in a long. */
public final class PowersOfTen {
  /** The largest exponent. */
  public static final int MOST = 18;

  private static final long[] POWERS =
      LongStream.iterate(1, power -> power * 10).limit(MOST + 1).toArray();

  private PowersOfTen() {}

  /** Returns ten to a power from 0 to {@link #MOST}. */
  public static long of(int exponent) {
    return POWERS[exponent];
  }
}
