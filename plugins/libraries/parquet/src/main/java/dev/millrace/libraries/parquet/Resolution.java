package dev.millrace.libraries.parquet;

import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.TimeUnit;

/** What a column of times counts. */
public enum Resolution {
  MILLISECONDS(3),
  MICROSECONDS(6),
  NANOSECONDS(9);

  private final int digits;
  private final int perSecond;

  Resolution(int digits) {
    this.digits = digits;
    perSecond = (int) PowersOfTen.of(digits);
  }

  /** Returns the unit that a footer names. */
  public static Resolution of(TimeUnit unit) {
    return unit.isSetMILLIS() ? MILLISECONDS : unit.isSetMICROS() ? MICROSECONDS : NANOSECONDS;
  }

  /** Returns its name in a footer. */
  public TimeUnit inFooter() {
    return switch (this) {
      case MILLISECONDS -> TimeUnit.MILLIS(new MilliSeconds());
      case MICROSECONDS -> TimeUnit.MICROS(new MicroSeconds());
      case NANOSECONDS -> TimeUnit.NANOS(new NanoSeconds());
    };
  }

  /** Returns how many digits of a second it keeps. */
  public int digits() {
    return digits;
  }

  /** Returns how many make a second. */
  public int perSecond() {
    return perSecond;
  }

  /** Returns its length in nanoseconds. */
  public int nanos() {
    return 1_000_000_000 / perSecond;
  }
}
