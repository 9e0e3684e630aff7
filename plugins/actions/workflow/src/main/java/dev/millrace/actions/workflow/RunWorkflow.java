package dev.millrace.actions.workflow;

import dev.millrace.api.Refusal;
import dev.millrace.api.action.Action;
import dev.millrace.api.action.ActionPlan;
import dev.millrace.api.action.ActionPlanning;
import dev.millrace.api.action.ActionType;
import dev.millrace.api.call.Call;
import dev.millrace.api.call.Callee;
import dev.millrace.api.file.Location;
import dev.millrace.api.settings.Argument;
import dev.millrace.api.settings.Default;
import dev.millrace.api.settings.Doc;
import java.util.Map;

/** Calls a workflow. */
@ActionType("workflow")
@Doc("Runs another workflow, and fails if that one does. What its actions set stays inside it.")
public final class RunWorkflow implements Action<RunWorkflow.Settings> {
  public record Settings(
      @Doc("The workflow file.") Location file,
      @Default("{}") @Doc("Values for its parameters.") Map<String, Argument> parameters) {}

  @Override
  public ActionPlan plan(Settings settings, ActionPlanning planning) {
    Callee callee = planning.callee(settings.file());
    if (!callee.isWorkflow()) {
      throw new Refusal("type", callee.name() + " is a pipeline; run it with type: pipeline");
    }
    Call call = new Call(callee, settings.parameters());
    planning.check(call);
    return ActionPlan.of(context -> context.call(call).close()).changingNothing();
  }
}
