package dev.millrace.engine;

import dev.millrace.api.Refusal;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.CallFailure;
import dev.millrace.api.call.Handover;
import dev.millrace.engine.file.HandedFiles;
import dev.millrace.engine.file.PendingLoad;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.planner.Precheck;
import dev.millrace.engine.planner.SharedRun;
import dev.millrace.engine.position.LoadMarker;
import dev.millrace.engine.workflow.ActionPath;
import dev.millrace.engine.workflow.CallResult;
import dev.millrace.engine.workflow.WorkflowListener;
import dev.millrace.engine.workflow.WorkflowStart;
import dev.millrace.engine.yaml.Problems;
import dev.millrace.engine.yaml.RefusedException;
import java.util.List;
import java.util.Optional;

/** Runs a file that another one names, with commits of its own; see {@link WorkflowHost#run}. */
record IndependentCall(Call call, WorkflowListener listener, ActionPath path, Runnable starting) {
  private static final String UNMARKED = "unmarked";

  CallResult run(WorkflowStart start, SharedRun scope) {
    DefinitionFile callee = (DefinitionFile) call.callee();
    HandedFiles handed = callee.handed();
    boolean succeeded = false;
    boolean inDoubt = false;
    List<PendingLoad> announced = List.of();
    try {
      if (!handed.isEmpty() && (callee.isWorkflow() || !callee.options.isLocal(call.engine()))) {
        announced = announce(handed);
      }
      CallResult result = run(callee, start, scope);
      succeeded = result.result().succeeded();
      inDoubt = result.result().failure().filter(RunFailure::inCommit).isPresent();
      if (succeeded && result.changedData() && !handed.isEmpty()) {
        noteLoaded(result, handed);
      }
      return result;
    } finally {
      if (!succeeded) {
        handed.callFailed();
      }
      for (PendingLoad load : announced) {
        if (inDoubt) {
          handed.giveUp(load);
        } else {
          handed.settle(load, false);
        }
      }
    }
  }

  /** For commits that no marker can join, all of the call's time counts as in doubt. */
  private List<PendingLoad> announce(HandedFiles handed) {
    for (PendingLoad doubt : handed.doubtsAbout(call, 1)) {
      if (doubt.commit().loader().equals(UNMARKED) || !call.callee().isWorkflow()) {
        throw new CallFailure(doubt.question(), null);
      }
    }
    return handed.announce(
        call, 1, new PendingLoad.Commit(LoadMarker.newId(), UNMARKED, PendingLoad.Proof.NONE));
  }

  /** A pipeline that only counts a listing, or writes it down, has loaded none of its files. */
  private void noteLoaded(CallResult result, HandedFiles handed) {
    if (!(result.result() instanceof Report report)) {
      handed.loadedBy(call, 1);
    } else if (has(report, Dataset.Direction.WRITTEN)) {
      handed.loadedBy(call, has(report, Dataset.Direction.READ) ? Long.MAX_VALUE : 1);
    }
  }

  private static boolean has(Report report, Dataset.Direction direction) {
    return report.datasets().stream().anyMatch(each -> each.direction() == direction);
  }

  private CallResult run(DefinitionFile callee, WorkflowStart start, SharedRun scope) {
    try {
      callee.checkFits(call.arguments());
      if (callee.isWorkflow()) {
        return run(callee.workflow(call.arguments(), call.rows(), start));
      }
      Optional<OtherEngine> other = callee.options.engineFor(call.engine());
      return other.isPresent()
          ? submit(callee, other.get())
          : run(PipelinePlanning.called(call, scope, null).pipeline().inTurn());
    } catch (RefusedWorkflow refused) {
      starting.run();
      return refused.runHandlers(listener, path);
    } catch (RefusedException | Refusal e) {
      throw new CallFailure(String.valueOf(e.getMessage()), e);
    }
  }

  private CallResult run(Workflow workflow) {
    starting.run();
    return workflow.run(listener, path, null);
  }

  private CallResult run(Pipeline pipeline) {
    try {
      starting.run();
      if (pipeline.isDoneAlready()) {
        listener.logged(
            path, "an earlier run has loaded what " + call.callee().name() + " is given");
        return new CallResult(
            Report.unstarted(Report.Status.SUCCEEDED, null), Handover.NOTHING, true);
      }
      listener.noticed(path, pipeline.notices());
      return pipeline.resultOf(pipeline.start().await(listener.pipelineOf(path)));
    } finally {
      pipeline.discard();
    }
  }

  private CallResult submit(DefinitionFile callee, OtherEngine engine) {
    // The other engine reports the problems, but this process must learn which values to hide.
    callee
        .inputs()
        .runningElsewhere(
            () -> callee.check(call, Precheck.of(Precheck.Tolerance.ALL), new Problems()));
    if (call.rows() != null && !call.rows().isOptional()) {
      throw new Refusal(
          "rows", "only the local engine can give a pipeline rows; put them in a file");
    }
    starting.run();
    Report report = engine.run(callee.options.submission(callee.path, call.arguments()));
    return new CallResult(
        Pipeline.announce(report, callee.options), Handover.NOTHING, report.succeeded());
  }
}
