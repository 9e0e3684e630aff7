package dev.millrace.engine.plan;

/**
 * How many copies a transform has.
 *
 * @param atStart the number that it starts with
 */
public record Copies(int atStart, Choice choice) {
  /** Who chose the number. */
  public enum Choice {
    /** The user, or the transform's own needs. */
    GIVEN,
    /** The planner, for {@code auto} where the number cannot change later. */
    AT_START,
    /** The run, for {@code auto}. */
    DURING_RUN
  }
}
