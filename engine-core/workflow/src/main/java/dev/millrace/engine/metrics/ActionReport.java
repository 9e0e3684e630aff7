package dev.millrace.engine.metrics;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What one action did, in all its attempts.
 *
 * @param failure why it failed, or why its answer was no
 * @param runs the pipelines and workflows that it ran
 * @param omitted how many runs of a long loop are left out of that list
 */
public record ActionReport(
    String name,
    String type,
    Outcome outcome,
    double seconds,
    int attempts,
    Optional<RunFailure> failure,
    List<Called> runs,
    long omitted,
    Instant started) {

  /** Makes the report of an action that has gone on until now. */
  public ActionReport(
      String name,
      String type,
      Outcome outcome,
      double seconds,
      int attempts,
      Optional<RunFailure> failure,
      List<Called> runs,
      long omitted) {
    this(
        name,
        type,
        outcome,
        seconds,
        attempts,
        failure,
        runs,
        omitted,
        Instant.now().minusNanos(Math.round(seconds * 1e9)));
  }

  /** How an action stands. */
  public enum Outcome {
    RUNNING,
    SUCCEEDED,
    /** A test came out false, and the workflow took its other branch. */
    FALSE,
    FAILED,
    CANCELLED
  }

  /**
   * One run of a file.
   *
   * @param parameters those that the action gave it, with secrets masked
   */
  public record Called(String file, Map<String, String> parameters, Result result) {}
}
