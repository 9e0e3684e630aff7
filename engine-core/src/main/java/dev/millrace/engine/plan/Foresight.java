package dev.millrace.engine.plan;

import dev.millrace.engine.yaml.Problems;

/**
 * The terms of a check that comes ahead of time, when some values and data are not there yet.
 *
 * @param patience which faults in the data to leave for the run to meet
 * @param deferred hears of those faults
 */
public record Foresight(Changes changes, Patience patience, Problems deferred) {
  /** Which faults in the data, as opposed to the file, are no reason to refuse. */
  public enum Patience {
    NONE,
    /** A missing file or table, which may be there by then. */
    ABSENCE,
    /** Any, because the user has said what to do on a failure. */
    ALL
  }

  /** Returns the terms for a check with nothing before it. */
  public static Foresight of(Patience patience) {
    return new Foresight(new Changes(), patience, new Problems());
  }

  /** Returns these terms with at least some patience. */
  public Foresight atLeast(Patience least) {
    return patience.compareTo(least) >= 0 ? this : new Foresight(changes, least, deferred);
  }
}
