package dev.millrace.libraries.parquet.reading;

/** The calendar in which a writer counted its days. */
public enum CalendarSystem {
  /** Gregorian for all time, as in the format and in Millrace. */
  GREGORIAN,
  /** Julian before 1582-10-15, as in Java's old date classes. */
  HYBRID
}
