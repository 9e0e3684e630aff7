package dev.millrace.transforms.csvoutput;

/** Which values stand in quotes. */
public enum Quoting {
  NEEDED,
  MINIMAL,
  TEXT,
  NEVER
}
