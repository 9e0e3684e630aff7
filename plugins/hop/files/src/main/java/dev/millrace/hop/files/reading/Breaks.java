package dev.millrace.hop.files.reading;

/** What becomes of a line end inside an enclosure, where it does not end the row. */
public enum Breaks {
  KEPT,
  WITHOUT_CR
}
