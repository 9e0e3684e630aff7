package dev.millrace.cli.display;

import dev.millrace.engine.metrics.ActionReport;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.Result;
import dev.millrace.engine.metrics.TransformMetrics;
import dev.millrace.engine.metrics.WorkflowReport;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.StringJoiner;

/** The final table of a workflow: each action, with its pipeline's transforms below it. */
public final class WorkflowSummary {
  private static final String INDENT = "  ";

  private final TextTable table =
      new TextTable("<action", "<outcome", ">time", ">read", ">written", ">errors", "<");

  private WorkflowSummary() {}

  public static String of(WorkflowReport report) {
    WorkflowSummary summary = new WorkflowSummary();
    summary.add(report, "");
    return summary.table + Summary.lastLine(report);
  }

  private void add(Result result, String indent) {
    if (result instanceof WorkflowReport workflow) {
      workflow.actions().forEach(action -> add(action, indent));
      if (workflow.omitted() > 0) {
        table.add(
            indent + "...",
            "",
            "",
            "",
            "",
            "",
            Figures.count(workflow.omitted()) + " more turns of a loop");
      }
    } else if (result instanceof Report pipeline) {
      pipeline.transforms().forEach(transform -> add(transform, pipeline, indent));
    }
  }

  private void add(ActionReport action, String indent) {
    long runs = action.runs().size() + action.omitted();
    StringJoiner notes = new StringJoiner("; ");
    if (action.attempts() > 1) {
      notes.add(action.attempts() + " attempts");
    }
    List<Result> results = action.runs().stream().map(ActionReport.Called::result).toList();
    // Of several runs, the one to look into is the last, or in a failed action the last that
    // failed.
    Optional<Result> shown =
        results.stream()
            .filter(result -> action.failure().isEmpty() || !result.succeeded())
            .reduce((earlier, later) -> later);
    if (runs > action.attempts()) {
      notes.add(
          Figures.count(runs)
              + " runs"
              + shown
                  .map(result -> result.succeeded() ? "; the last:" : "; the last to fail:")
                  .orElse(""));
    }
    table.add(
        indent + action.name(),
        action.outcome().name().toLowerCase(Locale.ROOT),
        Figures.seconds(action.seconds()),
        "",
        "",
        "",
        notes.toString());
    shown.ifPresent(result -> add(result, indent + INDENT));
  }

  private void add(TransformMetrics transform, Report pipeline, String indent) {
    table.add(
        indent + Summary.title(transform),
        "",
        Figures.seconds(transform.busySeconds()),
        Figures.count(transform.read()),
        Figures.count(transform.written()),
        Figures.count(transform.errors()),
        Summary.mark(transform, pipeline));
  }
}
