package dev.millrace.hop.transform;

/** Where a transform's rows can go. Hop's get there as they come, and here when the run ends. */
public enum Store {
  FILES,
  DATABASES
}
