package dev.millrace.cli.log;

import dev.millrace.cli.display.Figures;
import dev.millrace.cli.display.Summary;
import dev.millrace.cli.display.WorkflowSummary;
import dev.millrace.cli.history.RecordedLog;
import dev.millrace.cli.history.RunTotals;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.Result;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.metrics.WorkflowReport;
import dev.millrace.engine.run.RunListener;
import dev.millrace.engine.settings.Secrets;
import dev.millrace.engine.workflow.WorkflowListener;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** All that a run tells its user, from its first line to its last. */
public final class RunLog {
  /** How a run has ended. */
  public enum Ending {
    SUCCEEDED,
    FAILED,
    REFUSED,
    CANCELLED
  }

  private final Log log;
  private final boolean verbose;
  private final long started = System.nanoTime();
  private volatile RunTotals totals = new RunTotals();
  private volatile @Nullable Result result;
  private volatile @Nullable String error;
  private volatile boolean refused;

  /** Takes whether to show stack traces. */
  public RunLog(Log log, boolean verbose) {
    this.log = log;
    this.verbose = verbose;
  }

  /** Writes the first line. A command with a mistake has no file. */
  public void start(String id, @Nullable Path file) {
    String message = "Started the run " + id + (file == null ? "." : " of " + file + ".");
    log.begin(
        id,
        LogEntry.info(message)
            .event("started")
            .with("file", file == null ? null : file.toString()));
  }

  /** Writes both ends for a command that has not come to a run, unless it only gave help. */
  public void endUnstarted(String id, Ending exit) {
    String reason = log.lastHeld();
    if (log.isJson() && (reason != null || exit != Ending.SUCCEEDED)) {
      start(id, null);
      if (reason != null && (exit == Ending.FAILED || exit == Ending.REFUSED)) {
        noteRefusal(reason);
      }
      end(exit);
    }
  }

  /** Names what to keep out of the lines from now on. */
  public void mask(Secrets secrets) {
    log.mask(secrets);
  }

  /** Gives the lines to the run's record too, from now on. */
  public void copyTo(RecordedLog record) {
    log.copyTo(record);
  }

  public void notice(String message) {
    log.write(LogEntry.info(message).event("notice"));
  }

  /** Says which other run this one waits for. */
  public void waiting(String message) {
    log.write(LogEntry.info(message).event("waiting"));
  }

  /** Takes the figures for the last line. */
  public void count(RunTotals figures) {
    totals = figures;
  }

  public RunListener pipelineListener() {
    return new Progress(log, null, false, report -> {});
  }

  public WorkflowListener workflowListener() {
    return new ActionLines(log);
  }

  /** Gives the final figures. */
  public void summary(Result result) {
    this.result = result;
    log.stream().finishLines();
    if (log.isJson()) {
      // A workflow's pipelines have each had theirs.
      if (result instanceof Report report) {
        JsonSummary.write(report, null, log);
      }
    } else {
      String table =
          result instanceof Report report
              ? Summary.of(report)
              : WorkflowSummary.of((WorkflowReport) result);
      log.write(LogEntry.info(table.stripTrailing()).verbatim());
    }
  }

  public void failure(RunFailure failure) {
    error = failure.message();
    Throwable cause = failure.cause();
    String trace = verbose && cause != null ? traceOf(cause) : null;
    String message = failure.message();
    if (trace == null && failure.unexpected()) {
      message += "\nThis looks like a fault in a plugin; --verbose shows its stack trace.";
    } else if (trace != null && !log.isJson()) {
      message += "\n" + trace;
    }
    log.write(
        LogEntry.error(message)
            .event("failure")
            .with("trace", trace == null ? null : log.masked(trace)));
  }

  /** Tells of a fault outside the pipeline or workflow. */
  public void crash(Throwable thrown) {
    error = error == null ? thrown.toString() : error;
    log.write(LogEntry.error(traceOf(thrown)).event("failure"));
  }

  private static String traceOf(Throwable thrown) {
    StringWriter trace = new StringWriter();
    thrown.printStackTrace(new PrintWriter(trace));
    return trace.toString().stripTrailing();
  }

  /** Says how to start a failed workflow again. The advice has its secrets masked. */
  public void restart(String advice) {
    RestartAdvice parts = RestartAdvice.of(advice);
    log.write(
        LogEntry.info(log.hasTimes() ? parts.text() : advice)
            .verbatim()
            .event("restart")
            .with("command", parts.command()));
  }

  /** Says why nothing has run. The command line tells this of whatever a command throws. */
  public void refusal(String message) {
    noteRefusal(message);
    log.write(LogEntry.error(message).event("refusal"));
  }

  /** Like {@link #refusal}, where a plugin's command does the telling. */
  public void noteRefusal(String message) {
    refused = true;
    error = message;
  }

  /** Writes the last line, given what the exit of the process says. Text has it in the summary. */
  public void end(Ending exit) {
    Result known = result;
    Ending ending = refused ? Ending.REFUSED : exit;
    if (known != null && exit != Ending.REFUSED && (exit != Ending.FAILED || error == null)) {
      // A plugin's command has its own exit status, and a signal may come after the run.
      ending =
          known.succeeded()
              ? Ending.SUCCEEDED
              : known.status() == Report.Status.FAILED ? Ending.FAILED : Ending.CANCELLED;
    }
    if (!log.isJson() && (known != null || ending != Ending.CANCELLED || !log.hasTimes())) {
      return;
    }
    double seconds = (System.nanoTime() - started) / 1e9;
    String message =
        ending.name().charAt(0)
            + ending.name().substring(1).toLowerCase(Locale.ROOT)
            + (ending == Ending.SUCCEEDED ? " in " : " after ")
            + Figures.seconds(seconds)
            + ".";
    LogEntry entry =
        switch (ending) {
          case SUCCEEDED -> LogEntry.info(message);
          case CANCELLED -> LogEntry.warn(message);
          case FAILED, REFUSED -> LogEntry.error(message);
        };
    String cause = ending == Ending.SUCCEEDED ? null : error;
    log.write(
        entry
            .verbatim()
            .event("ended")
            .with("status", ending)
            .with("seconds", Figures.rounded(seconds))
            .with("error", cause == null ? null : log.masked(cause))
            .with("rowsRead", totals.rowsRead())
            .with("rowsWritten", totals.rowsWritten())
            .with("errors", totals.errors()));
  }
}
