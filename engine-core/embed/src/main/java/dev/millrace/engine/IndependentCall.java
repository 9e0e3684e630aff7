package dev.millrace.engine;

import dev.millrace.api.Refusal;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.CallFailure;
import dev.millrace.api.call.Handover;
import dev.millrace.api.run.Failure;
import dev.millrace.engine.file.CallSite;
import dev.millrace.engine.file.HandedFiles;
import dev.millrace.engine.file.PendingLoad;
import dev.millrace.engine.file.PendingLoad.Commit;
import dev.millrace.engine.metrics.Dataset;
import dev.millrace.engine.metrics.Report;
import dev.millrace.engine.metrics.RunFailure;
import dev.millrace.engine.planner.Precheck;
import dev.millrace.engine.planner.SharedRun;
import dev.millrace.engine.workflow.ActionPath;
import dev.millrace.engine.workflow.CallResult;
import dev.millrace.engine.workflow.WorkflowListener;
import dev.millrace.engine.workflow.WorkflowStart;
import dev.millrace.engine.yaml.Problems;
import dev.millrace.engine.yaml.RefusedException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs a file that another one names, with commits of its own; see {@link WorkflowHost#run}. */
record IndependentCall(Call call, WorkflowListener listener, CallSite site, Runnable starting) {
  private ActionPath path() {
    return new ActionPath(site.action());
  }

  CallResult run(WorkflowStart start, SharedRun scope) {
    HandedFiles handed = ((DefinitionFile) call.callee()).handed();
    Optional<Call> rest;
    try {
      rest = handed.enter(call, site);
    } catch (Failure e) {
      handed.callFailed();
      throw new CallFailure(String.valueOf(e.getMessage()), e);
    }
    if (rest.isEmpty()) {
      starting.run();
      return doneAlready();
    }
    try {
      return new IndependentCall(rest.get(), listener, site, starting).run(handed, start, scope);
    } finally {
      handed.leave(rest.get());
    }
  }

  private CallResult doneAlready() {
    listener.logged(path(), "an earlier run has loaded what " + call.callee().name() + " is given");
    return new CallResult(Report.unstarted(Report.Status.SUCCEEDED, null), Handover.NOTHING, true);
  }

  private CallResult run(HandedFiles handed, WorkflowStart start, SharedRun scope) {
    DefinitionFile callee = (DefinitionFile) call.callee();
    boolean isElsewhere = !callee.isWorkflow() && !callee.options.isLocal(call.engine());
    boolean succeeded = false;
    boolean inDoubt = false;
    List<PendingLoad> announced = List.of();
    try {
      if (!handed.isEmpty() && (callee.isWorkflow() || isElsewhere)) {
        announced = announce(handed, start);
      }
      // If all its work can be done again it must be, since other files have been staged meanwhile.
      boolean startsOver = !announced.isEmpty() && handed.isRepeatable(call);
      CallResult result = run(callee, startsOver ? fromTheTop(start) : start, scope);
      succeeded = result.result().succeeded();
      inDoubt = result.result().failure().filter(RunFailure::inCommit).isPresent();
      if (scope.isIrreversible() || (isElsewhere && succeeded)) {
        handed.noteWork();
      }
      if (succeeded && !announced.isEmpty()) {
        Optional<String> partial = handed.holdBackIfPartial(call, callee.inputs());
        if (partial.isPresent()) {
          listener.logged(path(), partial.get());
          // A resumed run must not leave the call out, and then take its file for loaded.
          return new CallResult(
              result.result(), result.handover(), false, result.changedData(), null);
        }
      }
      if (succeeded && (result.changedData() || !start.isFirst()) && !handed.isEmpty()) {
        noteLoaded(result, handed);
      }
      return result;
    } finally {
      if (!succeeded) {
        handed.callFailed();
      }
      if (!succeeded && !inDoubt && !announced.isEmpty() && !handed.isRepeatable(call)) {
        handed.leaveUnfinished(call);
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

  private static WorkflowStart fromTheTop(WorkflowStart start) {
    return new WorkflowStart(null, Map.of(), Handover.NOTHING, List.of(), start.afterWork());
  }

  /** For commits that no marker can join, all of the call's time counts as in doubt. */
  private List<PendingLoad> announce(HandedFiles handed, WorkflowStart start) {
    List<PendingLoad> continued = handed.doubtsAbout(call, site.mostRows());
    for (PendingLoad doubt : continued) {
      if (start.isFirst() || !doubt.commit().loader().equals(PendingLoad.UNFINISHED)) {
        throw new CallFailure(doubt.question(), null);
      }
    }
    List<PendingLoad> announced =
        handed.announce(call, site.mostRows(), Commit.unmarked(PendingLoad.UNMARKED));
    handed.hold(call, announced, !continued.isEmpty());
    for (PendingLoad earlier : continued) {
      handed.noteWork();
      handed.settle(earlier, false);
    }
    return announced;
  }

  /** A pipeline that only counts a listing, or writes it down, has loaded none of its files. */
  private void noteLoaded(CallResult result, HandedFiles handed) {
    if (!(result.result() instanceof Report report)) {
      handed.loadedBy(call, site.mostRows());
    } else if (has(report, Dataset.Direction.WRITTEN)) {
      boolean reads = has(report, Dataset.Direction.READ);
      handed.wroteBy(call, reads, !result.handover().values().isEmpty());
      handed.loadedBy(call, reads ? Long.MAX_VALUE : 1);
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
      return refused.runHandlers(listener, path());
    } catch (RefusedException | Refusal e) {
      throw new CallFailure(String.valueOf(e.getMessage()), e);
    }
  }

  private CallResult run(Workflow workflow) {
    if (!site.action().isEmpty()) {
      ((DefinitionFile) call.callee()).handed().checkActions(site.action(), workflow.actionNames());
    }
    starting.run();
    return workflow.run(listener, path(), null);
  }

  private CallResult run(Pipeline pipeline) {
    try {
      starting.run();
      if (pipeline.isDoneAlready()) {
        return doneAlready();
      }
      listener.noticed(path(), pipeline.notices());
      return pipeline.resultOf(pipeline.start().await(listener.pipelineOf(path())));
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
