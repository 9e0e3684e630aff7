package dev.millrace.cli.installation;

import dev.millrace.engine.metrics.ActionReport;
import dev.millrace.engine.metrics.Checkpoint;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.WorkflowReport;
import dev.millrace.engine.run.RunEvent;
import dev.millrace.engine.run.RunListener;
import dev.millrace.engine.workflow.ActionPath;
import dev.millrace.engine.workflow.WorkflowListener;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Knows how a running workflow stands: the last turn of each action, and the pipeline at work. */
final class WorkflowWatch implements WorkflowListener {
  private static final Duration INTERVAL = Duration.ofMillis(100);

  private final CapturedLog log;
  private final long started = System.nanoTime();
  private final Map<String, Supplier<ActionReport>> actions = new LinkedHashMap<>();

  /** By the outermost action, since parallel ones run at once. */
  private final Map<String, Report> runs = new ConcurrentHashMap<>();

  private final Map<String, Integer> attempts = new ConcurrentHashMap<>();

  WorkflowWatch(CapturedLog log) {
    this.log = log;
  }

  synchronized WorkflowReport report() {
    return new WorkflowReport(
        Report.Status.RUNNING,
        since(started),
        actions.values().stream().map(Supplier::get).toList(),
        0,
        Optional.empty(),
        Optional.empty(),
        false,
        Checkpoint.NONE);
  }

  @Override
  public synchronized void started(ActionPath action, String type) {
    if (action.names().size() == 1) {
      long start = System.nanoTime();
      runs.remove(action.toString());
      attempts.remove(action.toString());
      actions.put(
          action.toString(),
          () ->
              new ActionReport(
                  action.toString(),
                  type,
                  ActionReport.Outcome.RUNNING,
                  since(start),
                  attempts.getOrDefault(action.toString(), 1),
                  Optional.empty(),
                  Stream.ofNullable(runs.get(action.toString()))
                      .map(pipeline -> new ActionReport.Called("", Map.of(), pipeline))
                      .toList(),
                  0));
    }
  }

  @Override
  public void logged(ActionPath action, String message) {
    log.println(action + ": " + message);
  }

  @Override
  public void retrying(ActionPath action, String cause, int attempt, Duration pause) {
    logged(action, "attempt " + attempt + " failed: " + cause);
    if (action.names().size() == 1) {
      attempts.put(action.toString(), attempt + 1);
    }
  }

  @Override
  public synchronized void ended(ActionPath action, ActionReport report) {
    if (action.names().size() == 1) {
      actions.put(action.toString(), () -> report);
    }
  }

  @Override
  public RunListener pipelineOf(ActionPath action) {
    return new RunListener() {
      @Override
      public void on(RunEvent event) {
        if (event instanceof RunEvent.Progressed progressed) {
          runs.put(action.names().get(0), progressed.report());
        } else if (event instanceof RunEvent.Ended ended) {
          runs.put(action.names().get(0), ended.report());
        }
      }

      @Override
      public Duration interval() {
        return INTERVAL;
      }
    };
  }

  private static double since(long nanos) {
    return (System.nanoTime() - nanos) / 1e9;
  }
}
