package dev.millrace.cli.log;

import dev.millrace.cli.display.Figures;
import dev.millrace.cli.display.Summary;
import dev.millrace.engine.definition.ActionKeys;
import dev.millrace.engine.metrics.ActionReport;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.run.RunListener;
import dev.millrace.engine.workflow.ActionPath;
import dev.millrace.engine.workflow.WorkflowListener;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Shows a workflow as it runs: a line when an action starts or ends, and its pipelines' progress.
 */
final class ActionLines implements WorkflowListener {
  private final Log log;

  /** A loop would repeat them. */
  private final Set<String> noticesShown = new HashSet<>();

  /** The actions whose pipelines tell of their own end, as those on another engine do not. */
  private final Set<String> heard = ConcurrentHashMap.newKeySet();

  /** How many parallel actions are running. */
  private int parallel;

  ActionLines(Log log) {
    this.log = log;
  }

  @Override
  public void started(ActionPath action, String type) {
    if (type.equals(ActionKeys.PARALLEL)) {
      parallel++;
    }
    say(action, LogEntry.info("started").event("action-started").with("type", type));
  }

  @Override
  public void logged(ActionPath action, String message) {
    if (log.isJson() || message.isEmpty()) {
      say(action, LogEntry.info(message).event("output"));
    } else {
      // No line of it can pass for one of the engine's own.
      message.lines().forEach(line -> say(action, LogEntry.info(Log.printable(line))));
    }
  }

  @Override
  public void retrying(ActionPath action, String cause, int attempt, Duration pause) {
    double seconds = pause.toNanos() / 1e9;
    say(
        action,
        LogEntry.warn("attempt " + attempt + " failed: " + cause)
            .event("attempt-failed")
            .with("attempt", attempt));
    say(
        action,
        LogEntry.info("trying again in " + Figures.seconds(seconds))
            .event("waiting")
            .with("seconds", Figures.rounded(seconds)));
  }

  @Override
  public void ended(ActionPath action, ActionReport report) {
    if (report.type().equals(ActionKeys.PARALLEL)) {
      parallel--;
    }
    for (ActionReport.Called run : report.runs()) {
      if (run.result() instanceof Report pipeline && !heard.contains(action.toString())) {
        pipelineEnded(action, pipeline);
      }
    }
    String time = Figures.seconds(report.seconds());
    String cause = report.failure().map(failure -> ": " + failure.message()).orElse("");
    LogEntry entry =
        switch (report.outcome()) {
          case SUCCEEDED -> LogEntry.info("succeeded in " + time);
          case FALSE -> LogEntry.info("false" + cause);
          case FAILED -> LogEntry.error("failed after " + time + cause);
          case CANCELLED, RUNNING -> LogEntry.warn("cancelled after " + time);
        };
    say(
        action,
        entry
            .event("action-ended")
            .with("status", report.outcome())
            .with("seconds", Figures.rounded(report.seconds()))
            .with("attempts", report.attempts()));
  }

  @Override
  public void noticed(ActionPath action, List<String> notices) {
    notices.stream()
        .filter(noticesShown::add)
        .forEach(line -> say(action, LogEntry.info(line).event("notice")));
  }

  @Override
  public RunListener pipelineOf(ActionPath action) {
    heard.add(action.toString());
    return new Progress(
        log, action.toString(), parallel > 0, report -> pipelineEnded(action, report));
  }

  private void pipelineEnded(ActionPath action, Report report) {
    if (log.isJson()) {
      JsonSummary.write(report, action.toString(), log);
    } else {
      Summary.counts(report).forEach(line -> say(action, LogEntry.info(line)));
    }
  }

  private void say(ActionPath action, LogEntry entry) {
    log.write(entry.with("action", action.toString()));
  }
}
