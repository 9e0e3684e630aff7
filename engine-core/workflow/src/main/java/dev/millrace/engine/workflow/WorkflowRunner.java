package dev.millrace.engine.workflow;

import static java.util.stream.Collectors.joining;

import dev.millrace.api.call.RowSet;
import dev.millrace.engine.definition.ActionDefinition;
import dev.millrace.engine.definition.Document;
import dev.millrace.engine.metrics.ActionReport;
import dev.millrace.engine.metrics.Checkpoint;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.metrics.WorkflowReport;
import dev.millrace.engine.run.CleanUp;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Runs a workflow's actions, or those of one parallel branch, where their routes lead. */
public final class WorkflowRunner {
  private static final int MOST_FAILURES_SHOWN = 10;

  private final CheckedWorkflow workflow;
  private final WorkflowListener listener;
  private final ActionPath path;
  private final Handovers handovers;
  private final ActionQueue queue;
  private final History<ActionReport> history = new History<>();
  private final Restarts restarts;
  private final PassedActions passed;
  private final boolean nested;
  private final long started = System.nanoTime();

  private WorkflowRunner(CheckedWorkflow workflow, WorkflowListener listener, ActionPath path) {
    this.workflow = workflow;
    this.listener = listener;
    this.path = path;
    handovers = workflow.handovers();
    nested = !path.equals(ActionPath.TOP) || workflow.outerValues != null;
    restarts = new Restarts(workflow, handovers, nested);
    queue = new ActionQueue(workflow.routes, handovers);
    passed = new PassedActions(workflow, path);
  }

  /**
   * Runs it on this thread. An interrupt stops the action that is running, runs no handler, and is
   * passed on.
   *
   * @param path the action that runs it
   * @param refusal why it cannot start, so that only its own handlers run
   */
  public static CallResult run(
      CheckedWorkflow workflow,
      WorkflowListener listener,
      ActionPath path,
      @Nullable RunFailure refusal) {
    WorkflowRunner runner = new WorkflowRunner(workflow, listener, path);
    if (refusal == null) {
      RowSet given = runner.handovers.lastRowsOf(Handovers.CALLER);
      if (given != null && !workflow.host.handed().isEmpty()) {
        workflow.host.handed().meantFor(workflow.takers.of(Handovers.CALLER, path), given);
      }
      runner.queue.startAt(workflow.first());
    } else {
      String message = workflow.definition.parameters().secrets().masked(refusal.message());
      runner.queue.refuse(
          new ActionQueue.Fault(workflow.firstRefused, new RunFailure(message), null));
    }
    return runner.finish();
  }

  /** Like {@link #run}, for a parallel branch. */
  static ParallelRun.Ended runBranch(
      CheckedWorkflow branch, WorkflowListener listener, ActionPath path) {
    WorkflowRunner runner = new WorkflowRunner(branch, listener, path);
    runner.queue.startAt(branch.first());
    CallResult result = runner.finish();
    CleanUp.quietly(result.handover());
    return new ParallelRun.Ended(result, runner.handovers);
  }

  private CallResult finish() {
    try (handovers) {
      RestartPoint cancelledAt = run();
      List<ActionQueue.Fault> faults = queue.faults();
      RestartPoint failed = faults.isEmpty() ? cancelledAt : faults.get(0).before();
      Recovery recovery = failed == null ? null : restarts.at(failed);
      WorkflowReport report = report(cancelledAt != null, recovery);
      WorkflowStart retry = recovery == null ? null : recovery.retry(handovers.outward());
      if (recovery == null || retry != null) {
        passed.end(retry == null ? null : retry.action());
      }
      return new CallResult(
          report, handovers.handOver(), report.changedSomething(), restarts.anyDataChange(), retry);
    }
  }

  /** Returns where it was cancelled, if it was. */
  private @Nullable RestartPoint run() {
    for (var next = queue.next(); next.isPresent(); next = queue.next()) {
      RestartPoint before = restarts.before(next.get().name(), queue.isInList());
      if (Thread.currentThread().isInterrupted() || !run(next.get(), before)) {
        return before;
      }
    }
    return null;
  }

  /** Returns false if it was cancelled. */
  private boolean run(ActionDefinition action, RestartPoint before) {
    ActionPath own = path.then(action.name());
    tellOfCauses();
    listener.started(own, action.keys().type());
    Execution execution =
        new Execution(workflow, action, handovers, own, listener, restarts.callsOf(action.name()));
    passed.before(action.name(), queue.isHandling());
    ActionReport report = execution.run();
    passed.after(execution, report.outcome());
    history.add(action.name(), report);
    if (execution.parallel != null) {
      execution.parallel.addTo(history);
    }
    restarts.after(execution, report.outcome(), before);
    listener.ended(own, report);
    switch (report.outcome()) {
      case SUCCEEDED -> queue.succeeded(execution.forgives());
      case FALSE ->
          queue.branched(
              new ActionQueue.Fault(action.name(), report.failure().orElseThrow(), before));
      case FAILED ->
          queue.failed(
              new ActionQueue.Fault(action.name(), report.failure().orElseThrow(), before));
      case CANCELLED, RUNNING -> {
        return false;
      }
    }
    return true;
  }

  private void tellOfCauses() {
    List<ActionQueue.Fault> causes = queue.causes();
    if (causes.isEmpty() && workflow.outerValues != null) {
      handovers.setBuiltIns(workflow.outerValues.builtIns());
      return;
    }
    String action = causes.isEmpty() ? "" : causes.get(0).action();
    String message =
        switch (causes.size()) {
          case 0 -> "";
          case 1 -> causes.get(0).failure().message();
          default ->
              causes.get(0).failure().message()
                  + "\n"
                  + failure(causes.subList(1, causes.size())).message();
        };
    Path folder = Document.folderOf(workflow.definition.document().file());
    handovers.setBuiltIns(BuiltInValues.of(workflow.host.runId(), action, message, folder));
  }

  private WorkflowReport report(boolean cancelled, @Nullable Recovery recovery) {
    List<ActionQueue.Fault> faults = queue.faults();
    Report.Status status =
        cancelled
            ? Report.Status.CANCELLED
            : faults.isEmpty() ? Report.Status.SUCCEEDED : Report.Status.FAILED;
    return new WorkflowReport(
        status,
        (System.nanoTime() - started) / 1e9,
        history.items(),
        history.omitted(),
        status == Report.Status.FAILED ? Optional.of(failure(faults)) : Optional.empty(),
        recovery == null ? Optional.empty() : Optional.of(recovery.restart()),
        restarts.anyChange(),
        recovery == null ? checkpointAtEnd() : recovery.checkpoint(nested));
  }

  /** Another branch may yet fail, and then this one's work must not be done again. */
  private Checkpoint checkpointAtEnd() {
    String branch = workflow.definition.branch();
    return branch == null ? Checkpoint.NONE : restarts.atEnd(branch);
  }

  private static RunFailure failure(List<ActionQueue.Fault> faults) {
    String message =
        faults.stream()
            .limit(MOST_FAILURES_SHOWN)
            .map(
                fault ->
                    (fault.before() == null ? "" : fault.action() + " failed: ")
                        + fault.failure().message())
            .collect(joining("\n"));
    int more = faults.size() - MOST_FAILURES_SHOWN;
    RunFailure first = faults.get(0).failure();
    return new RunFailure(
        more > 0 ? message + "\nand " + more + " more failures" : message,
        first.cause(),
        first.unexpected(),
        faults.stream().anyMatch(fault -> fault.failure().inCommit()));
  }
}
