package dev.millrace.engine;

import dev.millrace.api.Refusal;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.CallFailure;
import dev.millrace.api.call.Calls;
import dev.millrace.api.call.Handover;
import dev.millrace.api.run.Failure;
import dev.millrace.engine.file.CallSite;
import dev.millrace.engine.planner.CallBoundary;
import dev.millrace.engine.planner.Preview;
import dev.millrace.engine.planner.SharedRun;
import dev.millrace.engine.run.ParentRun;
import dev.millrace.engine.run.Run;
import dev.millrace.engine.workflow.ActionPath;
import dev.millrace.engine.workflow.WorkflowListener;
import dev.millrace.engine.workflow.WorkflowStart;
import java.util.function.Consumer;

/** Runs the files that one copy of a transform calls. */
record ChildCalls(SharedRun run, CallBoundary boundary, ParentRun parent) implements Calls {
  @Override
  public Handover inTransaction(Call call) throws Exception {
    parent.context().checkCancelled();
    run.prepareForChild(parent.context());
    try (AutoCloseable unused = parent.lendMemory()) {
      Pipeline pipeline = plan(call);
      Run child = pipeline.start();
      try {
        return pipeline.resultOf(child.await()).orThrow(call.callee().name() + ": ");
      } catch (CallFailure e) {
        throw child.leftNothing() ? e : new Failure(String.valueOf(e.getMessage()), e.getCause());
      }
    }
  }

  private Pipeline plan(Call call) {
    try {
      PipelinePlanning planning = PipelinePlanning.called(call, run.joined(), parent);
      return parent.context().isDryRun()
          ? new Pipeline(planning, Preview.dry(planning.plan(planning.options.copies)), true)
          : planning.pipeline().inTurn();
    } catch (Failure | Refusal e) {
      parent.context().checkCancelled();
      throw new CallFailure(String.valueOf(e.getMessage()), e);
    }
  }

  @Override
  public Handover inOwnTransaction(Call call, Consumer<String> log) throws Exception {
    Handover handover = parent.context().isDryRun() ? rehearse(call) : runIndependently(call, log);
    // To a workflow, this pipeline is the parent.
    boundary.passOn(call.callee().isWorkflow() ? handover.outward() : handover);
    return handover;
  }

  private Handover runIndependently(Call call, Consumer<String> log) {
    WorkflowListener listener =
        new WorkflowListener() {
          @Override
          public void logged(ActionPath action, String message) {
            log.accept(action + ": " + message);
          }
        };
    return new IndependentCall(call, listener, CallSite.IN_PIPELINE, () -> {})
        .run(WorkflowStart.FIRST, run.independent())
        .orThrow(call.callee().name() + ": ");
  }

  private Handover rehearse(Call call) throws Exception {
    if (call.callee().isWorkflow()) {
      throw new Failure("a preview or a test runs no workflow; choose a transform before this one");
    }
    try {
      return inTransaction(call);
    } catch (Failure e) {
      // It has written nothing, so its caller may go on as in a real run.
      throw new CallFailure(String.valueOf(e.getMessage()), e.getCause());
    }
  }
}
