package dev.millrace.engine.workflow;

import dev.millrace.engine.metrics.ActionReport;
import dev.millrace.engine.run.RunListener;
import java.time.Duration;
import java.util.List;

/** Passes on what parallel branches tell, one call at a time. */
record SerialListener(WorkflowListener next) implements WorkflowListener {
  @Override
  public synchronized void started(ActionPath action, String type) {
    next.started(action, type);
  }

  @Override
  public synchronized void logged(ActionPath action, String message) {
    next.logged(action, message);
  }

  @Override
  public synchronized void retrying(ActionPath action, String cause, int attempt, Duration pause) {
    next.retrying(action, cause, attempt, pause);
  }

  @Override
  public synchronized void noticed(ActionPath action, List<String> notices) {
    next.noticed(action, notices);
  }

  @Override
  public synchronized void ended(ActionPath action, ActionReport report) {
    next.ended(action, report);
  }

  @Override
  public synchronized RunListener pipelineOf(ActionPath action) {
    return next.pipelineOf(action);
  }
}
