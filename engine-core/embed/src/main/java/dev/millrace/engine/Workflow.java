package dev.millrace.engine;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.api.call.Handover;
import dev.millrace.api.run.Failure;
import dev.millrace.api.settings.Argument;
import dev.millrace.engine.definition.WorkflowDefinition;
import dev.millrace.engine.file.HandedFiles;
import dev.millrace.engine.file.InputLog;
import dev.millrace.engine.file.OwnOutputs;
import dev.millrace.engine.lock.HeldLocks;
import dev.millrace.engine.lock.WantedLocks;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.metrics.WorkflowReport;
import dev.millrace.engine.run.CleanUp;
import dev.millrace.engine.workflow.ActionPath;
import dev.millrace.engine.workflow.CallResult;
import dev.millrace.engine.workflow.CheckedWorkflow;
import dev.millrace.engine.workflow.WorkflowExplanation;
import dev.millrace.engine.workflow.WorkflowListener;
import dev.millrace.engine.workflow.WorkflowRunner;
import dev.millrace.engine.yaml.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** A workflow whose actions, and the files that they name, have been checked. */
public final class Workflow implements Job {
  private final CheckedWorkflow checked;
  private final List<Problem> deferred;
  private final DefinitionFile file;

  Workflow(CheckedWorkflow checked, List<Problem> deferred, DefinitionFile file) {
    this.checked = checked;
    this.deferred = deferred;
    this.file = file;
  }

  /** Returns it as its file states it. */
  public WorkflowDefinition definition() {
    return checked.definition();
  }

  Set<String> actionNames() {
    return checked.actionNames();
  }

  /** Returns what its pipelines have read, which a restart in another process needs. */
  public InputLog inputs() {
    return file.inputs();
  }

  @Override
  public String explain() {
    return WorkflowExplanation.of(checked);
  }

  @Override
  public List<String> notices() {
    return WorkflowExplanation.notices(checked);
  }

  /** Returns what is wrong with the data now, which the run will meet unless it changes by then. */
  public List<Problem> deferredProblems() {
    return deferred;
  }

  @Override
  public WorkflowReport run() {
    return run(WorkflowListener.NONE);
  }

  /** Runs it on this thread. An interrupt cancels it, and is passed on once it has stopped. */
  public WorkflowReport run(WorkflowListener listener) {
    return reportOf(run(listener, ActionPath.TOP, null));
  }

  static WorkflowReport reportOf(CallResult outermost) {
    CleanUp.quietly(outermost.handover());
    return (WorkflowReport) outermost.result();
  }

  /**
   * First waits for any other run of it, which could otherwise load the files that this archives.
   *
   * @param refusal if there is one, only its handlers run
   */
  CallResult run(WorkflowListener listener, ActionPath path, @Nullable RunFailure refusal) {
    HandedFiles handed = file.handed();
    boolean succeeded = false;
    handed.workflowStarts(checked.actionNames());
    try {
      CallResult result = runInTurn(listener, path, refusal);
      succeeded = result.result().succeeded();
      return result;
    } finally {
      handed.workflowEnds(succeeded);
    }
  }

  private CallResult runInTurn(
      WorkflowListener listener, ActionPath path, @Nullable RunFailure refusal) {
    file.startRun();
    if (file.outer != null) {
      // Inside a pipeline, which holds locks already, a wait for this one could never end.
      return WorkflowRunner.run(checked, listener, path, refusal);
    }
    try (HeldLocks held = new HeldLocks(file.options.lockWait, file.options.onWait, null)) {
      WantedLocks locks = new WantedLocks(held);
      locks.holdOnThisMachine(lockName(), "the outputs of " + file.path);
      try {
        locks.acquire(() -> false);
      } catch (CancellationException stopped) {
        return new CallResult(WorkflowReport.cancelledBeforeStart(), Handover.NOTHING, false);
      } catch (Failure e) {
        return WorkflowRunner.run(
            checked, listener, path, requireNonNullElse(refusal, RunFailure.of(e)));
      }
      return WorkflowRunner.run(checked, listener, path, refusal);
    }
  }

  /** It must not let anybody try out passwords. */
  private String lockName() {
    Map<String, String> shown = new TreeMap<>();
    Map<String, Argument> values = checked.definition().parameters().inheritance();
    values.forEach(
        (name, value) ->
            shown.put(name, file.options.secrets.mayHold(name, value) ? "" : value.text()));
    return OwnOutputs.real(file.path) + " " + shown + file.environment.name().orElse("");
  }
}
