package dev.millrace.api.run;

/**
 * One copy's account with the run's memory budget. A transform that holds rows reserves first, and
 * spills when it is refused. What it still holds is given back when the transform ends.
 */
public interface Memory {
  /** Reserves bytes and returns true, or returns false. It never waits. */
  boolean tryReserve(long bytes);

  /** Gives back bytes that were reserved. */
  void release(long bytes);
}
