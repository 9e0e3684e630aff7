package dev.millrace.engine.metrics;

import java.util.Optional;

/** How the run of a pipeline or a workflow stands. */
public sealed interface Result permits Report, WorkflowReport {
  Report.Status status();

  double seconds();

  Optional<RunFailure> failure();

  default boolean succeeded() {
    return status() == Report.Status.SUCCEEDED;
  }
}
